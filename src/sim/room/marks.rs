//! Telegraphs. A mark's tiles are its hitbox: this one value feeds both the drawing and the damage.
//! Once shown, a mark can be withdrawn, but it never moves and its landing tick never changes.

use super::Room;
use crate::grid::Point;
use crate::rules::{Hit, Tick, Ticks};
use crate::sim::actor::{Actor, ActorId};
use crate::sim::event::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Lands as its owner's move, in the order of Speed. Every other form acts after all moves.
    Stroke,
    /// One tile of a missile's way. The tiles of one missile share a number.
    Missile(u32),
    /// A laid trap, spent by the first it catches.
    Snare,
    /// Terrain that fires on a rhythm.
    Trap,
    /// The same from a wall, too high to hover over.
    Jet,
    /// A burning fuse.
    Blast,
    Bolt,
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub source: Source,
    pub form: Form,
    pub tiles: Vec<Point>,
    pub shown: Tick,
    pub lands: Tick,
    /// The last tick on which it hurts.
    pub until: Tick,
    pub hit: Hit,
    /// It has left its owner's hands, so interrupting the owner no longer cancels it.
    pub released: bool,
    /// The tile of the jet or keg, without which there is no mark.
    pub(in crate::sim) origin: Option<Point>,
    /// Nobody is hit twice by one mark.
    pub(in crate::sim) already_hit: Vec<ActorId>,
}

impl Mark {
    pub(in crate::sim) fn new(source: Source, form: Form, tiles: Vec<Point>, lands: Tick, hit: Hit) -> Self {
        let released = !matches!(source, Source::Move(..));
        Self {
            source,
            form,
            tiles,
            shown: lands,
            lands,
            until: lands,
            hit,
            released,
            origin: None,
            already_hit: Vec::new(),
        }
    }

    pub(in crate::sim) fn lingering(self, ticks: Ticks) -> Self {
        Self { until: self.lands + ticks, ..self }
    }

    pub(in crate::sim) fn is_held_by(&self, id: ActorId) -> bool {
        !self.released && self.source.actor() == Some(id)
    }

    pub(in crate::sim) fn is_snare_of(&self, id: ActorId) -> bool {
        self.form == Form::Snare && self.source.actor() == Some(id)
    }

    pub fn is_on_the_ground(&self) -> bool {
        matches!(self.form, Form::Snare | Form::Trap)
    }
}

impl Room {
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// A new mark goes through `combat::telegraph`, which announces it.
    pub fn add_marks(&mut self, marks: impl IntoIterator<Item = Mark>) {
        self.marks.extend(marks);
    }

    /// Every one that `is_meant`.
    pub fn take_marks(&mut self, is_meant: impl Fn(&Mark) -> bool) -> Vec<Mark> {
        self.marks.extract_if(.., |mark| is_meant(mark)).collect()
    }

    pub fn take_first_mark(&mut self, is_meant: impl Fn(&Mark) -> bool) -> Option<Mark> {
        self.marks.iter().position(is_meant).map(|index| self.marks.remove(index))
    }

    /// An actor's missiles and snares leave its hands.
    pub fn release_marks_of(&mut self, id: ActorId) {
        for mark in self.marks.iter_mut().filter(|mark| mark.is_held_by(id) && mark.form != Form::Stroke) {
            mark.released = true;
        }
    }

    /// A mark for each tile of a missile's way. Each lingers until the missile has moved on, so that nobody can
    /// trade places with it.
    pub fn new_missile(&mut self, source: Source, way: &[Point], fired: Tick, pace: Ticks, hit: &Hit) -> Vec<Mark> {
        self.missiles_fired += 1;
        let form = Form::Missile(self.missiles_fired);
        let mark = |(n, &tile)| Mark::new(source, form, vec![tile], fired + pace * n, hit.clone()).lingering(pace);
        way.iter().enumerate().map(mark).collect()
    }

    /// Whether a mark is meant for someone, wherever they stand. Traps are for friend and foe alike.
    pub fn is_aimed_at(&self, mark: &Mark, actor: &Actor) -> bool {
        mark.source.actor().is_none_or(|owner| self[owner].side != actor.side)
    }

    /// Whether someone's step would come before the mark, were both to fall on one tick.
    pub fn steps_first(&self, actor: &Actor, mark: &Mark, tick: Tick) -> bool {
        match (mark.form, mark.source.actor()) {
            (Form::Stroke, Some(owner)) => {
                actor.initiative_on(&self.rules, tick) > self[owner].initiative_on(&self.rules, tick)
            }
            _ => true,
        }
    }

    /// How many steps someone can still take before a mark lands.
    pub fn steps_before(&self, actor: &Actor, mark: &Mark, now: Tick) -> usize {
        let in_time = |&step: &Tick| step < mark.lands || (step == mark.lands && self.steps_first(actor, mark, step));
        actor.strides(&self.rules, now).take_while(in_time).count()
    }
}
