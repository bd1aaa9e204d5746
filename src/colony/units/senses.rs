//! What each unit sees around it. It looks every few ticks, and holds the result.

use std::cmp::Reverse;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::base::{Cell, Dice, Purpose, Tick, parallel};
use crate::colony::{BuildingKind, Colony, Occupant, ReadColony, Unit, UnitKind};

pub const SENSE_PERIOD: Tick = 5;
/// How long a unit minds an attacker that it cannot see.
const STING_MEMORY: Tick = 50;
/// A unit knows of friends this much farther off than it sees enemies.
const EARSHOT: u16 = 2;

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Senses {
    /// What can hurt it, counted in warriors. Workers and passing explorers are no threat.
    pub threats: u8,
    /// The enemy warriors right beside it.
    pub adjacent_threats: u8,
    /// The warriors and towers on its side, itself included. Counted only under threat.
    pub friends: u8,
    /// The nearest threat.
    pub threat: Option<Cell>,
    /// The enemy that a warrior would go for.
    pub foe: Option<(Foe, Cell)>,
    /// Where the last blow came from, and when.
    pub struck: Option<(Cell, Tick)>,
}

/// A kind of enemy; the later, the more it is worth a blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Foe {
    Wall,
    Building,
    Worker,
    Tower,
    Warrior,
}

impl Foe {
    pub fn of(occupant: Occupant) -> Option<Self> {
        Some(match occupant {
            Occupant::Nobody => return None,
            Occupant::Unit { kind: UnitKind::Warrior, .. } => Self::Warrior,
            Occupant::Unit { .. } => Self::Worker,
            Occupant::Building { kind: BuildingKind::Tower, .. } => Self::Tower,
            Occupant::Building { kind: BuildingKind::Wall, .. } => Self::Wall,
            Occupant::Building { .. } => Self::Building,
        })
    }

    /// A worker is the better victim but runs, so a building is the better thing to walk to.
    fn worth_a_walk(self) -> u8 {
        match self {
            Self::Wall => 0,
            Self::Worker => 1,
            Self::Building => 2,
            Self::Tower => 3,
            Self::Warrior => 4,
        }
    }
}

pub(in crate::colony) fn look_around(colony: ReadColony, mut units: Query<(&Unit, &mut Senses)>) {
    let colony = colony.get();
    parallel::for_each(&mut units, |(unit, mut senses)| {
        let struck = senses.struck.filter(|&(_, when)| when + STING_MEMORY > colony.clock.tick);
        let view = colony.torus.grow(unit.cell.into(), colony.rules.unit(unit.kind).sight);
        *senses = match unit.indoors {
            None if struck.is_some() || colony.occupancy.enemies_of(unit.team).any_in(view) => {
                study(colony, unit, struck)
            }
            _ => Senses::default(),
        };
    });
}

/// The greater, the nearer; a roll settles ties.
type Nearness = (Reverse<u32>, u64);

fn study(colony: Colony, unit: &Unit, struck: Option<(Cell, Tick)>) -> Senses {
    let Colony { torus, occupancy, rules, .. } = colony;
    let sight = rules.unit(unit.kind).sight;
    let mut dice = Dice::new(colony.clock, unit.id.0, Purpose::Reaction);
    let mut threats = Strength::default();
    let (mut adjacent_threats, mut threat) = (0, None);
    let mut foe: Option<(u8, Nearness, Foe, Cell)> = None;
    for cell in occupancy.enemies_of(unit.team).cells_in(torus.grow(unit.cell.into(), sight)) {
        let Some(kind) = Foe::of(occupancy.at(cell)) else { continue };
        let distance = torus.distance_squared(unit.cell, cell);
        let is_threat = kind == Foe::Tower || kind == Foe::Warrior && !unit.kind.flies();
        let is_outdone =
            foe.is_some_and(|(worth, (near, _), ..)| (worth, near) > (kind.worth_a_walk(), Reverse(distance)));
        if is_outdone && !is_threat {
            continue;
        }
        let nearness = (Reverse(distance), dice.roll());
        foe = foe.max(Some((kind.worth_a_walk(), nearness, kind, cell)));
        if is_threat {
            threats.add(kind);
            adjacent_threats += u8::from(kind == Foe::Warrior && distance <= 2);
            threat = threat.max(Some((nearness, cell)));
        }
    }
    let mut senses = Senses {
        threats: threats.in_warriors(colony).max(struck.is_some().into()),
        adjacent_threats,
        friends: 0,
        threat: threat.map(|(_, cell)| cell).or(struck.map(|(from, _)| from)),
        foe: foe.map(|(_, _, kind, cell)| (kind, cell)),
        struck,
    };
    // A tower can shoot from beyond a unit's sight.
    if let Some((from, _)) = struck
        && occupancy.enemies_of(unit.team).get(from)
        && Foe::of(occupancy.at(from)) == Some(Foe::Tower)
        && senses.foe.is_none_or(|(kind, _)| kind < Foe::Tower)
    {
        senses.foe = Some((Foe::Tower, from));
    }
    if senses.threats > 0 && unit.kind == UnitKind::Warrior {
        let (mut friends, around) = (Strength::default(), torus.grow(unit.cell.into(), sight + EARSHOT));
        let [armed, spared, built] =
            [occupancy.armed(), occupancy.spared_by(unit.team), occupancy.built()].map(|it| it.words());
        torus.slices(around.corner, (around.size, around.size), |words, mask| {
            for (at, allied) in words.map(|at| (at, armed[at] & spared[at] & mask)).filter(|&(_, it)| it != 0) {
                friends.warriors += (allied & !built[at]).count_ones();
                friends.tower_cells += (allied & built[at]).count_ones();
            }
        });
        senses.friends = friends.in_warriors(colony);
    }
    senses
}

#[derive(Default)]
struct Strength {
    warriors: u32,
    tower_cells: u32,
}

impl Strength {
    fn add(&mut self, kind: Foe) {
        self.warriors += u32::from(kind == Foe::Warrior);
        self.tower_cells += u32::from(kind == Foe::Tower);
    }

    fn in_warriors(&self, colony: Colony) -> u8 {
        let towers = self.tower_cells.div_ceil(u32::from(colony.rules.level(BuildingKind::Tower, 1).size).pow(2));
        (self.warriors + towers * u32::from(colony.rules.combat.tower_counts_as)).min(255) as u8
    }
}
