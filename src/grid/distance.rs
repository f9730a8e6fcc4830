//! Distance maps. `Search` is the integer search that runs during fights; `DistanceMap::surveyed`
//! gives the same answers through bracket-pathfinding, for travel, and in tests as the other's oracle.

use std::mem::replace;

use bracket_pathfinding::prelude::{BaseMap, DijkstraMap, SmallVec};

use super::{Grid, Point, cuts_corner};

/// What a tile is like to cross.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Going {
    Solid,
    /// Not to be stepped on, but its corner may be cut.
    Gap,
    /// The cost of a step from here, 1 to 15.
    Open(u8),
}

const BUCKETS: usize = 16;
const UNREACHED: u32 = u32::MAX;
const NO_TILE: u32 = u32::MAX;

/// The cost of the cheapest walk from each tile to any goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DistanceMap(Grid<u32>);

/// A distance map that is worked out only as far from its goals as has been asked for.
#[derive(Clone, Debug)]
pub struct Search {
    /// An open tile becomes a gap once it has been reached.
    going: Grid<Going>,
    map: DistanceMap,
    /// The tiles that have been reached and not yet left, by their cost. Each bucket holds its latest tile.
    buckets: [u32; BUCKETS],
    /// For a tile in a bucket, the one that went in before it.
    before: Vec<u32>,
    /// How many are in the buckets.
    unleft: usize,
    /// Every tile that costs no more than this has been reached.
    cost: u32,
}

impl Search {
    pub fn new(mut going: Grid<Going>, goals: impl IntoIterator<Item = Point>) -> Self {
        let (mut costs, mut buckets) = (Grid::filled(going.size(), UNREACHED), [NO_TILE; BUCKETS]);
        let (mut before, mut unleft) = (vec![NO_TILE; going.values.len()], 0);
        for goal in goals {
            if going.contains(goal) && replace(&mut costs[goal], 0) == UNREACHED {
                before[going.index_of(goal)] = replace(&mut buckets[0], going.index_of(goal) as u32);
                going[goal] = if going[goal] == Going::Solid { Going::Solid } else { Going::Gap };
                unleft += 1;
            }
        }
        Self { going, map: DistanceMap(costs), buckets, before, unleft, cost: 0 }
    }

    /// A tile that it has yet to reach looks as if it could not be.
    pub fn so_far(&self) -> &DistanceMap {
        &self.map
    }

    /// Whether it has reached all that is as near as some tile, or with none, all that it ever will.
    pub fn covers(&self, tile: Option<Point>) -> bool {
        self.unleft == 0 || tile.and_then(|tile| self.map.at(tile)).is_some_and(|cost| cost <= self.cost)
    }

    pub fn cover(&mut self, tile: Option<Point>) {
        while !self.covers(tile) {
            let mut tile = replace(&mut self.buckets[self.cost as usize % BUCKETS], NO_TILE);
            while tile != NO_TILE {
                self.leave(tile as usize);
                tile = self.before[tile as usize];
            }
            self.cost += 1;
        }
    }

    /// A step costs the same whichever way it leaves a tile, so the first visit is the cheapest.
    fn leave(&mut self, index: usize) {
        let Self { going, map, buckets, before, unleft, cost } = self;
        *unleft -= 1;
        let (width, going) = (going.size().x as usize, &mut going.values[..]);
        let (costs, before) = (&mut map.0.values[..going.len()], &mut before[..going.len()]);
        // Returns whether its corner may be cut.
        let mut reach = |next: usize| match going.get(next) {
            Some(&Going::Open(step)) => {
                (going[next], costs[next]) = (Going::Gap, *cost + u32::from(step));
                before[next] = replace(&mut buckets[costs[next] as usize % BUCKETS], next as u32);
                *unleft += 1;
                true
            }
            other => other == Some(&Going::Gap),
        };
        // A diagonal step needs both tiles beside it not to be solid.
        let x = (index as u32 % width as u32) as usize;
        let (west, east) = (x > 0 && reach(index - 1), x + 1 < width && reach(index + 1));
        for middle in [index.wrapping_sub(width), index + width] {
            if reach(middle) {
                _ = (west && reach(middle - 1), east && reach(middle + 1));
            }
        }
    }
}

impl DistanceMap {
    pub fn new(going: &Grid<Going>, goals: impl IntoIterator<Item = Point>) -> Self {
        let mut search = Search::new(going.clone(), goals);
        search.cover(None);
        search.map
    }

    pub fn surveyed(going: &Grid<Going>, goals: impl IntoIterator<Item = Point>) -> Self {
        // Whole numbers below this are exact in an f32.
        const FARTHEST: f32 = 16_000_000.0;
        let starts: Vec<usize> =
            goals.into_iter().filter(|&goal| going.contains(goal)).map(|goal| going.index_of(goal)).collect();
        let mut survey = DijkstraMap::new_empty(going.size().x, going.size().y, FARTHEST);
        // `build` leaves its start tiles unset.
        for &start in &starts {
            survey.map[start] = 0.0;
        }
        DijkstraMap::build(&mut survey, &starts, going);
        // An unreached tile holds f32::MAX, which saturates to UNREACHED.
        Self(Grid::from_fn(going.size(), |tile| survey.map[going.index_of(tile)] as u32))
    }

    pub fn at(&self, tile: Point) -> Option<u32> {
        self.0.get(tile).copied().filter(|&cost| cost != UNREACHED)
    }
}

fn step_cost(going: &Grid<Going>, tile: Point, next: Point) -> Option<u8> {
    let solid = |corner| matches!(going.get(corner), None | Some(Going::Solid));
    match going.get(next) {
        Some(&Going::Open(cost)) if !cuts_corner(tile, next, solid) => Some(cost),
        _ => None,
    }
}

impl BaseMap for Grid<Going> {
    fn get_available_exits(&self, index: usize) -> SmallVec<[(usize, f32); 10]> {
        let tile = Point::new(index as i32 % self.size().x, index as i32 / self.size().x);
        let exit = |next| step_cost(self, tile, next).map(|cost| (self.index_of(next), f32::from(cost)));
        tile.neighbours().filter_map(exit).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn both_searches_agree(tiles in prop::collection::vec(0..19u8, 120), goals in prop::collection::vec((0..12, 0..10), 1..4)) {
            let going = Grid::from_fn(Point::new(12, 10), |tile| match tiles[(tile.y * 12 + tile.x) as usize] {
                0 => Going::Gap,
                16.. => Going::Solid,
                cost => Going::Open(cost),
            });
            let goals = || goals.iter().map(|&(x, y)| Point::new(x, y));
            let (whole, mut search) = (DistanceMap::surveyed(&going, goals()), Search::new(going.clone(), goals()));
            prop_assert_eq!(&DistanceMap::new(&going, goals()), &whole);
            let asked = Point::new(5, 5);
            search.cover(Some(asked));
            for tile in going.points().filter(|&tile| whole.at(asked).is_none_or(|far| whole.at(tile) <= Some(far))) {
                prop_assert_eq!(search.so_far().at(tile), whole.at(tile));
            }
        }
    }

    #[test]
    fn a_walk_goes_round_a_wall_corner_but_across_a_gap_corner() {
        for (corner, steps) in [(Going::Solid, 2), (Going::Gap, 1)] {
            let mut going = Grid::filled(Point::new(2, 2), Going::Open(1));
            going[Point::new(1, 0)] = corner;
            assert_eq!(DistanceMap::new(&going, [Point::new(0, 0)]).at(Point::new(1, 1)), Some(steps));
        }
    }
}
