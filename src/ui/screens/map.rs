//! The level's map, for choosing a room to travel to.

use std::collections::BTreeSet;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::widgets::Widget;

use crate::bot::Destination;
use crate::grid::Point;
use crate::sim::{KnownRoom, View};
use crate::term::{Key, Press};
use crate::ui::level_map::{self, Scale};
use crate::ui::play::PlayState;
use crate::ui::request::Request;
use crate::ui::screen::{Context, Response, Screen};
use crate::ui::theme::{self, fg, hints};
use crate::ui::widgets::{Ends, Page};
use crate::ui::words::level_name;
use crate::ui::{MenuKey, places};

const SIGNS: [(&str, &str); 8] = [
    ("@", "you"),
    ("?", "new"),
    ("B", "boss"),
    ("$", "prize"),
    ("S", "start"),
    ("^", "traps"),
    (">", "stairs"),
    ("g", "ghost"),
];

#[derive(Clone, Debug)]
pub struct Map {
    chosen: usize,
}

impl Map {
    /// None in a room that belongs to no level.
    pub fn open(view: View) -> Option<Self> {
        match Destination::deeper(view) {
            Some(Destination::Room(chosen)) => Some(Self { chosen }),
            _ => view.room().map(|here| Self { chosen: here.index }),
        }
    }
}

impl Screen for Map {
    fn press(&mut self, press: Press, context: &Context) -> Option<Response> {
        let rooms = context.play?.view.known_rooms();
        let Some(place) = rooms.iter().position(|room| room.index == self.chosen) else { return Some(Response::Close) };
        let doubled_middle = |room: &KnownRoom| room.cell * 2 + room.cells.0;
        match (press.key, MenuKey::of(press)) {
            (Key::Char('m'), _) | (_, Some(MenuKey::Back)) => return Some(Response::Close),
            (Key::Char('g'), _) | (_, Some(MenuKey::Choose)) => {
                return Some(Response::CloseAndAsk(Request::Travel(Destination::Room(self.chosen))));
            }
            (Key::Tab, _) => self.chosen = rooms[(place + 1) % rooms.len()].index,
            (_, Some(MenuKey::Way(dir))) => {
                let (ahead, aside) = (dir.offset(), dir.turned(2).offset());
                let offset = |room: &KnownRoom| -> Point { doubled_middle(room) - doubled_middle(&rooms[place]) };
                let that_way = rooms.iter().filter(|room| offset(room).dot(ahead) > 0);
                let nearest = that_way.min_by_key(|room| offset(room).dot(ahead) + 3 * offset(room).dot(aside).abs());
                self.chosen = nearest.map_or(self.chosen, |room| room.index);
            }
            _ => {}
        }
        None
    }

    fn draw(&self, context: &Context, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let (PlayState { view, race, .. }, page) = (context.play?, Page::centred(area));
        let [map, legend] = Layout::vertical([Fill(1), Length(1)]).areas(page.body);
        let rooms = view.known_rooms();
        let signs = BTreeSet::from_iter(rooms.iter().filter(|room| !room.is_visited).filter_map(|room| room.sign));
        let signs = Vec::from_iter(signs.into_iter().map(places::sign).map(|(it, words, _)| (it.to_string(), words)));
        let signs = Vec::from_iter(signs.iter().map(|(symbol, words)| (symbol.as_str(), *words)));
        let kills = fg(format!("{} kills", view.kills()), theme::DIM);
        Ends::new(level_name(view).unwrap_or_default(), kills).render(page.heading, buf);
        hints(if signs.is_empty() { &SIGNS } else { &signs }).render(legend, buf);
        hints(&[("arrows", "choose a room"), ("Enter", "travel there"), ("Esc", "back")]).render(page.keys, buf);
        level_map::draw(view, race.ghosts, Scale::LARGE, Some(self.chosen), map, buf)
    }
}
