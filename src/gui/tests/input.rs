//! The keys and the pointer.

use bevy::prelude::NextState;
use bevy_egui::egui::{MouseWheelUnit, TouchPhase, pos2};

use super::*;
use crate::colony::FlagKind;
use crate::gui::app::sight::middle;
use crate::gui::camera::director::{Director, Shot};
use crate::gui::hud::open_panels::OpenPanels;
use crate::gui::input::flags::ShownFlag;
use crate::gui::input::selection::{FlagId, Selected};
use crate::gui::input::tools::{ActiveTool, Tool};
use crate::gui::settings::file::{LEAST_ROOM, Settings};
use crate::gui::settings::keys::Control;

fn turn_the_wheel(seat: &mut Seat) {
    let (unit, delta) = (MouseWheelUnit::Point, vec2(0.0, 4.0));
    seat.frame(vec![Event::MouseWheel { unit, delta, phase: TouchPhase::Move, modifiers: Modifiers::NONE }]);
}

fn flags(seat: &Seat) -> Vec<ShownFlag<'_>> {
    ShownFlag::all(seat.sight()).collect()
}

fn tool(seat: &Seat) -> Option<Tool> {
    seat.get::<ActiveTool>().tool
}

#[test]
fn no_click_or_wheel_passes_through_any_part_of_a_panel() {
    for size in [USUAL, LEAST_ROOM] {
        let mut seat = Seat::new(brawl(true), size);
        seat.edit::<ActiveSession>().stop_at = Some(0);
        let MapCamera { viewport, zoom, .. } = seat.camera();
        let grid = (0..24 * 18)
            .map(|at| pos2(size.x * ((at % 24) as f32 + 0.5) / 24.0, size.y * ((at / 24) as f32 + 0.5) / 18.0));
        for point in grid.filter(|&point| !viewport.expand(6.0).contains(point)).chain([viewport.center()]) {
            // Whatever the last click opened is closed.
            seat.press(Key::Escape);
            seat.edit::<NextState<Dialog>>().set(Dialog::None);
            let has_studio = seat.get::<OpenPanels>().has_studio;
            *seat.edit() = OpenPanels { toggles_studio: has_studio, ..OpenPanels::default() };
            seat.edit::<ActiveTool>().tool = Some(Tool::Flag(FlagKind::War));
            seat.wait(3);
            seat.click(point);
            turn_the_wheel(&mut seat);
            let is_map = point == viewport.center();
            assert_eq!((flags(&seat).len(), seat.camera().zoom != zoom), (usize::from(is_map), is_map), "at {point}");
        }
    }
}

#[test]
fn the_legend_and_the_word_paused_let_a_drag_through() {
    let mut seat = Seat::new(brawl(true), USUAL);
    for label in ["Paused", "Frustration"] {
        let from = seat
            .harness
            .get_all_by_label(label)
            .map(|it| it.rect().center())
            .find(|&at| seat.camera().viewport.contains(at));
        let (from, to) = (from.unwrap(), seat.camera().viewport.center());
        seat.press(Key::F);
        seat.click(from);
        seat.drag(from, to);
        assert_eq!(
            flags(&seat).last().map(|it| it.flag.cell),
            Some(seat.camera().cell_at(to + (seat.camera().point_of(middle(seat.camera().cell_at(from))) - from))),
            "{label}"
        );
    }
}

#[test]
fn typing_reaches_neither_the_camera_nor_the_tools() {
    let mut seat = Seat::new(brawl(true), USUAL);
    let centre = seat.camera().centre;
    seat.press(Key::Enter);
    seat.frame([Key::D, Key::Num2, Key::Space, Key::F6].map(|it| key(it, true)).into());
    seat.wait(5);
    let (is_paused, has_studio) = (seat.sight().session.pace.paused, seat.get::<OpenPanels>().has_studio);
    assert_eq!((seat.camera().centre, tool(&seat), is_paused, has_studio), (centre, None, true, false));
}

