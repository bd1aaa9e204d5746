//! How a personality file defines an emotion.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Causes, Reach};
use crate::base::Milli;
use crate::colony::UnitKind;
use crate::emotion::{Expression, Urge};
use crate::files::{Checker, Schema, Validate, choices, settings};

/// For one personality.
pub const MOST_EMOTIONS: usize = 8;
/// For one emotion. A unit has a bit for each.
const MOST_EFFECTS: usize = u8::BITS as usize;
const LONGEST_NAME: usize = 24;
/// For emotions that give none, by their names.
const COLOURS: [[u8; 3]; 5] = [[63, 182, 201], [240, 120, 190], [150, 220, 90], [250, 150, 90], [130, 150, 250]];
pub(super) const TOP: Milli = Milli::new(100.0);

settings! {
    pub struct EmotionSpec {
        /// Set it to false to do without one that a parent file defines.
        enabled: bool = true;
        /// What it is, in a sentence.
        about: String = String::new();
        /// What each cause adds, of 100, for each second that it is on. An event is on for one second.
        causes: Causes = Causes::default();
        /// A factor on all of its causes.
        sensitivity: Milli = Milli::ONE, in 0..=10;
        /// The seconds in which it goes half of the way back to `rest`.
        half_life: Milli = Milli::new(10.0), in 0.1..=3600;
        /// The level that a unit is born with, and returns to.
        rest: Milli = Milli::ZERO, in 0..=100;
        /// The share of the amount by which its map exceeds a unit's own level that the unit takes on each tick. At 0 it has no map.
        spreads: Milli = Milli::ZERO, in 0..=0.999;
        /// What it does to a unit. The factors of all effects in force are multiplied.
        effects: Vec<EmotionEffect> = Vec::new();
        /// How far its effects' factors lie from 1, as a share of what they give.
        strength: Milli = Milli::ONE, in 0..=5;
        /// On maps and gauges, as in "#3fb6c9". If empty, one is chosen.
        colour: String = String::new();
    } and check_parts
}

settings! {
    pub struct EmotionEffect {
        /// It is in force above this level,
        above: Milli = Milli::ZERO, in 0..=100;
        /// and below this one.
        below: Milli = TOP, in 0..=100;
        /// Once in force, it lasts until the level is this far past either.
        release: Milli = Milli::ZERO, in 0..=100;
        /// The one kind of unit that it acts on.
        only: Option<UnitKind> = None;
        /// What the unit wants to do.
        urge: Option<Urge> = None;
        /// A factor on how fast it moves.
        speed: Milli = Milli::ONE, in 0..=5;
        /// A factor on the damage that it does.
        strike: Milli = Milli::ONE, in 0..=5;
        /// The damage that it takes is divided by this.
        armour: Milli = Milli::ONE, in 0..=5;
        /// A factor on how fast it harvests, clears and delivers.
        work: Milli = Milli::ONE, in 0..=5;
        /// A factor on the fear that enemies and wounds give it.
        fear: Milli = Milli::ONE, in 0..=5;
        /// A factor on how fast it gets hungry.
        hunger: Milli = Milli::ONE, in 0..=5;
        /// How many cells farther from its flag a warrior goes after an enemy.
        chases: u8 = 0, in 0..=40;
        /// The face that it shows.
        face: Option<Expression> = None;
        /// The sign over its head.
        sign: Option<Sign> = None;
    }
}

choices! {
    pub enum Sign {
        /// A flame.
        Flame,
        /// A rain cloud.
        Cloud,
        /// A star.
        Star,
        /// Drops of sweat.
        Sweat,
        /// A question mark.
        Question,
    }
}

/// By name. A unit keeps its levels in this order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct EmotionSpecs(pub BTreeMap<String, EmotionSpec>);

impl EmotionSpec {
    pub fn colour_for(&self, name: &str) -> [u8; 3] {
        self.given_colour().unwrap_or_else(|| COLOURS[name.bytes().map(usize::from).sum::<usize>() % COLOURS.len()])
    }

    fn given_colour(&self) -> Option<[u8; 3]> {
        let digits = self.colour.trim().trim_start_matches('#');
        let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let [_, colour @ ..] = u32::from_str_radix(digits, 16).ok().filter(|_| is_hex)?.to_be_bytes();
        Some(colour)
    }

