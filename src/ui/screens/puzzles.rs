//! The list of puzzles.

use ratatui::layout::{Margin, Rect};

use super::Reply;
use crate::scenario::Scenario;
use crate::term::{Key, Press};
use crate::ui::MenuKey;
use crate::ui::canvas::{Canvas, SMALLEST, below, columns};
use crate::ui::menu::Menu;
use crate::ui::theme::{self, fg, hints, strong};
use crate::ui::words::goal;

const ROWS: usize = 20;

#[derive(Clone)]
pub struct Puzzles {
    list: Vec<Scenario>,
    menu: Menu,
}

impl Puzzles {
    /// With the pointer on the one after `last`.
    pub fn new(list: Vec<Scenario>, last: Option<&str>) -> Self {
        let next = list
            .iter()
            .position(|puzzle| last.is_some() && puzzle.name.as_deref() == last)
            .map_or(0, |last| (last + 1) % list.len());
        Self { list, menu: Menu(next) }
    }

    pub fn press(&mut self, press: Press) -> Reply<Scenario> {
        match (press.key, MenuKey::of(press)) {
            (Key::Char('q'), _) | (_, Some(MenuKey::Back)) => return Reply::Close,
            (_, Some(MenuKey::Choose)) => {
                return self.list.get(self.menu.0).cloned().map_or(Reply::Close, Reply::Chose);
            }
            (_, Some(key)) => self.menu.steer(key, self.list.len().max(1)),
            _ => {}
        }
        Reply::Stay
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let page = canvas.middle(SMALLEST).inner(Margin::new(1, 0));
        canvas.write(
            page,
            0,
            vec![
                strong("Puzzles", theme::GOLD),
                fg("  You have all six ingredients. Each has several answers.", theme::DIM),
            ],
        );
        let top = self.menu.0 / ROWS * ROWS;
        let line = |(number, puzzle): (usize, &Scenario)| {
            vec![
                fg(format!("{:>2} ", number + 1), theme::DIM),
                fg(puzzle.name.clone().unwrap_or_default(), theme::TEXT),
            ]
        };
        let list = Rect { height: ROWS as u16, ..below(columns(page, 0, 36), 2) };
        Menu(self.menu.0 - top).draw(canvas, list, self.list.iter().enumerate().skip(top).map(line));
        if let Some(puzzle) = self.list.get(self.menu.0) {
            let inside = canvas.panel(
                Rect { height: 9, ..below(columns(page, 38, 40), 2) },
                puzzle.name.as_deref().unwrap_or_default(),
                theme::GOLD,
            );
            let task = puzzle.world.view().goal().map(goal).unwrap_or_default();
            canvas.prose(
                below(inside, 1),
                vec![puzzle.about.clone().unwrap_or_default().into(), "".into(), fg(task, theme::GOOD).into()],
            );
        }
        canvas.write(page, 23, hints(&[("arrows", "choose"), ("Enter", "try it"), ("Esc", "back")]));
    }
}
