//! Appraisal triggers: each turns one source into an emotion.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    AppraisalEvents, Aspect, CommanderEmotionSettings, CommanderEmotions, Condition, Emotion, Feelings, Journal, Note,
    Outlook, Rank, Source,
};
use crate::base::{Clock, Milli, TICKS_PER_SECOND, TeamId, Tick, halve};
use crate::files::{Checker, choices, settings};

/// The share of a threat's fear that coping at its best takes away.
const MOST_RELIEF: Milli = Milli::new(0.75);
const HABIT_HALF_LIFE: Tick = 180 * TICKS_PER_SECOND;
pub(super) const MOST_CONDITIONS: usize = 20;

choices! {
    pub enum Reading {
        /// As its source is described.
        Usual,
        /// It helps: happiness.
        Good,
        /// It may harm: fear, which coping lessens.
        Threat,
        /// It has harmed: anger if it can cope, and sadness if not.
        Loss,
    }
}

choices! {
    pub enum Factor {
        /// The base intensity as it is.
        One,
        /// The game state, from 0 to 1.
        GameState,
        /// 1 less the game state.
        Trouble,
        /// 0.2, 0.4, 0.6, 0.8 and 1 for a lead in swarms of -2 to +2.
        Lead,
        /// The mean rank of production and key buildings, which can spend an income, from 0 to 1.
        Spending,
        /// How far the last taunt was true, and fresh, from 0 to 1.
        Sting,
    }
}

settings! {
    pub struct Appraisal {
        /// Set it to false to remove a standard trigger.
        enabled: bool = true;
        /// What sets it off. A new trigger must give this.
        source: Option<Source> = None;
        /// How the commander takes it, and so which emotion follows.
        reading: Reading = Reading::Usual;
        /// All of these must hold.
        conditions: Vec<Condition> = Vec::new();
        /// The intensity before the factor.
        base: Milli = Milli::new(100.0), in 0..=1000;
        /// What scales the intensity.
        factor: Factor = Factor::One;
        /// It can cope with a loss if any of these ranks normal or high. Their mean rank lessens a threat.
        copes_with: Vec<Aspect> = Vec::new();
        /// The seconds before it can fire again.
        cooldown: Milli = Milli::ZERO, in 0..=3600;
    } and check_parts
}

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct AppraisalTrigger {
    pub team: TeamId,
    pub name: String,
    /// Saved with the personality.
    #[serde(skip)]
    pub spec: Appraisal,
    ready_at: Tick,
    /// The level of its lasting threat that it has answered, and what is left of the fear from it.
    level: u8,
    residue: i64,
    /// The share of its force that its good news had lost, in thousandths, and when.
    #[serde(default)]
    wear: (u16, Tick),
}

impl Appraisal {
    fn check_parts(&self, checker: &mut Checker) {
        if self.source.is_none() {
            let standard: Vec<_> =
                <Self as crate::files::Standard>::standard().into_iter().map(|(name, _)| name).collect();
            let hint = checker.nearest_to_here(&standard);
            checker.refuse(
                "source",
                format!("is missing; this is not a standard trigger's name{hint}, so it needs a source"),
            );
        } else if self.conditions.len().max(self.copes_with.len()) > MOST_CONDITIONS {
            checker.refuse("conditions", format!("a trigger takes up to {MOST_CONDITIONS} conditions and aspects"));
        }
    }

    /// The emotion, its intensity and, for a loss with a coping test, whether it can cope.
    fn intensity(
        &self,
        source: Source,
        outlook: &Outlook,
        settings: &CommanderEmotionSettings,
    ) -> (Emotion, Milli, Option<bool>) {
        let factor = match self.factor {
            Factor::One => 1000,
            Factor::GameState => outlook.game_state(&settings.game_state).0,
            Factor::Trouble => 1000 - outlook.game_state(&settings.game_state).0,
            Factor::Lead => 600 + 200 * i64::from(outlook.lead.clamp(-2, 2)),
            Factor::Sting => outlook.sting.0,
            Factor::Spending => outlook.strength_in(&[Aspect::Production, Aspect::KeyBuildings]).0,
        };
        let can_cope = self.copes_with.iter().any(|&aspect| outlook.rank(aspect) >= Rank::Normal);
        let (emotion, share, coped) =
            match if self.reading == Reading::Usual { source.usual_reading() } else { self.reading } {
                Reading::Usual | Reading::Good => (Emotion::Happiness, 1000, None),
                Reading::Threat => {
                    (Emotion::Fear, 1000 - MOST_RELIEF.of(outlook.strength_in(&self.copes_with).0), None)
                }
                Reading::Loss if can_cope => (Emotion::Anger, 1000, Some(true)),
                Reading::Loss => (Emotion::Sadness, 1000, (!self.copes_with.is_empty()).then_some(false)),
            };
        let expected = settings.surprise.of(2 * outlook.expectation.0);
        let against_expectation =
            Milli::from_units(if emotion == Emotion::Happiness { 1000 - expected } else { 1000 + expected }.max(0));
        let intensity =
            against_expectation.of(settings.sensitivity_to(emotion).of(self.base.0 * factor * share / 1_000_000));
        // The thesis truncates to whole points.
        (emotion, Milli::from_units(intensity / 1000 * 1000), coped)
    }
}

