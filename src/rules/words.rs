//! The game's closed vocabularies, and what is said when a word is not among them.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ops::Index;

use serde::de::{Deserialize, Deserializer, Error};

use super::packed::{Pack, Unpack};

pub trait Word: Copy + Ord + 'static {
    const ALL: &'static [Self];
    fn id(self) -> &'static str;
    fn index(self) -> usize;
}

/// Finds a word among the valid ones, whatever its letter case, or says what was probably meant.
pub fn look_up<'a>(what: &str, word: &str, valid: impl IntoIterator<Item = &'a str>) -> Result<usize, String> {
    let valid: Vec<&str> = valid.into_iter().collect();
    let word = word.trim();
    valid.iter().position(|id| id.eq_ignore_ascii_case(word)).ok_or_else(|| {
        let shown: String = word.chars().take(40).collect();
        format!("unknown {what} `{shown}`{} (one of: {})", suggestion(&shown, &valid), valid.join(", "))
    })
}

pub fn suggestion(word: &str, valid: &[&str]) -> String {
    let word = word.to_lowercase();
    // `wire` is more likely part of `copper_wire` than a slip for `lead`.
    let distance = |id: &str| match word.len() > 3 && id.contains(&word) {
        true => 1,
        false => strsim::damerau_levenshtein(&word, id),
    };
    let nearest = valid.iter().min_by_key(|id| distance(id));
    nearest.map(|id| format!("; did you mean `{id}`?")).unwrap_or_default()
}

/// Declares an enum that is written as one of a few words, in files and on the command line.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident, $what:literal: $($variant:ident = $id:literal),+ $(,)?) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, borsh::BorshSerialize, borsh::BorshDeserialize)]
        pub enum $name { $($variant),+ }

        impl $crate::rules::Word for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            fn id(self) -> &'static str {
                match self { $(Self::$variant => $id),+ }
            }
            fn index(self) -> usize {
                self as usize
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;
            fn from_str(word: &str) -> Result<Self, String> {
                $crate::rules::look_up($what, word, [$($id),+]).map(|found| <Self as $crate::rules::Word>::ALL[found])
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad($crate::rules::Word::id(*self))
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                $crate::rules::from_text(input)
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
                output.collect_str(self)
            }
        }
    };
}
pub(crate) use words;

/// One value for every word of a vocabulary.
#[derive(Debug, Pack, Unpack)]
pub struct Table<K, V>(Vec<V>, PhantomData<K>);

impl<K: Word, V> Index<K> for Table<K, V> {
    type Output = V;
    fn index(&self, key: K) -> &V {
        &self.0[key.index()]
    }
}

impl<'de, K: Word + Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Table<K, V> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let mut entries = BTreeMap::<K, V>::deserialize(input)?;
        let values = K::ALL.iter().map(|key| entries.remove(key).ok_or_else(|| D::Error::missing_field(key.id())));
        Ok(Self(values.collect::<Result<_, _>>()?, PhantomData))
    }
}
