//! Choosing a charm or a catalyst.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use crate::grid::Dir;
use crate::rules::{CatalystId, CharmId, Rgb};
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
        let count = cards(context.play?.view).len().max(1);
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
            (cards(view), Layout::vertical([Length(16), Fill(1)]).spacing(1).areas(page.body));
        let (what, remark) = match view.offer().is_empty() {
            true => ("Take one catalyst.", "It sits in a slot, and changes whatever is brewed there."),
            false => ("Take one charm.", "It lasts the whole run."),
        };
        heading(what, remark).render(page.heading, buf);
        let width = cards.width / offer.len().max(1) as u16;
        let cards = Layout::horizontal(offer.iter().map(|_| Length(width - 1))).spacing(1).split(cards);
        let mut cursor = None;
        for (index, (face, &card)) in offer.iter().zip(cards.iter()).enumerate() {
            let (title, is_pointed_at) = (format!("{} {}", index + 1, face.name), index == self.pointed_at);
            let title_colour = if is_pointed_at { theme::GOLD } else { face.colour };
            Panel { title: &title, colour: title_colour, glyphs: context.settings.glyphs }.render(card, buf);
            let text = Panel::inside(card);
            prose(face.text.clone()).render(text, buf);
            if is_pointed_at {
                buf.set_style(card, Style::new().bg(colour(theme::CHOSEN)));
                strong("> take <", theme::GOLD).into_centered_line().render(text.rows().next_back()?, buf);
                cursor = Some(Position::new(text.x, card.y));
            }
        }
        prose(if view.offer().is_empty() { describe::belt(view) } else { describe::families(view) })
            .render(beneath, buf);
        hints(&[(&format!("1-{}", offer.len()), "take"), ("arrows Enter", "choose"), ("Esc", "leave it for now")])
            .render(page.keys, buf);
        cursor
    }
}

pub(super) struct Card {
    pub name: String,
    pub colour: Rgb,
    pub text: Vec<Line<'static>>,
}

fn cards(view: View) -> Vec<Card> {
    let catalysts = view.catalyst_offer().into_iter().map(|id| catalyst_card(view, id));
    view.offer().into_iter().map(|id| charm_card(view, id)).chain(catalysts).collect()
}

pub(super) fn catalyst_card(view: View, id: CatalystId) -> Card {
    let catalyst = &view.rules().catalysts[id];
    Card { name: catalyst.name.clone(), colour: catalyst.colour, text: describe::catalyst(view.rules(), id) }
}

pub(super) fn charm_card(view: View, id: CharmId) -> Card {
    let (charms, build) = (&view.rules().charms, view.hero().build());
    let charm = &charms[id];
    let stacking = match (build.count_of(id), charm.most) {
        (_, 1) => None,
        (0, most) => Some(format!("Stacks up to {most}.")),
        (held, most) => Some(format!("You have {held} of {most}.")),
    };
    let mut text: Vec<Line> = vec![describe::kin(charms, charm).into(), fg(&charm.about, theme::BRIGHT).into()];
    text.extend(charm.drawback.as_ref().map(|drawback| fg(drawback, theme::BAD).into()));
    text.extend(stacking.map(|stacking| fg(stacking, theme::DIM).into()));
    if let Some(id) = charm.family() {
        let (family, count) = (&charms[id], build.count_in(charms, id) + 1);
        let bonus = &charms[family.bonus.get()];
        text.extend(match family.wakes_at.0 - count {
            ..0 => vec![],
            0 => vec![
                "".into(),
                strong(format!("Wakes {}:", bonus.name), family.colour).into(),
                fg(&bonus.about, family.colour).into(),
            ],
            _ => vec![
                "".into(),
                fg(format!("{count} of {} for {}: {}", family.wakes_at.0, bonus.name, bonus.about), theme::DIM).into(),
            ],
        });
    }
    Card { name: charm.name.clone(), colour: theme::TEXT, text }
}
