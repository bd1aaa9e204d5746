//! What a commander knows when it thinks: its own colony, and what its team has seen.

use bevy_ecs::prelude::*;

use super::emotions::EmotionEffects;
use super::reading::Reading;
use super::{Commander, Curve, Difficulty, Doctrine};
use crate::base::{Cell, Clock, Dice, EmployerId, Purpose, Rect, Tick};
use crate::colony::{
    Building, BuildingKind, Colony, Duty, Employer, Errand, Flag, Occupant, Sighting, Skill, Team, Unit, UnitKind,
};
use crate::emotion::{Emotions, Fear, Morale, SPIRIT, UnitEmotionSettings};
use crate::map::Resource;

pub(super) type Muster<'a> = (&'a Unit, &'a Duty, &'a Fear, &'a Emotions, &'a Morale);

/// With this many swimmers it builds across water.
const SETTLERS: u32 = 8;

pub(super) struct Situation<'a> {
    pub colony: Colony<'a>,
    pub team: &'a Team,
    pub doctrine: &'a Doctrine,
    pub difficulty: Difficulty,
    /// What its emotions ask of it.
    pub emotion_effects: &'a EmotionEffects,
    /// `None` unless it reads feelings.
    pub reading: Option<Reading<'a>>,
    pub now: Tick,
    /// Oldest first.
    pub buildings: Vec<(&'a Employer, &'a Building)>,
    pub flags: Vec<(&'a Employer, &'a Flag)>,
    /// Its oldest swarm, or failing that any building.
    pub home: Rect,
    /// Its home, and then the first inn of each town that it has founded.
    pub towns: Vec<Rect>,
    pub census: Census,
    /// Oldest first.
    pub warriors: Vec<Warrior>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Census {
    pub units: u32,
    pub workers: u32,
    pub explorers: u32,
    pub idle_workers: u32,
    pub swimming_workers: u32,
    /// The workers with at least each level of craft.
    pub craftsmen: [u32; 4],
    pub air_raiders: u32,
    /// Hungry, with no inn to go to.
    pub unfed: u32,
    /// Badly hurt, with no hospital to go to.
    pub untended: u32,
    /// Where the youngest of the unfed is.
    pub unfed_at: Option<(crate::base::UnitId, Cell)>,
    /// Summed over its workers and over its warriors, if they have any.
    pub spirit: Option<[i64; 2]>,
    pub shaken: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Warrior {
    pub cell: Cell,
    pub skill: u8,
    pub swims: bool,
    /// Fed, whole and out of doors.
    pub is_ready: bool,
    pub fear: i32,
}

impl<'a> Situation<'a> {
    pub fn survey(
        colony: Colony<'a>,
        (commander, emotion_effects): (&'a Commander, &'a EmotionEffects),
        unit_settings: &UnitEmotionSettings,
        buildings: &'a Query<(&Employer, &Building)>,
        flags: &'a Query<(&Employer, &Flag)>,
        units: &Query<Muster>,
    ) -> Self {
        let team = &colony.teams[commander.team];
        let buildings: Vec<_> =
            team.buildings.iter().filter_map(|&id| buildings.get(colony.entities.employer(id)).ok()).collect();
        let home = buildings.iter().min_by_key(|(_, building)| building.kind != BuildingKind::Swarm);
        let (mut census, mut warriors) = (Census::default(), Vec::new());
        let spirit = unit_settings.emotions.iter().find(|&(_, name, _)| name == SPIRIT);
        for (unit, duty, fear, emotions, morale) in units.iter().filter(|(unit, ..)| unit.team == team.id) {
            census.count(unit, duty);
            census.shaken += u32::from(morale.is_shaken);
            if let Some((slot, _, spec)) = spirit.filter(|_| !unit.kind.flies()) {
                census.spirit.get_or_insert_default()[usize::from(unit.kind == UnitKind::Warrior)] +=
                    i64::from(emotions.level(slot, spec.rest));
            }
            if unit.kind == UnitKind::Warrior {
                let is_ready = unit.indoors.is_none() && unit.is_fit(colony.rules);
                let skill = unit.skill(Skill::Fighting);
                warriors.push((
                    unit.id,
                    Warrior { cell: unit.cell, skill, swims: unit.swims(), is_ready, fear: fear.level },
                ));
            }
        }
        warriors.sort_unstable_by_key(|&(id, _)| id);
        Self {
            colony,
            team,
            doctrine: &commander.doctrine,
            difficulty: commander.difficulty,
            emotion_effects,
            reading: None,
            towns: Vec::new(),
            now: colony.clock.tick,
            home: home.map_or(team.start.into(), |(_, building)| building.rect),
            buildings,
            flags: team.flags.iter().filter_map(|&id| flags.get(colony.entities.employer(id)).ok()).collect(),
            census,
            warriors: warriors.into_iter().map(|(_, warrior)| warrior).collect(),
        }
    }

    pub fn dice(&self, matter: u32) -> Dice {
        Dice::new(self.colony.clock, matter << 8 | u32::from(self.team.id.0), Purpose::Command)
    }

    /// Dice that roll the same for so many ticks.
    pub fn steady_dice(&self, period: Tick) -> Dice {
        Dice::new(
            Clock { tick: self.now / period, ..self.colony.clock },
            period << 8 | u32::from(self.team.id.0),
            Purpose::Command,
        )
    }

    pub fn has_settlers(&self) -> bool {
        self.census.swimming_workers >= SETTLERS.min(self.census.workers.div_ceil(2).max(1))
    }

    /// What it wants for all of its towns, where it would want `amount` for one.
    pub fn for_all_towns(&self, amount: u32) -> u32 {
        amount * (self.towns.len().max(1) as u32 + 1) / 2
    }

    /// A curve's value now, for a commander of this difficulty.
    pub fn ambition(&self, curve: &Curve) -> u32 {
        self.difficulty.scale(curve.at(self.difficulty.scale(self.now)))
    }

    /// Sites included.
    pub fn all(&self, kind: BuildingKind) -> impl Iterator<Item = (&'a Employer, &'a Building)> {
        self.buildings.iter().copied().filter(move |(_, building)| building.kind == kind)
    }

    pub fn working(&self, kind: BuildingKind) -> impl Iterator<Item = (&'a Employer, &'a Building)> {
        self.all(kind).filter(|(_, building)| building.works.is_none())
    }

    pub fn has(&self, kind: BuildingKind) -> bool {
        self.working(kind).next().is_some()
    }

    pub fn employer(&self, id: EmployerId) -> Option<&'a Employer> {
        let employers = self
            .buildings
            .iter()
            .map(|&(employer, _)| employer)
            .chain(self.flags.iter().map(|&(employer, _)| employer));
        employers.into_iter().find(|employer| employer.id == id)
    }

    /// The known buildings of the enemies that it is fighting.
    pub fn enemy_buildings(&self) -> impl Iterator<Item = (EmployerId, Sighting)> {
        let sightings = self.team.view.sightings.iter().map(|(&id, &sighting)| (id, sighting));
        sightings
            .filter(|(_, sighting)| self.colony.teams[sighting.team].is_playing() && self.team.fights(sighting.team))
    }

    pub fn nearest_enemy(&self, from: Cell) -> Option<Rect> {
        self.enemy_buildings().map(|(_, sighting)| sighting.rect).min_by_key(|&rect| self.colony.torus.gap(from, rect))
    }

    /// Its swarm nearest to a place, or failing that its home.
    pub fn refuge_from(&self, cell: Cell) -> Cell {
        let swarms = self.working(BuildingKind::Swarm).map(|(_, swarm)| swarm.rect);
        self.colony.torus.centre(swarms.min_by_key(|&rect| self.colony.torus.gap(cell, rect)).unwrap_or(self.home))
    }

    /// Those in its team's sight.
    pub fn enemy_warriors_near(&self, centre: Cell, radius: u16) -> u32 {
        self.enemy_warriors_at(centre, radius).count() as u32
    }

    pub fn enemy_warriors_at(&self, centre: Cell, radius: u16) -> impl Iterator<Item = Cell> {
        let Colony { occupancy, torus, .. } = self.colony;
        let is_warrior = move |cell| matches!(occupancy.at(cell), Occupant::Unit { kind: UnitKind::Warrior, .. });
        let enemies = occupancy.enemies_of(self.team.id).cells_in(torus.grow(centre.into(), radius));
        enemies.filter(move |&cell| self.team.view.visible.get(cell) && is_warrior(cell))
    }

    pub fn ready_warriors_near(&self, centre: Cell, radius: u32) -> u32 {
        self.warriors.iter().filter(|it| it.is_ready && self.colony.torus.distance(it.cell, centre) <= radius).count()
            as u32
    }

    /// The cells of a resource that its team has seen within `reach` of a square.
    pub fn known_near(&self, resource: Resource, rect: Rect, reach: u16) -> u32 {
        self.colony.land.ripe(resource).count_shared_in(&self.team.view.known, self.colony.torus.grow(rect, reach))
    }

    /// Too many go hungry for the swarms to be given any wheat.
    pub fn is_famine(&self) -> bool {
        self.census.unfed * 10 > self.census.units.max(15)
    }
}

impl Census {
    fn count(&mut self, unit: &Unit, duty: &Duty) {
        self.units += 1;
        self.unfed += u32::from(duty.errand == Errand::Want(BuildingKind::Inn));
        self.unfed_at =
            self.unfed_at.max((duty.errand == Errand::Want(BuildingKind::Inn)).then_some((unit.id, unit.cell)));
        self.untended += u32::from(duty.errand == Errand::Want(BuildingKind::Hospital));
        self.explorers += u32::from(unit.kind == UnitKind::Explorer);
        self.air_raiders += u32::from(unit.is_raider());
        if unit.kind == UnitKind::Worker {
            self.workers += 1;
            self.idle_workers += u32::from(matches!(duty.errand, Errand::Idle | Errand::GoHome));
            self.swimming_workers += u32::from(unit.swims());
            self.craftsmen[..=usize::from(unit.skill(Skill::Craft))].iter_mut().for_each(|count| *count += 1);
        }
    }
}
