//! The commander's part of a probe: the events that it is fed, and how things stand for it.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use serde::Deserialize;

use super::probe::MOST_TICKS;
use crate::base::{Cell, Milli, TeamId, Tick};
use crate::commander::emotions::{
    self, AppraisalEvents, Aspect, Clash, CommanderEmotionSettings, CommanderEmotions, EmotionEffects, Feelings,
    Journal, Note, Outlook, Rank, Source, Stance,
};
use crate::files::{Checker, Validate};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CommanderScript {
    pub events: Vec<Event>,
    pub states: Vec<State>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Event {
    pub source: Source,
    pub at: Tick,
    /// The last tick of a lasting threat; without it, the threat stays.
    #[serde(default)]
    pub until: Option<Tick>,
}

/// How things stand from a tick on. What it leaves out stays as it was, at first with every aspect
/// normal, no lead and no battle.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct State {
    pub from: Tick,
    pub lead: Option<i32>,
    pub ranks: BTreeMap<Aspect, Rank>,
    pub under_attack: Option<bool>,
    /// Only a ruined commander surrenders.
    pub ruined: Option<bool>,
    /// Its chance in a battle, from 0 to 1, which begins one.
    pub odds: Option<Milli>,
    /// False ends the battle.
    pub in_battle: Option<bool>,
}

#[derive(Clone, Debug)]
pub struct CommanderReading<'a> {
    pub tick: Tick,
    pub feelings: Feelings,
    /// The effects that are in force.
    pub effects: Vec<&'static str>,
    /// What it felt or decided in this tick.
    pub notes: Vec<&'a Note>,
}

pub(super) fn appoint(world: &mut World, settings: &CommanderEmotionSettings) -> Entity {
    let entity = world.spawn_empty().id();
    emotions::attach_emotions(
        world,
        entity,
        CommanderEmotions { team: TeamId(0), settings: settings.clone(), may_quit: true },
    );
    entity
}

impl CommanderScript {
    pub(super) fn prompt(&self, world: &mut World, commander: Entity, now: Tick) {
        if let Some(mut outlook) = world.get_mut::<Outlook>(commander) {
            self.states.iter().filter(|state| state.from.max(1) == now).for_each(|state| state.apply(&mut outlook));
            outlook.threats.clear();
            for event in self
                .events
                .iter()
                .filter(|it| it.source.is_lasting() && (it.at..=it.until.unwrap_or(now)).contains(&now))
            {
                let level = outlook.threats.entry(event.source).or_default();
                *level = level.saturating_add(1);
            }
        }
        if let Some(mut appraisal_events) = world.get_mut::<AppraisalEvents>(commander) {
            // A threat's end is news too, so that its fear goes on that very tick.
            let is_news = |event: &&Event| event.at == now || event.source.is_lasting() && event.until == Some(now - 1);
            appraisal_events.sources.extend(self.events.iter().filter(is_news).map(|event| event.source));
        }
    }
}

impl State {
    fn apply(&self, outlook: &mut Outlook) {
        if let Some(lead) = self.lead {
            outlook.set_lead(lead);
        }
        self.ranks.iter().for_each(|(&aspect, rank)| outlook.aspects[aspect] = rank.typical());
        outlook.under_attack = self.under_attack.unwrap_or(outlook.under_attack);
        outlook.is_ruined = self.ruined.unwrap_or(outlook.is_ruined);
        let battle = self.odds.map(|odds| Clash { cell: Cell::default(), odds }).or(outlook.battle);
        outlook.battle = battle.filter(|_| self.in_battle != Some(false));
    }
}

impl Validate for CommanderScript {
    fn validate(&self, checker: &mut Checker) {
        checker.within("events", |checker| self.events.validate(checker));
        checker.within("states", |checker| self.states.validate(checker));
    }
}

impl Validate for Event {
    fn validate(&self, checker: &mut Checker) {
        checker.range("at", &self.at, 1.0, MOST_TICKS);
        self.until.iter().for_each(|until| checker.range("until", until, self.at.into(), MOST_TICKS));
    }
}

impl Validate for State {
    fn validate(&self, checker: &mut Checker) {
        self.lead.iter().for_each(|lead| checker.range("lead", lead, -100.0, 100.0));
        self.odds.iter().for_each(|odds| checker.range("odds", odds, 0.0, 1.0));
        if self.in_battle == Some(true) && self.odds.is_none() {
            checker.refuse("in_battle", "a battle needs `odds`, from 0 to 1");
        }
    }
}

impl<'a> CommanderReading<'a> {
    pub(super) fn of(world: &'a World, commander: Entity, tick: Tick) -> Self {
        let emotion_effects = world.get::<EmotionEffects>(commander).cloned().unwrap_or_default();
        let effects = [
            ("fight", emotion_effects.fights_on),
            ("retreat", emotion_effects.retreats_from.is_some()),
            ("aggressive", emotion_effects.acts(Stance::Aggressive)),
            ("passive", emotion_effects.acts(Stance::Passive)),
            ("mistarget", emotion_effects.scatter > 0),
            ("rage_quit", emotion_effects.quits),
            ("pace", emotion_effects.pace.0 != 0),
            ("focus_feared", emotion_effects.focus.is_some()),
            ("forget", emotion_effects.forgets),
            ("tunnel", emotion_effects.tunnel.is_some()),
            ("shift_priority", !emotion_effects.priorities.is_empty()),
            ("shift_nerve", emotion_effects.nerve.0 != 0),
            ("surrender", emotion_effects.surrenders),
            ("seek_truce", emotion_effects.seeks_truce),
            ("break_truce", emotion_effects.breaks_truce),
        ];
        let notes = world.get::<Journal>(commander).into_iter().flat_map(|journal| &journal.notes);
        Self {
            tick,
            feelings: world.get(commander).copied().unwrap_or_default(),
            effects: effects.into_iter().filter(|&(_, is_on)| is_on).map(|(name, _)| name).collect(),
            notes: notes.filter(|&&(when, _)| when == tick).map(|(_, note)| note).collect(),
        }
    }
}
