//! The pedlar's page.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::cards;
use crate::rules::art::Art;
use crate::sim::{Command, Deal, Goods, View};
use crate::ui::describe;
use crate::ui::screen::Context;
use crate::ui::theme::{self, fg, heading, strong};
use crate::ui::widgets::{Card, Ends, Menu, Page, Picture, prose};
use crate::ui::words::refusal;

fn card<'a>(view: View, art: &'a Art, goods: Goods) -> Card<'a> {
    let plain = |name: &str, picture: &str, about: &'static str| Card {
        name: name.to_owned(),
        colour: theme::GOOD,
        picture: Picture::of(art.picture(picture)),
        changes: Vec::new(),
        text: vec![fg(about, theme::BRIGHT).into()],
    };
    match goods {
        Goods::Charm(id) => cards::charm(view, art, id),
        Goods::Catalyst(id) => cards::catalyst(view, art, id),
        Goods::Socket => plain("A socket", "socket", "One more slot of your belt can hold two catalysts."),
        Goods::NewDeal => plain("New wares", "coins", "Other charms and catalysts take the place of these."),
    }
}

pub fn line(view: View, goods: Goods) -> Vec<Span<'static>> {
    let (Card { name, colour, .. }, price) = (card(view, &view.rules().art, goods), view.price(Deal::Take(goods)));
    let kind = match goods {
        Goods::Charm(_) => "charm",
        Goods::Catalyst(_) => "catalyst",
        Goods::Socket | Goods::NewDeal => "",
    };
    let price = price.map_or("-".to_owned(), |price| price.to_string());
    vec![
        fg(format!("{name:<20}"), colour),
        fg(format!("{kind:<9}"), theme::DIM),
        fg(format!("{price:>4}"), theme::GOLD),
    ]
}

/// `lines` is one for each deal, and then one for leaving.
pub fn draw(
    (view, context): (View, &Context),
    (deals, lines): (&[Deal], Vec<Vec<Span<'static>>>),
    menu: Menu,
    page: Page,
    buf: &mut Buffer,
) -> Option<Position> {
    let purse = strong(format!("{} coins", view.hero().coins()), theme::GOLD);
    Ends::new(heading("The pedlar", "\"Prices rise as you buy.\""), purse).render(page.heading, buf);
    let [middle, why_not, held] = Layout::vertical([Fill(1), Length(1), Length(3)]).areas(page.body);
    let [wares, side] = Layout::horizontal([Length(36), Fill(1)]).spacing(2).areas(middle);
    if let Some(&Deal::Take(goods)) = deals.get(menu.0) {
        card(view, context.art, goods).draw(context.settings.glyphs, side, buf);
        let why = view.check(Command::Choose(menu.0)).err().map(|why| fg(refusal(view.rules(), why), theme::BAD));
        Line::from_iter(why).render(why_not, buf);
    }
    prose(vec![describe::families(view), describe::belt(view)]).render(held, buf);
    menu.draw(lines, wares, buf)
}
