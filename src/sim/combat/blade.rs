//! A melee strike: its rhythm, and what a coating adds to it.

use super::aftermath::{self, Landing};
use super::splash::{Splash, Struck, strike_all};
use super::{knockback, launch, potion, terrain};
use crate::grid::{Dir, Point, Square};
use crate::rules::{Blade, Boost, Edits, Hit, Moment, Percent, Potion, Rules, Within};
use crate::sim::actor::{ActorId, Dose, Side};
use crate::sim::cause::Cause;
use crate::sim::event::{Event, Source, Stimulus, Stroke};
use crate::sim::room::Passage;
use crate::sim::world::World;

/// A strike as it would be if it were made now.
#[derive(Clone, Copy)]
pub struct Swing {
    pub stroke: Stroke,
    /// Where a lunge has got to.
    pub from: Square,
    dir: Dir,
    edits: Edits,
    blade: Blade,
}

impl Swing {
    /// The tiles beside the body in its direction and the compass neighbours of that, and any that it reaches on to.
    fn arc(self) -> impl Iterator<Item = Point> {
        let (body, dir) = (self.from, self.dir);
        let to_either_side =
            if self.edits.all_round { 4 } else { self.blade.arc.0 + i32::from(self.stroke == Stroke::Sweep) };
        let is_swept = move |offset| (-to_either_side..=to_either_side).any(|turn| dir.turned(turn).offset() == offset);
        body.grown(1).tiles().filter(move |&tile| is_swept(tile - body.nearest_to(tile)))
    }

    pub(in crate::sim) fn tiles(self, world: &World) -> Vec<Point> {
        let (room, mut is_stopped) = (world.room(), false);
        let line = room.flight(self.from.middle(), self.dir.offset()).take_while(|&tile| {
            !std::mem::replace(&mut is_stopped, self.blade.stops && room.has_a_foe_on(Side::Player, tile))
        });
        let ahead = line.skip(1).take((self.edits.reach.0 + self.blade.reach.0) as usize);
        self.arc().filter(|&tile| !world.room().is_solid(tile)).chain(ahead).collect()
    }
}

fn blade_of(world: &World, id: ActorId) -> Blade {
    world.as_hero(id).map(|hero| world[hero].blade()).unwrap_or_default()
}

pub fn foresee(world: &World, id: ActorId, dir: Dir) -> Swing {
    let (actor, room, now) = (&world[id], world.room(), world.now());
    let edits = coating_of(world, id).map(|dose| dose.edits).unwrap_or_default();
    let plain = Swing { stroke: Stroke::Plain, from: actor.body, dir, edits, blade: blade_of(world, id) };
    let Some(pace) = world.pace().filter(|_| actor.is_a_hero()) else { return plain };
    if actor.has_rolled_within(pace.lunge.within, now) && actor.struck_at < actor.rolling_until {
        let reach = if actor.may_move(world.rules()) { pace.lunge.reach.0 as usize } else { 0 };
        let lane = room.lane(id, actor.body, dir).take(reach).take_while(|&(_, passage)| passage == Passage::Open);
        let places = [actor.body].into_iter().chain(lane.map(|(place, _)| place));
        let mut lunges = places.map(|from| Swing { stroke: Stroke::Lunge, from, ..plain });
        return lunges.find(|lunge| lunge.arc().any(|tile| room.has_a_foe_on(actor.side, tile))).unwrap_or(plain);
    }
    let is_due = actor.strikes_in_a_row(pace.sweep.within, now) + 1 >= pace.sweep.every.0;
    if is_due { Swing { stroke: Stroke::Sweep, ..plain } } else { plain }
}

pub fn strike(world: &mut World, id: ActorId, dir: Dir) {
    let (swing, now) = (foresee(world, id, dir), world.now());
    world.actor_mut(id).facing = dir;
    knockback::dash(world, id, swing.from.at);
    let struck = swing_at(world, id, swing, coating_of(world, id));
    if let Some(pace) = world.pace() {
        let goes_on = !struck.is_empty() && swing.stroke != Stroke::Sweep;
        let in_a_row = if goes_on { world[id].strikes_in_a_row(pace.sweep.within, now) + 1 } else { 0 };
        (world.actor_mut(id).strikes, world.actor_mut(id).struck_at) = (in_a_row, now);
    }
    if let Some(victim) = struck.first().filter(|_| swing.stroke == Stroke::Sweep) {
        world.notice(Stimulus { moment: Moment::Sweep, actor: id, other: Some(victim.id), cause: Cause::default() });
    }
}

