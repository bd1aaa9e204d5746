//! A spectator's bar: who steers the camera, whose view is shown, and the commentary.

use bevy_egui::egui::{Align, Button, ComboBox, Label, Layout, RichText, ScrollArea, Sense, Ui};

use crate::base::{TeamId, clock_time};
use crate::gui::camera::middle;
use crate::gui::desk::{Desk, Selection};
use crate::gui::director::Shot;
use crate::gui::keys::Control;
use crate::gui::landmarks::Marked;
use crate::gui::sight::Sight;
use crate::gui::theme;

const CONTROLS_WIDTH: f32 = 200.0;

pub fn show(ui: &mut Ui, sight: Sight, desk: &mut Desk) {
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(CONTROLS_WIDTH);
            ui.horizontal(|ui| shots(ui, desk));
            view(ui, sight, desk);
        });
        ui.separator();
        ui.vertical(|ui| commentary(ui, desk));
    });
}

/// Each team in turn, and then everything.
pub fn next_view(sight: Sight, viewer: Option<TeamId>) -> Option<TeamId> {
    sight.colony.teams.all().iter().map(|team| team.id).find(|&team| Some(team) > viewer)
}

fn shots(ui: &mut Ui, desk: &mut Desk) {
    let directs =
        Button::new(Control::Director.label(ui.ctx(), "Director")).selected(desk.director.shot() == Shot::Action);
    let about = "The camera goes where feelings run highest, until you move it yourself";
    if ui.add(directs.truncate()).marked("Director").on_hover_text(about).clicked() {
        desk.director.toggle(Shot::Action);
    }
    follow(ui, desk);
}

pub fn follow(ui: &mut Ui, desk: &mut Desk) {
    let is_on = matches!(desk.director.shot(), Shot::Unit(_));
    let button = Button::new(Control::Follow.label(ui.ctx(), "Follow")).selected(is_on).truncate();
    let button = ui.add_enabled(is_on || matches!(desk.selection, Some(Selection::Unit(_))), button);
    if button.on_hover_text("Keep the camera on this unit").on_disabled_hover_text("Click a unit first").clicked() {
        desk.toggle_following();
    }
}

fn view(ui: &mut Ui, sight: Sight, desk: &mut Desk) {
    let name = |viewer: Option<_>| {
        viewer.map_or("See everything".to_owned(), |team| format!("See through {}'s fog", theme::team_name(team)))
    };
    let list = ComboBox::from_id_salt("viewer").width(CONTROLS_WIDTH).truncate().selected_text(name(desk.viewer));
    let list = list.show_ui(ui, |ui| {
        for viewer in std::iter::once(None).chain(sight.colony.teams.all().iter().map(|team| Some(team.id))) {
            ui.selectable_value(&mut desk.viewer, viewer, name(viewer));
        }
    });
    list.response.on_hover_text(Control::NextView.label(ui.ctx(), "Whose view is shown"));
}

/// Newest first.
fn commentary(ui: &mut Ui, desk: &mut Desk) {
    ui.spacing_mut().item_spacing.y = 2.0;
    if desk.commentary.remarks.is_empty() {
        ui.label(theme::faint("The commentary begins when something happens."));
    }
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        for (age, remark) in desk.commentary.remarks.iter().rev().enumerate() {
            let colour = if age == 0 { remark.colour } else { remark.colour.lerp_to_gamma(theme::PANEL, 0.25) };
            ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
                ui.label(theme::faint(clock_time(remark.tick)));
                let line = Label::new(RichText::new(&remark.text).color(colour)).wrap().sense(Sense::CLICK);
                if ui.add(line).on_hover_text("Go there").clicked() {
                    desk.camera.centre = middle(remark.cell);
                }
            });
        }
    });
}
