//! How some damage or a brew came to someone, as far as a trait can ask.

use crate::rules::{Element, Id, Means, Pair, Potion, Rules, Status, Vial, Word};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cause {
    /// A bit for each.
    means: u16,
    elements: u8,
    pub brew: Option<Pair>,
    pub status: Option<Status>,
}

impl Cause {
    pub(super) fn of_potion(rules: &Rules, potion: Potion) -> Self {
        let elements = rules.recipe(potion).touches.iter().copied();
        Self { brew: Some(potion.pair), ..Self::default() }.in_vial(potion.vial).with(elements)
    }

    pub(super) fn of_status(status: Status) -> Self {
        Self { status: Some(status), ..Self::default() }
    }

    pub(super) fn by(self, means: Means) -> Self {
        Self { means: self.means | 1 << means.index(), ..self }
    }

    pub(super) fn in_vial(self, vial: Vial) -> Self {
        self.by(Means::Potion).by(match vial {
            Vial::SmallBomb | Vial::BigBomb => Means::Bomb,
            Vial::Room => Means::Room,
            Vial::Coating => Means::Coating,
            Vial::Drink => Means::Drink,
        })
    }

    pub(super) fn with(self, elements: impl Iterator<Item = Element>) -> Self {
        Self { elements: elements.fold(self.elements, |bits, element| bits | 1 << element.index()), ..self }
    }

    pub fn is_by(self, means: Means) -> bool {
        self.means & 1 << means.index() != 0
    }

    pub fn has(self, element: Element) -> bool {
        self.elements & 1 << element.index() != 0
    }
}
