//! A card for a team: how it stands, how it feels, and what its commander is thinking.

use bevy_egui::egui::{CollapsingHeader, Label, RichText, Ui};

use super::links::{self, TeamLinks};
use crate::colony::{Team, UnitKind};
use crate::commander::{Deliberation, Scarce, commander_of};
use crate::gui::app::sight::Sight;
use crate::gui::hud::census::Census;
use crate::gui::widgets::gauges::{arousal_colour, dial, emotion_meter, meter, plane, row};
use crate::gui::widgets::{theme, words};

pub fn card(ui: &mut Ui, sight: Sight, team: &Team, links: &mut TeamLinks) {
    title(ui, sight, team, 56.0, links);
    if !team.is_playing() {
        return;
    }
    let tally = &team.tally;
    let kinds = [UnitKind::Worker, UnitKind::Warrior].map(|kind| words::counted(tally.count(kind), kind.name()));
    let buildings = words::counted(team.buildings.len() as u64, "building");
    ui.label(theme::faint(format!("{}, {buildings}. Score {}", kinds.join(", "), tally.score())).small());
    if tally.prestige > 0 {
        let goal = sight.colony.rules.prestige_goal(sight.colony.teams.all().len());
        meter(ui, "Prestige", tally.prestige as f32 / goal as f32, theme::TEXT, &format!("{}/{goal}", tally.prestige));
    }
    // The player's own are pinned above.
    if sight.player != Some(team.id) {
        links.census.emotions(sight, team.id).for_each(|(emotion, share)| emotion_meter(ui, emotion, share));
    }
    inner_life(ui, sight, team, &links.census, sight.viewer.is_some_and(|viewer| viewer.id == team.id));
}

/// With a commander's portrait of this `side`.
pub fn title(ui: &mut Ui, sight: Sight, team: &Team, side: f32, links: &mut TeamLinks) {
    let (has_commander, personality) = (sight.game.commander(team.id).is_some(), sight.game.personality(team.id));
    ui.horizontal_top(|ui| {
        if has_commander {
            links.portrait(ui, sight, team.id, side);
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            links.name(ui, sight, team.id, RichText::new(theme::team_name(team.id)).size(16.0));
            let who = Label::new(words::player(sight, team.id));
            ui.add(who.truncate()).on_hover_text(&personality.about);
            if has_commander || !team.is_playing() {
                ui.label(links::mood(sight, team));
            }
        });
    });
}

/// Its units' arousal, `in_full` with each one's feelings, and what its commander wants.
pub fn inner_life(ui: &mut Ui, sight: Sight, team: &Team, census: &Census, in_full: bool) {
    let (game, personality) = (sight.game, sight.game.personality(team.id));
    let arousal = census.of(team.id).arousal;
    if in_full {
        let limits = [personality.units.fear.worker_flees, personality.units.frustration.gives_up];
        ui.horizontal(|ui| {
            dial(ui, arousal);
            plane(
                ui,
                sight.units().into_iter().filter(|it| it.unit.team == team.id),
                limits.map(|limit| limit.to_f64()),
                2.0,
            );
        });
    } else {
        meter(ui, "Arousal", arousal, arousal_colour(arousal), &format!("{arousal:.2}"));
    }
    if let Some(thoughts) = commander_of(game.world(), team.id).and_then(|entity| game.world().get(entity)) {
        CollapsingHeader::new("Drives and goals").show_unindented(ui, |ui| deliberation(ui, thoughts));
    }
}

fn deliberation(ui: &mut Ui, thoughts: &Deliberation) {
    ui.spacing_mut().item_spacing.y = 2.0;
    theme::caption(ui, "Agitation");
    for &(drive, agitation) in &thoughts.agitation {
        let colour = if agitation > 60 { theme::BAD } else { theme::FAINT };
        meter(ui, drive.into(), f32::from(agitation) / 100.0, colour, &agitation.to_string());
    }
    theme::caption(ui, "Goals, first to last");
    for decision in &thoughts.decisions {
        let fate = decision.starved_of.map_or("granted", |scarce| match scarce {
            Scarce::Workers => "short of workers",
            Scarce::Warriors => "short of warriors",
            Scarce::Wheat => "short of wheat",
            Scarce::Room => "too many sites",
            Scarce::Orders => "short of time",
            Scarce::Attention => "its mind is elsewhere",
        });
        row(
            ui,
            &decision.goal.words(),
            fate,
            if decision.starved_of.is_some() { theme::FRUSTRATION } else { theme::GOOD },
        );
    }
}
