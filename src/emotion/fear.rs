//! Fear: where it comes from, and the urge that it gives.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Cues, EmotionMaps, FULL, Influence, TeamEmotionSettings};
use crate::base::{Clock, MAX_TEAMS, Milli, Tick, parallel};
use crate::colony::{Activity, Unit, UnitKind};
use crate::files::{Checker, choices, settings};

/// Fear counts as caught from others once the unit has seen no threat for this long.
const HEARSAY_AFTER: Tick = 25;

settings! {
    pub struct FearSettings {
        /// Whether units feel fear.
        enabled: bool = true;
        /// The share of its fear that a unit keeps from one tick to the next.
        retention: Milli = Milli::new(0.8), in 0..=0.999;
        /// The share of the map's fear that a unit takes on each tick. It also magnifies its own.
        contagion: Milli = Milli::new(0.1), in 0..=0.999;
        /// The share of the amount by which the map's fear exceeds its own that a unit takes on each tick.
        sympathy: Milli = Milli::ZERO, in 0..=0.999;
        /// Fear each tick for each enemy warrior: beside the unit or, with `by_odds`, in a worker's sight.
        per_enemy: Milli = Milli::new(10.0), in 0..=100;
        /// Fear each tick while badly hurt.
        damaged: Milli = Milli::new(1.0), in 0..=100;
        /// A worker or an explorer flees above this.
        worker_flees: Milli = Milli::new(75.0), in 0..=100;
        /// A warrior charges above this.
        warrior_charges: Milli = Milli::new(55.0), in 0..=100;
        /// A warrior retreats above this.
        warrior_retreats: Milli = Milli::new(90.0), in 0..=100;
        /// A warrior that sees no enemy breaks and runs above this, unless it is defending its town or has morale.
        warrior_breaks: Milli = Milli::new(100.0), in 0..=100;
        /// Whether every threat in sight counts, warriors weigh the odds, and they charge only known enemies.
        by_odds: bool = false;
        /// With `by_odds`, a warrior's fear each tick in an even fight. It is half again at two to one against, and with morale twice.
        even_fight: Milli = Milli::new(13.0), in 0..=100;
        /// An urge ends when fear is this far below the level that started it.
        release: Milli = Milli::new(15.0), in 0..=100;
        /// The least ticks that a flight or a retreat lasts.
        commit: Tick = 32, in 0..=1000;
        /// Whether an urgent need for food or healing comes before any emotion.
        needs_first: bool = true;
        /// Fear each tick while hungry with no inn to go to. It stops short of causing flight.
        famine: Milli = Milli::ZERO, in 0..=100;
        /// Fear taken away each tick near a friendly tower or hospital.
        shelter: Milli = Milli::ZERO, in 0..=100;
        /// Fear taken away each tick for a while after a meal, and again for each kind of fruit in it.
        good_meal: Milli = Milli::ZERO, in 0..=100;
        /// Fear taken away each tick within a rally.
        rally: Milli = Milli::ZERO, in 0..=100;
    } and check_stability
}

/// What each team's commander adds to the fear at which its units run, in thousandths.
#[derive(Resource, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct NerveBonuses(pub [i32; MAX_TEAMS]);

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Fear {
    /// From 0 to [`FULL`].
    pub level: i32,
    pub urge: Option<Urge>,
    /// A flight or retreat goes on until this tick, and until fear is below `releases_at`.
    committed_until: Tick,
    releases_at: i32,
}

choices! {
    pub enum Urge {
        /// It runs away. For a warrior this is a retreat.
        Flee,
        /// A warrior goes for a known enemy.
        Charge,
        /// The same as `Flee`.
        Retreat,
        /// It stands still, unless it needs food or healing.
        Freeze,
        /// It drops what it is doing, and walks off.
        GiveUp,
        /// It leaves its job or its flag, and takes no other.
        DownTools,
    }
}

/// What each cause adds to a unit's fear in a tick, in thousandths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FearCauses {
    pub enemies: i32,
    pub wounds: i32,
    pub famine: i32,
    pub friends: i32,
    /// A champion's flight; its hope is below 0.
    pub leader: i32,
    /// Taken away, not added.
    pub comfort: i32,
}

