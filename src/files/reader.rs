//! A layer over RON's deserialiser that every file is read through.
//!
//! It refuses a key that is given twice, takes a list in either kind of bracket and `30.0` for `30`, fills in what
//! the file leaves out from a base value, and keeps the path to the value being read.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt;

use serde::de::value::StrDeserializer;
use serde::de::{DeserializeSeed, Deserializer, EnumAccess, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::EXTENDS;
use super::named::FieldName;

/// What a reading has come across so far.
#[derive(Default)]
pub(super) struct Trail {
    /// After an error, this leads to the value at fault.
    pub path: RefCell<Vec<String>>,
    /// The paths of whole numbers that were written with a point.
    pub pointed: RefCell<Vec<Vec<String>>>,
    /// The last name or text that was read.
    word: RefCell<String>,
    /// Its `extends` has been followed, and is no field of its own.
    has_parent: bool,
}

impl Trail {
    pub fn new(has_parent: bool) -> Self {
        Self { has_parent, ..Self::default() }
    }
}

/// Wraps each of serde's parts in turn: a deserialiser, a seed, a visitor or an enum.
pub(super) struct Reader<'a, T> {
    inner: T,
    place: Place<'a>,
}

#[derive(Clone, Copy)]
struct Place<'a> {
    trail: &'a Trail,
    /// The value here that the file's goes over. Only fields and keys are merged; a list is replaced whole.
    base: &'a Value,
}

impl<'a, T> Reader<'a, T> {
    pub fn new(inner: T, base: &'a Value, trail: &'a Trail) -> Self {
        Place { trail, base }.wrap(inner)
    }
}

impl<'a> Place<'a> {
    fn wrap<T>(self, inner: T) -> Reader<'a, T> {
        Reader { inner, place: self }
    }

    /// The step stays on the path if `read` fails.
    fn within<T, E>(self, step: String, read: impl FnOnce(Self) -> Result<T, E>) -> Result<T, E> {
        let base = &self.base[&step];
        self.trail.path.borrow_mut().push(step);
        read(Self { base, ..self }).inspect(|_| _ = self.trail.path.borrow_mut().pop())
    }
}

macro_rules! forward {
    ($to:expr; $( $method:ident($($argument:ident: $type:ty),*) )*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Result<V::Value, D::Error> {
            self.inner.$method($($argument,)* $to(self.place, visitor))
        }
    )*};
}

