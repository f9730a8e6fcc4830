//! The world. `World::tick` takes at most one command and gives back what happened; `View` is all that can be read.
//!
//! The simulation knows only ticks. It reads no clock and draws only from streams derived from the seed, so the
//! same commands on the same ticks always give the same run.

mod act;
mod actor;
mod arrivals;
mod belt;
mod bomb;
mod catacombs;
mod chaos;
mod charms;
mod chart;
mod checkpoint;
mod command;
mod damage;
mod descent;
mod event;
mod ground;
mod hazard;
mod knockback;
mod mark;
mod mind;
mod orb;
mod potion;
mod prizes;
mod room;
mod score;
mod stage;
mod status;
mod storm;
mod terrain;
mod tick;
mod traps;
mod view;
mod waves;
mod world;

pub use actor::{Actor, ActorId, Side};
pub use bomb::Throw;
pub use catacombs::{Deal, Dealing, Occasion};
pub use chaos::any_command;
pub use chart::KnownRoom;
pub use command::{Aim, Command, Refusal};
pub use event::{Block, Event, Source};
pub use mark::{Form, Mark};
pub use mind::Intent;
pub use orb::OrbState;
pub use room::Passage;
pub use stage::{Goal, Part, Stage, Task};
pub use status::Held;
pub use view::View;
pub use world::{Ending, MOST_ACTORS, Outcome, World};
