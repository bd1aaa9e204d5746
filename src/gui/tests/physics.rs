//! Real matches as they are drawn: bodies, debris and art.

use bevy::prelude::Component;

use super::*;
use crate::base::Cell;
use crate::colony::{AreaKind, BuildingKind, Fact, Facts, FlagKind, UnitKind};
use crate::gui::camera::director::{Director, Shot};
use crate::gui::input::selection::Selected;
use crate::gui::settings::file::Settings;
use crate::gui::widgets::art;
use crate::gui::widgets::atlas::Atlas;
use crate::gui::world::physics::bodies::SoftBody;
use crate::gui::world::physics::debris::Piece;
use crate::gui::world::unit_views::{Deformation, UnitView};

fn watch(game: Match, cell: Cell, zoom: f32, size: Vec2) -> Seat {
    let mut seat = Seat::at(Session::live(game), size);
    seat.edit::<Director>().take(Shot::Free);
    seat.harness.state_mut().look_at(cell, zoom);
    seat
}

/// From shortly before a building is first razed, with the camera on it.
fn raid() -> Seat {
    let [mut scouted, mut game] = [(); 2].map(|()| Match::new(&set_up("skirmish", &["rusher"; 2], false)));
    loop {
        scouted.step();
        assert!(scouted.tick() < 60_000, "nothing is razed");
        let razed = |fact: &Fact| match *fact {
            Fact::BuildingFell { rect, finished: true, by: Some(_), .. } => Some(rect.corner),
            _ => None,
        };
        if let Some(cell) = scouted.world().resource::<Facts>().iter().find_map(razed) {
            game.run_until(scouted.tick() - 300);
            return watch(game, cell, 32.0, USUAL);
        }
    }
}

fn play_a_tick(seat: &mut Seat) {
    seat.edit::<ActiveSession>().step();
    seat.wait(1);
}

fn count<T: Component>(seat: &mut Seat) -> usize {
    let world = seat.world();
    world.query::<&T>().iter(world).count()
}

fn furthest_push(seat: &mut Seat) -> f32 {
    let world = seat.world();
    world.query::<&Deformation>().iter(world).map(|it| it.offset.length()).fold(0.0, f32::max)
}

#[test]
fn a_raid_shoves_bodies_and_throws_debris_unless_motion_is_reduced() {
    let (mut on, mut off) = (raid(), raid());
    off.edit::<Settings>().reduced_motion = true;
    let (mut furthest, mut most_debris) = (0.0_f32, 0);
    for _ in 0..400 {
        [&mut on, &mut off].into_iter().for_each(play_a_tick);
        (furthest, most_debris) = (furthest.max(furthest_push(&mut on)), most_debris.max(count::<Piece>(&mut on)));
        assert_eq!((count::<SoftBody>(&mut off), count::<Piece>(&mut off), furthest_push(&mut off)), (0, 0, 0.0));
    }
    assert!(furthest > 0.2 && most_debris > 0, "pushed {furthest} cells, with {most_debris} pieces");
}

#[test]
fn a_click_on_a_body_picks_its_unit() {
    let game = Match::new(&brawl(false));
    let home = game.colony().teams[US].start;
    let mut seat = watch(game, home, 32.0, USUAL);
    (0..30).for_each(|_| play_a_tick(&mut seat));
    let (camera, flags, world) =
        (seat.camera(), Vec::from_iter(seat.sight().flags().map(|it| it.1.cell)), seat.world());
    let bodies: Vec<_> = (world.query::<(&UnitView, &Deformation)>().iter(world))
        .filter(|(it, _)| {
            it.unit.is_on_the_ground() && flags.iter().all(|&cell| camera.torus.distance(cell, it.unit.cell) > 2)
        })
        .map(|(it, pushed)| (it.unit.id, camera.point_of(it.place + pushed.offset - vec2(0.0, 0.1))))
        .filter(|&(_, point)| camera.viewport.shrink(130.0).contains(point))
        .collect();
    assert!(bodies.len() > 3, "{bodies:?}");
    for (id, point) in bodies {
        seat.click(point);
        assert_eq!(seat.get::<Selected>().unit(), Some(id));
    }
}

#[test]
fn a_great_crowd_gets_no_more_bodies_than_the_cap_and_the_strategic_map_gets_none() {
    let mut seat = watch(crate::lab::bench::crowded_match(600), Cell::new(0, 0), 16.0, vec2(2300.0, 2100.0));
    (0..2).for_each(|_| play_a_tick(&mut seat));
    assert_eq!(count::<SoftBody>(&mut seat), 256);
    seat.edit::<MapCamera>().zoom = 9.0;
    play_a_tick(&mut seat);
    assert_eq!(count::<SoftBody>(&mut seat), 0);
}

#[test]
fn a_camera_that_crosses_the_seam_moves_no_body() {
    let mut game = Match::new(&brawl(false));
    for x in [game.colony().torus.width - 1, 0] {
        let is_free = |&cell: &Cell| {
            (-1..=1).all(|dy| game.colony().occupancy.is_vacant(game.colony().torus.shift(cell, (0, dy))))
        };
        let cell = (0..8).map(|y| Cell::new(x, y)).find(is_free).unwrap();
        crate::colony::add_unit(game.world_mut(), US, UnitKind::Explorer, cell);
    }
    let mut seat = watch(game, Cell::new(6, 2), 32.0, USUAL);
    seat.wait(3);
    let before = furthest_push(&mut seat);
    for _ in 0..14 {
        seat.harness.state_mut().pan(-32.0, 0.0);
        seat.wait(1);
        assert!(count::<SoftBody>(&mut seat) >= 2 && furthest_push(&mut seat) <= before + 0.01);
    }
}

#[test]
fn every_unit_building_level_flag_and_area_has_its_picture() {
    let mut atlas = Atlas::default();
    let sheet = atlas.rasterise().unwrap();
    assert!(sheet.height() <= 8192, "too tall a texture for some GPUs");
    let buildings = BuildingKind::ALL.into_iter().flat_map(|kind| (1..=4).map(move |level| art::building(kind, level)));
    let others = FlagKind::ALL.map(art::flag).into_iter().chain(UnitKind::ALL.map(art::body));
    for name in buildings.chain(others.map(str::to_owned)) {
        assert!(atlas.get(&name).is_some_and(|sprite| sprite.team_uv.is_some()), "{name}");
    }
    assert!(AreaKind::ALL.into_iter().all(|kind| atlas.get(art::area(kind)).is_some()));
}
