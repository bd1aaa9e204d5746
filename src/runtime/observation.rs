//! A team's view as plain data, for a program that plays. It holds what the window would show that team, and no more.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{SeenUnit, TeamView};
use crate::base::{Cell, EmployerId, TeamId, Tick, UnitId};
use crate::colony::{Building, Employer, Flag, Sighting, UnitKind};
use crate::emotion::Expression;
use crate::map::Resource;

#[derive(Serialize)]
struct Observation<'a> {
    tick: Tick,
    team: Option<TeamId>,
    size: [u16; 2],
    /// Row by row; `None` where the team has never been.
    ground: Vec<Option<Ground>>,
    units: Vec<UnitObservation<'a>>,
    buildings: Vec<BuildingObservation<'a>>,
    /// Enemy buildings, as last seen.
    remembered: Vec<(&'a EmployerId, &'a Sighting)>,
    flags: Vec<(&'a Employer, &'a Flag)>,
}

#[derive(Serialize)]
struct Ground {
    terrain: &'static str,
    deposit: Option<(Resource, u8)>,
    is_visible: bool,
}

#[derive(Serialize)]
struct UnitObservation<'a> {
    id: UnitId,
    team: TeamId,
    kind: UnitKind,
    cell: Cell,
    hit_points: i32,
    expression: Expression,
    /// Its arousal and each emotion, in thousandths. An enemy shows only its face.
    feelings: Option<BTreeMap<&'a str, i64>>,
}

#[derive(Serialize)]
struct BuildingObservation<'a> {
    id: EmployerId,
    #[serde(flatten)]
    outside: Sighting,
    hit_points: i32,
    /// `None` for an enemy's.
    inside: Option<(&'a Employer, &'a Building)>,
}

impl Serialize for TeamView<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (land, torus) = (self.colony.land, self.colony.torus);
        let ground = |cell| Ground {
            terrain: land.terrain(cell).name(),
            deposit: land.deposit(cell).map(|it| (it.resource, it.amount)),
            is_visible: self.sees(cell),
        };
        let unit = |it: SeenUnit| UnitObservation {
            id: it.unit.id,
            team: it.unit.team,
            kind: it.unit.kind,
            cell: it.unit.cell,
            hit_points: it.unit.hit_points,
            expression: self.expression(&it),
            feelings: self.is_privy_to(it.unit.team).then(|| {
                let levels =
                    self.emotions_of(it.unit.team).map(|emotion| (emotion.name, emotion.level(it.levels()).into()));
                levels.chain([("arousal", it.arousal.thousandths().0)]).collect()
            }),
        };
        let buildings =
            self.buildings().map(|inside @ (employer, &Building { kind, level, rect, works, hit_points, .. })| {
                let outside = Sighting { team: employer.team, kind, level, rect, finished: works.is_none() };
                BuildingObservation {
                    id: employer.id,
                    outside,
                    hit_points,
                    inside: self.is_privy_to(employer.team).then_some(inside),
                }
            });
        let mut units: Vec<_> = self.units().into_iter().map(unit).collect();
        units.sort_by_key(|unit| unit.id);
        let observation = Observation {
            tick: self.game.tick(),
            team: self.viewer.map(|team| team.id),
            size: [torus.width, torus.height],
            ground: torus.cells().map(|cell| self.knows(cell).then(|| ground(cell))).collect(),
            units,
            buildings: buildings.collect(),
            remembered: self.viewer.iter().flat_map(|team| &team.view.sightings).collect(),
            flags: self.flags().collect(),
        };
        observation.serialize(serializer)
    }
}