    fn check_parts(&self, checker: &mut Checker) {
        checker.at_most("effects", self.effects.len(), MOST_EFFECTS);
        if !self.colour.trim().is_empty() && self.given_colour().is_none() {
            checker.refuse("colour", "write it as # and six hexadecimal digits, as in \"#3fb6c9\"");
        }
        if self.enabled {
            Reach::of(self).warn(self, checker);
        }
    }
}

impl EmotionEffect {
    /// `level` is in thousandths.
    #[inline]
    pub fn applies(&self, kind: UnitKind, level: i32, was_in_force: bool) -> bool {
        let (level, slack) = (i64::from(level), if was_in_force { self.release.0 } else { 0 });
        let (has_floor, has_ceiling) = (self.above.0 > 0 || self.below == TOP, self.below < TOP);
        self.only.is_none_or(|only| only == kind)
            && (!has_floor || level > (self.above.0 - slack).max(0))
            && (!has_ceiling || level < (self.below.0 + slack).min(TOP.0))
    }

    /// Every level at which the answer of [`Self::applies`] can change.
    pub(super) fn thresholds(&self) -> [i32; 4] {
        let (above, below, slack) = (self.above.0, self.below.0, self.release.0);
        [above, (above - slack).max(0), below, (below + slack).min(TOP.0)].map(|level| level as i32)
    }

    /// As in "hits harder", for each thing that it does.
    pub fn words(&self) -> Vec<&'static str> {
        let factors = [
            (self.speed, "moves faster", "moves more slowly"),
            (self.strike, "hits harder", "hits more weakly"),
            (self.armour, "guards better", "guards worse"),
            (self.work, "works faster", "works more slowly"),
            (self.fear, "fears more", "fears less"),
            (self.hunger, "tires sooner", "tires later"),
        ];
        let changed = factors.into_iter().filter(|&(factor, ..)| factor != Milli::ONE);
        let factors = changed.map(|(factor, more, less)| if factor > Milli::ONE { more } else { less });
        let urge = self.urge.map(|urge| match urge {
            Urge::Flee | Urge::Retreat => "runs away",
            Urge::Charge => "charges",
            Urge::Freeze => "freezes",
            Urge::GiveUp => "gives up",
            Urge::DownTools => "downs tools",
        });
        urge.into_iter().chain(factors).chain((self.chases > 0).then_some("chases past its flag")).collect()
    }
}

impl EmotionSpecs {
    /// Those that are enabled, each with its slot.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &str, &EmotionSpec)> {
        let all = self.0.iter().enumerate().take(MOST_EMOTIONS);
        all.filter(|(_, (_, spec))| spec.enabled).map(|(slot, (name, spec))| (slot, name.as_str(), spec))
    }

    pub fn slot_of(&self, wanted: &str) -> Option<usize> {
        self.iter().find(|&(_, name, _)| name == wanted).map(|(slot, ..)| slot)
    }
}

impl Validate for EmotionSpecs {
    fn validate(&self, checker: &mut Checker) {
        for (index, (name, spec)) in self.0.iter().enumerate() {
            let is_named = |other: &str| other.eq_ignore_ascii_case(name);
            if index == MOST_EMOTIONS {
                checker.refuse(name, format!("is one too many; the limit is {MOST_EMOTIONS} emotions"));
            } else if !(1..=LONGEST_NAME).contains(&name.chars().count())
                || name.contains(char::is_control)
                || name.trim() != name
            {
                checker.refuse(name, format!("a name has 1 to {LONGEST_NAME} characters, with no space at either end"));
            } else if ["fear", "frustration", "arousal"].into_iter().any(is_named) {
                checker.refuse(
                    name,
                    format!("every unit has this already; its settings are in units.{}", name.to_lowercase()),
                );
            } else if let Some(other) = self.0.keys().take(index).find(|other| is_named(other)) {
                checker.refuse(name, format!("`{other}` and `{name}` differ only in letter case; use one spelling"));
            }
            checker.within(name, |checker| spec.validate(checker));
        }
    }

    fn schema() -> Schema {
        Schema::Table(Box::new(EmotionSpec::schema()))
    }
}
