//! What zones and terrain do to whoever stands there.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::{knockback, status, terrain};
use crate::rules::{Moment, Rules, StatusApplication};
use crate::sim::actor::{Actor, Footing, Underfoot};
use crate::sim::cause::Cause;
use crate::sim::event::Stimulus;
use crate::sim::room::Patch;
use crate::sim::world::World;

/// This is asked of everyone on every tick, and nobody stands in much.
type Few<T> = SmallVec<[T; 4]>;

/// They take effect when they appear under someone or are entered, and then at intervals.
pub fn act_on_all(world: &mut World) {
    let (now, every) = (world.now(), world.rules().combat.ground_acts_every);
    let features = world.room().features();
    if !features.pits && !features.acts_underfoot && !world.room().may_have_ground_zones(now) {
        return world.room().active_ids().for_each(|id| world.actor_mut(id).stand_on_bare_ground());
    }
    for id in world.room().active_ids() {
        knockback::drop_if_unsupported(world, id);
        let at = world[id].body.middle();
        let has_moved = std::mem::replace(&mut world.actor_mut(id).stood_on, at) != at;
        if has_moved && !world.room().terrain(at).triggers.is_empty() && !world[id].is_airborne(world.rules()) {
            world.notice(Stimulus { moment: Moment::Enter, actor: id, other: None, cause: Cause::default() });
        }
        let is_on_foot = world[id].is_alive() && !world[id].is_airborne(world.rules());
        if let Some(trodden) = world.room().terrain(at).trodden.as_ref().filter(|_| is_on_foot) {
            terrain::change(world, vec![(at, trodden.get())]);
        }
        let standing_in = underfoot(world, &world[id]);
        if standing_in.is_empty() {
            world.actor_mut(id).footing.clear();
            continue;
        }
        let before = Few::from_iter(world.actor_mut(id).footing.drain(..));
        for (what, application) in standing_in {
            let mut next = before.iter().find(|old| old.what == what).map_or(now, |old| old.next);
            if next <= now {
                status::apply(world, id, application);
                next = now + every;
            }
            world.actor_mut(id).footing.push(Footing { what, next });
        }
    }
}

/// An actor as its first step will find it: what it stands in may renew a status before then.
pub fn at_its_first_step<'a>(world: &World, actor: &'a Actor) -> Cow<'a, Actor> {
    let mut later = Cow::Borrowed(actor);
    for footing in actor.footing.iter().filter(|footing| footing.next < actor.free_at) {
        for (_, application) in underfoot(world, actor).into_iter().filter(|&(what, _)| what == footing.what) {
            for held in later.to_mut().statuses.iter_mut().filter(|held| held.status == application.status) {
                held.ends = held.ends.max(footing.next + application.lasts);
            }
        }
    }
    later
}

fn underfoot(world: &World, actor: &Actor) -> Few<(Underfoot, StatusApplication)> {
    let (rules, room, mut found) = (world.rules(), world.room(), Few::new());
    let may_act = |tile| room.terrain(tile).status.is_some() || room.ground_zone(tile, world.now()).is_some();
    if !actor.is_alive() || !actor.body.has_a_tile(may_act) || actor.is_airborne(rules) {
        return found;
    }
    for tile in actor.body.tiles() {
        let terrain = room.terrain_id(tile);
        let from_terrain = rules.terrain[terrain].status.map(|status| rules.chemistry.usual_application(status));
        let from_zone = room.ground_zone(tile, world.now()).into_iter().flat_map(|patch| {
            let what = Underfoot::Zone { zone: patch.zone, ends: patch.ends, brew: patch.brew };
            statuses_from(rules, patch, actor).map(move |application| (what, application))
        });
        for each in from_terrain.map(|it| (Underfoot::Terrain(terrain), it)).into_iter().chain(from_zone) {
            if !found.contains(&each) {
                found.push(each);
            }
        }
    }
    found
}

/// To an enemy, a trail is the brew that was spilt and that brew's own zone.
fn statuses_from<'a>(
    rules: &'a Rules,
    patch: Patch,
    actor: &Actor,
) -> impl Iterator<Item = StatusApplication> + use<'a> {
    let spilt = patch.brew.filter(|_| actor.is_an_enemy()).map(|brew| rules.recipe(brew));
    let zone = spilt.and_then(|recipe| recipe.zone).unwrap_or(patch.zone);
    let briefly =
        |status| StatusApplication { status, lasts: rules.status(status).lasts * rules.alchemy.zone_statuses_last };
    let own = rules.zone(zone).status.map(briefly);
    own.into_iter().chain(spilt.into_iter().flat_map(|recipe| recipe.hit.applications.iter().copied()))
}
