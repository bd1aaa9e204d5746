//! The end screen: who won, and how it went.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::egui::{Align, Button, Grid, Label, Layout, RichText, ScrollArea, Ui, vec2};

use super::turning_points;
use crate::base::{TeamId, Tick, clock_time};
use crate::colony::Ending;
use crate::emotion::{Groups, Levers, Signals};
use crate::game::Match;
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::notices::Notices;
use crate::gui::app::screen::{Dialog, Screen, WayBack};
use crate::gui::app::session::{ActiveSession, Jump, OpenSession, SessionResources, SessionSet, Viewer};
use crate::gui::app::sight::{ReadSight, Sight};
use crate::gui::hud::news::NewsItem;
use crate::gui::hud::statistics;
use crate::gui::input::tools::ActiveTool;
use crate::gui::screens::{menu, page};
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::{theme, words};
use crate::runtime::{Session, fresh_seed};

/// Whether the end has been shown once.
#[derive(Resource, Default)]
pub struct Announced(bool);

/// Where a button leads.
enum Choice {
    Rematch,
    /// From its start, or at one of its moments.
    Replay(Option<Jump>),
    Leave(Screen),
}

pub fn plugin(app: &mut App) {
    app.init_session_resource::<Announced>()
        .add_systems(Update, announce.in_set(SessionSet::Observe).run_if(in_state(Screen::MATCH)))
        .add_systems(
            Draw,
            show.in_set(DrawSet::Dialogs).run_if(in_state(Dialog::End).or_else(in_state(Dialog::TurningPoints))),
        );
}

pub fn announce(
    mut session: ResMut<ActiveSession>,
    (mut announced, mut viewer, mut active): (ResMut<Announced>, ResMut<Viewer>, ResMut<ActiveTool>),
    mut next: ResMut<NextState<Dialog>>,
) {
    if session.is_live() && session.is_over() && !std::mem::replace(&mut announced.0, true) {
        session.close_recording();
        (viewer.team, active.tool) = (None, None);
        next.set(Dialog::End);
    }
}

fn show(
    (root, sight, dialog, back): (Res<RootUi>, ReadSight, Res<State<Dialog>>, Res<WayBack>),
    mut next: ResMut<NextState<Dialog>>,
    mut commands: Commands,
) {
    let (sight, is_end) = (sight.get(), **dialog == Dialog::End);
    let (title, width) = if is_end { ("", 1100.0) } else { ("The story of this match", 620.0) };
    page::modal(root.ctx(), title, width, &mut next, |ui, _| {
        let choice = if is_end { result(ui, sight, *back) } else { story(ui, sight.session) };
        if !is_end {
            page::close_button(ui);
        }
        if let Some(choice) = choice {
            commands.queue(|world: &mut World| follow(choice, world));
            ui.close();
        }
    });
}

fn follow(choice: Choice, world: &mut World) {
    let mut session = world.resource_mut::<ActiveSession>();
    match choice {
        Choice::Leave(screen) => menu::enter(world, screen),
        Choice::Rematch => {
            let Some(mut setup) = session.setup().cloned() else { return };
            setup.seed = fresh_seed();
            world.insert_resource(OpenSession::new(Session::start(setup)));
        }
        Choice::Replay(jump) => {
            match session.is_live().then(|| session.rewind()) {
                Some(Ok(playback)) => world.insert_resource(OpenSession::new(Session::replay(playback))),
                Some(Err(fault)) => return world.resource_mut::<Notices>().fail(fault.to_string()),
                None => {}
            }
            world.write_message_batch(jump);
        }
    }
}

