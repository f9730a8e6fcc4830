//! Turning a move's shape into marks on the floor.

use super::senses::{self, comrades, corpses, room_for_minions, target};
use crate::grid::{Dir, Point, Square, disc, within_radius};
use crate::rng::Stream;
use crate::rules::{Hit, Move, MoveId, Shape, StatusApplication, Tick, Ticks};
use crate::sim::actor::{ActorId, Course};
use crate::sim::combat::{blade, telegraph};
use crate::sim::event::Source;
use crate::sim::room::{Form, Mark, Passage, Room};
use crate::sim::world::World;

pub struct PlannedMove {
    pub with: MoveId,
    pub marks: Vec<Mark>,
    /// The first stroke.
    pub lands: Tick,
    pub course: Course,
}

/// The tiles of each stroke of a move, the time between strokes, and where the body goes.
struct Strokes(Vec<Vec<Point>>, Ticks, Course);

impl Strokes {
    fn one(tiles: Vec<Point>, course: Course) -> Self {
        Self(vec![tiles], Ticks(0), course)
    }
}

/// None if the move would come to nothing from here.
pub fn plan(world: &mut World, id: ActorId, with: MoveId, dice: &mut Stream) -> Option<PlannedMove> {
    let rules = world.shared_rules();
    let chosen = &rules.bestiary[world[id].kind][with];
    let Strokes(mut strokes, gap, course) = strokes(world, id, &chosen.shape, dice)?;
    let is_an_attack = chosen.shape.marks_the_floor();
    strokes.retain(|tiles| !tiles.is_empty());
    if is_an_attack && strokes.is_empty() {
        return None;
    }

    let windup = world[id].attack_time(&rules, world.hastened(id, chosen.windup * world.difficulty().windups));
    let lands = world.now() + if is_an_attack { telegraph::long_enough(world, windup) } else { windup };
    let (source, hit, mut marks) = (Source::Move(id, with), hit_of(world, id, chosen), Vec::new());
    for (number, tiles) in strokes.into_iter().enumerate() {
        let mark = |form, tiles| Mark::new(source, form, tiles, lands + gap * number, hit.clone());
        match chosen.shape {
            Shape::Missiles { pace, .. } => {
                marks.extend(world.room_mut().new_missile(source, &tiles, lands, Ticks(pace.0 as u32), &hit))
            }
            Shape::Traps { lasts, .. } => marks.push(mark(Form::Snare, tiles).lingering(lasts)),
            _ => marks.push(mark(Form::Stroke, tiles)),
        }
    }
    Some(PlannedMove { with, marks, lands, course })
}

fn hit_of(world: &World, id: ActorId, chosen: &Move) -> Hit {
    let (rules, actor) = (world.rules(), &world[id]);
    let mut variants = actor.variants().map(|variant| &rules.variants[variant]);
    let tinge = variants.find_map(|variant| Some((variant.element?, variant.status_lasts)));
    let from_the_move = chosen.status.map(|status| rules.chemistry.usual_application(status));
    let from_a_variant =
        tinge.map(|(element, lasts)| StatusApplication { status: rules.alchemy.ingredients[element].applies, lasts });
    let own = Hit {
        applications: from_the_move.into_iter().chain(from_a_variant).collect(),
        knockback: chosen.knockback,
        ..Hit::plain(tinge.map(|(element, _)| element).or(chosen.element), (actor.attack + chosen.bonus).max(1))
    };
    match chosen.shape {
        Shape::Potion(potion) => rules.recipe(potion).hit.clone(),
        Shape::Charge { .. } | Shape::Sweep { .. } => {
            blade::with_brew(rules, blade::coating_of(world, id).map(|dose| dose.potion), own)
        }
        _ => own,
    }
}

