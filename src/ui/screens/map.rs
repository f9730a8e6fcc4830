//! The level's map, for choosing a room to travel to.

use ratatui::layout::Margin;

use super::Reply;
use crate::bot::Destination;
use crate::grid::Point;
use crate::sim::{KnownRoom, View};
use crate::term::{Key, Press};
use crate::ui::MenuKey;
use crate::ui::canvas::{Canvas, SMALLEST};
use crate::ui::level_map::{self, Scale};
use crate::ui::play::Scene;
use crate::ui::theme::{self, hints};
use crate::ui::words::level_name;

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

    pub fn press(&mut self, press: Press, view: View) -> Reply<Destination> {
        let rooms = view.known_rooms();
        let Some(place) = rooms.iter().position(|room| room.index == self.chosen) else { return Reply::Close };
        let doubled_middle = |room: &KnownRoom| room.cell * 2 + room.cells.0;
        match (press.key, MenuKey::of(press)) {
            (Key::Char('m'), _) | (_, Some(MenuKey::Back)) => return Reply::Close,
            (Key::Char('g'), _) | (_, Some(MenuKey::Choose)) => return Reply::Chose(Destination::Room(self.chosen)),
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
        Reply::Stay
    }

    pub fn draw(&self, canvas: &mut Canvas, scene: Scene) {
        let view = scene.view;
        let page = canvas.middle(SMALLEST).inner(Margin::new(1, 0));
        canvas.write(page, 0, level_name(view).unwrap_or_default());
        let chosen = level_map::draw(canvas, page.inner(Margin::new(0, 2)), scene, Scale::LARGE, Some(self.chosen));
        canvas.cursor = chosen.unwrap_or_default();
        let signs = [
            ("@", "you"),
            ("?", "new"),
            ("B", "boss"),
            ("$", "prize"),
            ("S", "start"),
            ("^", "traps"),
            (">", "stairs"),
            ("g", "ghost"),
        ];
        canvas.write(page, 22, hints(&signs));
        canvas.write(page, 23, hints(&[("arrows", "choose a room"), ("Enter", "travel there"), ("Esc", "back")]));
        canvas.write_right(page, 0, theme::fg(format!("{} kills", view.tally().kills), theme::DIM));
    }
}
