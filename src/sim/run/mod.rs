//! What makes rooms into a run: waves, drops, charms to choose, doors, stairs and the score.

pub mod arrivals;
pub mod offers;
pub mod party;
pub mod pickups;
pub mod region;
pub mod rooms;
pub mod score;
pub mod waves;
