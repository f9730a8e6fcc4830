//! Charms and the combo at work. Triggers are read off the tick's own events, so a hit that was refused, which reports
//! no damage, can never pay.

use super::splash::{Splash, strike_all};
use super::{damage, knockback, status};
use crate::grid::{Point, line};
use crate::rules::{CharmId, Effect, Potion, StatusApplication, Trigger};
use crate::sim::actor::{ActorId, Side};
use crate::sim::event::{Event, Source};
use crate::sim::hero::HeroId;
use crate::sim::world::World;

/// What a trigger knows.
#[derive(Clone, Copy)]
enum About {
    Nothing,
    Victim(ActorId),
    RollFrom(Point),
    Brew(Potion),
}

/// Goes through the events that charms have not seen yet, and those that they bring about.
pub fn run_triggers(world: &mut World) {
    while world.room().leader().is_alive()
        && let Some(event) = world.next_unseen_event()
    {
        let (actor, on, about) = match event {
            Event::Damaged { target, amount, source, is_critical, .. } if source.is_hit() => {
                answer_a_hit(world, target, amount, source, is_critical);
                continue;
            }
            Event::Died { target } if world[target].is_an_enemy() => (None, Trigger::Kill, About::Victim(target)),
            Event::Reacted { target, .. } if world[target].is_an_enemy() => {
                (None, Trigger::Reaction, About::Victim(target))
            }
            Event::WaveCalled => (None, Trigger::Wave, About::Nothing),
            Event::Rolled { actor, from } => (Some(actor), Trigger::Roll, About::RollFrom(from)),
            Event::Dodged { actor } => (Some(actor), Trigger::Dodge, About::Nothing),
            Event::Brewed { actor, potion, .. } => (Some(actor), Trigger::Brew, About::Brew(potion)),
            Event::TierReached { actor } => (Some(actor), Trigger::Tier, About::Nothing),
            _ => continue,
        };
        // What is nobody's doing in particular is every hero's.
        for hero in world.living_heroes().into_iter().filter(|hero| actor.is_none_or(|actor| actor == hero.actor())) {
            trigger(world, hero, on, about);
        }
    }
}

fn answer_a_hit(world: &mut World, target: ActorId, amount: i32, source: Source, is_critical: bool) {
    let living_hero = |id: ActorId| world.as_hero(id).filter(|_| world[id].is_alive());
    if let Some(hero) = living_hero(target) {
        let (state, actor) = world.hero_and_actor(hero);
        state.break_combo(actor);
        trigger(world, hero, Trigger::Hurt, source.actor().map_or(About::Nothing, About::Victim));
    } else if let Some(hero) = source.actor().and_then(living_hero) {
        let now = world.now();
        let (state, actor) = world.hero_and_actor(hero);
        if state.extend_combo(actor, now) {
            world.emit(Event::TierReached { actor: hero.actor() });
        }
        let stolen = world.hero_mut(hero).steal_life(amount);
        damage::mend(world, hero.actor(), stolen);
        let kind = if matches!(source, Source::Blade(_)) { Trigger::Strike } else { Trigger::PotionHit };
        for on in [Trigger::Hit, kind].into_iter().chain(is_critical.then_some(Trigger::Critical)) {
            trigger(world, hero, on, About::Victim(target));
        }
    }
}

/// More of one charm multiply its chance if it has one, and otherwise its amount.
fn trigger(world: &mut World, hero: HeroId, on: Trigger, about: About) {
    let rules = world.shared_rules();
    for index in 0..world[hero].charms().len() {
        let (earlier, charm) = (&world[hero].charms()[..index], world[hero].charms()[index]);
        let Some(when) = rules.charms[charm].when.as_ref().filter(|when| when.on == on && !earlier.contains(&charm))
        else {
            continue;
        };
        let count = world[hero].count_of(charm);
        if when.victim_has.is_none_or(|status| matches!(about, About::Victim(victim) if world[victim].has(status)))
            && when.chance.is_none_or(|chance| world.room_mut().luck().chance(chance.0 * count))
        {
            take_effect(world, hero, charm, when.does, if when.chance.is_some() { 1 } else { count }, about);
        }
    }
}

fn take_effect(world: &mut World, hero: HeroId, charm: CharmId, effect: Effect, times: i32, about: About) {
    let (you, now) = (hero.actor(), world.now());
    let brew = if let About::Brew(potion) = about { Some(potion) } else { world[hero].belt().last_brew() };
    match (effect, about, brew.map(Potion::as_coating)) {
        (Effect::Inflict(inflicted), About::Victim(victim), _) => status::apply_usual(world, victim, inflicted),
        (Effect::Wound(amount), About::Victim(victim), _) => {
            damage::raw(world, victim, amount.0 * times, Source::Charm(charm))
        }
        (Effect::Spread(radius), About::Victim(victim), _) => spread_statuses(world, victim, radius.0),
        (Effect::Splash(radius), About::Victim(victim), Some(brew)) => splash_round(world, you, victim, brew, radius.0),
        (Effect::Splash(radius), _, Some(brew)) => splash_round(world, you, you, brew, radius.0),
        (Effect::Trail, About::RollFrom(from), Some(brew)) => {
            let way: Vec<Point> = line(world[you].body.at, from).collect();
            world.room_mut().lay_trail(brew, &way, now);
        }
        (Effect::Heal(amount), ..) => damage::mend(world, you, amount.0 * times),
        (Effect::Shield(count), ..) => world.actor_mut(you).shields = world[you].shields.max(count.0 * times),
        (Effect::Recharge(ticks), ..) => world.hero_mut(hero).belt_mut().recharge(ticks * times as usize),
        // It has no victim or brew to work with.
        (Effect::Inflict(_) | Effect::Wound(_) | Effect::Spread(_) | Effect::Splash(_) | Effect::Trail, ..) => {}
    }
}

fn spread_statuses(world: &mut World, from: ActorId, radius: i32) {
    let held = world[from].statuses.iter();
    let left: Vec<_> =
        held.map(|held| StatusApplication { status: held.status, lasts: world.now().until(held.ends) }).collect();
    let near = world.room().foes_on(Side::Player, world.room().blast(world[from].body, radius));
    for other in near.into_iter().filter(|&other| other != from) {
        for &application in &left {
            status::apply(world, other, application);
        }
    }
}

fn splash_round(world: &mut World, owner: ActorId, middle: ActorId, brew: Potion, radius: i32) {
    let (centre, hit) = (world[middle].body, world.rules().recipe(brew).hit.clone());
    let splash = Splash::round(Source::Potion(owner, brew), centre, world[owner].facing);
    let tiles = world.room().blast(centre, radius);
    world.emit(Event::Burst { potion: brew, centre: centre.at, tiles: tiles.clone() });
    let struck = strike_all(world, splash, &world.room().foes_on(world[owner].side, tiles), &hit);
    knockback::push_all(world, splash, &struck, hit.knockback);
}
