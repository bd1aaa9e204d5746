//! Scenarios: a match that begins with placed units, and may have objectives and triggers.

mod checking;
mod condition;
mod format;
mod placing;
mod script;
mod tool;

use bevy_ecs::prelude::*;
use serde_json::json;

pub use condition::{Condition, Measure, Survey};
pub use format::{
    Cover, Forces, Objective, Patch, PlacedBuilding, PlacedDread, PlacedFlag, PlacedUnits, ScenarioFile, Side, Trigger,
};
pub use script::{RunningScript, Script, ScriptProgress, Standing};
pub use tool::Tool;

pub(super) use script::{Scripting, plugin};

use self::checking::Rehearsal;
use super::{Alliances, Player};
use crate::base::{Bits, Cell, TeamId, TeamSet, Torus};
use crate::colony::{self, Rules};
use crate::files::{Checker, FileError, FileKind, Library, Source};
use crate::map::{self, Deposit, Map, Resource, Terrain};

/// A scenario's file with all that it names read and checked.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub file: ScenarioFile,
    /// Under the scenario's name, and with a start for each side: its town, or else its first units.
    pub map: Map,
    /// One for each side.
    pub players: Vec<Player>,
    /// The name by which the library knows it, if it was asked for by that.
    pub known_as: Option<String>,
    /// Whether it takes the place of a built-in scenario, and differs from it.
    pub(super) is_edited: bool,
    rule_changes: Option<String>,
}

impl Scenario {
    /// `wanted` is a name or a path. It also gives the warnings.
    pub fn load(library: &Library, wanted: &str) -> Result<(Self, Vec<FileError>), FileError> {
        let (scenario, warnings) = Self::read(library, &library.source(FileKind::Scenarios, wanted)?)?;
        let known_as = (!FileKind::Scenarios.is_path(wanted)).then(|| wanted.to_lowercase());
        let is_edited = known_as.as_ref().is_some_and(|name| library.is_edited(FileKind::Scenarios, name));
        Ok((Self { known_as, is_edited, ..scenario }, warnings))
    }

    pub fn read(library: &Library, source: &Source) -> Result<(Self, Vec<FileError>), FileError> {
        let rules: Rules = library.source(FileKind::Rules, "rules")?.parse()?;
        let (file, mut warnings) = source.review_over::<ScenarioFile>(&json!({ "rules": rules }), |_, _| {})?;
        let mut map = file.read_ground(library, source)?;
        let at = |path: &str, message: String| fault_at(source, path, message);
        map.starts = file.starts(&map).map_err(|(side, why)| at(&format!("sides.{side}"), why))?;
        let stem = || FileKind::Scenarios.name_of(source.name.as_ref()).unwrap_or_default();
        (map.name, map.about) = (if file.name.is_empty() { stem() } else { file.name.clone() }, file.about.clone());

        let (mut players, mut emotions) = (Vec::new(), std::collections::BTreeSet::new());
        for (index, side) in file.sides.iter().enumerate() {
            let fault = |why: String| at(&format!("sides.{index}.player"), why);
            let player = side.player.parse::<Player>().map_err(fault)?.written_in(source);
            let seat = player.seat(library).map_err(|error| fault(error.to_string()))?;
            emotions.extend(seat.personality.units.all().map(|emotion| emotion.name.to_owned()));
            players.push(player);
        }
        let (rules, none) = (file.rules.as_ref().unwrap_or(&rules), Bits::empty(map.torus()));
        let mut checker = Checker::default();
        let champions = library.names(FileKind::Champions);
        Rehearsal { file: &file, map: &map, rules, emotions, champions, built: none.clone(), stood_on: none }
            .check(&mut checker);
        if file.sides.len() > 1 && file.alliances().0.iter().any(|group| group.len() == file.sides.len()) {
            checker.refuse("sides", "the allies put every side together, which leaves no enemy");
        }
        warnings.extend(source.findings(checker)?);
        let rule_changes = source.spelling(&["rules".to_owned()]).map(str::to_owned);
        Ok((Self { file, map, players, known_as: None, is_edited: false, rule_changes }, warnings))
    }

    /// One that a program puts together: a town on each of a map's first starts, and nothing else.
    pub fn on(map: Map, players: &[Player]) -> Self {
        let sides = players.iter().map(|player| Side { player: player.to_string(), ..Side::default() }).collect();
        Self {
            file: ScenarioFile { sides, ..ScenarioFile::default() },
            map,
            players: players.to_vec(),
            known_as: None,
            is_edited: false,
            rule_changes: None,
        }
    }

    /// Sides with no towns, on grass of this size with patches laid over it.
    pub fn bare(size: [u16; 2], ground: &[Patch], players: &[Player]) -> Result<Self, String> {
        let mut map = Map::meadow(Torus::new(size[0], size[1]));
        ground.iter().try_for_each(|patch| patch.lay(&mut map))?;
        map.starts = vec![Cell::default(); players.len()];
        let mut scenario = Self::on(map, players);
        scenario.file.sides.iter_mut().for_each(|side| side.town = false);
        Ok(scenario)
    }

    pub(super) fn townless(&self) -> TeamSet {
        (0..).map(TeamId).zip(&self.file.sides).filter(|(_, side)| !side.town).map(|(team, _)| team).collect()
    }

