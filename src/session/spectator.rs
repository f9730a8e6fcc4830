//! Watching someone else play, in a copy of their world.

use std::sync::Arc;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::lobby::{Live, Watch};
use super::presentation::Presentation;
use crate::rng::Seed;
use crate::run_file::{Clock, SeedKind};
use crate::sim::{Outcome, World};
use crate::ui::play::{self, Overlay, PlayState};
use crate::ui::screens::draw_notice;
use crate::ui::{Race, Scale, Settings};

pub struct Spectator {
    watch: Watch,
    /// Without the lobby to go back to, leaving ends the session.
    pub came_from_the_lobby: bool,
    live: Option<Arc<Live>>,
    /// None for a run that must not be shown.
    presentation: Option<Presentation>,
    caption: String,
}

impl Spectator {
    pub fn new(watch: Watch, came_from_the_lobby: bool) -> Self {
        Self { watch, came_from_the_lobby, live: None, presentation: None, caption: String::new() }
    }

    /// Catches up. `may_see` is asked once for each run.
    pub fn advance(&mut self, now: Duration, is_lively: bool, may_see: impl FnOnce(&Seed) -> bool) {
        let current = self.watch.live();
        if let Some(live) = &current {
            if self.live.as_ref().is_none_or(|last| !Arc::ptr_eq(&last.header, &live.header)) {
                self.presentation = may_see(&live.header.seed).then(|| join(live));
            }
            self.live = Some(Arc::clone(live));
        }
        let Some(live) = &self.live else { return };
        if live.showing.is_private {
            self.caption = format!("{} does not want to be watched.", live.name);
            (self.live, self.presentation) = (None, None);
            return;
        }
        let Some(presentation) = &mut self.presentation else {
            self.caption = match live.header.category.seed_kind {
                SeedKind::Cup => format!("{} is in a cup, which is a secret until it closes.", live.name),
                _ => format!("{} is in a daily or a race that you have yet to finish.", live.name),
            };
            return;
        };
        presentation.effects.advance(now, presentation.clock == Clock::Turn);
        if live.recent.since(presentation.view().elapsed()).is_none() {
            *presentation = join(live);
        }
        for &command in live.recent.since(presentation.view().elapsed()).unwrap_or_default() {
            if command.any() && presentation.clock == Clock::Turn {
                presentation.effects.cut_short();
            }
            presentation.tick(command);
        }
        presentation.times = live.times.clone();
        if !is_lively {
            presentation.effects.finish();
        }
        let state = match presentation.view().outcome() {
            Some(Outcome::Won(_)) => ", who has won",
            Some(Outcome::Died(_)) => ", who has died",
            Some(Outcome::Retreated) => ", who has retreated",
            None if current.is_none() => ", who has left",
            None if live.showing.is_paused => ", who is in a menu",
            None => "",
        };
        self.caption = format!("Watching {}{state}", live.name);
    }

    #[cfg(test)]
    pub fn forget_effects(&mut self) {
        if let Some(presentation) = &mut self.presentation {
            presentation.effects.cut_short();
        }
    }

    pub fn next_change(&self, scale: Scale) -> Option<Duration> {
        self.presentation.as_ref()?.effects.next_change(scale)
    }

    pub fn draw(&self, settings: &Settings, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let Some((presentation, live)) = self.presentation.as_ref().zip(self.live.as_ref()) else {
            return draw_notice(&self.caption, area, buf);
        };
        let (plain, notice) = (presentation.play_state(), Some(self.caption.as_str()));
        // Even once the run is over, since others may still be racing on it.
        let race = Race { seed: plain.race.seed.filter(|_| !live.header.hides_seed()), ..plain.race };
        play::draw(
            PlayState { notice, overlay: Overlay::Live, cape: live.showing.cape, race, ..plain },
            settings,
            area,
            buf,
        )
    }
}

/// The run as it stands, with the last few seconds in its log.
fn join(live: &Live) -> Presentation {
    let start = Presentation::unannounced(World::clone(&live.recent.start), live.header.category.clock);
    let mut presentation = start.seen_by(live.hero, &live.names);
    let commands = live.recent.since(presentation.view().elapsed()).unwrap_or_default();
    commands.iter().for_each(|&command| drop(presentation.tick_unseen(command)));
    presentation
}
