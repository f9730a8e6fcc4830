//! The mouse on the play screen: click to walk, strike or aim, and hover to look.

use super::{Controls, Order, exactly, obstacle_to_travel};
use crate::bot::Destination;
use crate::grid::{Dir, Point};
use crate::session::presentation::Presentation;
use crate::sim::{Aim, Command, View};
use crate::ui::play::{Overlay, Spot};

impl Controls {
    pub fn hover(&mut self, spot: Option<Spot>) {
        let tile = if let Some(Spot::Tile(tile)) = spot { Some(tile) } else { None };
        match (&mut self.overlay, tile) {
            (Overlay::Aim { at, .. }, Some(tile)) => *at = tile,
            _ => self.hovered = tile,
        }
    }

    pub fn click(&mut self, spot: Spot, run: &Presentation) -> Option<Order> {
        match (self.interrupt(), spot) {
            (_, Spot::Slot(slot)) => self.ready_potion(slot, run),
            (Overlay::Aim { slot, .. }, Spot::Tile(tile)) => exactly(Command::Use { slot, aim: Aim::At(tile) }),
            (Overlay::Roll, Spot::Tile(tile)) => exactly(Command::Roll(way_to(tile, run.view())?)),
            (_, Spot::Tile(tile)) => self.go_towards(tile, run.view()),
        }
    }

    /// All the way when it is safe to travel, and otherwise one step, which into an enemy is a strike.
    fn go_towards(&mut self, tile: Point, view: View) -> Option<Order> {
        let (enemy, here) = (view.enemy_on(tile), view.player().body.at);
        let tile = enemy.map_or(tile, |enemy| enemy.body.nearest_to(here));
        self.chosen_target = enemy.map(|enemy| enemy.id).or(self.chosen_target);
        if obstacle_to_travel(view).is_none() && tile != here && view.terrain(tile).is_safe() {
            return Some(Order::Travel(Destination::Tile(tile)));
        }
        let straight = way_to(tile, view)?;
        let ways = [0, 1, -1].map(|turn| Command::Step(straight.turned(turn)));
        exactly(ways.into_iter().find(|&step| view.check(step).is_ok()).unwrap_or(ways[0]))
    }
}

fn way_to(tile: Point, view: View) -> Option<Dir> {
    Dir::nearest(tile - view.player().body.at)
}
