//! Forking a replay, to see what would have happened.

use anyhow::{Result, anyhow};
use bevy::prelude::*;
use bevy_egui::egui::{Button, Grid, ScrollArea, Ui};

use crate::base::TeamId;
use crate::commander::Difficulty;
use crate::files::Library;
use crate::game::{Command, Match, Playback, Player};
use crate::gui::app::environment::Environment;
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::screen::Dialog;
use crate::gui::app::session::{ActiveSession, OpenSession};
use crate::gui::screens::page;
use crate::gui::screens::player_cards::{PlayerCards, appoint, pick};
use crate::gui::widgets::theme;
use crate::runtime::Session;

#[derive(Resource)]
struct TakeOver {
    players: Vec<Player>,
    player_cards: PlayerCards,
    fault: Option<String>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Dialog::TakeOver), open)
        .add_systems(Draw, show.in_set(DrawSet::Dialogs).run_if(in_state(Dialog::TakeOver)));
}

fn open(session: Res<ActiveSession>, environment: Res<Environment>, mut commands: Commands) {
    let players = session.game().info.players.clone();
    commands.insert_resource(TakeOver { players, player_cards: PlayerCards::read(&environment.library), fault: None });
}

fn show(
    (root, session, environment): (Res<RootUi>, Res<ActiveSession>, Res<Environment>),
    mut choices: ResMut<TakeOver>,
    mut next: ResMut<NextState<Dialog>>,
    mut commands: Commands,
) {
    page::modal(root.ctx(), "Take over from here", 460.0, &mut next, |ui, _| {
        if let Some(mut game) = session.playback().and_then(|playback| choices.show(ui, playback, &environment.library))
        {
            game.viewpoint = session.viewpoint;
            commands.insert_resource(OpenSession::new(Session::resume(game)));
        }
        page::close_button(ui);
    });
}

impl TakeOver {
    fn show(&mut self, ui: &mut Ui, playback: &Playback, library: &Library) -> Option<Match> {
        let player_cards = &self.player_cards;
        ui.label(theme::faint(
            "A new match goes on from this moment. Play a team yourself, or change who leads one and how it feels.",
        ));
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            Grid::new("seats").show(ui, |ui| {
                for team in playback.game().colony().teams.all().iter().filter(|team| team.is_playing()) {
                    let seat = team.id.index();
                    ui.colored_label(theme::team_colour(team.id), theme::team_name(team.id));
                    if let Some(card) =
                        pick(ui, ("leader", seat), self.players[seat].commander.as_deref(), &player_cards.commanders)
                    {
                        appoint(&mut self.players, seat, card.name.clone());
                    }
                    let personality = &mut self.players[seat].personality;
                    if let Some(card) = pick(ui, ("personality", seat), Some(personality), &player_cards.personalities)
                    {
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
        forked.map_err(|fault| self.fault = Some(format!("{fault:#}"))).ok()
    }
}

/// Only what was changed is read from a file; the rest keeps the replay's own values.
fn fork(playback: &Playback, players: &[Player], library: &Library) -> Result<Match> {
    let mut game = playback.fork().map_err(|fault| anyhow!(fault))?;
    for (team, new) in (0..).map(TeamId).zip(players) {
        let old = std::mem::replace(&mut game.info.players[team.index()], new.clone());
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
