//! The list of puzzles.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::widgets::{Row, Table, Widget};

use crate::scenario::Scenario;
use crate::term::{Key, Press};
use crate::ui::MenuKey;
use crate::ui::request::Request;
use crate::ui::screen::{Context, Response, Screen};
use crate::ui::theme::{self, fg, heading, hints};
use crate::ui::widgets::{Menu, Page, Panel, prose};
use crate::ui::words::goal;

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
}

impl Screen for Puzzles {
    fn press(&mut self, press: Press, _: &Context) -> Option<Response> {
        match (press.key, MenuKey::of(press)) {
            (Key::Char('q'), _) | (_, Some(MenuKey::Back)) => return Some(Response::Close),
            (_, Some(MenuKey::Choose)) => {
                return Some(Response::Ask(Request::Puzzle(Box::new(self.list.get(self.menu.0)?.clone()))));
            }
            (_, key) => self.menu.steer(key?, self.list.len()),
        }
        None
    }

    fn draw(&self, context: &Context, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let page = Page::centred(area);
        let [list, side] = Layout::horizontal([Length(36), Fill(1)]).spacing(2).areas(page.body);
        let ([list], [panel]) = (Layout::vertical([Length(20)]).areas(list), Layout::vertical([Length(9)]).areas(side));
        heading("Puzzles", "You have all six ingredients. Each has several answers.").render(page.heading, buf);
        if let Some(puzzle) = self.list.get(self.menu.0) {
            let title = puzzle.name.as_deref().unwrap_or_default();
            Panel { title, colour: theme::GOLD, glyphs: context.settings.glyphs }.render(panel, buf);
            let task = fg(puzzle.world.view().goal().map(goal).unwrap_or_default(), theme::GOOD);
            let about = puzzle.about.as_deref().unwrap_or_default();
            prose(vec!["".into(), about.into(), "".into(), task.into()]).render(Panel::inside(panel), buf);
        }
        hints(&[("arrows", "choose"), ("Enter", "try it"), ("Esc", "back")]).render(page.keys, buf);
        let row = |(number, puzzle): (usize, &Scenario)| {
            let name = fg(puzzle.name.clone().unwrap_or_default(), theme::TEXT);
            Row::new([fg(number.to_string(), theme::DIM).into_right_aligned_line(), name.into()])
        };
        self.menu.draw_table(Table::new((1..).zip(&self.list).map(row), [Length(2), Fill(1)]), list, buf)
    }
}
