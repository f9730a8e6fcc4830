//! What a server knows of all its players. Everything else of a player's is in a store of their own, which only their
//! key leads to.
//!
//! It is held in memory, and gathered at each start from the journal and the players' stores. So a login or a
//! leaderboard never depends on a database.

mod boards;
mod cups;
mod ledger;
mod mirror;
mod names;
mod parties;
mod quota;
mod rulings;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::DirBuilder;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use parking_lot::Mutex;
use rand::TryRng;
use rand::rngs::SysRng;
use sha2::{Digest, Sha256};
use ssh_key::PrivateKey;

use self::boards::Finished;
pub use self::boards::{Board, Placing};
pub use self::cups::Cup;
use self::ledger::{Entry, Ledger, is_a_key};
use self::mirror::Mirror;
pub use self::names::GUEST;
pub use self::parties::{Roster, SeatHolder};
pub use self::quota::Quota;
use self::rulings::Ruling;
use super::files::{name_of, paths_in};
use super::{Fate, Journal, PastRun, Store, StoreError, last_written};
use crate::rng::Seed;
use crate::run_file::{Origin, SeedKind, hex};

const JOURNAL: &str = "registry.jsonl";
const PLAYERS: &str = "players";

pub struct Registry {
    folder: PathBuf,
    secret: [u8; 32],
    /// By date, the daily seeds that had been played when the server started. Even a lost secret changes none of them.
    dailies: BTreeMap<String, Seed>,
    state: Mutex<State>,
    /// Of the parties whose runs are unfinished, by code.
    rosters: Mutex<BTreeMap<String, Roster>>,
    /// It signs each run that ends.
    pub host_key: Option<Arc<PrivateKey>>,
    pub quota: Quota,
    /// In seconds since 1970.
    pub now: fn() -> i64,
    warn: fn(&StoreError),
}

struct State {
    ledger: Ledger,
    journal: Journal<Entry>,
    mirror: Mirror,
    /// By key.
    players: BTreeMap<String, Results>,
}

/// One player's runs that are over.
#[derive(Default)]
struct Results {
    runs: Vec<Finished>,
    /// Their store's `last_shelved` when these were read.
    as_of: Option<SystemTime>,
    /// Of all their run files, unfinished ones too.
    bytes: u64,
}

/// A player's store as it was read at one moment.
struct Reading {
    key: String,
    as_of: Option<SystemTime>,
    runs: Vec<PastRun>,
    bytes: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    /// The SHA-256 of their public key, in hex.
    pub key: String,
    pub name: String,
}

impl Registry {
    #[cfg(test)]
    pub fn open(folder: PathBuf) -> Result<Self, StoreError> {
        Self::open_with(folder, |_| {})
    }

    /// The folder is made if need be, for its owner's eyes only. `warn` hears of whatever is mended or passed over.
    pub fn open_with(folder: PathBuf, warn: fn(&StoreError)) -> Result<Self, StoreError> {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&folder).map_err(StoreError::with(&folder))?;
        let (journal, mirror) = (Journal::at(folder.join(JOURNAL)), Mirror::at(&folder));
        let (mut ledger, mut missing) = (Ledger::default(), mirror.entries()?);
        for entry in journal.read()? {
            ledger.add(&entry);
        }
        missing.retain(|entry| !matches!(entry, Entry::Name { key, .. } if ledger.names.contains_key(key)));
        missing.retain(|entry| ledger.add(entry));
        let secret = match ledger.secret {
            Some(secret) => secret,
            None => {
                let mut secret = [0; 32];
                SysRng.try_fill_bytes(&mut secret).map_err(StoreError::with(&folder))?;
                ledger.secret = Some(secret);
                missing.push(Entry::Secret(secret));
                secret
            }
        };
        let state = Mutex::new(State { ledger, journal, mirror, players: BTreeMap::new() });
        let (dailies, rosters, host_key) = Default::default();
        let quota = Quota { each: u64::MAX, all: u64::MAX };
        let mut registry = Self { folder, secret, dailies, state, rosters, host_key, quota, now: || 0, warn };
        registry.record(&mut registry.state.lock(), missing);
        registry.read_the_parties()?;
        let readings = registry.read_all(registry.keys()?);
        registry.dailies = dailies_played(&readings);
        registry.enter(readings);
        Ok(registry)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The seed of a date such as `2026-12-25`, which cannot be worked out from any other day's.
    pub fn daily(&self, date: &str) -> Seed {
        self.dailies.get(date).cloned().unwrap_or_else(|| {
            let salted = Sha256::new().chain_update(self.secret).chain_update(date).finalize();
            Seed::daily(&format!("{date}-{}", hex(&salted[..8])))
        })
    }

