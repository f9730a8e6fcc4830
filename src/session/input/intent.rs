//! What a key asks for. It becomes a command only when the player is free, by which time the target may have moved.

use crate::grid::{Dir, Point};
use crate::sim::{ActorId, Aim, Command, Order, Refusal, View};
use crate::ui::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Exactly(Command),
    /// A step, if the player cannot roll.
    RollOrStep(Dir),
    StrikeTarget,
    UseOnTarget(usize),
    OrbAtTarget,
    /// At the target, then with me, then hold, and round again.
    NextOrder,
}

/// The tile of an enemy that a bomb is best aimed at.
pub fn bullseye(view: View, target: ActorId) -> Point {
    view.body(target).nearest_to(view.player().body.at)
}

/// Why a bomb is held back, if its target is out of range and it would catch nobody.
fn falls_short(view: View, slot: usize, aim: Aim) -> Option<String> {
    let (potion, Aim::At(at)) = (view.belt().potions()[slot].filter(|potion| potion.vial.is_bomb())?, aim) else {
        return None;
    };
    let (range, burst) = (view.range(potion.vial), view.throw(slot, potion, aim).burst);
    let is_wasted =
        view.player().body.at.steps_to(at) > range && burst.iter().all(|&tile| view.enemy_on(tile).is_none());
    is_wasted.then(|| format!("Too far: {} flies {range} tiles.", view.rules().recipe(potion).name))
}

impl Intent {
    /// Fails with what to tell the player. An order that cannot be obeyed costs no time.
    pub fn command(self, view: View, target: Option<ActorId>) -> Result<Command, Option<String>> {
        let player = view.player();
        let aim = target.map_or(Aim::Ahead, |id| Aim::At(bullseye(view, id)));
        let command = match self {
            Self::NextOrder => {
                Command::Order(match (view.order(), target.map(|id| Order::ThatOne(id.index() as u16))) {
                    (Some(Order::WithMe), _) => Order::Hold,
                    (order, Some(that_one)) if order != Some(that_one) => that_one,
                    _ => Order::WithMe,
                })
            }
            Self::OrbAtTarget => Command::Orb(aim),
            Self::Exactly(Command::Heal) if player.health == player.full_health => {
                return Err(Some("You are unhurt.".to_owned()));
            }
            Self::Exactly(command) => command,
            Self::RollOrStep(dir) if view.check(Command::Roll(dir)).is_ok() => Command::Roll(dir),
            // Whoever asks for a roll wants to get away, and never to stand and strike.
            Self::RollOrStep(dir) if view.enemy_on(player.body.at + dir).is_some() => Command::Roll(dir),
            Self::RollOrStep(dir) => Command::Step(dir),
            Self::UseOnTarget(slot) => Command::Use { slot, aim },
            Self::StrikeTarget => {
                let neighbours = view.enemies().filter(|enemy| enemy.body.gap_to(player.body) == 1);
                let victim = neighbours.min_by_key(|enemy| Some(enemy.id) != target);
                let way = victim.and_then(|enemy| Dir::nearest(player.body.offset_to(enemy.body)));
                let reaches = |&dir: &Dir| view.swing(dir).2.into_iter().any(|tile| view.enemy_on(tile).is_some());
                // A lunge or a long blade gets to more than neighbours.
                let way = way.or_else(|| {
                    target
                        .and_then(|id| player.body.bearing_to(view.body(id)))
                        .into_iter()
                        .chain(Dir::ALL)
                        .find(reaches)
                });
                Command::Strike(way.ok_or(Some("Nobody is in reach.".to_owned()))?)
            }
        };
        match (view.check(command), command) {
            (Ok(()), Command::Use { slot, aim }) if self == Self::UseOnTarget(slot) => {
                falls_short(view, slot, aim).map_or(Ok(command), |why| Err(Some(why)))
            }
            (Ok(()), _) => Ok(command),
            (Err(Refusal::Blocked), Command::Step(dir)) => Err(match view.terrain(player.body.at + dir) {
                ahead if !ahead.solid => Some("You cannot cut that corner.".to_owned()),
                // A plain wall explains itself.
                ahead => (!ahead.reactions.is_empty()).then(|| format!("{}. {}", ahead.name, ahead.about)),
            }),
            (Err(why), _) => Err(Some(words::refusal(view.rules(), why))),
        }
    }
}
