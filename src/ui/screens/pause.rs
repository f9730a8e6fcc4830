use ratatui::layout::Rect;

use super::Reply;
use crate::run_file::Clock;
use crate::sim::View;
use crate::term::Press;
use crate::ui::canvas::{Canvas, below, columns};
use crate::ui::menu::Menu;
use crate::ui::play::{self, Layout, Scene};
use crate::ui::theme::{self, fg};
use crate::ui::words::capitalised;
use crate::ui::{MenuKey, Tag};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PauseChoice {
    Help,
    Settings,
    Retry,
    GiveUp,
    Hub,
    Title,
    Quit,
}

type Entry = (&'static str, Option<PauseChoice>);

const IN_A_RUN: &[Entry] = &[
    ("Play on", None),
    ("How to play", Some(PauseChoice::Help)),
    ("Restart this seed", Some(PauseChoice::Retry)),
    ("Settings", Some(PauseChoice::Settings)),
    ("Give this run up", Some(PauseChoice::GiveUp)),
    ("Save, go to title", Some(PauseChoice::Title)),
    ("Save, then quit", Some(PauseChoice::Quit)),
];

/// The hub, a lesson or a scenario has no seed to speak of and nothing to give up.
const IN_ONE_ROOM: &[Entry] = &[
    ("Play on", None),
    ("How to play", Some(PauseChoice::Help)),
    ("Start again", Some(PauseChoice::Retry)),
    ("Settings", Some(PauseChoice::Settings)),
    ("Go to the hub", Some(PauseChoice::Hub)),
    ("Go to the title", Some(PauseChoice::Title)),
    ("Quit", Some(PauseChoice::Quit)),
];

fn entries(view: View) -> &'static [Entry] {
    if view.progress().is_some() { IN_A_RUN } else { IN_ONE_ROOM }
}

#[derive(Clone, Debug, Default)]
pub struct Pause {
    menu: Menu,
}

impl Pause {
    pub fn press(&mut self, press: Press, view: View) -> Reply<PauseChoice> {
        match MenuKey::of(press) {
            Some(MenuKey::Back) => return Reply::Close,
            Some(MenuKey::Choose) => return entries(view)[self.menu.0].1.map_or(Reply::Close, Reply::Chose),
            Some(key) => self.menu.steer(key, entries(view).len()),
            None => {}
        }
        Reply::Stay
    }

    /// In place of the sidebar, so that the room can still be studied.
    pub fn draw(&self, canvas: &mut Canvas, scene: Scene) {
        play::draw(canvas, scene);
        let sidebar = Layout::of(canvas.area()).sidebar;
        canvas.wipe(below(sidebar, 1));
        let entries = entries(scene.view);
        let height = entries.len() as u16 + 2;
        let inside = canvas.panel(Rect { height, ..below(sidebar, 2) }, "Paused", theme::GOLD);
        let is_kept = !matches!(scene.race.tag, Some(Tag::Practice | Tag::Guest));
        let name = |&(name, _): &Entry| {
            if is_kept { name.to_owned() } else { capitalised(&name.replace("Save, ", "").replace("then ", "")) }
        };
        self.menu.draw(canvas, inside, entries.iter().map(|entry| vec![fg(name(entry), theme::TEXT)]));
        if scene.clock == Clock::Realtime {
            canvas.write(sidebar, height + 2, fg(" Paused time counts.", theme::DIM));
        }
        canvas.prose(columns(below(sidebar, height + 3), 1, sidebar.width), scene.race.splits(scene.view));
    }
}