    pub fn store(&self, player: &Player) -> Store {
        self.signing(self.store_of(&player.key))
    }

    fn signing(&self, store: Store) -> Store {
        Store { host_key: self.host_key.clone(), ..store }
    }

    fn store_of(&self, key: &str) -> Store {
        Store::at(self.folder.join(PLAYERS).join(key))
    }

    /// Brings a player's results up to date. Returns the id of each run that is over, by the name of its file.
    pub fn publish(&self, player: &Player) -> Result<BTreeMap<String, i64>, StoreError> {
        self.enter(vec![self.read(&player.key)?]);
        let state = self.state.lock();
        Ok(state.results_of(&player.key).iter().map(|result| (result.run.name(), result.id)).collect())
    }

    /// The one that was played on last comes first.
    pub fn boards(&self) -> Result<Vec<Board>, StoreError> {
        self.catch_up()?;
        let state = self.state.lock();
        let listed = boards::listed(boards::grouped(state.results()));
        Ok(listed.into_iter().map(|results| boards::board(results, &state.ledger)).collect())
    }

    /// Listed or not. All random seeds share their boards, so those are no one seed's.
    pub fn boards_of(&self, seed: &Seed) -> Result<Vec<Board>, StoreError> {
        self.catch_up()?;
        let state = self.state.lock();
        let is_on_it =
            |it: &&Finished| it.run.header.seed == *seed && it.run.header.category.seed_kind != SeedKind::Random;
        let boards = boards::grouped(state.results().filter(is_on_it));
        Ok(boards.into_iter().map(|results| boards::board(results, &state.ledger)).collect())
    }

    /// The file and seed of a run that is over, if it is the asker's own or stands on a leaderboard.
    pub fn find(&self, id: i64, asker: Option<&Player>) -> Result<Option<(PathBuf, Seed)>, StoreError> {
        self.catch_up()?;
        let state = self.state.lock();
        let is_placed = |result: &Finished| {
            let board =
                || boards::board(state.results().filter(|it| it.board == result.board).collect(), &state.ledger);
            result.board.is_some() && board().placings.iter().any(|placing| placing.id == id)
        };
        let is_open = |result: &&Finished| asker.is_some_and(|asker| asker.key == result.key) || is_placed(result);
        let found = state.results().find(|result| result.id == id).filter(is_open);
        Ok(found.map(|result| (result.run.file.clone(), result.run.header.seed.clone())))
    }

    /// Of everyone who has a folder.
    fn keys(&self) -> Result<BTreeSet<String>, StoreError> {
        Ok(paths_in(&self.folder.join(PLAYERS))?.iter().map(|path| name_of(path)).filter(|key| is_a_key(key)).collect())
    }

    /// Reads again the store of anyone whose finished runs have been added to or taken from.
    fn catch_up(&self) -> Result<(), StoreError> {
        let mut keys = self.keys()?;
        let read_at: BTreeMap<_, _> =
            self.state.lock().players.iter().map(|(key, results)| (key.clone(), results.as_of)).collect();
        keys.extend(read_at.keys().cloned());
        keys.retain(|key| read_at.get(key) != Some(&self.store_of(key).last_shelved()));
        self.enter(self.read_all(keys));
        Ok(())
    }

    fn read_all(&self, keys: BTreeSet<String>) -> Vec<Reading> {
        keys.iter().filter_map(|key| self.read(key).inspect_err(self.warn).ok()).collect()
    }

