//! Moving catalysts between the belt's sockets.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::Scroll;
use crate::rules::{Arrangement, BELT_SLOTS, CatalystId, Potion, Rules};
use crate::sim::{Command, View};
use crate::term::{Key, Press};
use crate::ui::request::Request;
use crate::ui::screen::{Context, Response, Screen};
use crate::ui::theme::{self, fg, heading, hints, strong};
use crate::ui::widgets::{Menu, Page, Panel, prose};
use crate::ui::{MenuKey, describe};

/// Moves are made here first, and sent as one command on the way out.
pub struct Sockets {
    menu: Menu,
    arrangement: Arrangement,
}

impl Sockets {
    /// With the newest catalyst pointed at.
    pub fn open(view: View) -> Self {
        Self { menu: Menu(view.belt().catalysts().len().saturating_sub(1)), arrangement: view.belt().arrangement() }
    }

    fn place_of(&self, catalyst: CatalystId) -> Option<(usize, usize)> {
        let socket_in = |slot: usize| self.arrangement[slot].iter().position(|&held| held == Some(catalyst));
        (0..BELT_SLOTS).find_map(|slot| Some((slot, socket_in(slot)?)))
    }

    /// Into a full slot it changes places with the first there. A spare one sends that to any empty socket.
    fn put(&mut self, catalyst: CatalystId, slot: usize, view: View) {
        let from = self.place_of(catalyst);
        if from.is_some_and(|(own, _)| own == slot) {
            return;
        }
        let sockets = &mut self.arrangement[slot][..view.belt().socket_count(slot)];
        let displaced = match sockets.iter().position(Option::is_none) {
            Some(empty) => sockets[empty].replace(catalyst),
            None => {
                sockets.rotate_left(1);
                sockets.last_mut().and_then(|last| last.replace(catalyst))
            }
        };
        let mut all = (0..BELT_SLOTS).flat_map(|slot| (0..view.belt().socket_count(slot)).map(move |it| (slot, it)));
        if let Some((slot, socket)) = from.or(all.find(|&(slot, socket)| self.arrangement[slot][socket].is_none())) {
            self.arrangement[slot][socket] = displaced;
        }
    }

    fn take_out(&mut self, catalyst: CatalystId) {
        if let Some((slot, socket)) = self.place_of(catalyst) {
            self.arrangement[slot][socket] = None;
        }
    }

    fn close(&self, view: View) -> Response {
        match self.arrangement == view.belt().arrangement() {
            true => Response::Close,
            false => Response::CloseAndAsk(Request::Command(Command::Arrange(self.arrangement))),
        }
    }

    fn slot_lines(&self, view: View, slot: usize) -> Vec<Line<'static>> {
        let (rules, potion) = (view.rules(), view.belt().potions()[slot]);
        let name =
            potion.map_or(fg("empty", theme::DIM), |it| strong(rules.recipe(it).name.clone(), rules.recipe(it).colour));
        let sockets = self.arrangement[slot][..view.belt().socket_count(slot)].iter();
        let sockets = sockets.map(|&held| Line::from(socket(rules, held, potion)));
        [vec![strong(format!("{} ", slot + 1), theme::GOLD), name].into()].into_iter().chain(sockets).collect()
    }
}

fn socket(rules: &Rules, held: Option<CatalystId>, potion: Option<Potion>) -> Vec<Span<'static>> {
    let Some(catalyst) = held.map(|id| &rules.catalysts[id]) else { return vec![fg("( ) empty", theme::DIM)] };
    match potion.is_none_or(|potion| catalyst.fit(potion.vial).is_some()) {
        true => vec![fg(format!("({}) {}", catalyst.glyph, catalyst.name), catalyst.colour)],
        false => vec![fg(format!("({}) ", catalyst.glyph), theme::DIM), fg("does not fit", theme::BAD)],
    }
}

impl Screen for Sockets {
    fn press(&mut self, press: Press, context: &Context) -> Option<Response> {
        let view = context.play?.view;
        let held = view.belt().catalysts();
        match (press.key, MenuKey::of(press)) {
            (Key::Char(digit @ '1'..='4'), _) if view.wave().is_none() => {
                self.put(*held.get(self.menu.0)?, digit as usize - '1' as usize, view)
            }
            (Key::Char('0'), _) if view.wave().is_none() => self.take_out(*held.get(self.menu.0)?),
            (Key::Tab, _) => return Some(Response::Open(Box::new(Scroll::of_charms(view)))),
            (_, Some(MenuKey::Back | MenuKey::Choose)) => return Some(self.close(view)),
            (_, Some(key)) => self.menu.steer(key, held.len()),
            _ => {}
        }
        None
    }

    fn draw(&self, context: &Context, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let (view, page) = (context.play?.view, Page::centred(area));
        let (rules, held, may_move) = (view.rules(), view.belt().catalysts(), view.wave().is_none());
        let remark =
            if may_move { "Each changes whatever is brewed in its slot." } else { "They stay put during a fight." };
        heading("Your catalysts.", remark).render(page.heading, buf);
        let [belt, middle, families] = Layout::vertical([Length(3), Fill(1), Length(3)]).spacing(1).areas(page.body);
        let slots: [Rect; BELT_SLOTS] = Layout::horizontal([Fill(1); BELT_SLOTS]).spacing(1).areas(belt);
        for (slot, area) in slots.into_iter().enumerate() {
            Text::from(self.slot_lines(view, slot)).render(area, buf);
        }
        let [list, card] = Layout::horizontal([Length(28), Fill(1)]).spacing(1).areas(middle);
        if let Some(&id) = held.get(self.menu.0) {
            let catalyst = &rules.catalysts[id];
            Panel { title: &catalyst.name, colour: catalyst.colour, glyphs: context.settings.glyphs }.render(card, buf);
            prose(describe::catalyst(rules, id)).render(Panel::inside(card), buf);
        }
        prose(describe::families(view)).render(families, buf);
        let moves =
            [("1-4", "to that slot"), ("0", "take out"), ("arrows", "pick"), ("Tab", "charms"), ("Enter", "done")];
        hints(&moves[if may_move { 0 } else { 2 }..]).render(page.keys, buf);
        let line = |&id: &CatalystId| {
            let (catalyst, slot) = (&rules.catalysts[id], self.place_of(id).map(|(slot, _)| slot + 1));
            let place = slot.map_or(fg("spare", theme::BAD), |slot| fg(format!("slot {slot}"), theme::DIM));
            vec![fg(format!("{} {:<17}", catalyst.glyph, catalyst.name), catalyst.colour), place]
        };
        self.menu.draw(held.iter().map(line), list, buf)
    }
}
