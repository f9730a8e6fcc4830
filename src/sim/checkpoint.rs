//! A hash of stated facts about the world, for telling whether two runs are the same run.
//! It must not depend on how a struct is laid out, so each fact is written here by name.

use super::actor::{Actor, Controller};
use super::world::World;
use crate::grid::Point;
use crate::rng::StableHash;
use crate::rules::{Potion, Word};

impl World {
    /// Covers the tick, the place, the score and combo, random streams, actors, statuses, the belt, charms, the orb,
    /// marks and missiles, bombs, arrivals, prizes, zones, terrain, and an expedition's coins, training, nights and
    /// bounties.
    pub fn checkpoint(&self) -> u64 {
        let (hash, room) = (&mut StableHash::default(), &self.room);
        hash.number(self.now.0);
        for place in self.progress.iter().flat_map(|progress| [progress.level, progress.room]) {
            hash.number(place as i64);
        }
        hash.number(self.tally.score);
        hash.number(self.tally.combo);
        hash.number(room.luck.peek() as i64);
        list(hash, &self.actors, |hash, actor| self.hash_actor(hash, actor));

        hash.number(self.belt.healing);
        self.belt
            .ranks
            .into_iter()
            .chain(self.belt.ranks_lost)
            .chain([self.belt.coins])
            .for_each(|fact| hash.number(fact));
        self.expedition.add_to(hash);
        list(hash, &self.belt.ingredients, |hash, element| hash.text(element.id()));
        for (slot, &held) in self.belt.potions.iter().enumerate() {
            list(hash, held.as_slice(), potion);
            hash.number(self.belt.cooldown(slot).ends.0);
        }
        list(hash, &room.marks, |hash, mark| {
            list(hash, &mark.tiles, point);
            [mark.lands.0, mark.until.0, mark.hit.damage() as u32].into_iter().for_each(|fact| hash.number(fact));
        });
        list(hash, &room.bombs, |hash, bomb| {
            potion(hash, &bomb.potion);
            list(hash, &bomb.way, point);
        });
        list(hash, &room.storms, |hash, storm| list(hash, &storm.area, point));
        list(hash, &room.fight.arrivals, |hash, arrival| point(hash, &arrival.body.at));
        list(hash, &room.prizes, |hash, (at, prize)| {
            point(hash, at);
            hash.text(prize.id());
        });
        list(hash, &self.belt.charms, |hash, &charm| hash.text(self.rules.charms[charm].id.get_ref()));
        list(hash, self.orb.as_slice(), |hash, orb| {
            [orb.place, orb.velocity].iter().for_each(|part| point(hash, part))
        });
        for tile in room.tiles.points() {
            let fog = self.is_foggy(tile).then(|| ("fog", room.fog[tile]));
            for (zone, ends) in self.patch(tile).map(|patch| (patch.zone.id(), patch.ends)).into_iter().chain(fog) {
                hash.text(zone);
                hash.number(ends.0);
            }
            hash.text(self.terrain(tile).id.get_ref());
        }
        hash.finish()
    }

    fn hash_actor(&self, hash: &mut StableHash, actor: &Actor) {
        hash.text(self.rules.bestiary.id(actor.kind));
        point(hash, &actor.body.at);
        hash.text(actor.facing.id());
        [actor.health, actor.attack, actor.defense, actor.speed, actor.shields, actor.carry]
            .into_iter()
            .for_each(|fact| hash.number(fact));
        for tick in [actor.free_at, actor.roll_ready, actor.immune_until, actor.respite_until] {
            hash.number(tick.0);
        }
        list(hash, &actor.statuses, |hash, held| {
            hash.text(held.status.id());
            hash.number(held.ends.0);
        });
        list(hash, actor.coating(self.now).as_slice(), |hash, coating| potion(hash, &coating.potion));
        if let Controller::Ai(ai) = &actor.controller {
            ai.add_to(hash);
        }
    }
}

fn list<T>(hash: &mut StableHash, items: &[T], add: impl Fn(&mut StableHash, &T)) {
    hash.number(items.len() as i64);
    items.iter().for_each(|item| add(hash, item));
}

fn point(hash: &mut StableHash, point: &Point) {
    hash.number(point.x);
    hash.number(point.y);
}

fn potion(hash: &mut StableHash, potion: &Potion) {
    hash.text(potion.vial.id());
    potion.pair.elements().into_iter().for_each(|element| hash.text(element.id()));
}
