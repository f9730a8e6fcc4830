//! A potion on its way through launch, flight, burst and aftermath.

use super::ActorId;
use crate::rules::{Edits, Element, Pair, Percent, Potion, Sockets};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dose {
    pub potion: Potion,
    pub owner: ActorId,
    /// Those of its catalysts and its owner's charms, less any that it has already been through.
    pub edits: Edits,
    pub catalysts: Sockets,
    /// The brew that its wire sets off.
    pub wired: Option<Pair>,
    pub third: Option<Element>,
    /// How many potions it is descended from. A limit on that ends every chain.
    pub generation: i32,
}

impl Dose {
    pub fn plain(owner: ActorId, potion: Potion) -> Self {
        let (edits, catalysts, wired, third, generation) = Default::default();
        Self { potion, owner, edits, catalysts, wired, third, generation }
    }

    /// Whether it is just as the fixed rules say.
    pub fn is_plain(&self) -> bool {
        *self == Self::plain(self.owner, self.potion)
    }

    pub fn child(&self, edits: Edits) -> Self {
        Self { edits, generation: self.generation + 1, ..*self }
    }

    pub fn weakened(mut self, to: Percent) -> Self {
        self.edits.strength = Percent(to.of(self.edits.strength.0));
        self
    }
}
