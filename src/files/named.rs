//! A table of blocks by name, in which a file writes only what differs from the standard table.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{DeserializeSeed, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::{Checker, Schema, Validate};

const MOST_ENTRIES: usize = 200;
const LONGEST_NAME: usize = 60;

/// A block whose fields can be read one at a time, over values that are already there.
pub trait Amend {
    const FIELDS: &[&str];

    fn amend<'de, A: MapAccess<'de>>(&mut self, field: &str, fields: &mut A) -> Result<(), A::Error>;
}

pub trait Standard: Amend + Default + Sized {
    /// The entries that every table starts with.
    fn standard() -> Vec<(&'static str, Self)>;
}

/// A standard name changes that entry's fields, and any other name adds an entry.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Named<T>(pub BTreeMap<String, T>);

impl<T: Standard> Default for Named<T> {
    fn default() -> Self {
        Self(T::standard().into_iter().map(|(name, entry)| (name.to_owned(), entry)).collect())
    }
}

impl<T: Validate> Validate for Named<T> {
    fn validate(&self, checker: &mut Checker) {
        for (index, (name, entry)) in self.0.iter().enumerate() {
            if index == MOST_ENTRIES {
                checker.refuse(name, format!("is one too many; a table holds up to {MOST_ENTRIES}"));
            } else if !(1..=LONGEST_NAME).contains(&name.chars().count()) {
                checker.refuse(name, format!("a name has 1 to {LONGEST_NAME} characters"));
            }
            checker.within(name, |checker| entry.validate(checker));
        }
    }

    fn schema() -> Schema {
        Schema::Table(Box::new(T::schema()))
    }
}

impl<'de, T: Standard> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Table(PhantomData))
    }
}

struct Table<T>(PhantomData<T>);

impl<'de, T: Standard> Visitor<'de> for Table<T> {
    type Value = Named<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a table such as { \"name\": (…) }")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Named<T>, A::Error> {
        let mut table = Named::default();
        while let Some(name) = entries.next_key::<String>()? {
            entries.next_value_seed(Entry(table.0.entry(name).or_default()))?;
        }
        Ok(table)
    }
}

struct Entry<'a, T>(&'a mut T);

#[derive(Deserialize)]
#[serde(field_identifier)]
pub(super) enum FieldName {
    Any(String),
}

impl<'de, T: Amend> DeserializeSeed<'de> for Entry<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_struct("Entry", T::FIELDS, self)
    }
}

impl<'de, T: Amend> Visitor<'de> for Entry<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("fields in round brackets")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(FieldName::Any(field)) = fields.next_key()? {
            self.0.amend(&field, &mut fields)?;
        }
        Ok(())
    }
}