/// An echo, which takes no time and keeps no rhythm.
pub fn strike_again(world: &mut World, dose: Dose, dir: Dir) {
    let swing = Swing {
        stroke: Stroke::Plain,
        from: world[dose.owner].body,
        dir,
        edits: dose.edits,
        blade: blade_of(world, dose.owner),
    };
    swing_at(world, dose.owner, swing, Some(dose));
}

fn swing_at(world: &mut World, id: ActorId, swing: Swing, coating: Option<Dose>) -> Vec<Struck> {
    knockback::drag_in(world, id, swing.from, 1, swing.edits.pulls.0);
    let tiles = swing.tiles(world);
    let targets = world.room().foes_on(world[id].side, tiles.iter().copied());
    world.emit(Event::Swung { actor: id, tiles: tiles.clone(), stroke: swing.stroke });
    let (share, knockback) = match (swing.stroke, world.pace()) {
        (Stroke::Sweep, Some(pace)) => (pace.sweep.damage, pace.sweep.knockback.0),
        (Stroke::Lunge, Some(pace)) => (pace.lunge.damage, 0),
        _ => (Percent::WHOLE, 0),
    };
    let splash = Splash::from_a_side(Source::Blade(id), swing.from, swing.dir);
    let bare = Hit { knockback, ..Hit::plain(None, share.times(swing.blade.damage).of_damage(world[id].attack)) };
    let struck = hit_with_brew(world, splash, &targets, bare, coating);
    if let Some(Dose { potion: brew, .. }) = coating {
        potion::gust(world, id, brew, splash, &tiles);
        let room = world.room();
        let scenery = Vec::from_iter(swing.arc().filter(|&tile| room.tiles().contains(tile) && room.is_solid(tile)));
        terrain::touch(world, brew, &scenery);
    }
    struck
}

/// A plain strike on someone, wherever they are.
pub fn cut(world: &mut World, id: ActorId, target: ActorId) {
    let heading = world[id].body.bearing_to(world[target].body).unwrap_or(world[id].facing);
    let splash = Splash::from_a_side(Source::Blade(id), world[id].body, heading);
    hit_with_brew(
        world,
        splash,
        &[target],
        Hit::plain(None, blade_of(world, id).damage.of_damage(world[id].attack)),
        coating_of(world, id),
    );
}

/// Plain damage with a brew on it, which also rubs off under each victim.
pub fn hit_with_brew(
    world: &mut World,
    splash: Splash,
    targets: &[ActorId],
    bare: Hit,
    brew: Option<Dose>,
) -> Vec<Struck> {
    let hit = match &brew {
        Some(dose) => joined(coat_of(world, dose), bare),
        None => bare,
    };
    let struck = strike_all(world, splash, targets, &hit);
    if let Some(dose) = brew {
        for victim in &struck {
            let tiles: Vec<Point> = world[victim.id].body.tiles().collect();
            terrain::touch(world, dose.potion, &tiles);
            potion::leave_zone(world, dose.owner, dose.potion, tiles);
        }
        let reached: Vec<ActorId> = struck.iter().map(|victim| victim.id).collect();
        potion::remember(world, dose, &reached);
        if let Some(&first) = reached.first() {
            let at = world[first].body.nearest_to(splash.centre.at);
            let landing = Landing { at, heading: splash.heading, tiles: &[at], reached: &reached, is_a_strike: true };
            aftermath::follow(world, dose, landing);
            // A wire is for the first strike alone.
            if let Some(coating) = world.actor_mut(dose.owner).coating.as_mut().filter(|it| it.dose == dose) {
                coating.dose.edits.wire = Within(0);
            }
        }
    }
    knockback::push_all(world, splash, &struck, hit.knockback);
    struck
}

/// The brew's part of a coated strike.
fn coat_of(world: &World, dose: &Dose) -> Hit {
    let mut hit = launch::hit_of(world.rules(), dose);
    if world.rules().edition().counts_coatings_as_potions() {
        hit.scale(Percent((Percent::WHOLE.0 + world.boost(dose.owner, Boost::PotionDamage)).max(1)));
    }
    hit
}

pub fn coating_of(world: &World, id: ActorId) -> Option<Dose> {
    world[id].coating(world.now()).map(|coating| coating.dose)
}

pub fn with_brew(rules: &Rules, brew: Option<Potion>, bare: Hit) -> Hit {
    match brew {
        Some(brew) => joined(rules.recipe(brew).hit.clone(), bare),
        None => bare,
    }
}

fn joined(mut brew: Hit, bare: Hit) -> Hit {
    brew.parts.extend(bare.parts);
    brew.applications.extend(bare.applications);
    brew.knockback = brew.knockback.max(bare.knockback);
    brew
}