impl AppraisalTrigger {
    pub(super) fn new(team: TeamId, name: String, spec: Appraisal) -> Self {
        Self { team, name, spec, ready_at: 0, level: 0, residue: 0, wear: (0, 0) }
    }

    fn fire(
        &mut self,
        source: Source,
        (emotions, outlook, feelings, appraisal_events, journal): &mut AppraisalItem,
        now: Tick,
    ) -> bool {
        if now < self.ready_at || !outlook.meets(&self.spec.conditions, &emotions.settings.game_state, feelings, now) {
            return false;
        }
        let (emotion, mut intensity, coped) = self.spec.intensity(source, outlook, &emotions.settings);
        if emotion == Emotion::Happiness {
            let freshness =
                1000 - halve(self.wear.0.min(1000).into(), now.saturating_sub(self.wear.1), HABIT_HALF_LIFE);
            intensity.0 = intensity.0 * freshness / 1000;
            self.wear = ((1000 - freshness + emotions.settings.habituation.of(freshness)) as u16, now);
        } else {
            feelings.change(Emotion::Happiness, Milli::from_units(-emotions.settings.sobering.of(intensity.0)));
        }
        let rise = feelings.change(emotion, intensity);
        self.residue += if source.is_lasting() && emotion == Emotion::Fear { rise.0 } else { 0 };
        self.ready_at = now + self.spec.cooldown.of(TICKS_PER_SECOND.into()) as Tick;
        appraisal_events.stirred = true;
        appraisal_events.occasions.extend(source.occasion());
        journal.count_appraisal(&self.name);
        journal.write(
            now,
            Note::Stirred { source, trigger: self.name.clone(), emotion, by: (intensity.0 / 1000) as u32, coped },
        );
        true
    }

    /// Fear comes with each level that a lasting threat gains, and what is left of it goes with each that it loses.
    fn follow(&mut self, source: Source, mind: &mut AppraisalItem, now: Tick) {
        let level = mind.1.threats.get(&source).copied().unwrap_or(0);
        while self.level < level && self.fire(source, mind, now) {
            self.level += 1;
        }
        if level < self.level {
            let lifted = self.residue * i64::from(self.level - level) / i64::from(self.level);
            (self.level, self.residue) = (level, self.residue - lifted);
            let (_, _, feelings, _, journal) = mind;
            let fall = -feelings.change(Emotion::Fear, Milli::from_units(-lifted)).0 / 1000;
            if fall > 0 {
                journal.write(now, Note::Relieved { source, by: fall as u32 });
            }
        }
    }
}

type AppraisalQuery<'a> =
    (&'a CommanderEmotions, &'a Outlook, &'a mut Feelings, &'a mut AppraisalEvents, &'a mut Journal);
type AppraisalItem<'a> =
    (&'a CommanderEmotions, &'a Outlook, Mut<'a, Feelings>, Mut<'a, AppraisalEvents>, Mut<'a, Journal>);

/// Emotions decay on each second, and then the triggers have their say in the order of their names.
pub(super) fn appraise(
    clock: Res<Clock>,
    mut minds: Query<AppraisalQuery>,
    mut triggers: Query<&mut AppraisalTrigger>,
) {
    let (now, is_second) = (clock.tick, clock.every(TICKS_PER_SECOND));
    for mut mind in &mut minds {
        mind.3.stirred = false;
        if !is_second && mind.3.sources.is_empty() {
            continue;
        }
        let (emotions, fear_before) = (mind.0, mind.2.exactly(Emotion::Fear).0);
        if is_second {
            for emotion in Emotion::ALL {
                mind.2.change(emotion, Milli::from_units(-emotions.settings.decay_of(emotion).0));
            }
        }
        let (fear, sources) = (mind.2.exactly(Emotion::Fear).0, std::mem::take(&mut mind.3.sources));
        let is_concerned = |it: &AppraisalTrigger| {
            it.team == emotions.team
                && it.spec.source.is_some_and(|source| source.is_lasting() || sources.contains(&source))
        };
        let mut concerned: Vec<_> = triggers.iter_mut().filter(|trigger| is_concerned(trigger)).collect();
        concerned.sort_by(|a, b| a.name.cmp(&b.name));
        // Each threat's part of the fear decays in step with the whole.
        concerned.iter_mut().for_each(|trigger| trigger.residue = trigger.residue * fear / fear_before.max(1));
        for trigger in &mut concerned {
            match trigger.spec.source {
                Some(source) if source.is_lasting() => trigger.follow(source, &mut mind, now),
                source => sources
                    .iter()
                    .filter(|&&it| Some(it) == source)
                    .for_each(|&it| _ = trigger.fire(it, &mut mind, now)),
            }
        }
    }
}
