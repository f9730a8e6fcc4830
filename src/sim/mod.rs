//! The world. `World::tick` takes at most one command and gives back what happened; `View` is all that can be read.
//!
//! The simulation knows only ticks. It reads no clock and draws only from streams derived from the seed, so the
//! same commands on the same ticks always give the same run.

mod actor;
mod ai;
mod arrivals;
mod belt;
mod bomb;
mod catacombs;
mod charms;
mod checkpoint;
mod command;
mod damage;
mod event;
mod execute;
mod fixed_room;
mod hazard;
mod knockback;
mod mark;
mod orb;
mod pickups;
mod potion;
mod progress;
mod room;
mod score;
mod status;
mod storm;
mod terrain;
mod tick;
mod traps;
mod view;
mod waves;
mod world;
mod zones;

pub use actor::{Actor, ActorId, Side};
pub use ai::Intent;
pub use bomb::Throw;
pub use catacombs::{Deal, Dealing, Occasion};
pub use command::{Aim, Command, Refusal};
pub use event::{Block, Event, Source};
pub use fixed_room::{FixedRoom, Goal, Placement, Task};
pub use mark::{Form, Mark};
pub use orb::OrbState;
pub use room::Passage;
pub use status::Held;
pub use view::KnownRoom;
pub use view::View;
pub use world::{Ending, MOST_ACTORS, Outcome, World};
