//! A unit's defined emotions: how they rise, fade and spread.

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;
use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use super::{Cause, EmotionEffect, EmotionSpec, EmotionSpecs, Influence, MOST_EMOTIONS};
use crate::base::{Billionths, Clock, Milli, TICKS_PER_SECOND, TeamId, Tick, halve, parallel};
use crate::colony::{EntityIndex, Fact, Factors, Facts, Unit, UnitKind};
use crate::emotion::maps::{Sources, shuffle};
use crate::emotion::{EmotionMaps, FULL, Morale, TeamEmotionSettings};

/// The ticks between two updates.
pub const PERIOD: Tick = 5;
/// Levels are held this much finer than fear, so that a slow fade loses nothing to rounding.
const FINE: i32 = 1000;
/// With no cause, an emotion this near to rest is at rest.
const FAINTEST: i32 = 10 * FINE;

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Emotions {
    /// By slot: how far each lies above its rest.
    offsets: [i32; MOST_EMOTIONS],
    /// By slot: a bit for each effect that is in force.
    in_force: [u8; MOST_EMOTIONS],
    /// Each with the last tick on which it is on.
    causes: Vec<(Cause, Tick)>,
    /// Its effects in force are those that its levels call for.
    is_settled: bool,
}

/// Each team's definitions, worked out for the tick.
#[derive(Resource, Debug)]
pub struct EmotionRules(pub(in crate::emotion) Vec<TeamEmotionRules>);

#[derive(Debug)]
pub struct TeamEmotionRules {
    emotions: Vec<Rates>,
    /// The causes that move any of them.
    heeds: EnumMap<Cause, bool>,
}

/// For one update.
#[derive(Debug)]
struct Rates {
    slot: usize,
    rest: i32,
    gains: EnumMap<Cause, i32>,
    retention: Billionths,
    sympathy: Milli,
    effects: Vec<EmotionEffect>,
    /// The levels at which any of them begins or ends.
    thresholds: Vec<i32>,
}

impl std::ops::Index<TeamId> for EmotionRules {
    type Output = TeamEmotionRules;

    #[inline]
    fn index(&self, team: TeamId) -> &TeamEmotionRules {
        &self.0[team.index()]
    }
}

impl TeamEmotionRules {
    pub fn new(specs: &EmotionSpecs) -> Self {
        let rates = |(slot, _, spec): (usize, &str, &EmotionSpec)| {
            let mut gains = EnumMap::default();
            for (cause, points) in spec.causes.iter() {
                let gain = spec.sensitivity.of(points.0 * i64::from(FINE)) / i64::from(TICKS_PER_SECOND / PERIOD);
                gains[cause] = gain.clamp((-FULL * FINE).into(), (FULL * FINE).into()) as i32;
            }
            let unshared = (0..PERIOD).fold(Billionths::ONE.0, |left, _| left - spec.spreads.of(left));
            Rates {
                slot,
                rest: spec.rest.0 as i32 * FINE,
                gains,
                retention: Billionths::from_units(halve(
                    Billionths::ONE.0,
                    1000 * PERIOD,
                    spec.half_life.0 as u32 * TICKS_PER_SECOND,
                )),
                sympathy: Milli::from_units(1000 - unshared / 1_000_000),
                effects: spec.effects.clone(),
                thresholds: spec
                    .effects
                    .iter()
                    .flat_map(EmotionEffect::thresholds)
                    .collect::<BTreeSet<_>>()
                    .into_iter()
                    .collect(),
            }
        };
        let emotions: Vec<Rates> = specs.iter().map(rates).collect();
        Self { heeds: EnumMap::from_fn(|cause| emotions.iter().any(|it| it.gains[cause] != 0)), emotions }
    }

    #[inline]
    pub fn heeds(&self, cause: impl Into<Cause>) -> bool {
        self.heeds[cause.into()]
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.emotions.is_empty()
    }
}

impl Emotions {
    /// From 0 to [`FULL`].
    #[inline]
    pub fn level(&self, slot: usize, rest: Milli) -> i32 {
        (rest.0 as i32).saturating_add(self.offsets[slot] / FINE).clamp(0, FULL)
    }

    pub fn set_level(&mut self, slot: usize, rest: Milli, level: i32) {
        (self.offsets[slot], self.is_settled) = ((level.clamp(0, FULL) - rest.0 as i32) * FINE, false);
    }

