//! What the player is asking for, between a key and a command.

pub(super) mod buffer;
pub(super) mod intent;
pub(super) mod repeat_guard;
