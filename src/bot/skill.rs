//! How a novice differs from an expert. Both play by the real-time rules, and neither is ever told to do badly.

use crate::rng::Seed;
use crate::rules::{Ticks, words};
use crate::sim::{Mark, View};

words! {
    Skill, "skill":
    Novice = "novice", Expert = "expert",
}

/// An expert's reaction to each attack is one of these, in ticks: 0.2 s on average, with the slow tail that people
/// have. A novice's is 0.2 s more.
const REACTIONS: [u32; 4] = [1, 1, 2, 4];

/// In percent, for a novice: of attacks, and of levels.
const MISREAD: i32 = 4;
const REBREWED_IN: i32 = 25;

impl Skill {
    /// None until it has been noticed, and then how much later than the truth it is taken to land: a novice now and
    /// then counts a step too many. All the marks of one attack are read alike.
    pub(super) fn reading_of(self, seed: &Seed, view: View, mark: &Mark) -> Option<Ticks> {
        let attack = [mark.shown.0 as usize, mark.source.actor().map_or(0, |id| id.index())];
        let (mut dice, slowness) = (seed.stream("bot", &attack), if self == Self::Novice { 2 } else { 0 });
        let reaction = Ticks(dice.pick(&REACTIONS)? + slowness);
        (mark.shown + reaction < view.now()).then(|| Ticks(if dice.chance(MISREAD) { slowness } else { 0 }))
    }

    /// Between fights. Only an expert brews in one.
    pub(super) fn bothers_to_brew(self, seed: &Seed, view: View) -> bool {
        let level = view.progress().map_or(0, |progress| progress.level());
        self == Self::Expert || seed.stream("rebrew", &[level]).chance(REBREWED_IN)
    }
}
