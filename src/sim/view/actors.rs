//! Who can be seen. In the dark an enemy is only heard: its place is known, and whether it is winding up.

use super::View;
use crate::grid::{Point, Square, disc, within_radius};
use crate::rules::{Species, Status};
use crate::sim::actor::{Actor, ActorId, Side};
use crate::sim::ai::{self, Intent};
use crate::sim::hero::HeroId;

/// How many tiles round it a fire lights.
const FIRELIGHT: i32 = 3;

/// A living enemy that cannot be seen.
#[derive(Clone, Copy, Debug)]
pub struct Heard {
    pub body: Square,
    pub is_winding_up: bool,
}

impl<'a> View<'a> {
    /// Marks show whether or not their tiles are lit.
    pub fn is_lit(self, tile: Point) -> bool {
        self.sight().is_none_or(|sight| within_radius(tile - self.player().body.at, sight) || self.is_firelit(tile))
    }

    fn is_firelit(self, tile: Point) -> bool {
        let (rules, room) = (self.rules(), self.here());
        let glows = |status: Option<Status>| status.is_some_and(|status| rules.status(status).glows);
        let burns = |at: Point| {
            glows(room.terrain(at).status)
                || room.ground_zone(at, self.now()).is_some_and(|patch| glows(rules.zone(patch.zone).status))
                || room.occupant(at).is_some_and(|id| room[id].effects(rules).any(|effect| effect.glows))
        };
        disc(tile, FIRELIGHT).any(|at| room.tiles().contains(at) && burns(at))
    }

    pub fn is_dark(self) -> bool {
        self.sight().is_some()
    }

    fn sight(self) -> Option<i32> {
        self.progress()?.this_level().sight
    }

    fn sees(self, actor: &Actor) -> bool {
        actor.side == Side::Player
            || !actor.is_alive()
            || self.is_lit(actor.body.nearest_to(self.player().body.at))
            || actor.effects(self.rules()).any(|effect| effect.glows)
    }

    pub fn is_the_player(self, id: ActorId) -> bool {
        id == self.hero.actor()
    }

    /// Those in this room who can be seen, the heroes first and the dead included.
    pub fn actors(self) -> impl Iterator<Item = &'a Actor> {
        self.world.actors().iter().filter(move |actor| self.sees(actor))
    }

    /// None while it cannot be seen.
    pub fn actor(self, id: ActorId) -> Option<&'a Actor> {
        Some(&self.world[id]).filter(|actor| self.sees(actor))
    }

    /// The living ones that can be seen.
    pub fn enemies(self) -> impl Iterator<Item = &'a Actor> {
        self.here().living(Side::Enemy).filter(move |enemy| self.sees(enemy))
    }

    /// The rest of them.
    pub fn heard(self) -> impl Iterator<Item = Heard> {
        let unseen = self.here().living(Side::Enemy).filter(move |enemy| !self.sees(enemy));
        unseen.map(|enemy| Heard { body: enemy.body, is_winding_up: enemy.wind_up().is_some() })
    }

    /// Where every living enemy is, seen or heard.
    pub fn enemy_bodies(self) -> impl Iterator<Item = Square> {
        self.here().living(Side::Enemy).map(|enemy| enemy.body)
    }

    /// Whether the doors are locked, or any enemy is about.
    pub fn is_in_a_fight(self) -> bool {
        self.wave().is_some() || self.enemy_bodies().next().is_some()
    }

    /// Each hero's view, this one's included.
    pub fn party(self) -> impl Iterator<Item = Self> {
        self.world.heroes().map(|hero| self.world.view_of(hero))
    }

    /// The other heroes, standing or fallen.
    pub fn friends(self) -> impl Iterator<Item = &'a Actor> {
        self.party().filter(move |other| other.hero != self.hero).map(Self::player)
    }

    /// If it is a hero.
    pub fn seat_of(self, id: ActorId) -> Option<HeroId> {
        self.world.heroes().find(|hero| hero.actor() == id)
    }

    pub fn seat(self) -> HeroId {
        self.hero
    }

    pub fn allies(self) -> impl Iterator<Item = &'a Actor> {
        self.here().allies()
    }

    pub fn occupant(self, tile: Point) -> Option<&'a Actor> {
        self.actor(self.here().occupant(tile)?)
    }

    pub fn enemy_on(self, tile: Point) -> Option<&'a Actor> {
        self.occupant(tile).filter(|actor| actor.is_an_enemy())
    }

    /// For someone whom an event or a mark names, and who has given that much away even in the dark.
    pub fn species(self, id: ActorId) -> &'a Species {
        &self.rules().bestiary[self.world[id].kind]
    }

    pub fn body(self, id: ActorId) -> Square {
        self.world[id].body
    }

    pub fn side(self, id: ActorId) -> Side {
        self.world[id].side
    }

    /// None for one who cannot be seen, or decides nothing for itself.
    pub fn intent(self, id: ActorId) -> Option<Intent> {
        ai::intent(self.world, self.actor(id)?.id)
    }
}
