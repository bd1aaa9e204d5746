//! The end screen: who won, and how it went.

use std::collections::BTreeSet;

use bevy_egui::egui::{Align, Button, Grid, Label, Layout, RichText, ScrollArea, Ui};

use crate::base::clock_time;
use crate::colony::Ending;
use crate::emotion::Signals;
use crate::game::Match;
use crate::gui::desk::Desk;
use crate::gui::feed::Feed;
use crate::gui::landmarks::Marked;
use crate::gui::panels::statistics;
use crate::gui::screens::Exit;
use crate::gui::sight::Sight;
use crate::gui::{chat, theme, turning_points};

pub fn show(ui: &mut Ui, feed: &Feed, desk: &mut Desk) -> Option<Exit> {
    let game = feed.game();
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
    let room = (ui.ctx().viewport_rect().height() - 160.0).min(600.0);
    let page = ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
        table(ui, game);
        ui.separator();
        ui.columns(2, |columns| {
            statistics::graphs(&mut columns[1], Sight::new(game, None, 0.0), 190.0);
            last_words(&mut columns[1], game, desk);
            columns[0].vertical(|ui| story(ui, feed, desk)).inner
        })
    });
    ui.separator();
    let chosen = ui.horizontal(|ui| {
        if ui.button("Look at the map").clicked() {
            ui.close();
        }
        let watches = matches!(feed, Feed::Live(..)) && ui.button("Watch the replay").clicked();
        ui.button("Main menu").clicked().then_some(Exit::MainMenu).or(watches.then_some(Exit::Revisit(None)))
    });
    page.inner.or(chosen.inner)
}

/// The turning points, each with a way into the replay.
pub fn story(ui: &mut Ui, feed: &Feed, desk: &mut Desk) -> Option<Exit> {
    let game = feed.game();
    let (chronicle, first_tick) = match feed {
        Feed::Live(..) => (game.chronicle(), desk.recorded_from),
        Feed::Replay(playback) => (playback.whole_story(), playback.replay().first_tick()),
    };
    theme::caption(ui, "Turning points");
    let (points, mut chosen) = (turning_points::of(chronicle, game.colony()), None);
    if points.is_empty() {
        ui.label("Nothing came to blows, and no colony drew ahead.");
    }
    for (number, point) in (1..).zip(&points) {
        ui.with_layout(Layout::left_to_right(Align::Center).with_cross_align(Align::Min), |ui| {
            let button = Button::new(format!("Watch {}", clock_time(point.tick))).min_size([104.0, 24.0].into());
            let button = ui.add_enabled(point.tick >= first_tick, button).marked(&format!("Turning point {number}"));
            if button.on_disabled_hover_text("This came before the save from which the replay starts").clicked() {
                chosen = Some(point);
            }
            ui.vertical(|ui| {
                ui.add_space(3.0);
                ui.add(Label::new(RichText::new(&point.text).color(point.colour)).wrap());
            });
        });
    }
    let point = chosen?;
    ui.close();
    match feed {
        Feed::Live(..) => return Some(Exit::Revisit(Some((point.tick, point.cell)))),
        Feed::Replay(_) => desk.revisit(point.tick, point.cell),
    }
    None
}

/// Each team's last message, newest first.
fn last_words(ui: &mut Ui, game: &Match, desk: &Desk) {
    let mut speakers = BTreeSet::new();
    let last: Vec<_> = game.chat().messages.iter().rev().filter(|message| speakers.insert(message.team)).collect();
    if !last.is_empty() {
        theme::caption(ui, "Last words");
        ui.vertical(|ui| last.into_iter().for_each(|message| chat::line(ui, game, message, desk.player)));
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
