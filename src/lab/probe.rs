//! A probe: the game's own emotion systems, on units that stand still and are told what they sense.

use bevy_app::App;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Deserializer, de};

use super::commander_script::{self, CommanderReading, CommanderScript};
use crate::base::{Billionths, Cell, Clock, Milli, TeamId, TeamSet, Tick, TickSchedule, Torus};
use crate::colony::{self, EntityIndex, MAX_UNITS, Progress, Rules, Unit, UnitKind};
use crate::commander::emotions;
use crate::emotion::{
    self, Action, ActiveStimulus, Arousal, Cause, Circumstance, Cues, Decision, EmotionMaps, Emotions, Influence,
    Levels, Stimuli, TeamEmotionRules, Temperament, UnitEmotion, UnitEmotionSettings,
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
    pub name: Cause,
    /// A count of enemies or friends; for an input to arousal, a factor on its strength.
    #[serde(default = "one")]
    pub amount: Milli,
    pub from: Tick,
    pub to: Tick,
}

/// One unit at the end of one tick, on the papers' scales.
#[derive(Clone, Debug)]
pub struct Reading<'a> {
    pub tick: Tick,
    pub unit: &'a str,
    /// In the order of [`UnitEmotionSettings::all`], so fear and frustration come first.
    pub emotions: Vec<Felt>,
    pub arousal: Billionths,
    /// What it would do about it, if anything.
    pub reaction: Option<Action>,
}

#[derive(Clone, Copy, Debug)]
pub struct Felt {
    pub level: Milli,
    /// Where the unit stands, if the emotion spreads.
    pub on_map: Option<Milli>,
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

type Senses<'a> = (Mut<'a, Cues>, Mut<'a, Stimuli>, Mut<'a, Progress>, Mut<'a, Emotions>);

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
                    if [Circumstance::EnemySeen, Circumstance::FriendSeen].map(Cause::from).contains(&spell.name)
                        && spell.amount.0 % 1000 != 0
                    {
                        checker.refuse("amount", "counts units, so it must be a whole number");
                    }
                });
            }
        });
    }

    /// Tells the unit what it senses in this tick.
    fn prompt(&self, now: Tick, rules: &TeamEmotionRules, (mut cues, mut stimuli, mut progress, mut emotions): Senses) {
        let active =
            || self.stimuli.iter().filter(|spell| (spell.from..=spell.to).contains(&now) && spell.amount.0 > 0);
        let count = |input: Circumstance| {
            active().filter(|spell| spell.name == input.into()).map(|spell| spell.amount.0 / 1000).sum::<i64>().min(200)
                as u8
        };
        let is_on = |input: Circumstance| active().any(|spell| spell.name == input.into());
        (cues.threats, cues.adjacent_threats) = (count(Circumstance::EnemySeen), count(Circumstance::EnemySeen));
        cues.friends = 1 + count(Circumstance::FriendSeen);
        cues.threatened_at = if cues.threats > 0 { Some(now) } else { cues.threatened_at };
        (cues.damaged, cues.famished) = (is_on(Circumstance::Damaged), is_on(Circumstance::Famished));
        (cues.sheltered, cues.rallied) = (is_on(Circumstance::Sheltered), is_on(Circumstance::Rallied));
        progress.blocked_since = is_on(Circumstance::Stuck).then(|| progress.blocked_since.unwrap_or(now));
        for spell in active() {
            emotions.stir(rules, spell.name, now);
            if let Cause::Stimulus(stimulus) = spell.name {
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
        let mut senses = world.query::<(&mut Cues, &mut Stimuli, &mut Progress, &mut Emotions)>();
        let emotion_rules = TeamEmotionRules::new(&personality.units.emotions);
        let mut minds = world.query::<(&Unit, Levels, &Influence, &Arousal, &mut Decision)>();
        for tick in 1..=self.ticks {
            world.resource_mut::<Clock>().tick = tick;
            for (subject, &entity) in self.units.iter().zip(&entities) {
                if let Ok(senses) = senses.get_mut(&mut world, entity) {
                    subject.prompt(tick, &emotion_rules, senses);
                }
            }
            commander.iter().for_each(|&(commander_script, entity)| commander_script.prompt(&mut world, entity, tick));
            world.run_schedule(TickSchedule);
            for (subject, &entity) in self.units.iter().zip(&entities) {
                let maps = &world.resource::<EmotionMaps>()[TeamId(0)];
                let on_map = |emotion: UnitEmotion| {
                    emotion.map(maps).map(|field| Milli::from_units(field.at(subject.at).into()))
                };
                let on_maps: Vec<_> = personality.units.all().map(on_map).collect();
                let Ok((unit, levels, influence, arousal, mut decision)) = minds.get_mut(&mut world, entity) else {
                    continue;
                };
                let urges = decision.urges(&personality.units, (levels.0, levels.1, influence), tick);
                emotion::decide(&mut decision, (unit, arousal, &personality.units), urges, false, tick);
                let felt = |(emotion, on_map): (UnitEmotion, _)| Felt {
                    level: Milli::from_units(emotion.level(levels).into()),
                    on_map,
                };
                let emotions = personality.units.all().zip(on_maps).map(felt).collect();
                let reaction = Some(decision.chosen).filter(|&action| action != Action::Work);
                let (unit, arousal) = (&*subject.name, arousal.level);
                read(Row::Unit(Reading { tick, unit, emotions, arousal, reaction }))?;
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
        colony::set_up(&mut world, &map, rules, 1, &[TeamSet::from_iter([TeamId(0)])], TeamSet::default());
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
