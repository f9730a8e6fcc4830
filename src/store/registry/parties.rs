//! The runs of parties. Each has a folder of its own until it is over, and then each member is given a copy.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Player, Registry};
use crate::store::files::{name_of, paths_in};
use crate::store::{Journal, Store, StoreError, last_written};

const PARTIES: &str = "parties";
const ROSTER: &str = "roster.jsonl";
/// Of the parties that have only guests, so many of the latest are kept.
const MOST_OF_GUESTS: usize = 64;

/// Who has each seat.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Roster {
    pub seats: Vec<SeatHolder>,
    /// In seconds.
    pub shot_clock: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SeatHolder {
    pub name: String,
    /// With none, the seat is for whoever comes with the code.
    pub key: Option<String>,
}

impl Roster {
    pub fn seat_of(&self, player: &Player) -> Option<usize> {
        self.seats.iter().position(|seat| seat.key.as_ref() == Some(&player.key))
    }
}

impl Registry {
    fn party_folder(&self, code: &str) -> PathBuf {
        self.folder.join(PARTIES).join(code)
    }

    fn roster_file(&self, code: &str) -> Journal<Roster> {
        Journal::at(self.party_folder(code).join(ROSTER))
    }

    pub fn party_store(&self, code: &str) -> Store {
        self.signing(Store::at(self.party_folder(code)))
    }

    /// As the server starts. It may have been stopped before it could file a party's run.
    pub(super) fn read_the_parties(&self) -> Result<(), StoreError> {
        for code in paths_in(&self.folder.join(PARTIES))?.iter().map(|path| name_of(path)) {
            let roster = self.roster_file(&code).read().inspect_err(self.warn).unwrap_or_default().pop();
            self.rosters.lock().extend(roster.map(|roster| (code.clone(), roster)));
            if self.party_store(&code).last_unfinished().is_none() {
                self.disband(&code);
            }
        }
        Ok(())
    }

    pub fn roster(&self, code: &str) -> Option<Roster> {
        self.rosters.lock().get(code).cloned()
    }

    pub fn keep_roster(&self, code: &str, roster: &Roster) {
        let is_new = self.rosters.lock().insert(code.to_owned(), roster.clone()).is_none();
        if is_new {
            let of_guests = self.latest_parties(|roster| roster.seats.iter().all(|seat| seat.key.is_none()));
            of_guests.iter().skip(MOST_OF_GUESTS).filter(|it| it.0 != code).for_each(|it| self.disband(&it.0));
        }
        self.roster_file(code).append([roster.clone()]).unwrap_or_else(|error| (self.warn)(&error));
    }

    /// Each with its code, and when it was last played. The latest is first.
    pub fn parties_of(&self, player: &Player) -> Vec<(String, Roster, i64)> {
        self.latest_parties(|roster| roster.seat_of(player).is_some())
    }

    fn latest_parties(&self, is_wanted: impl Fn(&Roster) -> bool) -> Vec<(String, Roster, i64)> {
        let wanted = |(code, roster): (&String, &Roster)| is_wanted(roster).then(|| (code.clone(), roster.clone()));
        let rosters = BTreeMap::from_iter(self.rosters.lock().iter().filter_map(wanted));
        let played = |code: &str| self.party_store(code).last_unfinished().map_or(0, |path| last_written(&path));
        let mut parties =
            Vec::from_iter(rosters.into_iter().map(|(code, roster)| (code.clone(), roster, played(&code))));
        parties.sort_by_key(|party| std::cmp::Reverse(party.2));
        parties
    }

    /// Gives each member the run, if it is over, and removes the folder. After a failure the next start tries again.
    pub fn disband(&self, code: &str) {
        let keys = self.rosters.lock().remove(code).into_iter().flat_map(|roster| roster.seats).flat_map(|it| it.key);
        let (keys, folder) = (Vec::from_iter(keys), self.party_folder(code));
        let copy = || {
            for file in self.party_store(code).run_files()?.into_values().filter(|file| file.is_shelved) {
                let name = name_of(&file.path).replace(".run", &format!("-{code}.run"));
                keys.iter().try_for_each(|key| self.store_of(key).shelve_a_copy(&file.path, &name))?;
            }
            fs::remove_dir_all(&folder).map_err(StoreError::with(&folder))
        };
        copy().unwrap_or_else(|error| (self.warn)(&error));
    }
}