    /// Into a new match. Every building comes first, so that none stands on another side's units.
    pub(super) fn stage(&self, world: &mut World) {
        let sides = || (0..).map(TeamId).zip(self.file.sides.iter().map(Side::forces));
        sides().for_each(|(team, forces)| Forces { units: &[], flags: &[], dread: &[], ..forces }.place(world, team));
        sides().for_each(|(team, forces)| Forces { buildings: &[], ..forces }.place(world, team));
        let ScenarioFile { about, seconds, objectives, triggers, tools, .. } = self.file.clone();
        let rule_changes = self.rule_changes.clone();
        world.insert_resource(RunningScript::new(Script { about, seconds, objectives, triggers, tools, rule_changes }));
        script::follow_script(world);
        colony::look_around(world);
    }
}

fn fault_at(source: &Source, path: &str, message: String) -> FileError {
    source.error_at(&path.split('.').map(String::from).collect::<Vec<_>>(), message)
}

impl ScenarioFile {
    /// Its map, its drawing or its meadow, with the patches laid.
    pub fn read_ground(&self, library: &Library, source: &Source) -> Result<Map, FileError> {
        let given = source.top_fields();
        let mut grounds = ["map", "drawing", "size"].into_iter().filter(|&field| given.iter().any(|it| it == field));
        if let (Some(first), Some(second)) = (grounds.next(), grounds.next())
            && (self.map.is_some() || self.drawing.is_some())
        {
            return Err(fault_at(source, second, format!("has no meaning beside `{first}`")));
        }
        let mut map = match (&self.map, &self.drawing) {
            (Some(wanted), _) => {
                let loaded = map::load_ground(library, &source.resolve(FileKind::Maps, wanted));
                loaded.map_err(|error| fault_at(source, "map", error.to_string()))?.map
            }
            (None, Some(drawing)) => Map::drawn(drawing.clone(), source, &["drawing".to_owned()])?,
            (None, None) => Map::meadow(Torus::new(self.size[0], self.size[1])),
        };
        for (index, patch) in self.ground.iter().enumerate() {
            patch.lay(&mut map).map_err(|why| fault_at(source, &format!("ground.{index}"), why))?;
        }
        Ok(map)
    }

    /// An ally's ally is an ally.
    pub fn alliances(&self) -> Alliances {
        let mut groups: Vec<Vec<u8>> = Vec::new();
        for (index, side) in (0..).zip(&self.sides).filter(|(_, side)| !side.allies.is_empty()) {
            let own: Vec<u8> = side.allies.iter().copied().chain([index]).collect();
            let mut joined: Vec<u8> =
                groups.extract_if(.., |group| group.iter().any(|it| own.contains(it))).flatten().collect();
            joined.extend(&own);
            joined.sort_unstable();
            joined.dedup();
            groups.push(joined);
        }
        Alliances(groups)
    }

    /// The top-left cell of each side's first swarm, if it has a town and there is a start for that.
    pub fn towns(&self, starts: &[Cell]) -> Vec<Option<Cell>> {
        let mut spare = starts.iter().copied();
        self.sides.iter().map(|side| if side.town { side.start.or_else(|| spare.next()) } else { None }).collect()
    }

    /// The error has the side at fault.
    fn starts(&self, map: &Map) -> Result<Vec<Cell>, (usize, String)> {
        let lacking = "the map has no start left for this side's town; give it a `start`, or `town: false`";
        let start = |(index, (side, town)): (usize, (&Side, Option<Cell>))| match side.town {
            true => town.ok_or_else(|| (index, lacking.to_owned())),
            false => Ok(side.units.first().and_then(|units| units.at).unwrap_or_default()),
        };
        self.sides.iter().zip(self.towns(&map.starts)).enumerate().map(start).collect()
    }
}

impl Patch {
    fn lay(&self, map: &mut Map) -> Result<(), String> {
        let (torus, Self { of, from, to }) = (map.torus(), self);
        if let Some(Cell { x, y }) = [from, to].into_iter().find(|&&cell| !torus.holds(cell)) {
            return Err(format!("({x}, {y}) is off the map, which is {}×{}", torus.width, torus.height));
        } else if from.x > to.x || from.y > to.y {
            return Err("`from` is the top-left cell, and `to` the bottom-right one".to_owned());
        }
        let (terrain, resource) = match of {
            Cover::Grass => (Terrain::Grass, None),
            Cover::Sand => (Terrain::Sand, None),
            Cover::Water => (Terrain::Water, None),
            Cover::Wood => (Terrain::Grass, Some(Resource::Wood)),
            Cover::Wheat => (Terrain::Grass, Some(Resource::Wheat)),
            Cover::Stone => (Terrain::Grass, Some(Resource::Stone)),
        };
        let deposit = resource.map(|resource| Deposit { resource, amount: Deposit::FULL });
        for y in from.y..=to.y {
            let row = torus.index(Cell::new(from.x, y))..=torus.index(Cell::new(to.x, y));
            map.terrain.values_mut()[row.clone()].fill(terrain);
            map.deposits.values_mut()[row].fill(deposit);
        }
        Ok(())
    }
}
