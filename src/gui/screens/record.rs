//! The player's record: adding each match to it, its page in the menu, and the greetings that follow from it.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Label, Layout, ScrollArea, Ui};

use super::menu::{self, EntrySize, MenuColumn, MenuEntry, MenuPage, on_page};
use crate::base::{TICKS_PER_SECOND, clock_time};
use crate::game::{Campaign, Match};
use crate::gui::app::environment::Environment;
use crate::gui::app::frame::{Draw, DrawSet};
use crate::gui::app::notices::Notices;
use crate::gui::app::screen::{Screen, WayBack};
use crate::gui::app::session::{ActiveSession, OnOpen, SessionResources, SessionSet, Viewer};
use crate::gui::hud::news::{News, NewsItem};
use crate::gui::sound::speech::Speak;
use crate::gui::widgets::{theme, words};
use crate::runtime::{Greetings, MatchRecord, MatchResult, Record};

const PAGE: MenuPage = MenuPage("record");
/// With more opponents than this, the rest say nothing.
const MOST_GREETINGS: usize = 2;

#[derive(Resource, Default, Deref, DerefMut)]
pub struct PlayerRecord(Record);

/// Whether the match on show has yet to be added.
#[derive(Resource, Default)]
struct IsOwed(bool);

/// The campaign's mission that is on show, by its place.
#[derive(Resource, Default)]
pub struct CurrentMission(pub Option<(Campaign, usize)>);

pub fn plugin(app: &mut App) {
    MenuEntry { label: "Record", place: 65, size: EntrySize::Half, open: |world| menu::enter(world, PAGE) }.add_to(app);
    app.init_resource::<PlayerRecord>()
        .init_session_resource::<IsOwed>()
        .init_session_resource::<CurrentMission>()
        .add_systems(PreStartup, read)
        .add_systems(OnEnter(PAGE), read)
        .add_systems(OnOpen, (read, begin, greet).chain().run_if(|it: Res<ActiveSession>| it.screen == Screen::MATCH))
        .add_systems(Update, add_when_decided.in_set(SessionSet::Observe))
        .add_systems(Draw, show.in_set(DrawSet::Columns).run_if(on_page(PAGE)));
}

pub fn read(environment: Res<Environment>, mut record: ResMut<PlayerRecord>, mut notices: ResMut<Notices>) {
    if environment.is_still {
        record.0 = Record::read(&environment.storage).unwrap_or_default();
        return;
    }
    match Record::recover(&environment.storage) {
        // What could not be written is still known here.
        Ok((stored, None)) if stored == Record::default() => {}
        Ok((stored, None)) => record.0 = stored,
        Ok((_, Some(report))) | Err(report) => notices.fail(report),
    }
}

pub fn begin(world: &mut World) {
    let (session, environment) = (world.resource::<ActiveSession>(), world.resource::<Environment>());
    let is_open = |team| MatchResult::of(session.game(), team).is_none();
    let is_played = session.is_live() && session.people().next().is_some_and(is_open);
    let mission = session.game().info.scenario.as_ref().filter(|_| is_played).and_then(|name| {
        let campaign = Campaign::load(&environment.library).ok()?;
        campaign.find(name).map(|index| (campaign, index))
    });
    let is_owed = is_played && !environment.is_still;
    world.insert_resource(IsOwed(is_owed));
    world.insert_resource(CurrentMission(mission));
}

fn add_when_decided(
    (session, environment): (Res<ActiveSession>, Res<Environment>),
    (mission, back): (Res<CurrentMission>, Res<WayBack>),
    (mut is_owed, mut record, mut notices): (ResMut<IsOwed>, ResMut<PlayerRecord>, ResMut<Notices>),
) {
    let game = session.game();
    let Some(team) = session.people().next().filter(|_| is_owed.0 && back.screen != Screen::EDITOR) else { return };
    let Some(result) = MatchResult::of(game, team) else { return };
    is_owed.0 = false;
    let report = record.update(&environment.storage, |record| match &mission.0 {
        Some(_) if game.was_edited() => {}
        Some((campaign, index)) => record.add_mission(&campaign.missions[*index].scenario, game, team, result),
        None => record.add_match(game, team, result),
    });
    report.into_iter().for_each(|report| notices.fail(report));
}

fn greet(
    (session, viewer, environment): (Res<ActiveSession>, Res<Viewer>, Res<Environment>),
    (record, mut news, mut notices): (Res<PlayerRecord>, ResMut<News>, ResMut<Notices>),
    mut lines: MessageWriter<Speak>,
) {
    let game: &Match = session.game();
    let is_a_new_skirmish = session.setup().is_some() && game.script().is_none();
    let Some(player) = viewer.player.filter(|_| is_a_new_skirmish && !record.matches.is_empty()) else { return };
    let Ok(greetings) = Greetings::load(&environment.library).map_err(|fault| notices.fail(fault.to_string())) else {
        return;
    };
    let mut enemies: Vec<_> = game.commanders().map(|(team, _)| (&game.personality(team).name, team)).collect();
    enemies.retain(|&(_, team)| game.colony().teams[player].is_enemy(team));
    enemies.sort();
    enemies.dedup_by_key(|(name, _)| *name);
    let said = enemies.into_iter().filter_map(|(name, team)| Some((name, team, greetings.greeting(&record, name)?)));
    for (name, team, (text, mood)) in said.take(MOST_GREETINGS) {
        let mut item = NewsItem::new(game.tick(), text.to_owned(), theme::TEXT, None);
        item.speaker = Some((words::speaker(game, team, Some(player)), theme::team_colour(team)));
        news.post(item);
        lines.write(Speak::new(name, Some(mood), text));
    }
}

fn show(mut column: MenuColumn, record: Res<PlayerRecord>) {
    column.show("Record", |ui| {
        let won = record.matches.iter().filter(|it| it.result.is_win()).count();
        let missions = record.missions.values().filter(|it| it.wins > 0);
        let stars: usize = record.missions.values().map(|it| it.optional.len()).sum();
        ui.label(format!(
            "Missions won: {}, with {}. Matches won: {won} of {}.",
            missions.count(),
            words::counted(stars as u64, "optional goal"),
            record.matches.len()
        ));
        ui.separator();
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, 24.0, record.matches.len(), |ui, rows| {
            rows.for_each(|index| _ = ui.horizontal(|ui| row(ui, &record.matches[record.matches.len() - 1 - index])));
        });
    });
}

fn row(ui: &mut Ui, it: &MatchRecord) {
    let result = match it.result {
        MatchResult::Won => "Won",
        MatchResult::DroveOff => "Won by a rage quit",
        MatchResult::Lost => "Lost",
        MatchResult::Resigned => "Resigned",
    };
    ui.colored_label(if it.result.is_win() { theme::GOOD } else { theme::BAD }, result);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.label(theme::faint(words::age(it.time())));
        let against =
            if it.opponents.is_empty() { String::new() } else { format!(", against {}", it.opponents.join(", ")) };
        let (length, sandbox) = (clock_time(it.seconds * TICKS_PER_SECOND), if it.sandbox { " (sandbox)" } else { "" });
        let text = format!("{} in {length}{against}{sandbox}", it.map);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).truncate()));
    });
}
