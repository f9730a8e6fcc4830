//! The leaderboards, from all the players' results.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::ledger::Ledger;
use super::names::GUEST;
use crate::run_file::{Header, Millis, Origin, SeedKind};
use crate::store::{Fate, PastRun};

/// Of each kind of seed, how many are listed for one player's sake, and in all.
const MOST_OF_A_PLAYER: usize = 30;
const MOST_BOARDS: usize = 300;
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
    pub fn new(id: i64, key: &str, run: PastRun, is_struck: bool) -> Self {
        let board = (run.competes() && run.header.origin == Origin::Hosted && !is_struck).then(|| run.competition());
        Self { id, key: key.to_owned(), board, run }
    }

    /// Each member of a party has a copy of its run, under one name.
    pub fn is_one_run_with(&self, other: &Self) -> bool {
        self.id == other.id || (self.is_a_partys() && self.run.file.file_name() == other.run.file.file_name())
    }

    fn is_a_partys(&self) -> bool {
        self.run.header.category.terms.party > 1
    }
}

/// The runs of one category.
#[derive(Clone, Debug)]
pub struct Board {
    /// Of any one of them.
    pub header: Header,
    pub rules: String,
    pub placings: Vec<Placing>,
    /// The name of the cup that it is for.
    pub cup: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Placing {
    pub id: i64,
    /// Among those with the same ending.
    pub rank: u32,
    /// A party's are joined by `+`.
    pub name: String,
    pub fate: Fate,
    pub level: u32,
    pub time: Millis,
    pub score: i64,
}

/// The results of each board. The one that was played on last comes first.
pub fn grouped<'a>(results: impl Iterator<Item = &'a Finished>) -> Vec<Vec<&'a Finished>> {
    let mut by_board = BTreeMap::<&str, Vec<&Finished>>::new();
    for result in results {
        if let Some(board) = &result.board {
            by_board.entry(board).or_default().push(result);
        }
    }
    let mut boards = Vec::from_iter(by_board.into_values());
    boards.sort_by_cached_key(|results| Reverse(results.iter().map(|result| result.id).max()));
    boards
}

/// Those that are listed: everyone's latest, then everyone's last but one, and so on, so that nobody crowds the others
/// out. A cup's always is.
pub fn listed(boards: Vec<Vec<&Finished>>) -> Vec<Vec<&Finished>> {
    let kind = |place: usize| boards[place][0].run.header.category.seed_kind;
    let (mut own, mut turns) = (BTreeMap::new(), Vec::new());
    for (place, results) in boards.iter().enumerate() {
        let players = BTreeSet::from_iter(results.iter().map(|result| &result.key));
        turns.push((players.into_iter().map(|key| count(&mut own, (kind(place), key))).min(), place));
    }
    turns.sort();
    let mut all = BTreeMap::new();
    turns.retain(|&(turn, place)| {
        kind(place) == SeedKind::Cup || (turn <= Some(MOST_OF_A_PLAYER) && count(&mut all, kind(place)) <= MOST_BOARDS)
    });
    let kept = BTreeSet::from_iter(turns.into_iter().map(|(_, place)| place));
    boards.into_iter().enumerate().filter(|(place, _)| kept.contains(place)).map(|(_, results)| results).collect()
}

/// Returns how many there have now been.
fn count<K: Ord>(counts: &mut BTreeMap<K, usize>, key: K) -> usize {
    *counts.entry(key).and_modify(|count| *count += 1).or_insert(1)
}

/// Each player's or party's best for each ending.
pub fn board(mut results: Vec<&Finished>, ledger: &Ledger) -> Board {
    results.sort_by_key(|result| (result.run.demerit(), result.id));
    let PastRun { header, rules, .. } = results[0].run.clone();
    let cups = if header.category.seed_kind == SeedKind::Cup { ledger.rulings.cups() } else { Vec::new() };
    let cup = cups.into_iter().find(|cup| cup.has_an_attempt_in(&header)).map(|cup| cup.name);
    let of = |fate| {
        let results = Vec::from_iter(results.iter().copied().filter(|result| result.run.fate == fate));
        placings(&results, ledger, MOST_PLACINGS)
    };
    let placings = if cup.is_some() { standings(results, ledger) } else { ENDINGS.into_iter().flat_map(of).collect() };
    Board { header, rules, placings, cup }
}

/// Everyone once, by their best ending.
pub fn standings(mut results: Vec<&Finished>, ledger: &Ledger) -> Vec<Placing> {
    results.sort_by_key(|it| (ENDINGS.iter().position(|&fate| fate == it.run.fate), it.run.demerit(), it.id));
    placings(&results, ledger, usize::MAX)
}

/// The first of each player's or party's.
fn placings(in_order: &[&Finished], ledger: &Ledger, most: usize) -> Vec<Placing> {
    let team = |result: &Finished| match result.is_a_partys() {
        true => in_order.iter().filter(|it| it.is_one_run_with(result)).map(|it| it.key.clone()).collect(),
        false => BTreeSet::from([result.key.clone()]),
    };
    let mut placed = BTreeSet::new();
    let bests = in_order.iter().map(|result| (result, team(result))).filter(|(_, team)| placed.insert(team.clone()));
    let placing = |(rank, (&&Finished { id, ref run, .. }, team)): (u32, (&&Finished, BTreeSet<String>))| {
        let mut names = Vec::from_iter(team.iter().map(|key| ledger.shown_name(key)));
        names.sort();
        names.resize(run.header.category.terms.party.into(), GUEST.to_owned());
        Placing { id, rank, name: names.join("+"), fate: run.fate, level: run.level, time: run.time, score: run.score }
    };
    (1..).zip(bests.take(most)).map(placing).collect()
}
