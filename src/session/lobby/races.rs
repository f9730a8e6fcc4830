//! Races: gathering for one, and knowing where the others are once it is on.

use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::{Place, Seat, shared};
use crate::rng::Seed;
use crate::ui::screens::{OpenRace, Preferences};
use crate::ui::{Runner, Whereabouts};

/// A race that has not begun. The first of its entrants starts it.
pub(super) struct Heat {
    terms: Preferences,
    entrants: Vec<Arc<Place>>,
}

/// A call to the starting line.
#[derive(Clone)]
pub struct Summons {
    pub seed: Seed,
    pub terms: Preferences,
}

/// The runners of a race that has begun.
#[derive(Default)]
pub(super) struct Field(Mutex<Vec<(Runner, Weak<Place>)>>);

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
        others().filter(|_| has_moved).flat_map(|(_, place)| place.upgrade()).for_each(|place| (place.bell)());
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
    fn is(&self, place: &Arc<Place>) -> bool {
        Arc::ptr_eq(place, &self.place)
    }

    pub(super) fn races(&self) -> Vec<OpenRace> {
        let race = |heat: &Heat| OpenRace {
            terms: heat.terms,
            names: heat.entrants.iter().map(|place| place.name.clone()).collect(),
            your_place: heat.entrants.iter().position(|place| self.is(place)),
        };
        self.lobby.floor.lock().heats.iter().map(race).collect()
    }

    pub(in crate::session) fn open_a_race(&self, terms: Preferences) {
        self.withdraw();
        self.lobby.floor.lock().heats.push(Heat { terms, entrants: vec![Arc::clone(&self.place)] });
        self.lobby.announce_a_change();
    }

    /// Does nothing if that race has filled up or begun in the meantime.
    pub(in crate::session) fn enter_the_race_of(&self, starter: &str) {
        self.withdraw();
        let has_room = |heat: &&mut Heat| heat.entrants[0].name == starter && heat.entrants.len() < OpenRace::MOST;
        if let Some(heat) = self.lobby.floor.lock().heats.iter_mut().find(has_room) {
            heat.entrants.push(Arc::clone(&self.place));
        }
        self.lobby.announce_a_change();
    }

    pub(in crate::session) fn withdraw(&self) {
        self.lobby.floor.lock().heats.retain_mut(|heat| {
            heat.entrants.retain(|place| !self.is(place));
            !heat.entrants.is_empty()
        });
        self.lobby.announce_a_change();
    }

    pub(in crate::session) fn start_the_race(&self, seed: &Seed) {
        let is_ready = |heat: &mut Heat| self.is(&heat.entrants[0]) && heat.entrants.len() > 1;
        for Heat { terms, entrants } in self.lobby.floor.lock().heats.extract_if(.., is_ready) {
            entrants.iter().for_each(|place| *place.summons.lock() = Some(Summons { seed: seed.clone(), terms }));
        }
        self.lobby.announce_a_change();
    }

    pub(in crate::session) fn take_summons(&self) -> Option<Summons> {
        self.place.summons.lock().take()
    }

    /// Someone who comes back to a race gets their old lane.
    pub(in crate::session) fn lane(&self, seed: &Seed) -> Lane {
        let field = shared(&mut self.lobby.floor.lock().fields, seed.to_string());
        let mut runners = field.0.lock();
        let number = runners.iter().position(|(runner, _)| runner.name == self.name()).unwrap_or_else(|| {
            runners.push((Runner { name: self.name().to_owned(), at: Whereabouts::Away }, Weak::new()));
            runners.len() - 1
        });
        runners[number].1 = Arc::downgrade(&self.place);
        drop(runners);
        Lane { field, number }
    }
}