    /// This can mean replaying runs, so it holds no lock.
    fn read(&self, key: &str) -> Result<Reading, StoreError> {
        let store = self.store_of(key);
        let (as_of, runs) = (store.last_shelved(), store.past_runs());
        store.take_warnings().iter().for_each(self.warn);
        let bytes = runs.iter().flatten().map(|run| quota::size_of(&run.file)).sum();
        Ok(Reading { key: key.to_owned(), as_of, runs: runs?, bytes })
    }

    /// Gives an id to each run that is over and has none, the oldest first.
    fn enter(&self, mut readings: Vec<Reading>) {
        for reading in &mut readings {
            reading.runs.retain(|run| run.fate != Fate::Unfinished);
        }
        let mut runs: Vec<_> = readings
            .iter()
            .flat_map(|Reading { key, runs, .. }| runs.iter().rev().map(move |run| (key, run)))
            .collect();
        runs.sort_by_key(|(_, run)| run.header.started);
        let (state, mut entries, mut changed) = (&mut *self.state.lock(), Vec::new(), Vec::new());
        let cups = state.ledger.rulings.cups();
        for (key, run) in runs {
            let id = state.ledger.next_id();
            let entry = Entry::Run { id, key: key.clone(), file: run.name() };
            if state.ledger.add(&entry) {
                entries.push(entry);
                if cups
                    .iter()
                    .any(|cup| cup.has_an_attempt_in(&run.header) && cup.closes < last_written(&run.file) / 1000)
                {
                    self.rule(state, Ruling::Strike(id));
                }
            }
        }
        let struck = state.ledger.rulings.struck();
        for Reading { key, as_of, runs, bytes } in readings {
            let finished = |run: PastRun| {
                let id = state.ledger.id(&key, &run.name())?;
                Some(Finished::new(id, &key, run, struck.contains(&id)))
            };
            let runs: Vec<Finished> = runs.into_iter().filter_map(finished).collect();
            if runs != state.results_of(&key) {
                changed.push(key.clone());
            }
            state.players.insert(key, Results { runs, as_of, bytes });
        }
        self.record(state, entries);
        self.mirror(state, &changed);
    }

    /// On a full disk the entries hold in memory, and are written with the next.
    fn record(&self, state: &mut State, entries: Vec<Entry>) {
        state.journal.append(entries).unwrap_or_else(|error| (self.warn)(&error));
    }

    fn mirror(&self, State { ledger, mirror, players, .. }: &mut State, changed: &[String]) {
        let results_of = |key: &str| players.get(key).map_or(&[][..], |results| &results.runs);
        for key in changed {
            if mirror.is_current() {
                mirror.update(ledger, key, results_of(key));
            }
        }
        if !mirror.is_current() {
            let keys: BTreeSet<&String> = ledger.names.keys().chain(players.keys()).collect();
            let everyone: Vec<_> = keys.into_iter().map(|key| (key.as_str(), results_of(key))).collect();
            mirror.rewrite(ledger, &everyone).iter().for_each(self.warn);
        }
    }
}

impl State {
    fn results(&self) -> impl Iterator<Item = &Finished> {
        self.players.values().flat_map(|results| &results.runs)
    }

    fn results_of(&self, key: &str) -> &[Finished] {
        self.players.get(key).map_or(&[], |results| &results.runs)
    }
}

/// By date, the seed of the earliest run of each daily.
fn dailies_played(readings: &[Reading]) -> BTreeMap<String, Seed> {
    let mut headers: Vec<_> = readings.iter().flat_map(|reading| &reading.runs).map(|run| &run.header).collect();
    headers.retain(|header| header.origin == Origin::Hosted && header.category.seed_kind == SeedKind::Daily);
    headers.sort_by_key(|header| std::cmp::Reverse(header.started));
    let dated = |seed: &Seed| Some(seed.to_string().strip_prefix("daily-")?.rsplit_once('-')?.0.to_owned());
    headers.into_iter().filter_map(|header| Some((dated(&header.seed)?, header.seed.clone()))).collect()
}
