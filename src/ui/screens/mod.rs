//! Every screen but the play screen.

mod brewing;
mod charms;
mod dealing;
mod ending;
mod help;
mod lobby;
mod map;
mod pause;
mod preview;
mod puzzles;
mod records;
mod scroll;
mod settings;
mod stall;
mod title;

pub use brewing::Brewing;
pub use charms::Offer;
pub use dealing::DealScreen;
pub use ending::{Afterwards, EndScreen};
pub use help::Help;
pub use lobby::{Listing, LiveGame, LobbyChoice, LobbyScreen, OpenRace, RaceChoice};
pub use map::Map;
pub use pause::{Pause, PauseChoice};
pub use puzzles::Puzzles;
pub use records::{Records, RecordsChoice};
pub use scroll::Scroll;
pub use settings::SettingsScreen;
pub use stall::{Archive, NpcRequest, Stall};
pub use title::{Preferences, Title, TitleChoice, Visitor};

use super::canvas::{Canvas, SMALLEST};
use super::theme::{self, fg, hints};

/// What a screen wants after a key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply<T> {
    Stay,
    Close,
    Chose(T),
}

impl<T> Reply<T> {
    /// Acts on a choice, if one was made. Returns whether the screen stays open.
    pub fn then(self, act: impl FnOnce(T)) -> bool {
        let stays = matches!(self, Self::Stay);
        if let Self::Chose(choice) = self {
            act(choice);
        }
        stays
    }
}

pub fn draw_too_small(canvas: &mut Canvas) {
    let area = canvas.area();
    let needs = format!("Needs {}x{}.", SMALLEST.width, SMALLEST.height);
    let rest = format!("This window is {}x{}. Crowfoot is paused until it is larger.", area.width, area.height);
    canvas.prose(area, vec![fg(needs, theme::GOLD).into(), rest.into()]);
}

/// One sentence on an empty screen.
pub fn draw_notice(canvas: &mut Canvas, text: &str) {
    let page = canvas.middle(SMALLEST);
    canvas.write_centred(page, 11, fg(text, theme::GOLD));
    canvas.write_centred(page, 23, hints(&[("Esc", "leave")]));
}
