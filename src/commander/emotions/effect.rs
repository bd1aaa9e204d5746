//! Effect triggers: each turns emotions into a change in how the commander plays.

use std::collections::{BTreeMap, VecDeque};

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::appraisal::MOST_CONDITIONS;
use super::{
    AppraisalEvents, Aspect, CommanderEmotions, Condition, Emotion, Feared, Feelings, Journal, Note, Occasion, Outlook,
    Rank,
};
use crate::base::{Cell, Clock, Milli, TICKS_PER_SECOND, TeamId, Tick};
use crate::colony::{Downfall, Teams};
use crate::commander::Drive;
use crate::emotion::NerveBonuses;
use crate::files::{Checker, Standard, choices, settings};

choices! {
    pub enum EffectKind {
        /// In a battle, with any emotion past the threshold, it fights on at felt odds of 50% or more, and else
        /// falls back to a swarm. At `strength` 1, each 100 of anger adds 7 points to the odds, and happiness 4; fear and
        /// sadness take the same away.
        FightOrRetreat,
        /// Aggressive if anger is past the threshold and leads fear and sadness. Passive if fear is past it and leads
        /// anger, or sadness is and leads anger and happiness. A change stands for `hold`.
        Stance,
        /// War flags and rallies land up to 1 cell off, and `strength` more for each 100 past the threshold.
        Mistarget,
        /// It leaves the match if `emotion` rose by more than the threshold within `hold`; unless happiness is the
        /// greater, or its army or its lead in swarms ranks high.
        RageQuit,
        /// Its orders a minute change by `strength` times themselves at an emotion of 1,000.
        Pace,
        /// It goes first for what it fears most: warriors and their barracks, towers, or raiders' schools.
        FocusFeared,
        /// It neither scouts nor upgrades.
        Forget,
        /// In a battle, it gives no orders anywhere else.
        Tunnel,
        /// The goals of `drive` gain `strength` times 100 in priority at an emotion of 1,000.
        ShiftPriority,
        /// What `drive` wants, in units and buildings, grows by `strength` times itself at an emotion of 1,000.
        /// `Conquest` instead makes do with an army smaller by that share.
        ShiftAmbition,
        /// The fear at which its units run rises by `strength` times 100 at an emotion of 1,000.
        ShiftNerve,
        /// It surrenders, if it faces ruin.
        Surrender,
        /// With three or more teams, it asks its nearest enemy for a truce, and accepts any offer of one.
        SeekTruce,
        /// It breaks a truce, and accepts none.
        BreakTruce,
    }
}

