//! The match's screen, driven through a bare egui context.

use bevy_egui::egui::{
    Context, Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, RawInput, Rect, TouchPhase, Vec2, pos2, vec2,
};

use super::atlas::Atlas;
use super::camera::middle;
use super::desk::{Selection, Tool};
use super::director::Shot;
use super::keys::{Control, Keys};
use super::match_screen::MatchScreen;
use super::settings::LEAST_ROOM;
use super::studio::Studio;
use super::{Highlight, Start, theme, turning_points};
use crate::base::{TICKS_PER_MINUTE, TeamId, Tick};
use crate::colony::{Flag, FlagKind, Order};
use crate::commander::{Case, Doctrine, Experience, Game, Observations};
use crate::files::Library;
use crate::game::{Alliances, Command, Match, MomentKind, Player, Setup};

const FRAME: f32 = 1.0 / 60.0;

struct Seat {
    context: Context,
    screen: MatchScreen,
    studio: Studio,
    size: Vec2,
    time: f64,
}

/// Two large colonies, close together. A person has the first if `plays`.
fn brawl(plays: bool) -> Match {
    let mut players: [Player; 2] = ["rusher:hothead", "plodder:timid"].map(|it| it.parse().unwrap());
    players[0].commander.take_if(|_| plays);
    let map = crate::map::load(&Library::BUILT_IN, "skirmish").unwrap().map;
    let mut setup = Setup::new(&Library::BUILT_IN, map, &players, &Alliances::default()).unwrap();
    (setup.rules.start.workers, setup.rules.start.warriors) = (20, 12);
    Match::new(&setup)
}

fn key(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }
}

impl Seat {
    fn new(game: Match, size: Vec2) -> Self {
        let (context, library) = (Context::default(), Library::BUILT_IN);
        theme::apply(&context);
        let screen = MatchScreen::new(Start::Match(Box::new(game)), &library, None, false);
        let mut seat = Self { context, screen, studio: Studio::new(library, false), size, time: 0.0 };
        seat.wait(3);
        seat
    }

    fn frame(&mut self, events: Vec<Event>) {
        self.time += f64::from(FRAME);
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.size));
        let input = RawInput { screen_rect, events, time: Some(self.time), ..RawInput::default() };
        let show = |ui: &mut _| _ = self.screen.show(ui, &Atlas::default(), &Library::BUILT_IN, &mut self.studio);
        self.context.run_ui(input, show).textures_delta.clear();
    }

    fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.frame(Vec::new()));
    }

    fn press(&mut self, which: Key) {
        self.frame(vec![key(which, true), key(which, false)]);
    }

    fn click(&mut self, pos: Pos2) {
        let button =
            |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
        [Event::PointerMoved(pos), button(true), button(false)].into_iter().for_each(|event| self.frame(vec![event]));
    }

    fn turn_the_wheel(&mut self) {
        let (unit, delta) = (MouseWheelUnit::Point, vec2(0.0, 4.0));
        self.frame(vec![Event::MouseWheel { unit, delta, phase: TouchPhase::Move, modifiers: Modifiers::NONE }]);
    }

    fn game(&self) -> &Match {
        self.screen.feed.game()
    }

    fn step_to(&mut self, tick: Tick) {
        (self.game().tick()..tick).for_each(|_| self.screen.step());
    }
}

#[test]
fn no_click_or_wheel_passes_through_any_part_of_a_panel() {
    for size in [vec2(1280.0, 720.0), LEAST_ROOM] {
        let mut seat = Seat::new(brawl(true), size);
        let (view, zoom) = (seat.screen.desk.camera.view, seat.screen.desk.camera.zoom);
        let grid = (0..24 * 18)
            .map(|at| pos2(size.x * ((at % 24) as f32 + 0.5) / 24.0, size.y * ((at / 24) as f32 + 0.5) / 18.0));
        // The legend floats over the map.
        for point in grid.filter(|&point| !view.expand(6.0).contains(point)).chain([view.min + vec2(14.0, 14.0)]) {
            let desk = &mut seat.screen.desk;
            (desk.tool, desk.dialog, desk.shows_statistics) = (Some(Tool::Flag(FlagKind::War)), None, false);
            (desk.commander, desk.toggles_studio, seat.studio.is_open) = (None, false, false);
            desk.overlays = Default::default();
            seat.wait(2);
            seat.click(point);
            seat.turn_the_wheel();
            assert_eq!((seat.screen.desk.pending.len(), seat.screen.desk.camera.zoom), (0, zoom), "at {point}");
        }
        seat.screen.desk.tool = Some(Tool::Flag(FlagKind::War));
        seat.click(view.center());
        seat.turn_the_wheel();
        assert_eq!((seat.screen.desk.pending.len(), seat.screen.desk.camera.zoom > zoom), (1, true));
    }
}

