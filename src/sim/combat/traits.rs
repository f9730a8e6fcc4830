//! Who has which traits, whether a trait's test holds, and what traits make of damage.

use super::sight;
use crate::grid::Point;
use crate::rules::{Bearer, Count, Element, MOST_FAMILIES, Means, Percent, Potion, Scaling, Status, Test, Traits};
use crate::sim::actor::{Actor, ActorId, Dose};
use crate::sim::cause::Cause;
use crate::sim::hero::Concern;
use crate::sim::room::Entrant;
use crate::sim::world::World;

/// No build takes a hit's multiplier past this.
const LARGEST: i64 = 1_000_000;

/// All that a trait can know of the moment.
#[derive(Clone, Copy)]
pub struct Context {
    pub holder: ActorId,
    pub victim: Option<ActorId>,
    pub cause: Cause,
    /// Where the roll began, or the middle of the burst.
    pub at: Option<Point>,
    /// If not the one that was used last.
    pub brew: Option<Potion>,
    pub dose: Option<Dose>,
}

impl Context {
    pub fn of(holder: ActorId) -> Self {
        Self { holder, victim: None, cause: Cause::default(), at: None, brew: None, dose: None }
    }

    pub fn between(holder: ActorId, victim: ActorId, cause: Cause) -> Self {
        Self { victim: Some(victim), cause, ..Self::of(holder) }
    }
}

/// What gives an actor its traits, each with how many of it there are. Charms that have nothing to do with the concern
/// are left out.
pub fn bearers<'a>(world: &'a World, actor: &Actor, concern: Concern) -> impl Iterator<Item = (Bearer, i32)> + use<'a> {
    let charms = world.as_hero(actor.id).into_iter().flat_map(move |hero| world[hero].build().concerned_with(concern));
    let own = std::iter::once(Bearer::Creature(actor.kind)).chain(actor.variants().map(Bearer::Variant));
    own.map(|bearer| (bearer, 1)).chain(charms.map(|(charm, count)| (Bearer::Charm(charm), count)))
}

fn wards_of<'a>(world: &'a World, actor: &Actor) -> impl Iterator<Item = &'a Traits> + use<'a> {
    bearers(world, actor, Concern::Wards).filter_map(|(bearer, _)| bearer.traits(world.rules()))
}

pub fn is_immune(world: &World, actor: &Actor, status: Status) -> bool {
    wards_of(world, actor).any(|traits| traits.immune.contains(&status))
}

/// How much of an element gets through.
pub fn resistance(world: &World, actor: &Actor, element: Element) -> Percent {
    if actor.is_proof_against(element) {
        return Percent(0);
    }
    let shares = wards_of(world, actor).filter_map(|traits| traits.resists.get(&element));
    Percent(shares.fold(Percent::WHOLE.0, |share, by| by.of(share)))
}

pub fn holds(world: &World, test: &Test, context: &Context) -> bool {
    fn any<T: Copy>(list: &[T], is_so: impl Fn(T) -> bool) -> bool {
        list.is_empty() || list.iter().copied().any(is_so)
    }
    let (holder, cause) = (&world[context.holder], context.cause);
    let of_the_victim = |is_so: &dyn Fn(&Actor) -> bool| context.victim.is_some_and(|id| is_so(&world[id]));
    let is_below =
        |actor: &Actor, percent: i32| i64::from(actor.health) * 100 < i64::from(actor.full_health) * i64::from(percent);
    let is_in_front =
        |it: &Actor| holder.body.bearing_to(it.body).is_some_and(|side| holder.guards(world.rules(), side));
    any(&test.by, |means| cause.is_by(means))
        && !test.not_by.iter().any(|&means| cause.is_by(means))
        && any(&test.element, |element| cause.has(element))
        && any(&test.brew, |brew| cause.brew == Some(brew))
        && any(&test.status, |status| cause.status == Some(status))
        && any(&test.has, |status| holder.has(status))
        && !test.lacks.iter().any(|&status| holder.has(status))
        && any(&test.victim_has, |status| of_the_victim(&|victim| victim.has(status)))
        && !test.victim_lacks.iter().any(|&status| of_the_victim(&|victim| victim.has(status)))
        && test.within.is_none_or(|most| of_the_victim(&|victim| victim.body.gap_to(holder.body) <= most.0))
        && test.beyond.is_none_or(|least| of_the_victim(&|victim| victim.body.gap_to(holder.body) > least.0))
        && test.health_below.is_none_or(|percent| is_below(holder, percent.0))
        && test.victim_health_below.is_none_or(|percent| of_the_victim(&|victim| is_below(victim, percent.0)))
        && test.rolled.is_none_or(|ago| holder.has_rolled_within(ago, world.now()))
        && test.phase.is_none_or(|phase| holder.phase >= phase.0)
        && (!test.in_front || of_the_victim(&is_in_front))
        && (!test.in_fog || sight::is_in_a_cloud(world, holder))
        && (!test.victim_in_fog || of_the_victim(&|victim| sight::is_in_a_cloud(world, victim)))
        && (!test.victim_hides || of_the_victim(&|victim| !sight::sees(world, holder, victim)))
        && (!test.alone || is_alone(world, holder))
}

