//! Enemies and allies deciding for themselves. Each chooses a move from its data, marks it, lands it and recovers;
//! between moves it roams as its gait says.

mod aim;
mod choose;
mod land;
mod roam;
mod senses;

pub(super) use choose::{begin_wind_ups, demonstrate};
pub(super) use land::land_wind_up;
pub(super) use roam::roam;
pub use senses::Intent;
pub(super) use senses::intent;
