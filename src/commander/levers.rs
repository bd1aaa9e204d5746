//! When a commander that reads feelings pulls each lever. Its flags' stances are set where the flags are.

use super::plans::Task;
use super::reading::{Reading, SeenGroup};
use super::situation::Situation;
use super::{Goal, Plans, Stage};
use crate::base::{Cell, Milli};
use crate::colony::{BuildingKind, Colony, Order};
use crate::emotion::{Banner, Lever, LeverKind};
use crate::map::Resource;

/// Where warriors have no banners, it rallies when this many together are this afraid.
const WAVERING: (usize, i32) = (3, 72_000);
/// It drives its workers from the first of these spirits down to the second.
const DRIVES: (i64, i64) = (50, 38);
/// It holds a banquet when its workers' or its warriors' spirit is below this, or this share of its warriors is shaken.
const DOWNHEARTED: (i64, Milli) = (42, Milli::new(0.4));
/// Before an attack, it holds one if its warriors' spirit is below this.
const FIT_TO_MARCH: i64 = 72;
/// The dread in its town at which it raises a cairn.
const HAUNTED: i32 = 40;
/// It saves its horn and its taunts until they have this much of their force back.
const FRESH: Milli = Milli::new(0.55);
const FRESH_TAUNT: Milli = Milli::new(0.85);

/// The most pressing first.
pub(super) fn choose(situation: &Situation, plans: &Plans) -> Vec<Task> {
    let Some(reading) = &situation.reading else { return Vec::new() };
    let chooser = Chooser { situation, reading, plans };
    let when_allowed =
        |kind, choice: fn(&Chooser) -> Option<Task>| situation.may_pull(kind).then(|| choice(&chooser)).flatten();
    let mut tasks: Vec<Task> = [
        when_allowed(LeverKind::Rally, |it| it.rally().map(|cell| Task::Pull(Lever::Rally(cell)))),
        when_allowed(LeverKind::Horn, |it| it.horn().map(|cell| Task::Pull(Lever::Horn(cell)))),
        when_allowed(LeverKind::Banquet, |it| it.wants_banquet().then_some(Task::Pull(Lever::Banquet))),
        when_allowed(LeverKind::Taunt, |it| it.wants_to_taunt().then_some(Task::Taunt)),
        when_allowed(LeverKind::Cairn, |it| {
            it.cairn().map(|corner| Task::Order(Order::Build { kind: BuildingKind::Cairn, corner }))
        }),
    ]
    .into_iter()
    .flatten()
    .collect();
    tasks.extend(chooser.drive().map(Task::Pull));
    // With tunnel vision, it still works the battle that it sees.
    tasks.retain(|task| {
        situation.emotion_effects.tunnel.is_none() || matches!(task, Task::Pull(Lever::Rally(_) | Lever::Horn(_)))
    });
    tasks
}

struct Chooser<'a> {
    situation: &'a Situation<'a>,
    reading: &'a Reading<'a>,
    plans: &'a Plans,
}

