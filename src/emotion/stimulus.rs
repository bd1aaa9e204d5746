//! The inputs to arousal.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::base::{Milli, Tick};
use crate::files::settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq, enum_map::Enum)]
pub enum Channel {
    Pain,
    Pleasure,
    Clarity,
    Confusion,
    Arousal,
}

/// Declares each stimulus once: its meaning, name, channel, strength, and the unit's words for it.
macro_rules! stimuli {
    ($( #[doc = $doc:literal] $variant:ident $field:ident: $channel:ident $strength:literal, $words:literal; )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, enum_map::Enum)]
        #[serde(rename_all = "snake_case")]
        pub enum Stimulus {
            $( #[doc = $doc] $variant, )*
        }

        settings! {
            pub struct Strengths {
                $( #[doc = $doc] $field: Milli = Milli::new($strength), in -1..=1; )*
            }
        }

        impl Stimulus {
            pub const ALL: &[Self] = &[$( Self::$variant ),*];

            pub fn name(self) -> &'static str {
                match self { $( Self::$variant => stringify!($field), )* }
            }

            pub fn meaning(self) -> &'static str {
                match self { $( Self::$variant => $doc, )* }
            }

            #[inline]
            pub fn channel(self) -> Channel {
                match self { $( Self::$variant => Channel::$channel, )* }
            }

            /// As the unit would put it.
            pub fn words(self) -> &'static str {
                match self { $( Self::$variant => $words, )* }
            }
        }

        impl Strengths {
            #[inline]
            pub fn of(&self, stimulus: Stimulus) -> Milli {
                match stimulus {
                    $( Stimulus::$variant => self.$field, )*
                }
            }
        }
    };
}

stimuli! {
    /// Pain: a blow lands on it.
    Hit hit: Pain 1.0, "I am being hit";
    /// Pain: a tower or an explorer fires at it.
    ShotAt shot_at: Pain 0.6, "I am being shot at";
    /// Pain: a friend in sight is hit.
    TeammateHit teammate_hit: Pain 0.5, "A friend is being hit";
    /// Pain: a friend in sight is killed.
    TeammateKilled teammate_killed: Pain 0.5, "A friend was killed";
    /// Pain: an enemy warrior or tower is in sight of it.
    SeenByEnemy seen_by_enemy: Pain 0.5, "The enemy can see me";
    /// Pain: there is fighting in sight.
    Shooting shooting: Pain 0.3, "There is fighting here";
    /// Pain: the threats in sight are more than its side's warriors.
    Outnumbered outnumbered: Pain 0.3, "We are outnumbered";
    /// Pain: a building of its side is hit in sight, or it is hungry with nowhere to eat.
    MissionInJeopardy mission_in_jeopardy: Pain 0.3, "The colony is in trouble";
    /// Pain, for the explorer temperaments only: it has long had nothing to do.
    Bored bored: Pain 0.1, "I am bored";
    /// Pleasure: the fear around it has died away.
    TeammatesSafe teammates_safe: Pleasure 0.2, "My friends are safe again";
    /// Pleasure: it delivered a load, or finished a lesson.
    SubgoalDone subgoal_done: Pleasure 0.15, "I got something done";
    /// Pleasure: an enemy unit or building fell in sight.
    EnemyDisabled enemy_disabled: Pleasure 0.15, "An enemy fell";
    /// Pleasure: the last threat left its sight.
    DangerPassed danger_passed: Pleasure 0.1, "The danger has passed";
    /// Pleasure: its report reached the commander.
    ReportHeard report_heard: Pleasure 0.1, "My report was heard";
    /// Clarity: it found the enemy, and no warrior or tower has seen it.
    Unseen unseen: Clarity 0.5, "I found them unseen";
    /// Clarity: the last enemy of any kind left its sight.
    NoEnemy no_enemy: Clarity 0.4, "No enemy is left here";
    /// Clarity: a flight, a retreat or taking cover shook off the threat.
    ResponseWorked response_worked: Clarity 0.4, "I got away";
    /// Clarity: the inn or hospital that it went to served it.
    ExpectationMet expectation_met: Clarity 0.25, "I got what I came for";
    /// Confusion: five or more threats are in sight.
    Overload overload: Confusion 0.5, "Too much is happening";
    /// Confusion: it is hit, or its friends are afraid, and it cannot see why.
    UnknownDanger unknown_danger: Confusion 0.4, "Something is wrong, and I cannot see what";
    /// Confusion: no hospital had room (3 times this), no inn had food (6 times), or its goal stayed blocked (once).
    ExpectationFailed expectation_failed: Confusion 0.1, "I did not get what I expected";
    /// Confusion: it was hit while running or taking cover.
    ResponseFailed response_failed: Confusion 0.2, "Running did not work";
    /// Confusion: an enemy warrior is right beside it.
    EnemyNear enemy_near: Confusion 0.2, "The enemy is upon me";
    /// Arousal: a shell bursts or a building falls nearby.
    LoudNoise loud_noise: Arousal 0.3, "A loud noise";
    /// Arousal: the map holds fear here, or it was hurt here before.
    DangerousLocation dangerous_location: Arousal 0.3, "This place is dangerous";
    /// Arousal: a friend shouted.
    Warning warning: Arousal 0.25, "A friend shouted a warning";
    /// Arousal: in danger, it is near a friendly tower or hospital.
    InCover in_cover: Arousal -0.2, "I am in cover";
    /// Arousal: the threats in sight are fewer than before.
    EnemyLeaves enemy_leaves: Arousal -0.2, "The enemy is thinning out";
    /// Arousal: more friends have come, or a rally was called here.
    SupportComing support_coming: Arousal -0.1, "Help is here";
    /// Arousal: five seconds have passed since the last threat, or a rally was called here.
    AllClear all_clear: Arousal -0.1, "All clear";
}

impl Stimulus {
    /// Whether it goes on for as long as something is so, and is not over in a moment.
    pub(super) fn is_a_state(self) -> bool {
        use Stimulus::*;
        matches!(
            self,
            SeenByEnemy
                | Outnumbered
                | Overload
                | EnemyNear
                | UnknownDanger
                | InCover
                | Bored
                | DangerousLocation
                | MissionInJeopardy
                | ExpectationFailed
        )
    }
}

/// The stimuli that act on a unit now.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Stimuli(Vec<ActiveStimulus>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ActiveStimulus {
    pub stimulus: Stimulus,
    /// Multiplies the stimulus's strength.
    pub amount: Milli,
    /// The last tick on which it acts.
    pub until: Tick,
}

impl Stimuli {
    pub fn iter(&self) -> impl Iterator<Item = &ActiveStimulus> {
        self.0.iter()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn has(&self, stimulus: Stimulus) -> bool {
        self.0.iter().any(|felt| felt.stimulus == stimulus)
    }

    /// A stimulus that already acts is renewed, not doubled.
    #[inline]
    pub fn feel(&mut self, felt: ActiveStimulus) {
        match self.0.iter_mut().find(|old| old.stimulus == felt.stimulus) {
            Some(old) => *old = felt,
            None => self.0.push(felt),
        }
    }

    pub(super) fn expire(&mut self, now: Tick) {
        self.0.retain(|felt| felt.until >= now);
    }
}
