//! A probe: the game's own emotion systems, on units that stand still and are told what they sense.

use bevy_app::App;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Deserializer, de};

use super::commander_script::{self, CommanderReading, CommanderScript};
use crate::base::{Billionths, Cell, Clock, Milli, TeamId, TeamSet, Tick, TickSchedule, Torus};
use crate::colony::{self, EntityIndex, MAX_UNITS, Progress, Rules, Unit, UnitKind};
use crate::commander::emotions;
use crate::emotion::{
    self, Action, ActiveStimulus, Arousal, Cues, Decision, EmotionMaps, Fear, Frustration, Stimuli, Stimulus,
    Temperament, UnitEmotionSettings,
};
use crate::files::{Checker, Validate, did_you_mean};
use crate::game::Personality;
use crate::map::Map;

pub(super) const MOST_TICKS: f64 = 1_000_000.0;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Script {
    #[serde(default = "smallest_size")]
    pub size: (u16, u16),
    pub ticks: Tick,
    #[serde(default)]
    pub units: Vec<Subject>,
    #[serde(default)]
    pub commander: Option<CommanderScript>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Subject {
    pub name: String,
    pub kind: UnitKind,
    pub at: Cell,
    /// Drawn from the personality's mix if it is not given.
    #[serde(default, deserialize_with = "temperament_by_code")]
    pub temperament: Option<Temperament>,
    #[serde(default)]
    pub arousal: Option<Billionths>,
    #[serde(default)]
    pub stimuli: Vec<StimulusPeriod>,
}

/// A stimulus that is on for exactly the ticks `from` to `to`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StimulusPeriod {
    pub name: Input,
    /// A count of enemies or friends; for an input to arousal, a factor on its strength.
    #[serde(default = "one")]
    pub amount: Milli,
    pub from: Tick,
    pub to: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    EnemySeen,
    FriendSeen,
    Damaged,
    Stuck,
    Famished,
    Sheltered,
    Rallied,
    Arousing(Stimulus),
}

/// One unit at the end of one tick, on the papers' scales.
#[derive(Clone, Debug)]
pub struct Reading<'a> {
    pub tick: Tick,
    pub unit: &'a str,
    pub fear: Milli,
    pub frustration: Milli,
    pub map_fear: Milli,
    pub map_frustration: Milli,
    pub arousal: Billionths,
    /// What it would do about it, if anything.
    pub reaction: Option<Action>,
}

/// Whoever is being probed, at the end of one tick.
#[derive(Clone, Debug)]
pub enum Row<'a> {
    Unit(Reading<'a>),
    Commander(CommanderReading<'a>),
}

fn smallest_size() -> (u16, u16) {
    (Torus::MIN_SIDE, Torus::MIN_SIDE)
}

fn one() -> Milli {
    Milli::ONE
}

fn by_name<'de, D: Deserializer<'de>, T: Copy>(
    deserializer: D,
    what: &str,
    choices: &[(&str, T)],
) -> Result<T, D::Error> {
    let typed = String::deserialize(deserializer)?;
    let names = || choices.iter().map(|&(name, _)| name);
    choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(typed.trim())).map(|&(_, choice)| choice).ok_or_else(
        || {
            let allowed = names().collect::<Vec<_>>().join(", ");
            de::Error::custom(format!("unknown {what} `{typed}`{}; allowed: {allowed}", did_you_mean(&typed, names())))
        },
    )
}

fn temperament_by_code<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Temperament>, D::Error> {
    by_name(deserializer, "temperament", &Temperament::ALL.map(|it| (it.code(), Some(it))))
}

impl<'de> Deserialize<'de> for Input {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut choices = vec![
            ("enemy_seen", Self::EnemySeen),
            ("friend_seen", Self::FriendSeen),
            ("damaged", Self::Damaged),
            ("stuck", Self::Stuck),
            ("famished", Self::Famished),
            ("sheltered", Self::Sheltered),
            ("rallied", Self::Rallied),
        ];
        choices.extend(Stimulus::ALL.iter().map(|&stimulus| (stimulus.name(), Self::Arousing(stimulus))));
        by_name(deserializer, "stimulus", &choices)
    }
}

impl Validate for Script {
    fn validate(&self, checker: &mut Checker) {
        let (width, height) = self.size;
        checker.range("size", &[width, height], Torus::MIN_SIDE.into(), Torus::MAX_SIDE.into());
        checker.range("ticks", &self.ticks, 1.0, MOST_TICKS);
        checker.within("commander", |checker| self.commander.validate(checker));
        if self.units.len() > MAX_UNITS as usize {
            checker.refuse("units", format!("has {} units; the limit is {MAX_UNITS}", self.units.len()));
        }
        for (index, unit) in self.units.iter().enumerate() {
            checker.within("units", |checker| checker.within(index, |checker| unit.check(self.size, checker)));
        }
    }
}

impl Subject {
    fn check(&self, (width, height): (u16, u16), checker: &mut Checker) {
        checker.within("at", |checker| {
            checker.range(0, &self.at.x, 0.0, f64::from(width) - 1.0);
            checker.range(1, &self.at.y, 0.0, f64::from(height) - 1.0);
        });
        self.arousal.iter().for_each(|arousal| checker.range("arousal", arousal, 0.0, 1.0));
        checker.within("stimuli", |checker| {
            for (index, spell) in self.stimuli.iter().enumerate() {
                checker.within(index, |checker| {
                    checker.range("amount", &spell.amount, 0.0, 100.0);
                    checker.range("from", &spell.from, 0.0, MOST_TICKS);
                    checker.range("to", &spell.to, spell.from.into(), MOST_TICKS);
                    if matches!(spell.name, Input::EnemySeen | Input::FriendSeen) && spell.amount.0 % 1000 != 0 {
                        checker.refuse("amount", "counts units, so it must be a whole number");
                    }
                });
            }
        });
    }

