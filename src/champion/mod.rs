//! Named characters with FearNot!'s whole architecture: OCC appraisal with mood, action
//! tendencies, a continuous partial-order planner with hope and fear, coping, and advice.
//!
//! A [`Mind`] is a general engine whose rules, goals and actions come from RON. A [`Champion`]
//! gives one a warrior's body and a band. `docs/champions.md` has the rules.

mod advice;
mod affect;
mod appraisal;
mod body;
mod character;
mod coherence;
mod counsel;
mod deliberation;
mod fact;
mod leading;
mod mind;
mod perception;
mod plan;
mod repertoire;
mod spelling;
mod succession;

use bevy_app::App;
use bevy_ecs::prelude::*;

pub use advice::{Advice, SpeechAct, Templates};
pub use affect::{Affect, Feeling, Occ};
pub use appraisal::{Event, SELF};
pub use body::{Champion, ChampionLog};
pub use character::Character;
pub use counsel::Reply;
pub use deliberation::{Intention, Step};
pub use fact::{Beliefs, Fact};
pub use mind::Mind;
pub use plan::Plan;
pub use repertoire::{Deed, Repertoire};
pub use succession::{ChampionRoster, ChampionSettings, ChampionState, champions_of};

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
                body::think.run_if(every(body::THINK_PERIOD)),
                leading::inspire.run_if(every(SENSE_PERIOD)),
            )
                .chain()
                .in_set(Phase::Command)
                .after(commander::Commanding),
        ),
    );
}
