//! What each vial does with its brew.

use super::actor::{ActorId, Coating, Side};
use super::command::Aim;
use super::event::{Event, Source};
use super::world::World;
use crate::grid::{Dir, Point, Square, within_radius};
use crate::rules::{Boost, Element, Hit, Potion, StatusApplication, Vial, Zone};

/// Where a blow comes from. Knockback runs away from the centre, or along the heading at the centre itself.
#[derive(Clone, Copy)]
pub(super) struct Splash {
    pub source: Source,
    pub centre: Square,
    pub heading: Dir,
    /// No guard arc can be turned to it.
    pub is_all_round: bool,
}

impl Splash {
    pub fn from_a_side(source: Source, centre: Square, heading: Dir) -> Self {
        Self { source, centre, heading, is_all_round: false }
    }

    pub fn round(source: Source, centre: Square, heading: Dir) -> Self {
        Self { source, centre, heading, is_all_round: true }
    }

    pub fn away(self, body: Square) -> Dir {
        Dir::nearest(self.centre.offset_to(body)).unwrap_or(self.heading)
    }

    /// The side of a body that it strikes.
    pub fn side_of(self, body: Square) -> Option<Dir> {
        (!self.is_all_round).then(|| self.away(body).opposite())
    }
}

/// Someone on whom a hit landed.
#[derive(Clone, Copy)]
pub(super) struct Struck {
    pub id: ActorId,
    /// Before the hit: the hovering that air brings comes too late to save anyone from a pit.
    pub was_airborne: bool,
}

impl World {
    pub(super) fn use_potion(&mut self, id: ActorId, potion: Potion, aim: Aim) {
        self.emit(Event::Used { actor: id, potion });
        let splash = Splash::round(Source::Potion(id, potion), self[id].body, self[id].facing);
        match potion.vial {
            Vial::SmallBomb | Vial::BigBomb => self.throw(id, potion, aim),
            Vial::Room => self.flood_the_room(id, potion, splash),
            Vial::Drink => self.drink(id, potion, splash),
            Vial::Coating => {
                let ends = self.now + self.lengthened(id, self.rules.recipe(potion).coats_for, Boost::CoatingTime);
                self.actor(id).coating = Some(Coating { potion, ends });
            }
        }
    }

    /// The tiles within a radius that no wall or pillar shelters.
    pub(super) fn blast(&self, centre: Square, radius: i32) -> Vec<Point> {
        centre.surroundings(radius).filter(|&tile| self.in_the_open(centre.nearest_to(tile), tile)).collect()
    }

    pub(super) fn burst(&mut self, owner: ActorId, potion: Potion, splash: Splash, tiles: &[Point]) {
        let rules = self.rules.clone();
        let recipe = rules.recipe(potion);
        self.emit(Event::Burst { potion, centre: splash.centre.at, tiles: tiles.to_vec() });
        let radius = self.radius_of(owner, potion.vial);
        self.drag_in(owner, splash.centre, radius, self.boost_for(owner, Boost::Vortex));
        let targets = self.foes_on(self[owner].side, tiles.iter().copied());
        let struck = self.strike_all(splash, &targets, &recipe.hit);
        self.touch(potion, &[tiles, &self.walls_round(splash.centre, radius)].concat());
        self.gust(owner, potion, splash, tiles);
        self.spread_zone(owner, potion, splash.centre);
        self.knock_back_all(splash, &struck, recipe.hit.knockback);
    }

    fn flood_the_room(&mut self, owner: ActorId, potion: Potion, splash: Splash) {
        let rules = self.rules.clone();
        let recipe = rules.recipe(potion);
        let everywhere: Vec<Point> = self.room.tiles.points().filter(|&tile| !self.is_solid(tile)).collect();
        self.emit(Event::Burst { potion, centre: splash.centre.at, tiles: everywhere.clone() });
        let targets = self.foes_on(self[owner].side, everywhere.iter().copied());
        let underfoot: Vec<Point> = targets.iter().flat_map(|&id| self[id].body.tiles()).collect();
        let struck = self.strike_all(splash, &targets, &recipe.hit);
        self.touch(potion, &underfoot);
        if recipe.hit.cleanses {
            self.wipe_zones(&everywhere);
        }
        self.gust(owner, potion, splash, &everywhere);
        self.leave_zone(
            owner,
            potion,
            if recipe.zone.is_some_and(Zone::is_on_the_ground) { underfoot } else { everywhere },
        );
        self.knock_back_all(splash, &struck, recipe.hit.knockback);
    }

