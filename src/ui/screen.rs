//! What every screen has in common. A screen keeps only its own small state: it reads the rest from a `Context`, and
//! changes nothing but by asking.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::listing::{Listing, Muster};
use super::play::PlayState;
use super::request::{Preferences, Request};
use super::settings::Settings;
use crate::rules::Rules;
use crate::rules::art::Art;
use crate::sim::View;
use crate::store::{Board, Discovery, Profile};
use crate::term::Press;

/// Something that covers the game and stops it. Only the top screen of the stack is drawn, and gets keys.
pub trait Screen: Send {
    /// Returns where the cursor is to rest.
    fn draw(&self, context: &Context, area: Rect, buf: &mut Buffer) -> Option<Position>;

    fn press(&mut self, press: Press, context: &Context) -> Option<Response>;

    /// If so, each key that the settings bind in menus arrives as the arrow, Enter or Esc that it stands for.
    fn is_a_menu(&self) -> bool {
        true
    }

    /// When it will next have changed by itself.
    fn next_change(&self, _context: &Context) -> Option<Duration> {
        None
    }

    /// Whether it can stay open when the rest of a party has moved on.
    fn outlasts_the_room(&self, _view: View) -> bool {
        false
    }

    fn paste(&mut self, _text: &str) {}

    fn update(&mut self, _update: Update) {}

    /// While such a screen is on top, it is sent the lobby's listing, and its player can wait for a race.
    fn follows_the_lobby(&self) -> bool {
        false
    }
}

/// All that a screen may read.
pub struct Context<'a> {
    pub rules: &'a Rules,
    pub art: &'a Art,
    pub settings: &'a Settings,
    pub profile: &'a Profile,
    /// What this game has added to it.
    pub fresh: &'a [Discovery],
    pub preferences: Preferences,
    /// Since the session began.
    pub now: Duration,
    /// The game beneath the screen, if there is one.
    pub play: Option<PlayState<'a>>,
}

/// What a screen wants after a key.
pub enum Response {
    Close,
    /// On top of this one.
    Open(Box<dyn Screen>),
    /// In place of this one.
    Replace(Box<dyn Screen>),
    /// The screen stays, unless the request leads somewhere else.
    Ask(Request),
    CloseAndAsk(Request),
}

/// What the session has to tell the top screen.
pub enum Update {
    /// Why the last request came to nothing.
    Error(String),
    Listing(Listing),
    Boards(Vec<Board>),
    Muster(Muster),
    /// Seconds until a race begins.
    Countdown(Option<u128>),
}
