//! What every frame goes through, whichever screen is drawn in it.

use std::collections::BTreeMap;

use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Color;
use ratatui::widgets::Widget;

use super::palette::{Recolouring, recoloured};
use super::settings::{Glyphs, Settings};
use super::theme::{self, colour, fg};
use super::widgets::prose;
use crate::rules::art::Art;
use crate::rules::{Rgb, is_a_control};
use crate::term::{Depth, is_plain, rgb};

pub const SMALLEST: Size = Size::new(80, 24);

pub fn is_too_small(size: Size) -> bool {
    size.width < SMALLEST.width || size.height < SMALLEST.height
}

/// For playing written keys at a size that takes them, whatever size is drawn.
pub fn large_enough(size: Size) -> Size {
    Size::new(size.width.max(SMALLEST.width), size.height.max(SMALLEST.height))
}

/// Fills an empty buffer. `draw` is given an area of at least the `SMALLEST` size, and may write any text there, in the
/// colours of the dark theme.
/// Returns where the cursor rests: on the player or the chosen line, for a screen reader.
pub fn draw_frame(
    buf: &mut Buffer,
    settings: &Settings,
    art: &Art,
    depth: Depth,
    draw: impl FnOnce(Rect, &mut Buffer) -> Option<Position>,
) -> Position {
    let area = buf.area;
    let cursor = if is_too_small(area.as_size()) { draw_too_small(area, buf) } else { draw(area, buf) };
    finish_cells(buf, settings.glyphs);
    // With no colours, what is drawn dark on light is shown reversed, and a light theme would reverse nearly all.
    if let Some(recolouring) = Recolouring::chosen(settings, art).filter(|_| depth != Depth::Plain) {
        apply_theme(buf, recolouring);
    }
    cursor.unwrap_or(area.as_position())
}

/// The colour of an empty cell.
pub fn backdrop(settings: &Settings, art: &Art) -> Rgb {
    Recolouring::chosen(settings, art).map_or(theme::NIGHT, |it| recoloured(it, theme::TEXT, theme::NIGHT).1)
}

fn draw_too_small(area: Rect, buf: &mut Buffer) -> Option<Position> {
    let needs = format!("Needs {}x{}.", SMALLEST.width, SMALLEST.height);
    let rest = format!("This window is {}x{}. Crowfoot is paused until it is larger.", area.width, area.height);
    prose(vec![fg(needs, theme::GOLD).into(), rest.into()]).render(area, buf);
    None
}

/// Whatever was given no colours gets the game's, and not the terminal's. Seeds and edited rules can hold any text, and
/// only what the glyph set allows may leave.
fn finish_cells(buf: &mut Buffer, glyphs: Glyphs) {
    let mut cells = buf.content.iter_mut();
    while let Some(cell) = cells.next() {
        if matches!(cell.fg, Color::Reset) {
            cell.fg = colour(theme::TEXT);
        }
        if matches!(cell.bg, Color::Reset) {
            cell.bg = colour(theme::NIGHT);
        }
        if is_plain(cell) {
            continue;
        }
        let is_harmless = !cell.symbol().is_empty() && !cell.symbol().contains(is_a_control);
        let is_allowed = is_harmless && glyphs == Glyphs::Unicode;
        if is_harmless
            && cell.cell_width() > 1
            && let Some(covered) = cells.next()
        {
            *covered = Cell::new(if is_allowed { "" } else { " " });
            covered.set_style(cell.style());
        }
        if !is_allowed {
            cell.set_symbol("?");
        }
    }
}

fn apply_theme(buf: &mut Buffer, recolouring: Recolouring) {
    let mut known = BTreeMap::new();
    // Neighbours nearly always share their colours.
    for run in buf.content.chunk_by_mut(|a, b| (a.fg, a.bg) == (b.fg, b.bg)) {
        let (fg, bg) = (rgb(run[0].fg), rgb(run[0].bg));
        let key = [fg.0, fg.1, fg.2, bg.0, bg.1, bg.2];
        let (fg, bg) = *known.entry(key).or_insert_with(|| recoloured(recolouring, fg, bg));
        for cell in run {
            (cell.fg, cell.bg) = (colour(fg), colour(bg));
        }
    }
}
