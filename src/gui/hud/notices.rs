//! Showing the notices, on any screen.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Area, Label, Order, Stroke};

use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::notices::{Notices, Tone};
use crate::gui::app::screen::Dialog;
use crate::gui::camera::map_area::MapArea;
use crate::gui::widgets::theme;

pub fn plugin(app: &mut App) {
    app.add_systems(Draw, show.in_set(DrawSet::Finish));
}

fn show(root: Res<RootUi>, notices: Res<Notices>, area: Res<MapArea>, dialog: Res<State<Dialog>>) {
    if notices.errors.is_empty() && notices.recent.is_empty() {
        return;
    }
    let view = area.0.as_ref().map_or(root.max_rect().with_min_y(48.0), |map| map.rect).shrink(10.0);
    let errors = notices
        .errors
        .values()
        .map(|error| (format!("{error}\nThe last good values stay until it is mended."), theme::BAD));
    let recent = notices
        .recent
        .iter()
        .map(|(text, tone, _)| (text.clone(), if *tone == Tone::Good { theme::GOOD } else { theme::BAD }));
    // Dialogs report their failures as notices, which must show through them.
    let order = if **dialog == Dialog::None { Order::Middle } else { Order::Tooltip };
    let corner = Area::new("notices".into()).pivot(Align2::RIGHT_TOP).fixed_pos(view.right_top());
    corner.order(order).interactable(false).show(root.ctx(), |ui| {
        // It must stay clear of the word "Paused".
        ui.set_width((view.width() / 2.0 - 44.0).clamp(200.0, 400.0));
        for (text, colour) in errors.chain(recent) {
            theme::plate().stroke(Stroke::new(1.5, colour)).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.add(Label::new(text).wrap());
            });
        }
    });
}