fn strokes(world: &World, id: ActorId, shape: &Shape, dice: &mut Stream) -> Option<Strokes> {
    let (room, body, goal) = (world.room(), world[id].body, senses::goal(world, id));
    let unmarked = Strokes(Vec::new(), Ticks(0), Course::Stay);
    Some(match *shape {
        Shape::Charge { length, .. } => charge(room, id, goal, length.0)?,
        Shape::Leap { scatter, margin } => {
            let landing = landing_by(room, id, target(world, id).id, goal.at, scatter.0, dice)?;
            Strokes::one(room.blast(landing, margin.0), Course::Towards(landing.at))
        }
        Shape::Rings { first, last, gap } => Strokes(rings(room, body, first.0, last.0), gap, Course::Stay),
        Shape::Sweep { reach } => {
            let ahead = Dir::nearest(body.offset_to(goal))?.offset();
            let mut tiles = room.blast(body, reach.0);
            tiles.retain(|&tile| (tile - body.nearest_to(tile)).dot(ahead) > 0);
            Strokes::one(tiles, Course::Stay)
        }
        Shape::Beams { count, spread, length, gap } => {
            let spread = if dice.chance(50) { spread.0 } else { -spread.0 };
            Strokes(fan(room, body, goal, count.0, spread, length.0), gap, Course::Stay)
        }
        Shape::Missiles { count, spread, length, .. } => {
            let goal = ahead_of_target(world, id, dice).unwrap_or(goal);
            Strokes(fan(room, body, goal, count.0, spread.0, length.0), Ticks(0), Course::Stay)
        }
        Shape::Rain { count, radius, scatter, gap } => {
            let spots = spots_round(room, goal, scatter.0, dice).take(count.0 as usize);
            Strokes(spots.map(|at| room.blast(Square::tile(at), radius.0)).collect(), gap, Course::Stay)
        }
        Shape::Bands { width, gap } => Strokes(bands(room, goal.at, width.0, dice), gap, Course::Stay),
        Shape::Traps { count, scatter, .. } => {
            let is_bare =
                |&tile: &Point| !room.marks().iter().any(|mark| mark.form == Form::Snare && mark.tiles[0] == tile);
            let spots = spots_round(room, goal, scatter.0, dice).filter(is_bare).take(count.0 as usize);
            Strokes(spots.map(|at| vec![at]).collect(), Ticks(0), Course::Stay)
        }
        Shape::Detonate { radius } => {
            let snares = room.marks().iter().filter(|mark| mark.is_snare_of(id));
            let tiles = snares.flat_map(|mark| room.blast(Square::tile(mark.tiles[0]), radius.0));
            Strokes::one(each_once(tiles), Course::Stay)
        }
        Shape::Potion(potion) if potion.vial.is_bomb() => {
            Strokes::one(room.blast(goal, world.rules().alchemy.vials[potion.vial].radius), Course::Towards(goal.at))
        }
        // Whoever is called up is an enemy.
        Shape::Summon { .. } | Shape::Raise { .. } if !world[id].is_an_enemy() => return None,
        Shape::Summon { most, .. } => (room_for_minions(world, most.0) > 0).then_some(unmarked)?,
        Shape::Mend { radius, .. } => {
            let is_hurt = |&other: &ActorId| world[other].health < world[other].full_health;
            comrades(world, id, radius.0).iter().any(is_hurt).then_some(unmarked)?
        }
        Shape::Ward { radius, .. } => {
            comrades(world, id, radius.0).iter().any(|&other| world[other].shields == 0).then_some(unmarked)?
        }
        Shape::Bless { status, radius } => {
            comrades(world, id, radius.0).iter().any(|&other| !world[other].has(status)).then_some(unmarked)?
        }
        Shape::Rally { radius, .. } => (!comrades(world, id, radius.0).is_empty()).then_some(unmarked)?,
        Shape::Raise { .. } => (!corpses(world, id).is_empty()).then_some(unmarked)?,
        Shape::Potion(_) | Shape::Blink { .. } | Shape::Heal(_) | Shape::Gesture => unmarked,
    })
}

/// In a run, half of the shots at someone who is walking are aimed at where they are going.
fn ahead_of_target(world: &World, id: ActorId, dice: &mut Stream) -> Option<Square> {
    let (pace, foe) = (world.pace()?, target(world, id));
    let is_walking = foe.stepped_at + foe.step_time(world.rules(), world.now()).0 >= world.now();
    let way = world.room().flight(foe.body.at, foe.facing.offset()).take(pace.leads_by.0 as usize);
    let ahead =
        way.last().filter(|&at| is_walking && !world[id].body.contains(at) && senses::sees_target(world, id))?;
    dice.chance(50).then_some(Square::tile(ahead))
}

