//! A hash of stated facts about the world, for telling whether two runs are the same run.
//!
//! Stored runs hold these hashes, so the facts and their order can never change, and none may depend on how a struct
//! is laid out. A new fact goes at the end, under a name, and only while it differs from what it would have been
//! before it existed.

use crate::grid::Point;
use crate::rng::{CommonText, StableHash};
use crate::rules::{BELT_SLOTS, Potion, Rules, Stat, Word};
use crate::sim::actor::Actor;
use crate::sim::command::Order;
use crate::sim::hero::{Allowance, Hero, HeroId};
use crate::sim::world::World;

impl World {
    /// Covers the tick, the place, the score and combo, random streams, actors, statuses, the belt, charms, the orb,
    /// catalysts, marks and missiles, bombs and waiting potions, arrivals, prizes, zones, terrain, and an expedition's coins, training, nights and
    /// bounties.
    pub fn checkpoint(&self) -> u64 {
        let (hash, rules, room, first) = (&mut StableHash::default(), self.rules(), self.room(), &self[HeroId::FIRST]);
        hash.number(self.now().0);
        if let Some(progress) = self.progress() {
            numbers(hash, [progress.level() as i64, progress.room() as i64]);
        }
        numbers(hash, [self.score(), first.combo().hits.into(), room.peek_at_luck() as i64]);
        list(hash, room.actors(), |hash, each| actor(hash, self, each));
        purse(hash, first);
        self.expedition().add_to(hash);
        belt(hash, rules, first);
        things_in_the_room(hash, self);
        charms_and_orb(hash, rules, first);
        tiles(hash, self);

        for hero in self.heroes().skip(1).map(|hero| &self[hero]) {
            hash.text("hero");
            hash.number(hero.combo().hits);
            purse(hash, hero);
            belt(hash, rules, hero);
            charms_and_orb(hash, rules, hero);
        }
        later_facts(hash, self);
        hash.finish()
    }
}

fn actor(hash: &mut StableHash, world: &World, actor: &Actor) {
    let rules = world.rules();
    hash.text(rules.bestiary.id(actor.kind));
    point(hash, &actor.body.at);
    hash.text(actor.facing.id());
    numbers(hash, [actor.health, actor.attack, actor.defense, actor.speed, actor.shields, actor.carry]);
    numbers(hash, [actor.free_at, actor.roll_ready, actor.immune_until, actor.respite_until].map(|tick| tick.0));
    list(hash, &actor.statuses, |hash, held| {
        hash.text(rules.id(held.status));
        hash.number(held.ends.0);
    });
    list(hash, actor.coating(world.now()).as_slice(), |hash, coating| potion(hash, rules, coating.dose.potion));
    if let Some(ai) = actor.ai() {
        hash.number(ai.dice.peek() as i64);
        hash.number(ai.wind_up.map_or(0, |wind_up| wind_up.lands.0));
    }
}

fn purse(hash: &mut StableHash, hero: &Hero) {
    hash.number(hero.belt().healing());
    numbers(hash, Stat::ALL.iter().map(|&stat| hero.ranks(stat)));
    numbers(hash, Stat::ALL.iter().map(|&stat| hero.ranks_lost(stat)));
    hash.number(hero.coins());
}

fn belt(hash: &mut StableHash, rules: &Rules, hero: &Hero) {
    list(hash, hero.belt().ingredients(), |hash, &element| hash.text(rules.id(element)));
    for (slot, held) in hero.belt().potions().into_iter().enumerate() {
        list(hash, held.as_slice(), |hash, &held| potion(hash, rules, held));
        hash.number(hero.belt().cooldown(slot).ends.0);
    }
}

fn charms_and_orb(hash: &mut StableHash, rules: &Rules, hero: &Hero) {
    list(hash, hero.charms(), |hash, &charm| hash.text(rules.charms[charm].id.get_ref()));
    list(hash, hero.orb().as_slice(), |hash, orb| {
        numbers(hash, orb.place_and_velocity().into_iter().flat_map(|part| [part.x, part.y]));
    });
}

