//! Real matches, drawn with no window.

use bevy_egui::egui::{Context, Pos2, RawInput, Rect, vec2};

use super::{art_of, pick, units};
use crate::base::Cell;
use crate::colony::{AreaKind, BuildingKind, Fact, Facts, FlagKind, UnitKind};
use crate::files::Library;
use crate::game::{Alliances, Match, Player, Setup};
use crate::gui::atlas::Atlas;
use crate::gui::camera::middle;
use crate::gui::desk::{Desk, Selection, Tool};
use crate::gui::look::Look;
use crate::lab::bench::crowded_match;
use crate::map;

struct Viewing {
    game: Match,
    desk: Desk,
    context: Context,
}

fn skirmish() -> Match {
    let players = vec!["rusher".parse::<Player>().unwrap(); 2];
    let map = map::load(&Library::BUILT_IN, "skirmish").unwrap().map;
    Match::new(&Setup::new(&Library::BUILT_IN, map, &players, &Alliances::default()).unwrap())
}

impl Viewing {
    /// From the first blow on a building, with the camera on it.
    fn of_a_raid(look: Look) -> Self {
        let mut game = skirmish();
        let cell = loop {
            game.step();
            assert!(game.tick() < 60_000, "nobody attacks");
            let hit = |fact: &Fact| if let Fact::BuildingHit { cell, .. } = *fact { Some(cell) } else { None };
            if let Some(cell) = game.world().resource::<Facts>().iter().find_map(hit) {
                break cell;
            }
        };
        Self::new(game, cell, look)
    }

    fn new(game: Match, cell: Cell, look: Look) -> Self {
        let (mut desk, context) = (Desk::new(&game, None), Context::default());
        (desk.camera.centre, desk.camera.view) = (middle(cell), Rect::from_min_size(Pos2::ZERO, vec2(980.0, 680.0)));
        look.apply(&context);
        Self { game, desk, context }
    }

    fn play_a_tick(&mut self) {
        let Self { game, desk, context } = self;
        game.step();
        let sight = desk.sight(game);
        desk.effects.observe(sight);
        let input = RawInput { time: Some(f64::from(game.tick()) / 25.0), ..RawInput::default() };
        let mut output =
            context.run_ui(input, |ui| super::draw(ui.painter(), &Atlas::default(), sight, &sight.creatures(), desk));
        output.textures_delta.clear();
    }
}

#[test]
fn a_raid_shoves_bodies_and_throws_debris_unless_motion_is_reduced() {
    let mut on = Viewing::of_a_raid(Look::default());
    let mut off = Viewing::of_a_raid(Look { reduced_motion: true, ..Look::default() });
    let (mut furthest, mut most_debris) = (0.0_f32, 0);
    for _ in 0..400 {
        on.play_a_tick();
        off.play_a_tick();
        let physics = on.desk.effects.physics.as_ref().unwrap();
        let bodies = on.desk.sight(&on.game).creatures().into_iter().filter_map(|it| physics.body_of(it.unit.id));
        furthest = bodies.fold(furthest, |most, flesh| most.max(flesh.offset.length()));
        most_debris = most_debris.max(physics.counts().1);
        assert!(off.desk.effects.physics.is_none());
    }
    assert!(furthest > 0.2 && most_debris > 0, "pushed {furthest} cells, with {most_debris} pieces");
}

#[test]
fn a_click_on_a_body_picks_its_unit() {
    let mut viewing = Viewing::of_a_raid(Look::default());
    (0..30).for_each(|_| viewing.play_a_tick());
    let (desk, sight) = (&viewing.desk, viewing.desk.sight(&viewing.game));
    let (physics, creatures, mut clicks) = (desk.effects.physics.as_ref().unwrap(), sight.creatures(), 0);
    for it in creatures.iter().filter(|it| it.unit.is_on_the_ground()) {
        let Some(flesh) = physics.body_of(it.unit.id) else { continue };
        let point = desk.camera.point_of(sight.place_of(it) + flesh.offset - vec2(0.0, 0.1));
        assert_eq!(pick::under(point, sight, &creatures, desk), Some(Selection::Unit(it.unit.id)));
        clicks += 1;
    }
    assert!(clicks > 5 && clicks <= physics.counts().0, "{clicks}");
}

#[test]
fn a_great_crowd_gets_no_more_bodies_than_the_cap_and_the_strategic_map_gets_none() {
    let mut viewing = Viewing::new(crowded_match(600), Cell::new(0, 0), Look::default());
    let camera = &mut viewing.desk.camera;
    (camera.view, camera.zoom) = (Rect::from_min_size(Pos2::ZERO, vec2(2000.0, 2000.0)), 16.0);
    viewing.play_a_tick();
    assert_eq!(viewing.desk.effects.physics.as_ref().unwrap().counts().0, 256);
    viewing.desk.camera.zoom = 9.0;
    viewing.play_a_tick();
    assert!(viewing.desk.effects.physics.is_none());
}

#[test]
fn every_unit_building_level_flag_and_area_has_its_picture() {
    let mut atlas = Atlas::default();
    let sheet = atlas.rasterise().unwrap();
    assert!(sheet.height() <= 8192, "too tall a texture for some GPUs");
    let buildings = BuildingKind::ALL.into_iter().flat_map(|kind| (1..=4).map(move |level| art_of(kind, level)));
    let flags = FlagKind::ALL.map(|kind| Tool::Flag(kind).art());
    for name in buildings.chain(flags).chain(UnitKind::ALL.map(|kind| units::body_art(kind).to_owned())) {
        assert!(atlas.get(&name).is_some_and(|sprite| sprite.team_uv.is_some()), "{name}");
    }
    assert!(AreaKind::ALL.into_iter().all(|kind| atlas.get(&Tool::Paint(kind).art()).is_some()));
}
