//! Choosing a charm.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use crate::grid::Dir;
use crate::rules::CharmId;
use crate::sim::{Command, View};
use crate::term::{Key, Press};
use crate::ui::request::Request;
use crate::ui::screen::{Context, Response, Screen};
use crate::ui::theme::{self, colour, fg, heading, hints, strong};
use crate::ui::widgets::{Page, Panel, prose};
use crate::ui::{MenuKey, describe};

#[derive(Clone, Debug, Default)]
pub struct Offer {
    pointed_at: usize,
}

impl Screen for Offer {
    fn press(&mut self, press: Press, context: &Context) -> Option<Response> {
        let count = context.play?.view.offer().len().max(1);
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
        let (view, page) = (context.play?.view, Page::centred(area));
        let (offer, [cards, beneath]) =
            (view.offer(), Layout::vertical([Length(12), Fill(1)]).spacing(1).areas(page.body));
        heading("Take one charm.", "It lasts the whole run.").render(page.heading, buf);
        let width = cards.width / offer.len().max(1) as u16;
        let cards = Layout::horizontal(offer.iter().map(|_| Length(width - 1))).spacing(1).split(cards);
        let mut cursor = None;
        for (index, (&id, &card)) in offer.iter().zip(cards.iter()).enumerate() {
            let (title, is_pointed_at) =
                (format!("{} {}", index + 1, view.rules().charms[id].name), index == self.pointed_at);
            let title_colour = if is_pointed_at { theme::GOLD } else { theme::TEXT };
            Panel { title: &title, colour: title_colour, glyphs: context.settings.glyphs }.render(card, buf);
            let [_, text] = Layout::vertical([Length(1), Fill(1)]).areas(Panel::inside(card));
            prose(card_text(view, id)).render(text, buf);
            if is_pointed_at {
                buf.set_style(card, Style::new().bg(colour(theme::CHOSEN)));
                strong("> take <", theme::GOLD).into_centered_line().render(text.rows().next_back()?, buf);
                cursor = Some(Position::new(text.x, card.y));
            }
        }
        let held: Vec<String> = describe::charms(view).into_iter().map(|(name, _)| name).collect();
        if !held.is_empty() {
            prose(Line::from(vec![fg("You have ", theme::DIM), fg(held.join(", "), theme::TEXT)])).render(beneath, buf);
        }
        hints(&[(&format!("1-{}", offer.len()), "take"), ("arrows Enter", "choose"), ("Esc", "leave it for now")])
            .render(page.keys, buf);
        cursor
    }
}

fn card_text(view: View, id: CharmId) -> Vec<Line<'static>> {
    let (charm, held) = (&view.rules().charms[id], view.hero().charms().iter().filter(|&&held| held == id).count());
    let stacking = match (held, charm.most) {
        (_, 1) => String::new(),
        (0, most) => format!("Stacks up to {most}."),
        (held, most) => format!("You have {held} of {most}."),
    };
    vec![fg(&charm.about, theme::BRIGHT).into(), "".into(), fg(stacking, theme::DIM).into()]
}
