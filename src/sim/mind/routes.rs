//! Each body size has its own distance map to the player, over the places where it fits.

use std::sync::Arc;

use crate::grid::{DistanceMap, Going, Grid, Point, Square};
use crate::sim::world::World;

const IN_THE_CLEAR: u8 = 2;
const BESIDE_STONE: u8 = 3;
/// Traps on foot, and pits on the wing, where no blade could reach a flyer.
const UNWELCOME: u8 = 8;

/// Forgotten when the terrain changes. Shared between copies of a world, since no entry is ever altered.
#[derive(Clone, Debug, Default)]
pub(in crate::sim) struct Routes(Vec<Route>);

#[derive(Clone, Debug)]
struct Route {
    size: i32,
    flies: bool,
    going: Arc<Grid<Going>>,
    to: Option<(Point, Arc<DistanceMap>)>,
}

impl World {
    /// Distances for a body's top left tile. Zero is any place from which it touches the player.
    pub(in crate::sim) fn route_to_player(&mut self, size: i32, flies: bool) -> Arc<DistanceMap> {
        let player = self.player().body;
        let known = self.room.routes.0.iter().position(|route| (route.size, route.flies) == (size, flies));
        let index = known.unwrap_or_else(|| {
            let going = Arc::new(Grid::from_fn(self.room.tiles.size(), |at| self.going(Square { at, size }, flies)));
            self.room.routes.0.push(Route { size, flies, going, to: None });
            self.room.routes.0.len() - 1
        });
        let route = &self.room.routes.0[index];
        if let Some((_, map)) = route.to.as_ref().filter(|(goal, _)| *goal == player.at) {
            return Arc::clone(map);
        }
        let touching = Square { at: player.at - Point::new(size, size), size: size + 2 }.tiles().filter(|&at| {
            matches!(route.going.get(at), Some(Going::Open(_)))
                && !crate::grid::cuts_corner(Square { at, size }.nearest_to(player.at), player.at, |at| {
                    self.is_solid(at)
                })
        });
        let map = Arc::new(DistanceMap::new(&route.going, touching));
        self.room.routes.0[index].to = Some((player.at, Arc::clone(&map)));
        map
    }

    fn going(&self, body: Square, flies: bool) -> Going {
        let over_a_pit = body.tiles().any(|tile| self.terrain(tile).pit);
        if body.tiles().any(|tile| self.is_solid(tile)) {
            Going::Solid
        } else if over_a_pit && !flies {
            Going::Gap
        } else if self.is_unwelcome(body, flies) {
            Going::Open(UNWELCOME)
        } else if body.grown(1).tiles().any(|tile| self.is_solid(tile)) {
            Going::Open(BESIDE_STONE)
        } else {
            Going::Open(IN_THE_CLEAR)
        }
    }

    pub(super) fn is_unwelcome(&self, body: Square, flies: bool) -> bool {
        body.tiles().map(|tile| self.terrain(tile)).any(|terrain| terrain.pit || (terrain.rhythm.is_some() && !flies))
    }
}
