//! A world before its first tick: a run of a seed, or one fixed room for a scenario or a puzzle.

use std::sync::Arc;

use crate::dungeon::{LazyDungeon, Setup};
use crate::grid::{Dir, Grid, Point, Square};
use crate::rules::{
    Arrangement, BELT_SLOTS, Bestiary, CharmId, Element, Kind, MoveId, Potion, Rules, Start, Starter, Status, Tick,
    Tile, VariantId,
};
use crate::sim::actor::{Actor, ActorId, Controller, Held, Side};
use crate::sim::combat::{terrain, triggers};
use crate::sim::command::Command;
use crate::sim::expedition::Expedition;
use crate::sim::hero::{Belt, HeroId, Orb, OrbState};
use crate::sim::progress::Progress;
use crate::sim::room::Passage;
use crate::sim::run::{arrivals, rooms};
use crate::sim::world::{Goal, Setting, World};
use crate::sim::{ai, catacombs};

pub struct FixedRoom {
    pub setup: Setup,
    pub tiles: Grid<Tile>,
    /// The heroes first.
    pub actors: Vec<Placement>,
    /// One for each hero.
    pub kits: Vec<Kit>,
    pub goal: Option<Goal>,
    /// The heroes have their knacks, and the rules their pace, as in a run.
    pub is_paced: bool,
}

/// What a hero starts with.
#[derive(Clone, Default)]
pub struct Kit {
    pub belt: [Option<Potion>; BELT_SLOTS],
    /// With none, every one.
    pub ingredients: Option<Vec<Element>>,
    pub healing: Option<i32>,
    pub charms: Vec<CharmId>,
    pub catalysts: Arrangement,
    /// On the hero's own tile it is in hand.
    pub orb: Option<Point>,
}

/// One actor's place in a fixed room, and how it differs from the rest of its kind.
pub struct Placement {
    pub kind: Kind,
    pub side: Side,
    pub at: Point,
    pub facing: Option<Dir>,
    pub affix: Option<VariantId>,
    pub modifier: Option<VariantId>,
    pub health: Option<i32>,
    pub attack: Option<i32>,
    pub defense: Option<i32>,
    pub speed: Option<i32>,
    pub statuses: Vec<Status>,
    /// An enemy with a script decides nothing for itself.
    pub script: Option<Vec<Command>>,
}

impl FixedRoom {
    /// With one hero, whose belt is empty.
    pub fn plain(tiles: Grid<Tile>, actors: Vec<Placement>) -> Self {
        Self { setup: Setup::new(1.into()), tiles, actors, kits: vec![Kit::default()], goal: None, is_paced: false }
    }
}

impl Kit {
    fn for_a_run(rules: &Rules, start: Start) -> Self {
        let ingredients = Some(start.elements().map(Element::from).to_vec());
        Self {
            belt: rules.alchemy.starting_belt(start).map_or([None; _], |belt| belt.map(Some)),
            ingredients,
            ..Self::default()
        }
    }

    fn belt(&self, rules: &Rules) -> Belt {
        let ingredients = self.ingredients.clone().unwrap_or_else(|| rules.all().collect());
        let mut belt = Belt::new(self.belt, ingredients, self.healing.unwrap_or(rules.combat.healing.at_start));
        belt.fit_out(self.catalysts);
        belt
    }
}

impl Placement {
    pub fn plain(kind: Kind, at: Point) -> Self {
        let (facing, affix, modifier, health, attack, defense, speed, statuses, script) = Default::default();
        Self { kind, side: Side::Enemy, at, facing, affix, modifier, health, attack, defense, speed, statuses, script }
    }
}

impl World {
    pub fn new(rules: Arc<Rules>, setup: Setup) -> Self {
        let heroes = setup.terms.party;
        let (dungeon, kit) = (LazyDungeon::new(Arc::clone(&rules), setup.clone()), Kit::for_a_run(&rules, setup.start));
        let catalyst = rules.terms.apothecaries.get(&setup.terms.apothecary).and_then(|own| own.catalyst());
        let first = &dungeon.level(0).rooms[0];
        let (tiles, has_nights) = (first.tiles.clone(), first.is_garrisoned);
        let mut world = Self::empty(Arc::clone(&rules), setup, Setting::Dungeon(Progress::new(dungeon)), tiles, true);
        if has_nights {
            *world.expedition_mut() = Expedition::with_nights_of(rules.catacombs.night.lasts);
        }
        for _ in 0..heroes.max(1) {
            // Entering the level finds each a tile of their own.
            world.add_hero_s_body(Point::default());
            let hero = world.add_hero(kit.belt(&rules));
            if let Some(catalyst) = catalyst {
                world.hero_mut(hero).belt_mut().add_catalyst(&rules, catalyst);
            }
        }
        rooms::enter_level(&mut world, 0, None);
        catacombs::on_time_passed(&mut world);
        world.take_events();
        world
    }

