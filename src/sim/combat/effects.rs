//! What triggers and moves do.

use super::splash::{Splash, Struck, strike_all};
use super::traits::Context;
use super::{damage, interrupt, knockback, sight, status, telegraph, terrain};
use crate::dungeon::Spawn;
use crate::grid::{Dir, Point, Square, line};
use crate::rules::{
    Bearer, Edits, Effect, Hit, Kind, Percent, Potion, STRONGEST, StatusApplication, Ticks, Vial, Whom,
};
use crate::sim::actor::{ActorId, Dose, Side};
use crate::sim::event::{Event, Source};
use crate::sim::room::{Entrant, Form, Mark, Then, Until, Waiting};
use crate::sim::world::World;

/// How far from its parent something spawned looks for a tile.
const SPAWN_RADIUS: i32 = 5;

/// `times` multiplies amounts.
pub fn apply_all(world: &mut World, effects: &[Effect], to: Option<Whom>, times: i32, by: Bearer, context: &Context) {
    for effect in effects {
        let usual = match effect {
            Effect::Splash(_) | Effect::Burst(_) | Effect::Pour(_) | Effect::Shards { .. }
                if context.victim.is_none() =>
            {
                Whom::Holder
            }
            _ if effect.falls_on_the_victim() => Whom::Victim,
            _ => Whom::Holder,
        };
        for id in those_meant(world, to.unwrap_or(usual), context) {
            apply(world, effect, id, times, by, context);
        }
    }
}

fn those_meant(world: &World, whom: Whom, context: &Context) -> Vec<ActorId> {
    let holder = &world[context.holder];
    let near = |side: Side, middle: ActorId, radius: i32| -> Vec<ActorId> {
        let within = world.room().living(side).filter(|other| other.body.gap_to(world[middle].body) <= radius);
        within.map(|other| other.id).filter(|&other| other != middle).collect()
    };
    match whom {
        Whom::Holder => vec![holder.id],
        Whom::Victim => context.victim.into_iter().collect(),
        Whom::Foes(radius) => near(holder.side.other(), holder.id, radius.0),
        Whom::Comrades(radius) => near(holder.side, holder.id, radius.0),
        Whom::RoundVictim(radius) => context.victim.map_or(Vec::new(), |id| near(holder.side.other(), id, radius.0)),
        Whom::FoesInFog => {
            let foes = world.room().living(holder.side.other());
            foes.filter(|foe| sight::is_in_a_cloud(world, foe)).map(|foe| foe.id).collect()
        }
    }
}