fn is_alone(world: &World, actor: &Actor) -> bool {
    let is_its_kind =
        |who| matches!(who, Entrant::New { spawn, .. } | Entrant::Raised(spawn) if spawn.kind == actor.kind);
    world.room().living(actor.side).all(|other| other.id == actor.id || other.kind != actor.kind)
        && !world.room().fight().arrivals().iter().any(|arrival| is_its_kind(arrival.who))
}

/// What the dealer's `deals` and the target's `takes` make of some damage.
pub fn scaling(world: &World, dealer: Option<ActorId>, target: ActorId, cause: Cause) -> Percent {
    scaling_by(world, dealer, target, cause, [Concern::Deals, Concern::Takes])
}

/// It is nothing just when `scaling` is, and is far quicker for a large build.
pub fn least_scaling(world: &World, dealer: Option<ActorId>, target: ActorId, cause: Cause) -> Percent {
    scaling_by(world, dealer, target, cause, [Concern::Wards; 2])
}

fn scaling_by(
    world: &World,
    dealer: Option<ActorId>,
    target: ActorId,
    cause: Cause,
    [deals, takes]: [Concern; 2],
) -> Percent {
    let taken = Context { victim: dealer, cause, ..Context::of(target) };
    let taken = product(world, &taken, takes, |traits| &traits.takes);
    let dealt = dealer.map_or(Percent::WHOLE.0.into(), |dealer| {
        product(world, &Context::between(dealer, target, cause), deals, |traits| &traits.deals)
    });
    Percent(((taken * dealt + 99) / 100).min(LARGEST) as i32)
}

/// Bonuses within a family add up, and everything else multiplies.
fn product(world: &World, context: &Context, concern: Concern, list: impl Fn(&Traits) -> &Vec<Scaling>) -> i64 {
    let (rules, whole) = (world.rules(), i64::from(Percent::WHOLE.0));
    let times = |product: i64, by: i64| ((product * by.max(0) + whole - 1) / whole).min(LARGEST);
    let (mut product, mut by_family, mut families) = (whole, [0; MOST_FAMILIES], 0);
    bearers(world, &world[context.holder], concern).for_each(|(bearer, count)| {
        for scaling in bearer.traits(rules).into_iter().flat_map(&list).filter(|it| applies(world, it, context)) {
            let more = (scaling.times.0 - Percent::WHOLE.0) * count * count_for(world, scaling, context);
            let family = if let Bearer::Charm(charm) = bearer { rules.charms[charm].family() } else { None };
            match family {
                Some(family) if more > 0 => {
                    by_family[family.index()] += more;
                    families = families.max(family.index() + 1);
                }
                _ => product = times(product, whole + i64::from(more)),
            }
        }
    });
    let bonuses = by_family[..families].iter().filter(|&&more| more > 0);
    bonuses.fold(product, |product, &more| times(product, whole + i64::from(more)))
}

fn applies(world: &World, scaling: &Scaling, context: &Context) -> bool {
    let is_raw = context.cause.is_by(Means::Reaction) || context.cause.is_by(Means::Status);
    (!is_raw || !scaling.test.by.is_empty()) && holds(world, &scaling.test, context)
}

fn count_for(world: &World, scaling: &Scaling, context: &Context) -> i32 {
    let (holder, victim) = (&world[context.holder], context.victim.map(|id| &world[id]));
    match scaling.each {
        None => 1,
        Some(Count::Tier) => world.as_hero(holder.id).map_or(0, |hero| world[hero].tiers_reached() as i32),
        Some(Count::Status) => holder.statuses.len() as i32,
        Some(Count::VictimStatus) => victim.map_or(0, |victim| victim.statuses.len() as i32),
        Some(Count::Step) => victim.map_or(0, |victim| victim.body.gap_to(holder.body) - 1).max(0),
    }
}
