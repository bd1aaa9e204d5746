//! Works out a commander's outlook: its battle every second, and all else every five.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use super::battle::Battle;
use super::known::{Forces, KnownUnits, warrior_value};
use super::watch::is_key;
use super::{AppraisalEvents, Aspect, CommanderEmotions, CounterRank, Feared, Feelings, Outlook, Rank, Source};
use crate::base::{Milli, TICKS_PER_MINUTE, TICKS_PER_SECOND, Tick};
use crate::colony::{Building, BuildingKind, Colony, Duty, Errand, ReadColony, Team, Unit, UnitKind};
use crate::emotion::{EmotionField, EmotionMaps};
use crate::map::Resource;

const PERIOD: Tick = 5 * TICKS_PER_SECOND;
/// Meeting a standard puts an aspect at this, in the middle of the normal rank.
const PAR: u32 = 525;
/// The standards that grow with time: at the start, more for each minute, and at most.
const INCOME: [u32; 3] = [40, 12, 150];
const PRODUCTION: [u32; 3] = [1, 1, 8];
const KEY_BUILDINGS: [u32; 3] = [2, 1, 18];
const WARRIORS: [u32; 3] = [1, 4, 60];
const UPGRADES: [u32; 3] = [1, 1, 20];
/// The stocktakings in which its expectation goes most of the way to how things stand.
const EXPECTATION_LAG: i64 = 16;

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct IncomeLog {
    /// Its deliveries so far, at each stocktaking of the last minute.
    deliveries: VecDeque<u32>,
    army_value: u32,
}

/// A count of what one team has.
#[derive(Default)]
struct Holdings {
    forces: Forces,
    unfed: u32,
    terrified: u32,
    swarms: u32,
    production: u32,
    key_buildings: u32,
    upgrades: u32,
    tower_levels: u32,
    wheat: u32,
    larders: u32,
}

type OutlookQuery<'a> = (
    &'a CommanderEmotions,
    &'a Feelings,
    &'a mut Outlook,
    &'a mut AppraisalEvents,
    &'a mut Battle,
    &'a mut KnownUnits,
    &'a mut IncomeLog,
);

pub(super) fn take_stock(
    colony: ReadColony,
    maps: Res<EmotionMaps>,
    mut minds: Query<OutlookQuery>,
    (units, duties, buildings): (Query<&Unit>, Query<(&Unit, &Duty)>, Query<&Building>),
) {
    let colony = colony.get();
    let now = colony.clock.tick;
    for (emotions, feelings, mut outlook, mut appraisal_events, mut battle, mut known, mut ledger) in &mut minds {
        let (team, settings) = (&colony.teams[emotions.team], &emotions.settings);
        if !team.is_playing() {
            continue;
        }
        let armies = |enemy| [ledger.army_value, known.of(enemy).army_value];
        let (clash, result) = battle.review((colony, team.id, &settings.battle), &units, armies);
        (outlook.battle, outlook.under_attack) = (clash, !team.alarms.is_empty());
        appraisal_events.sources.extend(result);
        if !colony.clock.every(PERIOD) {
            continue;
        }

        let mut own = Holdings::default();
        own.count_buildings(colony, team, &buildings);
        outlook.set_lead(lead(colony, team, &buildings));
        known.fade(now);
        for (unit, duty) in &duties {
            if unit.team == team.id {
                own.count_unit(colony, unit, duty, &maps[team.id].fear);
            } else if team.is_enemy(unit.team) && unit.indoors.is_none() && team.view.visible.get(unit.cell) {
                known.see(unit, colony.rules, now);
            }
        }
        ledger.army_value = own.forces.army_value;
        ledger.deliveries.push_back(team.tally.deliveries);
        if ledger.deliveries.len() as Tick > TICKS_PER_MINUTE / PERIOD + 1 {
            ledger.deliveries.pop_front();
        }
        assess(colony, team, &own, &known, &ledger, &mut outlook);

        let surprise = outlook.game_state(&settings.game_state).0 - 500 - outlook.expectation.0;
        outlook.expectation.0 += surprise / EXPECTATION_LAG;

        let income = outlook.rank(Aspect::Income);
        let checked = [
            (Source::Periodic, true),
            (Source::Ruined, outlook.is_ruined),
            (Source::IncomeHigh, income == Rank::High),
            (Source::NoIncome, income == Rank::None && now > TICKS_PER_MINUTE),
            (Source::TooManyMouths, own.unfed * 10 > outlook.units.max(15)),
        ];
        appraisal_events.sources.extend(checked.into_iter().filter(|&(_, holds)| holds).map(|(source, _)| source));
        for objective in settings.objectives.iter().filter(|objective| objective.minute * TICKS_PER_MINUTE == now) {
            let is_met = outlook.measure(objective.measure, &settings.game_state, feelings, now) >= objective.at_least;
            appraisal_events.sources.push(if is_met { Source::ObjectiveMet } else { Source::ObjectiveMissed });
        }
    }
}

