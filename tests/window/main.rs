//! The real binary in a real window, driven by mouse and keys.
//!
//! These need `Xvfb`, `xdotool` and a Vulkan driver. Each starts a display of its own:
//! `cargo test --test window -- --include-ignored --test-threads 1`.
#![cfg(feature = "gui")]

mod blind;
mod campaign;
mod counsel;
mod display;
mod driver;
mod settings;
mod studio;
mod watching;

use std::fs;

use driver::{Desktop, Window};
use moodswarm::base::{Cell, Rect, TeamId};
use moodswarm::colony::{Building, BuildingKind, Flag, Unit, UnitKind};
use moodswarm::commander::emotions::{Emotion, Feelings};
use moodswarm::game::{Match, Playback};

const PLAYER: TeamId = TeamId(0);

fn units(game: &Match) -> impl Iterator<Item = &Unit> {
    game.colony().entities.units().filter_map(|entity| game.world().get::<Unit>(entity)).filter(|it| it.team == PLAYER)
}

fn inn(game: &Match) -> Option<&Building> {
    let colony = game.colony();
    let mut town = colony.teams[PLAYER]
        .buildings
        .iter()
        .filter_map(|&id| game.world().get::<Building>(colony.entities.employer(id)));
    town.find(|building| building.kind == BuildingKind::Inn)
}

fn flag(game: &Match) -> Option<&Flag> {
    game.world().get(game.colony().entities.employer(*game.colony().teams[PLAYER].flags.first()?))
}

/// The corners near home at which an inn would fit, nearest first.
fn open_ground(game: &Match) -> Vec<Cell> {
    let colony = game.colony();
    let around = (3..=5).flat_map(|gap| colony.torus.ring(Rect::new(colony.teams[PLAYER].start, 4), gap));
    around.filter(|&corner| colony.check_site(PLAYER, BuildingKind::Inn, corner).is_ok()).collect()
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_person_can_play_by_mouse_and_keys() {
    let desktop = Desktop::start();
    desktop.edit("ron_configs/rules.ron", "warriors: 0", "warriors: 4");
    let mut window = desktop.open(&[
        "play",
        "--map",
        "meadows",
        "--seed",
        "1",
        "--personality",
        "timid",
        "--difficulty",
        "easy",
        "--skip-to",
        "30",
    ]);
    window.key("space");
    place_an_inn(&mut window);
    lead_warriors_with_a_flag(&mut window);
    ask_a_unit_why(&mut window);
    edit_a_personality(&desktop, &mut window);
    save_and_load(&desktop, &mut window);
}

fn place_an_inn(window: &mut Window) {
    let game = window.quick_save();
    let corner = open_ground(&game)[0];
    window.key("2");
    // An empty part of the side panel, which must not pass the click on.
    window.click((1130, 520));
    window.click(driver::point_of(&game, Rect::new(corner, game.colony().rules.level(BuildingKind::Inn, 1).size)));
    ["plus", "plus", "space"].into_iter().for_each(|key| window.key(key));
    let game = window.play_until("the inn is built", |game| inn(game).is_some_and(|inn| inn.works.is_none()));
    assert_eq!(inn(&game).unwrap().rect.corner, corner);
    assert_eq!(game.colony().teams[PLAYER].buildings.len(), 2);
}

fn lead_warriors_with_a_flag(window: &mut Window) {
    let game = window.quick_save();
    let (torus, ground) = (game.colony().torus, open_ground(&game));
    let (from, to) = (ground[0], *ground.iter().max_by_key(|&&cell| torus.distance(ground[0], cell)).unwrap());
    let have_gathered = |game: &Match, cell| {
        let Some(flag) = flag(game).filter(|flag| flag.cell == cell) else { return false };
        units(game).filter(|it| it.kind == UnitKind::Warrior && torus.in_disc(cell, flag.radius, it.cell)).count() >= 3
    };
    window.key("f");
    window.click(driver::point_of(&game, from.into()));
    window.play_until("warriors come to the flag", |game| have_gathered(game, from));
    window.drag(driver::point_of(&game, from.into()), driver::point_of(&game, to.into()));
    window.play_until("warriors follow the flag", |game| have_gathered(game, to));
    window.key("Delete");
    window.play_until("the flag is down", |game| flag(game).is_none());
}

fn ask_a_unit_why(window: &mut Window) {
    window.key("space");
    let game = window.quick_save();
    let (torus, home) = (game.colony().torus, game.colony().teams[PLAYER].start);
    let is_in_view = |unit: &&Unit| unit.is_on_the_ground() && torus.distance(unit.cell, home) <= 7;
    let stands = |unit: &&Unit| {
        let activity = game.world().get::<moodswarm::colony::Activity>(game.colony().entities.unit(unit.id)).unwrap();
        !matches!(activity.doing, moodswarm::colony::Doing::MovingFrom(_)) || activity.ends - game.tick() < 5
    };
    let unit = units(&game).filter(is_in_view).max_by_key(stands).expect("a unit near home");
    window.click(driver::point_of(&game, unit.cell.into()));
    let line = window.wait_for_line("inspecting ");
    let why = line.rsplit_once("inspecting ").unwrap().1.split_once(": ").unwrap().1;
    assert!(why.split(' ').count() >= 3, "{line}");
}

/// While the match is paused.
fn edit_a_personality(desktop: &Desktop, window: &mut Window) {
    let file = "ron_configs/personalities/timid.ron";
    let flees = |game: &Match| game.personality(PLAYER).units.fear.worker_flees;
    let old = format!("worker_flees: {}", flees(&window.quick_save()));
    desktop.edit(file, &old, "worker_flees: 13");
    assert!(window.wait_for_line("timid.ron applied").contains("13"));
    desktop.edit(file, "worker_flees: 13", "worker_flees: 1300");
    assert!(window.wait_for_line("timid.ron:").contains("units.fear.worker_flees"));
    assert_eq!(flees(&window.quick_save()).to_f64(), 13.0);
}

fn save_and_load(desktop: &Desktop, window: &mut Window) {
    let saved = window.quick_save();
    window.key("space");
    window.key("F9");
    window.wait_for_line("loaded ");
    let replay = window.wait_for_line(".replay");
    let mut playback = Playback::open(replay.split_once("wrote ").unwrap().1.as_ref()).unwrap();
    playback.seek(saved.tick()).unwrap();
    assert_eq!((playback.drifted_at(), inn(playback.game()).is_some()), (None, true));
    assert!(inn(&window.quick_save()).is_some());
    assert!(fs::read_dir(desktop.user_folder().join("replays")).unwrap().count() == 1);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_typed_taunt_stirs_the_enemy_and_is_answered() {
    const ENEMY: TeamId = TeamId(1);
    // Its one space would pause the match, if keys reached the map.
    const TAUNT: &str = "pathetic fool";
    let hurt = |game: &Match| {
        let feelings = game.of_commander::<Feelings>(ENEMY).unwrap();
        feelings.of(Emotion::Anger) + feelings.of(Emotion::Sadness)
    };
    let desktop = Desktop::start();
    let mut window = desktop.open(&["play", "--seed", "1", "--opponent", "strategist:hothead", "--skip-to", "300"]);
    let before = hurt(&window.quick_save());
    window.say(TAUNT);
    let game = window.play_until("the enemy answers", |game| {
        let mut since = game.chat().messages.iter().skip_while(|it| (it.team, &*it.text) != (PLAYER, TAUNT));
        since.any(|message| message.team == ENEMY)
    });
    assert!(hurt(&game) > before, "from {before} to {}", hurt(&game));
}
