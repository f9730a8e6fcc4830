//! What a player has found, earned and chosen, from run to run.

use std::collections::{BTreeMap, BTreeSet};

use super::{Store, StoreError};
use crate::rules::{Element, Pair, Word, words};

words! {
    Find, "kind of discovery":
    Ingredient = "ingredient", Enemy = "enemy", Brew = "brew", Challenge = "challenge", Lesson = "lesson",
}

pub type Discovery = (Find, String);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profile {
    pub discoveries: BTreeSet<Discovery>,
    pub start: Option<Pair>,
    /// The id of the challenge that it was won by.
    pub cape: Option<String>,
}

impl Profile {
    pub fn has(&self, kind: Find, id: &str) -> bool {
        self.discoveries.contains(&(kind, id.to_owned()))
    }
}

impl Store {
    pub fn profile(&self) -> Result<Profile, StoreError> {
        self.look_up(|database| {
            let pairs = |query| -> rusqlite::Result<Vec<(String, String)>> {
                database.prepare(query)?.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?.collect()
            };
            let mut choices: BTreeMap<String, String> = pairs("SELECT name, value FROM choices")?.into_iter().collect();
            let start = choices.get("start").and_then(|start| start.split_once(','));
            let start = start.and_then(|(a, b)| Some(Pair::new(a.parse::<Element>().ok()?, b.parse().ok()?)));
            let found = pairs("SELECT kind, id FROM discoveries")?.into_iter();
            Ok(Profile {
                discoveries: found.filter_map(|(kind, id)| Some((kind.parse().ok()?, id))).collect(),
                start: start.filter(|pair| !pair.is_pure()),
                cape: choices.remove("cape").filter(|cape| !cape.is_empty()),
            })
        })
    }

    /// Only ever adds, so two games open at once lose nothing of each other's.
    pub fn remember(&self, discoveries: &[Discovery]) -> Result<(), StoreError> {
        self.query(|database| {
            let change = database.transaction_with_behavior(rusqlite::TransactionBehavior::Immediate)?;
            for (kind, id) in discoveries {
                change.execute("INSERT OR IGNORE INTO discoveries VALUES (?, ?)", (kind.id(), id))?;
            }
            change.commit()
        })
    }

    pub fn keep_choices(&self, profile: &Profile) -> Result<(), StoreError> {
        let start = profile.start.map(|pair| pair.elements().map(Element::id).join(",")).unwrap_or_default();
        let cape = profile.cape.as_deref().unwrap_or_default();
        self.query(|database| database.execute("REPLACE INTO choices VALUES ('start', ?), ('cape', ?)", (start, cape)))
            .map(drop)
    }
}
