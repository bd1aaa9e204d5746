//! The fear and frustration on the ground that the viewer has switched on and may see.

use super::overlays::Overlays;
use crate::base::Cell;
use crate::emotion::{EmotionField, FULL};
use crate::game::EmotionHistory;
use crate::gui::app::sight::Sight;

pub enum Heat<'a> {
    Now {
        fear: Vec<&'a EmotionField>,
        frustration: Vec<&'a EmotionField>,
    },
    /// With what makes each peak 1, or 0 for a feeling that is switched off.
    WholeMatch(&'a EmotionHistory, [f32; 2]),
}

impl<'a> Heat<'a> {
    pub fn new(sight: Sight<'a>, overlays: Overlays) -> Self {
        if overlays.recalls(sight) {
            let emotion_history = sight.game.world().resource::<EmotionHistory>();
            let (scale, (fear, frustration)) =
                (|on: bool, peak: u32| f32::from(on) / peak.max(1) as f32, emotion_history.peaks());
            return Self::WholeMatch(
                emotion_history,
                [scale(overlays.fear, fear), scale(overlays.frustration, frustration)],
            );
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
            Self::WholeMatch(emotion_history, [fear, frustration]) => {
                let level = |sum: u32, scale: f32| (255.0 * (sum as f32 * scale).sqrt()) as u8;
                [level(emotion_history.fear(cell), *fear), level(emotion_history.frustration(cell), *frustration)]
            }
        }
    }
}

#[inline]
fn highest(fields: &[&EmotionField], cell: Cell) -> u8 {
    (fields.iter().fold(0, |most, field| field.at(cell).max(most)) * 255 / FULL) as u8
}
