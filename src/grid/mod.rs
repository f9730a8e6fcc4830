//! Geometry on square tiles: points, shapes, lines, sight and distance maps.

mod distance;
mod line;
mod point;
mod shape;
mod tally;
mod tiles;

pub use distance::{DistanceMap, Going, Search};
pub use line::{clear_between, cuts_corner, line, ray};
pub use point::{Dir, Point};
pub use shape::{Square, disc, within_radius};
pub use tally::Tally;
pub use tiles::Grid;
