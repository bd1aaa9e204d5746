//! From a stable id to the entity that has it.

use bevy_ecs::prelude::*;

use crate::base::{EmployerId, UnitId};

/// An id that is dead or unknown leads to a placeholder, which no query matches.
#[derive(Resource, Debug, Default)]
pub struct EntityIndex {
    pub(super) units: Vec<Entity>,
    pub(super) employers: Vec<Entity>,
}

impl EntityIndex {
    #[inline]
    pub fn unit(&self, id: UnitId) -> Entity {
        self.units.get(id.0 as usize).copied().unwrap_or(Entity::PLACEHOLDER)
    }

    #[inline]
    pub fn employer(&self, id: EmployerId) -> Entity {
        self.employers.get(id.0 as usize).copied().unwrap_or(Entity::PLACEHOLDER)
    }

    /// The living units, oldest first.
    pub fn units(&self) -> impl Iterator<Item = Entity> {
        self.units.iter().copied().filter(|&entity| entity != Entity::PLACEHOLDER)
    }

    pub(super) fn next_unit(&self) -> UnitId {
        UnitId(self.units.len() as u32)
    }

    pub(super) fn next_post(&self) -> EmployerId {
        EmployerId(self.employers.len() as u32)
    }
}
