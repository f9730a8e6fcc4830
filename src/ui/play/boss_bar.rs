//! A boss's health across the top of the room, with a notch where each phase begins.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::widgets::{Clear, Widget};

use crate::rules::Species;
use crate::sim::{Actor, View};
use crate::ui::theme::{self, fg, mix, strong};
use crate::ui::widgets::Glyph;

#[derive(Clone, Copy)]
pub struct BossBar<'a> {
    boss: &'a Actor,
    species: &'a Species,
}

impl<'a> BossBar<'a> {
    pub fn of(view: View<'a>) -> Option<Self> {
        let boss = view.enemies().find(|enemy| view.species(enemy.id).boss.is_some())?;
        Some(Self { boss, species: view.species(boss.id) })
    }
}

impl Widget for BossBar<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let (health, full, colour) =
            (self.boss.health, self.boss.full_health.max(self.boss.health), self.species.colour);
        let (name, figure) = (strong(&self.species.name, colour), format!("{health}/{full}"));
        let columns = [Length(name.width() as u16), Fill(1), Length(2 * full.to_string().len() as u16 + 1)];
        let [left, bar, right] = Layout::horizontal(columns).spacing(1).areas(area);
        Clear.render(area, buf);
        name.render(left, buf);
        fg(figure, theme::TEXT).render(right, buf);
        let column = |part: i32, of: i32| (i64::from(part) * i64::from(bar.width) / i64::from(of.max(1))) as usize;
        let phases = self.species.boss.iter().flat_map(|boss| &boss.phases);
        let notches = Vec::from_iter(phases.map(|phase| column(phase.below.0, 100)));
        let cell = |place: usize| {
            let is_left = place < column(health, full).max(1);
            let (symbol, bg) = if is_left { ('=', mix(colour, theme::NIGHT, 30)) } else { ('-', theme::PANEL) };
            match notches.contains(&place) {
                true => Glyph { symbol: '|', fg: if is_left { theme::NIGHT } else { theme::DIM }, bg, bold: true },
                false => Glyph { symbol, fg: if is_left { colour } else { theme::FAINT }, bg, bold: false },
            }
        };
        Glyph::draw_row(&Vec::from_iter((0..bar.width.into()).map(cell)), bar.as_position(), buf);
    }
}
