//! What no run file can say: the players' names, the ids of their runs, the operator's rulings and the secret behind
//! the daily seeds.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::names::check_name;
use super::rulings::{Ruling, Rulings};

/// Whatever reads the JSON can hold an id exactly.
const LARGEST_ID: i64 = 1 << 52;

/// A line of the journal. A `key` is the SHA-256 of a public key in hex, and the name of that player's folder.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    Secret([u8; 32]),
    Name { key: String, name: String },
    Run { id: i64, key: String, file: String },
    Ruling { number: u32, ruling: Ruling },
}

#[derive(Default)]
pub struct Ledger {
    pub secret: Option<[u8; 32]>,
    /// By key.
    pub names: BTreeMap<String, String>,
    /// In lower case.
    taken_names: BTreeSet<String>,
    /// By key and file. One outlives its file, so that it is never given to another run.
    ids: BTreeMap<(String, String), i64>,
    taken_ids: BTreeSet<i64>,
    pub rulings: Rulings,
}

pub fn is_a_key(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|digit| digit.is_ascii_hexdigit())
}

impl Ledger {
    /// Returns whether the entry was taken. One that is malformed, or is at odds with what is here, is not.
    pub fn add(&mut self, entry: &Entry) -> bool {
        match entry {
            Entry::Secret(secret) if self.secret.is_none() => self.secret = Some(*secret),
            Entry::Name { key, name } if is_a_key(key) && check_name(name).is_ok() && self.is_free(name, key) => {
                if let Some(old) = self.names.insert(key.clone(), name.clone()) {
                    self.taken_names.remove(&old.to_lowercase());
                }
                self.taken_names.insert(name.to_lowercase());
            }
            Entry::Run { id, key, file }
                if (1..LARGEST_ID).contains(id) && self.id(key, file).is_none() && !self.taken_ids.contains(id) =>
            {
                self.ids.insert((key.clone(), file.clone()), *id);
                self.taken_ids.insert(*id);
            }
            Entry::Ruling { number, ruling } if !self.rulings.0.contains_key(number) => {
                self.rulings.0.insert(*number, ruling.clone());
            }
            _ => return false,
        }
        true
    }

    pub fn is_free(&self, name: &str, key: &str) -> bool {
        !self.taken_names.contains(&name.to_lowercase())
            || self.names.get(key).is_some_and(|own| own.eq_ignore_ascii_case(name))
    }

    /// Someone whose name has been lost goes by their key until they next log in. Nobody can choose such a name.
    pub fn shown_name(&self, key: &str) -> String {
        self.names.get(key).cloned().unwrap_or_else(|| format!("#{key:.15}"))
    }

    pub fn id(&self, key: &str, file: &str) -> Option<i64> {
        self.ids.get(&(key.to_owned(), file.to_owned())).copied()
    }

    pub fn next_id(&self) -> i64 {
        self.taken_ids.last().map_or(1, |last| last + 1)
    }
}
