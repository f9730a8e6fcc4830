//! What an actor can be told to do, and the one check of whether it may.

use super::actor::ActorId;
use super::room::Passage;
use super::world::World;
use crate::grid::{Dir, Point};
use crate::rules::{Class, Element, Potion, Status, StatusRule, Ticks};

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
    /// One of the charms on offer, or else one of the deals.
    Choose(usize),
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
            Self::Lacks(_) => "no_ingredient",
        }
    }
}

impl World {
    /// A step into a foe is a strike.
    pub(super) fn meaning(&self, id: ActorId, command: Command) -> Command {
        match command {
            Command::Step(dir) if !self.foes_on(self[id].side, self[id].body.shifted(dir).tiles()).is_empty() => {
                Command::Strike(dir)
            }
            _ => command,
        }
    }

    /// Where a command comes among moves of equal Speed. A swap has no class: it goes before them all.
    pub(super) fn class_of(&self, id: ActorId, command: Command) -> Option<Class> {
        match self.meaning(id, command) {
            Command::Roll(_) | Command::Brew { .. } | Command::Choose(_) => None,
            Command::Step(dir) if self.trading_partner(id, self[id].body, dir).is_some() => None,
            Command::Heal => Some(Class::Heal),
            Command::Use { slot, .. } if self.potion_in(slot).is_ok_and(|potion| !potion.vial.is_attack()) => {
                Some(Class::Buff)
            }
            Command::Use { .. } | Command::Strike(_) | Command::Orb(_) => Some(Class::Attack),
            Command::Step(_) | Command::Wait(_) => Some(Class::Step),
        }
    }

    pub(super) fn potion_in(&self, slot: usize) -> Result<Potion, Refusal> {
        self.belt.potions.get(slot).copied().flatten().ok_or(Refusal::EmptySlot)
    }

    /// Whether an actor, once free, may do this. The interface, the enemies and the executor all ask here.
    pub(super) fn check(&self, id: ActorId, command: Command) -> Result<(), Refusal> {
        let actor = &self[id];
        let unless = |effect: fn(&StatusRule) -> bool| {
            actor.status_that(&self.rules, effect).map_or(Ok(()), |status| Err(Refusal::Held(status)))
        };
        let cooled = |ends| match self.now.until(ends) {
            Ticks(0) => Ok(()),
            left => Err(Refusal::Cooldown(left)),
        };
        if !matches!(command, Command::Wait(_)) {
            unless(|effect| effect.stops_everything)?;
        }
        match self.meaning(id, command) {
            Command::Wait(_) => Ok(()),
            Command::Step(dir) => {
                unless(|effect| effect.movement.0 == 0)?;
                match self.step_passage(id, actor.body, dir) {
                    Passage::Open => Ok(()),
                    Passage::Pit if actor.is_airborne(&self.rules) => Ok(()),
                    Passage::Pit => Err(Refusal::Pit),
                    Passage::Solid | Passage::Taken => Err(Refusal::Blocked),
                }
            }
            Command::Strike(_) => unless(|effect| effect.stops_attacks),
            Command::Roll(dir) => {
                unless(|effect| effect.movement.0 == 0)?;
                cooled(actor.roll_ready)?;
                self.roll_landing(id, actor.body, dir).map(drop).ok_or(Refusal::Blocked)
            }
            Command::Use { slot, .. } => {
                if self.potion_in(slot)?.vial.is_attack() {
                    unless(|effect| effect.stops_attacks)?;
                }
                cooled(self.belt.cooldown(slot).ends)
            }
            Command::Orb(_) if self.orb_is_in_hand() => unless(|effect| effect.stops_attacks),
            Command::Orb(_) => self.orb.map(drop).ok_or(Refusal::NoOrb),
            Command::Choose(choice) if self.offer().is_empty() => self.check_deal(choice),
            Command::Choose(choice) => self.offer().get(choice).map(drop).ok_or(Refusal::NoOffer),
            Command::Heal if self.belt.healing == 0 => Err(Refusal::NoHealing),
            Command::Heal => Ok(()),
            Command::Brew { slot, potion } => {
                self.belt.potions.get(slot).ok_or(Refusal::EmptySlot)?;
                let lacking = potion.pair.elements().into_iter().find(|one| !self.belt.ingredients.contains(one));
                lacking.map_or(Ok(()), |element| Err(Refusal::Lacks(element)))
            }
        }
    }
}
