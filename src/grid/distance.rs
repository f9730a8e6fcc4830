//! Distance maps. `DistanceMap::new` is the integer search that runs during fights; `DistanceMap::surveyed`
//! gives the same answers through bracket-pathfinding, for travel, and in tests as the other's oracle.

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

/// The cost of the cheapest walk from each tile to any goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DistanceMap(Grid<u32>);

impl DistanceMap {
    pub fn new(going: &Grid<Going>, goals: impl IntoIterator<Item = Point>) -> Self {
        let mut costs = Grid::filled(going.size(), UNREACHED);
        let mut buckets: [Vec<Point>; BUCKETS] = Default::default();
        for goal in goals.into_iter().filter(|&goal| going.contains(goal)) {
            costs[goal] = 0;
            buckets[0].push(goal);
        }
        let mut cost = 0;
        while buckets.iter().any(|bucket| !bucket.is_empty()) {
            while let Some(tile) = buckets[cost as usize % BUCKETS].pop() {
                // A step costs the same whichever way it leaves a tile, so the first visit is the cheapest.
                for next in tile.neighbours() {
                    if costs.get(next) == Some(&UNREACHED)
                        && let Some(step) = step_cost(going, tile, next)
                    {
                        costs[next] = cost + u32::from(step);
                        buckets[costs[next] as usize % BUCKETS].push(next);
                    }
                }
            }
            cost += 1;
        }
        Self(costs)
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
            prop_assert_eq!(DistanceMap::new(&going, goals()), DistanceMap::surveyed(&going, goals()));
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
