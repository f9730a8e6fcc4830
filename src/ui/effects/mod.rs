//! Brief animations of what has just happened. They are presentation only: they run on the wall clock, are drawn
//! beneath marks and bodies, and never delay a key.

mod motion;
mod traces;

use std::time::Duration;

pub(super) use self::motion::Motion;
use self::motion::{Motions, colour_of_a_strike};
use self::traces::Traces;
use super::numbers::Number;
use super::settings::Scale;
use super::theme;
use crate::grid::{Point, line};
use crate::rules::Rgb;
use crate::sim::{ActorId, Event, Side, Source, Stroke, View};

const FLASH: Duration = Duration::from_millis(160);
/// How much later a burst reaches each tile further out.
const SWEEP: Duration = Duration::from_millis(35);
const RUNNING_TOTAL: Duration = Duration::from_millis(350);
const FRAME: Duration = Duration::from_millis(40);
/// Of idle motion, which stops so long after the last key that a game left open sends nothing.
const BEAT: Duration = Duration::from_millis(400);
const AWAKE: Duration = Duration::from_secs(4);

/// A tile that lights up and fades.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spark {
    pub tile: Point,
    pub symbol: Option<char>,
    pub colour: Rgb,
    /// It stands in for a `Motion`, at a scale that is too coarse to draw one.
    pub is_a_stand_in: bool,
    starts: Duration,
}

#[derive(Clone, Debug, Default)]
pub struct Effects {
    now: Duration,
    sparks: Vec<Spark>,
    pub(super) numbers: Vec<Number>,
    /// Who has just been hit, and when.
    flinches: Vec<(ActorId, Duration)>,
    shakes_until: Duration,
    motions: Motions,
    awake_until: Duration,
    pub traces: Traces,
}

/// A piece of a circle round a body, for the tile at some offset from it.
pub(super) fn arc_symbol(offset: Point) -> char {
    match offset {
        Point { x: 0, .. } => '-',
        Point { y: 0, .. } => '|',
        Point { x, y } if x == y => '/',
        _ => '\\',
    }
}

impl Effects {
    pub fn hear(&mut self, view: View, events: &[Event]) {
        if view.is_in_a_fight() {
            self.wake();
        }
        for event in events {
            match *event {
                Event::EnteredRoom => self.cut_short(),
                Event::Arrived { actor } | Event::NewPhase { actor } if view.species(actor).boss.is_some() => {
                    let body = view.body(actor);
                    self.sweep(body.middle(), body.surroundings(6), None, view.species(actor).colour);
                }
                Event::Swung { actor, ref tiles, stroke } => self.swing(view, actor, tiles, stroke),
                Event::Dashed { actor, from } => {
                    let body = view.body(actor);
                    let trail = line(body.middle(), body.moved_to(from).middle());
                    self.light(trail, None, theme::mix(view.species(actor).colour, theme::NIGHT, 30));
                }
                Event::Burst { potion, centre, ref tiles } => {
                    let recipe = view.rules().recipe(potion);
                    self.sweep(centre, tiles.iter().copied(), Some('*'), recipe.colour);
                }
                Event::Blocked { target, .. } => {
                    self.light(view.body(target).grown(1).rim(), None, theme::mix(theme::GOLD, theme::NIGHT, 40))
                }
                Event::Hopped { from, to } => self.light(line(from, to), Some('z'), theme::GOLD),
                Event::Landed { ref tiles, .. } => self.light(tiles.iter().copied(), None, theme::BRIGHT),
                Event::Died { target } if view.species(target).boss.is_some() => self.toll(view, target),
                Event::Died { target } => self.light(view.body(target).tiles(), Some('x'), view.species(target).colour),
                Event::Damaged { target, at, amount, source, is_critical, .. } => {
                    let colour = match source {
                        _ if view.is_the_player(target) => Some(theme::BAD),
                        _ if view.side(target) == Side::Player => Some(theme::GHOST),
                        Source::Status(status) => Some(view.rules().status(status).colour),
                        _ => None,
                    };
                    self.count(view, target, at, -amount, colour);
                    if let Some(number) = self.numbers.iter_mut().rfind(|number| number.target == target) {
                        number.is_critical |= is_critical;
                    }
                    self.flinches.extend(source.is_hit().then_some((target, self.now)));
                }
                Event::Healed { target, amount } => {
                    self.count(view, target, view.body(target).middle(), amount, Some(theme::GOOD))
                }
                _ => {}
            }
        }
        self.motions.hear(view, events, self.now);
    }

    /// Sets idle motion going for a while.
    pub fn wake(&mut self) {
        self.awake_until = self.now + AWAKE;
    }

    fn swing(&mut self, view: View, actor: ActorId, tiles: &[Point], stroke: Stroke) {
        let colour = colour_of_a_strike(view, actor, stroke);
        for &tile in tiles {
            self.light([tile], Some(arc_symbol(tile - view.body(actor).nearest_to(tile))), colour);
        }
    }

