//! The few places that a unit remembers as painful or pleasant.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Arousal, ArousalSettings};
use crate::base::{Cell, Offset, Tick, Torus};
use crate::colony::SHUN_RADIUS;
use crate::files::settings;

settings! {
    pub struct MemorySettings {
        /// How many places a unit remembers.
        places: u8 = 3, in 0..=8;
        /// The ticks for which it remembers one at full arousal. At rest it is a tenth of that.
        lasts: Tick = 1500, in 0..=30_000;
    }
}

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Memories {
    pub places: Vec<Place>,
    /// The source that it gave up on, and until when it stays away.
    pub jam: Option<(Cell, Tick)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub cell: Cell,
    pub hurt: bool,
    pub until: Tick,
}

impl Memories {
    /// A new memory pushes out the faintest.
    pub(super) fn note(&mut self, cell: Cell, hurt: bool, arousal: &Arousal, settings: &ArousalSettings, now: Tick) {
        if !settings.enabled {
            return;
        }
        let vividness = (100 + (arousal.thousandths().0 - 500) * 9 / 5).max(100) as u32;
        let until = now + settings.memory.lasts * vividness / 1000;
        // Snapping to a coarse grid lets units that were hurt together share one detour.
        let cell = Cell::new(cell.x & !1, cell.y & !1);
        match self.places.iter_mut().find(|place| place.cell == cell) {
            Some(place) => *place = Place { cell, hurt, until: until.max(place.until) },
            None => self.places.push(Place { cell, hurt, until }),
        }
        self.places.sort_by_key(|place| std::cmp::Reverse(place.until));
        self.places.truncate(settings.memory.places.into());
    }

    pub(super) fn fade(&mut self, now: Tick) {
        self.places.retain(|place| place.until > now);
        self.jam.take_if(|&mut (_, until)| until <= now);
    }

    /// The place that it most wants to keep away from.
    pub fn shunned(&self) -> Option<Cell> {
        self.places.iter().find(|place| place.hurt).map(|place| place.cell).or(self.jam.map(|(cell, _)| cell))
    }

    pub(super) fn was_hurt_near(&self, cell: Cell, torus: Torus) -> bool {
        self.places.iter().any(|place| place.hurt && torus.in_disc(place.cell, SHUN_RADIUS, cell))
    }

    /// The way in which its strongest memory that has any bearing here draws or drives it.
    pub(super) fn pull(&self, here: Cell, torus: Torus) -> Option<Offset> {
        self.places.iter().find_map(|place| match (place.hurt, torus.in_disc(place.cell, SHUN_RADIUS, here)) {
            (true, true) => Some(torus.offset(place.cell, here)),
            (false, false) => Some(torus.offset(here, place.cell)),
            _ => None,
        })
    }
}
