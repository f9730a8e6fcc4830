//! Finding the triggers that a tick sets off, and the combo. They are read off the tick's own events, so a hit that was
//! refused, which reports no damage, can never pay. One setting off another is a longer list and never a deeper call,
//! and the list has a limit.

use smallvec::SmallVec;

use super::traits::{self, Context};
use super::{damage, effects};
use crate::grid::Point;
use crate::rules::{Bearer, Means, Moment, Potion, Ticks, Traits, Vial};
use crate::sim::actor::{ActorId, Dose, Side};
use crate::sim::cause::Cause;
use crate::sim::event::{Event, Source, Stimulus};
use crate::sim::hero::{Concern, HeroId};
use crate::sim::world::World;

/// Goes through what triggers have not seen yet, and all that they bring about.
pub fn run_triggers(world: &mut World) {
    while world.has_anything_unseen() && world.room().leader().is_alive() {
        if let Some(place) = world.next_unseen_event() {
            answer_an_event(world, place);
        } else if let Some(stimulus) = world.next_stimulus() {
            answer_a_stimulus(world, stimulus);
        } else {
            return;
        }
    }
}

fn answer_an_event(world: &mut World, place: usize) {
    let (moment, context) = match world.events()[place] {
        Event::Damaged { target, amount, source, is_critical, cause, .. } if source.is_hit() => {
            return answer_a_hit(world, target, amount, source, is_critical, cause);
        }
        Event::Died { target } => return answer_a_death(world, target),
        Event::Reacted { target, reaction } => {
            let cause = Cause::of_status(world.rules().chemistry[reaction].receives);
            return befall(world, Moment::Reaction, target, cause);
        }
        Event::Gained { target, status } => return befall(world, Moment::Gain, target, Cause::of_status(status)),
        Event::WaveCalled => {
            for hero in world.living_heroes() {
                fire(world, Moment::Wave, Context::of(hero.actor()));
            }
            return;
        }
        Event::Teamwork { actor, friend } => {
            world.add_score(world.rules().terms.party.as_ref().map_or(0, |rule| rule.teamwork_worth.0));
            for hero in world.living_heroes().filter(|hero| [actor, friend].contains(&hero.actor())) {
                reward_a_hit(world, hero, 0);
            }
            return;
        }
        Event::Arrived { actor } => return answer_an_arrival(world, actor),
        Event::Rolled { actor, from } => (Moment::Roll, Context { at: Some(from), ..Context::of(actor) }),
        Event::Dodged { actor } => (Moment::Dodge, Context::of(actor)),
        Event::TierReached { actor } => (Moment::Tier, Context::of(actor)),
        Event::Brewed { actor, potion, .. } => (Moment::Brew, with_a_potion(world, actor, potion)),
        Event::Used { actor, potion } => (Moment::Use, with_a_potion(world, actor, potion)),
        _ => return,
    };
    if world[context.holder].is_alive() {
        fire(world, moment, context);
    }
}

fn answer_a_stimulus(world: &mut World, Stimulus { moment, actor, other, cause }: Stimulus) {
    match moment {
        _ if !world[actor].is_alive() => {}
        Moment::Enter => {
            let terrain = Bearer::Terrain(world.room().terrain_id(world[actor].body.middle()));
            fire_those_of(world, terrain, 1, moment, Context::between(actor, actor, cause));
        }
        Moment::Touched | Moment::Sweep => {
            let brew = cause.brew.map(|pair| Potion { vial: Vial::SmallBomb, pair });
            fire(world, moment, Context { victim: other, cause, brew, ..Context::of(actor) });
        }
        _ => befall(world, moment, actor, cause),
    }
}

fn with_a_potion(world: &World, id: ActorId, potion: Potion) -> Context {
    Context { cause: Cause::of_potion(world.rules(), potion), brew: Some(potion), ..Context::of(id) }
}

fn facing_a_foe(world: &World, id: ActorId, cause: Cause) -> Context {
    Context { victim: world.room().nearest_foe(world[id].side, world[id].body), cause, ..Context::of(id) }
}

/// What happens to a creature is news to its own traits. If it is an enemy, it is also every hero's victim.
fn befall(world: &mut World, moment: Moment, id: ActorId, cause: Cause) {
    if !world[id].is_a_hero() && world[id].is_alive() && listens(world, id, moment) {
        fire(world, moment, facing_a_foe(world, id, cause));
    }
    if world[id].is_an_enemy() {
        tell_the_heroes(world, moment, id, cause);
    }
}

fn tell_the_heroes(world: &mut World, moment: Moment, victim: ActorId, cause: Cause) {
    for hero in world.heroes() {
        if world[hero.actor()].is_alive() {
            fire(world, moment, Context::between(hero.actor(), victim, cause));
        }
    }
}

pub fn answer_an_arrival(world: &mut World, id: ActorId) {
    if world[id].is_alive() {
        fire(world, Moment::Arrival, facing_a_foe(world, id, Cause::default()));
    }
}

