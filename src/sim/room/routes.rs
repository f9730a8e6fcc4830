//! Each body size has its own distance map to each target, over the places where it fits.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Room;
use crate::grid::{Going, Grid, Point, Search, Square, Tally, cuts_corner};
use crate::rules::{TerrainRule, Within};
use crate::sim::actor::ActorId;

type Crowd = SmallVec<[Square; 4]>;

/// Its maps are shared between copies of a world, until one is taken further.
#[derive(Clone, Debug)]
pub(super) struct Route {
    target: ActorId,
    size: i32,
    flies: bool,
    going: Arc<Grid<Going>>,
    /// The target and those touching them, as they stood when the map was made.
    made_for: Crowd,
    map: Option<Arc<Search>>,
}

/// All that a route can tell of a terrain.
pub(super) fn bearing_on_routes(terrain: &TerrainRule) -> [bool; 3] {
    [terrain.solid, terrain.pit, terrain.is_safe()]
}

fn is_unwelcome(terrain: &TerrainRule, flies: bool) -> bool {
    terrain.pit || !(flies || terrain.is_safe())
}

/// The places at which a body of some size would be on a square.
fn overlapping(square: Square, size: i32) -> impl Iterator<Item = Point> {
    Square { at: square.at - Point::new(size - 1, size - 1), size: square.size + size - 1 }.tiles()
}

fn open_at(cost: Within<1, 15>) -> Going {
    Going::Open(cost.0 as u8)
}

impl Room {
    /// Distances for a body's top left tile. Zero is any free place from which it would touch the target, so a
    /// crowd spreads round them and does not queue. With `from`, places farther off than that may be left out.
    pub fn route_to(&mut self, target: ActorId, size: i32, flies: bool, from: Option<Point>) -> Arc<Search> {
        let is_alike = |route: &Route| (route.size, route.flies) == (size, flies);
        let index =
            self.routes.iter().position(|route| is_alike(route) && route.target == target).unwrap_or_else(|| {
                let alike = self.routes.iter().find(|route| is_alike(route)).map(|route| Arc::clone(&route.going));
                let going = alike.unwrap_or_else(|| self.going(size, flies));
                self.routes.push(Route { target, size, flies, going, made_for: Crowd::new(), map: None });
                self.routes.len() - 1
            });
        // Smaller bodies can be shoved aside, and so are in nobody's way.
        let (goal, route) = (self[target].body, &self.routes[index]);
        let touching = self.bodies_on(goal.grown(1).tiles()).into_iter().map(|id| self[id].body);
        let made_for = Crowd::from_iter(touching.filter(|&body| body == goal || body.size >= size));
        let is_stale = route.map.is_none() || route.made_for != made_for;
        let fresh = is_stale.then(|| Arc::new(self.map_to(goal, size, Grid::clone(&route.going), &made_for)));
        let route = &mut self.routes[index];
        let mut map = fresh.or(route.map.take()).expect("it is either fresh or kept");
        if !map.covers(from) {
            Arc::make_mut(&mut map).cover(from);
        }
        (route.made_for, route.map) = (made_for, Some(Arc::clone(&map)));
        map
    }

    fn map_to(&self, goal: Square, size: i32, mut going: Grid<Going>, crowd: &[Square]) -> Search {
        let can_touch = |&at: &Point| {
            let touched = goal.nearest_to(at);
            matches!(going.get(at), Some(Going::Open(_)))
                && !cuts_corner(Square { at, size }.nearest_to(touched), touched, |at| self.is_solid(at))
        };
        let sides = SmallVec::<[_; 16]>::from_iter(overlapping(goal.grown(1), size).filter(can_touch));
        for at in crowd.iter().flat_map(|&body| overlapping(body, size)) {
            if matches!(going.get(at), Some(Going::Open(_))) {
                going[at] = open_at(self.rules.ai.routes.crowded);
            }
        }
        let is_free = |&at: &Point| crowd.iter().all(|body| body.gap_to(Square { at, size }) > 0);
        let are_all_taken = !sides.iter().any(is_free);
        Search::new(going, sides.into_iter().filter(|at| are_all_taken || is_free(at)))
    }

    fn going(&mut self, size: i32, flies: bool) -> Arc<Grid<Going>> {
        if !self.features.dangers {
            return self.bare_going(size);
        }
        let mut going = Grid::clone(&self.bare_going(size));
        let shunned = Vec::from_iter(
            self.rules
                .terrain
                .all()
                .map(|terrain| &self.rules.terrain[terrain])
                .map(|it| !it.solid && is_unwelcome(it, flies)),
        );
        for tile in self.tiles.places_of(|tile| shunned[tile.terrain.index()]) {
            let is_a_gap = !flies && self.terrain(tile).pit;
            for at in overlapping(Square::tile(tile), size) {
                if matches!(going.get(at), Some(Going::Open(_))) {
                    going[at] = if is_a_gap { Going::Gap } else { open_at(self.rules.ai.routes.unwelcome) };
                }
            }
        }
        Arc::new(going)
    }

    fn bare_going(&mut self, size: i32) -> Arc<Grid<Going>> {
        if let Some((_, going)) = self.bare_goings.iter().find(|&&(other, _)| other == size) {
            return Arc::clone(going);
        }
        let mut going = Grid::filled(self.tiles.size(), Going::Solid);
        for (margin, &cost) in (0..).zip(&self.rules.ai.routes.by_clearance) {
            self.solids.mark_clear_places(size, margin, &mut going, open_at(cost));
        }
        let going = Arc::new(going);
        self.bare_goings.push((size, Arc::clone(&going)));
        going
    }

    pub fn tally(&self, is_chosen: impl Fn(&TerrainRule) -> bool) -> Tally {
        let chosen = Vec::from_iter(self.rules.terrain.all().map(|terrain| is_chosen(&self.rules.terrain[terrain])));
        Tally::of(&self.tiles, |tile| chosen[tile.terrain.index()])
    }

    /// How many open tiles lie between a body and anything solid, up to two.
    pub fn clearance(&self, body: Square) -> usize {
        let is_open = |&margin: &i32| !body.grown(margin).rim().any(|tile| self.is_solid(tile));
        (1..self.rules.ai.routes.by_clearance.len() as i32).take_while(is_open).count()
    }

    /// Traps and fire on foot, and pits on the wing.
    pub fn is_unwelcome(&self, body: Square, flies: bool) -> bool {
        body.has_a_tile(|tile| is_unwelcome(self.terrain(tile), flies))
    }
}