/// The part of a feeling that comes from the last tick: (all of it, the share caught from the map).
#[inline]
pub(super) fn carry_over(level: i32, on_map: i32, [retention, contagion, sympathy]: [Milli; 3]) -> (i32, i32) {
    let caught = contagion.0 * i64::from(on_map) + sympathy.0 * i64::from((on_map - level).max(0));
    (((retention.0 * i64::from(level) + caught) / 1000) as i32, (caught / 1000) as i32)
}

/// Either sum at 1 or more would let a feeling feed on itself and never fade.
pub(super) fn check_rates([retention, contagion, sympathy]: [Milli; 3], checker: &mut Checker) {
    for (field, rate, other, other_rate) in
        [("retention", retention, "contagion", contagion), ("sympathy", sympathy, "contagion", contagion)]
    {
        if rate.0 + other_rate.0 >= 1000 {
            let most = Milli::new(0.999 - other_rate.to_f64());
            let why = "or the feeling feeds on itself and never fades";
            let message =
                format!("{field} + {other} must stay below 1, {why}; with {other} {other_rate}, allowed: 0 to {most}");
            checker.refuse(field, message);
        }
    }
}

impl FearSettings {
    fn rates(&self) -> [Milli; 3] {
        [self.retention, self.contagion, self.sympathy]
    }

    fn check_stability(&self, checker: &mut Checker) {
        check_rates(self.rates(), checker);
        if self.enabled && checker.is_clean() {
            self.warn_of_unreachable_levels(checker);
        }
    }

    /// Where fear settles under a steady gain in each tick, with the unit's own fear on the map.
    pub fn settles_at(&self, gain: f64) -> f64 {
        (gain / (1.0 - self.retention.to_f64() - self.contagion.to_f64())).min(100.0)
    }

    /// The same in thousandths, with no ceiling.
    #[inline]
    pub(super) fn settled(&self, gain: i64) -> i64 {
        1000 * gain / self.loss().0.max(1)
    }

    /// The gain in each tick under which fear settles at a level.
    #[inline]
    pub(super) fn per_tick(&self, level: i64) -> i32 {
        self.loss().of(level) as i32
    }

    #[inline]
    fn loss(&self) -> Milli {
        Milli::from_units(1000 - self.retention.0 - self.contagion.0)
    }

    /// However its commander feels, a unit keeps most of its nerve, and can still be terrified.
    #[inline]
    pub(super) fn with_nerve(&self, runs_at: Milli, nerve: i32) -> Milli {
        Milli::from_units((runs_at.0 + i64::from(nerve)).clamp(runs_at.0 * 3 / 4, runs_at.0.max(98_000)))
    }

    /// A level of 100 is meant to be out of reach.
    fn warn_of_unreachable_levels(&self, checker: &mut Checker) {
        // The most enemies that can stand beside a unit, and that it can see.
        let enemies = if self.by_odds { 80.0 } else { 8.0 };
        let worker = self.settles_at(enemies * self.per_enemy.to_f64() + self.damaged.to_f64());
        let by_odds = self.settles_at(enemies / 2.0 * self.even_fight.to_f64() + self.damaged.to_f64());
        let warrior = if self.by_odds { by_odds } else { worker };
        let most = if self.sympathy.0 + self.contagion.0 > 0 { [worker.max(warrior); 2] } else { [worker, warrior] };
        for (field, level, most) in [
            ("worker_flees", self.worker_flees, most[0]),
            ("warrior_charges", self.warrior_charges, most[1]),
            ("warrior_retreats", self.warrior_retreats, most[1]),
        ] {
            if (most..100.0).contains(&level.to_f64()) {
                checker.warn(
                    field,
                    format!("this threshold can never be reached: at its worst, fear settles at {most:.1}"),
                );
            }
        }
        if self.warrior_charges >= self.warrior_retreats && self.warrior_charges.0 < FULL.into() {
            checker.warn(
                "warrior_charges",
                format!("a warrior never charges, since it retreats first, at {}", self.warrior_retreats),
            );
        }
    }