fn answer_a_death(world: &mut World, id: ActorId) {
    if !world[id].left_no_body {
        fire(world, Moment::Death, facing_a_foe(world, id, Cause::default()));
    }
    if world[id].side == Side::Enemy {
        tell_the_heroes(world, Moment::Kill, id, Cause::default());
        if let Some(dose) = effects::dose_on(world, id) {
            fire_catalysts(world, Moment::Kill, dose, Some(id), world[id].body.middle());
        }
    }
}

fn answer_a_hit(world: &mut World, target: ActorId, amount: i32, source: Source, is_critical: bool, cause: Cause) {
    if world[target].is_alive() {
        if let Some(hero) = world.as_hero(target) {
            let (state, actor) = world.hero_and_actor(hero);
            state.break_combo(actor);
        }
        fire(world, Moment::Hurt, Context { victim: source.actor(), cause, ..Context::of(target) });
    }
    let Some(attacker) = source.actor().filter(|&id| world[id].is_alive()) else { return };
    if let Some(hero) = world.as_hero(attacker) {
        reward_a_hit(world, hero, amount);
    }
    let is_a_strike = matches!(source, Source::Blade(_));
    let is_coated = cause.is_by(Means::Coating) && world.rules().edition().counts_coatings_as_potions();
    let moments = [
        (Moment::Hit, true),
        (Moment::Strike, is_a_strike),
        (Moment::PotionHit, is_coated || matches!(source, Source::Potion(..) | Source::Orb(_))),
        (Moment::OrbHit, matches!(source, Source::Orb(_))),
        (Moment::Critical, is_critical),
    ];
    for (moment, _) in moments.into_iter().filter(|&(_, is_one)| is_one) {
        fire(world, moment, Context::between(attacker, target, cause));
    }
}

fn reward_a_hit(world: &mut World, hero: HeroId, amount: i32) {
    let now = world.now();
    let (state, actor) = world.hero_and_actor(hero);
    if state.extend_combo(actor, now) {
        world.emit(Event::TierReached { actor: hero.actor() });
    }
    let stolen = world.hero_mut(hero).steal_life(amount);
    damage::mend_by_a_trait(world, hero.actor(), stolen);
}

/// A timer counts from when its holder came into the room.
pub fn run_timers(world: &mut World) {
    for id in world.room().active_ids() {
        if world[id].is_alive() && listens(world, id, Moment::Timer) {
            fire(world, Moment::Timer, facing_a_foe(world, id, Cause::default()));
        }
    }
}

/// As asking each of its bearers, but a hero's build has the answer ready.
pub fn listens(world: &World, id: ActorId, moment: Moment) -> bool {
    let (rules, actor) = (world.rules(), &world[id]);
    let has_one = |traits: &Traits| traits.triggers.iter().any(|it| it.when == moment);
    world.as_hero(id).is_some_and(|hero| world[hero].build().listens_for(moment))
        || has_one(&rules.bestiary[actor.kind].traits)
        || (actor.has_variants() && actor.variants().any(|variant| has_one(&rules.variants[variant].traits)))
}

fn fire(world: &mut World, moment: Moment, context: Context) {
    if listens(world, context.holder, moment) {
        let mut bearers = SmallVec::<[_; 8]>::new();
        traits::bearers(world, &world[context.holder], Concern::Trigger(moment)).for_each(|it| bearers.push(it));
        for (bearer, count) in bearers {
            fire_those_of(world, bearer, count, moment, context);
        }
    }
}

pub fn fire_catalysts(world: &mut World, moment: Moment, dose: Dose, victim: Option<ActorId>, at: Point) {
    for catalyst in dose.catalysts.into_iter().flatten() {
        let context =
            Context { victim, at: Some(at), dose: Some(dose), ..with_a_potion(world, dose.owner, dose.potion) };
        fire_those_of(world, Bearer::Catalyst(catalyst, dose.potion.vial), 1, moment, context);
    }
}

fn fire_those_of(world: &mut World, bearer: Bearer, count: i32, moment: Moment, context: Context) {
    if bearer.triggers(world.rules()).iter().all(|trigger| trigger.when != moment) {
        return;
    }
    let (rules, now, holder) = (world.shared_rules(), world.now(), context.holder);
    let age = world[holder].arrived.until(now).0;
    for (index, trigger) in bearer.triggers(&rules).iter().enumerate().filter(|(_, trigger)| trigger.when == moment) {
        let (times, ready) = world[holder].use_of(bearer, index);
        let acts = trigger.every.is_none_or(|every| age > 0 && age.is_multiple_of(every.0 as u32))
            && trigger.limit.is_none_or(|limit| times < limit.0)
            && ready <= now
            && traits::holds(world, &trigger.test, &context)
            && trigger.chance.is_none_or(|chance| world.is_lucky(chance.0 * count));
        if !acts {
            continue;
        }
        if trigger.limit.is_some() || trigger.rests > Ticks(0) {
            world.actor_mut(holder).note_use(bearer, index, now + trigger.rests);
        }
        if trigger.says.is_some() {
            world.emit(Event::Triggered { actor: holder, bearer, trigger: index });
        }
        let times = if trigger.chance.is_some() { 1 } else { count };
        effects::apply_all(world, &trigger.effects, trigger.to, times, bearer, &context);
    }
}
