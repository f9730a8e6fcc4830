//! The hub, the mentor's lessons and the tailor's challenges. None is part of a run's rules.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use super::file::ScenarioFile;
use super::{Scenario, with_those_of_mods};
use crate::grid::Point;
use crate::rules::{Apothecary, DataError, Document, Mod, Rgb, Rules, words};

words! {
    Role, "role":
    Mentor = "mentor", Herbalist = "herbalist", Tailor = "tailor", Archivist = "archivist", Catacombs = "catacombs",
}

words! {
    /// Something counted over a run.
    Feat, "feat":
    Levels = "levels", FlawlessBosses = "flawless_bosses", Combo = "combo", BiggestHit = "biggest_hit",
    PitKills = "pit_kills", TrapKills = "trap_kills", Chain = "chain", Reactions = "reactions", Dodges = "dodges",
    Potions = "potions", Secrets = "secrets", Events = "events", Vaults = "vaults",
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Npc {
    pub role: Role,
    pub at: Point,
    pub says: String,
    /// On the last run, by how it came out: `won`, `died` or `unfinished`. `{level}` and `{time}` are filled in.
    #[serde(default)]
    pub remarks: BTreeMap<String, String>,
    /// The one of those that applies.
    #[serde(skip)]
    pub remark: Option<String>,
    #[serde(default)]
    pub keeps: Vec<Fitting>,
}

/// The terrain between two corners is drawn as something else.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fitting {
    pub art: String,
    from: Point,
    to: Point,
}

impl Fitting {
    pub fn tiles(&self) -> impl Iterator<Item = Point> {
        (self.from.y..=self.to.y).flat_map(|y| (self.from.x..=self.to.x).map(move |x| Point::new(x, y)))
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Challenge {
    pub id: String,
    pub name: String,
    pub about: String,
    pub feat: Feat,
    pub at_least: usize,
    pub cape: String,
    pub colour: Rgb,
    pub apothecary: Option<Apothecary>,
}

pub fn hub(rules: &Arc<Rules>) -> Result<(Scenario, Vec<Npc>), DataError> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct HubFile {
        folk: Vec<Npc>,
        hub: ScenarioFile,
    }
    let file = Document { name: "hub.toml", text: include_str!("../../data/hub.toml") };
    let HubFile { folk, hub } = rules.parse(file)?;
    Ok((hub.build(Arc::clone(rules), file)?, folk))
}

pub fn lessons(rules: &Arc<Rules>) -> Result<Vec<Scenario>, DataError> {
    let mut lessons =
        with_those_of_mods(rules, Document { name: Mod::LESSONS, text: include_str!("../../data/lessons.toml") })?;
    let count = lessons.len();
    for (number, lesson) in (1..).zip(&mut lessons) {
        lesson.name = lesson.name.take().map(|name| format!("Lesson {number} of {count}: {name}"));
    }
    Ok(lessons)
}

pub fn challenges() -> &'static [Challenge] {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct ChallengeFile {
        challenges: Vec<Challenge>,
    }
    static ALL: LazyLock<ChallengeFile> = LazyLock::new(|| {
        let file = Document { name: "challenges.toml", text: include_str!("../../data/challenges.toml") };
        file.parse().unwrap_or_else(|error| panic!("the built-in challenges are broken: data/{error}"))
    });
    &ALL.challenges
}
