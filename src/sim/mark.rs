//! Telegraphs. A mark's tiles are its hitbox: this one value feeds both the drawing and the damage.
//! Once shown, a mark can be withdrawn, but it never moves and its landing tick never changes.

use super::actor::{Actor, ActorId, step_time};
use super::event::{Event, Source};
use super::room::Passage;
use super::world::World;
use crate::grid::{Dir, Point, Square};
use crate::rules::{Hit, Tick, Ticks};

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
    pub(super) origin: Option<Point>,
    /// Nobody is hit twice by one mark.
    pub(super) already_hit: Vec<ActorId>,
}

impl Mark {
    pub(super) fn new(source: Source, form: Form, tiles: Vec<Point>, lands: Tick, hit: Hit) -> Self {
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

    pub(super) fn lingering(self, ticks: Ticks) -> Self {
        Self { until: self.lands + ticks, ..self }
    }

    pub(super) fn is_held_by(&self, id: ActorId) -> bool {
        !self.released && self.source.actor() == Some(id)
    }

    pub fn is_on_the_ground(&self) -> bool {
        matches!(self.form, Form::Snare | Form::Trap)
    }
}

impl World {
    /// Whether a mark is meant for someone, wherever they stand. Traps are for friend and foe alike.
    pub(super) fn is_aimed_at(&self, mark: &Mark, actor: &Actor) -> bool {
        mark.source.actor().is_none_or(|owner| self[owner].side != actor.side)
    }

    pub(super) fn show(&mut self, mut mark: Mark) {
        mark.shown = self.now;
        self.emit(Event::Marked {
            source: mark.source,
            tiles: mark.tiles.clone(),
            lands: mark.lands,
            until: mark.until,
        });
        self.room.marks.push(mark);
    }

    /// Shows the marks of one attack, all put off for as long as the player needs to get out. Returns the delay.
    pub(super) fn show_fairly(&mut self, marks: Vec<Mark>) -> Ticks {
        let needed = |mark: &Mark| self.earliest_fair_landing(mark).map(|fair| mark.lands.until(fair));
        let delay = marks.iter().filter_map(needed).max().unwrap_or_default();
        for mark in marks {
            self.show(Mark { lands: mark.lands + delay, until: mark.until + delay, ..mark });
        }
        delay
    }

    /// The first tick by which the player could have finished the action in hand and then stepped or rolled clear.
    fn earliest_fair_landing(&self, mark: &Mark) -> Option<Tick> {
        let player = self.player();
        if !self.is_aimed_at(mark, player) || !mark.tiles.contains(&player.body.at) || !player.may_move(&self.rules) {
            return None;
        }
        let next_tick = self.now + Ticks::ONE;
        let by_steps = (self.steps_out_of(&mark.tiles))
            .and_then(|steps| self.strides(next_tick).nth(steps - 1))
            .map(|last| if self.player_moves_first(mark, last) { last } else { last + Ticks::ONE });
        let has_room = Dir::ALL.into_iter().any(|dir| self.roll_landing(player.id, player.body, dir).is_some());
        let by_roll = has_room.then(|| next_tick.max(player.free_at).max(player.roll_ready));
        by_steps.into_iter().chain(by_roll).min()
    }

    fn steps_out_of(&self, tiles: &[Point]) -> Option<usize> {
        let mut seen = vec![self.player().body.at];
        let mut edge = 0..1;
        for steps in 1..=self.rules.combat.marks.longest_escape as usize {
            for index in edge.clone() {
                let from = seen[index];
                for dir in Dir::ALL {
                    let to = from + dir;
                    if !seen.contains(&to) && self.passage(ActorId::PLAYER, Square::tile(from), dir) == Passage::Open {
                        if !tiles.contains(&to) {
                            return Some(steps);
                        }
                        seen.push(to);
                    }
                }
            }
            edge = edge.end..seen.len();
        }
        None
    }

    /// The ticks on which the player's steps would fall, walking without a pause from the first chance.
    pub(super) fn strides(&self, from: Tick) -> impl Iterator<Item = Tick> {
        let player = self.player();
        let (mut tick, mut carry) = (from.max(player.free_at), player.carry);
        std::iter::repeat_with(move || {
            let pace = loop {
                match player.pace_on(&self.rules, tick) {
                    Some(pace) => break pace,
                    None => tick += Ticks::ONE,
                }
            };
            let (time, left_over) = step_time(pace, carry);
            let step = tick;
            (tick, carry) = (tick + time, left_over);
            step
        })
    }

    /// Whether a step would come before the mark, were both to fall on one tick.
    pub(super) fn player_moves_first(&self, mark: &Mark, tick: Tick) -> bool {
        match (mark.form, mark.source.actor()) {
            (Form::Stroke, Some(owner)) => {
                self.player().initiative_on(&self.rules, tick) > self[owner].initiative_on(&self.rules, tick)
            }
            _ => true,
        }
    }

    /// How many steps the player can still take before a mark lands.
    pub(super) fn steps_before(&self, mark: &Mark) -> usize {
        let in_time = |&step: &Tick| step < mark.lands || (step == mark.lands && self.player_moves_first(mark, step));
        self.strides(self.now).take_while(in_time).count()
    }
}
