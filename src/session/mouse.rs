//! The mouse on the play screen: click to walk, strike or aim, and hover to look.

use super::game::Game;
use super::input::intent::Intent;
use crate::bot::Destination;
use crate::grid::{Dir, Point};
use crate::sim::{Aim, Command};
use crate::ui::play::{Overlay, Spot};

impl Game {
    pub(super) fn hover(&mut self, spot: Option<Spot>) {
        let tile = if let Some(Spot::Tile(tile)) = spot { Some(tile) } else { None };
        match (&mut self.overlay, tile) {
            (Overlay::Aim { at, .. }, Some(tile)) => *at = tile,
            _ => self.hovered = tile,
        }
    }

    pub(super) fn click(&mut self, spot: Spot) {
        (self.notice, self.hovered) = (None, None);
        self.stop_travelling();
        match (std::mem::replace(&mut self.overlay, Overlay::None), spot) {
            (_, Spot::Slot(slot)) => self.ready_potion(slot),
            (Overlay::Aim { slot, .. }, Spot::Tile(tile)) => {
                self.order(Intent::Exactly(Command::Use { slot, aim: Aim::At(tile) }))
            }
            (Overlay::Roll, Spot::Tile(tile)) => {
                self.way_to(tile).into_iter().for_each(|dir| self.order(Intent::Exactly(Command::Roll(dir))))
            }
            (_, Spot::Tile(tile)) => self.go_towards(tile),
        }
    }

    fn way_to(&self, tile: Point) -> Option<Dir> {
        Dir::nearest(tile - self.view().player().body.at)
    }

    /// All the way when it is safe to travel, and otherwise one step, which into an enemy is a strike.
    fn go_towards(&mut self, tile: Point) {
        let view = self.view();
        let enemy = view.enemy_on(tile);
        let (target, tile) =
            (enemy.map(|enemy| enemy.id), enemy.map_or(tile, |enemy| enemy.body.nearest_to(view.player().body.at)));
        self.chosen_target = target.or(self.chosen_target);
        if self.can_travel() && tile != self.view().player().body.at && self.view().terrain(tile).is_safe() {
            return self.travel(Destination::Tile(tile));
        }
        let Some(straight) = self.way_to(tile) else { return };
        let ways = [0, 1, -1].map(|turn| Command::Step(straight.turned(turn)));
        self.order(Intent::Exactly(ways.into_iter().find(|&step| self.view().check(step).is_ok()).unwrap_or(ways[0])));
    }
}
