//! A commander's emotions, after the EAIP thesis: appraisal triggers turn what happens into
//! happiness, sadness, anger and fear, and effect triggers turn those into how it plays and talks.
//!
//! Each trigger in a personality is an entity. `docs/models.md` has the rules.

mod appraisal;
mod battle;
mod chat;
mod effect;
mod feelings;
mod journal;
mod known;
mod outlook;
mod phrasebook;
mod settings;
mod source;
mod state;
mod stocktaking;
mod thesis;
mod truth;
mod watch;

use bevy_app::App;
use bevy_ecs::prelude::*;

pub use appraisal::{Appraisal, AppraisalTrigger, Factor, Reading};
pub use chat::{Chat, Message};
pub use effect::{Effect, EffectKind, EffectTrigger, EmotionEffects, Stance};
pub use feelings::{Emotion, Feelings};
pub use journal::{Journal, Note};
pub use known::{CounterRank, Feared};
pub use outlook::{Aspect, Clash, Condition, Measure, Outlook, Rank};
pub use phrasebook::{ChatAct, Lines, Occasion, Phrasebook};
pub use settings::{CommanderEmotionSettings, CommanderEmotions, Objective};
pub use source::{AppraisalEvents, Source};
pub use state::{CommanderEmotionState, attach_emotions, remove_emotions};
pub use truth::Truth;

use crate::base::{Phase, TICKS_PER_SECOND, TickSchedule, every};
use crate::emotion::{Affecting, Appraising};

/// Emotions in a match: they arise from what the commander's team sees and suffers.
pub(super) fn plugin(app: &mut App) {
    app.add_plugins(feelings_plugin).add_systems(
        TickSchedule,
        (
            (
                chat::pass_taunts_on.after(Appraising),
                watch::watch_events,
                stocktaking::take_stock.run_if(every(TICKS_PER_SECOND)),
            )
                .chain()
                .in_set(Phase::Appraise),
            (chat::converse, effect::surrender.run_if(every(TICKS_PER_SECOND)))
                .chain()
                .in_set(Phase::Effects)
                .after(effect::take_effect)
                .before(Affecting),
        ),
    );
}

/// Only the step from an [`Outlook`] and [`AppraisalEvents`] to emotions and effects. A probe runs this by itself.
pub fn feelings_plugin(app: &mut App) {
    app.init_resource::<Chat>().add_systems(
        TickSchedule,
        (appraisal::appraise.in_set(Phase::Feel), effect::take_effect.in_set(Phase::Effects)),
    );
}