    /// A unit's next level of fear, and its causes. `factor` is what its other emotions make of enemies and wounds.
    #[inline(always)]
    pub fn next(&self, kind: UnitKind, level: i32, on_map: i32, cues: &Cues, factor: Milli) -> (i32, FearCauses) {
        let (carried, friends) = carry_over(level, on_map, self.rates());
        if let Some((strain, _)) = cues.strain {
            let enemies = self.per_tick(strain.into());
            return ((carried + enemies).min(FULL), FearCauses { enemies, friends, ..FearCauses::default() });
        }
        let (threats, allies) = (i64::from(cues.threats), i64::from(cues.friends.max(1)));
        let enemies = match kind {
            _ if !self.by_odds => self.per_enemy.0 * i64::from(cues.adjacent_threats),
            UnitKind::Warrior if threats > 0 => self.even_fight.0 * (allies + threats) / (2 * allies),
            _ => self.per_enemy.0 * threats,
        };
        let [enemies, wounds] = [enemies + i64::from(cues.horn), self.damaged.0 * i64::from(cues.damaged)]
            .map(|gain| factor.of(gain) as i32);
        let famine_stops_at = self.worker_flees.min(self.warrior_charges).min(self.warrior_breaks).0 as i32 * 2 / 3;
        let famine = (self.famine.0 as i32 * i32::from(cues.famished)).min((famine_stops_at - carried - wounds).max(0));
        let comfort = (self.shelter.0 * i64::from(cues.sheltered)
            + self.good_meal.0 * i64::from(cues.meal)
            + self.rally.0 * i64::from(cues.rallied)) as i32;
        let next = (carried + enemies + wounds + famine + cues.leader - comfort).clamp(0, FULL);
        (next, FearCauses { enemies, wounds, famine, friends, leader: cues.leader, comfort })
    }
}

impl Cues {
    /// Lately enough for its fear to be its own.
    pub fn has_seen_a_threat(&self, now: Tick) -> bool {
        self.threatened_at.is_some_and(|when| when + HEARSAY_AFTER >= now)
    }
}

impl Fear {
    pub(super) fn update_urge(&mut self, settings: &FearSettings, kind: UnitKind, cues: &Cues, nerve: i32, now: Tick) {
        // Its own workers' panic is what calls a defender, so that must not also drive it off.
        let is_hearsay = !cues.defending && !cues.has_seen_a_threat(now);
        let (run, runs_at) = match kind {
            UnitKind::Warrior if is_hearsay => (Urge::Retreat, settings.warrior_retreats.min(settings.warrior_breaks)),
            UnitKind::Warrior => (Urge::Retreat, settings.warrior_retreats),
            _ => (Urge::Flee, settings.worker_flees),
        };
        let runs_at = settings.with_nerve(runs_at, nerve);
        let release = settings.release.0 as i32;
        let charges_at = settings.warrior_charges.0 as i32 - if self.urge == Some(Urge::Charge) { release } else { 0 };
        if let Some((_, is_broken)) = cues.strain {
            self.urge =
                if is_broken { Some(Urge::Retreat) } else { (self.level > charges_at.max(0)).then_some(Urge::Charge) };
            return;
        } else if self.urge == Some(run) && (now < self.committed_until || self.level > self.releases_at) {
            return;
        }
        self.urge = if self.level > runs_at.0 as i32 {
            (self.committed_until, self.releases_at) = (now + settings.commit, (runs_at.0 as i32 - release).max(0));
            Some(run)
        } else {
            (kind == UnitKind::Warrior && self.level > charges_at.max(0)).then_some(Urge::Charge)
        };
    }

    pub fn is_running(&self) -> bool {
        matches!(self.urge, Some(Urge::Flee | Urge::Retreat))
    }
}

pub(super) fn feel_fear(
    (clock, team_settings): (Res<Clock>, Res<TeamEmotionSettings>),
    (maps, nerves): (Res<EmotionMaps>, Res<NerveBonuses>),
    mut units: Query<(&mut Fear, &Cues, &Influence, &Unit, Option<&Activity>)>,
) {
    let due = team_settings.due(*clock);
    parallel::for_each(&mut units, |(mut fear, cues, influence, unit, activity)| {
        let on_map = if unit.indoors.is_none() { maps[unit.team].fear.at(unit.cell) } else { 0 };
        if fear.level | on_map == 0 && fear.urge.is_none() && !cues.is_frightening() || !due.contains(unit.team) {
            return;
        }
        let (settings, steps) = (&team_settings[unit.team].fear, team_settings[unit.team].steps(activity, clock.tick));
        if settings.enabled {
            let next = |level, _| settings.next(unit.kind, level, on_map, cues, influence.fear).0;
            fear.level = (0..steps).fold(fear.level, next);
            fear.update_urge(settings, unit.kind, cues, nerves.0[unit.team.index()], clock.tick);
        } else {
            *fear = Fear::default();
        }
    });
}
