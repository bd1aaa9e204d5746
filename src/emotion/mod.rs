//! What a unit feels, and what that makes it do.
//!
//! Fear, frustration and the emotion map follow Olsen, Harrington and Siegelmann. Arousal and
//! temperament follow the Emotional Synthetic Forces report. `docs/models.md` has the rules.

mod action;
mod appraisal;
mod arousal;
mod catalogue;
mod comforts;
mod cues;
mod decision;
mod defined;
mod effects;
mod expression;
mod fear;
mod field;
mod frustration;
mod imposing;
mod levers;
mod maps;
mod memory;
mod morale;
mod reaction;
mod signals;
mod state;
mod stimulus;
mod temperament;
mod unit_settings;

use bevy_app::App;
use bevy_ecs::prelude::*;

pub use action::{Action, Actions, Windows};
pub use arousal::{Arousal, ArousalSettings};
pub use catalogue::{FEAR_COLOUR, FRUSTRATION_COLOUR, Levels, Model, UnitEmotion};
pub use cues::{Cues, Presence, Presences};
pub use decision::{Decision, Fate, decide};
pub use defined::{
    Cause, Causes, Circumstance, EmotionEffect, EmotionRules, EmotionSpec, EmotionSpecs, Emotions, Influence,
    MOST_EMOTIONS, Reach, Sign, TeamEmotionRules,
};
pub use expression::{Expression, Mood};
pub use fear::{Fear, FearCauses, FearSettings, NerveBonuses, Urge};
pub use field::{EmotionField, FULL};
pub use frustration::{Frustration, FrustrationSettings};
pub use imposing::set_levels;
pub use levers::{Call, Lever, LeverKind, Levers, Muster, Objection, Pull, TeamLevers};
pub use maps::{EmotionMaps, MapSettings, TeamMaps};
pub use memory::{Memories, Place};
pub use morale::{Banner, DREAD_COLOUR, Dread, Group, Groups, Morale, MoraleSettings, Pressure, Rout, SPIRIT};
pub use signals::{Onset, Reactions, Report, Signals};
pub use state::{EmotionState, change_settings, set_up};
pub use stimulus::{ActiveStimulus, Channel, Stimuli, Stimulus};
pub use temperament::{Mix, Temperament};
pub use unit_settings::{TeamEmotionSettings, UnitEmotionSettings};

use self::comforts::Comforts;
use crate::base::{Phase, TICKS_PER_SECOND, TickSchedule, every, every_at};
use crate::colony::{SENSE_PERIOD, Unit};

/// Every unit has these, whether or not its personality ever stirs them.
#[derive(Component, Default)]
#[require(Cues, Fear, Frustration, Arousal, Stimuli, Memories, Decision, Emotions, Influence, Morale)]
struct HasEmotions;

/// The units' own part of `Phase::React`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reacting;

/// The units' own part of `Phase::Appraise`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Appraising;

/// The units' own part of `Phase::Effects`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Affecting;

/// Feelings in a colony: they arise from what happens, and change what units do.
pub fn plugin(app: &mut App) {
    app.add_plugins(feelings_plugin).init_resource::<Comforts>().add_systems(
        TickSchedule,
        (
            reaction::react.in_set(Phase::React).in_set(Reacting),
            (
                defined::forget_on_changing_sides,
                levers::pull_levers,
                morale::follow_events,
                appraisal::appraise_facts,
                (comforts::draw_comforts, cues::read_cues).chain().run_if(every(SENSE_PERIOD)),
                morale::review_groups.run_if(every_at(morale::PERIOD, 7)),
                morale::fade_dread.run_if(every(morale::DREAD_PERIOD)),
                morale::give_up.run_if(every(TICKS_PER_SECOND)),
            )
                .chain()
                .in_set(Phase::Appraise)
                .in_set(Appraising),
            effects::apply_effects.run_if(every_at(arousal::PERIOD, 1)).in_set(Phase::Effects).in_set(Affecting),
        ),
    );
}

/// Only the step from [`Cues`] and [`Stimuli`] to feelings. A probe runs this by itself.
pub fn feelings_plugin(app: &mut App) {
    app.register_required_components::<Unit, HasEmotions>()
        .init_resource::<NerveBonuses>()
        .init_resource::<Presences>()
        .add_systems(
            TickSchedule,
            (
                (
                    (fear::feel_fear, frustration::feel_frustration).chain().run_if(unit_settings::any_team_is_due),
                    arousal::feel_arousal.run_if(every(arousal::PERIOD)),
                    defined::feel_emotions.run_if(every(defined::PERIOD)),
                )
                    .chain()
                    .in_set(Phase::Feel),
                (
                    maps::diffuse.run_if(unit_settings::any_team_is_due),
                    defined::spread_emotions.run_if(every(defined::PERIOD)),
                )
                    .chain()
                    .in_set(Phase::Diffuse),
            ),
        );
}
