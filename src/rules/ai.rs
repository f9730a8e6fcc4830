//! `ai.toml`: how enemies and allies choose a target and a step. The file explains each number.

use serde::Deserialize;

use super::packed::{Pack, Unpack};
use super::units::{Ticks, Within, some_ticks};

/// What a distance map can hold.
type Cost = Within<1, 15>;
type Weight = Within<0, 100>;

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct AiRules {
    pub prefers_heroes_by: Within<0, 256>,
    pub follows_at: Within<1, 20>,
    #[serde(deserialize_with = "some_ticks")]
    pub pause: Ticks,
    pub search_radius: Within<1, 20>,
    pub spacing: Spacing,
    pub routes: RouteCosts,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Spacing {
    pub unwelcome: Weight,
    pub off_range: Weight,
    pub circling_on: Weight,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct RouteCosts {
    pub by_clearance: [Cost; 3],
    pub unwelcome: Cost,
    pub crowded: Cost,
}
