//! How a novice differs from an expert. Both play by the real-time rules, and neither is ever told to do badly.

use crate::rng::Seed;
use crate::rules::{Ticks, words};
use crate::sim::{Mark, View};

words! {
    /// A camper is a control: it has an expert's eyes, and follows one macro.
    Skill, "skill":
    Novice = "novice", Expert = "expert", Camper = "camper",
}

/// An expert's reaction to each attack is one of these, in ticks: 0.2 s on average, with the slow tail that people
/// have. A novice's is 0.2 s more.
const REACTIONS: [u32; 4] = [1, 1, 2, 4];

/// For a novice, in percent of attacks.
const MISREAD: i32 = 4;

impl Skill {
    /// None until it has been noticed, and then how much later than the truth it is taken to land: a novice now and
    /// then counts a step too many. All the marks of one attack are read alike.
    pub(super) fn reading_of(self, seed: &Seed, view: View, mark: &Mark) -> Option<Ticks> {
        let attack = [mark.shown.0 as usize, mark.source.actor().map_or(0, |id| id.index())];
        let (mut dice, slowness) = (seed.stream("bot", &attack), if self == Self::Novice { 2 } else { 0 });
        let reaction = Ticks(dice.pick(&REACTIONS)? + slowness);
        (mark.shown + reaction < view.now()).then(|| Ticks(if dice.chance(MISREAD) { slowness } else { 0 }))
    }

    /// How often, at most, it asks what else a slot could hold.
    pub(super) fn has_an_idea_every(self) -> Ticks {
        if self == Self::Expert { Ticks::ONE } else { Ticks::SECOND * 8 }
    }
}
