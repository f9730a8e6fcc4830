//! Each body size has its own distance map to each quarry, over the places where it fits.

use std::sync::Arc;

use crate::grid::{DistanceMap, Going, Grid, Point, Square, cuts_corner};
use crate::sim::actor::ActorId;
use crate::sim::world::World;

/// What a tile costs by how far the nearest solid one is: next to it, one further, or more.
const BY_CLEARANCE: [u8; 3] = [6, 5, 4];
/// Traps and fire on foot, and pits on the wing, where no blade could reach a flyer.
const UNWELCOME: u8 = 14;
/// Where someone is already at the quarry.
const CROWDED: u8 = 15;

/// Forgotten when the terrain changes. Shared between copies of a world, since no entry is ever altered.
#[derive(Clone, Debug, Default)]
pub(in crate::sim) struct Routes(Vec<Route>);

#[derive(Clone, Debug)]
struct Route {
    target: ActorId,
    size: i32,
    flies: bool,
    going: Arc<Grid<Going>>,
    /// The quarry and those touching them, as they stood when the map was made.
    made_for: Vec<Square>,
    map: Option<Arc<DistanceMap>>,
}

impl World {
    /// Distances for a body's top left tile. Zero is any free place from which it would touch the quarry, so a
    /// crowd spreads round them and does not queue.
    pub(in crate::sim) fn route_to(&mut self, target: ActorId, size: i32, flies: bool) -> Arc<DistanceMap> {
        let quarry = self[target].body;
        let known = self
            .room
            .routes
            .0
            .iter()
            .position(|route| (route.target, route.size, route.flies) == (target, size, flies));
        let index = known.unwrap_or_else(|| {
            let alike = self.room.routes.0.iter().find(|route| (route.size, route.flies) == (size, flies));
            let going = alike.map_or_else(|| Arc::new(self.going(size, flies)), |route| Arc::clone(&route.going));
            self.room.routes.0.push(Route { target, size, flies, going, made_for: Vec::new(), map: None });
            self.room.routes.0.len() - 1
        });
        // Smaller bodies can be shoved aside, and so are in nobody's way.
        let touching = self.bodies_on(quarry.grown(1).tiles()).into_iter().map(|id| self[id].body);
        let made_for: Vec<Square> = touching.filter(|&body| body == quarry || body.size >= size).collect();
        let route = &self.room.routes.0[index];
        if let Some(map) = route.map.as_ref().filter(|_| route.made_for == made_for) {
            return Arc::clone(map);
        }

        let mut going = Grid::clone(&route.going);
        let overlapping =
            |body: Square| Square { at: body.at - Point::new(size - 1, size - 1), size: body.size + size - 1 }.tiles();
        let can_touch = |&at: &Point| {
            let touched = quarry.nearest_to(at);
            matches!(going.get(at), Some(Going::Open(_)))
                && !cuts_corner(Square { at, size }.nearest_to(touched), touched, |at| self.is_solid(at))
        };
        let sides: Vec<Point> = overlapping(quarry.grown(1)).filter(can_touch).collect();
        let taken: Vec<Point> = made_for.iter().flat_map(|&body| overlapping(body)).collect();
        for &at in &taken {
            if matches!(going.get(at), Some(Going::Open(_))) {
                going[at] = Going::Open(CROWDED);
            }
        }
        let free: Vec<Point> = sides.iter().copied().filter(|at| !taken.contains(at)).collect();
        let map = Arc::new(DistanceMap::new(&going, if free.is_empty() { sides } else { free }));
        let route = &mut self.room.routes.0[index];
        (route.made_for, route.map) = (made_for, Some(Arc::clone(&map)));
        map
    }

    fn going(&self, size: i32, flies: bool) -> Grid<Going> {
        Grid::from_fn(self.room.tiles.size(), |at| match (Square { at, size }) {
            body if body.tiles().any(|tile| self.is_solid(tile)) => Going::Solid,
            body if !flies && body.tiles().any(|tile| self.terrain(tile).pit) => Going::Gap,
            body if self.is_unwelcome(body, flies) => Going::Open(UNWELCOME),
            body => Going::Open(BY_CLEARANCE[self.clearance(body)]),
        })
    }

    /// How many open tiles lie between a body and anything solid, up to two.
    pub(super) fn clearance(&self, body: Square) -> usize {
        let is_open = |&margin: &i32| !body.grown(margin).rim().any(|tile| self.is_solid(tile));
        (1..BY_CLEARANCE.len() as i32).take_while(is_open).count()
    }

    pub(super) fn is_unwelcome(&self, body: Square, flies: bool) -> bool {
        body.tiles().map(|tile| self.terrain(tile)).any(|terrain| terrain.pit || !(flies || terrain.is_safe()))
    }
}
