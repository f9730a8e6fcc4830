//! The potions, each with its key and how soon it is ready.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::state::{Overlay, PlayState};
use crate::rules::{BELT_SLOTS, Ticks};
use crate::ui::keymap::{Action, Keymap};
use crate::ui::theme::{self, bar, colour, fg, strong};
use crate::ui::widgets::{Ends, Picture, columns, rows};
use crate::ui::words::whole_seconds;

/// With the gap after it.
const SLOT_WIDTH: u16 = 20;
/// Where there is room for it, each slot has a picture of its vial at its left, with a gap on each side.
const VIAL_WIDTH: u16 = 7;
/// What is left of that for catalysts, after `ready`.
const NAMES_WIDTH: usize = 12;

pub struct Belt<'a> {
    pub play: PlayState<'a>,
    pub keymap: &'a Keymap,
}

impl Belt<'_> {
    /// The cells of one slot, of a belt that is drawn in `area`.
    pub fn slot(area: Rect, slot: usize) -> Rect {
        let width = SLOT_WIDTH + Self::vial_width(area);
        Rect { x: area.x + slot as u16 * width, width: width - 1, ..area }.intersection(area)
    }

    fn vial_width(area: Rect) -> u16 {
        if area.width >= BELT_SLOTS as u16 * (SLOT_WIDTH + VIAL_WIDTH) { VIAL_WIDTH } else { 0 }
    }

    /// It is full when it is ready.
    fn draw_vial(&self, slot: usize, area: Rect, buf: &mut Buffer) {
        let view = self.play.view;
        let Some(potion) = view.belt().potions()[slot] else { return };
        let (brew, is_ready) = (view.rules().recipe(potion).colour, view.belt().cooldown(slot).ends <= view.now());
        let glass = Picture::of(self.play.art.picture(&format!("vial_{}", potion.vial)));
        Picture { colour: Some(if is_ready { theme::TEXT } else { theme::FAINT }), ..glass }.render(area, buf);
        for at in area.positions() {
            if let Some(cell) = buf.cell_mut(at).filter(|cell| cell.symbol() == "~") {
                match is_ready {
                    true => cell.set_fg(colour(theme::NIGHT)).set_bg(colour(brew)),
                    false => cell.set_char('_').set_fg(colour(brew)),
                };
            }
        }
    }

    pub fn slot_at(area: Rect, at: Position) -> Option<usize> {
        let slot = area.contains(at).then(|| (at.x - area.x) / (SLOT_WIDTH + Self::vial_width(area)));
        slot.map(usize::from).filter(|&slot| slot < BELT_SLOTS)
    }

    fn draw_words(&self, slot: usize, area: Rect, buf: &mut Buffer) {
        let (view, [above, beneath]) = (self.play.view, rows(area, [Some(1), Some(1)]));
        let mut name = |name: Span| {
            let key = strong(self.keymap.name(Action::Potion(slot)), theme::GOLD);
            Ends::draw(&[key, strong(" ", theme::GOLD), name], &[], above, buf);
        };
        let Some(potion) = view.belt().potions()[slot] else { return name(fg("empty", theme::DIM)) };
        let (recipe, cooldown) = (view.rules().recipe(potion), view.belt().cooldown(slot));
        let left = view.now().until(cooldown.ends);
        let at_work = |id| Some(&view.rules().catalysts[id]).filter(|it| it.fit(potion.vial).is_some());
        let held = view.belt().sockets(slot).map(|held| held.and_then(at_work));
        if left == Ticks(0) {
            name(strong(&recipe.name, recipe.colour));
            let fits = held.iter().flatten().map(|it| it.short_name.len() + 1).sum::<usize>() <= NAMES_WIDTH;
            let [first, second] = [(held[0], true), (held[1], held[0].is_none())].map(|(it, is_first)| match it {
                Some(it) if fits || is_first => fg(format!(" {}", it.short_name), it.colour),
                Some(it) => fg(format!(" {}", it.glyph), it.colour),
                None => Span::default(),
            });
            return Ends::draw(&[fg("  ready", theme::GOOD), first, second], &[], beneath, buf);
        }
        name(fg(&recipe.name, theme::DIM));
        let gap = |text| fg(text, theme::TEXT);
        let [first, second] = held.map(|held| held.map_or(gap(" "), |it| fg(String::from(it.glyph), it.colour)));
        let length = i64::from(cooldown.length.0);
        let [done, to_go] = bar(length - i64::from(left.0), length, 10, theme::DIM);
        let seconds = fg(whole_seconds(left), theme::DIM);
        Ends::draw(&[gap("  "), done, to_go, fg(" ", theme::DIM), seconds, gap(" "), first, second], &[], beneath, buf);
    }
}

impl Widget for Belt<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        if let Overlay::Aim { slot, .. } = self.play.overlay {
            buf.set_style(Self::slot(area, slot), Style::new().bg(colour(theme::CHOSEN)));
        }
        for slot in 0..BELT_SLOTS {
            let [vial, words] = columns(Self::slot(area, slot), [Some(Self::vial_width(area)), None]);
            if !vial.is_empty() {
                self.draw_vial(slot, vial, buf);
            }
            self.draw_words(slot, words, buf);
        }
    }
}