    /// Tells the unit what it senses in this tick.
    fn prompt(&self, now: Tick, cues: &mut Cues, stimuli: &mut Stimuli, progress: &mut Progress) {
        let active =
            || self.stimuli.iter().filter(|spell| (spell.from..=spell.to).contains(&now) && spell.amount.0 > 0);
        let count = |input| {
            active().filter(|spell| spell.name == input).map(|spell| spell.amount.0 / 1000).sum::<i64>().min(200) as u8
        };
        let is_on = |input| active().any(|spell| spell.name == input);
        (cues.threats, cues.adjacent_threats) = (count(Input::EnemySeen), count(Input::EnemySeen));
        cues.friends = 1 + count(Input::FriendSeen);
        cues.threatened_at = if cues.threats > 0 { Some(now) } else { cues.threatened_at };
        (cues.damaged, cues.famished) = (is_on(Input::Damaged), is_on(Input::Famished));
        (cues.sheltered, cues.rallied) = (is_on(Input::Sheltered), is_on(Input::Rallied));
        progress.blocked_since = is_on(Input::Stuck).then(|| progress.blocked_since.unwrap_or(now));
        for spell in active() {
            if let Input::Arousing(stimulus) = spell.name {
                stimuli.feel(ActiveStimulus { stimulus, amount: spell.amount, until: now });
            }
        }
    }
}

impl Script {
    pub const FIELDS: [&str; 4] = ["size", "ticks", "units", "commander"];

    /// Gives `read` each unit's reading, and then the commander's, after each tick, and stops at its first error.
    pub fn run<E>(
        &self,
        personality: &Personality,
        rules: Rules,
        mut read: impl FnMut(Row) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut world, entities) = self.stage(&personality.units, rules);
        let commander = self
            .commander
            .as_ref()
            .map(|commander_script| (commander_script, commander_script::appoint(&mut world, &personality.commander)));
        let mut senses = world.query::<(&mut Cues, &mut Stimuli, &mut Progress)>();
        let mut minds = world.query::<(&Unit, &Fear, &Frustration, &Arousal, &mut Decision)>();
        for tick in 1..=self.ticks {
            world.resource_mut::<Clock>().tick = tick;
            for (subject, &entity) in self.units.iter().zip(&entities) {
                if let Ok((mut cues, mut stimuli, mut progress)) = senses.get_mut(&mut world, entity) {
                    subject.prompt(tick, &mut cues, &mut stimuli, &mut progress);
                }
            }
            commander.iter().for_each(|&(commander_script, entity)| commander_script.prompt(&mut world, entity, tick));
            world.run_schedule(TickSchedule);
            for (subject, &entity) in self.units.iter().zip(&entities) {
                let maps = &world.resource::<EmotionMaps>()[TeamId(0)];
                let on_map = [maps.fear.at(subject.at), maps.frustration.at(subject.at)];
                let Ok((unit, fear, frustration, arousal, mut decision)) = minds.get_mut(&mut world, entity) else {
                    continue;
                };
                let urges = decision.urges(&personality.units, fear, frustration, tick);
                emotion::decide(&mut decision, (unit, arousal, &personality.units), urges, false, tick);
                let [fear, frustration, map_fear, map_frustration] =
                    [fear.level, frustration.level, on_map[0], on_map[1]].map(|level| Milli::from_units(level.into()));
                let reaction = Some(decision.chosen).filter(|&action| action != Action::Work);
                let (unit, arousal) = (&*subject.name, arousal.level);
                read(Row::Unit(Reading {
                    tick,
                    unit,
                    fear,
                    frustration,
                    map_fear,
                    map_frustration,
                    arousal,
                    reaction,
                }))?;
            }
            if let Some((_, entity)) = commander {
                read(Row::Commander(CommanderReading::of(&world, entity, tick)))?;
            }
        }
        Ok(())
    }

    fn stage(&self, unit_settings: &UnitEmotionSettings, mut rules: Rules) -> (World, Vec<Entity>) {
        let mut app = App::empty();
        app.add_plugins((TickSchedule::plugin, emotion::feelings_plugin, emotions::feelings_plugin))
            .init_resource::<EntityIndex>()
            .init_resource::<colony::Facts>();
        let mut world = std::mem::take(app.world_mut());
        let map = Map { starts: vec![Cell::default()], ..Map::meadow(Torus::new(self.size.0, self.size.1)) };
        (rules.start.workers, rules.start.explorers, rules.start.warriors) = (0, 0, 0);
        colony::set_up(&mut world, &map, rules, 1, &[TeamSet::from_iter([TeamId(0)])]);
        emotion::set_up(&mut world, vec![unit_settings.clone()]);
        let entities = self.units.iter().map(|subject| {
            let id = colony::add_unit(&mut world, TeamId(0), subject.kind, subject.at);
            let level = subject.arousal.unwrap_or(Arousal::default().level);
            let entity = world.resource::<EntityIndex>().unit(id);
            world
                .entity_mut(entity)
                .insert(Arousal { level, temperament: subject.temperament, ..Arousal::default() })
                .id()
        });
        let entities = entities.collect();
        (world, entities)
    }
}