    /// A boss's death spreads across the floor three times.
    fn toll(&mut self, view: View, boss: ActorId) {
        let (body, colour) = (view.body(boss), view.species(boss).colour);
        for wave in 0..3 {
            let first = self.sparks.len();
            self.sweep(body.middle(), body.grown(1 + 2 * wave).rim(), Some('x'), colour);
            self.sparks[first..].iter_mut().for_each(|spark| spark.starts += FLASH * 3 * wave as u32);
        }
    }

    /// Outwards from a centre.
    fn sweep(&mut self, centre: Point, tiles: impl Iterator<Item = Point>, symbol: Option<char>, colour: Rgb) {
        let now = self.now;
        let starts = |tile: Point| now + SWEEP * tile.distance_squared(centre).isqrt().min(12) as u32;
        self.sparks.extend(tiles.map(|tile| Spark {
            tile,
            symbol,
            colour,
            is_a_stand_in: false,
            starts: starts(tile),
        }));
    }

    /// For the first half of a hit-stop, if it is long enough to see.
    pub fn shake(&mut self, hit_stop: Duration) {
        self.shakes_until = self.now + if hit_stop >= FRAME { hit_stop / 2 } else { Duration::ZERO };
    }

    pub fn is_shaking(&self) -> bool {
        self.now < self.shakes_until
    }

    fn light(&mut self, tiles: impl IntoIterator<Item = Point>, symbol: Option<char>, colour: Rgb) {
        let (starts, is_a_stand_in) = (self.now, symbol.is_some());
        self.sparks.extend(tiles.into_iter().map(|tile| Spark { tile, symbol, colour, is_a_stand_in, starts }));
    }

    /// A target's losses that come close together are added up in one number, and so are its gains.
    fn count(&mut self, view: View, target: ActorId, over: Point, amount: i32, colour: Option<Rgb>) {
        let shown = self.now;
        let is_the_same = |other: &&mut Number| {
            (other.target, other.amount < 0) == (target, amount < 0) && shown < other.shown + RUNNING_TOTAL
        };
        match self.numbers.iter_mut().find(is_the_same) {
            Some(number) => {
                number.colour = if amount.abs() > number.amount.abs() { colour } else { number.colour };
                (number.amount, number.over) = (number.amount.saturating_add(amount), over);
            }
            None => {
                self.numbers.retain(|other| {
                    (other.target, other.amount < 0) != (target, amount < 0) || other.amount.abs() > amount.abs()
                });
                let is_over_you = view.is_the_player(target);
                self.numbers.push(Number { over, amount, colour, is_critical: false, target, is_over_you, shown });
            }
        }
    }

    /// Ends whatever moves, and leaves the numbers.
    pub fn finish(&mut self) {
        self.sparks.clear();
        self.flinches.clear();
        self.motions.finish();
        (self.shakes_until, self.awake_until) = (Duration::ZERO, Duration::ZERO);
    }

    pub fn cut_short(&mut self) {
        self.finish();
        self.numbers.clear();
    }

    /// With `keep_numbers` they stay to be read, for a world that is waiting.
    pub fn advance(&mut self, now: Duration, keep_numbers: bool) {
        self.now = now;
        self.motions.advance(now);
        self.sparks.retain(|spark| now < spark.starts + FLASH);
        self.flinches.retain(|&(_, since)| now < since + FLASH);
        self.numbers.retain(|number| keep_numbers || now < number.shown + number.lasts());
    }

    /// When the picture will next have changed by itself.
    pub fn next_change(&self, scale: Scale) -> Option<Duration> {
        let is_close = scale == Scale::Close;
        let is_lit = !self.sparks.is_empty() || !self.flinches.is_empty() || self.is_shaking();
        let is_moving = is_lit || self.is_someone_great_dying() || (is_close && !self.motions.is_empty());
        let next_beat = (is_close && self.now < self.awake_until).then(|| BEAT * (self.beat() as u32 + 1));
        is_moving.then_some(self.now + FRAME).or(next_beat.map(|beat| beat.min(self.awake_until)))
    }

    /// It counts the frames of idle motion, and is 0 at rest.
    pub(super) fn beat(&self) -> usize {
        if self.now < self.awake_until { (self.now.as_millis() / BEAT.as_millis()) as usize } else { 0 }
    }

    /// Each with how far along it is, in percent.
    pub(super) fn motions(&self) -> impl Iterator<Item = (&Motion, i32)> {
        self.motions.at(self.now)
    }

    /// A boss, or the player.
    pub(super) fn is_someone_great_dying(&self) -> bool {
        self.motions().any(|(motion, _)| matches!(motion, Motion::Death { is_slow: true, .. }))
    }

    /// Each with its brightness, from 100 down.
    pub(super) fn sparks(&self) -> Vec<(Spark, i32)> {
        let mut lit = Vec::with_capacity(self.sparks.len());
        lit.extend(self.sparks.iter().filter(|spark| spark.starts <= self.now).map(|&spark| {
            // In a few steps, so that a fade costs a slow link few bytes.
            let step = (self.now - spark.starts).as_millis() * 3 / FLASH.as_millis();
            (spark, 100 - 33 * step as i32)
        }));
        lit
    }

    pub(super) fn is_flinching(&self, id: ActorId) -> bool {
        self.flinches.iter().any(|&(flincher, _)| flincher == id)
    }
}