    fn drink(&mut self, id: ActorId, potion: Potion, splash: Splash) {
        let rules = self.rules.clone();
        let recipe = rules.recipe(potion);
        let around = self.blast(splash.centre, rules.alchemy.vials[Vial::Drink].radius);
        self.emit(Event::Burst { potion, centre: splash.centre.at, tiles: around.clone() });
        if recipe.hit.cleanses {
            self.cleanse(id);
            self.wipe_zones(&around);
        }
        for &application in &recipe.hit.applications {
            let taken = self.apply_status(id, application);
            if let Some(held) = self.actor(id).statuses.iter_mut().find(|held| Some(held.status) == taken) {
                held.catching = Some(StatusApplication { status: held.status, ..application });
                held.armours |= recipe.armours;
            }
        }
        let shaken = self.walls_round(splash.centre, i32::from(recipe.blasts));
        self.touch(potion, &splash.centre.tiles().chain(shaken).collect::<Vec<_>>());
        self.gust(id, potion, splash, &around);
        self.spread_zone(id, potion, splash.centre);

        let neighbours = self.foes_on(self[id].side, around).into_iter().map(|foe| self.about_to_be_struck(foe));
        self.knock_back_all(splash, &neighbours.collect::<Vec<_>>(), recipe.hit.knockback);
        if !self[id].is_anchored(&rules)
            && let Some(landing) = self.farthest_landing(id, splash.centre, splash.heading, recipe.launches)
        {
            self.dash(id, landing);
        }
    }

    /// A melee blow with whatever is on the blade.
    pub(super) fn coated(&self, id: ActorId, bare: Hit) -> Hit {
        self.with_brew(self[id].coating(self.now).map(|coating| coating.potion), bare)
    }

    pub(super) fn with_brew(&self, coating: Option<Potion>, bare: Hit) -> Hit {
        let Some(coating) = coating else { return bare };
        let mut hit = self.rules.recipe(coating).hit.clone();
        hit.parts.extend(bare.parts);
        hit.applications.extend(bare.applications);
        hit.knockback = hit.knockback.max(bare.knockback);
        hit
    }

    /// What a coating leaves under each victim.
    pub(super) fn rub_off(&mut self, owner: ActorId, potion: Potion, struck: &[Struck]) {
        for victim in struck {
            let tiles: Vec<Point> = self[victim.id].body.tiles().collect();
            self.touch(potion, &tiles);
            self.leave_zone(owner, potion, tiles);
        }
    }

    fn spread_zone(&mut self, owner: ActorId, potion: Potion, centre: Square) {
        if let Some(zone) = self.rules.recipe(potion).zone {
            let tiles = self
                .blast(centre, self.radius_of(owner, potion.vial) + self.rules.alchemy.zone_margin(zone, potion.vial));
            self.leave_zone(owner, potion, tiles);
        }
    }

    fn leave_zone(&mut self, owner: ActorId, potion: Potion, tiles: Vec<Point>) {
        match self.rules.recipe(potion).zone {
            Some(Zone::Storm) => self.raise_storm(owner, potion, tiles),
            Some(zone) => self.lay_zone(zone, &tiles),
            None => {}
        }
    }

    /// Air pushes fog and fire along and turns missiles back.
    pub(super) fn gust(&mut self, owner: ActorId, potion: Potion, splash: Splash, tiles: &[Point]) {
        let rules = self.rules.clone();
        let recipe = rules.recipe(potion);
        if recipe.touches.iter().any(|&element| self.rules.alchemy.ingredients[element].blows) {
            self.push_fog(splash, tiles, recipe.hit.knockback);
            self.drive_flames(splash, tiles, recipe.hit.knockback);
            self.turn_missiles(owner, potion, tiles);
        }
    }

    pub(super) fn about_to_be_struck(&self, id: ActorId) -> Struck {
        Struck { id, was_airborne: self[id].is_airborne(&self.rules) }
    }

    /// One hit on each target, and then any chain of lightning from them. Knockback is left to the caller.
    pub(super) fn strike_all(&mut self, splash: Splash, targets: &[ActorId], hit: &Hit) -> Vec<Struck> {
        let mut struck: Vec<Struck> = targets.iter().map(|&id| self.about_to_be_struck(id)).collect();
        struck.retain(|victim| self.hit(victim.id, hit, splash.source, splash.side_of(self[victim.id].body)));
        if hit.chains {
            let spark = self.rules.alchemy.share_of(hit, Element::Electric);
            let mut reached = targets.to_vec();
            for victim in &struck {
                let mut from = victim.id;
                while let Some(next) = self.next_in_chain(self[from].body, self[from].side, &reached) {
                    self.emit(Event::Hopped { from: self[from].body.middle(), to: self[next].body.middle() });
                    self.hit(next, &spark, splash.source, None);
                    reached.push(next);
                    from = next;
                }
            }
        }
        struck
    }

    fn next_in_chain(&self, from: Square, side: Side, reached: &[ActorId]) -> Option<ActorId> {
        let alchemy = &self.rules.alchemy;
        (self.living(side))
            .filter(|actor| actor.has(alchemy.chains_to))
            .map(|actor| (actor.id, from.offset_to(actor.body)))
            .filter(|&(id, offset)| within_radius(offset, alchemy.chain_radius) && !reached.contains(&id))
            .min_by_key(|&(_, offset)| offset.dot(offset))
            .map(|(id, _)| id)
    }
}
