//! The clock, the head counts, the overlays and the speed.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Button, Layout, Panel, RichText, Stroke, Ui, vec2};

use super::census::{Census, TeamCensus};
use super::open_panels::OpenPanels;
use crate::base::clock_time;
use crate::colony::UnitKind;
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::screen::{Dialog, shows_hud};
use crate::gui::app::session::{ActiveSession, Viewer};
use crate::gui::app::sight::Sight;
use crate::gui::settings::file::is_cramped;
use crate::gui::settings::keys::Control;
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::{cards, theme};
use crate::gui::world::overlays::Overlays;
use crate::runtime::Pace;

pub fn plugin(app: &mut App) {
    app.add_systems(Draw, dock.in_set(DrawSet::TopBar).run_if(shows_hud));
}

fn dock(
    (viewer, census): (Res<Viewer>, Res<Census>),
    (mut root, mut session): (ResMut<RootUi>, ResMut<ActiveSession>),
    (mut overlays, mut panels): (ResMut<Overlays>, ResMut<OpenPanels>),
    mut dialog: ResMut<NextState<Dialog>>,
) {
    let bar = theme::docked(Panel::top("top"), theme::TOP_BAR).frame(theme::bar().inner_margin(vec2(8.0, 4.0)));
    bar.show(&mut root, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Menu").marked("Menu").on_hover_text("Save, load, settings, or leave (Esc)").clicked() {
                dialog.set(Dialog::Pause);
            }
            controls(ui, &mut session.pace, &mut overlays, &mut panels);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                state(ui, Sight::new(&session, *viewer), &census)
            });
        });
    });
}

fn controls(ui: &mut Ui, pace: &mut Pace, overlays: &mut Overlays, panels: &mut OpenPanels) {
    if is_cramped(ui.ctx()) {
        let view = ui.menu_button("View", |ui| {
            switches(ui, overlays);
            ui.separator();
            windows(ui, panels);
        });
        view.response.marked("View");
        *pace = cards::speed_buttons(ui, *pace);
    } else {
        windows(ui, panels);
        ui.add_space(10.0);
        *pace = cards::speed_buttons(ui, *pace);
        ui.add_space(10.0);
        ui.scope(|ui| switches(ui, overlays));
    }
}

fn state(ui: &mut Ui, sight: Sight, census: &Census) {
    ui.set_clip_rect(ui.max_rect().expand(2.0));
    ui.spacing_mut().item_spacing.x = 18.0;
    ui.heading(clock_time(sight.game.tick()));
    let Some(team) = sight.viewer else {
        ui.label(format!("{}, seed {}", sight.game.info.map, sight.colony.clock.seed));
        return;
    };
    let TeamCensus { idle_workers, hungry, .. } = census.of(team.id);
    ui.label(format!("Workers {} ({idle_workers} idle)", team.tally.count(UnitKind::Worker)));
    ui.label(format!("Warriors {}", team.tally.count(UnitKind::Warrior)));
    ui.label(format!("Explorers {}", team.tally.count(UnitKind::Explorer)));
    ui.colored_label(
        if hungry > 0.4 { theme::BAD } else { theme::TEXT },
        format!("Fed {:.0}%", 100.0 * (1.0 - hungry).max(0.0)),
    );
}

fn windows(ui: &mut Ui, panels: &mut OpenPanels) {
    let tip = Control::Statistics.label(ui.ctx(), "Graphs of the match so far");
    panels.statistics ^= ui.button("Statistics").on_hover_text(tip).clicked();
    let tip = Control::Studio.label(ui.ctx(), "Change any team's personality");
    panels.toggles_studio |= ui.button("Studio").on_hover_text(tip).clicked();
}

/// Pills, from right to left, in a bar. A list in a menu.
fn switches(ui: &mut Ui, overlays: &mut Overlays) {
    if ui.layout().is_vertical() {
        for (on, label, _, about) in overlays.feelings() {
            ui.checkbox(on, label).on_hover_text(about);
        }
        return further_switches(ui, overlays);
    }
    ui.spacing_mut().item_spacing.x = 5.0;
    for (on, label, colour, about) in overlays.feelings().into_iter().rev() {
        let (text, rim) = if *on { (theme::TEXT, colour) } else { (theme::FAINT, theme::CARD) };
        let pill = Button::new(RichText::new(label).color(text))
            .fill(theme::CARD)
            .stroke(Stroke::new(1.5, rim))
            .corner_radius(12);
        *on ^= ui.add(pill).marked(label).on_hover_text(about).clicked();
    }
    ui.menu_button("…", |ui| further_switches(ui, overlays)).response.on_hover_text("More overlays");
}

fn further_switches(ui: &mut Ui, overlays: &mut Overlays) {
    let recall = ui.checkbox(&mut overlays.whole_match, "Over the whole match");
    if recall.on_hover_text("Where fear and jams have gathered since the start").changed()
        && overlays.whole_match
        && !(overlays.fear || overlays.frustration)
    {
        (overlays.fear, overlays.frustration) = (true, true);
    }
    ui.checkbox(&mut overlays.arrows, "Arrows").on_hover_text("Close up, the way from a feeling to calmer ground");
    ui.checkbox(&mut overlays.plane, "Chart of feelings")
        .on_hover_text("Each unit as a point, by its fear and frustration");
}