fn each_once(tiles: impl Iterator<Item = Point>) -> Vec<Point> {
    let mut tiles: Vec<Point> = tiles.collect();
    tiles.sort_unstable();
    tiles.dedup();
    tiles
}

/// Only along a lane that its target is standing in.
fn charge(room: &Room, id: ActorId, goal: Square, length: i32) -> Option<Strokes> {
    let body = room[id].body;
    let straight_at = body.bearing_to(goal)?;
    [0, 1, -1].into_iter().find_map(|turn| {
        let dir = straight_at.turned(turn);
        let lane = room.lane(id, body, dir).take(length as usize).map(|(place, _)| place);
        let places: Vec<Square> = lane.take_while(|&place| !room.is_over_a_pit(place)).collect();
        let tiles = each_once(places.iter().flat_map(|place| place.tiles()).filter(|&at| !body.contains(at)));
        let into_stone = room.passage(id, *places.last()?, dir) == Passage::Solid;
        let course = Course::Rush { dir, steps: places.len(), into_stone };
        tiles.iter().any(|&tile| goal.contains(tile)).then(|| Strokes::one(tiles, course))
    })
}

fn landing_by(
    room: &Room,
    id: ActorId,
    target: ActorId,
    goal: Point,
    scatter: i32,
    dice: &mut Stream,
) -> Option<Square> {
    let size = room[id].body.size;
    let is_landing = |&place: &Square| {
        let is_vacant = |tile| room.occupant(tile).is_none_or(|other| other == id || other == target);
        place.tiles().all(|tile| room.terrain(tile).is_safe() && is_vacant(tile))
            && room.in_the_open(place.nearest_to(goal), goal)
    };
    // Against a wall there may be no room to land right on its target.
    let landings = (scatter..=scatter + size).find_map(|scatter| {
        let places = disc(goal, scatter).map(|centre| Square::centred(centre, size));
        Some(places.filter(is_landing).collect::<Vec<_>>()).filter(|places| !places.is_empty())
    })?;
    dice.pick(&landings).copied()
}

fn rings(room: &Room, body: Square, first: i32, last: i32) -> Vec<Vec<Point>> {
    let reached = room.blast(body, first.max(last));
    let ring = |radius: i32| {
        let is_on_it = |&tile: &Point| {
            let offset = tile - body.nearest_to(tile);
            within_radius(offset, radius) && !within_radius(offset, radius - 1)
        };
        reached.iter().copied().filter(is_on_it).collect()
    };
    if first <= last { (first..=last).map(ring).collect() } else { (last..=first).rev().map(ring).collect() }
}

/// Lines out from a body, the middle one through its target.
fn fan(room: &Room, body: Square, goal: Square, count: i32, spread: i32, length: i32) -> Vec<Vec<Point>> {
    let (from, bearing) = (body.middle(), goal.middle() - body.middle());
    let line = |number: i32| {
        let way = room.flight(from, bearing.turned(spread * (number - (count - 1) / 2)));
        way.filter(|&tile| !body.contains(tile)).take(length as usize).collect()
    };
    (0..count).map(line).collect()
}

/// The target's own tile first, and the rest at random.
fn spots_round<'a>(
    room: &'a Room,
    goal: Square,
    scatter: i32,
    dice: &mut Stream,
) -> impl Iterator<Item = Point> + use<'a> {
    let mut spots = room.blast(goal, scatter);
    dice.shuffle(&mut spots);
    spots.sort_by_key(|&spot| spot != goal.at);
    spots.into_iter().filter(|&spot| !room.terrain(spot).pit)
}

fn bands(room: &Room, goal: Point, width: i32, dice: &mut Stream) -> Vec<Vec<Point>> {
    let across = if dice.chance(50) { Point::new(1, 0) } else { Point::new(0, 1) };
    let parity = |tile: Point| tile.dot(across) / width % 2;
    let (first, second) = room.open_tiles().into_iter().partition(|&tile| parity(tile) == parity(goal));
    vec![first, second]
}
