//! Checking the values of a file that has parsed.

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};

use super::{Schema, did_you_mean};
use crate::base::Decimal;

pub trait Validate {
    /// Tells `checker` of each value that cannot be used.
    fn validate(&self, checker: &mut Checker);

    fn schema() -> Schema {
        Schema::Other
    }

    /// The values that a file of this kind goes over. With none, what it leaves out has its default.
    fn base() -> &'static serde_json::Value {
        &serde_json::Value::Null
    }

    /// Its values, for a file that extends it.
    fn tree(&self) -> serde_json::Value {
        serde_json::Value::Null
    }
}

/// A message, with the path to the value that it is about.
type Finding = (Vec<String>, String);
/// Placing each reads the file again.
const MOST_WARNINGS: usize = 20;

/// Follows the path through a file's fields, and keeps the first fault with its path.
#[derive(Debug, Default)]
pub struct Checker {
    path: Vec<String>,
    fault: Option<Finding>,
    warnings: Vec<Finding>,
}

impl Checker {
    /// The path and message of the first fault in `value`.
    pub fn first_fault(value: &impl Validate) -> Option<Finding> {
        let mut checker = Self::default();
        value.validate(&mut checker);
        checker.fault
    }

    /// Or else the fault.
    pub fn into_warnings(self) -> Result<Vec<Finding>, Finding> {
        self.fault.map_or(Ok(self.warnings), Err)
    }

    /// Runs `check` within a field, a map's key or a list's index.
    pub fn within(&mut self, step: impl Display, check: impl FnOnce(&mut Self)) {
        if self.is_clean() {
            self.path.push(step.to_string());
            check(self);
            self.path.pop();
        }
    }

    /// A clause that suggests the valid name nearest to the key being checked.
    pub fn nearest_to_here(&self, valid: &[&str]) -> String {
        did_you_mean(self.path.last().map_or("", String::as_str), valid.iter().copied())
    }

    pub fn is_clean(&self) -> bool {
        self.fault.is_none()
    }

    pub fn refuse(&mut self, field: impl Display, message: impl Display) {
        self.within(field, |checker| checker.fault = Some((checker.path.clone(), message.to_string())));
    }

    /// For a value that is valid, but cannot work as meant.
    pub fn warn(&mut self, field: impl Display, message: impl Display) {
        if self.warnings.len() < MOST_WARNINGS {
            self.within(field, |checker| checker.warnings.push((checker.path.clone(), message.to_string())));
        }
    }

    /// Runs `check` on each item of a list.
    pub fn each<T>(&mut self, field: impl Display, items: &[T], mut check: impl FnMut(&T, &mut Self)) {
        self.within(field, |checker| {
            items.iter().enumerate().for_each(|(index, item)| checker.within(index, |checker| check(item, checker)));
        });
    }

    /// Refuses a list or a table that holds too much.
    pub fn at_most(&mut self, field: impl Display, count: usize, most: usize) {
        if count > most {
            self.refuse(field, format!("has {count}; the limit is {most}"));
        }
    }

    /// As [`Checker::within`], for several steps.
    pub fn along(&mut self, path: &[String], check: impl FnOnce(&mut Self)) {
        match path {
            [] => check(self),
            [step, rest @ ..] => self.within(step, |checker| checker.along(rest, check)),
        }
    }

    pub fn range(&mut self, field: impl Display, value: &impl Number, min: f64, max: f64) {
        self.within(field, |checker| value.check(checker, min, max));
    }

    fn check_number(&mut self, value: f64, min: f64, max: f64) {
        if !(min..=max).contains(&value) {
            self.fault = Some((self.path.clone(), format!("{value} is out of range; allowed: {min} to {max}")));
        }
    }
}

impl<T: Validate> Validate for Vec<T> {
    fn validate(&self, checker: &mut Checker) {
        for (index, item) in self.iter().enumerate() {
            checker.within(index, |checker| item.validate(checker));
        }
    }

    fn schema() -> Schema {
        Schema::List(Box::new(T::schema()))
    }
}

impl Validate for crate::base::Cell {
    fn validate(&self, _: &mut Checker) {}
}

impl<T: Validate> Validate for BTreeMap<String, T> {
    fn validate(&self, checker: &mut Checker) {
        self.iter().for_each(|(key, item)| checker.within(key, |checker| item.validate(checker)));
    }

    fn schema() -> Schema {
        Schema::Table(Box::new(T::schema()))
    }
}

impl<T: Validate> Validate for Option<T> {
    fn validate(&self, checker: &mut Checker) {
        self.iter().for_each(|value| value.validate(checker));
    }

    fn schema() -> Schema {
        T::schema()
    }
}

impl Validate for bool {
    fn validate(&self, _: &mut Checker) {}

    fn schema() -> Schema {
        Schema::Switch
    }
}

impl Validate for String {
    fn validate(&self, _: &mut Checker) {}

    fn schema() -> Schema {
        Schema::Text
    }
}

/// A setting that has a range: a number, or a collection of numbers.
pub trait Number {
    fn check(&self, checker: &mut Checker, min: f64, max: f64);
    fn schema(min: f64, max: f64) -> Schema;
}

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl Number for $type {
            fn check(&self, checker: &mut Checker, min: f64, max: f64) {
                checker.check_number(*self as f64, min, max);
            }

            fn schema(min: f64, max: f64) -> Schema {
                Schema::Number { min, max, whole: true }
            }
        }
    )*};
}
whole_numbers!(u8, u16, u32, i32, i64);

impl<const SCALE: i64> Number for Decimal<SCALE> {
    fn check(&self, checker: &mut Checker, min: f64, max: f64) {
        checker.check_number(self.to_f64(), min, max);
    }

    fn schema(min: f64, max: f64) -> Schema {
        Schema::Number { min, max, whole: false }
    }
}

impl<T: Number> Number for Option<T> {
    fn check(&self, checker: &mut Checker, min: f64, max: f64) {
        self.iter().for_each(|number| number.check(checker, min, max));
    }

    fn schema(min: f64, max: f64) -> Schema {
        T::schema(min, max)
    }
}

impl<T: Number, const N: usize> Number for [T; N] {
    fn check(&self, checker: &mut Checker, min: f64, max: f64) {
        self.iter().enumerate().for_each(|(index, item)| checker.range(index, item, min, max));
    }

    fn schema(min: f64, max: f64) -> Schema {
        Schema::List(Box::new(T::schema(min, max)))
    }
}

impl<T: Number> Number for Vec<T> {
    fn check(&self, checker: &mut Checker, min: f64, max: f64) {
        self.iter().enumerate().for_each(|(index, item)| checker.range(index, item, min, max));
    }

    fn schema(min: f64, max: f64) -> Schema {
        Schema::List(Box::new(T::schema(min, max)))
    }
}

impl<K: Debug, T: Number> Number for BTreeMap<K, T> {
    fn check(&self, checker: &mut Checker, min: f64, max: f64) {
        self.iter().for_each(|(key, item)| checker.range(format!("{key:?}").trim_matches('"'), item, min, max));
    }

    fn schema(min: f64, max: f64) -> Schema {
        Schema::Table(Box::new(T::schema(min, max)))
    }
}
