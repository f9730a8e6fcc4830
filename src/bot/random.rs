//! Commands at random, for shaking out faults.

use crate::grid::{Dir, Point};
use crate::rng::Stream;
use crate::rules::{BELT_SLOTS, Element, Potion, Ticks, Vial, Word};
use crate::sim::{Aim, Command, Order, View};

/// The rules may well refuse it.
pub fn any_command(dice: &mut Stream, view: View) -> Command {
    let elements: Vec<Element> = view.rules().all().collect();
    let element = |dice: &mut Stream| elements[dice.below(elements.len())];
    let (dir, slot) = (Dir::ALL[dice.below(Dir::ALL.len())], dice.below(BELT_SLOTS));
    let near = view.player().body.at + Point::new(dice.between(-6..=6), dice.between(-6..=6));
    match dice.below(16) {
        0..4 => Command::Step(dir),
        4 => Command::Strike(dir),
        5 => Command::Roll(dir),
        6 => Command::Brew {
            slot,
            potion: Potion::new(Vial::ALL[dice.below(Vial::ALL.len())], element(dice), element(dice)),
        },
        7 => Command::Use { slot, aim: Aim::Along(dir) },
        8 | 9 => Command::Use { slot, aim: Aim::At(near) },
        10 => Command::Heal,
        11 => Command::Orb(Aim::At(near)),
        12 => Command::Orb(Aim::Along(dir)),
        13 => Command::Choose(dice.below(12)),
        14 => {
            let mut arrangement = view.belt().arrangement();
            dice.shuffle(arrangement.as_flattened_mut());
            Command::Arrange(arrangement)
        }
        _ if view.allies().next().is_some() && dice.chance(50) => {
            Command::Order([Order::WithMe, Order::Hold, Order::ThatOne(dice.below(9) as u16)][dice.below(3)])
        }
        _ => Command::Wait(Ticks(2)),
    }
}
