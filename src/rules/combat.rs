//! `combat.toml`: what the player's actions cost, and the numbers shared by every fight.

use serde::Deserialize;

use super::document::within;
use super::units::{Percent, Ticks, some_ticks};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Combat {
    pub busy: Busy,
    pub roll: Roll,
    pub healing: Healing,
    pub marks: Marks,
    pub waves: Waves,
    #[serde(deserialize_with = "within::<_, 0, 1000>")]
    pub fall_damage: i32,
    pub turned_missile_damage: Percent,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Busy {
    #[serde(deserialize_with = "some_ticks")]
    pub melee: Ticks,
    #[serde(deserialize_with = "some_ticks")]
    pub roll: Ticks,
    #[serde(deserialize_with = "some_ticks")]
    pub potion: Ticks,
    #[serde(deserialize_with = "some_ticks")]
    pub brew: Ticks,
    #[serde(deserialize_with = "some_ticks")]
    pub wait: Ticks,
    pub interrupted: Ticks,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roll {
    #[serde(deserialize_with = "within::<_, 1, 9>")]
    pub reach: i32,
    pub cooldown: Ticks,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Healing {
    #[serde(deserialize_with = "within::<_, 1, 1000>")]
    pub restores: i32,
    #[serde(deserialize_with = "within::<_, 0, 9>")]
    pub at_start: i32,
    #[serde(deserialize_with = "within::<_, 0, 9>")]
    pub most: i32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Marks {
    pub feint_withdrawn_before: Ticks,
    #[serde(deserialize_with = "within::<_, 1, 20>")]
    pub longest_escape: i32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Waves {
    #[serde(deserialize_with = "some_ticks")]
    pub warning: Ticks,
    pub first_move_after: Ticks,
    #[serde(deserialize_with = "within::<_, 1, 30>")]
    pub nearest: i32,
    #[serde(deserialize_with = "within::<_, 1, 256>")]
    pub farthest: i32,
}