fn enemies<'a>(colony: Colony<'a>, team: &'a Team) -> impl Iterator<Item = &'a Team> {
    colony.teams.all().iter().filter(|other| team.is_enemy(other.id) && other.is_playing())
}

/// The levels of an enemy's buildings of one kind, as a team last saw them.
fn seen(colony: Colony, team: &Team, enemy: &Team, kind: BuildingKind) -> impl Iterator<Item = u32> {
    // What fell in plain sight is gone at once, not at the next look.
    let stands = move |corner| colony.occupancy.built().get(corner) || !team.view.visible.get(corner);
    let sightings = team.view.sightings.values().filter(move |it| stands(it.rect.corner));
    sightings.filter(move |it| (it.team, it.kind, it.finished) == (enemy.id, kind, true)).map(|it| it.level.into())
}

/// Its swarms less the most that it knows any enemy to have, which is at least one.
pub(super) fn lead(colony: Colony, team: &Team, buildings: &Query<&Building>) -> i32 {
    let own = team.buildings.iter().filter_map(|&id| buildings.get(colony.entities.employer(id)).ok());
    let theirs = enemies(colony, team).map(|enemy| seen(colony, team, enemy, BuildingKind::Swarm).count().max(1)).max();
    own.filter(|building| building.is_working(BuildingKind::Swarm)).count() as i32 - theirs.unwrap_or(0) as i32
}

impl Holdings {
    fn count_buildings(&mut self, colony: Colony, team: &Team, buildings: &Query<&Building>) {
        let own = team.buildings.iter().filter_map(|&id| buildings.get(colony.entities.employer(id)).ok());
        for building in own.filter(|building| building.works.is_none()) {
            self.swarms += u32::from(building.kind == BuildingKind::Swarm);
            self.production += u32::from(matches!(building.kind, BuildingKind::Swarm | BuildingKind::Barracks));
            self.key_buildings += u32::from(is_key(building.kind));
            self.upgrades += u32::from(building.level).saturating_sub(1);
            self.tower_levels += if building.kind == BuildingKind::Tower { building.level.into() } else { 0 };
            self.wheat += u32::from(building.stock[Resource::Wheat]);
            self.larders += u32::from(building.plan(colony.rules).stores.wheat);
        }
    }

    fn count_unit(&mut self, colony: Colony, unit: &Unit, duty: &Duty, fear: &EmotionField) {
        self.unfed += u32::from(duty.errand == Errand::Want(BuildingKind::Inn));
        self.terrified += u32::from(unit.indoors.is_none() && fear.at(unit.cell) > 50_000);
        if unit.kind == UnitKind::Warrior {
            self.forces.warriors += 1;
            self.forces.army_value += warrior_value(unit, colony.rules);
        }
    }
}

