//! Races: gathering for one, and knowing where the others are once it is on.

use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::{Member, Seat, shared};
use crate::rng::Seed;
use crate::ui::{OpenRace, Preferences, Runner, Whereabouts};

/// A race that has not begun. The first of its entrants starts it.
pub(super) struct PendingRace {
    terms: Preferences,
    entrants: Vec<Arc<Member>>,
}

/// A call to the starting line.
#[derive(Clone)]
pub struct RaceStart {
    pub seed: Seed,
    pub terms: Preferences,
}

/// The runners of a race that has begun.
#[derive(Default)]
pub(super) struct Field(Mutex<Vec<(Runner, Weak<Member>)>>);

/// One runner's part in a race.
pub struct Lane {
    field: Arc<Field>,
    number: usize,
}

impl Lane {
    /// Says where this runner is, and returns where the others are.
    pub fn report(&self, at: Whereabouts) -> Vec<Runner> {
        let mut runners = self.field.0.lock();
        let has_moved = std::mem::replace(&mut runners[self.number].0.at, at) != at;
        let others = || runners.iter().enumerate().filter(|&(number, _)| number != self.number).map(|(_, other)| other);
        others().filter(|_| has_moved).flat_map(|(_, member)| member.upgrade()).for_each(|member| (member.wake)());
        others().map(|(runner, _)| runner.clone()).collect()
    }
}

impl Drop for Lane {
    fn drop(&mut self) {
        let at = self.field.0.lock()[self.number].0.at;
        if matches!(at, Whereabouts::In { .. }) {
            self.report(Whereabouts::Away);
        }
    }
}

impl Seat {
    fn is(&self, member: &Arc<Member>) -> bool {
        Arc::ptr_eq(member, &self.member)
    }

    pub(super) fn races(&self) -> Vec<OpenRace> {
        let race = |race: &PendingRace| OpenRace {
            terms: race.terms,
            names: race.entrants.iter().map(|member| member.name.clone()).collect(),
            your_place: race.entrants.iter().position(|member| self.is(member)),
        };
        self.lobby.state.lock().pending_races.iter().map(race).collect()
    }

    pub(in crate::session) fn open_a_race(&self, terms: Preferences) {
        self.withdraw();
        self.lobby.state.lock().pending_races.push(PendingRace { terms, entrants: vec![Arc::clone(&self.member)] });
        self.lobby.announce_a_change();
    }

    /// Does nothing if that race has filled up or begun in the meantime.
    pub(in crate::session) fn enter_the_race_of(&self, starter: &str) {
        self.withdraw();
        let has_room =
            |race: &&mut PendingRace| race.entrants[0].name == starter && race.entrants.len() < OpenRace::MOST;
        if let Some(race) = self.lobby.state.lock().pending_races.iter_mut().find(has_room) {
            race.entrants.push(Arc::clone(&self.member));
        }
        self.lobby.announce_a_change();
    }

    pub(in crate::session) fn withdraw(&self) {
        self.lobby.state.lock().pending_races.retain_mut(|race| {
            race.entrants.retain(|member| !self.is(member));
            !race.entrants.is_empty()
        });
        self.lobby.announce_a_change();
    }

    pub(in crate::session) fn start_the_race(&self, seed: &Seed) {
        let is_ready = |race: &mut PendingRace| self.is(&race.entrants[0]) && race.entrants.len() > 1;
        for PendingRace { terms, entrants } in self.lobby.state.lock().pending_races.extract_if(.., is_ready) {
            entrants
                .iter()
                .for_each(|member| *member.race_start.lock() = Some(RaceStart { seed: seed.clone(), terms }));
        }
        self.lobby.announce_a_change();
    }

    pub(in crate::session) fn take_race_start(&self) -> Option<RaceStart> {
        self.member.race_start.lock().take()
    }

    /// Someone who comes back to a race gets their old lane.
    pub(in crate::session) fn lane(&self, seed: &Seed) -> Lane {
        let field = shared(&mut self.lobby.state.lock().fields, seed.to_string());
        let mut runners = field.0.lock();
        let number = runners.iter().position(|(runner, _)| runner.name == self.name()).unwrap_or_else(|| {
            runners.push((Runner { name: self.name().to_owned(), at: Whereabouts::Away }, Weak::new()));
            runners.len() - 1
        });
        runners[number].1 = Arc::downgrade(&self.member);
        drop(runners);
        Lane { field, number }
    }
}