settings! {
    pub struct Effect {
        /// Set it to false to remove a standard trigger.
        enabled: bool = true;
        /// What it does. A new trigger must give this.
        effect: Option<EffectKind> = None;
        /// The emotion that drives it. `FightOrRetreat` and `Stance` weigh all four instead.
        emotion: Emotion = Emotion::Anger;
        /// Up to this, the commander plays as it would with no emotions.
        threshold: Milli = Milli::new(200.0), in 0..=1000;
        /// All of these must hold.
        conditions: Vec<Condition> = Vec::new();
        /// How strong it is. Below 0 it works the other way, where that has a meaning.
        strength: Milli = Milli::ONE, in -5..=5;
        /// The seconds between its checks.
        period: u32 = 1, in 1..=600;
        /// The seconds for which it stands once it has begun.
        hold: u32 = 0, in 0..=600;
        /// The drive that `ShiftPriority` or `ShiftAmbition` acts on.
        drive: Drive = Drive::Army;
    } and check_parts
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stance {
    Aggressive,
    Passive,
}

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct EffectTrigger {
    pub team: TeamId,
    pub name: String,
    /// Saved with the personality.
    #[serde(skip)]
    pub spec: Effect,
    /// What it now calls for, and since when.
    state: Option<Call>,
    changed_at: Option<Tick>,
    /// The emotion at each of the last seconds, for spotting a spike.
    recent: VecDeque<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Call {
    On,
    Fight,
    Retreat,
    Stance(Stance),
}

/// What all of a commander's effects now ask of it. The default is a commander with no emotions.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct EmotionEffects {
    pub stance: Option<Stance>,
    /// Under attack and in battle, the stance asks nothing.
    pub stance_is_suspended: bool,
    /// Whether it rates its army at least normal against the enemy's.
    pub dares: bool,
    pub fights_on: bool,
    /// The battle that it is falling back from.
    pub retreats_from: Option<Cell>,
    /// How far off a flag can land.
    pub scatter: u16,
    pub quits: bool,
    /// The share by which its orders a minute change.
    pub pace: Milli,
    pub focus: Option<Feared>,
    pub forgets: bool,
    /// The one place that it attends to.
    pub tunnel: Option<Cell>,
    pub priorities: BTreeMap<Drive, i16>,
    /// The share by which each drive's wants change.
    pub ambitions: BTreeMap<Drive, Milli>,
    /// Added to the fear at which its units run.
    pub nerve: Milli,
    pub seeks_truce: bool,
    pub breaks_truce: bool,
    pub surrenders: bool,
    /// Its stance stands at least until this tick.
    pub stance_until: Tick,
}

impl EmotionEffects {
    /// What a drive wants in this mood, where it would otherwise want `amount`.
    pub(in crate::commander) fn want(&self, drive: Drive, amount: u32) -> u32 {
        let shift =
            self.ambitions.get(&drive).map_or(0, |shift| if drive == Drive::Conquest { -shift.0 } else { shift.0 });
        (i64::from(amount) * (1000 + shift).max(100) / 1000) as u32
    }

    pub fn acts(&self, stance: Stance) -> bool {
        self.stance == Some(stance) && !self.stance_is_suspended
    }
}

impl Effect {
    fn check_parts(&self, checker: &mut Checker) {
        if self.effect.is_none() {
            let hint = checker.nearest_to_here(&Self::standard().into_iter().map(|(name, _)| name).collect::<Vec<_>>());
            checker.refuse(
                "effect",
                format!("is missing; this is not a standard trigger's name{hint}, so it needs an effect"),
            );
        } else if self.conditions.len() > MOST_CONDITIONS {
            checker.refuse("conditions", format!("a trigger takes up to {MOST_CONDITIONS}"));
        }
    }

    /// Emotions first colour its estimate of the odds, and then its appetite for the risk.
    fn felt_odds(&self, odds: Milli, feelings: &Feelings) -> Milli {
        let [happiness, sadness, anger, fear] = Emotion::ALL.map(|emotion| i64::from(feelings.of(emotion)));
        let estimate = (odds.0 + self.strength.of(4 * (anger + happiness - fear - sadness) / 10)).clamp(0, 1000);
        Milli::from_units((estimate + self.strength.of(3 * (anger - fear) / 10)).clamp(0, 1000))
    }

    fn stance(&self, feelings: &Feelings) -> Option<Stance> {
        let [happiness, sadness, anger, fear] = Emotion::ALL.map(|emotion| feelings.exactly(emotion));
        if anger > self.threshold.max(fear).max(sadness) {
            Some(Stance::Aggressive)
        } else {
            (fear > self.threshold.max(anger) || sadness > self.threshold.max(anger).max(happiness))
                .then_some(Stance::Passive)
        }
    }
}

impl EffectTrigger {
    pub(super) fn new(team: TeamId, name: String, spec: Effect) -> Self {
        Self { team, name, spec, state: None, changed_at: None, recent: VecDeque::from([0]) }
    }

    pub fn is_active(&self) -> bool {
        self.state.is_some()
    }

    fn call(
        &self,
        kind: EffectKind,
        emotions: &CommanderEmotions,
        outlook: &Outlook,
        feelings: &Feelings,
    ) -> Option<Call> {
        let (spec, level) = (&self.spec, feelings.exactly(self.spec.emotion));
        match kind {
            EffectKind::FightOrRetreat => {
                let battle =
                    outlook.battle.filter(|_| Emotion::ALL.iter().any(|&it| feelings.exactly(it) > spec.threshold))?;
                Some(if spec.felt_odds(battle.odds, feelings).0 >= 500 { Call::Fight } else { Call::Retreat })
            }
            EffectKind::Stance if outlook.under_attack || outlook.battle.is_some() => self.state,
            EffectKind::Stance => spec.stance(feelings).map(Call::Stance),
            EffectKind::RageQuit => {
                let has_spiked = level.0 - self.recent.iter().min()? > spec.threshold.0;
                let has_hope = feelings.exactly(Emotion::Happiness) > level
                    || [Aspect::Army, Aspect::SwarmLead].iter().any(|&aspect| outlook.rank(aspect) == Rank::High);
                self.state.or((has_spiked && !has_hope && emotions.may_quit).then_some(Call::On))
            }
            EffectKind::Surrender if !outlook.is_ruined => self.state,
            EffectKind::Tunnel if outlook.battle.is_none() => None,
            _ => (level > spec.threshold).then_some(Call::On),
        }
    }

    /// Gives the new call, if it has changed.
    fn check(
        &mut self,
        kind: EffectKind,
        emotions: &CommanderEmotions,
        outlook: &Outlook,
        feelings: &Feelings,
        now: Tick,
    ) -> Option<Option<Call>> {
        let is_spike = kind == EffectKind::RageQuit;
        let is_held = !is_spike && self.changed_at.is_some_and(|when| now < when + self.spec.hold * TICKS_PER_SECOND);
        // A spike is looked for as it happens, before a second's decay can hide it.
        let is_due = is_spike || now.is_multiple_of(self.spec.period * TICKS_PER_SECOND);
        let call = (is_due && !is_held).then(|| {
            let applies = outlook.meets(&self.spec.conditions, &emotions.settings.game_state, feelings, now);
            self.call(kind, emotions, outlook, feelings).filter(|_| applies)
        });
        if is_spike && now.is_multiple_of(TICKS_PER_SECOND) {
            self.recent.push_back(feelings.exactly(self.spec.emotion).0);
            self.recent.drain(..self.recent.len().saturating_sub(self.spec.hold.max(1) as usize));
        }
        let call = call.filter(|&call| call != self.state)?;
        (self.state, self.changed_at) = (call, (call.is_some() || kind == EffectKind::Stance).then_some(now));
        Some(call)
    }

    fn announce(
        &self,
        kind: EffectKind,
        outlook: &Outlook,
        feelings: &Feelings,
    ) -> Option<(Option<&str>, Note, Option<Occasion>)> {
        Some(match (kind, self.state) {
            (_, Some(call @ (Call::Fight | Call::Retreat))) => {
                let (odds, fights) = (outlook.battle?.odds, call == Call::Fight);
                let note = Note::Weighed { odds, felt: self.spec.felt_odds(odds, feelings), fights };
                (Some(if fights { "fight" } else { "retreat" }), note, (!fights).then_some(Occasion::Retreating))
            }
            (_, Some(Call::Stance(Stance::Aggressive))) => {
                (Some("aggressive"), Note::Stance(Some(Stance::Aggressive)), Some(Occasion::Aggressive))
            }
            (_, Some(Call::Stance(Stance::Passive))) => {
                (Some("passive"), Note::Stance(Some(Stance::Passive)), Some(Occasion::Passive))
            }
            (EffectKind::Stance, None) => (None, Note::Stance(None), None),
            (EffectKind::RageQuit, Some(_)) => (Some("rage_quit"), Note::Quit, Some(Occasion::RageQuit)),
            // It counts when a flag goes astray, not when its hand starts to shake.
            (EffectKind::Mistarget, _) | (_, None) => return None,
            (_, Some(Call::On)) => {
                let Effect { emotion, strength, drive, .. } = self.spec;
                (
                    Some(&self.name),
                    Note::Swayed { kind, emotion, level: feelings.of(emotion), is_raised: strength.0 >= 0, drive },
                    None,
                )
            }
        })
    }

    fn apply_to(&self, kind: EffectKind, outlook: &Outlook, feelings: &Feelings, effects: &mut EmotionEffects) {
        let Some(call) = self.state else { return };
        let (spec, level) = (&self.spec, i64::from(feelings.of(self.spec.emotion)));
        let scaled = spec.strength.of(level);
        match kind {
            EffectKind::FightOrRetreat => {
                effects.fights_on |= call == Call::Fight;
                effects.retreats_from = outlook.battle.filter(|_| call == Call::Retreat).map(|battle| battle.cell);
            }
            EffectKind::Stance => {
                effects.stance = if let Call::Stance(stance) = call { Some(stance) } else { None };
                effects.stance_until = self.changed_at.unwrap_or(0) + spec.hold * TICKS_PER_SECOND;
            }
            EffectKind::Surrender => effects.surrenders = true,
            EffectKind::SeekTruce => effects.seeks_truce = true,
            EffectKind::BreakTruce => effects.breaks_truce = true,
            EffectKind::Mistarget => {
                effects.scatter = (1 + spec.strength.of(level - spec.threshold.0 / 1000) / 100).clamp(0, 50) as u16
            }
            EffectKind::RageQuit => effects.quits = true,
            EffectKind::Pace => effects.pace.0 = (effects.pace.0 + scaled).clamp(-900, 5000),
            EffectKind::FocusFeared => effects.focus = Some(outlook.feared),
            EffectKind::Forget => effects.forgets = true,
            EffectKind::Tunnel => effects.tunnel = outlook.battle.map(|battle| battle.cell),
            EffectKind::ShiftPriority => {
                let shift = effects.priorities.entry(spec.drive).or_default();
                *shift = (*shift + (scaled / 10) as i16).clamp(-100, 100);
            }
            EffectKind::ShiftAmbition => {
                let shift = effects.ambitions.entry(spec.drive).or_default();
                shift.0 = (shift.0 + scaled).clamp(-5000, 5000);
            }
            EffectKind::ShiftNerve => effects.nerve.0 = (effects.nerve.0 + 100 * scaled).clamp(-100_000, 100_000),
        }
    }
}

pub(super) fn take_effect(
    clock: Res<Clock>,
    mut nerves: ResMut<NerveBonuses>,
    mut minds: Query<(
        &CommanderEmotions,
        &Outlook,
        &Feelings,
        &mut AppraisalEvents,
        &mut Journal,
        &mut EmotionEffects,
    )>,
    mut triggers: Query<&mut EffectTrigger>,
) {
    for (emotions, outlook, feelings, mut appraisal_events, mut journal, mut effects) in &mut minds {
        if !clock.every(TICKS_PER_SECOND) && !appraisal_events.stirred {
            continue;
        }
        let stance_is_suspended = outlook.under_attack || outlook.battle.is_some();
        *effects = EmotionEffects {
            stance_is_suspended,
            dares: outlook.rank(Aspect::ArmyOdds) >= Rank::Normal,
            ..EmotionEffects::default()
        };
        let mut own: Vec<_> = triggers.iter_mut().filter(|trigger| trigger.team == emotions.team).collect();
        own.sort_by(|a, b| a.name.cmp(&b.name));
        for mut trigger in own {
            let Some(kind) = trigger.spec.effect else { continue };
            if trigger.check(kind, emotions, outlook, feelings, clock.tick).is_some()
                && let Some((count, note, occasion)) = trigger.announce(kind, outlook, feelings)
            {
                count.into_iter().for_each(|name| journal.count_effect(name));
                journal.write(clock.tick, note);
                appraisal_events.occasions.extend(occasion);
            }
            if trigger.is_active() && clock.every(TICKS_PER_SECOND) {
                journal.count_second(&trigger.name);
            }
            trigger.apply_to(kind, outlook, feelings, &mut effects);
        }
        nerves.0[emotions.team.index()] = effects.nerve.0 as i32;
    }
}

/// Once a second.
pub(super) fn surrender(mut teams: ResMut<Teams>, minds: Query<(&CommanderEmotions, &EmotionEffects)>) {
    for (emotions, _) in minds.iter().filter(|(_, effects)| effects.surrenders) {
        teams[emotions.team].downfall.get_or_insert(Downfall::CommanderBroke);
    }
}
