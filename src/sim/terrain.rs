//! Terrain changing: by what touches it, and by itself. Each kind names what it turns into, so every chain of
//! reactions comes from `data/terrain.toml`.

use super::ai::Routes;
use super::event::{Event, Source};
use super::mark::{Form, Mark};
use super::potion::Splash;
use super::world::World;
use crate::grid::{Point, Square, clear_between};
use crate::rules::{Agent, Potion, Terrain, Tick};

impl World {
    pub(super) fn change_terrain(&mut self, changes: impl IntoIterator<Item = (Point, Terrain)>) {
        let mut changed = Vec::new();
        for (tile, terrain) in changes {
            // Edited rules could otherwise wall someone in.
            let is_possible = !self.rules.terrain[terrain].solid || self.occupant(tile).is_none();
            if is_possible && std::mem::replace(&mut self.room.tiles[tile].terrain, terrain) != terrain {
                changed.push(tile);
            }
        }
        if !changed.is_empty() {
            self.room.routes = Routes::default();
            self.recount_traps();
            self.start_timers(&changed);
            self.show_broken_doors();
        }
    }

    /// For tiles that have just become what they are.
    pub(super) fn start_timers(&mut self, tiles: &[Point]) {
        let (rules, now) = (self.rules.clone(), self.now);
        self.room.timers.retain(|(tile, _)| !tiles.contains(tile));
        for &tile in tiles {
            let terrain = self.room.tiles[tile].terrain;
            let rule = &rules.terrain[terrain];
            if rule.spreads.is_some() || rule.fades.is_some() {
                self.room.timers.push((tile, now));
            }
            if let Some(fuse) = &rule.explodes {
                let (area, hit) = (self.blast(Square::tile(tile), fuse.radius), rules.recipe(fuse.like).hit.clone());
                let lands = now + fuse.after.max(self.difficulty().shortest_mark);
                self.show_fairly(vec![Mark {
                    origin: Some(tile),
                    ..Mark::new(Source::Trap(terrain), Form::Blast, area, lands, hit)
                }]);
            }
        }
    }

    pub(super) fn age_terrain(&mut self) {
        let is_due = |since: Tick, after| since + after == self.now;
        let (mut spreading, mut faded) = (Vec::new(), Vec::new());
        for &(tile, since) in &self.room.timers {
            let rule = self.terrain(tile);
            spreading.extend(
                rule.spreads
                    .as_ref()
                    .filter(|spreads| is_due(since, spreads.after))
                    .map(|spreads| (spreads.element, tile)),
            );
            faded.extend(
                rule.fades.as_ref().filter(|fades| is_due(since, fades.after)).map(|fades| (tile, fades.to.get())),
            );
        }
        self.change_terrain(faded);
        spreading.sort();
        for sources in spreading.chunk_by(|a, b| a.0 == b.0) {
            let mut beside: Vec<Point> = sources.iter().flat_map(|(_, tile)| tile.neighbours()).collect();
            beside.sort_unstable();
            beside.dedup();
            beside.retain(|&tile| self.room.tiles.contains(tile));
            self.react(Agent::Element(sources[0].0), &beside, false);
        }
    }

    /// Whatever spreads becomes at once what it would have faded to.
    pub(super) fn put_out_fires(&mut self) {
        let spreading = self
            .room
            .timers
            .iter()
            .map(|&(tile, _)| (tile, self.terrain(tile)))
            .filter(|(_, rule)| rule.spreads.is_some());
        let changes: Vec<_> =
            spreading.filter_map(|(tile, rule)| Some((tile, rule.fades.as_ref()?.to.get()))).collect();
        self.change_terrain(changes);
    }

    /// The solid tiles within a radius whose faces a burst reaches.
    pub(super) fn walls_round(&self, centre: Square, radius: i32) -> Vec<Point> {
        let is_reached = |&tile: &Point| {
            self.room.tiles.contains(tile)
                && self.is_solid(tile)
                && clear_between(centre.nearest_to(tile), tile, |at| self.is_solid(at))
        };
        centre.surroundings(radius).filter(is_reached).collect()
    }

    /// A brew meets the ground.
    pub(super) fn touch(&mut self, potion: Potion, tiles: &[Point]) {
        let rules = self.rules.clone();
        let recipe = rules.recipe(potion);
        if recipe.hit.cleanses {
            self.wipe_zones(tiles);
        }
        for agent in recipe.touches.iter().copied().map(Agent::Element).chain(recipe.blasts.then_some(Agent::Blast)) {
            self.react(agent, tiles, true);
        }
    }

    fn react(&mut self, agent: Agent, tiles: &[Point], is_news: bool) {
        let rules = self.rules.clone();
        let (mut changes, mut charged) = (Vec::new(), Vec::new());
        for &tile in tiles {
            let terrain = self.room.tiles[tile].terrain;
            let reactions = &rules.terrain[terrain].reactions;
            let Some(index) = reactions.iter().position(|reaction| reaction.to == agent) else { continue };
            let (reaction, event) = (&reactions[index], Event::TerrainReacted { terrain, reaction: index });
            if is_news && !self.events.contains(&event) {
                self.emit(event);
            }
            changes.extend(reaction.becomes.as_ref().map(|becomes| (tile, becomes.get())));
            if let Some(zone) = reaction.raises {
                self.lay_zone(zone, &[tile]);
            }
            if let Some(status) = reaction.conducts.filter(|_| !charged.contains(&tile)) {
                let pool = self.room.tiles.patch(tile, |other| other.terrain == terrain);
                for wader in self.bodies_on(pool.iter().copied()) {
                    if !self[wader].is_airborne(&rules) {
                        self.apply_status(wader, rules.chemistry.usual_application(status));
                    }
                }
                charged.extend(pool);
            }
        }
        self.change_terrain(changes);
    }

    /// Air carries whatever spreads onto the bare floor downwind, and its element onto anything else there.
    pub(super) fn drive_flames(&mut self, splash: Splash, tiles: &[Point], distance: i32) {
        let driven =
            |&tile: &Point| Some((tile, self.room.tiles[tile].terrain, self.terrain(tile).spreads.as_ref()?.element));
        for (tile, terrain, element) in tiles.iter().filter_map(driven).collect::<Vec<_>>() {
            let downwind: Vec<Point> =
                self.flight(tile, splash.away(Square::tile(tile)).offset()).take(distance as usize).collect();
            self.react(Agent::Element(element), &downwind, false);
            let bare = downwind.into_iter().filter(|&tile| self.room.tiles[tile].terrain == self.rules.terrain.floor);
            self.change_terrain(bare.map(|tile| (tile, terrain)).collect::<Vec<_>>());
        }
    }

    /// A fuse has burnt down.
    pub(super) fn explode(&mut self, mark: &Mark) {
        let rules = self.rules.clone();
        let (Some(origin), Source::Trap(terrain)) = (mark.origin, mark.source) else { return };
        let Some(fuse) = &rules.terrain[terrain].explodes else { return };
        let centre = Square::tile(origin);
        self.change_terrain([(origin, rules.terrain.floor)]);
        self.emit(Event::Burst { potion: fuse.like, centre: origin, tiles: mark.tiles.clone() });
        let splash = Splash::from_a_side(mark.source, centre, self.player().facing);
        let struck = self.strike_all(splash, &self.bodies_on(mark.tiles.iter().copied()), &mark.hit);
        self.touch(fuse.like, &[mark.tiles.clone(), self.walls_round(centre, fuse.radius)].concat());
        self.knock_back_all(splash, &struck, mark.hit.knockback);
    }
}
