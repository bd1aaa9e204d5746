//! Checking the values of a file that has parsed.

use std::fmt::Display;

use crate::base::Decimal;

pub trait Validate {
    /// Tells `checker` of each value that cannot be used.
    fn validate(&self, checker: &mut Checker);
}

/// Follows the path through a file's fields, and keeps the first fault with its path.
#[derive(Debug, Default)]
pub struct Checker {
    path: Vec<String>,
    fault: Option<(Vec<String>, String)>,
}

impl Checker {
    /// The path and message of the first fault in `value`.
    pub fn first_fault(value: &impl Validate) -> Option<(Vec<String>, String)> {
        let mut checker = Self::default();
        value.validate(&mut checker);
        checker.fault
    }

    /// Runs `check` within a field, a map's key or a list's index.
    pub fn within(&mut self, step: impl Display, check: impl FnOnce(&mut Self)) {
        if self.is_clean() {
            self.path.push(step.to_string());
            check(self);
            self.path.pop();
        }
    }

    pub fn is_clean(&self) -> bool {
        self.fault.is_none()
    }

    pub fn refuse(&mut self, field: impl Display, message: impl Display) {
        self.within(field, |checker| checker.fault = Some((checker.path.clone(), message.to_string())));
    }

    pub fn range(&mut self, field: impl Display, value: &impl Number, min: f64, max: f64) {
        let value = value.number();
        if !(min..=max).contains(&value) {
            self.refuse(field, format!("{value} is out of range; allowed: {min} to {max}"));
        }
    }
}

impl<T: Validate> Validate for Vec<T> {
    fn validate(&self, checker: &mut Checker) {
        for (index, item) in self.iter().enumerate() {
            checker.within(index, |checker| item.validate(checker));
        }
    }
}

impl<T: Validate> Validate for Option<T> {
    fn validate(&self, checker: &mut Checker) {
        self.iter().for_each(|value| value.validate(checker));
    }
}

impl Validate for bool {
    fn validate(&self, _: &mut Checker) {}
}

impl Validate for String {
    fn validate(&self, _: &mut Checker) {}
}

/// A setting that has a range. Files hold `i64` or a `Decimal`, so that even a negative or huge
/// value gets as far as the range check and its message.
pub trait Number {
    fn number(&self) -> f64;
}

impl Number for i64 {
    fn number(&self) -> f64 {
        *self as f64
    }
}

impl<const SCALE: i64> Number for Decimal<SCALE> {
    fn number(&self) -> f64 {
        self.to_f64()
    }
}

/// Declares a block of settings once: each field's meaning, type, default and range.
///
/// `name: Type = default, in min..=max;` is a number, and a field with no range validates itself.
/// A field with no default must be in the file. `and check` after the block names a method that
/// checks the fields against each other.
macro_rules! settings {
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $( $(#[$field_meta:meta])* $field:ident: $type:ty = $default:expr $(, in $min:literal..=$max:literal)?; )*
        } $(and $check:ident)?
    ) => {
        $crate::files::settings! {
            $(#[$meta])*
            #[serde(default)]
            pub struct $name { $( $(#[$field_meta])* $field: $type $(, in $min..=$max)?; )* } $(and $check)?
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $( $field: $default ),* }
            }
        }
    };
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $( $(#[$field_meta:meta])* $field:ident: $type:ty $(, in $min:literal..=$max:literal)?; )*
        } $(and $check:ident)?
    ) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        $(#[$meta])*
        pub struct $name {
            $( $(#[$field_meta])* pub $field: $type, )*
        }

        impl $crate::files::Validate for $name {
            fn validate(&self, checker: &mut $crate::files::Checker) {
                $( $crate::files::settings!(@check checker, $field, &self.$field $(, $min, $max)?); )*
                $( if checker.is_clean() { self.$check(checker); } )?
            }
        }
    };
    (@check $checker:ident, $field:ident, $value:expr) => {
        $checker.within(stringify!($field), |checker| $crate::files::Validate::validate($value, checker))
    };
    (@check $checker:ident, $field:ident, $value:expr, $min:literal, $max:literal) => {
        $checker.range(stringify!($field), $value, f64::from($min), f64::from($max))
    };
}
pub(crate) use settings;
