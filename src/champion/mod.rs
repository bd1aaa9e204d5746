//! Named characters with FearNot!'s whole architecture: OCC appraisal with mood, action
//! tendencies, a continuous partial-order planner with hope and fear, coping, and advice.
//!
//! A [`Mind`] is a general engine whose rules, goals and actions come from RON. A [`Champion`]
//! gives one a warrior's body and a band. `docs/champions.md` has the rules.

mod affect;
mod appraisal;
mod band;
mod body;
mod character;
mod coherence;
mod counsel;
mod deliberation;
mod demeanour;
mod errand;
mod fact;
mod gestures;
mod leading;
mod log;
mod mind;
mod perception;
mod persuasion;
mod plan;
mod promise;
mod repertoire;
mod roster;
mod speech;
mod spelling;
mod succession;

use bevy_app::App;
use bevy_ecs::prelude::*;

pub use affect::{Affect, Feeling, Occ};
pub use appraisal::{Event, SELF};
pub use body::Champion;
pub use character::{Character, Costume};
pub use counsel::{Question, Reply, Response, Topic, Utterance};
pub use deliberation::{Intention, Step};
pub use demeanour::Demeanour;
pub use errand::Errand;
pub use fact::{Beliefs, Fact};
pub use log::{ChampionLog, LogKind};
pub use mind::Mind;
pub use plan::Plan;
pub use promise::Promise;
pub use repertoire::{Deed, Repertoire};
pub use roster::{ChampionRoster, ChampionSettings, ChampionState, champions_of};

pub(crate) use self::coherence::Surroundings;
pub(crate) use self::spelling::Spelling;
use crate::base::{Phase, TickSchedule, every};
use crate::colony::SENSE_PERIOD;
use crate::{commander, emotion};

pub fn plugin(app: &mut App) {
    app.init_resource::<ChampionRoster>().init_resource::<ChampionLog>().add_systems(
        TickSchedule,
        (
            leading::lead_bands.in_set(Phase::React).after(emotion::Reacting),
            (
                perception::witness,
                succession::raise_champions.run_if(every(succession::PERIOD)),
                (body::think, gestures::make_gestures).chain().run_if(every(body::THINK_PERIOD)),
                leading::inspire.run_if(every(SENSE_PERIOD)),
            )
                .chain()
                .in_set(Phase::Command)
                .after(commander::Commanding),
        ),
    );
}
