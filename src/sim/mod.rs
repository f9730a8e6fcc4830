//! The simulation. `World::tick` takes the heroes' commands and gives back what happened; a `View` is what one hero
//! can know.
//!
//! It knows only ticks. It reads no clock and draws only from streams derived from the seed, so the same commands on
//! the same ticks always give the same run.
//!
//! The modules are listed in their order: each uses only those above it. Those down to `world` are state, which
//! answers questions about itself. The rest are functions that change a world, and `tick` calls them in turn.

mod cause;
mod command;

mod actor;

mod event;

mod expedition;
mod progress;
mod room;

mod hero;

mod world;

mod combat;

mod run;

mod catacombs;

mod side_rooms;

mod deals;

mod execute;

mod ai;

mod checkpoint;
mod practice;
mod start;
mod tick;

mod view;

pub use actor::{Actor, ActorId, Dose, Held, Side};
pub use ai::Intent;
pub use combat::bomb::Throw;
pub use command::{Aim, Command, Commands, Order, Refusal};
pub use deals::{Deal, Dealing, Occasion};
pub use event::{Block, Event, Source, Stroke};
pub use hero::{HeroId, OrbState};
pub use practice::Outfit;
pub use progress::{Progress, Stretch};
pub use room::{Form, MOST_ACTORS, Mark, Passage, Then, Until};
pub use side_rooms::pedlar::Goods;
pub use start::{FixedRoom, Kit, Placement};
pub use view::{EventState, Heard, KnownRoom, Rehearsal, Signpost, Trial, View};
pub use world::{Ending, Goal, Outcome, Task, World};
