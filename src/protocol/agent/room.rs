//! The room and the level's map, as an agent sees them.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::dungeon::{Leads, Sign, Stair};
use crate::grid::Point;
use crate::rules::{Prize, RoomKind, Terrain, Tick, Tile};
use crate::sim::{KnownRoom, View};

#[derive(Serialize)]
pub struct Room<'a> {
    level: Option<usize>,
    region: Option<&'a str>,
    /// From 1.
    number: Option<usize>,
    kind: Option<RoomKind>,
    /// Its rows, and the id of the terrain that each character stands for.
    tiles: Vec<String>,
    legend: BTreeMap<char, &'a str>,
    zones: Vec<Lying<&'a str>>,
    prizes: Vec<Lying<Prize>>,
    bombs: Vec<Lying<String>>,
    arrivals: Vec<Arrival>,
    stairs: Vec<Stairway<'a>>,
    /// Which, and of how many.
    wave: Option<(usize, usize)>,
    /// The id of one that is under way.
    event: Option<&'a str>,
    night: Option<bool>,
}

#[derive(Serialize)]
struct Lying<T> {
    at: Point,
    kind: T,
}

#[derive(Serialize)]
struct Arrival {
    at: Point,
    size: i32,
    due: Tick,
}

/// With no `level`, it is the way out.
#[derive(Serialize)]
struct Stairway<'a> {
    at: Point,
    level: Option<usize>,
    region: Option<&'a str>,
    boss: Option<&'a str>,
    reward: Option<&'a str>,
}

#[derive(Serialize)]
pub struct MapRoom {
    number: usize,
    kind: Option<RoomKind>,
    sign: Option<Sign>,
    visited: bool,
    doors: Vec<Door>,
}

#[derive(Serialize)]
struct Door {
    at: Point,
    to: usize,
}

impl<'a> Room<'a> {
    pub fn of(view: View<'a>) -> Self {
        let (rules, level, progress) = (view.rules(), view.level(), view.progress());
        let region = |id| rules.descent[id].id.get_ref().as_str();
        let stairway = |stair: &Stair| {
            let below = progress.and_then(|it| view.signpost(it.beyond(stair)?));
            let shown = below.filter(|_| matches!(stair.leads, Leads::To { .. }));
            Stairway {
                at: stair.at,
                level: below.map(|it| it.number),
                region: shown.and_then(|it| it.region).map(region),
                boss: shown.and_then(|it| it.boss).map(|boss| rules.bestiary.id(boss)),
                reward: shown.and_then(|it| it.reward).map(|reward| rules.id(reward)),
            }
        };
        let zone = |at| Some(Lying { at, kind: rules.id(view.top_zone(at)?) });
        let (tiles, legend) = drawing(view);
        Self {
            level: level.map(|level| level.number),
            region: level.and_then(|level| level.region).map(region),
            number: progress.map(|progress| progress.room() + 1),
            kind: progress.map(|progress| progress.room_kind()),
            tiles,
            legend,
            zones: if view.has_zones() { view.tiles().points().filter_map(zone).collect() } else { Vec::new() },
            prizes: view.prizes().iter().map(|&(at, kind)| Lying { at, kind }).collect(),
            bombs: view
                .bombs()
                .iter()
                .map(|it| Lying { at: it.at, kind: rules.ids.potion_id(it.dose.potion) })
                .collect(),
            arrivals: view
                .arrivals()
                .iter()
                .map(|it| Arrival { at: it.body.at, size: it.body.size, due: it.due })
                .collect(),
            stairs: view.stairs().map(stairway).collect(),
            wave: view.wave(),
            event: view.event().filter(|event| event.is_open).map(|event| event.rule.id.get_ref().as_str()),
            night: view.sky().map(|sky| sky.is_dark),
        }
    }
}

/// A terrain has its own glyph, unless another that shares it has come first. Then it has a spare character.
fn drawing<'a>(view: View<'a>) -> (Vec<String>, BTreeMap<char, &'a str>) {
    let terrains = &view.rules().terrain;
    let mut glyphs: Vec<(Terrain, char)> = Vec::new();
    let mut glyph = |tile: &Tile| {
        if let Some(&(_, glyph)) = glyphs.iter().find(|(terrain, _)| *terrain == tile.terrain) {
            return glyph;
        }
        let spares = ('!'..=char::MAX).filter(|&spare| spare.is_alphanumeric() && terrains.by_glyph(spare).is_err());
        let mut choices = [terrains[tile.terrain].glyph].into_iter().chain(spares);
        let glyph = choices.find(|choice| glyphs.iter().all(|(_, taken)| taken != choice)).unwrap_or('?');
        glyphs.push((tile.terrain, glyph));
        glyph
    };
    let rows = view.tiles().rows().map(|row| row.iter().map(&mut glyph).collect()).collect();
    (rows, glyphs.into_iter().map(|(terrain, glyph)| (glyph, terrains[terrain].id.get_ref().as_str())).collect())
}

impl MapRoom {
    pub fn all(view: View) -> Vec<Self> {
        let room = |KnownRoom { index, kind, sign, is_visited, doors, .. }| Self {
            number: index + 1,
            kind,
            sign,
            visited: is_visited,
            doors: doors.iter().map(|door| Door { at: door.at, to: door.to + 1 }).collect(),
        };
        view.known_rooms().into_iter().map(room).collect()
    }
}
