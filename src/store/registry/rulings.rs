//! What the operator has decided. Each ruling is numbered, and of two about one thing the later stands.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::cups::Cup;
use super::ledger::Entry;
use super::{Player, Registry, State};
use crate::run_file::hex;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    Ban {
        key: String,
        is_on: bool,
    },
    Strike(i64),
    /// A name that has been given up, which only its last owner can have meanwhile. With no owner, nobody can.
    Hold {
        name: String,
        key: Option<String>,
        until: i64,
    },
    Motd(String),
    Cup(Cup),
}

#[derive(Default)]
pub struct Rulings(pub BTreeMap<u32, Ruling>);

impl Rulings {
    fn latest<'a, T>(&'a self, read: impl FnMut(&'a Ruling) -> Option<T>) -> Option<T> {
        self.0.values().rev().find_map(read)
    }

    pub fn struck(&self) -> BTreeSet<i64> {
        self.0.values().filter_map(|it| if let Ruling::Strike(id) = it { Some(*id) } else { None }).collect()
    }

    /// Each with its last owner.
    pub fn held_names(&self, now: i64) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.0.values().filter_map(move |ruling| match ruling {
            Ruling::Hold { name, key, until } if now < *until => Some((name.as_str(), key.as_deref())),
            _ => None,
        })
    }

    /// In the order of their opening.
    pub fn cups(&self) -> Vec<Cup> {
        let cups = self.0.values().filter_map(|it| if let Ruling::Cup(cup) = it { Some(cup) } else { None });
        let mut cups = Vec::from_iter(BTreeMap::from_iter(cups.map(|cup| (&cup.name, cup.clone()))).into_values());
        cups.sort_by_key(|cup| cup.opens);
        cups
    }
}

impl Registry {
    pub(super) fn rule(&self, state: &mut State, ruling: Ruling) {
        let number = state.ledger.rulings.0.last_key_value().map_or(1, |(last, _)| last + 1);
        state.mirror.add_ruling(number, &ruling);
        let entry = Entry::Ruling { number, ruling };
        state.ledger.add(&entry);
        self.record(state, vec![entry]);
    }

    pub fn ban(&self, player: &Player, is_on: bool) {
        self.rule(&mut self.state.lock(), Ruling::Ban { key: player.key.clone(), is_on });
    }

    pub fn is_banned(&self, key_digest: &[u8]) -> bool {
        let (wanted, state) = (hex(key_digest), self.state.lock());
        let read =
            |it: &Ruling| if let Ruling::Ban { key, is_on } = it { (*key == wanted).then_some(*is_on) } else { None };
        state.ledger.rulings.latest(read).unwrap_or(false)
    }

    /// Takes a run off the boards for good, and with a party's, each member's copy. Returns whose it is.
    pub fn strike(&self, id: i64) -> Result<Vec<String>, String> {
        self.catch_up().map_err(|error| error.to_string())?;
        let state = &mut *self.state.lock();
        let run = state.results().find(|it| it.id == id).ok_or(format!("there is no finished run {id}"))?;
        let copies =
            Vec::from_iter(state.results().filter(|it| it.is_one_run_with(run)).map(|it| (it.id, it.key.clone())));
        let (ids, keys): (Vec<i64>, Vec<String>) = copies.into_iter().unzip();
        ids.iter().for_each(|&id| self.rule(state, Ruling::Strike(id)));
        for result in state.players.values_mut().flat_map(|results| &mut results.runs) {
            result.board.take_if(|_| ids.contains(&result.id));
        }
        self.mirror(state, &keys);
        Ok(keys.iter().map(|key| state.ledger.shown_name(key)).collect())
    }

    /// The message of the day.
    pub fn motd(&self) -> Option<String> {
        let read = |it: &Ruling| if let Ruling::Motd(text) = it { Some(text.clone()) } else { None };
        self.state.lock().ledger.rulings.latest(read).filter(|text| !text.is_empty())
    }

    pub fn set_motd(&self, text: &str) {
        self.rule(&mut self.state.lock(), Ruling::Motd(text.to_owned()));
    }
}
