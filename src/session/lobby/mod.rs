//! What the sessions of one server share: who is playing, the races, and the leaderboards.
//!
//! No session ever waits for another. Each leaves its news under a brief lock and wakes whoever would
//! want it, and they fetch it in their own time. A tick takes no lock that all of them share.

mod broadcast;
mod countdown;
mod races;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

pub use self::broadcast::{Broadcast, Channel, Live};
pub use self::countdown::Countdown;
use self::races::{Field, PendingRace};
pub use self::races::{Lane, RaceStart};
use crate::rng::Seed;
use crate::rules::{Mode, Word};
use crate::run_file::SeedKind;
use crate::store::{Board, Fate, GUEST, Player, Registry, Store, StoreError, day};
use crate::ui::Listing;

pub struct Lobby {
    registry: Registry,
    state: Mutex<LobbyState>,
    /// Counts the changes to what a `Listing` shows.
    version: AtomicU64,
}

#[derive(Default)]
struct LobbyState {
    /// By name, in lower case. One outlives its player's connection for as long as it is watched.
    channels: BTreeMap<String, Weak<Channel>>,
    /// Those who have the listing on their screens.
    browsers: Vec<Weak<Member>>,
    pending_races: Vec<PendingRace>,
    /// By seed.
    fields: BTreeMap<String, Weak<Field>>,
    guests: u64,
}

/// The part of a seat that other sessions can reach.
struct Member {
    name: String,
    /// Asks for a call to the session's `advance`.
    wake: Box<dyn Fn() + Send + Sync>,
    race_start: Mutex<Option<RaceStart>>,
}

/// Wakes those who are still here, and forgets the rest.
fn wake_all(members: &mut Vec<Weak<Member>>) {
    members.retain(|member| member.upgrade().map(|member| (member.wake)()).is_some());
}

/// Finds what is kept under a name for as long as anyone holds it, or makes it.
fn shared<T: Default>(all: &mut BTreeMap<String, Weak<T>>, name: String) -> Arc<T> {
    all.get(&name).and_then(Weak::upgrade).unwrap_or_else(|| {
        let new = Arc::default();
        all.retain(|_, one| one.strong_count() > 0);
        all.insert(name, Arc::downgrade(&new));
        new
    })
}

/// One login's way into the lobby.
pub struct Seat {
    lobby: Arc<Lobby>,
    member: Arc<Member>,
    /// A guest is nobody.
    player: Option<Player>,
    /// The version of the listing on the screen, while one is.
    listed: Option<u64>,
}

#[derive(Debug, thiserror::Error)]
pub enum Withheld {
    #[error("there is no finished run {0} that is yours or on a leaderboard")]
    NoSuchRun(i64),
    #[error("that is a daily or a race that you have yet to finish: play it first")]
    Spoiler,
    #[error(transparent)]
    StoreError(#[from] StoreError),
}

impl Lobby {
    pub fn new(registry: Registry) -> Arc<Self> {
        Arc::new(Self { registry, state: Mutex::default(), version: AtomicU64::new(0) })
    }

    /// For the owner of a key that has been proved, or with none for a guest.
    pub fn admit(
        self: &Arc<Self>,
        key_digest: Option<&[u8]>,
        user_name: &str,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<Seat, StoreError> {
        let player = key_digest.map(|key| self.registry.sign_in(key, user_name)).transpose()?;
        let name = player.as_ref().map(|player| player.name.clone()).unwrap_or_else(|| {
            let mut state = self.state.lock();
            state.guests += 1;
            format!("{GUEST}{}", state.guests)
        });
        let member = Arc::new(Member { name, wake: Box::new(wake), race_start: Mutex::default() });
        Ok(Seat { lobby: Arc::clone(self), member, player, listed: None })
    }

    fn announce_a_change(&self) {
        self.version.fetch_add(1, Ordering::SeqCst);
        wake_all(&mut self.state.lock().browsers);
    }
}

impl Seat {
    pub fn name(&self) -> &str {
        &self.member.name
    }

    pub fn is_a_guest(&self) -> bool {
        self.player.is_none()
    }

    pub fn store(&self) -> Option<Store> {
        self.player.as_ref().map(|player| self.lobby.registry.store(player))
    }

    /// It holds from the next login.
    pub fn rename(&self, name: &str) -> Result<(), String> {
        self.lobby.registry.rename(self.player.as_ref().ok_or("a guest has no name: log in with a key")?, name)
    }

    /// Puts this player's finished runs on the leaderboards. Returns their ids, by the names of their files.
    pub fn publish(&self) -> Result<BTreeMap<String, i64>, StoreError> {
        self.player.as_ref().map_or(Ok(BTreeMap::new()), |player| self.lobby.registry.publish(player))
    }

    /// A guest has none, or anyone could scout it as one.
    pub(super) fn daily(&self, now: i64, mode: Mode) -> Option<Seed> {
        self.player.as_ref().map(|_| self.lobby.registry.daily(&day(now, mode)))
    }

    /// The seeds whose dungeons must not be shown to this player: today's until they have played it, and any that
    /// is still hidden from them in a run of their own.
    pub(super) fn spoilers(&self, now: i64) -> Result<Vec<Seed>, StoreError> {
        let runs = self.store().map_or(Ok(Vec::new()), |store| store.past_runs())?;
        let dailies = Mode::ALL.iter().map(|&mode| self.lobby.registry.daily(&day(now, mode)));
        let is_unplayed =
            |daily: &Seed| !runs.iter().any(|run| run.header.seed == *daily && run.fate != Fate::Unfinished);
        let hidden = runs.iter().filter(|run| run.seed().is_none()).map(|run| run.header.seed.clone());
        Ok(hidden.chain(dailies.filter(is_unplayed)).collect())
    }

    /// The dailies first, then random seeds, races and chosen seeds. Only a chosen seed's board names its seed, so
    /// one that would give a secret away is left out.
    pub fn boards(&self, now: i64) -> Result<Vec<Board>, StoreError> {
        let (mut boards, spoilers) = (self.lobby.registry.boards()?, self.spoilers(now)?);
        let order = [SeedKind::Daily, SeedKind::Random, SeedKind::Race, SeedKind::Chosen];
        boards.retain(|board| board.header.hides_seed() || !spoilers.contains(&board.header.seed));
        boards.sort_by_key(|board| order.iter().position(|&kind| kind == board.header.category.seed_kind));
        Ok(boards)
    }

    /// The file of a run that this player may see.
    pub fn run_file(&self, id: i64, now: i64) -> Result<PathBuf, Withheld> {
        let (path, seed) = self.lobby.registry.find(id, self.player.as_ref())?.ok_or(Withheld::NoSuchRun(id))?;
        if self.spoilers(now)?.contains(&seed) { Err(Withheld::Spoiler) } else { Ok(path) }
    }

    /// The games and races, if they have changed since the last call. The session is woken when they next do.
    pub(super) fn browse(&mut self) -> Option<Listing> {
        if self.listed.is_none() {
            self.lobby.state.lock().browsers.push(Arc::downgrade(&self.member));
        }
        let version = self.lobby.version.load(Ordering::SeqCst);
        (self.listed.replace(version) != Some(version)).then(|| Listing { games: self.games(), races: self.races() })
    }

    /// Whoever looks away from the listing also leaves the race that they were waiting for.
    pub(super) fn stop_browsing(&mut self) {
        if self.listed.take().is_some() {
            self.lobby.state.lock().browsers.retain(|member| member.as_ptr() != Arc::as_ptr(&self.member));
            self.withdraw();
            self.take_race_start();
        }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.stop_browsing();
    }
}
