//! What a session begins with.

use super::lobby::Seat;
use crate::dungeon::Setup;
use crate::rng::Seed;
use crate::rules::{Percent, Start, Terms};
use crate::run_file::{Category, Clock, Header, SeedKind};
use crate::store::Profile;
use crate::ui::{Preferences, Settings};

pub struct Options {
    pub preferences: Preferences,
    /// The speed of the real-time clock.
    pub tempo: Percent,
    pub start: Start,
    /// Where random seeds come from.
    pub entropy: u64,
    /// As the session begins, in seconds since 1970.
    pub date: i64,
    pub settings: Settings,
    pub profile: Profile,
    /// There a change of window goes unreported, unless it has been set up otherwise.
    pub is_in_tmux: bool,
    /// On a server.
    pub seat: Option<Seat>,
}

impl Default for Options {
    fn default() -> Self {
        let Setup { mode, difficulty, start, terms, .. } = Setup::new(Seed::from(0));
        Self {
            preferences: Preferences { mode, clock: Clock::Turn, difficulty, terms },
            tempo: Percent::WHOLE,
            start,
            entropy: 0,
            date: 0,
            settings: Settings::default(),
            profile: Profile::default(),
            is_in_tmux: false,
            seat: None,
        }
    }
}

impl Options {
    pub fn for_player(settings: Settings, profile: Profile) -> Self {
        let usual = Self::default();
        Self {
            preferences: Preferences { clock: settings.clock, ..usual.preferences },
            tempo: Percent(settings.tempo.0),
            start: profile.start.unwrap_or(usual.start),
            settings,
            profile,
            ..usual
        }
    }

    /// Of a run that began now.
    pub fn setup(&self, seed: Seed) -> Setup {
        let Preferences { mode, difficulty, terms, .. } = self.preferences;
        Setup { seed, mode, difficulty, start: self.start, terms }
    }

    /// What a boss's times are kept apart by.
    pub fn category_of_practice(&self, setup: &Setup) -> Category {
        Category::new(setup, self.preferences.clock, self.tempo.0, SeedKind::Chosen)
    }

    /// So that a retry, or a race against a run's ghost, is in the same category.
    pub fn adopt(&mut self, header: &Header) {
        let Category { mode, clock, difficulty, tempo, terms, .. } = header.category;
        let terms = Terms { party: 1, ..terms };
        (self.preferences, self.tempo, self.start) =
            (Preferences { mode, clock, difficulty, terms }, Percent(tempo), header.setup().start);
    }
}
