use super::Point;

/// The tiles after `from`, without end, along a bearing. Empty when there is no bearing.
pub fn ray(from: Point, bearing: Point) -> impl Iterator<Item = Point> {
    let length = i64::from(bearing.steps_to(Point::default()));
    let along = move |part: i32, step: i64| {
        let rounded = (2 * i64::from(part.abs()) * step + length) / (2 * length);
        rounded as i32 * part.signum()
    };
    (1..)
        .take_while(move |_| length > 0)
        .map(move |step| from + Point::new(along(bearing.x, step), along(bearing.y, step)))
}

/// The tiles after `from`, up to and including `to`.
pub fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    ray(from, to - from).take(from.steps_to(to) as usize)
}

/// Whether nothing blocks the tiles strictly between two points. The same in both directions.
pub fn clear_between(a: Point, b: Point, blocks: impl Fn(Point) -> bool) -> bool {
    let clear = |from: Point, to: Point| {
        let mut last = from;
        line(from, to).all(|tile| {
            let sealed = tile.x != last.x && tile.y != last.y && corners(last, tile).into_iter().all(&blocks);
            last = tile;
            !sealed && (tile == to || !blocks(tile))
        })
    };
    clear(a, b) || clear(b, a)
}

/// Whether a step is a diagonal one past something solid.
pub fn cuts_corner(from: Point, to: Point, solid: impl Fn(Point) -> bool) -> bool {
    from.x != to.x && from.y != to.y && corners(from, to).into_iter().any(solid)
}

fn corners(from: Point, to: Point) -> [Point; 2] {
    [Point::new(from.x, to.y), Point::new(to.x, from.y)]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn point() -> impl Strategy<Value = Point> {
        (-8..8, -8..8).prop_map(|(x, y)| Point::new(x, y))
    }

    proptest! {
        #[test]
        fn a_line_walks_to_its_end(from in point(), to in point()) {
            let mut last = from;
            for tile in line(from, to) {
                prop_assert_eq!(last.steps_to(tile), 1);
                last = tile;
            }
            prop_assert_eq!(last, to);
        }
    }

    #[test]
    fn nothing_is_seen_through_a_diagonal_wall() {
        let wall = |tile: Point| tile.x + tile.y == 3;
        assert!(!clear_between(Point::new(0, 0), Point::new(4, 4), wall));
        assert!(clear_between(Point::new(0, 0), Point::new(2, 1), wall));
    }
}
