//! The hub, the mentor's lessons and the tailor's challenges. None is part of a run's rules.

use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use super::file::ScenarioFile;
use super::{Scenario, read_list};
use crate::grid::Point;
use crate::rules::{Apothecary, DataError, Document, Rgb, Rules, words};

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
        read_list(rules, Document { name: "lessons.toml", text: include_str!("../../data/lessons.toml") })?;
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
