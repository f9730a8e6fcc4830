//! What there is to hear.

use crate::rules::Id;
use crate::sim::{Event, Side, Source, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cue {
    Hit,
    /// One for each ingredient of a potion, by its place.
    Burst(usize),
    Reaction,
    /// A new mark covers the player.
    Mark,
    Hurt,
    Kill {
        /// Steps up the scale.
        note: usize,
    },
}

impl Cue {
    pub fn of(view: View, event: &Event) -> impl Iterator<Item = Self> {
        let ingredients = if let Event::Burst { potion, .. } = event { Some(potion.pair.elements()) } else { None };
        ingredients.into_iter().flatten().map(|it| Self::Burst(it.index())).chain(Self::of_a_blow(view, event))
    }

    fn of_a_blow(view: View, event: &Event) -> Option<Self> {
        let is_hostile = |source: Source| source.actor() != Some(view.player().id);
        let is_a_friend = |id| view.side(id) == Side::Player;
        Some(match *event {
            Event::Marked { source, ref tiles, .. }
                if !source.actor().is_some_and(is_a_friend) && tiles.contains(&view.player().body.at) =>
            {
                Self::Mark
            }
            Event::Damaged { target, source, .. } if view.is_the_player(target) && source.is_hit() => Self::Hurt,
            Event::Damaged { source, .. } if !is_hostile(source) => Self::Hit,
            Event::Reacted { .. } => Self::Reaction,
            Event::Died { target } if !is_a_friend(target) => {
                Self::Kill { note: (view.hero().combo().hits.max(1) as u64).pow(2).ilog2() as usize }
            }
            _ => return None,
        })
    }

    /// A bell has one note, so it is kept for what matters most.
    pub fn rings_the_bell(self) -> bool {
        self >= Self::Hurt
    }
}
