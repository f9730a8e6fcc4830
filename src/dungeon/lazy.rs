//! A dungeon for playing in. A run sees few of its levels, and needs only one to begin, so each is made when it is
//! first wanted. No level depends on another's rooms, so they come out the same in any order.

use std::sync::{Arc, OnceLock};

use super::route::stops;
use super::{Dungeon, Level, Setup, descent, split_name};
use crate::rules::{Mode, Rules};

#[derive(Debug)]
pub struct LazyDungeon {
    rules: Arc<Rules>,
    setup: Setup,
    levels: Vec<OnceLock<Level>>,
    /// The name of each split of the longest way to win.
    pub splits: Vec<String>,
}

impl LazyDungeon {
    pub fn new(rules: Arc<Rules>, setup: Setup) -> Self {
        if setup.mode == Mode::Run && rules.edition().has_regions() {
            let numbers = Vec::from_iter(stops(&rules, &setup).iter().map(|stop| stop.number));
            let splits = (1..).take_while(|number| numbers.contains(number)).map(split_name).collect();
            return Self { levels: numbers.iter().map(|_| OnceLock::new()).collect(), rules, setup, splits };
        }
        let Dungeon { setup, levels, splits } = Dungeon::generate(&rules, setup);
        Self { rules, setup, levels: levels.into_iter().map(OnceLock::from).collect(), splits }
    }

    pub fn level_count(&self) -> usize {
        self.levels.len()
    }

    /// By its place in the list.
    pub fn level(&self, index: usize) -> &Level {
        let Self { rules, setup, .. } = self;
        self.levels[index].get_or_init(|| descent::level(rules, setup, &stops(rules, setup), index))
    }
}

#[test]
fn it_is_the_same_dungeon_in_whatever_order_it_is_made() {
    for (seed, endless) in [(1, false), (2, true)] {
        let mut setup = Setup::new(seed.into());
        setup.terms.endless = endless;
        let (lazy, whole) =
            (LazyDungeon::new(Rules::built_in(), setup.clone()), Dungeon::generate(&Rules::built_in(), setup));
        assert!((0..lazy.level_count()).rev().map(|index| lazy.level(index)).eq(whole.levels.iter().rev()));
        assert_eq!(lazy.splits, whole.splits);
    }
}
