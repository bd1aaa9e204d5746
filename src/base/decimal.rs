//! Fixed-point numbers, written as decimals in files and held as integers in a match.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A number held as a whole count of `1 / SCALE`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Decimal<const SCALE: i64>(pub i64);

pub type Milli = Decimal<1_000>;
pub type Billionths = Decimal<1_000_000_000>;

impl<const SCALE: i64> Decimal<SCALE> {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(SCALE);

    pub const fn new(value: f64) -> Self {
        Self((value * SCALE as f64).round() as i64)
    }

    /// From a count of `1 / SCALE`.
    pub const fn from_units(units: i64) -> Self {
        Self(units)
    }

    /// For showing; a match never computes with floats.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / SCALE as f64
    }

    /// This share of `amount`, rounded toward zero.
    #[inline]
    pub fn of(self, amount: i64) -> i64 {
        self.0 * amount / SCALE
    }
}

impl<const SCALE: i64> fmt::Display for Decimal<SCALE> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f64().fmt(f)
    }
}

impl<const SCALE: i64> Serialize for Decimal<SCALE> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.to_f64())
    }
}

impl<'de, const SCALE: i64> Deserialize<'de> for Decimal<SCALE> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = f64::deserialize(deserializer)?;
        if value.is_finite() {
            Ok(Self::new(value))
        } else {
            Err(de::Error::custom(format!("{value} is not an ordinary number")))
        }
    }
}
