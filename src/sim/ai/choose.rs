//! Choosing a move and beginning its wind-up.

use smallvec::SmallVec;

use super::aim::{self, PlannedMove};
use super::senses::{Intent, can_aim, cloud_hides_target, goal, intent, target};
use crate::rng::Stream;
use crate::rules::{Move, MoveId, Pace, STRONGEST, Shape, Tick, Ticks};
use crate::sim::actor::{Actor, ActorId, Side, WindUp};
use crate::sim::cause::Cause;
use crate::sim::combat::traits::{self, Context};
use crate::sim::combat::{interrupt, telegraph, terrain};
use crate::sim::command::Order;
use crate::sim::event::Event;
use crate::sim::room::Mark;
use crate::sim::world::World;

pub fn begin_wind_ups(world: &mut World) {
    if !world.room().active().any(|actor| actor.is_alive() && actor.ai().is_some()) {
        return;
    }
    let rules = world.shared_rules();
    let is_ordinary = |actor: &Actor| actor.is_an_enemy() && !actor.is_a_boss(&rules);
    let squad: SmallVec<[ActorId; 8]> = world.room().living(Side::Player).map(|actor| actor.id).collect();
    let mut attackers =
        world.room().active().filter(|actor| is_ordinary(actor) && actor.wind_up().is_some()).count() as i32;
    let patience =
        world.pace().map(|pace| [pace.restless.after, pace.restless.boss_after].map(|it| patience(world, it)));
    for id in world.room().active_ids() {
        if world[id].is_alive() && world[id].ai().is_some() {
            pick_target(world, id, &squad);
            enter_next_phase(world, id);
            if let Some(patience) = patience {
                grow_restless(world, id, patience[usize::from(world[id].is_a_boss(&rules))]);
            }
            withdraw_feint(world, id);
            turn_guard(world, id);
            // One tick early, so that a move is preferred to the step it would otherwise take.
            let is_free = world[id].free_at <= world.now() + Ticks::ONE && world[id].wind_up().is_none();
            let may_start = match is_ordinary(&world[id]) {
                true => attackers < world.difficulty().attackers + world.heat().more_attackers.0,
                false => !is_closing_in(world, id),
            };
            if is_free && wind_up(world, id, may_start) && is_ordinary(&world[id]) {
                attackers += 1;
            }
        }
    }
}

/// A decoy, or else the nearest foe, though enemies would rather have a hero than an ally who is only a little nearer.
fn pick_target(world: &mut World, id: ActorId, squad: &[ActorId]) {
    let (room, body, preference) = (world.room(), world[id].body, world.rules().ai.prefers_heroes_by.0);
    let distance = |other: &&Actor| {
        (!world.rules().bestiary[other.kind].lures, body.gap_to(other.body) - preference * i32::from(other.is_a_hero()))
    };
    let nearest = match world[id].side {
        Side::Enemy => squad.iter().map(|&other| &room[other]).min_by_key(distance),
        Side::Player => {
            let is_ordered = |enemy: &&Actor| room.order() == Some(Order::ThatOne(enemy.id.index() as u16));
            let is_fair_game = |enemy: &&Actor| {
                room.order() != Some(Order::WithMe) || room.gap_to_a_hero(enemy.body) <= world.rules().ai.follows_at.0
            };
            let enemies = || room.living(Side::Enemy);
            enemies().find(is_ordered).or_else(|| enemies().filter(is_fair_game).min_by_key(distance))
        }
    };
    let chosen = nearest.unwrap_or_else(|| room.nearest_hero(body)).id;
    if let Some(ai) = world.actor_mut(id).ai_mut() {
        ai.target = chosen;
    }
    // Otherwise it looks only as it steps.
    if world.pace().is_some() && !cloud_hides_target(world, id) {
        let seen = world[chosen].body.at;
        if let Some(ai) = world.actor_mut(id).ai_mut() {
            ai.last_seen = seen;
        }
    }
}

