//! Ingredients, statuses and zones are ids: places in lists that the data itself gives.
//!
//! Data names them everywhere, so they are looked up as a file is deserialized, and a wrong name gets its own line in
//! the error. serde has no way to hand a list to a derived `Deserialize`, so `Ids::lend` sets it aside for the
//! length of one call.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ops::Index;
use std::sync::Arc;

use serde::de::{Deserialize, Deserializer, Error};
use toml::de::DeValue;

use super::document::{DataError, parse_text};
use super::packed::{Pack, Unpack};
use super::sources::RuleFile;
use super::words::look_up;

const LONGEST_ID: usize = 16;

pub trait Id: Copy + Ord + 'static {
    /// Its name in an error.
    const WHAT: &'static str;
    /// Every rule set has these, first and in this order. Any others follow in alphabetical order.
    const FIXED: &'static [&'static str];
    const MOST: usize;
    fn at(index: usize) -> Self;
    fn index(self) -> usize;
    fn list(ids: &Ids) -> &[String];
}

macro_rules! id {
    ($(#[$doc:meta])* $name:ident, $what:literal, $list:ident, at most $most:literal: $($fixed:literal),+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pack, Unpack)]
        pub struct $name(u8);

        impl Id for $name {
            const WHAT: &'static str = $what;
            const FIXED: &'static [&'static str] = &[$($fixed),+];
            const MOST: usize = $most;
            fn at(index: usize) -> Self {
                Self(index as u8)
            }
            fn index(self) -> usize {
                self.0.into()
            }
            fn list(ids: &Ids) -> &[String] {
                &ids.$list
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                parse_with_ids(input, Ids::find)
            }
        }
    };
}

id! {
    /// An element, and the ingredient that brings it. Brewing has a key and a line for each.
    Element, "ingredient", ingredients, at most 8: "fire", "water", "earth", "electric", "air", "cold"
}

id! {
    Status, "status", statuses, at most 64:
    "burning", "wet", "shocked", "chilled", "frozen", "grounded", "hovering", "bleeding", "stunned", "cursed"
}

id! {
    Zone, "zone", zones, at most 64: "fog", "storm", "permafrost", "lava", "trail"
}

#[derive(Clone, Debug, Pack, Unpack)]
pub struct Ids {
    ingredients: Vec<String>,
    statuses: Vec<String>,
    zones: Vec<String>,
}

thread_local! {
    static LENT: Cell<Option<Arc<Ids>>> = const { Cell::new(None) };
}

impl Ids {
    pub(super) fn read(statuses: &RuleFile, potions: &RuleFile) -> Result<Self, DataError> {
        Ok(Self {
            ingredients: keys_of::<Element>(potions, "ingredients")?,
            statuses: keys_of::<Status>(statuses, "statuses")?,
            zones: keys_of::<Zone>(potions, "zones")?,
        })
    }

    /// Whatever `read` deserializes can name these ids.
    pub(super) fn lend<T>(self: &Arc<Self>, read: impl FnOnce() -> T) -> T {
        let before = LENT.replace(Some(Arc::clone(self)));
        let result = read();
        LENT.set(before);
        result
    }

    fn lent<E: Error>() -> Result<Arc<Self>, E> {
        let ids = LENT.take();
        LENT.set(ids.clone());
        ids.ok_or_else(|| E::custom("this cannot be read without rules"))
    }

    pub fn all<T: Id>(&self) -> impl Iterator<Item = T> + Clone + use<T> {
        (0..T::list(self).len()).map(T::at)
    }

    pub fn name<T: Id>(&self, id: T) -> &str {
        &T::list(self)[id.index()]
    }

    pub fn find<T: Id>(&self, word: &str) -> Result<T, String> {
        look_up(T::WHAT, word, T::list(self).iter().map(String::as_str)).map(T::at)
    }
}

fn keys_of<T: Id>(file: &RuleFile, table: &str) -> Result<Vec<String>, DataError> {
    let mut ids: Vec<String> = T::FIXED.iter().map(|&id| id.to_owned()).collect();
    // If there is no such table, deserializing the file will say so.
    let Some(DeValue::Table(table)) = file.table.get_ref().get(table).map(|value| value.get_ref()) else {
        return Ok(ids);
    };
    for key in table.keys().filter(|key| look_up("", key.get_ref(), T::FIXED.iter().copied()).is_err()) {
        let is_a_word = key.get_ref().bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
        let form = format_args!("an id is 1 to {LONGEST_ID} small letters, digits and underscores");
        file.document.require(is_a_word && (1..=LONGEST_ID).contains(&key.get_ref().len()), key, form)?;
        file.document.require(
            ids.len() < T::MOST,
            key,
            format_args!("this is one {} more than the limit of {}", T::WHAT, T::MOST),
        )?;
        ids.push(key.get_ref().to_string());
    }
    ids[T::FIXED.len()..].sort_unstable();
    Ok(ids)
}

/// Reads a string that names ids.
pub fn parse_with_ids<'de, D: Deserializer<'de>, T>(
    input: D,
    parse: impl FnOnce(&Ids, &str) -> Result<T, String>,
) -> Result<T, D::Error> {
    let ids = Ids::lent()?;
    parse_text(input, |text| parse(&ids, text))
}

/// One value for every id of a kind.
#[derive(Debug, Pack, Unpack)]
pub struct IdTable<K, V>(Vec<V>, PhantomData<K>);

impl<K: Id, V> Index<K> for IdTable<K, V> {
    type Output = V;
    fn index(&self, key: K) -> &V {
        &self.0[key.index()]
    }
}

impl<'de, K: Id + Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for IdTable<K, V> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (ids, mut entries) = (Ids::lent()?, BTreeMap::<K, V>::deserialize(input)?);
        let missing = |key| D::Error::custom(format_args!("missing field `{}`", ids.name(key)));
        let values = ids.all().map(|key: K| entries.remove(&key).ok_or_else(|| missing(key)));
        Ok(Self(values.collect::<Result<_, _>>()?, PhantomData))
    }
}
