//! Keeping a run as it is played. When the disk fails, the player is told and play goes on: whatever could not be
//! written is held, and tried again.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::presentation::Presentation;
use crate::rules::{Rules, Ticks};
use crate::run_file::{Clock, Header, Millis, Origin, Recorder, RunFile, SeedKind};
use crate::sim::{Commands, Event};
use crate::store::{Bests, Discoveries, Fate, LiveFile, Standing, Store, StoreError, last_written};

pub struct Autosave {
    header: Header,
    recorder: LazyLock<Recorder, Box<dyn FnOnce() -> Recorder + Send>>,
    file: Option<LiveFile>,
    /// The level and fate at which it was last compared with past runs.
    compared: Option<(usize, Fate)>,
    is_shelved: bool,
    earns_things: bool,
    bests: Option<Bests>,
    /// Why the run file is behind, while it is.
    error: Option<String>,
    index_error: Option<String>,
}

impl Autosave {
    /// A file begins with a copy of the rules, which the first frame does not wait for.
    pub fn of_a_new_run(header: Header, rules: &Arc<Rules>) -> Self {
        let (same_header, same_rules) = (header.clone(), Arc::clone(rules));
        Self::with(header, rules, Box::new(move || Recorder::new(&same_header, &same_rules)), None)
    }

    pub fn new(header: Header, rules: &Rules, recorder: Recorder, file: Option<LiveFile>) -> Self {
        Self::with(header, rules, Box::new(|| recorder), file)
    }

    fn with(
        header: Header,
        rules: &Rules,
        recorder: Box<dyn FnOnce() -> Recorder + Send>,
        file: Option<LiveFile>,
    ) -> Self {
        Self {
            earns_things: Discoveries::count_in(header.origin, rules),
            header,
            recorder: LazyLock::new(recorder),
            file,
            compared: None,
            is_shelved: false,
            bests: None,
            error: None,
            index_error: None,
        }
    }

    /// Replays an unfinished run, showing `watch` each tick, to go on from its end.
    pub fn resume(
        (store, path): (&Store, &Path),
        here: Origin,
        date: i64,
        watch: impl FnMut(Commands, &Presentation, &[Event]),
    ) -> Result<(Self, Presentation, Arc<RunFile>), StoreError> {
        let (live, file) = store.reopen(path)?;
        let (mut presentation, mut playback) = Presentation::of(Arc::clone(&file));
        presentation.skip_to(&mut playback, Ticks(u32::MAX), watch).map_err(StoreError::with(path))?;
        let (mut recorder, header) = Recorder::continuing(&file, &presentation.world, here);
        let away = Millis(date * 1000 - last_written(path));
        recorder.away(away);
        let absence = Millis(away.0.clamp(0, u32::MAX.into()));
        // On a server, leaving stops the real-time clock no more cheaply than a menu does.
        if (header.origin, header.category.clock) == (Origin::Hosted, Clock::Realtime) && !file.is_over() {
            presentation.times.wall += absence;
            presentation.times.paused += absence;
            recorder.paused(presentation.view().elapsed(), presentation.times.wall, absence);
        }
        Ok((Self::new(header, &file.rules, recorder, Some(live)), presentation, file))
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn recorder(&mut self) -> &mut Recorder {
        &mut self.recorder
    }

    /// Known once the run has a file.
    pub fn bests(&self) -> Option<&Bests> {
        self.bests.as_ref()
    }

    pub fn earns_things(&self) -> bool {
        self.earns_things
    }

    /// Whether it is among the finished runs.
    pub fn is_shelved(&self) -> bool {
        self.is_shelved
    }

    /// Whether the file lacks some of what has happened.
    pub fn is_behind(&self) -> bool {
        self.error.is_some()
    }

    pub fn has_begun(&self) -> bool {
        self.compared.is_some() || self.error.is_some()
    }

    /// Stores all that has happened so far.
    pub fn save(&mut self, store: &Store, presentation: &Presentation) {
        self.save_as(store, presentation, Fate::of(presentation.view()), false);
    }

    /// For a run that is being left, for now or for good.
    pub fn close(&mut self, store: &Store, presentation: &Presentation, is_for_good: bool) {
        self.recorder.checkpoint(&presentation.world, presentation.times.wall);
        // A look at a server's daily or a cup is an attempt at it, even with no move made.
        let is_rationed = self.header.seed.is_a_daily() || self.header.category.seed_kind == SeedKind::Cup;
        let is_an_attempt = self.recorder.has_commands || (self.header.origin == Origin::Hosted && is_rationed);
        match (Fate::of(presentation.view()), &self.file) {
            (Fate::Unfinished, Some(file)) if is_for_good && !is_an_attempt => {
                self.error = store.discard(file).err().map(|error| error.to_string());
            }
            (Fate::Unfinished, _) if is_for_good => self.save_as(store, presentation, Fate::Abandoned, true),
            (fate, _) => self.save_as(store, presentation, fate, true),
        }
    }

    fn save_as(&mut self, store: &Store, presentation: &Presentation, fate: Fate, is_leaving: bool) {
        if self.is_shelved {
            return;
        }
        self.error = self.write(store).err().map(|error| error.to_string());
        if presentation.view().elapsed() > Ticks::DAY {
            self.error = Some("a run is kept for its first 24 hours only".to_owned());
        }
        let Some(file) = self.file.as_mut().filter(|_| self.recorder.unsaved.is_empty()) else { return };
        // Before it is indexed, since the entry is of the file as it then is.
        let signed = if fate == Fate::Unfinished { Ok(()) } else { store.sign(file) };
        let stage = (presentation.times.splits.len(), fate);
        if self.compared.replace(stage) != Some(stage) || is_leaving {
            // A disk that has taken the run has room again.
            store.retry_the_profile();
            let standing =
                Standing { header: &self.header, view: presentation.view(), times: &presentation.times, fate };
            // While it goes on, its next command would outdate the entry.
            let is_at_rest = is_leaving || fate != Fate::Unfinished;
            let mut kept = if is_at_rest { store.index(&file.name(), &standing) } else { Ok(()) };
            if kept.is_ok() && !is_leaving {
                kept = store.bests(&file.name(), &standing).map(|bests| self.bests = Some(bests));
            }
            self.index_error = kept.err().map(|error| error.to_string());
        }
        // Only now: a crash before this leaves the file to be found, and filed, by the next resume.
        if fate != Fate::Unfinished {
            self.is_shelved = true;
            self.error = signed.and_then(|()| store.shelve(file)).err().map(|error| error.to_string());
        }
    }

    fn write(&mut self, store: &Store) -> Result<(), StoreError> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(store.create(self.header.started)?),
        };
        file.append(&mut self.recorder.unsaved)?;
        if std::mem::take(&mut self.recorder.wants_sync) {
            file.sync_soon();
        }
        Ok(())
    }

    /// What to tell the player, if anything is wrong.
    pub fn complaint(&self) -> Option<String> {
        let unsaved = self.error.as_ref().map(|error| format!("This run is not being saved. {error}"));
        unsaved.or(self.index_error.as_ref().map(|error| format!("Records are not being kept. {error}")))
    }
}
