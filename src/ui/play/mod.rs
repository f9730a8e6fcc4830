//! The play screen: the header, the board, the sidebar, and the belt and log beneath.

mod belt;
mod board;
mod boss_bar;
mod floor;
mod footer;
mod forecast;
mod header;
mod keys;
mod party;
mod sidebar;
mod state;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect, Size};
use ratatui::style::Style;
use ratatui::widgets::Widget;

use self::belt::Belt;
use self::board::size_of_the_room;
pub(super) use self::board::{Board, picture};
use self::boss_bar::BossBar;
use self::footer::Footer;
pub(super) use self::footer::news;
use self::header::Header;
use self::sidebar::Sidebar;
pub use self::state::{Overlay, PlayState};
use super::describe;
use super::frame::SMALLEST;
use super::settings::{Scale, Settings, Zoom};
use super::theme::{self, colour};
use super::widgets::{Clipped, Page, border, columns, indented, rows};
use crate::grid::Point;
use crate::sim::View;

pub(super) const SIDEBAR: u16 = 25;
const LONGEST_LOG: u16 = 8;

/// Round a room, the board is no wider or taller than this, so that the sidebar and the belt stay near it.
const LARGEST_MARGIN: Size = Size::new(24, 8);

/// Where each part of the play screen is.
#[derive(Clone, Copy)]
pub(super) struct Areas {
    pub scale: Scale,
    header: Rect,
    pub board: Rect,
    pub divider: Rect,
    pub sidebar: Rect,
    belt: Rect,
    /// The log, and the line of keys.
    footer: Rect,
}

impl Areas {
    pub fn of(view: View, settings: &Settings, window: Rect) -> Self {
        let scale = settings.zoom.in_window(window.as_size());
        let log = match scale {
            Scale::Far => 1 + window.height.saturating_sub(SMALLEST.height) / 3,
            Scale::Close => 1 + window.height.saturating_sub(Zoom::ROOMY.height - 3) / 3,
        };
        let (log, room) = (log.min(LONGEST_LOG), size_of_the_room(view, scale));
        let width = (room.width + 2 * LARGEST_MARGIN.width + 1 + SIDEBAR).max(SMALLEST.width).min(window.width);
        let height = (room.height + 2 * LARGEST_MARGIN.height + 4 + log).max(SMALLEST.height).min(window.height);
        let used = Page::middle_of(window, Size::new(width, height));
        let [header, middle, belt, footer] = rows(used, [Some(1), None, Some(2), Some(log + 1)]);
        let [board, divider, sidebar] = columns(middle, [None, Some(1), Some(SIDEBAR)]);
        Self { scale, header, board, divider, sidebar, belt: indented(belt), footer: indented(footer) }
    }

    /// All that is beneath the board.
    pub fn beneath(self) -> Rect {
        self.belt.union(self.footer)
    }

    pub fn whole(self) -> Rect {
        self.header.union(self.footer)
    }
}

/// What can be clicked.
#[derive(Clone, Copy, Debug)]
pub enum Spot {
    Tile(Point),
    Slot(usize),
}

pub fn spot_at(play: PlayState, settings: &Settings, window: Rect, at: Position) -> Option<Spot> {
    let areas = Areas::of(play.view, settings, window);
    Board::new(play, areas.scale, areas.board)
        .tile_at(at)
        .map(Spot::Tile)
        .or(Belt::slot_at(areas.belt, at).map(Spot::Slot))
}

/// Returns where the cursor is to rest.
pub fn draw(play: PlayState, settings: &Settings, window: Rect, buf: &mut Buffer) -> Option<Position> {
    let (areas, keymap) = (Areas::of(play.view, settings, window), &settings.keymap);
    let hovered = play.hovered.filter(|&tile| describe::is_notable(play.view, tile));
    match if let Overlay::Look(at) = play.overlay { Some(at) } else { hovered } {
        Some(at) => Clipped(describe::tile(play.view, at).into()).render(indented(areas.sidebar), buf),
        None => Sidebar { play, keymap }.render(areas.sidebar, buf),
    }
    Belt { play, keymap }.render(areas.belt, buf);
    Footer { play, keymap }.render(areas.footer, buf);
    draw_room(play, settings, areas, buf)
}

/// Only the header and the board.
pub(super) fn draw_room(play: PlayState, settings: &Settings, areas: Areas, buf: &mut Buffer) -> Option<Position> {
    let board = Board::new(play, areas.scale, areas.board);
    let cursor = board.draw(settings, buf);
    let spare_row = board.top_of_the_room().filter(|&top| top > areas.board.y).map(|top| top - 1);
    let bar = BossBar::of(play.view);
    if let Some((bar, y)) = bar.zip(spare_row) {
        bar.render(Rect { y, height: 1, ..areas.board }.inner(Margin::new(2, 0)), buf);
    }
    Header { play, bar: bar.filter(|_| spare_row.is_none()) }.render(areas.header, buf);
    draw_divider(settings, areas.divider, buf);
    cursor
}

pub(super) fn draw_divider(settings: &Settings, area: Rect, buf: &mut Buffer) {
    // In full, since a board that shakes is drawn over it.
    let style = Style::reset().fg(colour(theme::FAINT)).bg(colour(theme::NIGHT));
    for at in area.intersection(buf.area).positions() {
        buf[at].set_symbol(border(settings.glyphs).vertical_left).set_style(style);
    }
}
