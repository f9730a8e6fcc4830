//! The play screen: the header, the board, the sidebar, and the belt and log beneath.

mod belt;
mod board;
mod floor;
mod footer;
mod forecast;
mod header;
mod sidebar;
mod state;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Block, Borders, Widget};

use self::belt::Belt;
use self::board::Board;
pub(super) use self::board::picture;
use self::footer::Footer;
pub(super) use self::footer::news;
use self::header::Header;
use self::sidebar::Sidebar;
pub use self::state::{Overlay, PlayState};
use super::describe;
use super::frame::SMALLEST;
use super::settings::Settings;
use super::theme::{self, colour};
use super::widgets::{border, indented, prose};
use crate::grid::Point;

pub(super) const SIDEBAR: u16 = 25;
const LONGEST_LOG: u16 = 8;

/// Where each part of the play screen is.
#[derive(Clone, Copy)]
pub(super) struct Areas {
    header: Rect,
    board: Rect,
    divider: Rect,
    pub sidebar: Rect,
    belt: Rect,
    /// The log, and the line of keys.
    footer: Rect,
}

impl Areas {
    pub fn of(window: Rect) -> Self {
        let log = (1 + window.height.saturating_sub(SMALLEST.height) / 3).min(LONGEST_LOG);
        let [header, middle, belt, footer] =
            Layout::vertical([Length(1), Fill(1), Length(2), Length(log + 1)]).areas(window);
        let [board, divider, sidebar] = Layout::horizontal([Fill(1), Length(1), Length(SIDEBAR)]).areas(middle);
        Self { header, board, divider, sidebar, belt: indented(belt), footer: indented(footer) }
    }

    /// All that is beneath the board.
    pub fn beneath(self) -> Rect {
        self.belt.union(self.footer)
    }
}

/// What can be clicked.
#[derive(Clone, Copy, Debug)]
pub enum Spot {
    Tile(Point),
    Slot(usize),
}

pub fn spot_at(play: PlayState, window: Rect, at: Position) -> Option<Spot> {
    let areas = Areas::of(window);
    Board::new(play, areas.board).tile_at(at).map(Spot::Tile).or(Belt::slot_at(areas.belt, at).map(Spot::Slot))
}

/// Returns where the cursor is to rest.
pub fn draw(play: PlayState, settings: &Settings, window: Rect, buf: &mut Buffer) -> Option<Position> {
    let (areas, keymap) = (Areas::of(window), &settings.keymap);
    let hovered = play.hovered.filter(|&tile| describe::is_notable(play.view, tile));
    match if let Overlay::Look(at) = play.overlay { Some(at) } else { hovered } {
        Some(at) => prose(describe::tile(play.view, at)).render(indented(areas.sidebar), buf),
        None => Sidebar { play, keymap }.render(areas.sidebar, buf),
    }
    Belt { play, keymap }.render(areas.belt, buf);
    Footer { play, keymap }.render(areas.footer, buf);
    draw_room(play, settings, areas, buf)
}

/// Only the header and the board.
pub(super) fn draw_room(play: PlayState, settings: &Settings, areas: Areas, buf: &mut Buffer) -> Option<Position> {
    Header(play).render(areas.header, buf);
    let cursor = Board::new(play, areas.board).draw(settings, buf);
    // In full, since a board that shakes is drawn over it.
    let style = Style::reset().fg(colour(theme::FAINT)).bg(colour(theme::NIGHT));
    Block::new()
        .borders(Borders::LEFT)
        .border_set(border(settings.glyphs))
        .border_style(style)
        .render(areas.divider, buf);
    cursor
}