/// One phase a tick, so that each is announced however great the hit.
fn enter_next_phase(world: &mut World, id: ActorId) {
    if !world[id].is_a_boss(world.rules()) {
        return;
    }
    let (rules, actor) = (world.shared_rules(), &world[id]);
    let next = rules.bestiary[actor.kind].boss.as_ref().and_then(|boss| boss.phases.get(actor.phase as usize - 1));
    if let Some(phase) = next.filter(|phase| actor.health <= phase.below.of(actor.full_health)) {
        let (opening, actor) = (phase.opens_with.get(), world.actor_mut(id));
        actor.phase += 1;
        if let Some(ai) = actor.ai_mut() {
            ai.queued = Some(opening);
        }
        world.emit(Event::NewPhase { actor: id });
        for [from, to] in &phase.reshapes {
            terrain::reshape(world, from.get(), to.get());
        }
    }
}

fn patience(world: &World, usual: Ticks) -> Ticks {
    usual
        * world.progress().map(|it| it.this_level().patience).unwrap_or_default()
        * world.difficulty().windups
        * world.heat().patience
}

/// In a run, an enemy that is left standing is quicker, and hits harder and harder, so that no fight can be waited out.
fn grow_restless(world: &mut World, id: ActorId, patience: Ticks) {
    let (actor, Some(Pace { restless, .. })) = (&world[id], world.pace()) else { return };
    let Some(overdue) = actor.arrived.until(world.now()).0.checked_sub(patience.0) else { return };
    let fights = actor.is_an_enemy() && !world.rules().bestiary[actor.kind].moves.is_empty();
    if fights && overdue.is_multiple_of(restless.every.0) {
        let attack = restless.attack.of_damage(actor.attack).min(STRONGEST);
        (world.actor_mut(id).attack, world.actor_mut(id).is_restless) = (attack, true);
        if overdue == 0 {
            world.emit(Event::GrewRestless { actor: id });
        }
    }
}

/// A restless boss that is far off spends half of its time on coming nearer, or its moves would root it to the spot.
fn is_closing_in(world: &World, id: ActorId) -> bool {
    world.pace().filter(|_| world[id].is_restless).is_some_and(|pace| {
        world[id].body.gap_to(target(world, id).body) > pace.hurries_beyond.0
            && world.now().0 / pace.restless.every.0 % 2 == 1
    })
}

/// An eighth of a circle at a time, and not while it is busy with a move.
fn turn_guard(world: &mut World, id: ActorId) {
    let (actor, now) = (&world[id], world.now());
    let Some(every) = world.rules().bestiary[actor.kind].turns_every else { return };
    let (facing, wanted) = (actor.facing, actor.body.bearing_to(target(world, id).body).unwrap_or(actor.facing));
    let way = [1, -1].into_iter().find(|&way| (1..=4).any(|turns| facing.turned(way * turns) == wanted));
    let can_turn = intent(world, id) == Some(Intent::Roaming) && actor.may_attack(world.rules());
    let Some(ai) = world.actor_mut(id).ai_mut() else { return };
    match way.filter(|_| can_turn) {
        Some(way) if ai.next_turn <= now => {
            ai.next_turn = now + every;
            world.actor_mut(id).facing = facing.turned(way);
        }
        Some(_) => {}
        None => ai.next_turn = now + every,
    }
}

fn withdraw_feint(world: &mut World, id: ActorId) {
    let (now, notice) = (world.now(), world.rules().combat.marks.feint_withdrawn_before);
    if let Some(ai) = world.actor_mut(id).ai_mut()
        && let Some(wind_up) = ai.wind_up.filter(|wind_up| wind_up.is_feint && wind_up.lands <= now + notice)
    {
        ai.usage[wind_up.with.0].ready = now;
        interrupt::call_off(world, id);
        world.emit(Event::Feinted { actor: id });
        world.actor_mut(id).free_at = wind_up.lands;
    }
}

