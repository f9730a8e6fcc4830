//! `combat.toml`: what the player's actions cost, and the numbers shared by every fight.

use serde::Deserialize;

use super::document::{short_list, within};
use super::ids::Status;
use super::packed::{Pack, Unpack};
use super::units::{Percent, Rgb, Span, Ticks, Within, some_ticks};

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Combat {
    pub busy: Busy,
    pub roll: Roll,
    pub healing: Healing,
    pub marks: Marks,
    pub waves: Waves,
    pub view: Sight,
    pub orb: OrbRule,
    pub combo: Combo,
    pub score: Score,
    #[serde(deserialize_with = "within::<_, 0, 1000>")]
    pub fall_damage: i32,
    pub turned_missile_damage: Percent,
    #[serde(deserialize_with = "some_ticks")]
    pub ground_acts_every: Ticks,
    /// For one whose charge ends in a wall.
    pub crash_status: Status,
    pub limits: Limits,
    pub pace: Option<Pace>,
}

/// What a run has on top of the fixed rules. The file explains each number.
#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Pace {
    pub sweep: Sweep,
    pub lunge: Lunge,
    pub next_wave_at: Within<0, 20>,
    pub set_up_radius: Within<0, 9>,
    pub threats_from: Within<1, 30>,
    pub leads_by: Within<0, 9>,
    pub last_one_closes_in: bool,
    pub bosses_close_in_below: Percent,
    pub hurries_beyond: Within<1, 256>,
    pub hurried_step: Percent,
    pub revealed_for: Ticks,
    pub each_hold: Percent,
    pub shortest_hold: Percent,
    pub restless: Restless,
    pub most_healing: Within<0, 1000>,
    pub most_shields: Within<0, 100>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Restless {
    pub after: Ticks,
    pub boss_after: Ticks,
    #[serde(deserialize_with = "some_ticks")]
    pub every: Ticks,
    pub attack: Percent,
    pub times: Percent,
    pub heft: Within<0, 20>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Sweep {
    pub every: Within<2, 9>,
    pub within: Ticks,
    pub damage: Percent,
    pub knockback: Within<0, 9>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Lunge {
    pub within: Ticks,
    pub reach: Within<0, 9>,
    pub damage: Percent,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Limits {
    pub burst_radius: Within<0, 20>,
    pub vortex: Within<0, 20>,
    pub cooldowns: Span<0, 400>,
    pub triggering_events: Within<1, 10_000>,
    pub wave: Within<1, 200>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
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
    #[serde(deserialize_with = "some_ticks")]
    pub orb: Ticks,
    pub interrupted: Ticks,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Roll {
    #[serde(deserialize_with = "within::<_, 1, 9>")]
    pub reach: i32,
    pub cooldown: Ticks,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Healing {
    #[serde(deserialize_with = "within::<_, 1, 1000>")]
    pub restores: i32,
    #[serde(deserialize_with = "within::<_, 0, 9>")]
    pub at_start: i32,
    #[serde(deserialize_with = "within::<_, 0, 9>")]
    pub most: i32,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Marks {
    pub feint_withdrawn_before: Ticks,
    #[serde(deserialize_with = "within::<_, 1, 20>")]
    pub longest_escape: i32,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Waves {
    #[serde(deserialize_with = "some_ticks")]
    pub warning: Ticks,
    pub first_move_after: Ticks,
    #[serde(deserialize_with = "within::<_, 1, 30>")]
    pub nearest: i32,
    #[serde(deserialize_with = "within::<_, 1, 256>")]
    pub farthest: i32,
    pub just_outside: Span<1, 20>,
    pub summoned_nearest: Within<1, 30>,
    pub summoned_beside: Within<1, 30>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Sight {
    pub size: [Within<5, 256>; 2],
    #[serde(deserialize_with = "within::<_, 0, 256>")]
    pub stray_beyond: i32,
    #[serde(deserialize_with = "some_ticks")]
    pub stray_for: Ticks,
}

/// Speeds are in hundredths of a tile a tick.
#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct OrbRule {
    pub damage: Percent,
    #[serde(deserialize_with = "within::<_, 10, 400>")]
    pub speed: i32,
    #[serde(deserialize_with = "within::<_, 0, 99>")]
    pub drag: i32,
    #[serde(deserialize_with = "within::<_, 1, 100>")]
    pub rests_below: i32,
    #[serde(deserialize_with = "within::<_, 1, 400>")]
    pub pull: i32,
    pub recall_lasts: Ticks,
    pub stuck_after: Ticks,
    #[serde(deserialize_with = "within::<_, 10, 400>")]
    pub phasing_speed: i32,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Combo {
    pub window: Ticks,
    pub critical_damage: Percent,
    #[serde(deserialize_with = "short_list")]
    pub tiers: Vec<Tier>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Tier {
    pub hits: u32,
    pub name: String,
    pub colour: Rgb,
    /// Of what a kill scores.
    #[serde(default)]
    pub score: Percent,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Score {
    pub each_further_kind: Percent,
    #[serde(deserialize_with = "within::<_, 0, 1000>")]
    pub a_second: i32,
    #[serde(deserialize_with = "within::<_, 0, 100_000>")]
    pub most_for_time: i32,
}
