//! The leaderboards, from all the players' results.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::ledger::Ledger;
use crate::run_file::{Header, Millis, Origin};
use crate::store::{Fate, PastRun};

/// Of each kind of seed, the ones that were played on last.
const MOST_BOARDS: usize = 30;
const MOST_PLACINGS: usize = 10;
const ENDINGS: [Fate; 4] = [Fate::Conquered, Fate::Escaped, Fate::Retreated, Fate::Died];

/// A run that is over.
#[derive(PartialEq, Eq)]
pub struct Finished {
    pub id: i64,
    pub key: String,
    /// The same text for all runs that compete with each other. None for one that is on no leaderboard.
    pub board: Option<String>,
    pub run: PastRun,
}

impl Finished {
    pub fn new(id: i64, key: &str, run: PastRun) -> Self {
        let board = (run.competes() && run.header.origin == Origin::Hosted).then(|| run.competition());
        Self { id, key: key.to_owned(), board, run }
    }
}

/// The runs of one category.
#[derive(Clone, Debug)]
pub struct Board {
    /// Of any one of them.
    pub header: Header,
    pub rules: String,
    pub placings: Vec<Placing>,
}

#[derive(Clone, Debug)]
pub struct Placing {
    pub id: i64,
    /// Among those with the same ending.
    pub rank: u32,
    pub name: String,
    pub fate: Fate,
    pub level: u32,
    pub time: Millis,
    pub score: i64,
}

/// The one that was played on last comes first.
pub fn boards<'a>(results: impl Iterator<Item = &'a Finished>, ledger: &Ledger) -> Vec<Board> {
    let mut by_board = BTreeMap::<&str, Vec<&Finished>>::new();
    for result in results {
        if let Some(board) = &result.board {
            by_board.entry(board).or_default().push(result);
        }
    }
    let (mut boards, mut counts): (Vec<_>, _) = (by_board.into_values().collect(), BTreeMap::new());
    boards.sort_by_cached_key(|results| Reverse(results.iter().map(|result| result.id).max()));
    boards.retain(|results| {
        let count = counts.entry(results[0].run.header.category.seed_kind).or_insert(0);
        *count += 1;
        *count <= MOST_BOARDS
    });
    boards.into_iter().map(|results| board(results, ledger)).collect()
}

/// Each player's best for each ending.
fn board(mut results: Vec<&Finished>, ledger: &Ledger) -> Board {
    results.sort_by_key(|result| (result.run.demerit(), result.id));
    let mut placings = Vec::new();
    for fate in ENDINGS {
        let mut placed = BTreeSet::new();
        let bests = results.iter().filter(|result| result.run.fate == fate && placed.insert(&result.key));
        for (rank, Finished { id, key, run, .. }) in (1..).zip(bests.take(MOST_PLACINGS)) {
            let name = ledger.shown_name(key);
            placings.push(Placing { id: *id, rank, name, fate, level: run.level, time: run.time, score: run.score });
        }
    }
    Board { header: results[0].run.header.clone(), rules: results[0].run.rules.clone(), placings }
}
