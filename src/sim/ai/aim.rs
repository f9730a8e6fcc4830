//! Turning a move's shape into marks on the floor.

use super::Course;
use crate::grid::{Dir, Point, Square, within_radius};
use crate::rng::Stream;
use crate::rules::{Hit, Move, MoveId, Shape, StatusApplication, Tick, Ticks};
use crate::sim::actor::{Actor, ActorId, Side};
use crate::sim::event::Source;
use crate::sim::mark::{Form, Mark};
use crate::sim::room::Passage;
use crate::sim::world::World;

pub(super) struct PlannedMove {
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

impl World {
    /// None if the move would come to nothing from here.
    pub(super) fn plan_move(
        &mut self,
        id: ActorId,
        with: MoveId,
        chosen: &Move,
        dice: &mut Stream,
    ) -> Option<PlannedMove> {
        let (source, hit) = (Source::Move(id, with), self.hit_of(id, chosen));
        let Strokes(mut strokes, gap, course) = self.strokes(id, &chosen.shape, dice)?;
        let is_an_attack = chosen.shape.marks_the_floor();
        strokes.retain(|tiles| !tiles.is_empty());
        if is_an_attack && strokes.is_empty() {
            return None;
        }

        let mut windup = self[id].attack_time(&self.rules, chosen.windup * self.difficulty().windups);
        if is_an_attack {
            windup = windup.max(self.difficulty().shortest_mark);
        }
        let lands = self.now + windup;
        let mut marks = Vec::new();
        for (number, tiles) in strokes.into_iter().enumerate() {
            let mark = |form, tiles| Mark::new(source, form, tiles, lands + gap * number, hit.clone());
            match chosen.shape {
                Shape::Missiles { pace, .. } => {
                    marks.extend(self.missile(source, &tiles, lands, Ticks(pace.0 as u32), &hit))
                }
                Shape::Traps { lasts, .. } => marks.push(mark(Form::Snare, tiles).lingering(lasts)),
                _ => marks.push(mark(Form::Stroke, tiles)),
            }
        }
        Some(PlannedMove { marks, lands, course })
    }

    fn hit_of(&self, id: ActorId, chosen: &Move) -> Hit {
        let mut variants = self[id].variants().map(|variant| &self.rules.variants[variant]);
        let tinge = variants.find_map(|variant| Some((variant.element?, variant.status_lasts)));
        let from_variant = tinge.map(|(element, lasts)| StatusApplication {
            status: self.rules.alchemy.ingredients[element].applies,
            lasts,
        });
        let own = Hit {
            applications: chosen
                .status
                .map(|status| self.rules.chemistry.usual_application(status))
                .into_iter()
                .chain(from_variant)
                .collect(),
            knockback: chosen.knockback,
            ..Hit::plain(tinge.map(|(element, _)| element).or(chosen.element), (self[id].attack + chosen.bonus).max(1))
        };
        match chosen.shape {
            Shape::Potion(potion) => self.rules.recipe(potion).hit.clone(),
            Shape::Charge { .. } | Shape::Sweep { .. } => self.coated(id, own),
            _ => own,
        }
    }

