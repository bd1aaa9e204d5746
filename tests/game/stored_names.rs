//! Every name and type in a save or a replay, found by asking the types themselves what they read.

use std::any::type_name;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use moodswarm::base::Tick;
use moodswarm::game::{Command, FORMAT, Head, Keyframe, Save};
use serde::Deserialize;
use serde::de::value::{Error, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeSeed, Deserializer, EnumAccess, IntoDeserializer, VariantAccess, Visitor};

#[derive(Default)]
struct Listing {
    lines: BTreeSet<String>,
    /// The paths under which nothing is left to find.
    done: BTreeSet<String>,
    /// Where each struct and enum was first met, by its Rust name, which is not stored.
    first_met: BTreeMap<&'static str, String>,
}

/// Offers a type one unexplored part in each pass. A pass may well fail, since the values are made up.
#[derive(Clone)]
struct Probe<'a> {
    listing: &'a RefCell<Listing>,
    path: String,
    /// Only a value is wanted, to get past it to the next in a tuple.
    is_known: bool,
}

impl Probe<'_> {
    fn child(&self, step: impl std::fmt::Display) -> Self {
        let path = format!("{}{step}", self.path);
        Self { is_known: self.is_known || self.listing.borrow().done.contains(&path), path, ..*self }
    }

    fn note(&self, kind: &str) {
        if !self.is_known {
            self.listing.borrow_mut().lines.insert(format!("{}: {kind}", self.path));
        }
    }

    fn explore<T>(&self, visit: impl FnOnce() -> T) -> T {
        let before = self.listing.borrow().done.len();
        let value = visit();
        let done = &mut self.listing.borrow_mut().done;
        if !self.is_known && done.len() == before {
            done.insert(self.path.clone());
        }
        value
    }

    /// The first unexplored of its fields or variants.
    fn next_part<T>(&mut self, names: &[&'static str]) -> Option<&'static str> {
        if self.is_known {
            return None;
        }
        let first = self.listing.borrow_mut().first_met.entry(type_name::<T>()).or_insert(self.path.clone()).clone();
        if first != self.path {
            self.note(&format!("as {first}"));
        }
        let next = names.iter().copied().find(|name| first == self.path && !self.child(format!(".{name}")).is_known);
        if next.is_none() {
            self.listing.borrow_mut().done.insert(self.path.clone());
            self.is_known = true;
        }
        next
    }
}

macro_rules! leaves {
    ($( $method:ident $visit:ident($($value:expr)?) )*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            self.note(&stringify!($method)["deserialize_".len()..]);
            self.explore(|| visitor.$visit($($value)?))
        }
    )*};
}

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = Error;

    leaves! {
        deserialize_any visit_u8(1) deserialize_ignored_any visit_unit() deserialize_unit visit_unit()
        deserialize_bool visit_bool(true) deserialize_char visit_char('a') deserialize_identifier visit_str("a")
        deserialize_str visit_str("a") deserialize_string visit_str("a")
        deserialize_bytes visit_borrowed_bytes(&[]) deserialize_byte_buf visit_bytes(&[])
        deserialize_u8 visit_u8(1) deserialize_u16 visit_u16(1) deserialize_u32 visit_u32(1) deserialize_u64 visit_u64(1)
        deserialize_i8 visit_i8(1) deserialize_i16 visit_i16(1) deserialize_i32 visit_i32(1) deserialize_i64 visit_i64(1)
        deserialize_f32 visit_f32(1.0) deserialize_f64 visit_f64(1.0)
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.explore(|| if self.is_known { visitor.visit_none() } else { visitor.visit_some(self.child("?")) })
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let item = (!self.is_known).then(|| self.child("[]"));
        self.explore(|| visitor.visit_seq(SeqDeserializer::new(item.into_iter())))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let entry = (!self.is_known).then(|| (self.child("{key}"), self.child("{}")));
        self.explore(|| visitor.visit_map(MapDeserializer::new(entry.into_iter())))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        let is_array = type_name::<V::Value>().starts_with('[');
        let step = |index| if is_array { format!("[{length}]") } else { format!(".{index}") };
        self.explore(|| visitor.visit_seq(SeqDeserializer::new((0..length).map(|index| self.child(step(index))))))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        mut self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let offered = self.next_part::<V>(names).map_or(names.to_vec(), |name| vec![name]);
        let fields = offered.into_iter().map(|name| (name, self.child(format!(".{name}"))));
        visitor.visit_map(MapDeserializer::new(fields))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        mut self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let name = self.next_part::<V>(names).unwrap_or(names[0]);
        visitor.visit_enum(Variant(name, self.child(format!(".{name}"))))
    }
}

impl<'de> IntoDeserializer<'de, Error> for Probe<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

struct Variant<'a>(&'static str, Probe<'a>);

impl<'de, 'a> EnumAccess<'de> for Variant<'a> {
    type Error = Error;
    type Variant = Probe<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Probe<'a>), Error> {
        Ok((seed.deserialize(self.0.into_deserializer())?, self.1))
    }
}

impl<'de> VariantAccess<'de> for Probe<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        <()>::deserialize(self)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, names: &'static [&'static str], visitor: V) -> Result<V::Value, Error> {
        // Every variant's visitor has the same Rust name.
        self.listing.borrow_mut().first_met.remove(type_name::<V>());
        self.deserialize_struct("", names, visitor)
    }
}

fn list<T: Deserialize<'static>>(root: &str, listing: &RefCell<Listing>) {
    while !listing.borrow().done.contains(root) {
        let before = listing.borrow().done.len();
        let outcome = T::deserialize(Probe { listing, path: root.to_owned(), is_known: false }).map(drop);
        assert!(listing.borrow().done.len() > before, "{outcome:?} after {:?}", listing.borrow().lines.last());
    }
}

#[test]
fn no_stored_name_or_type_changes_without_a_migration() {
    let listing = RefCell::default();
    list::<Save>("save", &listing);
    list::<Head>("head", &listing);
    list::<Keyframe>("keyframe", &listing);
    list::<(Tick, Command)>("command", &listing);
    let lines = listing.take().lines;

    let path = format!("{}/tests/game/fixtures/format_{FORMAT}/names.txt", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("WRITE_NAMES").is_some() {
        let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
        moodswarm::files::write_atomically(path.as_ref(), text.as_bytes()).unwrap();
    }
    let listed: BTreeSet<String> = std::fs::read_to_string(path).unwrap().lines().map(String::from).collect();
    assert!(
        listed == lines,
        "add a migration in src/game/save/, then run `WRITE_NAMES=1 cargo test stored_names`\ngone: {:#?}\nnew: {:#?}",
        &listed - &lines,
        &lines - &listed
    );
}
