//! The ways into a party: opening one, coming to it by its code, and setting out.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;

use super::party::{History, Party, Place};
use super::{Member, Seat, Withheld};
use crate::rng::Stream;
use crate::rules::{MOST_HEROES, Rules, Ticks};
use crate::run_file::{Header, Origin, Recorder};
use crate::session::autosave::Autosave;
use crate::session::presentation::Presentation;
use crate::sim::World;
use crate::store::{Roster, SeatHolder, Store};
use crate::ui::{CODE_LENGTH, Muster, OwnParty};

/// With no vowel, a code spells no word.
const LETTERS: &[u8] = b"BCDFGHJKLMNPQRSTVWXZ";
/// Wrong codes a minute: from one key or one address's guests, and from all at one address.
const MOST_TRIES: [usize; 2] = [5, 20];
const MOST_UNFINISHED: usize = 4;

/// By their codes.
#[derive(Default)]
pub(super) struct Parties {
    gatherings: BTreeMap<String, Weak<Mutex<Gathering>>>,
    under_way: BTreeMap<String, Weak<Party>>,
    /// Each one's date, address and key.
    wrong_tries: Vec<(i64, String, Option<String>)>,
}

/// What a party is to play. The header's size of party and its date are filled in when it sets out.
#[derive(Clone)]
pub struct Plan {
    pub rules: Arc<Rules>,
    pub header: Header,
    pub shot_clock: Option<u32>,
}

struct Gathering {
    plan: Plan,
    /// The first of them starts it.
    comers: Vec<Comer>,
    /// Those who have given its code, and are waiting to be let into the server.
    queued: Vec<Arc<Member>>,
}

struct Comer {
    member: Arc<Member>,
    key: Option<String>,
    uptime: Duration,
    /// Once it has set out.
    place: Option<Place>,
}

/// One member's part in a party that has not set out.
pub struct Invitation {
    code: String,
    gathering: Arc<Mutex<Gathering>>,
    member: Arc<Member>,
}

/// Someone in the server's queue whose party is here. Until this is dropped, one that has yet to set out is shown that.
pub struct Awaited {
    gathering: Weak<Mutex<Gathering>>,
    member: Arc<Member>,
}

pub enum Joined {
    Gathering(Invitation),
    Playing(Place),
}

/// As people type or paste one.
fn tidied(code: &str) -> String {
    code.chars().filter(|letter| letter.is_alphanumeric()).take(2 * CODE_LENGTH).collect::<String>().to_uppercase()
}

impl Parties {
    fn has_tried_too_often(&mut self, seat: &Seat, date: i64) -> bool {
        self.wrong_tries.retain(|&(then, ..)| date < then + 60);
        let from_here = || self.wrong_tries.iter().filter(|(_, address, _)| *address == seat.address);
        let tries = [from_here().filter(|(.., key)| key.as_deref() == seat.key()).count(), from_here().count()];
        tries.into_iter().zip(MOST_TRIES).any(|(tries, most)| tries >= most)
    }

    fn note_a_wrong_try(&mut self, seat: &Seat, date: i64) {
        self.wrong_tries.push((date, seat.address.clone(), seat.key().map(str::to_owned)));
    }

    /// Whether anyone is in it just now.
    fn is_attended(&self, code: &str) -> bool {
        self.gatherings.get(code).is_some_and(|it| it.strong_count() > 0)
            || self.under_way.get(code).is_some_and(|it| it.strong_count() > 0)
    }
}

impl Gathering {
    fn wake_all(&self) {
        self.comers.iter().for_each(|comer| (comer.member.wake)());
    }
}

impl Invitation {
    fn is_own(&self, comer: &Comer) -> bool {
        Arc::ptr_eq(&comer.member, &self.member)
    }

    pub fn muster(&self) -> Muster {
        let Gathering { plan, comers, queued } = &*self.gathering.lock();
        Muster {
            code: self.code.clone(),
            names: comers.iter().map(|comer| comer.member.name.clone()).collect(),
            queued: queued.iter().map(|member| member.name.clone()).collect(),
            is_the_leader: comers.first().is_some_and(|first| self.is_own(first)),
            category: plan.header.category,
            seed: (!plan.header.hides_seed()).then(|| plan.header.seed.clone()),
            shot_clock: plan.shot_clock,
        }
    }

