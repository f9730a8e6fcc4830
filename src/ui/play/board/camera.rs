//! Between a room's tiles and the screen's cells, for drawing and for the mouse alike.

use ratatui::layout::{Position, Rect, Size};

use crate::grid::Point;

/// The tiles of a room that are on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    /// The tile at the top left.
    pub origin: Point,
    pub size: Point,
}

impl Window {
    /// The tile in the window that is nearest to one that may not be.
    pub fn nearest_to(self, tile: Point) -> Point {
        let last = self.origin + self.size - Point::new(1, 1);
        Point::new(tile.x.min(last.x).max(self.origin.x), tile.y.min(last.y).max(self.origin.y))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    window: Window,
    /// The cells of the window's top left tile.
    first: Rect,
}

impl Camera {
    /// A room that fits the area is centred in it. In one that does not, the window follows `focus` up to the walls.
    pub fn new(area: Rect, tile: Size, room: Point, focus: Point) -> Self {
        let fits = Point::new((area.width / tile.width).into(), (area.height / tile.height).into());
        let size = Point::new(fits.x.min(room.x), fits.y.min(room.y));
        let follow = |focus: i32, room: i32, size: i32| (focus - size / 2).clamp(0, room - size);
        let origin = Point::new(follow(focus.x, room.x, size.x), follow(focus.y, room.y, size.y));
        let margin = Self::size_to_hold(Point::new((fits.x - size.x) / 2, (fits.y - size.y) / 2), tile);
        let corner = Position::new(area.x + margin.width, area.y + margin.height);
        Self { window: Window { origin, size }, first: Rect::from((corner, tile)) }
    }

    /// The same view, with as much round the room as the area holds.
    pub fn widened(self, area: Rect) -> Self {
        let (first, fits) = (self.first, |length: u16, tile: u16| i32::from(length / tile));
        let before = Point::new(fits(first.x - area.x, first.width), fits(first.y - area.y, first.height));
        let onwards =
            Point::new(fits(area.right() - first.x, first.width), fits(area.bottom() - first.y, first.height));
        let back = Self::size_to_hold(before, first.as_size());
        Self {
            window: Window { origin: self.window.origin - before, size: before + onwards },
            first: Rect { x: first.x - back.width, y: first.y - back.height, ..first },
        }
    }

    pub fn size_to_hold(tiles: Point, tile: Size) -> Size {
        Size::new(tiles.x as u16 * tile.width, tiles.y as u16 * tile.height)
    }

    /// One column to the right, for a shake.
    pub fn jolted(self) -> Self {
        Self { first: Rect { x: self.first.x + 1, ..self.first }, ..self }
    }

    pub fn window(&self) -> Window {
        self.window
    }

    pub fn cells_of(&self, tile: Point) -> Option<Rect> {
        let (Point { x, y }, size, first) = (tile - self.window.origin, self.window.size, self.first);
        let is_shown = (0..size.x).contains(&x) && (0..size.y).contains(&y);
        is_shown.then(|| Rect { x: first.x + x as u16 * first.width, y: first.y + y as u16 * first.height, ..first })
    }

    pub fn tile_at(&self, at: Position) -> Option<Point> {
        let (across, down) = (at.x.checked_sub(self.first.x)?, at.y.checked_sub(self.first.y)?);
        let tile =
            self.window.origin + Point::new((across / self.first.width).into(), (down / self.first.height).into());
        self.cells_of(tile).map(|_| tile)
    }
}

#[test]
fn at_any_scale_the_mouse_finds_the_tile_that_is_drawn_under_it() {
    let (area, focus) = (Rect::new(3, 1, 55, 19), Point::new(9, 8));
    for tile in [Size::new(2, 1), Size::new(4, 2)] {
        for room in [Point::new(11, 9), Point::new(41, 29)] {
            let camera = Camera::new(area, tile, room, focus);
            let found: Vec<_> =
                Rect::new(0, 0, 80, 24).positions().filter_map(|at| Some((at, camera.tile_at(at)?))).collect();
            assert!(found.iter().all(|&(at, tile)| area.contains(at) && camera.cells_of(tile).unwrap().contains(at)));
            assert_eq!(found.len() as u32, Rect::from(Camera::size_to_hold(camera.window.size, tile)).area());
            assert!(found.iter().any(|&(_, tile)| tile == focus));
        }
    }
}
