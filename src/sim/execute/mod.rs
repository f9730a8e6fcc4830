//! Carrying out a command. It takes effect on its first tick, and then keeps the actor busy.

mod check;

pub use check::{check, class_of};

use crate::grid::Dir;
use crate::rules::{Boost, Percent, Ticks};
use crate::sim::actor::ActorId;
use crate::sim::combat::interrupt::interrupt;
use crate::sim::combat::{blade, bomb, damage, knockback, launch, orb, sight};
use crate::sim::command::{Aim, Command};
use crate::sim::deals;
use crate::sim::event::Event;
use crate::sim::hero::HeroId;
use crate::sim::run::offers;
use crate::sim::world::World;

pub fn execute(world: &mut World, id: ActorId, command: Command) {
    let busy = match check(world, id, command) {
        Ok(()) => carry_out(world, id, check::meaning(world, id, command)),
        Err(why) => {
            world.emit(Event::Refused { actor: id, why });
            Ticks::ONE
        }
    };
    world.actor_mut(id).free_at = world.now() + busy;
}

/// Returns how long it takes.
fn carry_out(world: &mut World, id: ActorId, command: Command) -> Ticks {
    let rules = world.shared_rules();
    let busy = &rules.combat.busy;
    match (command, world.as_hero(id)) {
        (Command::Wait(ticks), _) => ticks.max(Ticks::ONE),
        (Command::Step(dir), _) => step(world, id, dir),
        (Command::Strike(dir), _) => {
            let time = world[id].attack_time(&rules, busy.melee);
            blade::strike(world, id, dir);
            sight::reveal(world, id);
            time
        }
        // The check lets none of the rest through for anyone but a hero.
        (_, None) => Ticks::ONE,
        (Command::Roll(dir), Some(hero)) => {
            roll(world, hero, dir);
            busy.roll
        }
        (Command::Use { slot, aim }, Some(hero)) => use_slot(world, hero, slot, aim),
        (Command::Orb(aim), Some(hero)) => {
            let time = if world[hero].holds_the_orb() { world[id].attack_time(&rules, busy.orb) } else { busy.orb };
            orb::throw_or_recall(world, hero, aim);
            sight::reveal(world, id);
            time
        }
        (Command::Choose(choice), Some(hero)) => {
            match (offers::on_offer(world, hero).get(choice), offers::catalysts_on_offer(world, hero).get(choice)) {
                (Some(&charm), _) => offers::open_the_chest(world, hero, charm),
                (_, Some(&catalyst)) => offers::take_catalyst(world, hero, catalyst),
                (None, None) => deals::make(world, hero, choice),
            }
            Ticks::ONE
        }
        (Command::Arrange(arrangement), Some(hero)) => {
            world.hero_mut(hero).belt_mut().arrange(arrangement);
            Ticks::ONE
        }
        (Command::Order(order), Some(_)) => {
            world.room_mut().give_order(order);
            Ticks::ONE
        }
        (Command::Heal, Some(hero)) => {
            world.hero_mut(hero).belt_mut().add_healing(-1);
            damage::heal(world, id, (rules.combat.healing.restores + world[hero].boost(Boost::Healing)).max(0));
            busy.potion
        }
        (Command::Brew { slot, potion }, Some(hero)) => {
            world.hero_mut(hero).belt_mut().brew(slot, potion);
            world.emit(Event::Brewed { actor: id, slot, potion });
            busy.brew
        }
    }
}

fn step(world: &mut World, id: ActorId, dir: Dir) -> Ticks {
    let (rules, body) = (world.rules(), world[id].body);
    let (time, carry) = world[id].step_time(rules, world.now());
    let turns_slowly = rules.bestiary[world[id].kind].turns_every.is_some();
    if let Some(ally) = world.room().trading_partner(id, body, dir) {
        world.room_mut().place(ally, body.at);
        interrupt(world, ally);
    }
    world.room_mut().place(id, body.at + dir);
    world.actor_mut(id).stepped_at = world.now();
    let actor = world.actor_mut(id);
    (actor.facing, actor.carry) = (if turns_slowly { actor.facing } else { dir }, carry);
    time
}

fn roll(world: &mut World, hero: HeroId, dir: Dir) {
    let (id, now) = (hero.actor(), world.now());
    if let Some(landing) = world.roll_landing(id, world[id].body, dir) {
        world.emit(Event::Rolled { actor: id, from: world[id].body.at });
        knockback::dash(world, id, landing);
    }
    let (over, ready) = (now + world.rules().combat.busy.roll, now + world[hero].roll_cooldown());
    let actor = world.actor_mut(id);
    (actor.facing, actor.rolling_until, actor.roll_ready, actor.has_dodged) = (dir, over, ready, false);
}

fn use_slot(world: &mut World, hero: HeroId, slot: usize, aim: Aim) -> Ticks {
    let (id, now, usual) = (hero.actor(), world.now(), world.rules().combat.busy.potion);
    let Ok(used) = world[hero].belt().potion_in(slot) else { return usual };
    let time = if used.vial.is_bomb() { world[id].attack_time(world.rules(), usual) } else { usual };
    if world.heat().stale_brew != Percent::WHOLE {
        world.hero_mut(hero).habits_mut().note(used.pair);
    }
    let dose = launch::dose_from(world, hero, slot, used);
    let cooldown = launch::cooldown_of(world, hero, &dose);
    world.hero_mut(hero).belt_mut().start_cooldown(slot, now, cooldown);
    world.actor_mut(id).facing = bomb::heading(&world[id], aim);
    launch::launch(world, dose, aim);
    if used.vial.is_attack() {
        sight::reveal(world, id);
    }
    time
}