fn apply(world: &mut World, effect: &Effect, id: ActorId, times: i32, by: Bearer, context: &Context) {
    let (holder, now, body) = (context.holder, world.now(), world[id].body);
    let last_brew = |id: ActorId| world[world.as_hero(id)?].belt().last_brew();
    let brew = context.brew.or_else(|| last_brew(holder)).or_else(|| last_brew(world.room().nearest_hero(body).id));
    match (effect, brew, world.as_hero(id)) {
        (&Effect::Inflict(inflicted), ..) => status::apply_usual(world, id, inflicted),
        (&Effect::Cure(cured), ..) => status::cure(world, id, cured),
        (Effect::Wound(amount), ..) => damage::raw(world, id, amount.0 * times, Source::Trait(by)),
        (Effect::Maim(share), ..) => {
            damage::raw(world, id, Percent(share.0).of_damage(world[id].full_health), Source::Trait(by))
        }
        (Effect::Heal(amount), ..) => damage::mend_by_a_trait(world, id, amount.0 * times),
        (Effect::Shield(count), ..) => shield(world, id, count.0 * times),
        (Effect::Rally(more), ..) => world.actor_mut(id).attack = (world[id].attack + more.0).min(STRONGEST),
        (Effect::Spread(radius), ..) => spread_statuses(world, id, radius.0),
        (Effect::Splash(radius), Some(brew), _) => splash_round(world, holder, id, brew.as_coating(), radius.0),
        (&Effect::Burst(strength), Some(brew), _) => {
            pour_on(world, id, Potion { vial: Vial::SmallBomb, ..brew }, Percent(strength.0 * times), context)
        }
        (&Effect::Pour(potion), ..) => pour_on(world, id, potion, Percent(Percent::WHOLE.0 * times), context),
        (&Effect::Shards { damage, element }, ..) => {
            loose_shards(world, Source::Effect(Some(holder), by), body, &Hit::plain(element, damage.0 * times))
        }
        (Effect::Pull(tiles), ..) => knockback::gather(world, vec![id], world[holder].body, tiles.0),
        (Effect::Push(tiles), ..) => {
            let splash = Splash::round(Source::Trait(by), world[holder].body, world[holder].facing);
            knockback::push_all(world, splash, &[Struck::as_it_stands(world, id)], tiles.0);
        }
        (Effect::Become(kind), ..) => world.actor_mut(id).becomes = Some(kind.get()),
        (Effect::Spawn(kind), ..) => spawn_beside(world, id, kind.get()),
        (Effect::Leave { terrain: left, zone, radius }, ..) => {
            let tiles = world.room().blast(body, radius.0);
            if let Some(left) = left {
                terrain::cover_bare_floor(world, &tiles, left.get());
            }
            if let Some(zone) = *zone {
                world.room_mut().lay_zone(zone, &tiles, now);
            }
        }
        (&Effect::Explode { damage, radius, after, status }, ..) => {
            let application = status.map(|status| world.rules().chemistry.usual_application(status));
            let hit = Hit { applications: application.into_iter().collect(), ..Hit::plain(None, damage.0) };
            let (tiles, lands) = (world.room().blast(body, radius.0), now + telegraph::long_enough(world, after));
            telegraph::show_fairly(world, vec![Mark::new(Source::Effect(None, by), Form::Bolt, tiles, lands, hit)]);
        }
        (Effect::Mimic, Some(brew), _) => world.actor_mut(id).proof = Some(brew.pair),
        (Effect::Blink, ..) => blink_to_a_foe(world, id),
        (Effect::TradePlaces, ..) => trade_places(world, id, context.at.unwrap_or(body.at)),
        (Effect::Trail, Some(brew), _) => {
            let way: Vec<Point> = context.at.into_iter().flat_map(|from| line(body.at, from)).collect();
            world.room_mut().lay_trail(brew.as_coating(), &way, now);
        }
        (&Effect::Recharge(ticks), _, Some(hero)) => world.hero_mut(hero).belt_mut().recharge(ticks * times as usize),
        (Effect::Refund, _, Some(hero)) => world.hero_mut(hero).belt_mut().refund(),
        (Effect::ReadyRoll, ..) => world.actor_mut(id).roll_ready = world[id].roll_ready.min(now),
        // There is no brew in hand, or no belt.
        (Effect::Splash(_) | Effect::Burst(_) | Effect::Mimic | Effect::Trail, None, _) => {}
        (Effect::Recharge(_) | Effect::Refund, _, None) => {}
    }
}

/// The last potion to reach someone, if that was not long ago.
pub fn dose_on(world: &World, id: ActorId) -> Option<Dose> {
    let (dose, since) = world[id].last_dose?;
    (world.now() <= since + world.rules().catalysts.stages.remembered).then_some(dose)
}

/// It is a child of whatever last reached that body, so that bursts which set each other off run out of generations.
fn pour_on(world: &mut World, id: ActorId, potion: Potion, strength: Percent, context: &Context) {
    // Only a hero's potions may fall unmarked.
    if world[context.holder].side != Side::Player {
        return;
    }
    let parent = context.dose.unwrap_or(Dose::plain(context.holder, potion));
    let generation = dose_on(world, id).map_or(0, |dose| dose.generation).max(parent.generation);
    let edits = Edits { strength: parent.edits.strength, ..Edits::default() };
    let dose = Dose { potion, generation, ..parent }.child(edits).weakened(strength);
    let until = Until::Tick(world.now() + world.rules().catalysts.stages.child_after);
    let waiting = Waiting::new(dose, world[id].body.middle(), world[context.holder].facing, until, Then::LandOn(id));
    world.room_mut().add_waiting(waiting);
}

fn shield(world: &mut World, id: ActorId, up_to: i32) {
    let mut more = (up_to - world[id].shields).max(0);
    if let Some((hero, pace)) = world.as_hero(id).zip(world.pace()) {
        let most = pace.most_shields.0;
        more = world.hero_mut(hero).allowance_mut().take_shields(more, most);
    }
    world.actor_mut(id).shields += more;
}

fn spread_statuses(world: &mut World, from: ActorId, radius: i32) {
    let held = world[from].statuses.iter().filter(|held| !world.rules().status(held.status).own);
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
    if world[owner].side != Side::Player {
        return;
    }
    let (centre, hit) = (world[middle].body, world.rules().recipe(brew).hit.clone());
    let splash = Splash::round(Source::Potion(owner, brew), centre, world[owner].facing);
    let tiles = world.room().blast(centre, radius);
    world.emit(Event::Burst { potion: brew, centre: centre.at, tiles: tiles.clone() });
    let struck = strike_all(world, splash, &world.room().foes_on(world[owner].side, tiles), &hit);
    knockback::push_all(world, splash, &struck, hit.knockback);
}

