//! The eight temperaments, and how strongly each responds.

use serde::{Deserialize, Serialize};

use crate::base::{Dice, Milli};
use crate::files::{Checker, settings};

/// Extravert or Introvert, Stable or Neurotic, Explorer or Preserver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "UPPERCASE")]
#[strum(serialize_all = "UPPERCASE")]
pub enum Temperament {
    Ese,
    Esp,
    Ene,
    Enp,
    Ise,
    Isp,
    Ine,
    Inp,
}

settings! {
    pub struct Mix {
        /// Extravert, stable explorers: the hardest to rouse.
        ese: Milli = Milli::ONE, in 0..=100;
        /// Extravert, stable preservers.
        esp: Milli = Milli::ONE, in 0..=100;
        /// Extravert, neurotic explorers.
        ene: Milli = Milli::ONE, in 0..=100;
        /// Extravert, neurotic preservers.
        enp: Milli = Milli::ONE, in 0..=100;
        /// Introvert, stable explorers.
        ise: Milli = Milli::ONE, in 0..=100;
        /// Introvert, stable preservers.
        isp: Milli = Milli::ONE, in 0..=100;
        /// Introvert, neurotic explorers, who can freeze.
        ine: Milli = Milli::ONE, in 0..=100;
        /// Introvert, neurotic preservers, who can freeze.
        inp: Milli = Milli::ONE, in 0..=100;
    } and check_total
}

settings! {
    pub struct Sensitivity {
        /// How strongly everything arouses an extravert.
        extravert: Milli = Milli::new(0.25), in 0..=1;
        /// How strongly everything arouses an introvert.
        introvert: Milli = Milli::new(0.75), in 0..=1;
        /// How strongly pain and pleasure arouse a stable unit.
        stable: Milli = Milli::new(0.25), in 0..=1;
        /// How strongly pain and pleasure arouse a neurotic unit.
        neurotic: Milli = Milli::new(0.75), in 0..=1;
        /// How much confusion hurts, and clarity pleases, an explorer.
        explorer: Milli = Milli::new(0.3), in 0..=1;
        /// How much confusion hurts, and clarity pleases, a preserver.
        preserver: Milli = Milli::new(0.7), in 0..=1;
    }
}

impl Temperament {
    pub const ALL: [Self; 8] = [Self::Ese, Self::Esp, Self::Ene, Self::Enp, Self::Ise, Self::Isp, Self::Ine, Self::Inp];

    pub fn code(self) -> &'static str {
        self.into()
    }

    pub fn is_introvert(self) -> bool {
        matches!(self, Self::Ise | Self::Isp | Self::Ine | Self::Inp)
    }

    pub fn is_neurotic(self) -> bool {
        matches!(self, Self::Ene | Self::Enp | Self::Ine | Self::Inp)
    }

    pub fn is_preserver(self) -> bool {
        matches!(self, Self::Esp | Self::Enp | Self::Isp | Self::Inp)
    }

    /// As in "introvert, neurotic, preserver".
    pub fn traits(self) -> [&'static str; 3] {
        [
            if self.is_introvert() { "introvert" } else { "extravert" },
            if self.is_neurotic() { "neurotic" } else { "stable" },
            if self.is_preserver() { "preserver" } else { "explorer" },
        ]
    }
}

impl Mix {
    fn weights(&self) -> [u32; 8] {
        let weight = |temperament| match temperament {
            Temperament::Ese => self.ese,
            Temperament::Esp => self.esp,
            Temperament::Ene => self.ene,
            Temperament::Enp => self.enp,
            Temperament::Ise => self.ise,
            Temperament::Isp => self.isp,
            Temperament::Ine => self.ine,
            Temperament::Inp => self.inp,
        };
        Temperament::ALL.map(|temperament| weight(temperament).0 as u32)
    }

    fn check_total(&self, checker: &mut Checker) {
        if self.weights() == [0; 8] {
            checker.refuse("ese", "at least one temperament needs a weight above 0");
        }
    }

    pub fn draw(&self, dice: &mut Dice) -> Temperament {
        let (roll, mut passed) = (dice.below(self.weights().iter().sum()), 0);
        let drawn = self.weights().into_iter().position(|weight| {
            passed += weight;
            roll < passed
        });
        Temperament::ALL[drawn.unwrap_or(0)]
    }
}

impl Sensitivity {
    /// To arousal, to pain and pleasure, and to confusion and clarity.
    #[inline]
    pub fn of(&self, temperament: Temperament) -> [Milli; 3] {
        [
            if temperament.is_introvert() { self.introvert } else { self.extravert },
            if temperament.is_neurotic() { self.neurotic } else { self.stable },
            if temperament.is_preserver() { self.preserver } else { self.explorer },
        ]
    }
}
