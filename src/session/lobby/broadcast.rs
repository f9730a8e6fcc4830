//! Live games. A player sends out commands and not pictures, so that each watcher draws the game for themselves.

use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::{Lobby, Member, Seat, Withheld, shared, wake_all};
use crate::rules::{Rgb, Ticks};
use crate::run_file::{Header, Times};
use crate::session::presentation::Presentation;
use crate::session::rewind::Rewind;
use crate::sim::HeroId;
use crate::ui::LiveGame;

/// A run as it stands.
#[derive(Clone)]
pub struct Live {
    pub name: String,
    /// The same `Arc` for as long as it is the same run.
    pub header: Arc<Header>,
    pub recent: Rewind,
    pub times: Times,
    pub hero: HeroId,
    pub names: Vec<String>,
    pub showing: Showing,
    level: usize,
}

/// What a run's player adds to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Showing {
    pub cape: Option<Rgb>,
    pub is_paused: bool,
    /// They do not want to be watched.
    pub is_private: bool,
}

/// Whatever one player is playing, from run to run.
#[derive(Default)]
pub struct Channel {
    live: Mutex<Option<Arc<Live>>>,
    player: Mutex<Vec<Weak<Member>>>,
    watchers: Mutex<Vec<Weak<Member>>>,
}

impl Channel {
    fn live(&self) -> Option<Arc<Live>> {
        self.live.lock().clone()
    }
}

/// For as long as this is kept, its session is woken by all that happens on a channel, and its player can see that.
pub struct Watch {
    channel: Arc<Channel>,
    member: Weak<Member>,
}

impl Watch {
    pub fn live(&self) -> Option<Arc<Live>> {
        self.channel.live()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.channel.watchers.lock().retain(|member| !member.ptr_eq(&self.member));
        wake_all(&mut self.channel.player.lock());
    }
}

/// A run can be watched for as long as this is kept.
pub struct Broadcast {
    lobby: Arc<Lobby>,
    channel: Arc<Channel>,
    name: String,
    header: Arc<Header>,
    sent: Option<(Ticks, Showing)>,
}

impl Broadcast {
    /// Returns how many are watching.
    pub fn send(&mut self, presentation: &Presentation, showing: Showing) -> usize {
        let state = (presentation.view().elapsed(), showing);
        if self.sent.replace(state) != Some(state) {
            self.change(|live| *live = Some(self.brought_up_to_date(live.take(), presentation, showing)));
        }
        if showing.is_private { 0 } else { self.channel.watchers.lock().len() }
    }

    fn brought_up_to_date(&self, last: Option<Arc<Live>>, presentation: &Presentation, showing: Showing) -> Arc<Live> {
        let mut live = last.filter(|last| Arc::ptr_eq(&last.header, &self.header)).unwrap_or_else(|| {
            let (name, header, recent) = (self.name.clone(), Arc::clone(&self.header), presentation.recent.clone());
            let (times, names, level) = Default::default();
            Arc::new(Live { name, header, recent, times, hero: presentation.hero, names, showing, level })
        });
        let now = Arc::make_mut(&mut live);
        now.recent.follow(&presentation.recent);
        now.names.clone_from(&presentation.company.names);
        now.level = presentation.view().level().map_or(0, |level| level.number);
        (now.times, now.hero, now.showing) = (presentation.times.clone(), presentation.hero, showing);
        live
    }

    fn change(&self, change: impl FnOnce(&mut Option<Arc<Live>>)) {
        let listed = |live: &Live| (live.level, live.showing.is_private, Arc::as_ptr(&live.header));
        let mut live = self.channel.live.lock();
        let before = live.as_deref().map(listed);
        change(&mut live);
        let is_news = live.as_deref().map(listed) != before;
        drop(live);
        wake_all(&mut self.channel.watchers.lock());
        if is_news {
            self.lobby.announce_a_change();
        }
    }
}

impl Drop for Broadcast {
    fn drop(&mut self) {
        self.change(|live| drop(live.take_if(|live| Arc::ptr_eq(&live.header, &self.header))));
    }
}

impl Seat {
    pub(in crate::session) fn broadcast(&self, header: &Header) -> Broadcast {
        let channel = shared(&mut self.lobby.state.lock().channels, self.name().to_lowercase());
        *channel.player.lock() = vec![Arc::downgrade(&self.member)];
        let (lobby, name, header) = (Arc::clone(&self.lobby), self.name().to_owned(), Arc::new(header.clone()));
        Broadcast { lobby, channel, name, header, sent: None }
    }

    pub(in crate::session) fn watch(&self, name: &str) -> Result<Watch, Withheld> {
        let channel = self.lobby.state.lock().channels.get(&name.to_lowercase()).and_then(Weak::upgrade);
        let found = channel.and_then(|channel| Some((channel.live()?, channel)));
        let (live, channel) = found.ok_or_else(|| Withheld::NotPlaying(name.to_owned()))?;
        if live.showing.is_private {
            return Err(Withheld::Private(name.to_owned()));
        }
        channel.watchers.lock().push(Arc::downgrade(&self.member));
        wake_all(&mut channel.player.lock());
        Ok(Watch { channel, member: Arc::downgrade(&self.member) })
    }
}

impl Lobby {
    pub fn games(&self) -> Vec<LiveGame> {
        let channels: Vec<Arc<Channel>> = self.state.lock().channels.values().flat_map(Weak::upgrade).collect();
        let game = |live: Arc<Live>| LiveGame {
            name: live.name.clone(),
            level: live.level,
            category: live.header.category,
            is_private: live.showing.is_private,
        };
        channels.iter().flat_map(|channel| channel.live()).map(game).collect()
    }
}
