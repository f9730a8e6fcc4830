//! Watching someone else play, in a copy of their world.

use std::sync::Arc;
use std::time::Duration;

use super::lobby::{Channel, Live};
use super::show::Show;
use crate::rng::Seed;
use crate::run_file::Clock;
use crate::sim::{Outcome, World};
use crate::ui::play::{self, Overlay, Scene};
use crate::ui::screens::draw_notice;
use crate::ui::{Canvas, Race};

pub struct Watcher {
    pub channel: Arc<Channel>,
    /// Without the lobby to go back to, leaving ends the session.
    pub came_from_the_lobby: bool,
    live: Option<Arc<Live>>,
    /// None for a run that must not be shown.
    show: Option<Show>,
    caption: String,
}

impl Watcher {
    pub fn new(channel: Arc<Channel>, came_from_the_lobby: bool) -> Self {
        Self { channel, came_from_the_lobby, live: None, show: None, caption: String::new() }
    }

    /// Catches up. `may_see` is asked once for each run.
    pub fn advance(&mut self, now: Duration, is_lively: bool, may_see: impl FnOnce(&Seed) -> bool) {
        let on_the_air = self.channel.live();
        if let Some(live) = &on_the_air {
            if self.live.as_ref().is_none_or(|last| !Arc::ptr_eq(&last.header, &live.header)) {
                self.show = may_see(&live.header.seed).then(|| join(live));
            }
            self.live = Some(Arc::clone(live));
        }
        let Some(live) = &self.live else { return };
        let Some(show) = &mut self.show else {
            self.caption = format!("{} is in a daily or a race that you have yet to finish.", live.name);
            return;
        };
        show.effects.advance(now, show.clock == Clock::Turn);
        if live.recent.since(show.view().elapsed()).is_none() {
            *show = join(live);
        }
        for &command in live.recent.since(show.view().elapsed()).unwrap_or_default() {
            if command.is_some() && show.clock == Clock::Turn {
                show.effects.cut_short();
            }
            show.tick(command);
        }
        show.times = live.times.clone();
        if !is_lively {
            show.effects.finish();
        }
        let state = match show.view().outcome() {
            Some(Outcome::Won(_)) => ", who has won",
            Some(Outcome::Died(_)) => ", who has died",
            Some(Outcome::Retreated) => ", who has retreated",
            None if on_the_air.is_none() => ", who has left",
            None if live.is_paused => ", who is in a menu",
            None => "",
        };
        self.caption = format!("Watching {}{state}", live.name);
    }

    #[cfg(test)]
    pub fn forget_effects(&mut self) {
        self.show.iter_mut().for_each(|show| show.effects.cut_short());
    }

    pub fn next_wake(&self) -> Option<Duration> {
        self.show.as_ref()?.effects.next_change()
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let Some((show, live)) = self.show.as_ref().zip(self.live.as_ref()) else {
            return draw_notice(canvas, &self.caption);
        };
        // Even once the run is over, since others may still be racing on it.
        let race = Race { hides_seed: live.header.hides_seed(), ..show.scene().race };
        let (notice, overlay) = (Some(self.caption.as_str()), Overlay::Live);
        play::draw(canvas, Scene { notice, overlay, cape: live.cape, race, ..show.scene() });
    }
}

/// The run as it stands, with the last few seconds in its log.
fn join(live: &Live) -> Show {
    let mut show = Show::unannounced(World::clone(&live.recent.start), live.header.category.clock);
    let commands = live.recent.since(show.view().elapsed()).unwrap_or_default();
    commands.iter().for_each(|&command| drop(show.tick_unseen(command)));
    show
}
