//! A frame as a still picture: plain text, text with colours, or SVG.

use super::colour::{Depth, Pen};
use super::frame::{Cell, Frame};
use crate::rules::Rgb;

fn text_of(cells: &[Cell]) -> String {
    cells.iter().map(Cell::symbol).collect()
}

pub fn as_text(frame: &Frame) -> String {
    frame.rows().map(|row| format!("{}\n", text_of(row).trim_end())).collect()
}

pub fn as_ansi(frame: &Frame, depth: Depth) -> String {
    let mut out = String::new();
    for row in frame.rows() {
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

/// Text that stays text between XML tags.
pub fn xml_text(text: &str) -> String {
    let text = super::printable(text).replace(['\u{fffe}', '\u{ffff}'], "?");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

pub fn as_svg(frame: &Frame) -> String {
    const COLUMN: usize = 9;
    const ROW: usize = 18;
    let hex = |Rgb(r, g, b)| format!("#{r:02x}{g:02x}{b:02x}");
    let (width, height) = (usize::from(frame.size.width) * COLUMN, usize::from(frame.size.height) * ROW);
    let (mut papers, mut inks) = (String::new(), String::new());
    for (top, row) in (0..).step_by(ROW).zip(frame.rows()) {
        let mut left = 0;
        for run in row.chunk_by(|a, b| a.bg == b.bg) {
            let (length, fill) = (run.len() * COLUMN, hex(run[0].bg));
            papers +=
                &format!("<rect x=\"{left}\" y=\"{top}\" width=\"{length}\" height=\"{ROW}\" fill=\"{fill}\"/>\n");
            left += length;
        }
        let mut column = 0;
        for run in row.chunk_by(|a, b| (a.fg, a.bold) == (b.fg, b.bold)) {
            // Each character is placed by itself, so that the grid holds in any font. The spaces between them are for
            // viewers that place only the first.
            let end = run.iter().rposition(|cell| !cell.is_a_space()).map_or(0, |last| last + 1);
            let drawn = (column..).zip(&run[..end]).skip_while(|(_, cell)| cell.is_a_space());
            let drawn = drawn.filter(|(_, cell)| !cell.symbol().is_empty());
            let (xs, text): (Vec<String>, String) =
                drawn.map(|(at, cell)| ((at * COLUMN).to_string(), cell.symbol())).unzip();
            column += run.len();
            if !text.is_empty() {
                let text = xml_text(&text);
                let weight = if run[0].bold { " font-weight=\"bold\"" } else { "" };
                let spacing = if text.contains(' ') { " xml:space=\"preserve\"" } else { "" };
                let (x, y, fill) = (xs.join(" "), top + ROW - 4, hex(run[0].fg));
                inks += &format!("<text x=\"{x}\" y=\"{y}\" fill=\"{fill}\"{weight}{spacing}>{text}</text>\n");
            }
        }
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" font-size=\"15\">\n\
         <g shape-rendering=\"crispEdges\">\n{papers}</g>\n{inks}</svg>\n"
    )
}
