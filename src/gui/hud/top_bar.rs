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
use crate::gui::widgets::{cards, theme, words};
use crate::gui::world::overlays::{DREAD, KEYED, Overlays};
use crate::runtime::Pace;

const AROUSAL: &str = "A halo and a gauge under each unit";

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
            let mut pace = session.pace;
            controls(ui, Sight::new(&session, *viewer), &mut pace, &mut overlays, &mut panels);
            session.pace = pace;
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                state(ui, Sight::new(&session, *viewer), &census)
            });
        });
    });
}

fn controls(ui: &mut Ui, sight: Sight, pace: &mut Pace, overlays: &mut Overlays, panels: &mut OpenPanels) {
    if is_cramped(ui.ctx()) {
        let view = ui.menu_button("View", |ui| {
            switches(ui, sight, overlays);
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
        ui.scope(|ui| pills(ui, sight, overlays));
    }
}

fn state(ui: &mut Ui, sight: Sight, census: &Census) {
    ui.set_clip_rect(ui.max_rect().expand(2.0));
    ui.spacing_mut().item_spacing.x = 18.0;
    ui.heading(clock_time(sight.game.tick()));
    if sight.game.is_sandbox() {
        ui.colored_label(theme::FRUSTRATION, "Sandbox").on_hover_text("This match's files were edited");
    }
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

/// From right to left.
fn pills(ui: &mut Ui, sight: Sight, overlays: &mut Overlays) {
    ui.spacing_mut().item_spacing.x = 5.0;
    let mut is_clicked = |is_on: bool, label: &str, colour, about: &str| {
        let (text, rim) = if is_on { (theme::TEXT, colour) } else { (theme::FAINT, theme::CARD) };
        let pill = Button::new(RichText::new(label).color(text))
            .fill(theme::CARD)
            .stroke(Stroke::new(1.5, rim))
            .corner_radius(12);
        ui.add(pill).marked(label).on_hover_text(about).clicked()
    };
    overlays.arousal ^= is_clicked(overlays.arousal, "Arousal F3", theme::GOOD, AROUSAL);
    for (name, _, label, colour, about) in KEYED.into_iter().rev() {
        let is_on = overlays.is_on(name);
        if is_clicked(is_on, label, colour, about) {
            overlays.set(name, !is_on);
        }
    }
    ui.menu_button("…", |ui| switches(ui, sight, overlays)).response.marked("Overlays").on_hover_text("Every overlay");
}

fn switches(ui: &mut Ui, sight: Sight, overlays: &mut Overlays) {
    for emotion in sight.emotions() {
        let label =
            KEYED.iter().find(|it| it.0 == emotion.name).map_or(words::capitalised(emotion.name), |it| it.2.to_owned());
        let mut is_on = overlays.shows(emotion);
        if ui.checkbox(&mut is_on, label).on_hover_text(emotion.about()).changed() {
            overlays.set(emotion.name, is_on);
        }
    }
    let mut shows_dread = overlays.is_on(DREAD);
    if ui.checkbox(&mut shows_dread, "Dread").on_hover_text("A dark stain where friends died or ran").changed() {
        overlays.set(DREAD, shows_dread);
    }
    ui.checkbox(&mut overlays.arousal, "Arousal F3").on_hover_text(AROUSAL);
    ui.separator();
    let recall = ui.checkbox(&mut overlays.whole_match, "Over the whole match");
    if recall.on_hover_text("Where each emotion has gathered since the start").changed()
        && overlays.whole_match
        && overlays.shown(sight).is_empty()
    {
        KEYED.iter().for_each(|(name, ..)| overlays.set(name, true));
    }
    ui.checkbox(&mut overlays.arrows, "Arrows").on_hover_text("Close up, the way from a feeling to calmer ground");
    ui.checkbox(&mut overlays.plane, "Chart of feelings").on_hover_text("Each unit as a point, by two of its emotions");
}
