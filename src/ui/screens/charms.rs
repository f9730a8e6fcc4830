//! Choosing a charm.

use ratatui::layout::{Margin, Position, Rect};
use ratatui::text::Line;

use super::Reply;
use crate::grid::Dir;
use crate::rules::CharmId;
use crate::sim::{Command, View};
use crate::term::{Key, Press};
use crate::ui::canvas::{Canvas, SMALLEST, below, columns};
use crate::ui::theme::{self, fg, hints, strong};
use crate::ui::{MenuKey, describe};

#[derive(Clone, Debug, Default)]
pub struct Offer {
    pointed_at: usize,
}

impl Offer {
    pub fn press(&mut self, press: Press, view: View) -> Reply<Command> {
        let count = view.offer().len().max(1);
        match (press.key, MenuKey::of(press)) {
            (Key::Char(digit @ '1'..='4'), _) if (digit as usize - '1' as usize) < count => {
                return Reply::Chose(Command::Choose(digit as usize - '1' as usize));
            }
            (Key::Enter, _) => return Reply::Chose(Command::Choose(self.pointed_at)),
            (_, Some(MenuKey::Back)) => return Reply::Close,
            (_, Some(MenuKey::Way(Dir::E))) => self.pointed_at = (self.pointed_at + 1) % count,
            (_, Some(MenuKey::Way(Dir::W))) => self.pointed_at = (self.pointed_at + count - 1) % count,
            _ => {}
        }
        Reply::Stay
    }

    pub fn draw(&self, canvas: &mut Canvas, view: View) {
        let (page, offer) = (canvas.middle(SMALLEST).inner(Margin::new(1, 0)), view.offer());
        canvas.write(
            page,
            0,
            vec![strong("Take one charm.", theme::GOLD), fg("  It lasts the whole run.", theme::DIM)],
        );
        let width = page.width / offer.len().max(1) as u16;
        for (index, &id) in offer.iter().enumerate() {
            let (card, is_pointed_at) = (
                Rect { height: 12, ..below(columns(page, index as u16 * width, width - 1), 2) },
                index == self.pointed_at,
            );
            let title = format!("{} {}", index + 1, view.rules().charms[id].name);
            let inside = canvas.panel(card, &title, if is_pointed_at { theme::GOLD } else { theme::TEXT });
            canvas.prose(below(inside, 1), card_text(view, id));
            if is_pointed_at {
                canvas.shade(card, theme::CHOSEN);
                canvas.write_centred(inside, inside.height - 1, strong("> take <", theme::GOLD));
                canvas.cursor = Position::new(inside.x, card.y);
            }
        }
        let held: Vec<String> = describe::charms(view).into_iter().map(|(name, _)| name).collect();
        if !held.is_empty() {
            canvas.prose(
                below(page, 15),
                vec![vec![fg("You have ", theme::DIM), fg(held.join(", "), theme::TEXT)].into()],
            );
        }
        canvas.write(
            page,
            23,
            hints(&[(&format!("1-{}", offer.len()), "take"), ("arrows Enter", "choose"), ("Esc", "leave it for now")]),
        );
    }
}

fn card_text(view: View, id: CharmId) -> Vec<Line<'static>> {
    let (charm, held) = (&view.rules().charms[id], view.belt().charms.iter().filter(|&&held| held == id).count());
    let stacking = match (held, charm.most) {
        (_, 1) => String::new(),
        (0, most) => format!("Stacks up to {most}."),
        (held, most) => format!("You have {held} of {most}."),
    };
    vec![fg(&charm.about, theme::BRIGHT).into(), "".into(), fg(stacking, theme::DIM).into()]
}