    pub fn set_the_shot_clock(&self, seconds: Option<u32>) {
        let mut gathering = self.gathering.lock();
        gathering.plan.shot_clock = seconds;
        gathering.wake_all();
    }

    pub fn take_a_place(&self) -> Option<Place> {
        self.gathering.lock().comers.iter_mut().find(|comer| self.is_own(comer))?.place.take()
    }
}

impl Drop for Invitation {
    fn drop(&mut self) {
        let mut gathering = self.gathering.lock();
        gathering.comers.retain(|comer| !self.is_own(comer));
        gathering.wake_all();
    }
}

impl Drop for Awaited {
    fn drop(&mut self) {
        let Some(gathering) = self.gathering.upgrade() else { return };
        let mut gathering = gathering.lock();
        gathering.queued.retain(|member| !Arc::ptr_eq(member, &self.member));
        gathering.wake_all();
    }
}

impl Seat {
    fn key(&self) -> Option<&str> {
        self.player.as_ref().map(|player| player.key.as_str())
    }

    /// Those whose runs are unfinished, the latest first.
    pub fn parties(&self) -> Vec<OwnParty> {
        let own = |(code, roster, played): (String, Roster, i64)| {
            let others = roster.seats.into_iter().filter(|seat| seat.key.as_deref() != self.key());
            OwnParty { code, friends: others.map(|seat| seat.name).collect(), played }
        };
        self.player.iter().flat_map(|player| self.lobby.registry.parties_of(player)).map(own).collect()
    }

    /// For someone who has to queue: whether others are waiting or playing in the party with some code, or with none,
    /// in one of this player's own. A wrong code is refused, and counted, as it would be in joining.
    pub fn announce_to_a_party(&self, code: Option<&str>, date: i64) -> Result<Option<Awaited>, Withheld> {
        let (own, code, mut parties) = (self.parties(), code.map(tidied), self.lobby.parties.lock());
        let awaited = |gathering| Awaited { gathering, member: Arc::clone(&self.member) };
        let Some(code) = code else {
            return Ok(own.iter().any(|party| parties.is_attended(&party.code)).then(|| awaited(Weak::new())));
        };
        if own.iter().all(|party| party.code != code) && parties.has_tried_too_often(self, date) {
            return Err(Withheld::TooManyTries);
        }
        if let Some(gathering) = parties.gatherings.get(&code).and_then(Weak::upgrade) {
            gathering.lock().queued.push(Arc::clone(&self.member));
            gathering.lock().wake_all();
            return Ok(Some(awaited(Arc::downgrade(&gathering))));
        }
        if self.unfinished_run_of(&code).is_none() {
            parties.note_a_wrong_try(self, date);
            return Err(Withheld::NoSuchParty(code));
        }
        Ok(parties.is_attended(&code).then(|| awaited(Weak::new())))
    }

    fn unfinished_run_of(&self, code: &str) -> Option<(Roster, Store, PathBuf)> {
        let (roster, store) = (self.lobby.registry.roster(code)?, self.lobby.registry.party_store(code));
        store.last_unfinished().map(|path| (roster, store, path))
    }

    fn may_join_another(&self) -> Result<(), Withheld> {
        if self.parties().len() < MOST_UNFINISHED {
            self.may_begin()
        } else {
            Err(Withheld::TooManyParties(MOST_UNFINISHED))
        }
    }

    /// With the code of a party whose run has ended, its members gather again: the first to come opens it.
    pub(in crate::session) fn open_a_party(
        &self,
        plan: Plan,
        again: Option<&str>,
        dice: &mut Stream,
    ) -> Result<Joined, Withheld> {
        self.may_join_another()?;
        let mut parties = self.lobby.parties.lock();
        parties.gatherings.retain(|_, gathering| gathering.strong_count() > 0);
        if let Some((code, gathering)) = again.and_then(|code| Some((code, parties.gatherings.get(code)?.upgrade()?))) {
            return self.come_to(code, gathering);
        }
        let fresh = || (0..CODE_LENGTH).map(|_| char::from(LETTERS[dice.below(LETTERS.len())])).collect::<String>();
        let is_free =
            |code: &String| !parties.gatherings.contains_key(code) && self.lobby.registry.roster(code).is_none();
        let mut codes = again.map(str::to_owned).into_iter().chain(std::iter::repeat_with(fresh));
        let code = codes.find(is_free).expect("some code is free");
        let gathering = Arc::new(Mutex::new(Gathering { plan, comers: Vec::new(), queued: Vec::new() }));
        parties.gatherings.insert(code.clone(), Arc::downgrade(&gathering));
        self.come_to(&code, gathering)
    }