#[test]
fn a_rebound_key_works_and_the_old_one_does_not() {
    let mut seat = Seat::new(brawl(true), LEAST_ROOM);
    seat.edit::<Settings>().keys.bind(Control::Rally, Key::M).unwrap();
    seat.press(Key::R);
    assert_eq!(tool(&seat), None);
    seat.press(Key::M);
    assert_eq!(tool(&seat), Some(Tool::Rally));
    assert_eq!(Control::Rally.label(&seat.harness.ctx, "Rally"), "Rally (M)");
}

#[test]
fn the_row_of_digits_picks_buildings_on_french_and_czech_keyboards() {
    let mut seat = Seat::new(brawl(true), USUAL);
    let pace = seat.sight().session.pace;
    for (sign, digit, control) in [(Key::Minus, Key::Num6, Control::School), (Key::Plus, Key::Num1, Control::Swarm)] {
        seat.frame(vec![Event::Key {
            key: sign,
            physical_key: Some(digit),
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        }]);
        assert_eq!((tool(&seat).map(Tool::control), seat.sight().session.pace), (Some(control), pace));
    }
}

#[test]
fn a_flag_planted_while_paused_is_selected_stays_so_and_goes_with_a_macs_delete_key() {
    let mut seat = Seat::new(brawl(true), USUAL);
    let spot = seat.camera().viewport.center() + vec2(160.0, 96.0);
    seat.press(Key::F);
    seat.click(spot);
    assert!(matches!(seat.get::<Selected>().flag(), Some(FlagId::Ordered(_))) && seat.shows("Take it down"));
    seat.press(Key::Escape);
    assert_eq!(seat.get::<Selected>().0, None);
    seat.click(spot);
    seat.step_to(2);
    assert!(matches!(seat.get::<Selected>().flag(), Some(FlagId::Planted(_))));
    seat.press(Key::Backspace);
    seat.step_to(4);
    assert!(flags(&seat).is_empty());
}

#[test]
fn a_flag_can_be_picked_from_far_out() {
    let mut seat = Seat::new(brawl(true), USUAL);
    seat.press(Key::F);
    seat.click(seat.camera().viewport.center() + vec2(200.0, 200.0));
    seat.step_to(2);
    seat.press(Key::Escape);
    seat.edit::<MapCamera>().zoom = 1.0;
    seat.wait(1);
    seat.click(seat.camera().point_of(middle(flags(&seat)[0].flag.cell)) + vec2(-8.0, -18.0));
    assert!(seat.get::<Selected>().flag().is_some());
}

#[test]
fn a_minimised_window_keeps_its_zoom() {
    let mut seat = Seat::new(brawl(true), USUAL);
    seat.edit::<MapCamera>().zoom = 20.0;
    for size in [Vec2::splat(1.0), USUAL] {
        seat.harness.set_size(size);
        seat.wait(3);
    }
    assert_eq!(seat.camera().zoom, 20.0);
}

#[test]
fn speed_changes_neither_the_camera_nor_the_result() {
    const END: Tick = 400;
    let mut plain = Match::for_people(&brawl(false));
    plain.run_until(END);
    let pans = [-2, 0, 5].map(|shift| {
        let mut seat = Seat::new(brawl(false), LEAST_ROOM);
        seat.edit::<Director>().take(Shot::Free);
        let mut session = seat.edit::<ActiveSession>();
        session.pace.shift(shift);
        (session.pace.paused, session.stop_at) = (false, Some(END));
        let from = seat.camera().centre;
        (0..10).for_each(|_| seat.frame(vec![key(Key::D, true)]));
        let way = seat.camera().offset(from, seat.camera().centre);
        seat.step_to(END);
        assert_eq!(seat.game().hash(), plain.hash());
        way
    });
    assert!(pans.iter().all(|&way| way == pans[0] && way.x > 1.0), "{pans:?}");
}