    /// Fails with the number of the first actor who does not fit, and what is in the way.
    pub fn in_fixed_room(rules: Arc<Rules>, room: FixedRoom) -> Result<Self, (usize, Passage)> {
        let mut world =
            Self::empty(Arc::clone(&rules), room.setup, Setting::FixedRoom(room.goal), room.tiles, room.is_paced);
        for (number, placement) in room.actors.into_iter().enumerate() {
            let footing =
                world.room().footing_for(None, Square { at: placement.at, size: rules.bestiary[placement.kind].size });
            if footing > Passage::Pit {
                return Err((number, footing));
            }
            let kit = room.kits.get(number);
            let id = match kit {
                Some(_) => world.add_hero_s_body(placement.at),
                None => world.add_actor(placement.kind, placement.at, placement.side),
            };
            world.set_up(id, placement);
            if footing == Passage::Pit && !world[id].is_airborne(&rules) {
                return Err((number, footing));
            }
            if let Some(kit) = kit {
                world.hand_out(kit);
            }
        }
        terrain::start_all_timers(&mut world);
        for id in world.room().ids() {
            triggers::answer_an_arrival(&mut world, id);
        }
        Ok(world)
    }

    /// Hands the hero of a fixed room a starting belt and some ingredients. A run's own are never changed.
    pub fn equip(&mut self, start: Start, ingredients: &[Starter]) {
        if self.progress().is_none() {
            let healing = Some(self[HeroId::FIRST].belt().healing());
            let kit = Kit {
                ingredients: Some(ingredients.iter().map(|&one| one.into()).collect()),
                healing,
                ..Kit::for_a_run(self.rules(), start)
            };
            *self.hero_mut(HeroId::FIRST).belt_mut() = kit.belt(self.rules());
        }
    }

    /// Has the first enemy of a fixed room begin a move, whatever it would have chosen. Returns whether it could.
    pub fn demonstrate(&mut self, with: MoveId) -> bool {
        let first = self.room().living(Side::Enemy).next().filter(|_| self.progress().is_none());
        first.map(|enemy| enemy.id).is_some_and(|id| ai::demonstrate(self, id, with))
    }

    #[cfg(test)]
    pub fn give_charm(&mut self, hero: HeroId, charm: CharmId) {
        let (state, actor) = self.hero_and_actor(hero);
        state.add_charm(actor, charm);
    }

    #[cfg(test)]
    pub fn give_coins(&mut self, hero: HeroId, coins: i32) {
        self.hero_mut(hero).add_coins(coins);
    }

    fn add_hero_s_body(&mut self, at: Point) -> ActorId {
        let actor =
            Actor::new(self.rules(), self.room().next_id(), Bestiary::PLAYER, Side::Player, at, Controller::Hero);
        self.room_mut().add(actor)
    }

    fn set_up(&mut self, id: ActorId, mut placement: Placement) {
        placement.statuses.sort_unstable();
        placement.statuses.dedup();
        let held = |&status| Held::new(self.rules().chemistry.usual_application(status), Tick(0));
        self.actor_mut(id).statuses = placement.statuses.iter().map(held).collect();
        arrivals::give_variants(self, id, placement.affix, placement.modifier);
        let actor = self.actor_mut(id);
        actor.facing = placement.facing.unwrap_or(actor.facing);
        actor.health = placement.health.unwrap_or(actor.health);
        actor.full_health = actor.full_health.max(actor.health);
        actor.attack = placement.attack.unwrap_or(actor.attack);
        actor.defense = placement.defense.unwrap_or(actor.defense);
        actor.speed = placement.speed.unwrap_or(actor.speed);
        if let Some(script) = placement.script.filter(|_| !actor.is_a_hero()) {
            actor.controller = Controller::Script(script.into());
        }
    }

    fn hand_out(&mut self, kit: &Kit) {
        let hero = self.add_hero(kit.belt(self.rules()));
        let (state, actor) = self.hero_and_actor(hero);
        for &charm in &kit.charms {
            state.add_charm(actor, charm);
        }
        if let Some(at) = kit.orb {
            state.set_orb(Orb::new(
                if at == actor.body.at { OrbState::InHand } else { OrbState::Resting },
                at,
                Tick(0),
            ));
        }
    }
}
