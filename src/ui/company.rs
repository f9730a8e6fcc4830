//! Who else is there: the rest of a party, what they point at, and any watchers.

use super::theme;
use crate::grid::Point;
use crate::rules::{MOST_HEROES, Rgb, Tick, Ticks};
use crate::sim::{Event, HeroId, View};

const PING_LASTS: Ticks = Ticks(40);
const SEAT_COLOURS: [Rgb; MOST_HEROES] = [Rgb(0x70, 0xc0, 0xff), theme::GOOD, Rgb(0xff, 0x98, 0xe0), theme::GOLD];

/// All that one member of a party can tell the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Here,
    ThatOne(Point),
    Look(Point),
    Soak,
    StandClear,
    Help,
    Wait,
    Ready,
    Thanks,
}

impl Call {
    pub fn words(self) -> &'static str {
        match self {
            Self::Here => "Over here!",
            Self::ThatOne(_) => "That one!",
            Self::Look(_) => "Look there!",
            Self::Soak => "Soak them for me!",
            Self::StandClear => "Stand clear!",
            Self::Help => "Help!",
            Self::Wait => "Wait for me.",
            Self::Ready => "Ready.",
            Self::Thanks => "Thanks!",
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Company {
    /// Of whoever plays each hero, on a server.
    pub names: Vec<String>,
    /// For a member of a party.
    pub code: Option<String>,
    /// Whose move the others are waiting for.
    pub awaited: Vec<HeroId>,
    /// A key has come while its hero was still busy, and was not played.
    pub was_too_early: bool,
    /// On the shot clock.
    pub seconds_left: Option<u128>,
    /// Each hero's last, and when it goes.
    pub pings: Vec<(HeroId, Point, Tick)>,
    pub watchers: usize,
}

pub fn colour_of_seat(hero: HeroId) -> Rgb {
    SEAT_COLOURS[hero.index()]
}

/// What a hero is called where no name is known.
pub fn nameless(hero: HeroId) -> String {
    format!("player {}", hero.index() + 1)
}

impl Company {
    pub const NOBODY: &'static Self = &Self {
        names: Vec::new(),
        code: None,
        awaited: Vec::new(),
        was_too_early: false,
        seconds_left: None,
        pings: Vec::new(),
        watchers: 0,
    };

    pub fn name(&self, hero: HeroId) -> String {
        self.names.get(hero.index()).filter(|name| !name.is_empty()).cloned().unwrap_or_else(|| nameless(hero))
    }

    /// It is never a digit, which on the board would be read as a mark's.
    pub fn initial(&self, hero: HeroId) -> char {
        let own = self.names.get(hero.index()).and_then(|name| name.chars().find(char::is_ascii_alphabetic));
        own.unwrap_or(char::from(b'A' + hero.index() as u8))
    }

    pub fn point(&mut self, view: View, caller: HeroId, call: Call) {
        let at = match call {
            Call::ThatOne(at) | Call::Look(at) => Some(at),
            Call::Here | Call::Help => view.party().nth(caller.index()).map(|caller| caller.player().body.at),
            _ => None,
        };
        self.pings.retain(|&(hero, ..)| hero != caller);
        self.pings.extend(at.map(|at| (caller, at, view.now() + PING_LASTS)));
    }

    pub fn note_tick(&mut self, view: View, events: &[Event]) {
        self.pings.retain(|&(.., until)| view.now() < until && !events.contains(&Event::EnteredRoom));
    }
}
