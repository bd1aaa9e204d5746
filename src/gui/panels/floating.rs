//! What floats over the map: the legend, the chart of feelings, notices, alerts and the brush.

use bevy_egui::egui::{Align, Align2, Area, Button, Context, Label, Layout, Order, RichText, Slider, Stroke, Ui, vec2};

use crate::base::clock_time;
use crate::game::Match;
use crate::gui::camera::middle;
use crate::gui::controls::LARGEST_BRUSH;
use crate::gui::desk::{Desk, Tool};
use crate::gui::menus::Dialog;
use crate::gui::overlays::{legend, plane};
use crate::gui::{chat, theme};

/// What the brush takes of the map's lower edge.
const BRUSH_WIDTH: f32 = 350.0;

pub fn show(context: &Context, game: &Match, desk: &mut Desk) {
    let view = desk.camera.view.shrink(10.0);
    let corner =
        |name: &'static str, pivot: Align2| Area::new(name.into()).pivot(pivot).fixed_pos(pivot.pos_in_rect(&view));
    let (sight, mut below_legend) = (desk.sight(game), view.left_top());
    if legend::is_needed(desk) && !matches!(desk.dialog, Some(Dialog::End)) {
        let area = corner("legend", Align2::LEFT_TOP);
        let shown = area.show(context, |ui| theme::plate().show(ui, |ui| legend::show(ui, sight, desk)));
        below_legend = shown.response.rect.left_bottom() + vec2(0.0, 8.0);
    }
    plane::window(context, sight, desk, below_legend);
    if !desk.notices.errors.is_empty() || !desk.notices.recent.is_empty() {
        // These two dialogs report their failures as notices, which must show through them.
        let order =
            if matches!(desk.dialog, Some(Dialog::Save(_) | Dialog::End)) { Order::Tooltip } else { Order::Middle };
        corner("notices", Align2::RIGHT_TOP).order(order).show(context, |ui| {
            // It must stay clear of the word "Paused".
            ui.set_width((view.width() / 2.0 - 44.0).clamp(200.0, 400.0));
            ui.with_layout(Layout::top_down(Align::Min), |ui| notices(ui, desk));
        });
    }
    let is_painting = matches!(desk.tool, Some(Tool::Paint(_)));
    // The end screen would cover these, so it shows them itself.
    if !matches!(desk.dialog, Some(Dialog::End)) {
        let width = (view.width() - if is_painting { BRUSH_WIDTH } else { 0.0 }).clamp(200.0, 420.0);
        let above_chat = chat::show(context, game, desk, view.left_bottom(), width);
        if !desk.alerts.recent.is_empty() {
            let area = corner("alerts", Align2::LEFT_BOTTOM).fixed_pos(above_chat);
            area.show(context, |ui| theme::plate().show(ui, |ui| alerts(ui, desk)));
        }
    }
    if is_painting {
        corner("brush", Align2::RIGHT_BOTTOM).show(context, |ui| theme::plate().show(ui, |ui| brush(ui, desk)));
    }
    if desk.pace.paused {
        corner("paused", Align2::CENTER_TOP)
            .show(context, |ui| theme::plate().show(ui, |ui| ui.add(Label::new("Paused").extend())));
    }
}

fn notices(ui: &mut Ui, desk: &Desk) {
    let errors = desk
        .notices
        .errors
        .values()
        .map(|error| (format!("{error}\nThe last good values stay until it is mended."), theme::BAD));
    for (text, colour) in errors.chain(desk.notices.recent.iter().map(|(text, colour, _)| (text.clone(), *colour))) {
        theme::plate().stroke(Stroke::new(1.5, colour)).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.add(Label::new(text).wrap());
        });
    }
}

/// True if one was clicked.
pub fn alerts(ui: &mut Ui, desk: &mut Desk) -> bool {
    let mut has_jumped = false;
    for alert in &desk.alerts.recent {
        let times = if alert.count > 1 { format!(" (×{})", alert.count) } else { String::new() };
        let text = RichText::new(format!("{}  {}{times}", clock_time(alert.tick), alert.text)).color(alert.colour);
        let button = Button::new(text).frame(false).wrap_mode(bevy_egui::egui::TextWrapMode::Extend);
        if ui.add(button).on_hover_text("Go there").clicked() {
            desk.camera.centre = middle(alert.cell);
            has_jumped = true;
        }
    }
    has_jumped
}

fn brush(ui: &mut Ui, desk: &mut Desk) {
    ui.horizontal(|ui| {
        ui.selectable_value(&mut desk.erasing, false, "Paint");
        ui.selectable_value(&mut desk.erasing, true, "Erase").on_hover_text("E, or hold Shift");
        ui.add(Slider::new(&mut desk.brush, 0..=LARGEST_BRUSH).text("Brush")).on_hover_text("[ and ]");
    });
}
