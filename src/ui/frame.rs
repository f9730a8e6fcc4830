//! What every frame goes through, whichever screen is drawn in it.

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::widgets::Widget;

use super::palette::{Recolouring, recoloured};
use super::settings::{Glyphs, Settings};
use super::theme::{self, colour, fg};
use super::widgets::prose;
use crate::rules::Rgb;
use crate::rules::art::Art;
use crate::term::{Depth, Drawn};

pub const SMALLEST: Size = Size::new(80, 24);

pub fn is_too_small(size: Size) -> bool {
    size.width < SMALLEST.width || size.height < SMALLEST.height
}

/// For playing written keys at a size that takes them, whatever size is drawn.
pub fn large_enough(size: Size) -> Size {
    Size::new(size.width.max(SMALLEST.width), size.height.max(SMALLEST.height))
}

/// Fills an empty buffer. `draw` is given an area of at least the `SMALLEST` size, and may write any text there, in the
/// colours of the dark theme. It returns where the cursor rests: on the player or the chosen line.
pub fn draw_frame(
    buf: &mut Buffer,
    settings: &Settings,
    art: &Art,
    depth: Depth,
    draw: impl FnOnce(Rect, &mut Buffer) -> Option<Position>,
) -> Drawn {
    let area = buf.area;
    let cursor = if is_too_small(area.as_size()) { draw_too_small(area, buf) } else { draw(area, buf) };
    let (cursor, allows_unicode) = (cursor.unwrap_or(area.as_position()), settings.glyphs == Glyphs::Unicode);
    let drawn = Drawn { cursor, fg: theme::TEXT, bg: theme::NIGHT, allows_unicode };
    // With no colours, what is drawn dark on light is shown reversed, and a light theme would reverse nearly all.
    if let Some(recolouring) = Recolouring::chosen(settings, art).filter(|_| depth != Depth::Plain) {
        apply_theme(buf, &drawn, recolouring);
    }
    drawn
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

fn apply_theme(buf: &mut Buffer, drawn: &Drawn, recolouring: Recolouring) {
    let mut known = BTreeMap::new();
    // Neighbours nearly always share their colours.
    for run in buf.content.chunk_by_mut(|a, b| (a.fg, a.bg) == (b.fg, b.bg)) {
        let [fg, bg] = drawn.colours_of(&run[0]);
        let key = [fg.0, fg.1, fg.2, bg.0, bg.1, bg.2];
        let (fg, bg) = *known.entry(key).or_insert_with(|| recoloured(recolouring, fg, bg));
        for cell in run {
            (cell.fg, cell.bg) = (colour(fg), colour(bg));
        }
    }
}
