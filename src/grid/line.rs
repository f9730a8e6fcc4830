use super::Point;

/// The tiles after `from`, without end, along a bearing. Empty when there is no bearing.
pub fn ray(from: Point, bearing: Point) -> impl Iterator<Item = Point> {
    let length = i64::from(bearing.steps_to(Point::default()));
    // Each way is rounded to the nearest tile. What is left over is counted in halves of `length`.
    let along = move |part: i32, over: &mut i64| {
        *over += 2 * i64::from(part.abs());
        let moves = *over >= 2 * length;
        *over -= 2 * length * i64::from(moves);
        part.signum() * i32::from(moves)
    };
    let (mut at, mut over_x, mut over_y) = (from, length, length);
    std::iter::from_fn(move || {
        at = at + Point::new(along(bearing.x, &mut over_x), along(bearing.y, &mut over_y));
        (length > 0).then_some(at)
    })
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