fn assess(colony: Colony, team: &Team, own: &Holdings, known: &KnownUnits, ledger: &IncomeLog, outlook: &mut Outlook) {
    let (now, unit_value) = (colony.clock.tick, 100 * u32::from(colony.rules.births.wheat));
    let share = |have: u32, of: u32, scale: u32| {
        Milli::from_units((i64::from(have) * i64::from(scale) / i64::from(of.max(1))).min(1000))
    };
    let standard = |[first, more, most]: [u32; 3]| (first + more * (now / TICKS_PER_SECOND) / 60).min(most);
    let span = (ledger.deliveries.len() as u32).saturating_sub(1).max(1) * PERIOD;
    let income =
        team.tally.deliveries.saturating_sub(ledger.deliveries.front().copied().unwrap_or(0)) * TICKS_PER_MINUTE / span;
    let foe = enemies(colony, team).map(|enemy| known.of(enemy.id)).max_by_key(|it| it.army_value).unwrap_or_default();
    // A few warriors are assumed on each side, so that the first one seen does not decide the odds.
    let (army, foe_army) = (own.forces.army_value + 2 * unit_value, foe.army_value + 2 * unit_value);
    outlook.aspects = EnumMap::from_fn(|aspect| match aspect {
        Aspect::Income => share(income, standard(INCOME), PAR),
        Aspect::Stock => share(own.wheat, own.larders, 1000),
        Aspect::Production => share(own.production, standard(PRODUCTION), PAR),
        Aspect::KeyBuildings => share(own.key_buildings, standard(KEY_BUILDINGS), PAR),
        Aspect::Army => share(own.forces.army_value, standard(WARRIORS) * unit_value * 3 / 2, PAR),
        Aspect::ArmyOdds => share(army, army + foe_army, 1000),
        Aspect::SwarmLead => outlook.aspects[aspect],
        Aspect::Upgrades => share(own.upgrades + 1, standard(UPGRADES), PAR),
        Aspect::Defences => share(own.tower_levels, own.swarms, PAR),
    });
    (outlook.units, outlook.workers) = (team.tally.units(), team.tally.count(UnitKind::Worker));
    (outlook.warriors, outlook.swarms, outlook.enemy_warriors) = (own.forces.warriors, own.swarms, foe.warriors);

    let is_overrun = (outlook.under_attack || own.swarms == 0) && 3 * own.forces.warriors < foe.warriors.max(3);
    let has_dwindled = 5 * outlook.units <= 3 * team.tally.peak_units;
    outlook.is_ruined = !team.is_townless && has_dwindled && (is_overrun || own.swarms == 0 && outlook.workers < 4);

    let tower_value = 2 * unit_value * u32::from(colony.rules.combat.tower_counts_as);
    let foe_towers = enemies(colony, team)
        .map(|enemy| seen(colony, team, enemy, BuildingKind::Tower).sum::<u32>())
        .max()
        .unwrap_or(0);
    let raiders: u32 = enemies(colony, team).map(|enemy| known.of(enemy.id).raiders).sum();
    let (towers, explorers) = (own.tower_levels * tower_value, team.tally.count(UnitKind::Explorer) * unit_value);
    let lacks = [
        (CounterRank::of(foe_towers * tower_value, army), Feared::Towers),
        (CounterRank::of(2 * raiders * unit_value, towers + explorers + unit_value), Feared::Raiders),
        (CounterRank::of(foe.army_value, army + towers), Feared::Warriors),
    ];
    outlook.feared = lacks.iter().max_by_key(|&&(rank, _)| rank).map_or(Feared::Warriors, |&(_, feared)| feared);
    let threats = [
        (Source::EnemyMoreSwarms, u8::from(outlook.lead <= -2)),
        (Source::EnemyArmyStronger, u8::from(foe_army >= 2 * army)),
        (Source::NoCounter, lacks.iter().map(|(rank, _)| rank.steps()).sum()),
        (Source::EnemyRaiders, raiders.div_ceil(4).min(4) as u8),
        (Source::UnitsAfraid, u8::from(own.terrified * 6 > outlook.units.max(12))),
    ];
    outlook.threats = threats.into_iter().filter(|&(_, level)| level > 0).collect();
}
