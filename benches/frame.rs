//! A frame's work on the main thread, apart from the GPU's. It needs no display.
//!
//! Run it with `cargo bench --profile dev --bench frame`.

mod timing;

use anyhow::{Error, Result};
use moodswarm::base::{Cell, TeamId, Tick, Torus};
use moodswarm::colony::{Colony, Unit, UnitKind, add_unit};
use moodswarm::files::Library;
use moodswarm::game::{Alliances, Match, Player, Scenario, Setup};
use moodswarm::gui::{Headless, Opening};
use moodswarm::lab::bench::crowded_match;
use moodswarm::map::{Landscape, Recipe, Terrain, generate};
use moodswarm::runtime::{Session, Storage};
use timing::time;

const UNITS: u32 = 2000;
/// By now the crowded match's towns are at war.
const FIRST_TICK: Tick = 500;
const WINDOW: (f32, f32) = (1920.0, 1080.0);
const WARMING_FRAMES: usize = 30;
const FRAMES: usize = 300;
/// Each with its zoom, in points to a cell.
const VIEWS: [(&str, f32); 4] =
    [("usual", 32.0), ("widest physics", 16.0), ("widest sprites", 13.0), ("strategic", 1.0)];
/// The points in a frame by which a held key pans.
const PAN: f32 = 15.0;

fn main() -> Result<()> {
    println!("| Match | Units | View | Triangles | Drawing, median | 99% | With ticks, mean | 99% | Most |");
    println!("|---|---|---|---|---|---|---|---|---|");
    for view in VIEWS {
        let mut game = crowded_match(UNITS);
        game.run_until(FIRST_TICK);
        measure(thickest_crowd(&game), game, view)?;
    }
    measure(Cell::new(40, 28), melee()?, ("all in sight", 16.0))?;
    for view in [VIEWS[0], VIEWS[3]] {
        measure(Cell::new(200, 80), multitude()?, view)?;
        for side in [256, 1024] {
            let game = young_match(side)?;
            measure(game.colony().teams[TeamId(0)].start, game, view)?;
        }
    }
    Ok(())
}

fn young_match(side: u16) -> Result<Match> {
    let map = generate(&Recipe { kind: Landscape::Open, torus: Torus::new(side, side), teams: 2, seed: 1 });
    let players = vec!["strategist".parse::<Player>().map_err(Error::msg)?; 2];
    Ok(Match::new(&Setup::new(&Library::BUILT_IN, map.map_err(Error::msg)?, &players, &Alliances::default())?))
}

/// The worst case: two armies that fill the view, and meet along its whole height.
fn melee() -> Result<Match> {
    let mut game = young_match(128)?;
    let field = Torus::new(80, 56);
    let is_free = |&cell: &Cell| {
        let Colony { occupancy, land, .. } = game.colony();
        occupancy.is_vacant(cell) && land.deposit(cell).is_none() && land.terrain(cell) != Terrain::Water
    };
    let free: Vec<Cell> = field.cells().filter(is_free).collect();
    for cell in (0..UNITS as usize).map(|unit| free[unit * free.len() / UNITS as usize]) {
        add_unit(game.world_mut(), TeamId(u8::from(cell.x >= field.width / 2)), UnitKind::Warrior, cell);
    }
    game.run_until(50);
    Ok(game)
}

/// Twenty thousand warriors, after they meet and just before the replay takes a snapshot.
fn multitude() -> Result<Match> {
    let (scenario, _) = Scenario::load(&Library::BUILT_IN, "multitude")?;
    let mut game = Match::new(&Setup::of_scenario(&Library::BUILT_IN, scenario, &[], true)?);
    game.run_until(700);
    Ok(game)
}

fn units_of(game: &Match) -> Vec<&Unit> {
    game.colony().entities.units().filter_map(|entity| game.world().get(entity)).collect()
}

/// Where a warrior has the most units about it, or else the first team's home.
fn thickest_crowd(game: &Match) -> Cell {
    let (units, colony) = (units_of(game), game.colony());
    let company = |cell: &Cell| units.iter().filter(|unit| colony.torus.distance(*cell, unit.cell) < 16).count();
    let warriors = units.iter().filter(|unit| unit.kind == UnitKind::Warrior).map(|unit| unit.cell);
    warriors.max_by_key(company).unwrap_or(colony.teams[TeamId(0)].start)
}

/// Plays at the usual speed and 60 frames a second, with the camera panning to and fro.
fn measure(cell: Cell, game: Match, (view, zoom): (&str, f32)) -> Result<()> {
    let (folder, opening) = (tempfile::tempdir()?, Opening::Session(Box::new(Session::live(game))));
    let mut window = Headless::new(Library::BUILT_IN, Storage::at(folder.path().into()), opening)?;
    window.load_art()?;
    window.look_at(cell, zoom);
    let (mut drawing, mut whole, mut triangles) = (Vec::new(), Vec::new(), 0);
    for frame in 0..WARMING_FRAMES + FRAMES {
        window.pan(if (frame + 15) % 60 < 30 { PAN } else { -PAN }, 0.0);
        let ticks = time(|| window.advance());
        let drawn = time(|| triangles = window.draw(WINDOW).max(triangles));
        if frame >= WARMING_FRAMES {
            drawing.push(drawn);
            whole.push(ticks + drawn);
        }
    }
    drawing.sort_by(f64::total_cmp);
    whole.sort_by(f64::total_cmp);
    let (Torus { width, height }, units) = (window.game().colony().torus, units_of(window.game()).len());
    let (mean, slow) = (whole.iter().sum::<f64>() / FRAMES as f64, FRAMES * 99 / 100 - 1);
    println!(
        "| {width}×{height} | {units} | {view} | {triangles} | {:.1} ms | {:.1} ms | {mean:.1} ms | {:.1} ms | {:.1} ms |",
        drawing[FRAMES / 2],
        drawing[slow],
        whole[slow],
        whole[FRAMES - 1]
    );
    Ok(())
}
