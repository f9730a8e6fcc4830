//! Allies. They are actors like any other, on the player's side, who come along from room to room.

use crate::grid::{Dir, Square};
use crate::rules::{Kind, Percent, Prize};
use crate::sim::actor::{Actor, ActorId, Side};
use crate::sim::event::Event;
use crate::sim::room::Passage;
use crate::sim::world::World;

impl World {
    pub(in crate::sim) fn allies(&self) -> impl Iterator<Item = &Actor> {
        self.living(Side::Player).filter(|actor| actor.is_an_ally())
    }

    /// Whom a prize would summon, if anyone.
    pub(in crate::sim) fn ally_from(&self, prize: Prize) -> Option<Kind> {
        let squad = &self.rules.catacombs.squad;
        match prize {
            Prize::Phylactery => Some(squad.phylactery.get()),
            Prize::Rosary => Some(squad.rosary.get()),
            _ => None,
        }
    }

    pub(in crate::sim) fn squad_is_full(&self) -> bool {
        self.allies().count() >= self.rules.catacombs.squad.most.0 as usize
    }

    /// It is as strong as the player, or as the place if that is stronger. Returns whether there was room for it.
    pub(super) fn enlist(&mut self, kind: Kind) -> bool {
        let Some(at) = self.beside_the_player().filter(|_| !self.squad_is_full()) else { return false };
        let depth = self.progress.as_ref().map_or(0, |progress| progress.here().number as i32);
        let (level, id) = (self.strength().max(depth), self.add_actor(kind, at, Side::Player));
        self.toughen(id, Some(level));
        self.emit(Event::Joined { actor: id });
        true
    }

    fn beside_the_player(&self) -> Option<crate::grid::Point> {
        self.nearest_clear(None, Square::tile(self.player().body.at + self.player().facing.opposite()))
            .filter(|&at| self.room.tiles[at].terrain != self.rules.terrain.door)
            .or_else(|| self.nearest_clear(None, Square::tile(self.player().body.at + self.player().facing)))
    }

    /// Into a new room, with their wounds and statuses but with fresh minds.
    pub(in crate::sim) fn bring_along(&mut self, allies: Vec<Actor>) {
        for ally in allies {
            let Some(at) = self.beside_the_player() else { continue };
            let (id, now) = (self.add_actor(ally.kind, at, Side::Player), self.now);
            let actor = self.actor(id);
            *actor = Actor { id, body: actor.body, controller: actor.controller.clone(), free_at: now, ..ally };
        }
    }

    /// The ally whom a step of the player's would change places with. No status stops that, so that nobody can be
    /// shut in a corridor by a frozen friend.
    pub(in crate::sim) fn trading_partner(&self, id: ActorId, from: Square, dir: Dir) -> Option<ActorId> {
        let other = self.occupant(from.at + dir).filter(|_| id == ActorId::PLAYER)?;
        let is_a_small_ally = self[other].is_an_ally() && self[other].body.size == 1;
        (is_a_small_ally && self.passage(id, from, dir) == Passage::Taken).then_some(other)
    }

    pub(in crate::sim) fn trade_places(&mut self, id: ActorId, ally: ActorId) {
        let (here, there) = (self[id].body.at, self[ally].body.at);
        self.place(ally, here);
        self.place(id, there);
        self.interrupt(ally);
    }

    /// Each by a share of its full health.
    pub(super) fn heal_the_squad(&mut self, share: Percent) {
        for id in self.living(Side::Player).map(|actor| actor.id).collect::<Vec<_>>() {
            self.mend(id, share.of(self[id].full_health));
        }
    }
}
