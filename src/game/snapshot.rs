//! The whole state of a match at the end of a tick.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Scars;
use super::archive::encode;
use super::chronicle::Chronicle;
use super::command::Personalities;
use crate::champion::ChampionState;
use crate::colony::{Colony, ColonyState, Teams};
use crate::commander::CommanderState;
use crate::commander::temper::Chat;
use crate::emotion::EmotionState;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Snapshot {
    colony: ColonyState,
    emotion: EmotionState,
    commanders: Vec<CommanderState>,
    champions: ChampionState,
    chat: Chat,
    personalities: Personalities,
    chronicle: Chronicle,
    scars: Scars,
}

impl Snapshot {
    pub fn capture(world: &World) -> Self {
        let teams = world.resource::<Teams>().all().iter();
        Self {
            colony: ColonyState::capture(world),
            emotion: EmotionState::capture(world),
            commanders: teams.filter_map(|team| CommanderState::capture(world, team.id)).collect(),
            champions: ChampionState::capture(world),
            chat: world.resource::<Chat>().clone(),
            personalities: world.resource::<Personalities>().clone(),
            chronicle: world.resource::<Chronicle>().clone(),
            scars: world.resource::<Scars>().clone(),
        }
    }

    pub fn hash(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&encode(self))
    }

    /// Fills a new world. The error says what about the state cannot be so.
    pub fn restore(self, world: &mut World) -> Result<(), String> {
        self.colony.restore(world)?;
        self.emotion.restore(world)?;
        let teams = world.resource::<Teams>().all().len();
        if self.personalities.0.len() != teams || self.chronicle.teams() != teams {
            return Err("the teams and their records differ in number".to_owned());
        }
        if !self.scars.covers(Colony::of(world).torus) {
            return Err("the map and its record differ in size".to_owned());
        }
        if !self.commanders.into_iter().all(|state| state.restore(world)) {
            return Err("a commander has no team, or values out of range".to_owned());
        }
        if !self.champions.restore(world) {
            return Err("a champion has no team, or values out of range".to_owned());
        }
        world.insert_resource(self.chat);
        world.insert_resource(self.personalities);
        world.insert_resource(self.chronicle);
        world.insert_resource(self.scars);
        Ok(())
    }
}
