//! Keeping the run files within the operator's limits.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::boards::Finished;
use super::{Player, Registry, Results};
use crate::run_file::SeedKind;

/// In bytes of run files.
#[derive(Clone, Copy)]
pub struct Quota {
    pub each: u64,
    pub all: u64,
}

pub fn size_of(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |facts| facts.len())
}

/// The files that can go, the oldest first.
fn spare(results: &Results, now: i64) -> Vec<PathBuf> {
    let mut bests = BTreeMap::new();
    for Finished { id, board, run, .. } in results.runs.iter().filter(|it| it.board.is_some()) {
        let best = bests.entry((board, run.fate)).or_insert((run.demerit(), *id));
        *best = (run.demerit(), *id).min(*best);
    }
    let is_needed = |Finished { id, board, run, .. }: &Finished| {
        // Without its file, an attempt could be made again.
        let is_an_attempt = run.header.category.seed_kind == SeedKind::Cup
            || (run.header.seed.is_a_daily() && (run.is_ranked || now < run.header.started + 86_400));
        // A party's is placed by who has a copy, and may be that party's best.
        let is_a_partys = board.is_some() && run.header.category.terms.party > 1;
        run.is_a_record
            || is_an_attempt
            || is_a_partys
            || bests.get(&(board, run.fate)).is_some_and(|best| best.1 == *id)
    };
    // The latest stays too, so that a run can be downloaded once it has ended.
    results.runs.iter().skip(1).rev().filter(|it| !is_needed(it)).map(|it| it.run.file.clone()).collect()
}

impl Registry {
    /// Removes old runs that hold no record until there is room, and fails if there still is none.
    pub fn make_room(&self, player: Option<&Player>) -> Result<(), String> {
        let Quota { each, all } = self.quota;
        let used_by = |key: &str| self.state.lock().players.get(key).map_or(0, |results| results.bytes);
        let used = || self.state.lock().players.values().map(|results| results.bytes).sum::<u64>();
        if let Some(Player { key, .. }) = player {
            if self.store_of(key).size() != used_by(key) {
                self.enter(Vec::from_iter(self.read(key)));
            }
            self.free(key, used_by(key).saturating_sub(each));
            if used_by(key) > each {
                return Err("your records and unfinished runs fill your quota of disk on this server: \
                            give an unfinished run up, or ask its operator for more"
                    .to_owned());
            }
        }
        if used() > all {
            let mut keys = Vec::from_iter(self.state.lock().players.keys().cloned());
            keys.sort_by_cached_key(|key| std::cmp::Reverse(used_by(key)));
            keys.iter().for_each(|key| self.free(key, used().saturating_sub(all)));
        }
        if used() > all { Err("this server's quota of disk is full: tell its operator".to_owned()) } else { Ok(()) }
    }

    fn free(&self, key: &str, bytes: u64) {
        if bytes == 0 {
            return;
        }
        let (mut freed, files) =
            (0, self.state.lock().players.get(key).map(|results| spare(results, (self.now)())).unwrap_or_default());
        for file in files {
            let size = size_of(&file);
            if freed < bytes && fs::remove_file(&file).is_ok() {
                freed += size;
            }
        }
        if freed > 0 {
            self.enter(Vec::from_iter(self.read(key)));
        }
    }
}