#[test]
fn typing_reaches_neither_the_camera_nor_the_tools() {
    let mut seat = Seat::new(brawl(true), vec2(1280.0, 720.0));
    let centre = seat.screen.desk.camera.centre;
    seat.press(Key::Enter);
    seat.frame([Key::D, Key::Num2, Key::Space, Key::F6].map(|it| key(it, true)).into());
    seat.wait(5);
    let desk = &seat.screen.desk;
    assert_eq!((desk.camera.centre, desk.tool, desk.pace.paused, seat.studio.is_open), (centre, None, false, false));
}

#[test]
fn a_rebound_key_works_and_the_old_one_does_not() {
    let (mut seat, mut keys) = (Seat::new(brawl(true), LEAST_ROOM), Keys::default());
    keys.bind(Control::Rally, Key::P).unwrap();
    keys.apply(&seat.context);
    seat.press(Key::R);
    assert_eq!(seat.screen.desk.tool, None);
    seat.press(Key::P);
    assert_eq!(seat.screen.desk.tool, Some(Tool::Rally));
    assert_eq!(Control::Rally.label(&seat.context, "Rally"), "Rally (P)");
}

#[test]
fn a_flag_can_be_picked_from_far_out() {
    let mut seat = Seat::new(brawl(true), vec2(1280.0, 720.0));
    let colony = seat.game().colony();
    let flag = Flag::new(FlagKind::War, colony.torus.shift(colony.teams[TeamId(0)].start, (8, 8)), colony.rules);
    seat.screen.desk.order(Order::PlantFlag { flag, wanted: 0 });
    seat.screen.desk.camera.zoom = 1.0;
    seat.wait(1);
    seat.step_to(2);
    seat.click(seat.screen.desk.camera.point_of(middle(flag.cell)) + vec2(-8.0, -18.0));
    assert!(matches!(seat.screen.desk.selection, Some(Selection::Flag(_))));
}

#[test]
fn speed_changes_neither_the_camera_nor_the_result() {
    const END: Tick = 400;
    let mut plain = brawl(false);
    plain.run_until(END);
    let pans = [-2, 0, 5].map(|shift| {
        let mut seat = Seat::new(brawl(false), LEAST_ROOM);
        seat.screen.desk.director.take(Shot::Free);
        seat.screen.desk.pace.shift(shift);
        let from = seat.screen.desk.camera.centre;
        for _ in 0..10 {
            seat.screen.desk.pace.earn(FRAME);
            let left = std::cell::Cell::new(30);
            seat.screen.run(|| left.replace(left.get() - 1) > 0);
            seat.frame(vec![key(Key::D, true)]);
        }
        let ticks = seat.game().tick();
        seat.step_to(END);
        assert_eq!(seat.game().hash(), plain.hash());
        (ticks, seat.screen.desk.camera.offset(from, seat.screen.desk.camera.centre))
    });
    assert_eq!(pans.map(|(ticks, _)| ticks), [1, 4, 300]);
    assert!(pans.iter().all(|&(_, way)| way == pans[0].1 && way.x > 1.0), "{pans:?}");
}

#[test]
fn the_director_glides_to_a_battle_and_yields_to_the_viewer() {
    let mut seat = Seat::new(brawl(false), vec2(1280.0, 720.0));
    seat.screen.go_on_to(Highlight::Battle);
    let battle = middle(seat.game().chronicle().moments.iter().find(|it| it.kind == MomentKind::Battle).unwrap().cell);
    seat.screen.desk.camera.centre = battle + vec2(25.0, 20.0);
    seat.press(Key::Q);
    for _ in 0..200 {
        let before = seat.screen.desk.camera;
        seat.wait(1);
        assert!(before.offset(before.centre, seat.screen.desk.camera.centre).length() < 1.0);
    }
    let camera = seat.screen.desk.camera;
    assert!(camera.offset(camera.centre, battle).length() < 8.0, "{} is not near {battle}", camera.centre);
    seat.frame(vec![key(Key::A, true)]);
    assert_eq!(seat.screen.desk.director.shot(), Shot::Free);
}