    pub fn effects_in_force<'a>(&self, slot: usize, spec: &'a EmotionSpec) -> impl Iterator<Item = &'a EmotionEffect> {
        let bits = self.in_force[slot];
        spec.effects.iter().zip(0..u8::BITS).filter(move |&(_, bit)| bits >> bit & 1 == 1).map(|(effect, _)| effect)
    }

    /// Those that were on at the last update, or have come since.
    pub fn causes(&self) -> impl Iterator<Item = Cause> {
        self.causes.iter().map(|&(cause, _)| cause)
    }

    /// A cause that is already on is renewed, not doubled.
    #[inline]
    pub fn stir(&mut self, rules: &TeamEmotionRules, cause: impl Into<Cause>, until: Tick) {
        let cause = cause.into();
        if rules.heeds[cause] {
            match self.causes.iter_mut().find(|(known, _)| *known == cause) {
                Some((_, last)) => *last = until.max(*last),
                None => self.causes.push((cause, until)),
            }
        }
    }

    /// It is on for a second.
    #[inline]
    pub fn stir_by_event(&mut self, rules: &TeamEmotionRules, cause: impl Into<Cause>, now: Tick) {
        self.stir(rules, cause, now + TICKS_PER_SECOND - 1);
    }

    /// Carries each level over to its slot among new definitions.
    pub(in crate::emotion) fn redefine(&mut self, old: &EmotionSpecs, new: &EmotionSpecs) {
        let before = std::mem::take(self);
        for (slot, name, _) in new.iter() {
            if let Some(was) = old.slot_of(name) {
                (self.offsets[slot], self.in_force[slot]) = (before.offsets[was], before.in_force[was]);
            }
        }
        self.causes = before.causes;
    }

    /// True if its effects in force may have changed.
    #[inline]
    fn update(&mut self, rates: &Rates, kind: UnitKind, on_map: i32) -> bool {
        let (offset, rest) = (i64::from(self.offsets[rates.slot]), i64::from(rates.rest));
        let gain: i64 = self.causes.iter().map(|&(cause, _)| i64::from(rates.gains[cause])).sum();
        let caught = rates.sympathy.of((i64::from(on_map * FINE) - rest - offset).max(0));
        if offset | gain | caught == 0 && self.is_settled {
            return false;
        }
        let kept = if gain == 0 && offset.abs() < FAINTEST.into() { 0 } else { rates.retention.of(offset) };
        let level = (rest + kept + gain + caught).clamp(0, (FULL * FINE).into()) as i32;
        self.offsets[rates.slot] = level - rates.rest;
        // Most updates cross no threshold.
        let (was, is) = ((rest + offset) as i32 / FINE, level / FINE);
        if self.is_settled && !rates.thresholds.iter().any(|it| (was.min(is)..=was.max(is)).contains(it)) {
            return false;
        }
        let before = self.in_force[rates.slot];
        let applies = |(effect, bit): (&EmotionEffect, u32)| {
            u8::from(effect.applies(kind, level / FINE, before >> bit & 1 == 1)) << bit
        };
        self.in_force[rates.slot] = rates.effects.iter().zip(0..u8::BITS).map(applies).sum();
        self.in_force[rates.slot] != before
    }
}

pub(in crate::emotion) fn feel_emotions(
    clock: Res<Clock>,
    (rules, team_settings, maps): (Res<EmotionRules>, Res<TeamEmotionSettings>, Res<EmotionMaps>),
    mut units: Query<(&Unit, &mut Emotions, &mut Influence, &mut Factors)>,
) {
    parallel::for_each(&mut units, |(unit, emotions, mut influence, mut factors)| {
        let (emotions, fields) = (emotions.into_inner(), &maps[unit.team].defined);
        emotions.causes.retain(|&(_, until)| until >= clock.tick);
        let mut has_changed = !emotions.is_settled;
        for rates in &rules[unit.team].emotions {
            let field = fields[rates.slot].as_ref().filter(|_| unit.indoors.is_none());
            has_changed |= emotions.update(rates, unit.kind, field.map_or(0, |field| field.at(unit.cell)));
        }
        if has_changed {
            emotions.is_settled = true;
            (*influence, *factors) = Influence::of(emotions, &team_settings[unit.team].emotions, unit.kind);
        }
    });
}

/// A unit puts on the map only an emotion that is above its rest.
pub(in crate::emotion) fn spread_emotions(
    (clock, rules, team_settings): (Res<Clock>, Res<EmotionRules>, Res<TeamEmotionSettings>),
    mut maps: ResMut<EmotionMaps>,
    units: Query<(&Emotions, &Unit)>,
    mut sources: Local<Sources<MOST_EMOTIONS>>,
) {
    if maps.0.iter().all(|maps| maps.defined.iter().all(Option::is_none)) {
        return;
    }
    for (emotions, unit) in units.iter().filter(|(it, unit)| it.offsets != [0; MOST_EMOTIONS] && unit.indoors.is_none())
    {
        for rates in rules[unit.team].emotions.iter().filter(|it| it.sympathy.0 > 0 && emotions.offsets[it.slot] > 0) {
            let level = rates.rest.saturating_add(emotions.offsets[rates.slot]) / FINE;
            sources[unit.team.index()][rates.slot].push((unit.cell, level.min(FULL)));
        }
    }
    shuffle((*clock, &team_settings), || units.iter().map(|(_, unit)| unit), &mut sources);
    let teams = maps.0.iter_mut().zip(&team_settings.0).zip(&mut *sources);
    parallel::for_each_of(teams, units.count(), |((maps, settings), sources)| {
        for (field, sources) in maps.defined.iter_mut().zip(sources) {
            field.iter_mut().for_each(|field| settings.map.spread(field, sources, PERIOD));
            sources.clear();
        }
    });
}

/// Its new team has other emotions.
pub(in crate::emotion) fn forget_on_changing_sides(
    facts: Res<Facts>,
    entities: Res<EntityIndex>,
    mut units: Query<(&mut Emotions, &mut Influence, &mut Factors, &mut Morale)>,
) {
    for fact in facts.iter() {
        if let &Fact::UnitConverted { unit, .. } = fact
            && let Ok((mut emotions, mut influence, mut factors, mut morale)) = units.get_mut(entities.unit(unit))
        {
            (*emotions, *influence, *factors, *morale) = Default::default();
        }
    }
}
