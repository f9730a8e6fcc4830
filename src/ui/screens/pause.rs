//! The menu of a game.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::text::Text;
use ratatui::widgets::{Clear, Widget};

use super::help::Help;
use super::settings::SettingsScreen;
use crate::run_file::Clock;
use crate::term::Press;
use crate::ui::play::{self, Areas, PlayState};
use crate::ui::request::Request;
use crate::ui::screen::{Context, Response, Screen};
use crate::ui::theme::{self, fg, strong};
use crate::ui::widgets::{Menu, Panel, indented, prose};
use crate::ui::words::capitalised;
use crate::ui::{MenuKey, Tag};

/// A line, and what choosing it does.
type Entry = (&'static str, fn() -> Response);

const PLAY_ON: Entry = ("Play on", || Response::Close);
const HELP: Entry = ("How to play", || Response::Open(Box::<Help>::default()));
const SETTINGS: Entry = ("Settings", || Response::Open(Box::<SettingsScreen>::default()));

const IN_A_RUN: &[Entry] = &[
    PLAY_ON,
    HELP,
    ("Restart this seed", || Response::Ask(Request::Retry)),
    SETTINGS,
    ("Give this run up", || Response::Ask(Request::GiveUp)),
    ("Save, go to title", || Response::Ask(Request::Title)),
    ("Save, then quit", || Response::CloseAndAsk(Request::Quit)),
];

/// Practice, the hub, a lesson or a scenario has nothing to give up.
const IN_ONE_ROOM: &[Entry] = &[
    PLAY_ON,
    HELP,
    ("Start again", || Response::Ask(Request::Retry)),
    SETTINGS,
    ("Go to the hub", || Response::Ask(Request::Hub)),
    ("Go to the title", || Response::Ask(Request::Title)),
    ("Quit", || Response::CloseAndAsk(Request::Quit)),
];

/// The bot holds the seat of whoever leaves.
const IN_A_PARTY: &[Entry] = &[
    PLAY_ON,
    HELP,
    SETTINGS,
    ("Give my seat up", || Response::Ask(Request::GiveUp)),
    ("Leave for now", || Response::Ask(Request::Title)),
    ("Leave, then quit", || Response::CloseAndAsk(Request::Quit)),
];

fn entries(play: PlayState) -> &'static [Entry] {
    match play.view.progress() {
        _ if play.company.code.is_some() => IN_A_PARTY,
        Some(progress) if progress.stretch().is_none() => IN_A_RUN,
        _ => IN_ONE_ROOM,
    }
}

/// On the first level a restart stays one key, for those who try a seed again and again.
fn would_lose_much(play: PlayState, response: Response) -> bool {
    let is_a_run = play.race.tag != Some(Tag::Practice);
    let is_under_way = play.view.progress().is_some_and(|it| it.stretch().is_none() && it.deepest() > 1);
    is_a_run && is_under_way && matches!(response, Response::Ask(Request::Retry | Request::GiveUp))
}

#[derive(Default)]
pub struct Pause {
    menu: Menu,
    /// The line that is pointed at has been chosen once, and would lose a run.
    is_asking: bool,
}

impl Screen for Pause {
    fn press(&mut self, press: Press, context: &Context) -> Option<Response> {
        let entries = entries(context.play?);
        let (key, was_asking) = (MenuKey::of(press)?, std::mem::take(&mut self.is_asking));
        match key {
            MenuKey::Back if was_asking => {}
            MenuKey::Choose if !was_asking && would_lose_much(context.play?, entries[self.menu.0].1()) => {
                self.is_asking = true
            }
            MenuKey::Back => return Some(Response::Close),
            // Whoever comes back from the help or the settings finds the pointer on "Play on".
            MenuKey::Choose => return Some(entries[std::mem::take(&mut self.menu).0].1()),
            key => self.menu.steer(key, entries.len()),
        }
        None
    }

    /// In place of the sidebar, so that the room can still be studied.
    fn draw(&self, context: &Context, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let play = context.play?;
        play::draw(play, context.settings, area, buf);
        let entries = entries(play);
        let [_health, covered] =
            Layout::vertical([Length(1), Fill(1)]).areas(Areas::of(play.view, context.settings, area).sidebar);
        let [_, panel, warning, splits] =
            Layout::vertical([Length(1), Length(entries.len() as u16 + 2), Length(1), Fill(1)]).areas(covered);
        Clear.render(covered, buf);
        let title = play.company.code.as_ref().map_or("Paused".to_owned(), |code| format!("Party {code}"));
        Panel { title: &title, colour: theme::GOLD, glyphs: context.settings.glyphs }.render(panel, buf);
        if self.is_asking {
            strong(" Sure? Choose it again.", theme::BAD).render(warning, buf);
        } else if play.company.code.is_some() {
            fg(" The others play on.", theme::GOLD).render(warning, buf);
        } else if play.clock == Clock::Realtime {
            fg(" Paused time counts.", theme::DIM).render(warning, buf);
        }
        prose(Text::from_iter(play.race.splits().into_iter().chain(play.race.sum_of_best().map(Into::into))))
            .render(indented(splits), buf);
        let is_kept = play.company.code.is_some() || !matches!(play.race.tag, Some(Tag::Practice | Tag::Guest));
        let name = |&(name, _): &Entry| {
            if is_kept { name.to_owned() } else { capitalised(&name.replace("Save, ", "").replace("then ", "")) }
        };
        self.menu.draw(entries.iter().map(|entry| fg(name(entry), theme::TEXT)), Panel::inside(panel), buf)
    }
}