fn loose_shards(world: &mut World, source: Source, from: Square, hit: &Hit) {
    let is_hostile = source.actor().is_some_and(|owner| world[owner].is_an_enemy());
    let fired = world.now() + if is_hostile { telegraph::long_enough(world, Ticks::ONE) } else { Ticks::ONE };
    let (range, mut marks) = (world.rules().catalysts.stages.shard_range.0 as usize, Vec::new());
    for dir in Dir::ALL {
        let way = world.room().flight(from.middle(), dir.offset()).filter(|&tile| !from.contains(tile));
        let way: Vec<Point> = way.take(range).collect();
        marks.extend(world.room_mut().new_missile(source, &way, fired, Ticks::ONE, hit));
    }
    telegraph::show_fairly(world, marks);
}

/// An enemy comes in on a marked tile and is worth nothing, so that it cannot be farmed.
fn spawn_beside(world: &mut World, id: ActorId, kind: Kind) {
    let (parent, room, now) = (&world[id], world.room(), world.now());
    if room.living(parent.side).count() + room.fight().arrivals().len() >= world.rules().combat.limits.wave.0 as usize {
        return;
    }
    if parent.is_an_enemy() {
        let spawn = Spawn { level: parent.level, ..kind.into() };
        let (body, tiles) = (parent.body, room.blast(parent.body, SPAWN_RADIUS));
        world.room_mut().call_beside(body, Entrant::New { spawn, modifier: None, worth: Percent(0) }, 1, tiles, now);
    } else if let Some(at) = room.tile_beside(id).filter(|_| world.rules().bestiary[kind].size == 1 && !room.is_full())
    {
        let actor = world.add_actor(kind, at, Side::Player);
        world.emit(Event::Joined { actor });
    }
}

fn blink_to_a_foe(world: &mut World, id: ActorId) {
    let (room, body) = (world.room(), world[id].body);
    let Some(foe) = room.nearest_foe(world[id].side, body).map(|foe| world[foe].body) else { return };
    let sides = foe.grown(1).rim().filter(|&at| room.is_clear_for(Some(id), body.moved_to(at)));
    if let Some(at) = sides.min_by_key(|at| at.distance_squared(body.at)).filter(|_| foe.gap_to(body) > 1) {
        move_at_once(world, id, at);
    }
}

/// Whoever is there and small enough goes the other way.
fn trade_places(world: &mut World, id: ActorId, with: Point) {
    let (room, body) = (world.room(), world[id].body);
    let other = room.occupant(with).filter(|&other| {
        world[other].body.size == body.size && !world[other].is_a_boss(world.rules()) && room.terrain(with).is_safe()
    });
    match other {
        _ if world[id].is_anchored(world.rules()) || !world[id].is_alive() => {}
        Some(other) => {
            world.room_mut().place(other, body.at);
            world.emit(Event::Dashed { actor: other, from: with });
            interrupt::interrupt(world, other);
            move_at_once(world, id, with);
        }
        None => {
            if let Some(at) = room.nearest_clear(Some(id), body.moved_to(with)) {
                move_at_once(world, id, at);
            }
        }
    }
}

/// A hero had no say in where, so they come out of it with their moment of immunity.
fn move_at_once(world: &mut World, id: ActorId, to: Point) {
    if world[id].is_alive() && !world[id].is_anchored(world.rules()) {
        knockback::dash(world, id, to);
        interrupt::interrupt(world, id);
        if world[id].is_a_hero() {
            world.actor_mut(id).immune_until = world.now() + world.rules().bestiary[world[id].kind].immunity;
        }
    }
}

/// It is done between ticks, so that no event or mark is left naming a move of the old kind.
pub fn change_kinds(world: &mut World) {
    for id in world.room().active_ids() {
        let Some(kind) = world.actor_mut(id).becomes.take() else { continue };
        let (rules, was) = (world.shared_rules(), world[id].kind);
        if world[id].is_alive() && !world[id].is_a_hero() && rules.bestiary[kind].size == world[id].body.size {
            interrupt::interrupt(world, id);
            world.room_mut().take_marks(|mark| matches!(mark.source, Source::Move(owner, _) if owner == id));
            world.actor_mut(id).change_kind(&rules, kind);
            world.emit(Event::Became { actor: id, was });
        }
    }
}
