//! What belongs to whoever is playing, from one game to the next: their choices, their profile and their files.

use std::time::Duration;

use super::lobby::Seat;
use super::options::Options;
use crate::dungeon::Setup;
use crate::rng::{Seed, Stream};
use crate::rules::{Document, Mode, Percent, Rgb, Rules, Starter, Terms, Word};
use crate::scenario::challenges;
use crate::store::{BossTime, Discovery, Find, Store, StoreError};
use crate::ui::{Change, Settings};

pub struct Player {
    pub options: Options,
    /// With none, nothing is kept.
    store: Option<Store>,
    /// The text of the settings, while it could not be written.
    unsaved_settings: Option<String>,
    pub seeds: Stream,
}

impl Player {
    pub fn new(options: Options, store: Option<Store>) -> Self {
        Self { seeds: Stream::from_entropy(options.entropy), options, store, unsaved_settings: None }
    }

    pub fn store(&self) -> Option<&Store> {
        self.store.as_ref()
    }

    pub fn seat(&self) -> Option<&Seat> {
        self.options.seat.as_ref()
    }

    /// In seconds since 1970, so long after the session began.
    pub fn date(&self, now: Duration) -> i64 {
        self.options.date + now.as_secs() as i64
    }

    /// A server's have enough digits that nobody can find one by trying them all against what they see.
    pub fn random_seed(&mut self, rules: &Rules) -> Seed {
        let digits = if self.seat().is_some() { 8 } else { 2 };
        Seed::spoken(&rules.descent.seed_words, digits, &mut self.seeds)
    }

    /// The usual starting pair, and all that has been found since.
    pub fn known_ingredients(&self) -> Vec<Starter> {
        let (usual, profile) = (Options::default().start.elements(), &self.options.profile);
        let is_known = |element: &Starter| usual.contains(element) || profile.has(Find::Ingredient, element.id());
        Starter::ALL.iter().copied().filter(is_known).collect()
    }

    /// With any seed.
    pub fn setup_for_bosses(&self) -> Setup {
        let usual = self.options.setup(Seed::from(1));
        Setup { mode: Mode::Run, terms: Terms { endless: false, ..usual.terms }, ..usual }
    }

    pub fn keep_a_boss_time(&mut self, time: BossTime) {
        if self.options.profile.note_a_boss_time(time.clone()) {
            // What cannot be written now is held, and goes with the next.
            self.store().inspect(|store| drop(store.keep_a_boss_time(time)));
        }
    }

    pub fn cape(&self) -> Option<Rgb> {
        let worn = self.options.profile.cape.as_ref()?;
        challenges().iter().find(|challenge| challenge.id == *worn).map(|challenge| challenge.colour)
    }

    pub fn discover(&mut self, new: Vec<Discovery>) {
        if let Some(store) = self.store().filter(|_| !new.is_empty()) {
            // What cannot be written now is held, and goes with the next. The run's autosave reports a full disk.
            let _ = store.remember(&new);
        }
        self.options.profile.discoveries.extend(new);
    }

    /// The starting pair and the cape.
    pub fn keep_choices(&self) -> Result<(), StoreError> {
        self.store().map_or(Ok(()), |store| store.keep_choices(&self.options.profile))
    }

    /// Puts a server's finished runs on the leaderboards. One that fails to get there goes with the next look at
    /// them.
    pub fn publish(&self) {
        if let Some(seat) = self.seat() {
            let _ = seat.publish();
        }
    }

    /// The file is read afresh, since a person may have edited it. If it cannot be written, the change still holds
    /// for now.
    pub fn change_settings(&mut self, change: &Change) -> Result<(), Box<dyn std::error::Error>> {
        let store = self.store.as_ref();
        let name = store.map_or("settings".to_owned(), |store| store.settings_path().display().to_string());
        let text =
            self.unsaved_settings.take().map(Ok).or(store.map(Store::read_settings)).transpose()?.unwrap_or_default();
        let (text, settings) = Settings::changed(Document { name: &name, text: &text }, change)?;
        let options = &mut self.options;
        if (options.settings.clock, options.settings.tempo) != (settings.clock, settings.tempo) {
            (options.preferences.clock, options.tempo) = (settings.clock, Percent(settings.tempo.0));
        }
        // A flag or a key may have chosen the zoom.
        let zoom = if matches!(change, Change::Set("zoom", _)) { settings.zoom } else { options.settings.zoom };
        options.settings = settings;
        options.settings.zoom = zoom;
        let written = store.map(|store| store.write_settings(&text));
        self.unsaved_settings = (!matches!(written, Some(Ok(())))).then_some(text);
        Ok(written.transpose().map(drop)?)
    }
}
