//! The room. The camera says which tiles are on the screen and where, the scene says what is on them, and a tileset
//! says how that looks.

mod camera;
mod far;
mod scene;
mod tileset;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use self::camera::Camera;
use self::far::Far;
use self::scene::Scene;
pub use self::scene::colour_of;
use self::tileset::Tileset;
use super::state::{Overlay, PlayState};
use crate::grid::Point;
use crate::sim::View;
use crate::term::Picture;
use crate::ui::Settings;

pub struct Board<'a> {
    play: PlayState<'a>,
    tileset: &'static dyn Tileset,
    camera: Camera,
    /// The tile that the camera follows.
    focus: Point,
}

impl<'a> Board<'a> {
    pub fn new(play: PlayState<'a>, area: Rect) -> Self {
        let focus = if let Overlay::Look(at) = play.overlay { at } else { play.view.player().body.at };
        let tileset = &Far;
        Self { play, tileset, camera: Camera::new(area, tileset.tile_size(), play.view.tiles().size(), focus), focus }
    }

    pub fn tile_at(&self, at: Position) -> Option<Point> {
        self.camera.tile_at(at)
    }

    /// Returns where the player is, or whatever is being looked at.
    pub fn draw(&self, settings: &Settings, buf: &mut Buffer) -> Option<Position> {
        let camera = if self.play.effects.is_shaking() { self.camera.jolted() } else { self.camera };
        self.tileset.draw(&Scene::new(self.play, camera.window(), &settings.keymap), &camera, buf);
        camera.cells_of(self.focus).map(Rect::as_position)
    }
}

/// As much of a room as holds some tiles, and nothing else, as it looks by the usual settings.
pub fn picture(view: View, tiles: impl Iterator<Item = Point>) -> Picture {
    let (settings, log, effects, times) = Default::default();
    let area = Rect::from(Camera::size_to_hold(view.tiles().size(), Far.tile_size()));
    let board = Board::new(PlayState::plain(view, &log, &effects, &times), area);
    let whole = Picture::new(area.as_size(), |buf| board.draw(&settings, buf).unwrap_or_default());
    whole.cropped(tiles.filter_map(|tile| board.camera.cells_of(tile)).reduce(Rect::union).unwrap_or_default())
}
