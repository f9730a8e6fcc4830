//! What no run file can say: the players' names, the ids of their runs and the secret behind the daily seeds.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

const LONGEST_NAME: usize = 16;
/// Whatever reads the JSON can hold an id exactly.
const LARGEST_ID: i64 = 1 << 52;

/// No player's name begins with this.
pub const GUEST: &str = "guest";

/// A line of the journal. A `key` is the SHA-256 of a public key in hex, and the name of that player's folder.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    Secret([u8; 32]),
    Name { key: String, name: String },
    Run { id: i64, key: String, file: String },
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
}

pub fn is_a_key(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|digit| digit.is_ascii_hexdigit())
}

fn is_plain(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_-".contains(letter)
}

pub fn check_name(name: &str) -> Result<(), String> {
    if !(1..=LONGEST_NAME).contains(&name.len()) || !name.chars().all(is_plain) || name.starts_with('-') {
        Err(format!("a name is 1 to {LONGEST_NAME} letters, digits, `_` and `-`, and does not begin with `-`"))
    } else if name.to_lowercase().starts_with(GUEST) {
        Err(format!("names that begin with `{GUEST}` are kept for guests"))
    } else {
        Ok(())
    }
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
            _ => return false,
        }
        true
    }

    fn is_free(&self, name: &str, key: &str) -> bool {
        !self.taken_names.contains(&name.to_lowercase())
            || self.names.get(key).is_some_and(|own| own.eq_ignore_ascii_case(name))
    }

    /// The free name that is nearest to a suggestion.
    pub fn free_name(&self, suggestion: &str) -> String {
        let plain: String = suggestion.chars().filter(|&letter| is_plain(letter)).take(LONGEST_NAME).collect();
        let wanted = if check_name(&plain).is_ok() { &plain } else { "player" };
        let numbered = |count: u64| {
            let suffix = if count == 1 { String::new() } else { count.to_string() };
            format!("{wanted:.*}{suffix}", LONGEST_NAME - suffix.len())
        };
        (1..).map(numbered).find(|name| !self.taken_names.contains(&name.to_lowercase())).expect("some name is free")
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
