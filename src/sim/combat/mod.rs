//! What hits, potions, the ground and traps do, to heroes and enemies alike.
//!
//! These call one another freely, as the rules do: a hit gives a status, whose reaction deals damage, and a burst
//! lights a keg, which bursts. A potion goes through `launch`, `bomb` (flight), `potion` (burst) and `aftermath`.

pub mod aftermath;
pub mod blade;
pub mod bomb;
pub mod damage;
pub mod death;
pub mod doors;
pub mod drift;
pub mod effects;
pub mod ground;
pub mod hazards;
pub mod interrupt;
pub mod knockback;
pub mod launch;
pub mod orb;
pub mod potion;
pub mod sight;
pub mod splash;
pub mod status;
pub mod storm;
pub mod telegraph;
pub mod terrain;
pub mod traits;
pub mod traps;
pub mod triggers;
pub mod waiting;
