//! Geometry on square tiles: points, shapes, lines, sight and distance maps.

mod distance;
mod line;
mod point;
mod shape;
mod tiles;

pub use distance::{DistanceMap, Going};
pub use line::{clear_between, cuts_corner, line, ray};
pub use point::{Dir, Point};
pub use shape::{Square, disc, within_radius};
pub use tiles::Grid;
