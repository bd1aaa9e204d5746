//! What objectives and triggers wait for.

use bevy_ecs::prelude::*;

use super::{RunningScript, Standing};
use crate::base::{Bits, Cell, Milli, TICKS_PER_SECOND, TeamId};
use crate::colony::{AreaKind, Building, BuildingKind, Colony, Employer, Flag, FlagKind, FlagStance, Unit, UnitKind};
use crate::commander::commander_of;
use crate::commander::emotions::{Emotion, Feelings};
use crate::emotion::{Action, Banner, Decision, Dread, Groups, Levels, LeverKind, Levers, TeamEmotionSettings};
use crate::files::{Checker, choices, did_you_mean, settings};
use crate::map::Resource;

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
        /// Those of its units that have downed tools.
        Striking,
        /// The state of its least steady group: 0 steady, 1 shaken, 2 wavering, 3 broken.
        Banner,
        /// Its dread of the cell `at`, from 0 to 100.
        Dread,
        /// The times that it has used a `lever`.
        Uses,
        /// Its buildings, finished or not.
        Sites,
        /// Its flags.
        Flags,
        /// The head counts of its buildings of one kind, or with no `building`, of its flags.
        Staff,
        /// The cells that it has forbidden.
        Forbidden,
        /// The cells on which wheat stands. It needs no side.
        Wheat,
        /// Those of its units that have starved.
        Starved,
        /// Its objectives that have been met, but for the optional ones.
        Objectives,
        /// 1 once its commander has quit in a rage.
        Quit,
    }
}

impl Measure {
    /// Whether a condition's field has a meaning for it.
    pub fn takes(self, field: &str) -> bool {
        use Measure::*;
        match field {
            "side" => !matches!(self, Seconds | Wheat),
            "kind" => matches!(self, Units | Fleeing | Feeling | Striking),
            "building" => matches!(self, Buildings | Sites | Staff),
            "at" => self.takes("radius") || self == Dread,
            "radius" => {
                self.takes("kind") || self.takes("building") || matches!(self, Banner | Flags | Forbidden | Wheat)
            }
            "emotion" => matches!(self, Feeling | Mood),
            "lever" => self == Uses,
            "stance" => self == Flags,
            _ => true,
        }
    }
}

settings! {
    pub struct Condition {
        /// What is measured.
        measure: Measure = Measure::Seconds;
        /// Whose.
        side: Option<u8> = None, in 0..=11;
        /// Only units of this kind count.
        kind: Option<UnitKind> = None;
        /// Only buildings of this kind count.
        building: Option<BuildingKind> = None;
        /// Only what is within `radius` of this cell counts.
        at: Option<Cell> = None;
        /// In cells.
        radius: u16 = 5, in 0..=200;
        /// The name of the emotion, for `Feeling` and `Mood`.
        emotion: String = String::new();
        /// For `Uses`.
        lever: Option<LeverKind> = None;
        /// Only war flags with this stance count.
        stance: Option<FlagStance> = None;
        /// The measure must be at least this,
        at_least: Option<Milli> = None, in 0..=1_000_000;
        /// and at most this.
        at_most: Option<Milli> = None, in 0..=1_000_000;
    } and check_parts
}

/// The match, as conditions read it.
pub struct Survey<'w> {
    world: &'w World,
    units: Vec<(&'w Unit, Levels<'w>, &'w Decision)>,
}

impl Condition {
    fn commanders_emotion(&self) -> Option<Emotion> {
        Emotion::ALL.into_iter().find(|emotion| emotion.name() == self.emotion)
    }

