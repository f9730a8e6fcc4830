//! The rooms off the way that are more than a fight.

pub(super) mod events;
pub(super) mod pedlar;
