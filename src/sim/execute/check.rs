//! The one check of whether a command may be carried out. The interface, the AI and the executor all ask here.

use crate::rules::{Class, StatusRule, Ticks};
use crate::sim::actor::ActorId;
use crate::sim::command::{Command, Refusal};
use crate::sim::deals;
use crate::sim::room::Passage;
use crate::sim::run::offers;
use crate::sim::world::World;

/// A step into a foe is a strike.
pub(super) fn meaning(world: &World, id: ActorId, command: Command) -> Command {
    let is_a_foe_s = |tile| world.room().has_a_foe_on(world[id].side, tile);
    match command {
        Command::Step(dir) if world[id].body.shifted(dir).tiles().any(is_a_foe_s) => Command::Strike(dir),
        _ => command,
    }
}

/// Where a command comes among moves of equal Speed. A swap has no class: it goes before them all.
pub fn class_of(world: &World, id: ActorId, command: Command) -> Option<Class> {
    let potion_in = |slot| world[world.as_hero(id)?].belt().potion_in(slot).ok();
    match meaning(world, id, command) {
        Command::Roll(_) | Command::Brew { .. } | Command::Choose(_) | Command::Arrange(_) | Command::Order(_) => None,
        Command::Step(dir) if world.room().trading_partner(id, world[id].body, dir).is_some() => None,
        Command::Heal => Some(Class::Heal),
        Command::Use { slot, .. } if potion_in(slot).is_some_and(|potion| !potion.vial.is_attack()) => {
            Some(Class::Buff)
        }
        Command::Use { .. } | Command::Strike(_) | Command::Orb(_) => Some(Class::Attack),
        Command::Step(_) | Command::Wait(_) => Some(Class::Step),
    }
}

/// Whether an actor, once free, may do this.
pub fn check(world: &World, id: ActorId, command: Command) -> Result<(), Refusal> {
    let (rules, actor) = (world.rules(), &world[id]);
    let unless = |effect: fn(&StatusRule) -> bool| {
        actor.status_that(rules, effect).map_or(Ok(()), |status| Err(Refusal::Held(status)))
    };
    let (may_move, may_attack) = (|| unless(|effect| effect.movement.0 == 0), || unless(|effect| effect.stops_attacks));
    let cooled = |ends| match world.now().until(ends) {
        Ticks(0) => Ok(()),
        left => Err(Refusal::Cooldown(left)),
    };
    if !matches!(command, Command::Wait(_)) {
        unless(|effect| effect.stops_everything)?;
    }
    match (meaning(world, id, command), world.as_hero(id)) {
        (Command::Wait(_), _) => Ok(()),
        (Command::Step(dir), _) => {
            may_move()?;
            match world.room().step_passage(id, actor.body, dir) {
                Passage::Open => Ok(()),
                Passage::Pit if actor.is_airborne(rules) => Ok(()),
                Passage::Pit => Err(Refusal::Pit),
                Passage::Solid | Passage::Taken => Err(Refusal::Blocked),
            }
        }
        (Command::Strike(_), _) => may_attack(),
        // Only a hero has a roll, a belt and choices to make.
        (_, None) => Err(Refusal::Blocked),
        (Command::Roll(dir), Some(_)) => {
            may_move()?;
            cooled(actor.roll_ready)?;
            world.roll_landing(id, actor.body, dir).map(drop).ok_or(Refusal::Blocked)
        }
        (Command::Use { slot, .. }, Some(hero)) => {
            if world[hero].belt().potion_in(slot)?.vial.is_attack() {
                may_attack()?;
            }
            cooled(world[hero].belt().cooldown(slot).ends)
        }
        (Command::Orb(_), Some(hero)) if world[hero].holds_the_orb() => may_attack(),
        (Command::Orb(_), Some(hero)) => world[hero].orb().map(drop).ok_or(Refusal::NoOrb),
        (Command::Choose(choice), Some(hero)) => {
            match offers::on_offer(world, hero).len() + offers::catalysts_on_offer(world, hero).len() {
                0 => deals::check(world, hero, choice),
                cards => (choice < cards).then_some(()).ok_or(Refusal::NoOffer),
            }
        }
        (Command::Arrange(_), Some(_)) if world.room().fight().is_on() => Err(Refusal::InAFight),
        (Command::Arrange(wanted), Some(hero)) => {
            world[hero].belt().allows(&wanted).then_some(()).ok_or(Refusal::NoSocket)
        }
        (Command::Order(_), Some(_)) => world.room().allies().next().map(drop).ok_or(Refusal::NoSquad),
        (Command::Heal, Some(hero)) if world[hero].belt().healing() == 0 => Err(Refusal::NoHealing),
        (Command::Heal, Some(_)) => Ok(()),
        (Command::Brew { slot, potion }, Some(hero)) => {
            let belt = world[hero].belt();
            belt.potions().get(slot).ok_or(Refusal::EmptySlot)?;
            let lacking = potion.pair.elements().into_iter().find(|&one| !belt.has(one));
            lacking.map_or(Ok(()), |element| Err(Refusal::Lacks(element)))
        }
    }
}
