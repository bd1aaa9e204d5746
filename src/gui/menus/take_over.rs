//! Forking a replay, to see what would have happened.

use anyhow::{Result, anyhow};
use bevy_egui::egui::{Button, Grid, ScrollArea, Ui};

use super::cast::{Cast, appoint, pick};
use crate::base::TeamId;
use crate::commander::Difficulty;
use crate::files::Library;
use crate::game::{Command, Match, Playback, Player};
use crate::gui::feed::Feed;
use crate::gui::{Start, theme};

pub struct TakeOver {
    players: Vec<Player>,
    cast: Option<Cast>,
    fault: Option<String>,
}

impl TakeOver {
    pub fn new(game: &Match) -> Self {
        Self { players: game.billing.players.clone(), cast: None, fault: None }
    }

    pub fn show(&mut self, ui: &mut Ui, feed: &Feed, library: &Library) -> Option<Start> {
        let Feed::Replay(playback) = feed else { return None };
        let cast = self.cast.get_or_insert_with(|| Cast::read(library));
        ui.label(theme::faint(
            "A new match goes on from this moment. Play a team yourself, or change who leads one and how it feels.",
        ));
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            Grid::new("seats").show(ui, |ui| {
                for team in playback.game().colony().teams.all().iter().filter(|team| team.is_playing()) {
                    let seat = team.id.index();
                    ui.colored_label(theme::team_colour(team.id), theme::team_name(team.id));
                    if let Some(card) =
                        pick(ui, ("leader", seat), self.players[seat].commander.as_deref(), &cast.commanders)
                    {
                        appoint(&mut self.players, seat, card.name.clone());
                    }
                    let personality = &mut self.players[seat].personality;
                    if let Some(card) = pick(ui, ("personality", seat), Some(personality), &cast.personalities) {
                        *personality = card.name.clone().unwrap_or_default();
                    }
                    ui.end_row();
                }
            })
        });
        if let Some(fault) = &self.fault {
            ui.colored_label(theme::BAD, fault);
        }
        let forked = ui
            .add(Button::new("Go on from here").fill(theme::ACCENT))
            .clicked()
            .then(|| fork(playback, &self.players, library))?;
        forked.map(|game| Start::Match(Box::new(game))).map_err(|fault| self.fault = Some(format!("{fault:#}"))).ok()
    }
}

/// Only what was changed is read from a file; the rest keeps the replay's own values.
fn fork(playback: &Playback, players: &[Player], library: &Library) -> Result<Match> {
    let mut game = playback.fork().map_err(|fault| anyhow!(fault))?;
    for (team, new) in (0..).map(TeamId).zip(players) {
        let old = std::mem::replace(&mut game.billing.players[team.index()], new.clone());
        if new.personality != old.personality {
            let seat = Player::person(&new.personality).seat(library)?;
            game.give(Command::SetPersonality(team, Box::new(seat.personality)));
        }
        if new.commander != old.commander {
            let difficulty = game.commander(team).map_or(Difficulty::Normal, |commander| commander.difficulty);
            let leader =
                Player { commander: new.commander.clone(), ..Player::person(crate::game::DEFAULT_PERSONALITY) };
            game.give(match leader.seat(library)?.doctrine {
                Some(doctrine) => Command::SetCommander(team, Box::new(doctrine), difficulty),
                None => Command::DismissCommander(team),
            });
        }
    }
    Ok(game)
}