/// Returns whether it began one.
fn wind_up(world: &mut World, id: ActorId, may_start: bool) -> bool {
    let mut choices = choices(world, id, may_start);
    let Some(ai) = world.actor_mut(id).ai_mut() else { return false };
    ai.queued = None;
    if choices.is_empty() {
        return false;
    }
    let (mut dice, rules) = (ai.dice.clone(), world.shared_rules());
    let species = &rules.bestiary[world[id].kind];
    while let Some(&with) = dice.weighted(&choices, |&with| species[with].weight.max(1)) {
        if let Some(plan) = aim::plan(world, id, with, &mut dice) {
            commit(world, id, plan, dice);
            return true;
        }
        choices.retain(|&other| other != with);
    }
    false
}

fn choices(world: &World, id: ActorId, may_start: bool) -> Vec<MoveId> {
    let (rules, actor) = (world.rules(), &world[id]);
    let (species, Some(ai)) = (&rules.bestiary[actor.kind], actor.ai()) else { return Vec::new() };
    let is_possible = |with: MoveId| {
        actor.is_able_to(rules, &species[with])
            && (!species[with].shape.is_aimed() || species[with].blind || can_aim(world, id))
    };
    let is_due = |with: MoveId| {
        let usage = ai.usage[with.0];
        usage.ready <= world.now() && species[with].uses.is_none_or(|most| usage.times < most.0)
    };
    match ai.queued {
        _ if target(world, id).side == actor.side => Vec::new(),
        Some(queued) if is_possible(queued) => vec![queued],
        _ if !may_start => Vec::new(),
        _ => (0..species.moves.len())
            .map(MoveId)
            .filter(|&with| is_due(with) && is_the_moment_for(world, actor, &species[with]) && is_possible(with))
            .collect(),
    }
}

fn is_the_moment_for(world: &World, actor: &Actor, candidate: &Move) -> bool {
    candidate.weight > 0
        && (!candidate.heat || world.heat().boss_moves)
        && candidate.phase.is_none_or(|only| only.0 == actor.phase)
        && candidate.range.range().contains(&actor.body.gap_to(goal(world, actor.id)))
        && traits::holds(
            world,
            &candidate.test,
            &Context::between(actor.id, target(world, actor.id).id, Cause::default()),
        )
}

/// Has an actor begin a move, whatever it would have chosen. Returns whether it could.
pub fn demonstrate(world: &mut World, id: ActorId, with: MoveId) -> bool {
    let (rules, Some(mut dice)) = (world.shared_rules(), world[id].ai().map(|ai| ai.dice.clone())) else {
        return false;
    };
    let species = &rules.bestiary[world[id].kind];
    // There is nothing to blow up until it has been laid.
    if matches!(species[with].shape, Shape::Detonate { .. })
        && let Some(traps) = species.moves.iter().position(|other| matches!(other.shape, Shape::Traps { .. }))
        && let Some(laid) = aim::plan(world, id, MoveId(traps), &mut dice)
    {
        world.room_mut().add_marks(laid.marks.into_iter().map(|mark| Mark { released: true, lands: Tick(0), ..mark }));
    }
    aim::plan(world, id, with, &mut dice).map(|plan| commit(world, id, plan, dice)).is_some()
}

fn commit(world: &mut World, id: ActorId, PlannedMove { with, marks, lands, course }: PlannedMove, mut dice: Stream) {
    world.emit(Event::WoundUp { actor: id, with });
    let lands = lands + telegraph::show_fairly(world, marks);
    let chosen = &world.rules().bestiary[world[id].kind][with];
    let (ready, is_feint) = (world.now() + world.hastened(id, chosen.cooldown), dice.chance(chosen.feint_chance));
    let facing = world[id].body.bearing_to(goal(world, id));
    let actor = world.actor_mut(id);
    (actor.free_at, actor.facing) = (Tick(u32::MAX), facing.unwrap_or(actor.facing));
    if let Some(ai) = actor.ai_mut() {
        ai.wind_up = Some(WindUp { with, lands, course, is_feint });
        ai.usage[with.0].ready = ready;
        ai.usage[with.0].times += 1;
        ai.dice = dice;
    }
}