    fn strokes(&self, id: ActorId, shape: &Shape, dice: &mut Stream) -> Option<Strokes> {
        let (body, quarry) = (self[id].body, self.quarry(id).body);
        let unmarked = Strokes(Vec::new(), Ticks(0), Course::Stay);
        Some(match *shape {
            Shape::Charge { length, .. } => self.charge(id, length.0)?,
            Shape::Leap { scatter, margin } => self.leap(id, scatter.0, margin.0, dice)?,
            Shape::Rings { first, last, gap } => Strokes(self.rings(body, first.0, last.0), gap, Course::Stay),
            Shape::Sweep { reach } => {
                let ahead = Dir::nearest(body.offset_to(quarry))?.offset();
                let mut tiles = self.blast(body, reach.0);
                tiles.retain(|&tile| (tile - body.nearest_to(tile)).dot(ahead) > 0);
                Strokes::one(tiles, Course::Stay)
            }
            Shape::Beams { count, spread, length, gap } => {
                let spread = if dice.chance(50) { spread.0 } else { -spread.0 };
                Strokes(self.fan(id, count.0, spread, length.0), gap, Course::Stay)
            }
            Shape::Missiles { count, spread, length, .. } => {
                Strokes(self.fan(id, count.0, spread.0, length.0), Ticks(0), Course::Stay)
            }
            Shape::Rain { count, radius, scatter, gap } => {
                let spots = self.spots_round_quarry(id, count.0, scatter.0, dice, |_| true);
                Strokes(spots.into_iter().map(|at| self.blast(Square::tile(at), radius.0)).collect(), gap, Course::Stay)
            }
            Shape::Bands { width, gap } => Strokes(self.bands(id, width.0, dice), gap, Course::Stay),
            Shape::Traps { count, scatter, .. } => {
                let is_bare =
                    |tile| !self.room.marks.iter().any(|mark| mark.form == Form::Snare && mark.tiles[0] == tile);
                let spots = self.spots_round_quarry(id, count.0, scatter.0, dice, is_bare);
                Strokes(spots.into_iter().map(|at| vec![at]).collect(), Ticks(0), Course::Stay)
            }
            Shape::Detonate { radius } => {
                let snares = self.room.marks.iter().filter(|mark| mark.is_snare_of(id));
                let mut tiles: Vec<Point> =
                    snares.flat_map(|mark| self.blast(Square::tile(mark.tiles[0]), radius.0)).collect();
                tiles.sort_unstable();
                tiles.dedup();
                Strokes::one(tiles, Course::Stay)
            }
            Shape::Potion(potion) if potion.vial.is_bomb() => Strokes::one(
                self.blast(quarry, self.rules.alchemy.vials[potion.vial].radius),
                Course::Towards(quarry.at),
            ),
            // Whoever is called up is an enemy.
            Shape::Summon { .. } | Shape::Raise { .. } if self[id].side != Side::Enemy => return None,
            Shape::Summon { most, .. } => (self.room_for_minions(most.0) > 0).then_some(unmarked)?,
            Shape::Mend { radius, .. } => self
                .comrades(id, radius.0)
                .iter()
                .any(|&other| self[other].health < self[other].full_health)
                .then_some(unmarked)?,
            Shape::Ward { radius, .. } => {
                self.comrades(id, radius.0).iter().any(|&other| self[other].shields == 0).then_some(unmarked)?
            }
            Shape::Rally { radius, .. } => (!self.comrades(id, radius.0).is_empty()).then_some(unmarked)?,
            Shape::Raise { .. } => (!self.corpses(id).is_empty()).then_some(unmarked)?,
            Shape::Potion(_) | Shape::Blink { .. } | Shape::Heal(_) => unmarked,
        })
    }

    /// The others of its side within a radius, the nearest first. Its own kind is left out, or two healers could
    /// keep each other alive for ever.
    pub(super) fn comrades(&self, id: ActorId, radius: i32) -> Vec<ActorId> {
        let actor = &self[id];
        let mut found = self.bodies_on(actor.body.surroundings(radius));
        found.retain(|&other| self[other].side == actor.side && self[other].kind != actor.kind);
        found.sort_by_key(|&other| actor.body.gap_to(self[other].body));
        found
    }

    /// The enemy dead that it could raise, the nearest first. Its own kind stay dead, and so do bosses.
    pub(super) fn corpses(&self, id: ActorId) -> Vec<ActorId> {
        let can_rise = |dead: &&Actor| {
            let species = &self.rules.bestiary[dead.kind];
            !dead.is_alive()
                && !dead.is_spent
                && dead.side == Side::Enemy
                && dead.kind != self[id].kind
                && species.cost > 0
                && species.boss.is_none()
        };
        let mut found: Vec<&Actor> = self.actors.iter().filter(can_rise).collect();
        found.sort_by_key(|dead| dead.body.gap_to(self[id].body));
        found.into_iter().map(|dead| dead.id).collect()
    }

    pub(super) fn room_for_minions(&self, most: i32) -> usize {
        let coming = self.room.fight.arrivals.len();
        let others = self.living(Side::Enemy).count().saturating_sub(1) + coming;
        (most as usize).saturating_sub(others)
    }