#[test]
fn the_camera_follows_a_unit() {
    let mut seat = Seat::new(brawl(false), LEAST_ROOM);
    let id = seat.screen.desk.sight(seat.game()).creatures().iter().find(|it| it.unit.kind.flies()).unwrap().unit.id;
    seat.screen.desk.selection = Some(Selection::Unit(id));
    seat.press(Key::T);
    seat.step_to(200);
    seat.wait(60);
    let (sight, camera) = (seat.screen.desk.sight(seat.game()), seat.screen.desk.camera);
    assert!(camera.offset(camera.centre, sight.place_of(&sight.creature(id).unwrap())).length() < 0.1);
}

#[test]
fn a_match_gets_a_varied_commentary_and_a_story() {
    let mut seat = Seat::new(brawl(false), LEAST_ROOM);
    seat.step_to(5 * TICKS_PER_MINUTE);
    let (game, remarks) = (seat.game(), &seat.screen.desk.commentary.remarks);
    let texts: std::collections::BTreeSet<_> = remarks.iter().map(|remark| &remark.text).collect();
    let a_minute = remarks.len() as u32 * TICKS_PER_MINUTE / (game.tick() - remarks[0].tick);
    assert!((2..=15).contains(&a_minute) && texts.len() * 10 >= remarks.len() * 9, "{a_minute} a minute: {texts:#?}");
    assert!(texts.iter().all(|text| !text.contains('{')), "{texts:#?}");

    let battle = game.chronicle().moments.iter().find(|it| it.kind == MomentKind::Battle).unwrap();
    let story = turning_points::of(game.chronicle(), game.colony());
    assert!(story.is_sorted_by_key(|point| point.tick));
    assert!(story.iter().any(|it| it.tick == battle.tick && it.text.starts_with("The first battle")), "{story:#?}");
}

#[test]
fn a_colony_left_alone_is_told_that_it_will_starve_and_then_that_it_idles() {
    let mut seat = Seat::new(brawl(true), vec2(1280.0, 720.0));
    let hint = |seat: &Seat| seat.screen.desk.hints.shown.as_ref().map(|hint| hint.title);
    seat.step_to(300);
    assert_eq!(hint(&seat), Some("Nowhere to eat"));

    let mut game = brawl(true);
    let corner = game.colony().torus.shift(game.colony().teams[TeamId(0)].start, (0, 9));
    crate::colony::add_building(game.stage(), TeamId(0), crate::colony::BuildingKind::Inn, 3, corner);
    let mut seat = Seat::new(game, vec2(1280.0, 720.0));
    seat.step_to(300);
    assert_eq!(hint(&seat), Some("Idle workers"));
}

#[test]
fn the_commentary_tells_each_switch_of_profile_and_its_reason() {
    let mut game = brawl(false);
    let commander = game.commander(TeamId(0)).unwrap();
    let (own, difficulty) = (Doctrine::clone(&commander.doctrine), commander.difficulty);
    let with_cases = |fitnesses: [u16; 2]| {
        let case = |(name, fitness): (&str, u16)| {
            Case::of(name.to_owned(), own.clone(), vec![Game(Observations::default(), fitness, 20)])
        };
        let mut doctrine = own.clone();
        doctrine.adaptation.cases = ["Siege", "Raid"].into_iter().zip(fitnesses).map(case).collect();
        Command::SetCommander(TeamId(0), Box::new(doctrine), difficulty)
    };
    game.give(with_cases([900, 100]));
    let mut seat = Seat::new(game, LEAST_ROOM);
    seat.step_to(100);
    seat.screen.desk.commands.push(with_cases([100, 900]));
    seat.wait(1);
    seat.step_to(2 * TICKS_PER_MINUTE);
    let switches = &seat.game().of_commander::<Experience>(TeamId(0)).unwrap().switches;
    assert_eq!(switches.last().unwrap().to, "Raid");
    for switch in switches {
        let mut then = seat.screen.desk.commentary.remarks.iter().filter(|remark| remark.tick == switch.tick);
        assert!(then.any(|it| it.text.contains(&switch.to) && it.text.contains(&switch.reason)), "{switch}");
    }
}
