//! What only a recorded run has: its file, whoever it is racing, and whoever is watching.

use crate::run_file::{Millis, Origin, SeedKind};
use crate::session::autosave::Autosave;
use crate::session::ghost::Ghost;
use crate::session::launch::Launch;
use crate::session::lobby::{Broadcast, Lane, Seat, Showing};
use crate::session::presentation::Presentation;
use crate::sim::{Command, Event, View};
use crate::store::Store;
use crate::ui::{Race, Runner, Tag, Whereabouts};

pub struct Run {
    autosave: Autosave,
    /// What a retry opens.
    again: Launch,
    ghost: Option<Ghost>,
    lane: Option<Lane>,
    /// Where the ghost is, or the others in a race.
    runners: Vec<Runner>,
    broadcast: Option<Broadcast>,
    /// Nothing of it is kept.
    is_a_guests: bool,
    /// It began somewhere else. It is not ranked, but unlike other practice it can be left and resumed.
    is_carried_on: bool,
}

/// How a game was left.
#[derive(Default)]
pub struct Closed {
    /// It is now among the finished runs.
    pub is_shelved: bool,
    /// Why it could not be kept.
    pub complaint: Option<String>,
}

impl Run {
    pub fn new(autosave: Autosave, again: Launch, ghost: Option<Ghost>, is_a_guests: bool) -> Self {
        Self {
            autosave,
            again,
            ghost,
            lane: None,
            runners: Vec::new(),
            broadcast: None,
            is_a_guests,
            is_carried_on: false,
        }
    }

    pub fn resumed(autosave: Autosave, again: Launch, is_carried_on: bool) -> Self {
        Self { is_carried_on, ..Self::new(autosave, again, None, false) }
    }

    fn is_practice(&self) -> bool {
        self.autosave.header().origin == Origin::Practice && !self.is_carried_on
    }

    pub(super) fn again(&self) -> Launch {
        self.again.clone()
    }

    pub(super) fn is_a_race(&self) -> bool {
        self.lane.is_some()
    }

    pub(super) fn earns_things(&self) -> bool {
        self.autosave.earns_things()
    }

    pub(super) fn needs_a_file(&self) -> bool {
        !self.autosave.has_begun()
    }

    /// Adds to a bare timer all that this run is measured against.
    pub(super) fn race<'a>(&'a self, view: View, bare: Race<'a>) -> Race<'a> {
        let (header, bests) = (self.autosave.header(), self.autosave.bests());
        let tag = match bests {
            _ if self.autosave.is_behind() => Some(Tag::Unsaved),
            _ if self.is_practice() => Some(Tag::Practice),
            _ if self.is_a_guests => Some(Tag::Guest),
            bests => bests.filter(|bests| !bests.is_ranked).map(|_| Tag::Unranked),
        };
        let is_being_raced = self.is_a_race() && self.runners.iter().any(|it| matches!(it.at, Whereabouts::In { .. }));
        let hides_seed = header.hides_seed()
            && (view.outcome().is_none() || is_being_raced || header.category.seed_kind == SeedKind::Cup);
        Race {
            bests: bests.unwrap_or(bare.bests),
            ghosts: &self.runners,
            ghost_times: self.ghost.as_ref().map(|ghost| &ghost.times),
            seed: bare.seed.filter(|_| !hides_seed),
            tag,
            ..bare
        }
    }

    pub(super) fn note_tick(&mut self, command: Option<Command>, presentation: &mut Presentation, events: &[Event]) {
        self.autosave.recorder().note(command, &presentation.world, events, presentation.times.wall);
        self.move_the_ghost(presentation.view());
        if let Some(lag) = self.ghost.as_ref().and_then(|ghost| presentation.times.lag_on_entering(&ghost.times)) {
            presentation.log.tell_of_the_ghost(presentation.world.view(), lag);
        }
    }

    pub(super) fn note_pause(&mut self, pause: Millis, presentation: &Presentation) {
        self.autosave.recorder().paused(presentation.view().elapsed(), presentation.times.wall, pause);
    }

    pub(super) fn move_the_ghost(&mut self, view: View) {
        if let Some(ghost) = &self.ghost {
            self.runners = vec![Runner { name: "ghost".to_owned(), at: ghost.after(view.elapsed()) }];
        }
    }

    /// Returns whether it has now been put among the finished runs. The player is told once of each new fault.
    pub(super) fn save(&mut self, store: &Store, presentation: &mut Presentation) -> bool {
        if self.autosave.is_shelved() {
            return false;
        }
        let known = self.autosave.complaint();
        self.autosave.save(store, presentation);
        if let Some(complaint) = self.autosave.complaint().filter(|complaint| Some(complaint) != known.as_ref()) {
            presentation.warn(complaint);
        }
        self.autosave.is_shelved()
    }

    pub(super) fn close(mut self, store: &Store, presentation: &Presentation, is_for_good: bool) -> Closed {
        // Practice is never what `resume` is meant to bring back.
        let is_for_good = is_for_good || self.is_practice();
        self.autosave.close(store, presentation, is_for_good);
        Closed { is_shelved: self.autosave.is_shelved(), complaint: self.autosave.complaint() }
    }

    /// Returns how many are watching.
    pub(super) fn share(&mut self, seat: &Seat, presentation: &Presentation, showing: Showing) -> usize {
        let header = self.autosave.header();
        if header.origin != Origin::Hosted {
            return 0;
        }
        if header.category.seed_kind == SeedKind::Race {
            let lane = self.lane.get_or_insert_with(|| seat.lane(&header.seed));
            self.runners = lane.report(Whereabouts::of(presentation.view(), &presentation.times));
        }
        self.broadcast.get_or_insert_with(|| seat.broadcast(header)).send(presentation, showing)
    }
}