    /// Only along a lane that its quarry is standing in.
    fn charge(&self, id: ActorId, length: i32) -> Option<Strokes> {
        let (body, quarry) = (self[id].body, self.quarry(id).body);
        let straight_at = body.bearing_to(quarry)?;
        [0, 1, -1].into_iter().find_map(|turn| {
            let dir = straight_at.turned(turn);
            let over_a_pit = |place: Square| place.tiles().any(|tile| self.terrain(tile).pit);
            let lane = self.lane(id, body, dir).take(length as usize).map(|(place, _)| place);
            let places: Vec<Square> = lane.take_while(|&place| !over_a_pit(place)).collect();
            let mut tiles: Vec<Point> =
                places.iter().flat_map(|place| place.tiles()).filter(|&at| !body.contains(at)).collect();
            tiles.sort_unstable();
            tiles.dedup();
            let steps = places.len();
            let into_stone = self.passage(id, *places.last()?, dir) == Passage::Solid;
            tiles
                .iter()
                .any(|&tile| quarry.contains(tile))
                .then(|| Strokes::one(tiles, Course::Rush { dir, steps, into_stone }))
        })
    }

    fn leap(&self, id: ActorId, scatter: i32, margin: i32, dice: &mut Stream) -> Option<Strokes> {
        let (size, quarry) = (self[id].body.size, self.quarry(id).body.at);
        let is_landing = |&place: &Square| {
            let is_vacant = |tile| self.occupant(tile).is_none_or(|other| other == id || other == self.quarry(id).id);
            place.tiles().all(|tile| self.terrain(tile).is_safe() && is_vacant(tile))
                && self.in_the_open(place.nearest_to(quarry), quarry)
        };
        // Against a wall there may be no room to land right on its quarry.
        let landings = (scatter..=scatter + size).find_map(|scatter| {
            let places = crate::grid::disc(quarry, scatter).map(|centre| Square::centred(centre, size));
            Some(places.filter(is_landing).collect::<Vec<_>>()).filter(|places| !places.is_empty())
        })?;
        let landing = *dice.pick(&landings)?;
        Some(Strokes::one(self.blast(landing, margin), Course::Towards(landing.at)))
    }

    fn rings(&self, body: Square, first: i32, last: i32) -> Vec<Vec<Point>> {
        let reached = self.blast(body, first.max(last));
        let ring = |radius: i32| {
            let is_on_it = |&tile: &Point| {
                let offset = tile - body.nearest_to(tile);
                within_radius(offset, radius) && !within_radius(offset, radius - 1)
            };
            reached.iter().copied().filter(is_on_it).collect()
        };
        if first <= last { (first..=last).map(ring).collect() } else { (last..=first).rev().map(ring).collect() }
    }

    /// Lines out from a body, the middle one through its quarry.
    fn fan(&self, id: ActorId, count: i32, spread: i32, length: i32) -> Vec<Vec<Point>> {
        let body = self[id].body;
        let (from, bearing) = (body.middle(), self.quarry(id).body.middle() - body.middle());
        let line = |number: i32| {
            let way = self.flight(from, bearing.turned(spread * (number - (count - 1) / 2)));
            way.filter(|&tile| !body.contains(tile)).take(length as usize).collect()
        };
        (0..count).map(line).collect()
    }

    fn spots_round_quarry(
        &self,
        id: ActorId,
        count: i32,
        scatter: i32,
        dice: &mut Stream,
        suits: impl Fn(Point) -> bool,
    ) -> Vec<Point> {
        let quarry = self.quarry(id).body;
        let mut spots = self.blast(quarry, scatter);
        dice.shuffle(&mut spots);
        spots.sort_by_key(|&spot| spot != quarry.at);
        spots.into_iter().filter(|&spot| !self.terrain(spot).pit && suits(spot)).take(count as usize).collect()
    }

    fn bands(&self, id: ActorId, width: i32, dice: &mut Stream) -> Vec<Vec<Point>> {
        let across = if dice.chance(50) { Point::new(1, 0) } else { Point::new(0, 1) };
        let parity = |tile: Point| tile.dot(across) / width % 2;
        let open = self.room.tiles.points().filter(|&tile| !self.is_solid(tile));
        let (first, second) = open.partition(|&tile| parity(tile) == parity(self.quarry(id).body.at));
        vec![first, second]
    }
}

impl Mark {
    pub(super) fn is_snare_of(&self, id: ActorId) -> bool {
        self.form == Form::Snare && self.source.actor() == Some(id)
    }
}