macro_rules! whole_numbers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
            self.inner.deserialize_any(Whole(visitor, self.place.trail))
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Reader<'_, D> {
    type Error = D::Error;

    forward! { |_, visitor| visitor;
        deserialize_any() deserialize_ignored_any() deserialize_bool() deserialize_f32() deserialize_f64()
        deserialize_char() deserialize_bytes() deserialize_byte_buf() deserialize_unit()
        deserialize_unit_struct(name: &'static str)
    }

    forward! { Place::wrap;
        deserialize_str() deserialize_string() deserialize_identifier() deserialize_option() deserialize_map()
        deserialize_newtype_struct(name: &'static str)
        deserialize_tuple_struct(name: &'static str, length: usize)
        deserialize_struct(name: &'static str, fields: &'static [&'static str])
        deserialize_enum(name: &'static str, variants: &'static [&'static str])
    }

    whole_numbers! {
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_any(List(self.place.wrap(visitor)))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, D::Error> {
        self.deserialize_seq(visitor)
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Reader<'_, S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        self.inner.deserialize(self.place.wrap(deserializer))
    }
}

impl<'de, A: EnumAccess<'de>> EnumAccess<'de> for Reader<'_, A> {
    type Error = A::Error;
    type Variant = A::Variant;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, A::Variant), A::Error> {
        self.inner.variant_seed(self.place.wrap(seed))
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Reader<'_, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.inner.expecting(f)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<V::Value, E> {
        text.clone_into(&mut self.place.trail.word.borrow_mut());
        self.inner.visit_str(text)
    }

    fn visit_none<E: Error>(self) -> Result<V::Value, E> {
        self.inner.visit_none()
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<V::Value, D::Error> {
        self.inner.visit_some(self.place.wrap(deserializer))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, deserializer: D) -> Result<V::Value, D::Error> {
        self.inner.visit_newtype_struct(self.place.wrap(deserializer))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, choice: A) -> Result<V::Value, A::Error> {
        self.inner.visit_enum(self.place.wrap(choice))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<V::Value, A::Error> {
        let mut items = Items { items, place: self.place, count: 0, is_done: false };
        let value = self.inner.visit_seq(&mut items)?;
        if !items.is_done && items.items.next_element::<IgnoredAny>()?.is_some() {
            return Err(A::Error::custom(format!("has too many values; it takes {}", items.count)));
        }
        Ok(value)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<V::Value, A::Error> {
        let Self { inner, place } = self;
        inner.visit_map(Entries { entries: Some(entries), place, seen: BTreeSet::new(), key: String::new() })
    }
}

struct Whole<'a, V>(V, &'a Trail);

impl<'de, V: Visitor<'de>> Visitor<'de> for Whole<'_, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a whole number")
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<V::Value, E> {
        self.0.visit_u64(number).map_err(|_: E| E::custom(format!("{number} is too large")))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<V::Value, E> {
        self.0.visit_i64(number).map_err(|_: E| E::custom(format!("{number} is out of range")))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<V::Value, E> {
        if number.fract() != 0.0 {
            return Err(E::custom(format!("{number} is not a whole number")));
        }
        self.1.pointed.borrow_mut().push(self.1.path.borrow().clone());
        self.visit_i64(number as i64)
    }
}

struct List<V>(V);

impl<'de, V: Visitor<'de>> Visitor<'de> for List<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list in brackets")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<V::Value, A::Error> {
        self.0.visit_seq(items)
    }
}

struct Items<'a, A> {
    items: A,
    place: Place<'a>,
    count: usize,
    is_done: bool,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Items<'_, A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        let item = self.place.within(self.count.to_string(), |place| self.items.next_element_seed(place.wrap(seed)))?;
        (self.count, self.is_done) = (self.count + 1, item.is_none());
        Ok(item)
    }
}

struct Entries<'a, A> {
    /// `None` once the file's own are used up, and the base's follow.
    entries: Option<A>,
    place: Place<'a>,
    seen: BTreeSet<String>,
    key: String,
}

/// Leaves the seed in place if there is no key to give it.
struct Lent<'a, S>(&'a mut Option<S>);

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Lent<'_, S> {
    type Value = Option<S::Value>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        self.0.take().map(|seed| seed.deserialize(deserializer)).transpose()
    }
}

impl<'de, A: MapAccess<'de>> Entries<'_, A> {
    /// Passes over `extends`.
    fn next_own_field(&mut self) -> Result<Option<String>, A::Error> {
        let Some(entries) = &mut self.entries else { return Ok(None) };
        while let Some(FieldName::Any(key)) = entries.next_key()? {
            if !self.seen.insert(key.clone()) {
                return Err(A::Error::custom(format!("`{key}` is given twice")));
            } else if key != EXTENDS {
                return Ok(Some(key));
            }
            entries.next_value::<IgnoredAny>()?;
        }
        Ok(None)
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Entries<'_, A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        let mut seed = Some(seed);
        if self.place.trail.has_parent && self.place.trail.path.borrow().is_empty() {
            if let Some(key) = self.next_own_field()? {
                self.key.clone_from(&key);
                return Lent(&mut seed).deserialize(StrDeserializer::new(&key));
            }
        } else if let Some(entries) = &mut self.entries
            && let Some(key) = entries.next_key_seed(self.place.wrap(Lent(&mut seed)))?
        {
            self.key = self.place.trail.word.take();
            let is_new = self.seen.insert(self.key.clone());
            return if is_new { Ok(key) } else { Err(A::Error::custom(format!("`{}` is given twice", self.key))) };
        }
        self.entries = None;
        let mut of_base = self.place.base.as_object().into_iter().flat_map(|fields| fields.keys());
        let Some(key) = of_base.find(|&key| self.seen.insert(key.clone())) else { return Ok(None) };
        self.key.clone_from(key);
        Lent(&mut seed).deserialize(StrDeserializer::new(key))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.place.within(std::mem::take(&mut self.key), |place| match &mut self.entries {
            Some(entries) => entries.next_value_seed(place.wrap(seed)),
            None => seed.deserialize(place.base.clone()).map_err(A::Error::custom),
        })
    }
}
