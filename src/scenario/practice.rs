//! Practice: one room or one level of a seed, begun again and again from the same moment.

use std::sync::Arc;

use crate::dungeon::{Dungeon, Level, Setup};
use crate::rng::Seed;
use crate::rules::{Kind, RegionId, Rules, Word, look_up};
use crate::sim::{Outfit, Stretch, World};

/// With no seed given, this many are tried for one that has the place.
const SEEDS_TRIED: u64 = 300;

/// Where to begin. Whatever is left out is the first that fits the rest.
#[derive(Clone, Debug, Default)]
pub struct Target {
    /// As the player counts.
    pub level: Option<usize>,
    pub region: Option<RegionId>,
    /// A number from 1, a kind of room or the id of a drawing.
    pub room: Option<String>,
    /// A boss, or any other.
    pub enemy: Option<Kind>,
}

#[derive(Clone)]
pub struct Practice {
    pub world: World,
    /// Whose room it is, if it is just that.
    pub boss: Option<Kind>,
}

impl Target {
    pub fn stretch(&self) -> Stretch {
        if self.room.is_some() || self.enemy.is_some() { Stretch::Room } else { Stretch::Level }
    }

    /// Each level and room that fits, as places in the dungeon's lists. There is at least one.
    pub fn find_in(&self, rules: &Rules, dungeon: &Dungeon) -> Result<Vec<(usize, usize)>, String> {
        let fits = |level: &Level| {
            self.level.map_or(level.number > 0, |number| number == level.number)
                && self.region.is_none_or(|region| level.region == Some(region))
        };
        let mut levels = Vec::from_iter(dungeon.levels.iter().enumerate().filter(|(_, level)| fits(level)));
        levels.sort_by_key(|(_, level)| level.number);
        let rooms = levels.iter().flat_map(|&(index, level)| self.rooms_of(level).map(move |room| (index, room)));
        Some(Vec::from_iter(rooms)).filter(|found| !found.is_empty()).ok_or_else(|| self.in_words(rules))
    }

    fn rooms_of(&self, level: &Level) -> impl Iterator<Item = usize> {
        (0..level.rooms.len()).filter(move |&index| {
            let room = &level.rooms[index];
            let names = [&(index + 1).to_string(), room.kind.id(), &room.template];
            let is_named = |name: &String| look_up("room", name, names).is_ok();
            (self.stretch() == Stretch::Room || index == 0)
                && self.room.as_ref().is_none_or(is_named)
                && self.enemy.is_none_or(|wanted| room.enemies().any(|kind| kind == wanted))
        })
    }

    /// Such as ``room `4` in level 2``.
    pub fn in_words(&self, rules: &Rules) -> String {
        let parts = [
            self.enemy.map(|kind| format!("`{}`", rules.bestiary.id(kind))),
            self.room.as_ref().map(|room| format!("room `{room:.40}`")),
            self.region.map(|region| format!("region `{}`", rules.descent[region].id.get_ref())),
            self.level.map(|level| format!("level {level}")),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(" in ")
    }
}

impl Practice {
    /// From where a world stands.
    pub fn from_here(mut world: World, stretch: Stretch) -> Self {
        world.practise(stretch);
        let boss = world.view().boss_here().filter(|_| stretch == Stretch::Room);
        Self { world, boss }
    }

    pub fn of_a_seed(rules: &Arc<Rules>, setup: Setup, target: &Target, outfit: &Outfit) -> Result<Self, String> {
        let lacking = |place| format!("seed {0} has no {place}; `crowfoot seed {0}` lists what it has", setup.seed);
        let (level, room) = target.find_in(rules, &Dungeon::generate(rules, setup.clone())).map_err(lacking)?[0];
        let mut world = World::new(Arc::clone(rules), setup);
        world.begin_in(level, room, outfit);
        Ok(Self::from_here(world, target.stretch()))
    }

    /// In the lowest numbered seed that has the place.
    pub fn of_any_seed(rules: &Arc<Rules>, setup: &Setup, target: &Target, outfit: &Outfit) -> Result<Self, String> {
        let of = |seed| Self::of_a_seed(rules, Setup { seed: Seed::from(seed), ..setup.clone() }, target, outfit).ok();
        let lacking = || format!("none of seeds 1 to {SEEDS_TRIED} has {}", target.in_words(rules));
        (1..=SEEDS_TRIED).find_map(of).ok_or_else(lacking)
    }
}
