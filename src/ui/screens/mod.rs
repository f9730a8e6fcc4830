//! Every screen but the play screen. Each implements `Screen`.

mod brewing;
mod cards;
mod dealing;
mod ending;
mod help;
mod lobby;
mod map;
mod notice;
mod offer;
mod pause;
mod pedlar;
mod preview;
mod puzzles;
mod records;
mod report;
mod scroll;
mod settings;
mod sockets;
mod stall;
mod title;

pub use brewing::Brewing;
pub use dealing::DealScreen;
pub use ending::{EndScreen, Next};
pub use help::Help;
pub use lobby::LobbyScreen;
pub use map::Map;
pub use notice::draw_notice;
pub use offer::Offer;
pub use pause::Pause;
pub use puzzles::Puzzles;
pub use records::Records;
pub use scroll::Scroll;
pub use sockets::Sockets;
pub use stall::Stall;
pub use title::{Title, Visitor};