    fn come_to(&self, code: &str, gathering: Arc<Mutex<Gathering>>) -> Result<Joined, Withheld> {
        let (member, mut joined) = (Arc::clone(&self.member), gathering.lock());
        if joined.comers.len() == MOST_HEROES {
            return Err(Withheld::FullParty);
        }
        let key = self.key().map(str::to_owned);
        joined.comers.push(Comer { member: Arc::clone(&member), key, uptime: self.uptime, place: None });
        joined.wake_all();
        drop(joined);
        Ok(Joined::Gathering(Invitation { code: code.to_owned(), gathering, member }))
    }

    pub(in crate::session) fn join_a_party(&self, code: &str, date: i64, now: Duration) -> Result<Joined, Withheld> {
        let (code, registry, mut parties) = (tidied(code), &self.lobby.registry, self.lobby.parties.lock());
        let roster = registry.roster(&code);
        let is_own = roster.as_ref().zip(self.player.as_ref()).is_some_and(|(it, player)| it.seat_of(player).is_some());
        if !is_own && parties.has_tried_too_often(self, date) {
            return Err(Withheld::TooManyTries);
        }
        if let Some(gathering) = parties.gatherings.get(&code).and_then(Weak::upgrade) {
            return self.may_join_another().and_then(|()| self.come_to(&code, gathering));
        }
        let Some((roster, store, path)) = self.unfinished_run_of(&code) else {
            parties.note_a_wrong_try(self, date);
            return Err(Withheld::NoSuchParty(code));
        };
        let party = match parties.under_way.get(&code).and_then(Weak::upgrade).filter(|party| !party.is_over()) {
            Some(party) => party,
            None => {
                let mut history = History::new();
                let (autosave, run, _) =
                    Autosave::resume((&store, &path), Origin::Hosted, date, |commands, run, _| {
                        history.extend(commands.any().then(|| (Ticks(run.view().elapsed().0 - 1), commands)));
                    })?;
                Party::new((&self.lobby, &code), (autosave, run, history), roster, self.uptime + now)
            }
        };
        parties.under_way.insert(code, Arc::downgrade(&party));
        party.seat(&self.member, self.key(), self.uptime).map(Joined::Playing).ok_or(Withheld::FullParty)
    }

    /// Nothing happens unless this is the leader, and has company.
    pub(in crate::session) fn set_out(
        &self,
        invitation: &Invitation,
        date: i64,
        now: Duration,
    ) -> Result<(), Withheld> {
        self.may_begin()?;
        let (code, mut parties) = (&invitation.code, self.lobby.parties.lock());
        let gathering = &mut *invitation.gathering.lock();
        let Gathering { plan: Plan { rules, header, shot_clock }, comers, .. } = gathering;
        if comers.len() < 2 || !invitation.is_own(&comers[0]) || parties.gatherings.remove(code).is_none() {
            return Ok(());
        }
        (header.category.terms.party, header.started) = (comers.len() as u8, date);
        let holder = |comer: &Comer| SeatHolder { name: comer.member.name.clone(), key: comer.key.clone() };
        let roster = Roster { seats: comers.iter().map(holder).collect(), shot_clock: *shot_clock };
        self.lobby.registry.keep_roster(code, &roster);
        let mut recorder = Recorder::new(header, rules);
        roster.seats.iter().enumerate().for_each(|(hero, holder)| recorder.name(hero, &holder.name));
        let run = Presentation::unannounced(World::new(Arc::clone(rules), header.setup()), header.category.clock);
        let autosave = Autosave::new(header.clone(), rules, recorder, None);
        let party = Party::new((&self.lobby, code), (autosave, run, History::new()), roster, self.uptime + now);
        parties.under_way.retain(|_, party| party.strong_count() > 0);
        parties.under_way.insert(code.clone(), Arc::downgrade(&party));
        comers.iter_mut().for_each(|comer| comer.place = party.seat(&comer.member, comer.key.as_deref(), comer.uptime));
        Ok(())
    }
}
