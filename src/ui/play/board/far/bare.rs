//! Ground with nothing on it. That is most of the board, so each kind is made ready to be copied into cells.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

use super::looks::{COLUMNS, Look};
use crate::grid::Point;
use crate::rules::art::FarTile;
use crate::ui::play::board::ground::scatter;
use crate::ui::widgets::set_char;

pub struct Bare<'a> {
    styles: [(Color, Color, Modifier); COLUMNS],
    /// For where it has no textures.
    symbols: [char; COLUMNS],
    textures: &'a [FarTile],
}

impl<'a> Bare<'a> {
    pub fn new([left, right]: Look, textures: &'a [FarTile]) -> Self {
        Self { styles: [left.style(), right.style()], symbols: [left.symbol, right.symbol], textures }
    }

    #[inline(always)]
    pub fn symbols_at(&self, at: Point) -> [char; COLUMNS] {
        match (scatter(at, 0) as u32).checked_rem(self.textures.len() as u32) {
            Some(variant) => self.textures[variant as usize].0.map(char::from),
            None => self.symbols,
        }
    }

    /// `ground` is the kind of each tile from `first` on.
    #[inline(never)]
    pub fn draw_row(kinds: &[Self], ground: &[u32], first: Point, tiles: &mut [[Cell; COLUMNS]]) {
        for (x, (cells, &kind)) in (first.x..).zip(tiles.iter_mut().zip(ground)) {
            let kind = &kinds[kind as usize];
            let symbols = kind.symbols_at(Point::new(x, first.y));
            for column in 0..COLUMNS {
                let cell = set_char(&mut cells[column], symbols[column]);
                (cell.fg, cell.bg, cell.modifier) = kind.styles[column];
            }
        }
    }
}