    fn check_parts(&self, checker: &mut Checker) {
        let given = [
            ("kind", self.kind.is_some()),
            ("building", self.building.is_some()),
            ("at", self.at.is_some()),
            ("emotion", !self.emotion.is_empty()),
            ("lever", self.lever.is_some()),
            ("stance", self.stance.is_some()),
        ];
        if let Some((field, _)) = given.into_iter().find(|&(field, is_given)| is_given && !self.measure.takes(field)) {
            checker.refuse(field, format!("has no meaning for the measure {:?}", self.measure));
        } else if self.side.is_none() && self.measure.takes("side") {
            checker.refuse("side", "is missing; say whose this is, counted from 0");
        } else if self.lever.is_none() && self.measure == Measure::Uses {
            checker.refuse("lever", "is missing; name one, such as Rally");
        } else if self.at.is_none() && self.measure == Measure::Dread {
            checker.refuse("at", "is missing; give a cell, as in (20, 12)");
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
        let Colony { clock, torus, teams, entities, land, .. } = Colony::of(self.world);
        let team = teams.all().get(usize::from(condition.side.unwrap_or(0)))?;
        let is_there = |cell| condition.at.is_none_or(|at| torus.in_disc(at, condition.radius, cell));
        let units = self.units.iter().filter(|(unit, ..)| {
            unit.team == team.id && condition.kind.is_none_or(|kind| kind == unit.kind) && is_there(unit.cell)
        });
        let buildings = team.buildings.iter().filter_map(|&id| self.employer::<Building>(entities.employer(id)));
        let buildings = buildings
            .filter(|(_, it)| condition.building.is_none_or(|kind| kind == it.kind) && is_there(torus.centre(it.rect)));
        let flags = team.flags.iter().filter_map(|&id| self.employer::<Flag>(entities.employer(id)));
        let has_stance =
            |flag: &Flag| condition.stance.is_none_or(|it| (flag.kind, flag.stance) == (FlagKind::War, it));
        let flags = flags.filter(|(_, flag)| is_there(flag.cell) && has_stance(flag));
        let cells_of = |cells: &Bits| match condition.at {
            Some(at) => cells.cells_in(torus.grow(at.into(), condition.radius)).filter(|&cell| is_there(cell)).count(),
            None => cells.count() as usize,
        };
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
            Measure::Striking => units.filter(|(.., decision)| decision.course == Action::DownTools).count(),
            Measure::Banner => {
                let groups =
                    self.world.resource::<Groups>().all.iter().filter(|it| it.team == team.id && is_there(it.cell));
                match groups.map(|group| group.banner).max()? {
                    Banner::Steady => 0,
                    Banner::Shaken => 1,
                    Banner::Wavering => 2,
                    Banner::Broken => 3,
                }
            }
            Measure::Dread => {
                return Some(Milli::from_units(self.world.resource::<Dread>().at(team.id, condition.at?).into()));
            }
            Measure::Uses => {
                self.world.resource::<Levers>()[team.id].uses.get(&condition.lever?).map_or(0, |&it| it as usize)
            }
            Measure::Buildings => buildings.filter(|(_, it)| it.is_working(it.kind)).count(),
            Measure::Sites => buildings.count(),
            Measure::Flags => flags.count(),
            Measure::Staff if condition.building.is_some() => buildings.map(|(it, _)| usize::from(it.wanted)).sum(),
            Measure::Staff => flags.map(|(it, _)| usize::from(it.wanted)).sum(),
            Measure::Forbidden => cells_of(team.area(AreaKind::Forbid)),
            Measure::Wheat => cells_of(land.ripe(Resource::Wheat)),
            Measure::Starved => team.tally.starved as usize,
            Measure::Objectives => {
                let objectives = self.world.get_resource::<RunningScript>()?.objectives();
                let met = objectives.filter(|&(it, standing)| standing == Standing::Met && !it.optional);
                met.filter(|(it, _)| it.side == Some(team.id.0)).count()
            }
            Measure::Quit => team.has_quit.into(),
            Measure::Deaths => team.tally.deaths as usize,
            Measure::Deliveries => team.tally.deliveries as usize,
            Measure::Routs => self.world.resource::<Groups>().rout_count(team.id) as usize,
            Measure::Mood => return self.mood(team.id, condition.commanders_emotion()?),
        };
        Some(Milli::from_units(1000 * count as i64))
    }

    fn employer<T: Component>(&self, entity: Entity) -> Option<(&'w Employer, &'w T)> {
        self.world.get(entity).zip(self.world.get(entity))
    }

    fn mood(&self, team: TeamId, emotion: Emotion) -> Option<Milli> {
        Some(self.world.get::<Feelings>(commander_of(self.world, team)?)?.exactly(emotion))
    }
}
