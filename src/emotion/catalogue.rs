//! Fear, frustration and the defined emotions behind one face, for whatever shows or records them.

use super::{EmotionField, EmotionSpec, Emotions, Fear, Frustration, TeamMaps, UnitEmotionSettings};

pub const FEAR_COLOUR: [u8; 3] = [178, 120, 255];
pub const FRUSTRATION_COLOUR: [u8; 3] = [255, 190, 40];

/// One of a team's emotions. Each runs from 0 to [`FULL`](super::FULL).
#[derive(Clone, Copy, Debug)]
pub struct UnitEmotion<'a> {
    pub name: &'a str,
    pub model: Model<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum Model<'a> {
    Fear,
    Frustration,
    /// With its slot.
    Defined(usize, &'a EmotionSpec),
}

/// The components that hold a unit's levels.
pub type Levels<'a> = (&'a Fear, &'a Frustration, &'a Emotions);

impl UnitEmotionSettings {
    /// Fear and frustration, which are at 0 where they are switched off, and then the defined ones.
    pub fn all(&self) -> impl Iterator<Item = UnitEmotion<'_>> {
        let papers = [("fear", Model::Fear), ("frustration", Model::Frustration)];
        papers.into_iter().map(|(name, model)| UnitEmotion { name, model }).chain(self.defined())
    }

    pub fn defined(&self) -> impl Iterator<Item = UnitEmotion<'_>> {
        self.emotions.iter().map(|(slot, name, spec)| UnitEmotion { name, model: Model::Defined(slot, spec) })
    }

    pub fn named(&self, name: &str) -> Option<UnitEmotion<'_>> {
        self.all().find(|emotion| emotion.name == name)
    }
}

impl<'a> UnitEmotion<'a> {
    /// The first of each name.
    pub fn distinct(emotions: impl Iterator<Item = Self>) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for emotion in emotions {
            all.extend(all.iter().all(|known| known.name != emotion.name).then_some(emotion));
        }
        all
    }

    #[inline]
    pub fn level(self, (fear, frustration, emotions): Levels) -> i32 {
        match self.model {
            Model::Fear => fear.level,
            Model::Frustration => frustration.level,
            Model::Defined(slot, spec) => emotions.level(slot, spec.rest),
        }
    }

    pub fn set_level(self, (fear, frustration, emotions): (&mut Fear, &mut Frustration, &mut Emotions), level: i32) {
        let level = level.clamp(0, super::FULL);
        match self.model {
            Model::Fear => fear.level = level,
            Model::Frustration => frustration.level = level,
            Model::Defined(slot, spec) => emotions.set_level(slot, spec.rest, level),
        }
    }

    /// `None` unless it spreads.
    pub fn map(self, maps: &TeamMaps) -> Option<&EmotionField> {
        match self.model {
            Model::Fear => Some(&maps.fear),
            Model::Frustration => Some(&maps.frustration),
            Model::Defined(slot, _) => maps.defined[slot].as_ref(),
        }
    }

    pub fn spec(self) -> Option<&'a EmotionSpec> {
        if let Model::Defined(_, spec) = self.model { Some(spec) } else { None }
    }

    /// The level of a unit that nothing stirs.
    pub fn rest(self) -> i32 {
        self.spec().map_or(0, |spec| spec.rest.0 as i32)
    }

    pub fn colour(self) -> [u8; 3] {
        match self.model {
            Model::Fear => FEAR_COLOUR,
            Model::Frustration => FRUSTRATION_COLOUR,
            Model::Defined(_, spec) => spec.colour_for(self.name),
        }
    }

    pub fn about(self) -> &'a str {
        match self.model {
            Model::Fear => "From enemies and wounds. A little makes a warrior charge, and too much makes any unit run.",
            Model::Frustration => "From being held up. Too much makes a unit give up.",
            Model::Defined(_, spec) => &spec.about,
        }
    }
}
