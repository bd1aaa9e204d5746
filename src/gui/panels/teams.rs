//! A card for each team: how it stands, how it feels, and what its commander is thinking.

use bevy_egui::egui::{Button, CollapsingHeader, RichText, Ui};

use super::gauges::{arousal_colour, dial, meter, plane, row};
use super::{portrait, versus};
use crate::colony::{Team, UnitKind};
use crate::commander::temper::Feelings;
use crate::commander::{Deliberation, Scarce, commander_of};
use crate::emotion::FULL;
use crate::gui::atlas::Atlas;
use crate::gui::desk::{Desk, home_of};
use crate::gui::keys::Control;
use crate::gui::sight::{Creature, Sight};
use crate::gui::{theme, words};

pub fn show(ui: &mut Ui, sight: Sight, creatures: &[Creature], desk: &mut Desk, atlas: &Atlas) {
    if let (None, [left, right]) = (desk.viewer, sight.colony.teams.all()) {
        return theme::card(ui, |ui| versus::show(ui, sight, [left, right], creatures, desk, atlas));
    }
    for team in sight.colony.teams.all() {
        ui.push_id(team.id.0, |ui| theme::card(ui, |ui| card(ui, sight, team, creatures, desk, atlas)));
    }
    if desk.player.is_some() && desk.selection.is_none() {
        let advice = "Click a unit, a building or a flag to learn what it is doing, and why.";
        theme::card(ui, |ui| ui.label(theme::faint(advice)));
    }
}

fn card(ui: &mut Ui, sight: Sight, team: &Team, creatures: &[Creature], desk: &mut Desk, atlas: &Atlas) {
    let (game, is_privy) = (sight.game, sight.is_privy_to(team.id));
    let tip = Control::Commander.label(ui.ctx(), "The commander panel");
    ui.horizontal_top(|ui| {
        if game.commander(team.id).is_some()
            && portrait::show(ui, atlas, game, team.id, 64.0).on_hover_text(tip).clicked()
        {
            desk.commander = (desk.commander != Some(team.id)).then_some(team.id);
        }
        ui.vertical(|ui| title(ui, sight, team, desk));
    });
    if !team.is_playing() || !is_privy {
        return;
    }
    let tally = &team.tally;
    let kinds = [UnitKind::Worker, UnitKind::Warrior].map(|kind| words::counted(tally.count(kind), kind.name()));
    let buildings = words::counted(team.buildings.len() as u64, "building");
    ui.label(theme::faint(format!("{}, {buildings}", kinds.join(", "))).small());
    let own = || creatures.iter().filter(|it| it.unit.team == team.id);
    let mean = |of: fn(&Creature) -> f32| own().map(of).sum::<f32>() / own().count().max(1) as f32;
    let (fear, frustration) =
        (mean(|it| it.fear.level as f32 / FULL as f32), mean(|it| it.frustration.level as f32 / FULL as f32));
    let best = sight.privy_teams().map(|team| team.tally.score()).max().unwrap_or(0).max(1);
    meter(ui, "Score", tally.score() as f32 / best as f32, theme::team_colour(team.id), &tally.score().to_string());
    if tally.prestige > 0 {
        let goal = sight.colony.rules.prestige_goal(sight.colony.teams.all().len());
        meter(ui, "Prestige", tally.prestige as f32 / goal as f32, theme::TEXT, &format!("{}/{goal}", tally.prestige));
    }
    meter(ui, "Fear", fear, theme::FEAR, &format!("{:.0}", 100.0 * fear));
    meter(ui, "Frustration", frustration, theme::FRUSTRATION, &format!("{:.0}", 100.0 * frustration));
    inner_life(ui, sight, team, creatures, desk.viewer == Some(team.id));
}

/// Its units' arousal, `in_full` with each one's feelings, and what its commander wants.
pub fn inner_life(ui: &mut Ui, sight: Sight, team: &Team, creatures: &[Creature], in_full: bool) {
    let (game, personality) = (sight.game, sight.game.personality(team.id));
    let own = || creatures.iter().filter(|it| it.unit.team == team.id);
    let arousal = own().map(|it| it.arousal.level.to_f64() as f32).sum::<f32>() / own().count().max(1) as f32;
    if in_full {
        let limits = [personality.units.fear.worker_flees, personality.units.frustration.gives_up];
        ui.horizontal(|ui| {
            dial(ui, arousal);
            plane(ui, own(), limits.map(|limit| limit.to_f64()), 2.0);
        });
    } else {
        meter(ui, "Arousal", arousal, arousal_colour(arousal), &format!("{arousal:.2}"));
    }
    if let Some(thoughts) = commander_of(game.world(), team.id).and_then(|entity| game.world().get(entity)) {
        CollapsingHeader::new("Drives and goals").show_unindented(ui, |ui| deliberation(ui, thoughts));
    }
}

fn title(ui: &mut Ui, sight: Sight, team: &Team, desk: &mut Desk) {
    let (game, personality) = (sight.game, sight.game.personality(team.id));
    let leader = match game.commander(team.id) {
        Some(commander) => &commander.doctrine.name,
        None if desk.player == Some(team.id) => "You",
        None => "A person",
    };
    ui.spacing_mut().item_spacing.y = 2.0;
    let name = RichText::new(theme::team_name(team.id)).color(theme::team_colour(team.id)).size(17.0);
    if !sight.is_privy_to(team.id) {
        ui.label(name);
    } else if ui.add(Button::new(name).frame(false)).on_hover_text("Go to its home").clicked() {
        desk.camera.centre = home_of(game, team.id);
    }
    ui.label(format!("{leader} · {}", personality.name)).on_hover_text(&personality.about);
    if !team.is_playing() {
        ui.colored_label(theme::BAD, words::downfall(team));
    } else if let Some(feelings) = game.of_commander::<Feelings>(team.id) {
        ui.colored_label(feelings.mood().map_or(theme::FAINT, theme::emotion_colour), words::mood(Some(feelings)));
    }
}

fn deliberation(ui: &mut Ui, thoughts: &Deliberation) {
    ui.spacing_mut().item_spacing.y = 2.0;
    theme::caption(ui, "Agitation");
    for &(drive, agitation) in &thoughts.agitation {
        let colour = if agitation > 60 { theme::BAD } else { theme::FAINT };
        meter(ui, &format!("{drive:?}"), f32::from(agitation) / 100.0, colour, &agitation.to_string());
    }
    theme::caption(ui, "Goals, first to last");
    for verdict in &thoughts.verdicts {
        let fate = verdict.starved_of.map_or("granted", |scarce| match scarce {
            Scarce::Workers => "short of workers",
            Scarce::Warriors => "short of warriors",
            Scarce::Wheat => "short of wheat",
            Scarce::Room => "too many sites",
            Scarce::Orders => "short of time",
            Scarce::Attention => "its mind is elsewhere",
        });
        row(
            ui,
            &verdict.goal.words(),
            fate,
            if verdict.starved_of.is_some() { theme::FRUSTRATION } else { theme::GOOD },
        );
    }
}