fn things_in_the_room(hash: &mut StableHash, world: &World) {
    let room = world.room();
    list(hash, room.marks(), |hash, mark| {
        list(hash, &mark.tiles, point);
        numbers(hash, [mark.lands.0, mark.until.0, mark.hit.damage() as u32]);
    });
    list(hash, room.bombs(), |hash, bomb| {
        potion(hash, world.rules(), bomb.dose.potion);
        list(hash, &bomb.way, point);
    });
    list(hash, room.storms(), |hash, storm| list(hash, &storm.area, point));
    list(hash, room.fight().arrivals(), |hash, arrival| point(hash, &arrival.body.at));
    list(hash, room.prizes(), |hash, (at, prize)| {
        point(hash, at);
        hash.text(prize.id());
    });
}

fn tiles(hash: &mut StableHash, world: &World) {
    static FLOOR: CommonText = CommonText::new("floor");
    static WALL: CommonText = CommonText::new("wall");
    let (room, now) = (world.room(), world.now());
    let (rules, has_zones) = (world.rules(), room.has_zones(now));
    for (at, tile) in room.tiles().iter() {
        if has_zones {
            for patch in room.ground_zone(at, now).into_iter().chain(room.cloud(at, now)) {
                hash.text(rules.id(patch.zone));
                hash.number(patch.ends.0);
            }
        }
        match tile.terrain {
            floor if floor == rules.terrain.floor => hash.common_text(&FLOOR),
            wall if wall == rules.terrain.wall => hash.common_text(&WALL),
            other => hash.text(rules.terrain[other].id.get_ref()),
        }
    }
}

/// What the first edition did not have.
fn later_facts(hash: &mut StableHash, world: &World) {
    let rules = world.rules();
    for hero in world.heroes().map(|hero| &world[hero]) {
        let belt = hero.belt();
        let sockets = (0..BELT_SLOTS).map(|slot| belt.socket_count(slot) as i32);
        if !belt.catalysts().is_empty() || sockets.clone().any(|count| count > 1) {
            hash.text("catalysts");
            list(hash, belt.catalysts(), |hash, &held| hash.text(rules.catalysts[held].id.get_ref()));
            numbers(
                hash,
                belt.arrangement()
                    .as_flattened()
                    .iter()
                    .map(|held| held.map_or(-1, |it| it.number().into()))
                    .chain(sockets),
            );
        }
        if (hero.share_count(), hero.tended_for().0) != (0, 0) {
            hash.text("party");
            numbers(hash, [hero.share_count() as u32, hero.tended_for().0]);
        }
        if hero.allowance() != Allowance::default() {
            hash.text("allowance");
            numbers(hash, [hero.allowance().healed, hero.allowance().shields]);
        }
    }
    if let Some(order) = world.room().order() {
        hash.text("order");
        let number = match order {
            Order::WithMe => -2,
            Order::Hold => -1,
            Order::ThatOne(enemy) => enemy.into(),
        };
        numbers(hash, [number]);
    }
    if let Some(attempt) = world.room().attempt() {
        hash.text("attempt");
        numbers(hash, [attempt.began.0 as i32, attempt.count, attempt.is_won.map_or(-1, i32::from)]);
    }
    for waiting in world.room().waiting() {
        hash.text("waiting");
        potion(hash, rules, waiting.dose.potion);
        numbers(hash, [waiting.at.x, waiting.at.y, waiting.dose.generation, waiting.dose.edits.strength.0]);
    }
    for actor in world.actors() {
        for used in &actor.trigger_uses {
            hash.text("trigger");
            numbers(hash, [used.times as u32, used.ready.0]);
        }
        if let Some(proof) = actor.proof {
            hash.text(&rules.ids.pair_id(proof));
        }
        if (actor.strikes, actor.times_held) != (0, 0) {
            hash.text("pace");
            numbers(hash, [actor.strikes, actor.times_held]);
        }
    }
}

fn list<T>(hash: &mut StableHash, items: &[T], add: impl Fn(&mut StableHash, &T)) {
    hash.number(items.len() as i64);
    for item in items {
        add(hash, item);
    }
}

fn numbers(hash: &mut StableHash, numbers: impl IntoIterator<Item = impl Into<i64>>) {
    for number in numbers {
        hash.number(number);
    }
}

fn point(hash: &mut StableHash, point: &Point) {
    numbers(hash, [point.x, point.y]);
}

fn potion(hash: &mut StableHash, rules: &Rules, potion: Potion) {
    hash.text(potion.vial.id());
    for element in potion.pair.elements() {
        hash.text(rules.id(element));
    }
}
