//! The end screen: who won, and how it went.

use std::collections::BTreeSet;
use std::path::Path;

use bevy_egui::egui::{Grid, RichText, ScrollArea, Ui};

use crate::base::clock_time;
use crate::colony::Ending;
use crate::emotion::Signals;
use crate::game::Match;
use crate::gui::desk::Desk;
use crate::gui::keeping::Kept;
use crate::gui::panels::{floating, statistics};
use crate::gui::screens::Exit;
use crate::gui::sight::Sight;
use crate::gui::{chat, theme};

pub fn show(ui: &mut Ui, game: &Match, desk: &mut Desk, replay: Option<&Path>) -> Option<Exit> {
    let outcome = game.outcome()?;
    let winners: Vec<&str> = outcome.winners.iter().map(theme::team_name).collect();
    let means = match outcome.ending {
        Ending::Elimination => "by elimination",
        Ending::Prestige => "by prestige",
        Ending::RageQuit => "when the enemy quit in a rage",
    };
    let verdict = match desk.player {
        _ if winners.is_empty() => "Every team was beaten".to_owned(),
        Some(team) if outcome.winners.contains(team) => format!("You won {means}"),
        _ => format!("{} won {means}", winners.join(" and ")),
    };
    let colour = outcome.winners.iter().next().map_or(theme::TEXT, theme::team_colour);
    ui.label(RichText::new(format!("{verdict} at {}", clock_time(game.tick()))).size(26.0).color(colour));
    ScrollArea::vertical().max_height(110.0).show(ui, |ui| table(ui, game));
    ui.separator();
    ui.columns(2, |columns| {
        last_words(&mut columns[0], game, desk);
        if !desk.alerts.recent.is_empty() {
            let ui = &mut columns[1];
            theme::caption(ui, "Last events");
            ui.spacing_mut().interact_size.y = 16.0;
            if ui.vertical(|ui| floating::alerts(ui, desk)).inner {
                ui.close();
            }
        }
    });
    ui.separator();
    statistics::graphs(ui, Sight::new(game, None, 0.0), 200.0);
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

/// Each team's last message, newest first.
fn last_words(ui: &mut Ui, game: &Match, desk: &Desk) {
    let mut speakers = BTreeSet::new();
    let last: Vec<_> = game.chat().messages.iter().rev().filter(|message| speakers.insert(message.team)).collect();
    if !last.is_empty() {
        theme::caption(ui, "Last words");
        ScrollArea::vertical().id_salt("last words").max_height(90.0).min_scrolled_height(90.0).show(ui, |ui| {
            ui.vertical(|ui| last.into_iter().for_each(|message| chat::line(ui, game, message, desk.player)));
        });
    }
}

fn table(ui: &mut Ui, game: &Match) {
    Grid::new("result").spacing([20.0, 4.0]).show(ui, |ui| {
        for heading in ["Team", "Score", "Peak units", "Died", "Starved", "Fled", "Charged", "Gave up", "Froze"] {
            ui.label(theme::faint(heading));
        }
        ui.end_row();
        for (team, player) in game.colony().teams.all().iter().zip(&game.billing.players) {
            let (tally, did) = (&team.tally, game.world().resource::<Signals>().reactions(team.id));
            let name = format!("{} ({player}){}", theme::team_name(team.id), if team.has_quit { ", quit" } else { "" });
            ui.colored_label(theme::team_colour(team.id), name);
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
