use super::{Grid, Point, Square};

/// Counts the chosen tiles in any square at once. It holds how many lie above and to the left of each corner.
#[derive(Debug)]
pub struct Tally(Grid<i32>);

impl Tally {
    pub fn of<T>(tiles: &Grid<T>, is_chosen: impl Fn(&T) -> bool) -> Self {
        let (mut sums, width) = (Grid::filled(tiles.size() + Point::new(1, 1), 0), tiles.size().x as usize + 1);
        for (y, row) in tiles.rows().enumerate() {
            let (above, here) = sums.values[y * width..].split_at_mut(width);
            let mut in_the_row = 0;
            for ((tile, above), sum) in row.iter().zip(&above[1..]).zip(&mut here[1..]) {
                in_the_row += i32::from(is_chosen(tile));
                *sum = above + in_the_row;
            }
        }
        Self(sums)
    }

    /// Nothing beyond the edge is chosen.
    pub fn within(&self, Square { at, size }: Square) -> i32 {
        let last = self.0.size() - Point::new(1, 1);
        let inside = |at: Point| Point::new(at.x.max(0).min(last.x), at.y.max(0).min(last.y));
        self.between(inside(at), inside(at + Point::new(size, size)))
    }

    /// Whether a square has any chosen tile, or lies partly beyond the edge.
    #[inline(always)]
    pub fn meets_or_overhangs(&self, Square { at, size }: Square) -> bool {
        let end = at + Point::new(size, size);
        at.x < 0 || at.y < 0 || !self.0.contains(end) || self.between(at, end) > 0
    }

    /// Sets each place at which a square of some size, grown by a margin, neither meets nor overhangs.
    pub fn mark_clear_places<T: Copy>(&self, size: i32, margin: i32, places: &mut Grid<T>, value: T) {
        let (side, margin) = ((size + 2 * margin) as usize, margin as usize);
        for ((top, bottom), row) in self.0.rows().zip(self.0.rows().skip(side)).zip(places.rows_mut().skip(margin)) {
            let before = || top.iter().zip(bottom).map(|(top, bottom)| bottom - top);
            for ((left, right), place) in before().zip(before().skip(side)).zip(row.iter_mut().skip(margin)) {
                *place = if left == right { value } else { *place };
            }
        }
    }

    /// The same as `meets_or_overhangs`, for the rectangle that has two tiles at its corners.
    #[inline(always)]
    pub fn meets_or_overhangs_between(&self, a: Point, b: Point) -> bool {
        let (at, end) = (Point::new(a.x.min(b.x), a.y.min(b.y)), Point::new(a.x.max(b.x) + 1, a.y.max(b.y) + 1));
        at.x < 0 || at.y < 0 || !self.0.contains(end) || self.between(at, end) > 0
    }

    #[inline(always)]
    fn between(&self, start: Point, end: Point) -> i32 {
        self.0[end] - self.0[Point::new(start.x, end.y)] - self.0[Point::new(end.x, start.y)] + self.0[start]
    }
}

#[test]
fn it_counts_as_looking_at_each_tile_would() {
    let tiles = Grid::from_fn(Point::new(7, 5), |at| (at.x * 3 + at.y * 5) % 7 == 0);
    let tally = Tally::of(&tiles, |&is_chosen| is_chosen);
    for square in
        (1..4).flat_map(|size| Square::tile(Point::new(3, 2)).grown(7).tiles().map(move |at| Square { at, size }))
    {
        assert_eq!(tally.within(square), square.tiles().filter(|&at| tiles.get(at) == Some(&true)).count() as i32);
        assert_eq!(tally.meets_or_overhangs(square), square.tiles().any(|at| tiles.get(at) != Some(&false)));
        let [left, right] = [Point::new(0, square.size - 1), Point::new(square.size - 1, 0)].map(|it| square.at + it);
        assert_eq!(tally.meets_or_overhangs_between(left, right), tally.meets_or_overhangs(square));
    }
}

#[test]
fn the_clear_places_are_those_that_neither_meet_nor_overhang() {
    let tiles = Grid::from_fn(Point::new(9, 7), |at| (at.x * 3 + at.y * 5) % 31 == 0);
    let tally = Tally::of(&tiles, |&is_chosen| is_chosen);
    for (size, margin) in (1..5).flat_map(|size| (0..5).map(move |margin| (size, margin))) {
        let mut places = tiles.map(|_| false);
        tally.mark_clear_places(size, margin, &mut places, true);
        assert_eq!(
            places,
            Grid::from_fn(tiles.size(), |at| !tally.meets_or_overhangs(Square { at, size }.grown(margin)))
        );
    }
}