impl Chooser<'_> {
    fn engaged(&self) -> impl Iterator<Item = &SeenGroup> {
        self.reading.own.iter().filter(|group| group.is_engaged)
    }

    /// A group that is about to break, or has broken, and is not hopelessly outnumbered.
    fn rally(&self) -> Option<Cell> {
        let (situation, Colony { torus, rules, .. }) = (self.situation, self.situation.colony);
        (situation.doctrine.priority(Goal::Rally) > 0).then_some(())?;
        if self.reading.own.is_empty() {
            let afraid =
                || situation.warriors.iter().filter(|it| it.is_ready && it.fear > WAVERING.1).map(|it| it.cell);
            let knots = afraid()
                .map(|cell| (afraid().filter(|&other| torus.in_disc(cell, rules.rally.radius, other)).count(), cell));
            return knots
                .max_by_key(|&(count, _)| count)
                .filter(|&(count, _)| count >= WAVERING.0)
                .map(|(_, cell)| cell);
        }
        let has_a_chance = |it: &&SeenGroup| {
            3 * situation.ready_warriors_near(it.cell, 10) >= 2 * situation.enemy_warriors_near(it.cell, 10)
        };
        let failing = self.engaged().filter(|it| it.banner >= Banner::Wavering && it.size >= 4).filter(has_a_chance);
        failing.max_by_key(|it| it.size).map(|it| it.cell)
    }

    /// Where it would tip an enemy that is already losing its nerve.
    fn horn(&self) -> Option<Cell> {
        let (colony, reach) =
            (self.situation.colony, u32::from(self.situation.colony.rules.levers.horn_radius) * 2 / 3);
        (self.reading.levers.freshness(LeverKind::Horn, colony) >= FRESH).then_some(())?;
        let would_tip = |own: &&SeenGroup| {
            let least = if own.banner >= Banner::Shaken { Banner::Shaken } else { Banner::Wavering };
            let mut near = self.reading.enemies.iter().filter(|it| colony.torus.distance(it.cell, own.cell) <= reach);
            own.banner < Banner::Broken
                && near
                    .any(|it| (least..Banner::Broken).contains(&it.banner) && it.is_engaged && 2 * it.size >= own.size)
        };
        self.engaged().filter(would_tip).max_by_key(|it| it.size).map(|it| it.cell)
    }

    fn wants_banquet(&self) -> bool {
        let (situation, Some([workers, army])) = (self.situation, self.reading.spirits) else { return false };
        let campaign = &self.plans.campaign;
        let soon_marches = 4 * campaign.army(situation) >= 3 * campaign.army_needed(situation, &self.plans.intel);
        let army_needs_it = campaign.stage == Stage::Home
            && situation.warriors.len() >= 8
            && (army < if soon_marches { FIT_TO_MARCH } else { DOWNHEARTED.0 } || self.reading.shaken > DOWNHEARTED.1);
        let wheat: u32 = situation.buildings.iter().map(|(_, it)| u32::from(it.stock[Resource::Wheat])).sum();
        let price = situation.census.units.div_ceil(situation.colony.rules.levers.banquet_guests_per_wheat);
        (workers < DOWNHEARTED.0 || army_needs_it)
            && situation.team.alarms.is_empty()
            && situation.census.unfed <= 1
            && wheat >= 2 * price
    }

    /// As its army waits in a trap for whoever comes out in a rage.
    fn wants_to_taunt(&self) -> bool {
        let Stage::Gathering(camp) = self.plans.campaign.stage else { return false };
        let gathered = self.situation.ready_warriors_near(camp, 9);
        gathered >= 8
            && 2 * gathered >= 3 * self.plans.intel.enemy_warriors()
            && self.reading.levers.freshness(LeverKind::Taunt, self.situation.colony) >= FRESH_TAUNT
    }

    fn cairn(&self) -> Option<Cell> {
        let (situation, Colony { torus, rules, occupancy, .. }) = (self.situation, self.situation.colony);
        (situation.team.alarms.is_empty() && situation.census.workers >= 15).then_some(())?;
        let is_unmarked = |cell| {
            situation
                .all(BuildingKind::Cairn)
                .all(|(_, it)| torus.gap(cell, it.rect) > rules.levers.cairn_radius.into())
        };
        let haunted = situation
            .team
            .graves
            .iter()
            .copied()
            .filter(|&cell| situation.team.view.town.get(cell) && is_unmarked(cell));
        let grave =
            haunted.max_by_key(|&cell| situation.dread_at(cell)).filter(|&cell| situation.dread_at(cell) >= HAUNTED)?;
        (situation.known_near(Resource::Stone, grave.into(), 24) > 0).then_some(())?;
        let blocks_nothing = |&cell: &Cell| {
            let around = torus.grow(cell.into(), 1);
            !occupancy.built().any_in(around) && !situation.colony.land.covered().any_in(around)
        };
        let mut near = (1..=4).flat_map(|gap| torus.ring(grave.into(), gap)).filter(blocks_nothing);
        near.find(|&cell| situation.colony.check_site(situation.team.id, BuildingKind::Cairn, cell).is_ok())
    }

    /// Its swarms and sites, for as long as its workers have spirit to spare.
    fn drive(&self) -> impl Iterator<Item = Lever> {
        let (situation, driven) = (self.situation, &self.reading.levers.driven);
        let least = if driven.is_empty() { DRIVES.0 } else { DRIVES.1 };
        let drives =
            situation.may_pull(LeverKind::Drive) && self.reading.spirits.is_some_and(|[workers, _]| workers >= least);
        situation.buildings.iter().filter_map(move |(employer, building)| {
            let is_on = drives && (building.works.is_some() || building.kind == BuildingKind::Swarm);
            (is_on != driven.contains(&employer.id)).then_some(Lever::Drive(employer.id, is_on))
        })
    }
}
