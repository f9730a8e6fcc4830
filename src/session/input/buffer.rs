//! What the player's fingers are asking for in real time.
//!
//! Only the newest intent is kept. Walking goes on by itself: while keys are down, where the terminal reports their
//! release, and elsewhere by *glide*, since such a terminal repeats a key only after a long pause.

use super::intent::Intent;
use crate::grid::{Dir, Point};
use crate::sim::{Command, View};
use crate::term::Key;

#[derive(Clone, Copy, Debug)]
struct Glide {
    dir: Dir,
    /// It began on a mark, and is only meant to get off it.
    is_an_escape: bool,
}

#[derive(Clone, Debug, Default)]
pub struct InputBuffer {
    in_hand: Option<Intent>,
    held: Vec<(Key, Dir)>,
    glide: Option<Glide>,
}

pub fn is_marked(view: View, tile: Point) -> bool {
    view.threats().any(|mark| mark.tiles.contains(&tile))
}

impl InputBuffer {
    pub fn take(&mut self, intent: Intent) {
        (self.in_hand, self.glide) = (Some(intent), None);
    }

    pub fn walk_while_held(&mut self, key: Key, dir: Dir) {
        self.release(key);
        self.held.push((key, dir));
        (self.in_hand, self.glide) = (self.held_way().map(|dir| Intent::Exactly(Command::Step(dir))), None);
    }

    pub fn glide(&mut self, view: View, dir: Dir) {
        self.take(Intent::Exactly(Command::Step(dir)));
        self.glide = Some(Glide { dir, is_an_escape: is_marked(view, view.player().body.at) });
    }

    pub fn release(&mut self, key: Key) {
        self.held.retain(|&(held, _)| held != key);
    }

    pub fn stop(&mut self) {
        (self.in_hand, self.glide) = (None, None);
    }

    pub fn let_go(&mut self) {
        self.stop();
        self.held.clear();
    }

    /// Two keys make a diagonal, and of two opposed the newer wins.
    fn held_way(&self) -> Option<Dir> {
        let sum = self.held.iter().fold(Point::default(), |sum, (_, dir)| sum + *dir);
        Dir::nearest(sum).or(self.held.last().map(|&(_, dir)| dir))
    }

    /// For a player who is free.
    pub fn next(&mut self, view: View) -> Option<Intent> {
        if let Some(intent) = self.in_hand.take() {
            return Some(intent);
        }
        let at = view.player().body.at;
        let is_onto_a_mark = |dir: Dir| !is_marked(view, at) && is_marked(view, at + dir);
        let is_harmful = |tile| view.is_harmful(tile);
        self.glide = self.glide.filter(|glide| {
            let next = at + glide.dir;
            let is_open = view.enemy_on(next).is_none() && view.check(Command::Step(glide.dir)).is_ok();
            let is_into_harm = is_harmful(next) && !is_harmful(at);
            is_open && !is_into_harm && !is_onto_a_mark(glide.dir) && (!glide.is_an_escape || is_marked(view, at))
        });
        let held = self.held_way().filter(|&dir| !is_onto_a_mark(dir));
        held.or(self.glide.map(|glide| glide.dir)).map(|dir| Intent::Exactly(Command::Step(dir)))
    }
}
