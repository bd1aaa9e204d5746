//! The clock, the head counts, the overlays and the speed.

use bevy_egui::egui::{Align, Button, Layout, Ui};

use crate::base::clock_time;
use crate::colony::{Duty, Errand, Team, UnitKind};
use crate::gui::desk::Desk;
use crate::gui::keys::Control;
use crate::gui::landmarks::Marked;
use crate::gui::menus::Dialog;
use crate::gui::settings::is_cramped;
use crate::gui::sight::{Creature, Sight};
use crate::gui::{overlays, theme};

pub fn show(ui: &mut Ui, sight: Sight, creatures: &[Creature], desk: &mut Desk) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if ui.button("Menu").marked("Menu").on_hover_text("Save, load, settings, or leave (Esc)").clicked() {
            desk.dialog = Some(Dialog::Pause);
        }
        if is_cramped(ui.ctx()) {
            let view = ui.menu_button("View", |ui| {
                overlays::switches(ui, &mut desk.overlays);
                ui.separator();
                windows(ui, desk);
            });
            view.response.marked("View");
            speed(ui, desk);
        } else {
            windows(ui, desk);
            ui.add_space(10.0);
            speed(ui, desk);
            ui.add_space(10.0);
            ui.scope(|ui| overlays::switches(ui, &mut desk.overlays));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.set_clip_rect(ui.max_rect().expand(2.0));
            ui.spacing_mut().item_spacing.x = 18.0;
            ui.heading(clock_time(sight.game.tick()));
            match sight.viewer {
                Some(team) => census(ui, sight, team, creatures),
                None => _ = ui.label(format!("{}, seed {}", sight.game.billing.map, sight.colony.clock.seed)),
            }
        });
    });
}

fn windows(ui: &mut Ui, desk: &mut Desk) {
    let tip = Control::Statistics.label(ui.ctx(), "Graphs of the match so far");
    desk.shows_statistics ^= ui.button("Statistics").on_hover_text(tip).clicked();
    let tip = Control::Studio.label(ui.ctx(), "Change any team's personality");
    desk.toggles_studio |= ui.button("Studio").on_hover_text(tip).clicked();
}

pub fn speed(ui: &mut Ui, desk: &mut Desk) {
    if ui.button("+").marked("Faster").on_hover_text(Control::Faster.label(ui.ctx(), "Faster")).clicked() {
        desk.pace.shift(1);
    }
    ui.add_sized([30.0, 20.0], bevy_egui::egui::Label::new(desk.pace.name()));
    if ui.button("−").on_hover_text(Control::Slower.label(ui.ctx(), "Slower")).clicked() {
        desk.pace.shift(-1);
    }
    let label = if desk.pace.paused { "Resume" } else { "Pause" };
    desk.pace.paused ^= ui
        .add_sized([70.0, 24.0], Button::new(label).selected(desk.pace.paused))
        .marked("Pause")
        .on_hover_text(Control::Pause.key_name(ui.ctx()))
        .clicked();
}

fn census(ui: &mut Ui, sight: Sight, team: &Team, creatures: &[Creature]) {
    let own = || creatures.iter().map(|it| it.unit).filter(|unit| unit.team == team.id);
    let errands = || own().filter_map(|unit| Some((unit, sight.part::<Duty>(unit.id)?.errand)));
    let idle = errands()
        .filter(|&(unit, errand)| unit.kind == UnitKind::Worker && matches!(errand, Errand::Idle | Errand::GoHome))
        .count();
    let fed = 100 * own().filter(|unit| !unit.is_hungry(sight.colony.rules)).count() / own().count().max(1);
    ui.label(format!("Workers {} ({idle} idle)", team.tally.count(UnitKind::Worker)));
    ui.label(format!("Warriors {}", team.tally.count(UnitKind::Warrior)));
    ui.label(format!("Explorers {}", team.tally.count(UnitKind::Explorer)));
    ui.colored_label(if fed < 60 { theme::BAD } else { theme::TEXT }, format!("Fed {fed}%"));
}
