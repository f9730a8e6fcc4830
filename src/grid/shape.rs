use super::tiles::points;
use super::{Dir, Point};

pub fn within_radius(offset: Point, radius: i32) -> bool {
    offset.dot(offset) <= radius * radius + radius
}

pub fn disc(centre: Point, radius: i32) -> impl Iterator<Item = Point> {
    Square::tile(centre).surroundings(radius)
}

/// The tiles a body covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square {
    /// The top left tile.
    pub at: Point,
    pub size: i32,
}

impl Square {
    pub fn tile(at: Point) -> Self {
        Self { at, size: 1 }
    }

    pub fn centred(on: Point, size: i32) -> Self {
        Self { at: on - Point::new(1, 1) * ((size - 1) / 2), size }
    }

    /// The middle tile, or the top left of the middle four.
    pub fn middle(self) -> Point {
        self.at + Point::new(1, 1) * ((self.size - 1) / 2)
    }

    pub fn moved_to(self, at: Point) -> Self {
        Self { at, ..self }
    }

    pub fn shifted(self, dir: Dir) -> Self {
        self.moved_to(self.at + dir)
    }

    pub fn grown(self, margin: i32) -> Self {
        Self { at: self.at - Point::new(margin, margin), size: self.size + 2 * margin }
    }

    pub fn tiles(self) -> impl Iterator<Item = Point> {
        points(Point::new(self.size, self.size.max(0))).map(move |offset| self.at + offset)
    }

    /// As `tiles().any()`, which costs several times more for the one tile that most bodies have.
    #[inline]
    pub fn has_a_tile(self, is_so: impl Fn(Point) -> bool) -> bool {
        if self.size == 1 { is_so(self.at) } else { self.tiles().any(is_so) }
    }

    /// Its outermost tiles.
    pub fn rim(self) -> impl Iterator<Item = Point> {
        let last = self.size - 1;
        let sides =
            move |n| [Point::new(n, 0), Point::new(last, n), Point::new(last - n, last), Point::new(0, last - n)];
        (0..last).flat_map(sides).map(move |offset| self.at + offset)
    }

    /// Its own tiles and those within `radius` of any of them.
    pub fn surroundings(self, radius: i32) -> impl Iterator<Item = Point> {
        self.grown(radius).tiles().filter(move |&tile| within_radius(tile - self.nearest_to(tile), radius))
    }

    /// The same tiles, a row at a time, which is quicker.
    pub fn rows_within(self, radius: i32) -> impl Iterator<Item = impl Iterator<Item = Point>> {
        (self.at.y - radius..self.at.y + self.size + radius).map(move |y| {
            let down = y - y.min(self.at.y + self.size - 1).max(self.at.y);
            let reach = (0..=radius).rfind(|&across| within_radius(Point::new(across, down), radius)).unwrap_or(0);
            (self.at.x - reach..self.at.x + self.size + reach).map(move |x| Point::new(x, y))
        })
    }

    pub fn contains(self, tile: Point) -> bool {
        self.nearest_to(tile) == tile
    }

    pub fn nearest_to(self, tile: Point) -> Point {
        let last = self.size - 1;
        Point::new(tile.x.min(self.at.x + last).max(self.at.x), tile.y.min(self.at.y + last).max(self.at.y))
    }

    /// The shortest offset from a tile of this body to a tile of the other.
    pub fn offset_to(self, other: Self) -> Point {
        let theirs = other.nearest_to(self.at);
        theirs - self.nearest_to(theirs)
    }

    /// Steps between the nearest tiles of two bodies: 1 for neighbours.
    pub fn gap_to(self, other: Self) -> i32 {
        let apart = |mine: i32, theirs: i32| (theirs - (mine + self.size - 1)).max(mine - (theirs + other.size - 1));
        apart(self.at.x, other.at.x).max(apart(self.at.y, other.at.y)).max(0)
    }

    /// The compass point from centre to centre.
    pub fn bearing_to(self, other: Self) -> Option<Dir> {
        let doubled = |body: Self| body.at * 2 + Point::new(body.size, body.size);
        Dir::nearest(doubled(other) - doubled(self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn discs_are_round() {
        let counts = [0, 1, 2, 3].map(|radius| disc(Point::new(4, 4), radius).count());
        assert_eq!(counts, [1, 9, 21, 37]);
    }

    #[test]
    fn rows_have_the_same_tiles_as_the_surroundings() {
        for (size, radius) in (1..4).flat_map(|size| (0..9).map(move |radius| (size, radius))) {
            let body = Square { at: Point::new(3, -2), size };
            assert_eq!(Vec::from_iter(body.rows_within(radius).flatten()), Vec::from_iter(body.surroundings(radius)));
        }
    }

    #[test]
    fn gaps_are_measured_between_nearest_tiles() {
        let golem = Square { at: Point::new(2, 2), size: 2 };
        let boss = Square { at: Point::new(6, 1), size: 3 };
        assert_eq!((golem.gap_to(boss), boss.gap_to(golem)), (3, 3));
        assert_eq!(golem.gap_to(Square::tile(Point::new(4, 4))), 1);
        assert_eq!(boss.offset_to(Square::tile(Point::new(7, 9))), Point::new(0, 6));
    }
}
