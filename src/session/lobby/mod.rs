//! What the sessions of one server share: who is playing, the races, the parties and the leaderboards.
//!
//! No session ever waits for another. Each leaves its news under a brief lock and wakes whoever would
//! want it, and they fetch it in their own time. A tick takes no lock that all of them share.

mod broadcast;
mod countdown;
mod gathering;
mod party;
mod races;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;

use self::broadcast::Channel;
pub use self::broadcast::{Broadcast, Live, Showing, Watch};
pub use self::countdown::Countdown;
use self::gathering::Parties;
pub use self::gathering::{Invitation, Joined, Plan};
pub use self::party::{News, Place};
use self::races::{Field, PendingRace};
pub use self::races::{Lane, RaceStart};
use crate::rng::Seed;
use crate::rules::{Mode, Word};
use crate::run_file::SeedKind;
use crate::store::{Board, Cup, Fate, GUEST, PastRun, Player, Registry, Store, StoreError, date, day};
use crate::ui::Listing;

pub struct Lobby {
    pub registry: Registry,
    state: Mutex<LobbyState>,
    /// Apart, since bringing a party back means replaying its run.
    parties: Mutex<Parties>,
    /// No new run may begin.
    is_draining: AtomicBool,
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
    members: Vec<Weak<Member>>,
}

/// The part of a seat that other sessions can reach.
struct Member {
    name: String,
    /// Asks for a call to the session's `advance`.
    wake: Box<dyn Fn() + Send + Sync>,
    race_start: Mutex<Option<RaceStart>>,
    /// From the operator, and yet to be shown.
    notice: Mutex<Option<String>>,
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
    /// The same for all who may be one person.
    pub address: String,
    /// How long the server had been up when the session began.
    pub uptime: Duration,
}

#[derive(Debug, thiserror::Error)]
pub enum Withheld {
    #[error("there is no finished run {0} that is yours or on a leaderboard")]
    NoSuchRun(i64),
    #[error("that is a daily or a race that you have yet to finish: play it first")]
    Spoiler,
    #[error("that is from a cup that has yet to close")]
    OpenCup,
    #[error("`{0}` is not in a run just now")]
    NotPlaying(String),
    #[error("`{0}` does not want to be watched")]
    Private(String),
    #[error("there is no party with the code `{0}`")]
    NoSuchParty(String),
    #[error("that party has no free seat")]
    FullParty,
    #[error("too many wrong codes: wait a minute")]
    TooManyTries,
    #[error("you are in {0} unfinished parties: finish one, or give up your seat in it")]
    TooManyParties(usize),
    #[error("the server is about to stop, and takes no new runs")]
    Draining,
    #[error("{0}")]
    Other(String),
    #[error(transparent)]
    StoreError(#[from] StoreError),
}

impl Lobby {
    pub fn new(registry: Registry) -> Arc<Self> {
        let (state, parties, is_draining, version) = Default::default();
        Arc::new(Self { registry, state, parties, is_draining, version })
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
        let notice = Mutex::new(self.registry.motd());
        let member = Arc::new(Member { name, wake: Box::new(wake), race_start: Mutex::default(), notice });
        let members = &mut self.state.lock().members;
        members.retain(|member| member.strong_count() > 0);
        members.push(Arc::downgrade(&member));
        Ok(Seat {
            lobby: Arc::clone(self),
            member,
            player,
            listed: None,
            address: String::new(),
            uptime: Duration::ZERO,
        })
    }

    /// On every screen. Returns how many that is.
    pub fn say(&self, text: &str) -> usize {
        let members = Vec::from_iter(self.state.lock().members.iter().flat_map(Weak::upgrade));
        for member in &members {
            *member.notice.lock() = Some(text.to_owned());
            (member.wake)();
        }
        members.len()
    }

    pub fn take_no_new_runs(&self) {
        self.is_draining.store(true, Ordering::SeqCst);
    }

