//! The text on a client's screen. A whole terminal emulator for each of a thousand clients would take a quarter of a
//! core from the server, so this obeys only what the game's painter sends, and keeps no colours.

use vte::{Params, Perform};

pub struct Screen {
    /// In rows, with `?` for whatever is not ASCII.
    cells: Vec<u8>,
    width: usize,
    cursor: usize,
}

impl Screen {
    pub fn new([width, height]: [u16; 2]) -> Self {
        Self { cells: vec![b' '; usize::from(width * height)], width: width.into(), cursor: 0 }
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.cells).unwrap()
    }

    /// The first that is not blank.
    pub fn top_row(&self) -> &[u8] {
        self.cells.chunks(self.width).find(|row| !row.trim_ascii().is_empty()).unwrap_or_default()
    }
}

impl Perform for Screen {
    fn print(&mut self, letter: char) {
        if let Some(cell) = self.cells.get_mut(self.cursor) {
            *cell = if letter.is_ascii() { letter as u8 } else { b'?' };
        }
        self.cursor += 1;
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            b'\x08' => self.cursor -= 1,
            b'\r' => self.cursor -= self.cursor % self.width,
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, params: &Params, _: &[u8], _: bool, action: char) {
        let number = |place| usize::from(params.iter().nth(place).map_or(1, |it| it[0].max(1)));
        match action {
            'H' => self.cursor = (number(0) - 1) * self.width + number(1) - 1,
            'C' => self.cursor += number(0),
            'D' => self.cursor -= number(0),
            'J' => self.cells.fill(b' '),
            _ => {}
        }
    }
}
