//! Live games. A player sends out commands and not pictures, so that each watcher draws the game for themselves.

use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::{Lobby, Member, Seat, shared, wake_all};
use crate::rules::{Rgb, Ticks};
use crate::run_file::{Header, Times};
use crate::session::presentation::Presentation;
use crate::session::rewind::Rewind;
use crate::ui::LiveGame;

/// A run as it stands.
pub struct Live {
    pub name: String,
    /// The same `Arc` for as long as it is the same run.
    pub header: Arc<Header>,
    pub recent: Rewind,
    pub times: Times,
    pub cape: Option<Rgb>,
    pub is_paused: bool,
    level: usize,
}

/// Whatever one player is playing, from run to run.
#[derive(Default)]
pub struct Channel {
    live: Mutex<Option<Arc<Live>>>,
    watchers: Mutex<Vec<Weak<Member>>>,
}

impl Channel {
    pub fn live(&self) -> Option<Arc<Live>> {
        self.live.lock().clone()
    }
}

/// A run can be watched for as long as this is kept.
pub struct Broadcast {
    lobby: Arc<Lobby>,
    channel: Arc<Channel>,
    name: String,
    header: Arc<Header>,
    sent: Option<(Ticks, bool)>,
}

impl Broadcast {
    pub fn send(&mut self, presentation: &Presentation, cape: Option<Rgb>, is_paused: bool) {
        let state = (presentation.view().elapsed(), is_paused);
        if self.sent.replace(state) != Some(state) {
            let level = presentation.view().level().map_or(0, |level| level.number);
            let (name, header, recent) = (self.name.clone(), Arc::clone(&self.header), presentation.recent.clone());
            self.put(Some(Live { name, header, recent, times: presentation.times.clone(), cape, is_paused, level }));
        }
    }

    fn put(&self, live: Option<Live>) {
        let level = live.as_ref().map(|live| live.level);
        let before = std::mem::replace(&mut *self.channel.live.lock(), live.map(Arc::new));
        wake_all(&mut self.channel.watchers.lock());
        if before.is_none_or(|before| Some(before.level) != level || !Arc::ptr_eq(&before.header, &self.header)) {
            self.lobby.announce_a_change();
        }
    }
}

impl Drop for Broadcast {
    fn drop(&mut self) {
        if self.channel.live().is_some_and(|live| Arc::ptr_eq(&live.header, &self.header)) {
            self.put(None);
        }
    }
}

impl Seat {
    pub(in crate::session) fn broadcast(&self, header: &Header) -> Broadcast {
        let channel = shared(&mut self.lobby.state.lock().channels, self.name().to_lowercase());
        let (lobby, name, header) = (Arc::clone(&self.lobby), self.name().to_owned(), Arc::new(header.clone()));
        Broadcast { lobby, channel, name, header, sent: None }
    }

    /// The channel of someone who is in a run. The session is woken by all that happens on it.
    pub(in crate::session) fn tune_in(&self, name: &str) -> Option<Arc<Channel>> {
        let channel = self.lobby.state.lock().channels.get(&name.to_lowercase())?.upgrade()?;
        channel.live()?;
        self.tune_out(&channel);
        channel.watchers.lock().push(Arc::downgrade(&self.member));
        Some(channel)
    }

    pub(in crate::session) fn tune_out(&self, channel: &Channel) {
        channel.watchers.lock().retain(|member| member.as_ptr() != Arc::as_ptr(&self.member));
    }

    pub fn games(&self) -> Vec<LiveGame> {
        let channels: Vec<Arc<Channel>> = self.lobby.state.lock().channels.values().flat_map(Weak::upgrade).collect();
        let game =
            |live: Arc<Live>| LiveGame { name: live.name.clone(), level: live.level, category: live.header.category };
        channels.iter().flat_map(|channel| channel.live()).map(game).collect()
    }
}
