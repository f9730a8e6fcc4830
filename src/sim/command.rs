//! What an actor can be told to do, and why it may be refused.

use crate::grid::{Dir, Point};
use crate::rules::{Arrangement, Element, MOST_HEROES, Potion, Status, Ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Step(Dir),
    Strike(Dir),
    Roll(Dir),
    Use {
        slot: usize,
        aim: Aim,
    },
    Heal,
    Brew {
        slot: usize,
        potion: Potion,
    },
    Wait(Ticks),
    /// Throws it, or recalls it.
    Orb(Aim),
    /// One of the charms or catalysts on offer, or else one of the deals.
    Choose(usize),
    /// Moves catalysts between sockets. Any that are left out are kept.
    Arrange(Arrangement),
    /// To the squad, until the room is left.
    Order(Order),
}

/// One tick's, for each hero in their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Commands(pub [Option<Command>; MOST_HEROES]);

impl Commands {
    pub fn any(self) -> bool {
        self != Self::default()
    }
}

/// For the first hero.
impl From<Option<Command>> for Commands {
    fn from(command: Option<Command>) -> Self {
        Self(std::array::from_fn(|hero| command.filter(|_| hero == 0)))
    }
}

/// With none, each ally goes for whoever is nearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// They fight only those who come near a hero.
    WithMe,
    Hold,
    /// An enemy's place among the room's actors.
    ThatOne(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Ahead,
    Along(Dir),
    At(Point),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Busy,
    Blocked,
    Pit,
    Held(Status),
    Cooldown(Ticks),
    EmptySlot,
    NoHealing,
    NoOrb,
    NoOffer,
    NoCoins,
    SoldOut,
    SquadFull,
    InAFight,
    NoSocket,
    TooWeak,
    NoSquad,
    Lacks(Element),
}

impl Refusal {
    pub fn id(self) -> &'static str {
        match self {
            Self::Busy => "busy",
            Self::Blocked | Self::Pit => "blocked",
            Self::Held(_) => "status",
            Self::Cooldown(_) => "cooldown",
            Self::EmptySlot => "empty_slot",
            Self::NoHealing => "no_healing",
            Self::NoOrb => "no_orb",
            Self::NoOffer => "no_offer",
            Self::NoCoins => "no_coins",
            Self::SoldOut => "sold_out",
            Self::SquadFull => "squad_full",
            Self::InAFight => "in_a_fight",
            Self::NoSocket => "no_socket",
            Self::TooWeak => "too_weak",
            Self::NoSquad => "no_squad",
            Self::Lacks(_) => "no_ingredient",
        }
    }
}
