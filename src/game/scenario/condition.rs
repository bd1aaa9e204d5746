//! What objectives and triggers wait for.

use bevy_ecs::prelude::*;

use crate::base::{Cell, Milli, TICKS_PER_SECOND, TeamId};
use crate::colony::{Building, BuildingKind, Colony, Unit, UnitKind};
use crate::commander::commander_of;
use crate::commander::emotions::{Emotion, Feelings};
use crate::emotion::{Decision, Groups, Levels, TeamEmotionSettings};
use crate::files::{Checker, choices, did_you_mean, settings};

choices! {
    pub enum Measure {
        /// Since the start.
        Seconds,
        /// The side's living units.
        Units,
        /// Those of them that are running away.
        Fleeing,
        /// The mean of their `emotion`, from 0 to 100. With no such unit, the condition does not hold.
        Feeling,
        /// The side's finished buildings.
        Buildings,
        /// The units that it has lost.
        Deaths,
        /// The loads that it has delivered.
        Deliveries,
        /// The times that one of its groups has broken.
        Routs,
        /// Its commander's `emotion`, from 0 to 1000.
        Mood,
    }
}

settings! {
    pub struct Condition {
        /// What is measured.
        measure: Measure = Measure::Seconds;
        /// Whose. Only `Seconds` needs none.
        side: Option<u8> = None, in 0..=11;
        /// Only units of this kind count.
        kind: Option<UnitKind> = None;
        /// Only buildings of this kind count.
        building: Option<BuildingKind> = None;
        /// Only units and buildings within `radius` of this cell count.
        at: Option<Cell> = None;
        /// In cells.
        radius: u16 = 5, in 0..=200;
        /// The name of the emotion, for `Feeling` and `Mood`.
        emotion: String = String::new();
        /// The measure must be at least this,
        at_least: Option<Milli> = None, in 0..=1_000_000;
        /// and at most this.
        at_most: Option<Milli> = None, in 0..=1_000_000;
    } and check_parts
}

/// The match, as conditions read it.
pub(super) struct Survey<'w> {
    world: &'w World,
    units: Vec<(&'w Unit, Levels<'w>, &'w Decision)>,
}

impl Condition {
    fn commanders_emotion(&self) -> Option<Emotion> {
        Emotion::ALL.into_iter().find(|emotion| emotion.name() == self.emotion)
    }

    fn check_parts(&self, checker: &mut Checker) {
        let of_units = matches!(self.measure, Measure::Units | Measure::Fleeing | Measure::Feeling);
        let unused = [
            ("kind", self.kind.is_some() && !of_units),
            ("building", self.building.is_some() && self.measure != Measure::Buildings),
            ("at", self.at.is_some() && !of_units && self.measure != Measure::Buildings),
            ("emotion", !self.emotion.is_empty() && !matches!(self.measure, Measure::Feeling | Measure::Mood)),
        ];
        if let Some((field, _)) = unused.into_iter().find(|&(_, is_unused)| is_unused) {
            checker.refuse(field, format!("has no meaning for the measure {:?}", self.measure));
        } else if self.side.is_none() && self.measure != Measure::Seconds {
            checker.refuse("side", "is missing; say whose this is, counted from 0");
        } else if self.measure == Measure::Mood && self.commanders_emotion().is_none() {
            let names = Emotion::ALL.map(Emotion::name);
            let hint = did_you_mean(&self.emotion, names);
            checker.refuse(
                "emotion",
                format!("a commander has no `{}`{hint}; allowed: {}", self.emotion, names.join(", ")),
            );
        }
        let top = Milli::new(if self.measure == Measure::Mood { 1000.0 } else { 100.0 });
        match (self.at_least, self.at_most) {
            (None, None) => checker.refuse("at_least", "is missing; a condition needs `at_least`, `at_most` or both"),
            (Some(least), Some(most)) if least > most => {
                checker.warn("at_most", "this is below `at_least`, so it never holds")
            }
            (Some(least), _) if least > top && matches!(self.measure, Measure::Feeling | Measure::Mood) => {
                checker.warn("at_least", format!("this can never be reached: the emotion goes up to {top}"))
            }
            _ => {}
        }
    }
}

impl<'w> Survey<'w> {
    pub fn of(world: &'w World) -> Self {
        let units = world.try_query::<(&Unit, Levels, &Decision)>().map(|mut query| query.iter(world).collect());
        Self { world, units: units.unwrap_or_default() }
    }

    pub fn all_hold(&self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|it| {
            let is_within =
                |value| it.at_least.is_none_or(|least| value >= least) && it.at_most.is_none_or(|most| value <= most);
            self.measure(it).is_some_and(is_within)
        })
    }

    pub fn measure(&self, condition: &Condition) -> Option<Milli> {
        let Colony { clock, torus, teams, entities, .. } = Colony::of(self.world);
        let team = teams.all().get(usize::from(condition.side.unwrap_or(0)))?;
        let is_there = |cell| condition.at.is_none_or(|at| torus.in_disc(at, condition.radius, cell));
        let units = self.units.iter().filter(|(unit, ..)| {
            unit.team == team.id && condition.kind.is_none_or(|kind| kind == unit.kind) && is_there(unit.cell)
        });
        let count = match condition.measure {
            Measure::Seconds => (clock.tick / TICKS_PER_SECOND) as usize,
            Measure::Units => units.count(),
            Measure::Fleeing => units.filter(|(.., decision)| decision.course.is_escape()).count(),
            Measure::Feeling => {
                let emotion = self.world.resource::<TeamEmotionSettings>()[team.id].named(&condition.emotion)?;
                let (count, sum) =
                    units.fold((0, 0), |(count, sum), it| (count + 1, sum + i64::from(emotion.level(it.1))));
                return sum.checked_div(count).map(Milli::from_units);
            }
            Measure::Buildings => {
                let buildings =
                    team.buildings.iter().filter_map(|&id| self.world.get::<Building>(entities.employer(id)));
                let counts = |it: &&Building| {
                    it.is_working(condition.building.unwrap_or(it.kind)) && is_there(torus.centre(it.rect))
                };
                buildings.filter(counts).count()
            }
            Measure::Deaths => team.tally.deaths as usize,
            Measure::Deliveries => team.tally.deliveries as usize,
            Measure::Routs => self.world.resource::<Groups>().rout_count(team.id) as usize,
            Measure::Mood => return self.mood(team.id, condition.commanders_emotion()?),
        };
        Some(Milli::from_units(1000 * count as i64))
    }

    fn mood(&self, team: TeamId, emotion: Emotion) -> Option<Milli> {
        Some(self.world.get::<Feelings>(commander_of(self.world, team)?)?.exactly(emotion))
    }
}
