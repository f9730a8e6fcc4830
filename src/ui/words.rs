//! The game's things and numbers as a player reads them.

use ratatui::text::Span;

use super::theme::{self, fg, strong};
use crate::rules::{Bearer, Rules, Ticks, Vial};
use crate::sim::{ActorId, Dose, Goal, Refusal, Source, Task, View};
use crate::store::Fate;

/// `3:41.2`, or `1:03:41.2`.
pub fn game_time(Ticks(ticks): Ticks) -> String {
    let (hours, minutes, seconds, tenths) = (ticks / 36_000, ticks / 600 % 60, ticks / 10 % 60, ticks % 10);
    match hours {
        0 => format!("{minutes}:{seconds:02}.{tenths}"),
        _ => format!("{hours}:{minutes:02}:{seconds:02}.{tenths}"),
    }
}

/// `5s` or `7.5s`.
pub fn seconds(Ticks(ticks): Ticks) -> String {
    if ticks % 10 == 0 { format!("{}s", ticks / 10) } else { format!("{}.{}s", ticks / 10, ticks % 10) }
}

/// Rounded up, so that nothing still running shows `0s`.
pub fn whole_seconds(Ticks(ticks): Ticks) -> String {
    format!("{}s", ticks.div_ceil(10))
}

/// `4,120`.
pub fn grouped(number: i64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `you`, `your Angel` or `the Slime`.
pub fn who(view: View, id: ActorId) -> String {
    let whose = if view.actor(id).is_some_and(|actor| actor.is_an_ally()) { "your" } else { "the" };
    match view.seat_of(id) {
        _ if view.is_the_player(id) => "you".to_owned(),
        Some(friend) => super::company::nameless(friend),
        None => format!("{whose} {}", view.species(id).one_word_name()),
    }
}

/// A sentence's start, with the verb in the right person: `You fall` or `The Slime falls`.
pub fn does(view: View, id: ActorId, you: &str, it: &str) -> String {
    format!("{} {}", capitalised(&who(view, id)), if view.is_the_player(id) { you } else { it })
}

pub fn source_name(view: View, source: Source) -> String {
    let whose = |id| match view.seat_of(id) {
        _ if view.is_the_player(id) => "your".to_owned(),
        Some(_) => "a friend's".to_owned(),
        None => format!("the {}'s", view.species(id).name),
    };
    let rules = view.rules();
    match source {
        Source::Blade(id) => format!("{} strike", whose(id)),
        Source::Move(id, with) => format!("{} {}", whose(id), view.species(id)[with].name()),
        Source::Potion(id, potion) => format!("{} {}", whose(id), rules.recipe(potion).brew),
        Source::Trap(terrain) => format!("the {}", rules.terrain[terrain].name.to_lowercase()),
        Source::Status(status) => format!("being {}", rules.id(status)),
        Source::Reaction(id) => {
            let reaction = &rules.chemistry[id];
            format!("{} ({} while {})", reaction.name, rules.id(reaction.receives), rules.id(reaction.has))
        }
        Source::Orb(id) => format!("{} orb", whose(id)),
        Source::Trait(bearer @ Bearer::Charm(_)) => bearer.name(rules).to_owned(),
        Source::Trait(bearer) => format!("the {}", bearer.name(rules)),
        Source::Effect(_, bearer) => format!("the {}'s burst", bearer.name(rules)),
        Source::Time => "the clock".to_owned(),
        Source::Fall => "a fall".to_owned(),
    }
}

pub fn fate(fate: Fate, level: u32) -> Span<'static> {
    let colour = match fate {
        Fate::Escaped | Fate::Conquered => theme::GOOD,
        Fate::Died | Fate::Retreated => theme::TEXT,
        Fate::Abandoned | Fate::Unfinished => theme::DIM,
    };
    let word = if fate == Fate::Died { format!("died on {level}") } else { fate.to_string() };
    fg(format!("{word:<10}"), colour)
}

pub fn refusal(rules: &Rules, why: Refusal) -> String {
    match why {
        Refusal::Busy => "You are busy.".to_owned(),
        Refusal::Blocked => "There is nowhere to land that way.".to_owned(),
        Refusal::Pit => "A pit. Roll across it, or hover.".to_owned(),
        Refusal::Held(status) => {
            format!("Not while you are {}. Wait it out with {{wait}} or brew a cure.", rules.id(status))
        }
        Refusal::Cooldown(left) => format!("Not ready for {}.", seconds(left)),
        Refusal::EmptySlot => "That slot is empty. Brew with {brew}.".to_owned(),
        Refusal::NoHealing => "You have no healing potions. Enemies drop them.".to_owned(),
        Refusal::NoOrb => "You have not found the orb yet. It lies in a cache.".to_owned(),
        Refusal::NoOffer => "Nothing is on offer.".to_owned(),
        Refusal::NoCoins => "You have too few coins.".to_owned(),
        Refusal::SoldOut => "There is no more of that to be had.".to_owned(),
        Refusal::SquadFull => "Your squad is full.".to_owned(),
        Refusal::InAFight => "Not during a fight.".to_owned(),
        Refusal::NoSocket => "There is no such socket or catalyst.".to_owned(),
        Refusal::TooWeak => "You have too little health to spare.".to_owned(),
        Refusal::NoSquad => "There is nobody to give an order to.".to_owned(),
        Refusal::Lacks(element) => format!("You have no {}.", rules.alchemy.ingredients[element].name),
    }
}

/// Whom a vial reaches, and how often.
pub fn reach(view: View, dose: &Dose) -> String {
    let (range, radius, cooldown) = (view.range(dose.potion.vial), view.radius(dose), view.cooldown(dose));
    let whom = match dose.potion.vial {
        Vial::SmallBomb | Vial::BigBomb => format!("thrown {range} tiles, radius {radius}"),
        Vial::Room => "every enemy in the room".to_owned(),
        Vial::Coating => format!("each strike for {}", seconds(view.coats_for(dose))),
        Vial::Drink => "you".to_owned(),
    };
    format!("{whom}; cooldown {}", seconds(cooldown))
}

/// `level 7 (hard)`.
pub fn encounter(view: View, level: i32) -> Span<'static> {
    match view.verdict(level) {
        Some(verdict) => strong(format!("level {level} ({})", verdict.word), verdict.colour),
        None => strong(format!("level {level}"), theme::TEXT),
    }
}

/// `2 The Cisterns`.
pub fn level_name(view: View) -> Option<Span<'static>> {
    let level = view.level()?;
    let number = if level.number > 0 { format!("{} ", level.number) } else { String::new() };
    Some(strong(number + level.name, view.palette().accent))
}

pub fn goal(goal: Goal) -> String {
    match (goal.to, goal.within.map(seconds)) {
        (Task::Reach, Some(time)) => format!("Reach the >> within {time}."),
        (Task::Clear, Some(time)) => format!("Kill them all within {time}."),
        (Task::Survive, Some(time)) => format!("Stay alive for {time}."),
        (_, None) => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_and_numbers_read_naturally() {
        assert_eq!([7, 2212, 38_212].map(|ticks| game_time(Ticks(ticks))), ["0:00.7", "3:41.2", "1:03:41.2"]);
        assert_eq!([50, 75].map(|ticks| seconds(Ticks(ticks))), ["5s", "7.5s"]);
        assert_eq!(whole_seconds(Ticks(1)), "1s");
        assert_eq!([999, 4020, 1_000_000].map(grouped), ["999", "4,020", "1,000,000"]);
    }
}
