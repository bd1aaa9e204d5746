//! The dialog at the end of a mission.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Key, RichText, ScrollArea};

use super::{launch, speeches};
use crate::base::{TeamId, clock_time};
use crate::colony::Ending;
use crate::game::scenario::Standing;
use crate::game::{Match, Mission, Speech};
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::screen::{Dialog, Screen, WayBack};
use crate::gui::app::session::{ActiveSession, SessionResources, SessionSet};
use crate::gui::screens::dialogs::ending;
use crate::gui::screens::page;
use crate::gui::screens::record::CurrentMission;
use crate::gui::sound::speech::Speak;
use crate::gui::widgets::atlas::Atlas;
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::theme;
use crate::runtime::MatchResult;

/// The player's team and whether it won, once the mission is decided.
#[derive(Resource, Default)]
struct Verdict(Option<(TeamId, bool)>);

pub fn plugin(app: &mut App) {
    app.init_session_resource::<Verdict>()
        .add_systems(Update, announce.in_set(SessionSet::Observe).after(ending::announce))
        .add_systems(Draw, show.in_set(DrawSet::Dialogs).run_if(in_state(Dialog::Debrief)));
}

fn closing_words(mission: &Mission, is_won: bool) -> &[Speech] {
    if is_won { &mission.won } else { &mission.lost }
}

/// It takes the place of the usual end screen.
fn announce(
    (session, mission): (Res<ActiveSession>, Res<CurrentMission>),
    (mut verdict, mut next): (ResMut<Verdict>, ResMut<NextState<Dialog>>),
    mut lines: MessageWriter<Speak>,
) {
    if let Some((campaign, index)) = mission.0.as_ref().filter(|_| verdict.0.is_none())
        && let Some(team) = session.people().next()
        && let Some(result) = MatchResult::of(session.game(), team)
    {
        debug!("the mission is decided: {result:?}");
        verdict.0 = Some((team, result.is_win()));
        lines.write_batch(speeches::spoken(closing_words(&campaign.missions[*index], result.is_win())));
        next.set(Dialog::Debrief);
    }
}

fn why_lost(game: &Match, team: TeamId) -> String {
    let objectives = game.script().into_iter().flat_map(|it| it.objectives());
    let mut failed =
        objectives.filter(|&(it, standing)| standing == Standing::Failed && !it.optional && it.side == Some(team.0));
    match (failed.next(), &game.colony().teams[team]) {
        (Some((objective, _)), _) => format!("This goal failed: {}", objective.text),
        (None, own) if !own.is_playing() => format!("Your side {}.", own.fate()),
        _ if game.outcome().is_some_and(|it| it.ending == Ending::TimeUp) => "Time ran out.".to_owned(),
        _ => "The enemy did what it came to do.".to_owned(),
    }
}

fn show(
    (root, atlas, session): (Res<RootUi>, Res<Atlas>, Res<ActiveSession>),
    (mission, verdict, back): (Res<CurrentMission>, Res<Verdict>, Res<WayBack>),
    (mut next, mut screen): (ResMut<NextState<Dialog>>, ResMut<NextState<Screen>>),
    mut commands: Commands,
) {
    let Some(((campaign, index), (team, is_won))) = mission.0.as_ref().zip(verdict.0) else { return };
    let (game, mission) = (session.game(), &campaign.missions[*index]);
    page::modal(root.ctx(), "", 520.0, &mut next, |ui, next| {
        let (title, colour) = if is_won { ("Mission won", theme::GOOD) } else { ("Mission lost", theme::BAD) };
        ui.label(RichText::new(format!("{title} at {}", clock_time(game.tick()))).size(26.0).color(colour));
        if !is_won {
            ui.label(why_lost(game, team));
        } else if game.was_edited() {
            ui.colored_label(theme::FRUSTRATION, "Its settings were changed on the way, so it does not count.");
        }
        ui.add_space(6.0);
        let room = ui.ctx().viewport_rect().height() - 220.0;
        ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
            speeches::show(ui, &atlas, campaign, closing_words(mission, is_won));
            let objectives = game.script().into_iter().flat_map(|it| it.objectives());
            for (objective, standing) in objectives.filter(|(it, _)| is_won && it.optional && it.side == Some(team.0)) {
                speeches::goal(ui, &atlas, objective, standing.achieves(objective));
            }
        });
        ui.separator();
        ui.horizontal(|ui| {
            let onward = if is_won && index + 1 < campaign.missions.len() { "Next mission" } else { "Campaign" };
            let mut button = |label: &str, is_chief: bool| {
                let button = Button::new(RichText::new(label).size(17.0));
                ui.add(if is_chief { button.fill(theme::ACCENT) } else { button }).marked(label).clicked()
                    || is_chief && ui.input(|input| input.key_pressed(Key::Enter))
            };
            if button(onward, is_won) {
                screen.set(back.screen);
                next.set(Dialog::None);
            }
            if button("Try again", !is_won) {
                commands.queue(launch::begin(mission));
            }
            if game.outcome().is_some() && button("How it went", false) {
                next.set(Dialog::End);
            }
        });
    });
}
