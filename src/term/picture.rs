//! A frame as a still picture: plain text, text with colours, text with a key to its styles, or SVG.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Color;

use super::colour::{Depth, Pen, is_bold, rgb};
use crate::rules::Rgb;

/// The cell that a wide character covers has an empty symbol.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub buffer: Buffer,
    pub cursor: Position,
}

fn hex(colour: Color) -> String {
    let Rgb(red, green, blue) = rgb(colour);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Text that stays text between XML tags.
pub fn xml_text(text: &str) -> String {
    let text = super::printable(text).replace(['\u{fffe}', '\u{ffff}'], "?");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

impl Picture {
    /// `draw` returns where the cursor is to rest.
    pub fn new(size: Size, draw: impl FnOnce(&mut Buffer) -> Position) -> Self {
        let mut buffer = Buffer::empty(size.into());
        Self { cursor: draw(&mut buffer), buffer }
    }

    pub fn cropped(&self, area: Rect) -> Self {
        let content = area.positions().map(|at| self.buffer[at].clone()).collect();
        Self { buffer: Buffer { area: area.as_size().into(), content }, cursor: Position::ORIGIN }
    }

    fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.buffer.content.chunks(usize::from(self.buffer.area.width).max(1))
    }

    pub fn text(&self) -> String {
        self.rows().map(|row| format!("{}\n", row.iter().map(Cell::symbol).collect::<String>().trim_end())).collect()
    }

    pub fn ansi(&self, depth: Depth) -> String {
        let mut out = String::new();
        for row in self.rows() {
            let mut last = Pen::default();
            for cell in row {
                let pen = Pen::of(cell, depth);
                pen.change_from(std::mem::replace(&mut last, pen), &mut out);
                out += cell.symbol();
            }
            out += if last == Pen::default() { "\n" } else { "\x1b[m\n" };
        }
        out
    }

    /// The text, then the same grid with a letter for each style, then what the letters mean, then the cursor. A
    /// space on the `backdrop` gets no letter.
    pub fn styled(&self, backdrop: Rgb) -> String {
        let letters = || {
            let alphabets = ['a'..='z', 'A'..='Z', '0'..='9', 'α'..='ω', 'а'..='я', 'Ā'..='ʯ', '一'..=char::MAX];
            alphabets.into_iter().flatten()
        };
        let (mut styles, mut grid): (Vec<String>, String) = Default::default();
        for row in self.rows() {
            let mut letter = |cell: &Cell| {
                let style = match cell.symbol() {
                    " " if rgb(cell.bg) == backdrop => return ' ',
                    " " => format!("on {}", hex(cell.bg)),
                    _ => format!("{} on {}{}", hex(cell.fg), hex(cell.bg), if is_bold(cell) { " bold" } else { "" }),
                };
                let number = styles.iter().position(|known| *known == style).unwrap_or_else(|| {
                    styles.push(style);
                    styles.len() - 1
                });
                letters().nth(number).unwrap_or('?')
            };
            grid += &format!("{}\n", row.iter().map(&mut letter).collect::<String>().trim_end());
        }
        let legend: String = letters().zip(styles).map(|(letter, style)| format!("{letter} {style}\n")).collect();
        format!("{}----\n{grid}----\n{legend}cursor {},{}\n", self.text(), self.cursor.x, self.cursor.y)
    }

    pub fn svg(&self) -> String {
        const COLUMN: usize = 9;
        const ROW: usize = 18;
        let area = self.buffer.area;
        let (width, height) = (usize::from(area.width) * COLUMN, usize::from(area.height) * ROW);
        let (mut backgrounds, mut letters) = (String::new(), String::new());
        for (top, row) in (0..).step_by(ROW).zip(self.rows()) {
            let mut left = 0;
            for run in row.chunk_by(|a, b| a.bg == b.bg) {
                let (length, fill) = (run.len() * COLUMN, hex(run[0].bg));
                backgrounds +=
                    &format!("<rect x=\"{left}\" y=\"{top}\" width=\"{length}\" height=\"{ROW}\" fill=\"{fill}\"/>\n");
                left += length;
            }
            let mut column = 0;
            for run in row.chunk_by(|a, b| (a.fg, is_bold(a)) == (b.fg, is_bold(b))) {
                // Each character is placed by itself, so that the grid holds in any font. The spaces between them are
                // for viewers that place only the first.
                let end = run.iter().rposition(|cell| cell.symbol() != " ").map_or(0, |last| last + 1);
                let drawn = (column..).zip(&run[..end]).skip_while(|(_, cell)| cell.symbol() == " ");
                let drawn = drawn.filter(|(_, cell)| !cell.symbol().is_empty());
                let (xs, text): (Vec<String>, String) =
                    drawn.map(|(at, cell)| ((at * COLUMN).to_string(), cell.symbol())).unzip();
                column += run.len();
                if !text.is_empty() {
                    let text = xml_text(&text);
                    let weight = if is_bold(&run[0]) { " font-weight=\"bold\"" } else { "" };
                    let spacing = if text.contains(' ') { " xml:space=\"preserve\"" } else { "" };
                    let (x, y, fill) = (xs.join(" "), top + ROW - 4, hex(run[0].fg));
                    letters += &format!("<text x=\"{x}\" y=\"{y}\" fill=\"{fill}\"{weight}{spacing}>{text}</text>\n");
                }
            }
        }
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" font-size=\"15\">\n\
             <g shape-rendering=\"crispEdges\">\n{backgrounds}</g>\n{letters}</svg>\n"
        )
    }
}
