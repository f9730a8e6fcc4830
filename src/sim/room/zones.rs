//! Zones. A tile holds one on the ground and one cloud, the newest of each, and any number of storms pass over it.

use std::sync::Arc;

use super::{Form, Room};
use crate::grid::{Dir, Point};
use crate::rules::{Potion, Tick, Zone, ZoneForm};
use crate::sim::actor::ActorId;

/// A zone on one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sim) struct Patch {
    pub zone: Zone,
    pub ends: Tick,
    /// What a trail is of.
    pub brew: Option<Potion>,
}

/// An area, in which a few marked bolts fall.
#[derive(Clone, Debug)]
pub(in crate::sim) struct Storm {
    pub zone: Zone,
    pub area: Vec<Point>,
    pub owner: ActorId,
    pub potion: Potion,
    pub began: Tick,
    pub ends: Tick,
    pub bolts_marked: i32,
}

impl Room {
    pub fn ground_zone(&self, tile: Point, now: Tick) -> Option<Patch> {
        self.may_have_ground_zones(now).then(|| *self.ground.get(tile)?)?.filter(|patch| now < patch.ends)
    }

    pub fn cloud(&self, tile: Point, now: Tick) -> Option<Patch> {
        self.may_have_clouds(now).then(|| *self.clouds.get(tile)?)?.filter(|patch| now < patch.ends)
    }

    pub fn may_have_ground_zones(&self, now: Tick) -> bool {
        now < self.ground_ends
    }

    pub fn may_have_clouds(&self, now: Tick) -> bool {
        now < self.clouds_end
    }

    pub fn has_zones(&self, now: Tick) -> bool {
        let layers = [(&self.ground, self.ground_ends), (&self.clouds, self.clouds_end)];
        let mut rows = layers.into_iter().filter(|&(_, ends)| now < ends).flat_map(|(layer, _)| layer.rows());
        !self.storms.is_empty() || rows.any(|row| row.iter().any(|patch| patch.is_some_and(|patch| now < patch.ends)))
    }

    /// The topmost first.
    pub fn zones(&self, tile: Point, now: Tick) -> impl Iterator<Item = Zone> {
        let patches = self.ground_zone(tile, now).into_iter().chain(self.cloud(tile, now));
        let storm = self.storms.iter().filter(move |storm| storm.area.contains(&tile)).take(1);
        patches.map(|patch| patch.zone).chain(storm.map(|storm| storm.zone))
    }

    /// Every zone on every tile, the topmost first.
    pub fn for_each_zone(&self, now: Tick, mut visit: impl FnMut(Point, Zone)) {
        for (layer, _) in
            [(&self.ground, self.ground_ends), (&self.clouds, self.clouds_end)].iter().filter(|it| now < it.1)
        {
            let places = layer.places_of(|patch| patch.is_some_and(|patch| now < patch.ends));
            places.for_each(|tile| layer[tile].into_iter().for_each(|patch| visit(tile, patch.zone)));
        }
        self.storms.iter().for_each(|storm| storm.area.iter().for_each(|&tile| visit(tile, storm.zone)));
    }

    /// A storm is raised by a potion, and cannot be laid.
    pub fn lay_zone(&mut self, zone: Zone, tiles: &[Point], now: Tick) {
        let rule = self.rules.zone(zone);
        let (form, patch) = (rule.form, Some(Patch { zone, ends: now + rule.lasts, brew: None }));
        let latest = if form == ZoneForm::Cloud { &mut self.clouds_end } else { &mut self.ground_ends };
        *latest = (now + rule.lasts).max(*latest);
        let layer = Arc::make_mut(match form {
            ZoneForm::Cloud => &mut self.clouds,
            ZoneForm::Ground | ZoneForm::Trail => &mut self.ground,
            ZoneForm::Storm => return,
        });
        for &tile in tiles {
            if form == ZoneForm::Cloud || !self.rules.terrain[self.tiles[tile].terrain].pit {
                layer[tile] = patch;
            }
        }
    }

    pub fn lay_trail(&mut self, brew: Potion, tiles: &[Point], now: Tick) {
        self.lay_zone(self.rules.alchemy.trail, tiles, now);
        for &tile in tiles {
            if let Some(patch) = &mut Arc::make_mut(&mut self.ground)[tile] {
                patch.brew = Some(brew);
            }
        }
        if let Some(zone) = self.rules.recipe(brew).zone.filter(|&zone| self.rules.zone(zone).form == ZoneForm::Cloud) {
            self.lay_zone(zone, tiles, now);
        }
    }

    pub fn wipe_zones(&mut self, tiles: &[Point]) {
        for layer in [&mut self.ground, &mut self.clouds] {
            for &tile in tiles {
                if layer[tile].is_some() {
                    Arc::make_mut(layer)[tile] = None;
                }
            }
        }
        for storm in &mut self.storms {
            storm.area.retain(|tile| !tiles.contains(tile));
        }
        self.marks.retain(|mark| mark.form != Form::Bolt || !tiles.contains(&mark.tiles[0]));
    }

    pub fn wipe_the_ground(&mut self) {
        if std::mem::take(&mut self.ground_ends) > Tick(0) {
            self.ground = Arc::new(self.tiles.map(|_| None));
        }
    }

    /// Where two meet, the one that lasts longer stays.
    pub fn push_clouds(&mut self, tiles: &[Point], way: impl Fn(Point) -> Dir, distance: i32, now: Tick) {
        let blown = |&tile: &Point| {
            let cloud = self.cloud(tile, now)?;
            Some((tile, self.flight(tile, way(tile).offset()).take(distance as usize).last().unwrap_or(tile), cloud))
        };
        let moves: Vec<(Point, Point, Patch)> = tiles.iter().filter_map(blown).collect();
        for &(from, ..) in &moves {
            Arc::make_mut(&mut self.clouds)[from] = None;
        }
        for (_, to, cloud) in moves {
            Arc::make_mut(&mut self.clouds)[to] =
                self.clouds[to].filter(|there| there.ends > cloud.ends).or(Some(cloud));
        }
    }

    pub fn storms(&self) -> &[Storm] {
        &self.storms
    }

    pub fn add_storm(&mut self, storm: Storm) {
        self.storms.push(storm);
    }

    pub fn take_storms(&mut self) -> Vec<Storm> {
        std::mem::take(&mut self.storms)
    }
}