fn result(ui: &mut Ui, sight: Sight, back: WayBack) -> Option<Choice> {
    let (game, session) = (sight.game, sight.session);
    let outcome = game.outcome()?;
    let quitters: Vec<_> =
        sight.colony.teams.all().iter().filter(|it| it.has_quit).map(|it| theme::team_name(it.id)).collect();
    let winners: Vec<&str> = outcome.winners.iter().map(theme::team_name).collect();
    let means = match outcome.ending {
        Ending::Elimination => "by elimination".to_owned(),
        Ending::Surrender => "by surrender".to_owned(),
        Ending::Prestige => "by prestige".to_owned(),
        Ending::Objective | Ending::TimeUp => "by the objectives".to_owned(),
        Ending::RageQuit => format!("when {} quit in a rage", quitters.join(" and ")),
    };
    let verdict = match sight.player {
        _ if outcome.ending == Ending::TimeUp => "Time ran out".to_owned(),
        _ if winners.is_empty() => "Every team was beaten".to_owned(),
        Some(team) if outcome.winners.contains(team) => format!("You won {means}"),
        _ => format!("{} won {means}", winners.join(" and ")),
    };
    let colour = outcome.winners.iter().next().map_or(theme::TEXT, theme::team_colour);
    ui.label(RichText::new(format!("{verdict} at {}", clock_time(game.tick()))).size(26.0).color(colour));
    if let Some(last) = sight.colony.teams.all().iter().filter(|it| !it.is_playing()).max_by_key(|it| it.beaten_at) {
        ui.label(format!("{} {}.", theme::team_name(last.id), last.fate()));
    }
    if game.is_sandbox() {
        ui.colored_label(theme::FRUSTRATION, "A sandbox game: its files were edited.");
    }
    let room = (ui.ctx().viewport_rect().height() - 160.0).min(600.0);
    let page = ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
        table(ui, sight);
        ui.separator();
        ui.columns(2, |columns| {
            statistics::graphs(&mut columns[1], Sight::new(session, Viewer::default()), 190.0);
            last_words(&mut columns[1], game, sight.player);
            columns[0].vertical(|ui| story(ui, session)).inner
        })
    });
    ui.separator();
    let chosen = ui.horizontal(|ui| {
        if ui.button("Look at the map").clicked() {
            ui.close();
        }
        let offers = [
            ("Rematch", session.setup().is_some(), Choice::Rematch),
            ("Watch the replay", session.is_live() && session.first_recorded_tick().is_some(), Choice::Replay(None)),
            (&words::capitalised(back.name), true, Choice::Leave(back.screen)),
        ];
        let clicked = offers.map(|(label, is_offered, choice)| {
            (is_offered && ui.button(label).marked(label).clicked()).then_some(choice)
        });
        clicked.into_iter().flatten().next()
    });
    page.inner.or(chosen.inner)
}

/// The turning points, each with a way into the replay.
fn story(ui: &mut Ui, session: &Session) -> Option<Choice> {
    let (game, chronicle, first_tick) =
        (session.game(), session.chronicle(), session.first_recorded_tick().unwrap_or(Tick::MAX));
    theme::caption(ui, "Turning points");
    let (points, mut chosen) = (turning_points::of(chronicle, game.colony()), None);
    if points.is_empty() {
        ui.label("Nothing came to blows, and no colony drew ahead.");
    }
    for (number, point) in (1..).zip(&points) {
        ui.with_layout(Layout::left_to_right(Align::Center).with_cross_align(Align::Min), |ui| {
            let (time, size) = (clock_time(point.tick), vec2(104.0, 24.0));
            if point.tick < first_tick {
                ui.add_sized(size, Label::new(theme::faint(time))).on_hover_text("No replay goes back this far");
            } else if ui
                .add(Button::new(format!("Watch {time}")).min_size(size))
                .marked(&format!("Turning point {number}"))
                .clicked()
            {
                chosen = Some(point);
            }
            ui.vertical(|ui| {
                ui.add_space(3.0);
                ui.add(Label::new(RichText::new(&point.text).color(point.colour)).wrap());
            });
        });
    }
    chosen.map(|point| Choice::Replay(Some(Jump::to_moment(point.tick, point.cell))))
}

/// Each team's last message, newest first.
fn last_words(ui: &mut Ui, game: &Match, player: Option<TeamId>) {
    let mut speakers = BTreeSet::new();
    let last: Vec<_> = game.chat().messages.iter().rev().filter(|message| speakers.insert(message.team)).collect();
    if !last.is_empty() {
        theme::caption(ui, "Last words");
        ui.vertical(|ui| {
            last.into_iter().for_each(|message| _ = ui.add(NewsItem::said(game, message, player).label(1.0)))
        });
    }
}

fn table(ui: &mut Ui, sight: Sight) {
    let game = sight.game;
    Grid::new("result").spacing([20.0, 4.0]).show(ui, |ui| {
        for heading in ["Team", "Score", "Peak units", "Died", "Starved", "Flights", "Routs", "Levers used"] {
            ui.label(theme::faint(heading));
        }
        ui.end_row();
        for team in game.colony().teams.all() {
            let (tally, did) = (&team.tally, game.world().resource::<Signals>().reactions(team.id));
            let (player, quit) = (words::player(sight, team.id), if team.has_quit { ", quit" } else { "" });
            let name = format!("{} ({player}){quit}", theme::team_name(team.id));
            ui.colored_label(theme::team_colour(team.id), name);
            let fled = did.flee + did.retreat + did.bolt;
            for count in [
                tally.score(),
                tally.peak_units,
                tally.deaths,
                tally.starved,
                fled,
                game.world().resource::<Groups>().rout_count(team.id),
            ] {
                ui.label(count.to_string());
            }
            let uses = game.world().resource::<Levers>()[team.id].uses.iter().filter(|&(_, &count)| count > 0);
            let uses: Vec<_> = uses.map(|(kind, count)| format!("{} {count}", kind.name())).collect();
            let uses = RichText::new(if uses.is_empty() { "none".to_owned() } else { uses.join(", ") }).small();
            ui.vertical(|ui| {
                ui.set_width(ui.ctx().content_rect().width() / 5.0);
                ui.add(Label::new(uses).wrap());
            });
            ui.end_row();
        }
    });
}
