//! The end screen: who won, and how it went.

use std::path::Path;

use bevy_egui::egui::{Grid, RichText, ScrollArea, Ui};

use crate::base::clock_time;
use crate::colony::Ending;
use crate::emotion::Signals;
use crate::game::Match;
use crate::gui::desk::Desk;
use crate::gui::keeping::Kept;
use crate::gui::panels::statistics;
use crate::gui::screens::Exit;
use crate::gui::sight::Sight;
use crate::gui::theme;

pub fn show(ui: &mut Ui, game: &Match, desk: &mut Desk, replay: Option<&Path>) -> Option<Exit> {
    let outcome = game.outcome()?;
    let winners: Vec<&str> = outcome.winners.iter().map(theme::team_name).collect();
    let means = if outcome.ending == Ending::Prestige { "prestige" } else { "elimination" };
    let verdict = match desk.player {
        _ if winners.is_empty() => "Every team was beaten".to_owned(),
        Some(team) if outcome.winners.contains(team) => format!("You won by {means}"),
        _ => format!("{} won by {means}", winners.join(" and ")),
    };
    let colour = outcome.winners.iter().next().map_or(theme::TEXT, theme::team_colour);
    ui.label(RichText::new(format!("{verdict} at {}", clock_time(game.tick()))).size(26.0).color(colour));
    ScrollArea::vertical().max_height(130.0).show(ui, |ui| table(ui, game));
    ui.separator();
    statistics::graphs(ui, Sight::new(game, None, 0.0), 250.0);
    ui.horizontal(|ui| {
        if ui.button("Look at the map").clicked() {
            ui.close();
        }
        let watched = replay.filter(|_| ui.button("Watch the replay").clicked()).map(|path| Kept::Replay.open(path));
        let start = watched.and_then(|start| start.map_err(|fault| desk.notices.fail(fault)).ok());
        ui.button("Main menu").clicked().then_some(Exit::MainMenu).or(start.map(Exit::Begin))
    })
    .inner
}

fn table(ui: &mut Ui, game: &Match) {
    Grid::new("result").spacing([20.0, 4.0]).show(ui, |ui| {
        for heading in ["Team", "Score", "Peak units", "Died", "Starved", "Fled", "Charged", "Gave up", "Froze"] {
            ui.label(theme::faint(heading));
        }
        ui.end_row();
        for (team, player) in game.colony().teams.all().iter().zip(&game.billing.players) {
            let (tally, did) = (&team.tally, game.world().resource::<Signals>().reactions(team.id));
            ui.colored_label(theme::team_colour(team.id), format!("{} ({player})", theme::team_name(team.id)));
            let fled = did.flee + did.retreat + did.bolt;
            for count in [
                tally.score(),
                tally.peak_units,
                tally.deaths,
                tally.starved,
                fled,
                did.charge,
                did.give_up,
                did.freeze,
            ] {
                ui.label(count.to_string());
            }
            ui.end_row();
        }
    });
}
