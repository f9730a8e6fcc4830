use ratatui::layout::Size;

use super::Reply;
use crate::term::Press;
use crate::ui::MenuKey;
use crate::ui::canvas::{Canvas, below};
use crate::ui::menu::Menu;
use crate::ui::theme::{self, ink};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PauseChoice {
    Help,
    Retry,
    Title,
    Quit,
}

const ENTRIES: [(&str, Option<PauseChoice>); 5] = [
    ("Play on", None),
    ("How to play", Some(PauseChoice::Help)),
    ("Restart this seed", Some(PauseChoice::Retry)),
    ("Leave for the title", Some(PauseChoice::Title)),
    ("Quit", Some(PauseChoice::Quit)),
];

#[derive(Clone, Debug, Default)]
pub struct Pause {
    menu: Menu,
}

impl Pause {
    pub fn press(&mut self, press: Press) -> Reply<PauseChoice> {
        match MenuKey::of(press) {
            Some(MenuKey::Back) => return Reply::Close,
            Some(MenuKey::Choose) => return ENTRIES[self.menu.0].1.map_or(Reply::Close, Reply::Chose),
            Some(key) => self.menu.steer(key, ENTRIES.len()),
            None => {}
        }
        Reply::Stay
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let inside = canvas.panel(canvas.middle(Size::new(30, ENTRIES.len() as u16 + 4)), "Paused", theme::GOLD);
        self.menu.draw(canvas, below(inside, 1), ENTRIES.map(|(name, _)| vec![ink(name, theme::TEXT)]));
    }
}