    pub fn announce_a_change(&self) {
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

    pub fn registry(&self) -> &Registry {
        &self.lobby.registry
    }

    pub(super) fn take_notice(&self) -> Option<String> {
        self.member.notice.lock().take()
    }

    /// Whether there may be one more run.
    pub(super) fn may_begin(&self) -> Result<(), Withheld> {
        match self.lobby.is_draining.load(Ordering::SeqCst) {
            true => Err(Withheld::Draining),
            false => self.lobby.registry.make_room(self.player.as_ref()).map_err(Withheld::Other),
        }
    }

    /// By its name, or else the only one that is open.
    pub(super) fn open_cup(&self, name: Option<&str>, now: i64) -> Result<Cup, Withheld> {
        let open = Vec::from_iter(self.lobby.registry.cups().into_iter().filter(|cup| cup.is_open(now)));
        let cup = match (name, &open[..]) {
            (Some(name), _) => self.lobby.registry.cup_named(name),
            (None, [only]) => Ok(only.clone()),
            (None, []) => Err("no cup is open".to_owned()),
            (None, _) => Err("several cups are open: name one of those that `cups` lists".to_owned()),
        };
        let cup = cup.map_err(Withheld::Other)?;
        Err(Withheld::Other(match &cup.name {
            name if cup.is_over(now) => format!("the cup `{name}` has closed"),
            name if !cup.is_open(now) => format!("the cup `{name}` opens at {}", date(cup.opens, "%Y-%m-%d %H:%M UTC")),
            _ if self.is_a_guest() => "a guest cannot enter a cup: log in with a key".to_owned(),
            _ => return Ok(cup),
        }))
    }

    /// Until a cup closes, not even those who have played it may study it.
    pub(super) fn keep_the_secret_of(&self, seed: &Seed, now: i64) -> Result<(), Withheld> {
        let is_secret = self.lobby.registry.cups().iter().any(|cup| cup.seed == *seed && !cup.is_over(now));
        if is_secret { Err(Withheld::OpenCup) } else { Ok(()) }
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

    /// The seeds whose dungeons must not be shown to this player: today's until they have played it, any that is
    /// still hidden from them in a run of their own, and those of cups that have yet to close.
    pub(super) fn spoilers(&self, now: i64) -> Result<Vec<Seed>, StoreError> {
        let runs = self.store().map_or(Ok(Vec::new()), |store| store.past_runs())?;
        let dailies = Mode::ALL.iter().map(|&mode| self.lobby.registry.daily(&day(now, mode)));
        let is_unplayed =
            |daily: &Seed| !runs.iter().any(|run| run.header.seed == *daily && run.fate != Fate::Unfinished);
        let is_hidden = |run: &&PastRun| run.seed().is_none() && run.header.category.seed_kind != SeedKind::Cup;
        let hidden = runs.iter().filter(is_hidden).map(|run| run.header.seed.clone());
        let cups = self.lobby.registry.cups().into_iter().filter(|cup| !cup.is_over(now)).map(|cup| cup.seed);
        Ok(hidden.chain(dailies.filter(is_unplayed)).chain(cups).collect())
    }

    /// The dailies first, then random seeds, races, cups and chosen seeds. Only a chosen seed's board names its seed, so
    /// one that would give a secret away is left out.
    pub fn boards(&self, now: i64) -> Result<Vec<Board>, StoreError> {
        let (mut boards, spoilers) = (self.lobby.registry.boards()?, self.spoilers(now)?);
        let order = [SeedKind::Daily, SeedKind::Random, SeedKind::Race, SeedKind::Cup, SeedKind::Chosen];
        boards.retain(|board| board.header.hides_seed() || !spoilers.contains(&board.header.seed));
        boards.sort_by_key(|board| order.iter().position(|&kind| kind == board.header.category.seed_kind));
        Ok(boards)
    }

    /// A secret seed has none, so that a guess at one is never confirmed.
    pub fn boards_of(&self, seed: &Seed, now: i64) -> Result<Vec<Board>, StoreError> {
        if self.spoilers(now)?.contains(seed) { Ok(Vec::new()) } else { self.lobby.registry.boards_of(seed) }
    }

    /// The file of a run that this player may see.
    pub fn run_file(&self, id: i64, now: i64) -> Result<PathBuf, Withheld> {
        let (path, seed) = self.lobby.registry.find(id, self.player.as_ref())?.ok_or(Withheld::NoSuchRun(id))?;
        self.keep_the_secret_of(&seed, now)?;
        if self.spoilers(now)?.contains(&seed) { Err(Withheld::Spoiler) } else { Ok(path) }
    }

    /// The games and races, if they have changed since the last call. The session is woken when they next do.
    pub(super) fn browse(&mut self, now: i64) -> Option<Listing> {
        if self.listed.is_none() {
            self.lobby.state.lock().browsers.push(Arc::downgrade(&self.member));
        }
        let version = self.lobby.version.load(Ordering::SeqCst);
        (self.listed.replace(version) != Some(version)).then(|| {
            let games = self.lobby.games().into_iter().filter(|game| !game.is_private).collect();
            let cups = self.lobby.registry.cups().into_iter().filter(|cup| !cup.is_over(now)).collect();
            Listing { games, races: self.races(), cups, parties: self.parties() }
        })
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
