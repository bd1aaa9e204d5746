//! Tiny matches set up by hand, and running the program.

use std::collections::BTreeMap;
use std::path::Path;

use assert_cmd::Command as Program;
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use moodswarm::base::{Cell, EmployerId, TeamId, Tick, Torus, UnitId};
use moodswarm::colony::*;
use moodswarm::emotion::{Emotions, Group, Groups, Reactions, Signals, TeamEmotionSettings};
use moodswarm::files::{FileKind, Library, Source, write_atomically};
use moodswarm::game::scenario::{PlacedBuilding, PlacedUnits};
use moodswarm::game::{Alliances, Command, Match, Personality, Player, Scenario, Setup};
use moodswarm::map::{self, Deposit, Map, Resource, Terrain};

pub const US: TeamId = TeamId(0);
pub const THEM: TeamId = TeamId(1);

pub fn at(x: u16, y: u16) -> Cell {
    Cell::new(x, y)
}

/// 64 by 48 of grass, with our swarm at (8, 8) and theirs at (44, 36).
pub fn meadow() -> Map {
    Map { starts: vec![at(8, 8), at(44, 36)], ..Map::meadow(Torus::new(64, 48)) }
}

pub fn block(xs: std::ops::Range<u16>, ys: std::ops::Range<u16>) -> impl Iterator<Item = Cell> {
    ys.flat_map(move |y| xs.clone().map(move |x| at(x, y)))
}

pub fn plant(map: &mut Map, resource: Resource, cells: impl IntoIterator<Item = Cell>) {
    for cell in cells {
        map.terrain[cell] = resource.ground();
        map.deposits[cell] = Some(Deposit { resource, amount: 5 });
    }
}

pub fn flood(map: &mut Map, cells: impl IntoIterator<Item = Cell>) {
    cells.into_iter().for_each(|cell| map.terrain[cell] = Terrain::Water);
}

/// A match between commanders on a shipped map.
pub fn shipped(map: &str, players: &str, seed: u64) -> Match {
    let players: Vec<Player> = players.split(',').map(|player| player.parse().unwrap()).collect();
    let map = map::load(&Library::BUILT_IN, map).unwrap().map;
    let mut setup = Setup::new(&Library::BUILT_IN, map, &players, &Alliances::default()).unwrap();
    setup.seed = seed;
    Match::new(&setup)
}

pub fn personality(text: &str) -> Personality {
    Library::BUILT_IN.inherit(FileKind::Personalities, Source::new("mine.ron", text)).unwrap().parse().unwrap()
}

pub fn scenario(text: &str) -> Setup {
    let (scenario, _) = Scenario::read(&Library::BUILT_IN, &Source::new("mine.ron", text)).unwrap();
    Setup::of_scenario(&Library::BUILT_IN, scenario, &[], true).unwrap()
}

/// The program, in a folder that is also its home.
pub fn program(folder: &Path) -> Program {
    let mut program = Program::new(env!("CARGO_BIN_EXE_moodswarm"));
    program.current_dir(folder).env("HOME", folder).env("XDG_DATA_HOME", folder.join("data"));
    program
}

/// The exit code, standard output and standard error of a call.
pub fn call(folder: &Path, line: &str) -> (i32, String, String) {
    let output = program(folder).args(line.split_whitespace()).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

pub fn json(folder: &Path, line: &str) -> serde_json::Value {
    let (code, out, errors) = call(folder, line);
    assert_eq!(code, 0, "{errors}");
    serde_json::from_str(&out).unwrap()
}

/// Checks the exit code, and that standard error has these words.
#[track_caller]
pub fn says(folder: &Path, line: &str, code: i32, words: &str) {
    let (got, _, errors) = call(folder, line);
    assert!(got == code && errors.contains(words), "`{line}` gave {got}: {errors}");
}

/// A folder with these files in it.
pub fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| write_atomically(&folder.path().join(name), text.as_bytes()).unwrap());
    folder
}

pub fn built_in(file_kind: FileKind, name: &str) -> String {
    Library::BUILT_IN.source(file_kind, name).unwrap().text
}

/// Runs a line of `sh`, in which `$0` is the program.
pub fn shell(folder: &Path, script: &str) -> std::process::Output {
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_moodswarm")]).current_dir(folder);
    shell.env("HOME", folder).env("XDG_DATA_HOME", folder.join("data")).output().unwrap()
}

/// A CSV file's rows, each by its headings.
pub fn table(path: &Path) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect()
}

/// How many times over the random tests run: `EFFORT`, or once.
pub fn effort() -> u32 {
    std::env::var("EFFORT").map_or(1, |times| times.parse().unwrap())
}

/// Each team is a swarm that breeds nothing and hires nobody, with no units and no commander.
pub struct Scene {
    pub game: Match,
}

impl Scene {
    pub fn new(map: Map, personality: &str) -> Self {
        Self::with(map, &[personality, "numb"], "", |_| {})
    }

    pub fn with(map: Map, personalities: &[&str], allies: &str, adjust: impl FnOnce(&mut Setup)) -> Self {
        let players: Vec<Player> = personalities.iter().map(|name| Player::person(name)).collect();
        let mut scenario = Scenario::on(map, &players);
        for group in allies.parse::<Alliances>().unwrap_or_default().0 {
            scenario.file.sides[usize::from(group[0])].allies.clone_from(&group);
        }
        let mut setup = Setup::of_scenario(&Library::BUILT_IN, scenario, &[], true).unwrap();
        (setup.rules.start.workers, setup.rules.start.explorers, setup.rules.births.mix) = (0, 0, [0; 3]);
        setup.rules.buildings.swarm[0].staff = 0;
        adjust(&mut setup);
        Self { game: Match::new(&setup) }
    }

