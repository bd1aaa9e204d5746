//! The fear and frustration on the ground that the viewer has switched on and may see.

use crate::base::Cell;
use crate::emotion::{EmotionField, FULL};
use crate::game::Scars;
use crate::gui::Overlays;
use crate::gui::sight::Sight;

pub enum Heat<'a> {
    Now {
        fear: Vec<&'a EmotionField>,
        frustration: Vec<&'a EmotionField>,
    },
    /// With what makes each peak 1, or 0 for a feeling that is switched off.
    WholeMatch(&'a Scars, [f32; 2]),
}

impl<'a> Heat<'a> {
    pub fn new(sight: Sight<'a>, overlays: Overlays) -> Self {
        if overlays.recalls(sight) {
            let scars = sight.game.world().resource::<Scars>();
            let (scale, (fear, frustration)) =
                (|on: bool, peak: u32| f32::from(on) / peak.max(1) as f32, scars.peaks());
            return Self::WholeMatch(scars, [scale(overlays.fear, fear), scale(overlays.frustration, frustration)]);
        }
        let fear = sight.emotion_maps().map(|maps| &maps.fear).filter(|field| overlays.fear && !field.is_calm());
        let frustration =
            sight.emotion_maps().map(|maps| &maps.frustration).filter(|field| overlays.frustration && !field.is_calm());
        Self::Now { fear: fear.collect(), frustration: frustration.collect() }
    }

    /// Fear and frustration, from 0 to 255.
    #[inline]
    pub fn at(&self, cell: Cell) -> [u8; 2] {
        match self {
            Self::Now { fear, frustration } => [highest(fear, cell), highest(frustration, cell)],
            // By the square root, or one great battle would leave all the others too faint to see.
            Self::WholeMatch(scars, [fear, frustration]) => {
                let level = |sum: u32, scale: f32| (255.0 * (sum as f32 * scale).sqrt()) as u8;
                [level(scars.fear(cell), *fear), level(scars.frustration(cell), *frustration)]
            }
        }
    }
}

#[inline]
fn highest(fields: &[&EmotionField], cell: Cell) -> u8 {
    (fields.iter().fold(0, |most, field| field.at(cell).max(most)) * 255 / FULL) as u8
}
