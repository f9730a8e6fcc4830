//! A world that begins part of the way down, for practice.

use super::hero::{Belt, HeroId};
use super::progress::Stretch;
use super::run::{pickups, rooms};
use super::world::World;
use crate::dungeon::{Room, first_way};
use crate::rules::{Arrangement, BELT_SLOTS, CharmId, Element, Potion};

const HERO: HeroId = HeroId::FIRST;

/// What the player has asked to begin with. For whatever is left out, they get what the levels above would have given.
#[derive(Clone, Debug, Default)]
pub struct Outfit {
    /// A slot with none keeps its starting potion.
    pub belt: [Option<Potion>; BELT_SLOTS],
    /// Besides those that the belt is made of.
    pub ingredients: Option<Vec<Element>>,
    pub charms: Option<Vec<CharmId>>,
    pub catalysts: Option<Arrangement>,
    pub healing: Option<i32>,
    pub orb: bool,
}

impl World {
    /// From here on it is won at the end of that stretch.
    pub fn practise(&mut self, stretch: Stretch) {
        if let Some(progress) = self.progress_mut() {
            progress.practise(stretch);
        }
    }

    /// Takes a new run straight to a room. `level` and `room` are places in the dungeon's lists.
    pub fn begin_in(&mut self, level: usize, room: usize, outfit: &Outfit) {
        let Some(progress) = self.progress().cloned() else { return };
        let levels = Vec::from_iter((0..progress.dungeon().level_count()).map(|index| progress.dungeon().level(index)));
        let above =
            Vec::from_iter(first_way(levels.iter().copied()).take_while(|above| above.number < levels[level].number));
        let ingredients = outfit.ingredients.clone().unwrap_or(above.iter().filter_map(|it| it.reward).collect());
        stock_the_belt(self.hero_mut(HERO).belt_mut(), outfit, ingredients);
        if outfit.orb {
            pickups::put_orb_in_hand(self, HERO);
        }
        for &charm in outfit.charms.iter().flatten() {
            self.wear(charm);
        }
        let on_the_way = levels[level].way_to(room).into_iter().filter(|&other| other != room);
        for passed in above.iter().flat_map(|it| &it.rooms).chain(on_the_way.map(|it| &levels[level].rooms[it])) {
            self.take_the_spoils_of(passed, outfit);
        }
        rooms::skip_to(self, level, room);
        self.take_events();
    }

    /// The first card of each choice.
    fn take_the_spoils_of(&mut self, room: &Room, outfit: &Outfit) {
        let charm = room.charms.iter().find(|&&charm| self[HERO].qualifies_for(charm));
        if let Some(&charm) = charm.filter(|_| room.has_a_chest() && outfit.charms.is_none()) {
            self.wear(charm);
        }
        let (rules, belt) = (self.shared_rules(), self.hero_mut(HERO).belt_mut());
        if room.spoils.socket {
            belt.add_socket();
        }
        let catalyst = room.catalysts.iter().find(|catalyst| !belt.catalysts().contains(catalyst));
        if let Some(&catalyst) = catalyst.filter(|_| room.spoils.catalyst && outfit.catalysts.is_none()) {
            belt.add_catalyst(&rules, catalyst);
        }
        self.hero_mut(HERO).add_coins(room.spoils.coins);
    }

    fn wear(&mut self, charm: CharmId) {
        let (hero, actor) = self.hero_and_actor(HERO);
        hero.add_charm(actor, charm);
    }
}

fn stock_the_belt(belt: &mut Belt, outfit: &Outfit, ingredients: Vec<Element>) {
    let brewed = outfit.belt.iter().flatten().flat_map(|potion| potion.pair.elements());
    for ingredient in ingredients.into_iter().chain(brewed) {
        if !belt.has(ingredient) {
            belt.add_ingredient(ingredient);
        }
    }
    for (slot, potion) in outfit.belt.into_iter().enumerate() {
        potion.into_iter().for_each(|potion| belt.brew(slot, potion));
    }
    outfit.catalysts.into_iter().for_each(|arrangement| belt.fit_out(arrangement));
    belt.add_healing(outfit.healing.map_or(0, |wanted| wanted - belt.healing()));
}