    pub fn add(&mut self, team: TeamId, kind: UnitKind, cell: Cell) -> UnitId {
        let unit = PlacedUnits::new(kind, cell, 1).place(self.game.world_mut(), team)[0];
        // It looks around before its first step.
        self.get_mut::<Activity>(unit).ends = self.game.tick() + SENSE_PERIOD + 1;
        unit
    }

    pub fn add_all(&mut self, team: TeamId, kind: UnitKind, cells: impl IntoIterator<Item = Cell>) -> Vec<UnitId> {
        cells.into_iter().map(|cell| self.add(team, kind, cell)).collect()
    }

    pub fn build(&mut self, team: TeamId, kind: BuildingKind, level: u8, corner: Cell) -> EmployerId {
        PlacedBuilding { kind, level, at: Some(corner), staff: None, stocked: false }
            .place(self.game.world_mut(), team)
            .unwrap()
    }

    pub fn stocked_inn(&mut self, team: TeamId, corner: Cell) -> EmployerId {
        let inn = self.build(team, BuildingKind::Inn, 2, corner);
        self.building_mut(inn).stock[Resource::Wheat] = 30;
        inn
    }

    pub fn order(&mut self, team: TeamId, order: Order) {
        self.game.give(Command::Order(team, order));
        self.game.step();
    }

    pub fn staff(&mut self, employer: EmployerId, wanted: u8, priority: Priority) {
        self.order(self.employer(employer).team, Order::Staff { employer, wanted, priority });
    }

    pub fn site(&mut self, kind: BuildingKind, corner: Cell) -> EmployerId {
        let before = self.team(US).buildings.len();
        self.order(US, Order::Build { kind, corner });
        self.team(US).buildings[before]
    }

    pub fn flag(&mut self, team: TeamId, kind: FlagKind, cell: Cell, wanted: u8) -> EmployerId {
        self.order(team, Order::PlantFlag { flag: Flag::new(kind, cell, self.game.colony().rules), wanted });
        *self.team(team).flags.last().unwrap()
    }

    pub fn run(&mut self, ticks: Tick) {
        (0..ticks).for_each(|_| self.game.step());
    }

    /// Steps until something holds, and fails if it does not in time.
    #[track_caller]
    pub fn within(&mut self, ticks: Tick, mut holds: impl FnMut(&Self) -> bool) {
        let held = (0..ticks).any(|_| {
            self.game.step();
            holds(self)
        });
        assert!(held, "it did not happen within {ticks} ticks");
    }

    pub fn team(&self, team: TeamId) -> &Team {
        &self.game.colony().teams[team]
    }

    pub fn reactions(&self, team: TeamId) -> Reactions {
        self.game.world().resource::<Signals>().reactions(team)
    }

    /// Its largest group of warriors.
    pub fn group(&self, team: TeamId) -> Option<&Group> {
        self.game.world().resource::<Groups>().all.iter().filter(|it| it.team == team).max_by_key(|it| it.size)
    }

    /// One of a unit's defined emotions, of 100.
    pub fn feels(&self, unit: UnitId, emotion: &str) -> i32 {
        let specs = &self.game.world().resource::<TeamEmotionSettings>()[self.unit(unit).team].emotions;
        let (slot, _, spec) = specs.iter().find(|(_, name, _)| *name == emotion).unwrap();
        self.get::<Emotions>(unit).level(slot, spec.rest) / 1000
    }

    /// Warriors who have been to a barracks.
    pub fn veterans(&mut self, team: TeamId, cells: impl IntoIterator<Item = Cell>) -> Vec<UnitId> {
        let band = self.add_all(team, UnitKind::Warrior, cells);
        band.iter().for_each(|&unit| self.get_mut::<Unit>(unit).skills[Skill::Fighting] = 1);
        band
    }

    pub fn is_alive(&self, unit: UnitId) -> bool {
        self.game.world().get::<Unit>(self.game.colony().entities.unit(unit)).is_some()
    }

    pub fn stands(&self, employer: EmployerId) -> bool {
        self.game.world().get::<Employer>(self.game.colony().entities.employer(employer)).is_some()
    }

    pub fn get<T: Component>(&self, unit: UnitId) -> &T {
        self.game.world().get(self.game.colony().entities.unit(unit)).unwrap()
    }

    pub fn get_mut<T: Component<Mutability = Mutable>>(&mut self, unit: UnitId) -> &mut T {
        let entity = self.game.colony().entities.unit(unit);
        self.game.world_mut().get_mut::<T>(entity).unwrap().into_inner()
    }

    pub fn unit(&self, unit: UnitId) -> &Unit {
        self.get(unit)
    }

    pub fn distance(&self, unit: UnitId, cell: Cell) -> u32 {
        self.game.colony().torus.distance(self.unit(unit).cell, cell)
    }

    pub fn employer(&self, employer: EmployerId) -> &Employer {
        self.game.world().get(self.game.colony().entities.employer(employer)).unwrap()
    }

    pub fn building(&self, employer: EmployerId) -> &Building {
        self.game.world().get(self.game.colony().entities.employer(employer)).unwrap()
    }

    pub fn building_mut(&mut self, employer: EmployerId) -> &mut Building {
        let entity = self.game.colony().entities.employer(employer);
        self.game.world_mut().get_mut::<Building>(entity).unwrap().into_inner()
    }

    pub fn refusal(&self) -> Option<Refusal> {
        let facts = self.game.world().resource::<Facts>();
        facts.iter().find_map(|fact| if let Fact::OrderRefused { why, .. } = fact { Some(*why) } else { None })
    }
}
