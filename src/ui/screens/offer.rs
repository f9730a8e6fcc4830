//! Choosing a charm or a catalyst.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect, Size};
use ratatui::style::Style;
use ratatui::widgets::Widget;

use super::cards;
use crate::grid::Dir;
use crate::rules::art::Art;
use crate::sim::{Command, View};
use crate::term::{Key, Press};
use crate::ui::request::Request;
use crate::ui::screen::{Context, Response, Screen};
use crate::ui::theme::{self, colour, heading, hints, strong};
use crate::ui::widgets::{Card, Page, Panel, prose};
use crate::ui::{MenuKey, describe};

const LARGEST: Size = Size::new(104, 26);

#[derive(Clone, Debug, Default)]
pub struct Offer {
    pointed_at: usize,
}

impl Screen for Offer {
    fn outlasts_the_room(&self, view: View) -> bool {
        view.is_offered_cards()
    }

    fn press(&mut self, press: Press, context: &Context) -> Option<Response> {
        let view = context.play?.view;
        let count = (view.offer().len() + view.catalyst_offer().len()).max(1);
        let take = |choice| Some(Response::CloseAndAsk(Request::Command(Command::Choose(choice))));
        match (press.key, MenuKey::of(press)) {
            (Key::Char(digit @ '1'..='4'), _) if (digit as usize - '1' as usize) < count => {
                return take(digit as usize - '1' as usize);
            }
            (Key::Enter, _) => return take(self.pointed_at),
            (_, Some(MenuKey::Back)) => return Some(Response::Close),
            (_, Some(MenuKey::Way(Dir::E))) => self.pointed_at = (self.pointed_at + 1) % count,
            (_, Some(MenuKey::Way(Dir::W))) => self.pointed_at = (self.pointed_at + count - 1) % count,
            _ => {}
        }
        None
    }

    fn draw(&self, context: &Context, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let size = Size::new(area.width.min(LARGEST.width), area.height.min(LARGEST.height));
        let (view, page) = (context.play?.view, Page::filling(Page::middle_of(area, size)));
        let (offer, rows) = (cards(view, context.art), Layout::vertical([Fill(1), Length(1), Length(2)]));
        let [cards, pointers, beneath] =
            rows.areas(Rect { y: page.body.y - 1, height: page.body.height + 1, ..page.body });
        let (what, remark) = match view.offer().is_empty() {
            true => ("Take one catalyst.", "It sits in a slot, and changes whatever is brewed there."),
            false => ("Take one charm.", "It lasts the whole run."),
        };
        heading(what, remark).render(page.heading, buf);
        let width = cards.width / offer.len().max(1) as u16;
        let cards = Layout::horizontal(offer.iter().map(|_| Length(width - 1))).spacing(1).split(cards);
        let (count, pointed_at) = (offer.len(), cards.get(self.pointed_at));
        for (number, (card, &area)) in (1..).zip(offer.into_iter().zip(cards.iter())) {
            Card { name: format!("{number} {}", card.name), ..card }.draw(context.settings.glyphs, area, buf);
        }
        if let Some(&card) = pointed_at {
            buf.set_style(card, Style::new().bg(colour(theme::CHOSEN)));
            strong("^ take ^", theme::GOLD).into_centered_line().render(Rect { y: pointers.y, height: 1, ..card }, buf);
        }
        prose(if view.offer().is_empty() { describe::belt(view) } else { describe::families(view) })
            .render(beneath, buf);
        hints(&[(&format!("1-{count}"), "take"), ("arrows Enter", "choose"), ("Esc", "leave it for now")])
            .render(page.keys, buf);
        pointed_at.map(|card| Position::new(Panel::inside(*card).x, card.y))
    }
}

fn cards<'a>(view: View, art: &'a Art) -> Vec<Card<'a>> {
    let catalysts = view.catalyst_offer().into_iter().map(|id| cards::catalyst(view, art, id));
    view.offer().into_iter().map(|id| cards::charm(view, art, id)).chain(catalysts).collect()
}
