use ratatui::layout::Rect;

use super::Reply;
use crate::term::Press;
use crate::ui::MenuKey;
use crate::ui::canvas::{Canvas, below, columns};
use crate::ui::menu::Menu;
use crate::ui::play::{self, Layout, Scene};
use crate::ui::theme::{self, ink};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PauseChoice {
    Help,
    Retry,
    GiveUp,
    Title,
    Quit,
}

const ENTRIES: [(&str, Option<PauseChoice>); 6] = [
    ("Play on", None),
    ("How to play", Some(PauseChoice::Help)),
    ("Restart this seed", Some(PauseChoice::Retry)),
    ("Give this run up", Some(PauseChoice::GiveUp)),
    ("Save, and title", Some(PauseChoice::Title)),
    ("Save, and quit", Some(PauseChoice::Quit)),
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

    /// In place of the sidebar, so that the room can still be studied.
    pub fn draw(&self, canvas: &mut Canvas, scene: Scene) {
        play::draw(canvas, scene);
        let sidebar = Layout::of(canvas.area()).sidebar;
        canvas.wipe(below(sidebar, 1));
        let height = ENTRIES.len() as u16 + 2;
        let inside = canvas.panel(Rect { height, ..below(sidebar, 2) }, "Paused", theme::GOLD);
        self.menu.draw(canvas, inside, ENTRIES.map(|(name, _)| vec![ink(name, theme::TEXT)]));
        canvas.prose(columns(below(sidebar, height + 3), 1, sidebar.width), scene.race.splits(scene.view));
    }
}
