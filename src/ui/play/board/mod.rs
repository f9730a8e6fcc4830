//! The room. The camera says which tiles are on the screen and where, the scene says what is on them, and a tileset
//! says how that looks.

mod camera;
mod close;
mod far;
mod ground;
mod scene;
mod tileset;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use self::camera::Camera;
use self::close::Close;
use self::far::Far;
use self::scene::Scene;
pub use self::scene::colour_of;
use self::tileset::Tileset;
use super::state::{Overlay, PlayState};
use crate::grid::Point;
use crate::sim::View;
use crate::term::Picture;
use crate::ui::{SMALLEST, Scale, Settings};

fn tileset(scale: Scale) -> &'static dyn Tileset {
    match scale {
        Scale::Far => &Far,
        Scale::Close => &Close,
    }
}

/// In cells.
pub fn size_of_the_room(view: View, scale: Scale) -> Size {
    Camera::size_to_hold(view.tiles().size(), tileset(scale).tile_size())
}

pub struct Board<'a> {
    play: PlayState<'a>,
    tileset: &'static dyn Tileset,
    camera: Camera,
    /// The player's tile, or the one that is being looked at.
    focus: Point,
}

impl<'a> Board<'a> {
    pub fn new(play: PlayState<'a>, scale: Scale, area: Rect) -> Self {
        let (tileset, player) = (tileset(scale), play.view.player().body.at);
        let (focus, centre) = match play.overlay {
            Overlay::Look(at) => (at, at),
            _ if scale == Scale::Close => (player, play.effects.traces.anchor_near(player)),
            _ => (player, player),
        };
        let camera = Camera::new(area, tileset.tile_size(), play.view.tiles().size(), centre);
        let has_room_to_spare = area.width > SMALLEST.width && play.view.progress().is_some();
        Self { play, tileset, camera: if has_room_to_spare { camera.widened(area) } else { camera }, focus }
    }

    pub fn tile_at(&self, at: Position) -> Option<Point> {
        self.camera.tile_at(at).filter(|&tile| self.play.view.tiles().contains(tile))
    }

    /// The row of cells on which the room begins, if its top is in sight.
    pub fn top_of_the_room(&self) -> Option<u16> {
        self.camera.cells_of(Point::new(self.focus.x, 0)).map(|cells| cells.y)
    }

    /// Returns where the player is, or whatever is being looked at.
    pub fn draw(&self, settings: &Settings, buf: &mut Buffer) -> Option<Position> {
        let camera = if self.play.effects.is_shaking() { self.camera.jolted() } else { self.camera };
        self.tileset.draw(&Scene::new(self.play, camera.window(), &settings.keymap), &camera, buf);
        let cells = camera.cells_of(self.focus)?;
        let head = cells.positions().find(|&at| buf.cell(at).is_some_and(|cell| cell.symbol() == "@"));
        head.or(Some(cells.as_position()))
    }
}

/// As much of a room as holds some tiles, and nothing else, as it looks by the usual settings.
pub fn picture(view: View, scale: Scale, tiles: impl Iterator<Item = Point>) -> Picture {
    let (settings, log, effects, times) = Default::default();
    let area = Rect::from(size_of_the_room(view, scale));
    let board = Board::new(PlayState::plain(view, &log, &effects, &times), scale, area);
    let whole = Picture::new(area.as_size(), |buf| board.draw(&settings, buf).unwrap_or_default());
    whole.cropped(tiles.filter_map(|tile| board.camera.cells_of(tile)).reduce(Rect::union).unwrap_or_default())
}
