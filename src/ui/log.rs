//! Events retold as sentences. Reactions are named with their damage, so that players learn the chemistry.

use std::collections::VecDeque;

use super::theme;
use super::words::{capitalised, does, source_name, who};
use crate::bot::exits;
use crate::rules::{Rgb, RoomKind, Tick, Ticks};
use crate::run_file::Clock;
use crate::sim::{ActorId, Event, Form, Mark, Source, View};

const KEPT: usize = 500;
const METERED: Ticks = Ticks(30);
const TIP_LASTS: Ticks = Ticks(60);

#[derive(Clone, Debug)]
pub struct Entry {
    pub tick: Tick,
    pub text: String,
    pub colour: Rgb,
    /// It is the first to go when there is no room.
    pub is_minor: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Log {
    pub(super) entries: VecDeque<Entry>,
    /// Advice that takes the place of the key hints for a while.
    tip: Option<(String, Tick)>,
    has_explained_marks: bool,
    /// The first tick of the player's last command.
    pub turn_began: Tick,
    /// Recent damage, for the Dummy's meter.
    wounds: VecDeque<(Tick, ActorId, i32)>,
}

impl Log {
    pub fn greet(&mut self, view: View, clock: Clock) {
        if view.progress().is_some() {
            let text = "You are the @. Walk through a ++ door, or press g to go there.".to_owned();
            self.entries.push_back(Entry { tick: view.now(), text, colour: theme::TEXT, is_minor: false });
            if clock == Clock::Realtime {
                self.advise(
                    view,
                    "wasd sets you walking until you let go, or in most terminals until . stops you.".to_owned(),
                );
            }
        }
    }

    pub fn hear(&mut self, view: View, events: &[Event]) {
        for event in events {
            let has_died = |id: ActorId| !view.actor(id).is_alive();
            let is_moot = match *event {
                Event::Gained { target, .. } => has_died(target),
                Event::Cleared | Event::PickedUpHealing => view.outcome().is_some(),
                _ => false,
            };
            if let Some((text, colour)) = retell(view, event).filter(|_| !is_moot) {
                let is_minor = matches!(event, Event::WoundUp { .. } | Event::Gained { .. } | Event::Died { .. });
                self.entries.push_back(Entry { tick: view.now(), text, colour, is_minor });
            }
            if let Event::Damaged { target, amount, .. } = *event {
                self.wounds.retain(|&(tick, ..)| tick.until(view.now()) < METERED);
                self.wounds.push_back((view.now(), target, amount));
            }
            if matches!(event, Event::EnteredRoom | Event::Cleared) {
                self.tip = None;
            }
            if let Some(tip) = tip(view, event) {
                self.advise(view, tip);
            }
        }
        let is_underfoot = |mark: &Mark| mark.form != Form::Trap && mark.tiles.contains(&view.player().body.at);
        if !self.has_explained_marks && view.threats().any(is_underfoot) {
            self.has_explained_marks = true;
            self.advise(view, "Numbered tiles will be hit. The digit is the steps you have left: get off!".to_owned());
            self.tip.iter_mut().for_each(|(_, until)| *until = view.now() + Ticks::SECOND);
        }
        self.entries.drain(..self.entries.len().saturating_sub(KEPT));
    }

    pub(super) fn damage_a_second(&self, id: ActorId, now: Tick) -> i64 {
        let recent = self.wounds.iter().filter(|&&(tick, target, _)| target == id && tick.until(now) < METERED);
        recent.map(|&(.., amount)| i64::from(amount)).sum::<i64>() * i64::from(Ticks::SECOND.0) / i64::from(METERED.0)
    }

    /// Trouble outside the game.
    pub fn warn(&mut self, view: View, text: String) {
        self.entries.push_back(Entry { tick: view.now(), text: text.clone(), colour: theme::BAD, is_minor: false });
        // The cause comes last, after a path that may fill the line.
        let (what, cause) = (text.split(". ").next(), text.rsplit(": ").next());
        self.advise(view, format!("{}: {}", what.unwrap_or_default(), cause.unwrap_or_default()));
    }

    fn advise(&mut self, view: View, tip: String) {
        self.tip = Some((tip, view.now() + TIP_LASTS));
    }

    pub(super) fn tip(&self, now: Tick) -> Option<&str> {
        self.tip.as_ref().filter(|(_, until)| now < *until).map(|(tip, _)| tip.as_str())
    }
}

fn tip(view: View, event: &Event) -> Option<String> {
    let rules = view.rules();
    match *event {
        Event::Arrived { actor } => view.species(actor).boss.as_ref().map(|boss| boss.hint.clone()),
        Event::Found(element) if exits(view).len() < 2 => Some(format!(
            "Press b to brew with {}. The stairs are the >> in the middle.",
            rules.alchemy.ingredients[element].name
        )),
        Event::Found(_) => Some("Step on << to leave with a win, or on >> to face your rival below.".to_owned()),
        Event::EnteredRoom if view.room().is_some_and(|room| room.kind == Some(RoomKind::Trap) && !room.is_beaten) => {
            Some("Spikes rise on a rhythm. Cross just after they fall, or roll, or hover.".to_owned())
        }
        _ => None,
    }
}

fn retell(view: View, event: &Event) -> Option<(String, Rgb)> {
    let (rules, you) = (view.rules(), ActorId::PLAYER);
    let plain = |text: String| (text, theme::TEXT);
    Some(match *event {
        Event::Damaged { target, amount, source, .. } if target == you && source.is_hit() => {
            (format!("You take {amount} from {}.", source_name(view, source)), theme::BAD)
        }
        Event::Damaged { target, amount, source: Source::Fall, .. } if target == you => {
            (format!("You fall, lose {amount}, and climb back out."), theme::BAD)
        }
        Event::Fell { target } if target != you => (does(view, target, "", "falls into the pit!"), theme::GOLD),
        Event::Avoided { target } if target == you => ("It does not touch you.".to_owned(), theme::GOOD),
        Event::Unharmed { target, thanks_to: Some(status) } => {
            (format!("{} {status}, so that did no damage.", does(view, target, "are", "is")), theme::GOLD)
        }
        Event::Unharmed { target, .. } => {
            plain(format!("{} only just hit: no damage.", does(view, target, "were", "was")))
        }
        Event::Healed { target, amount } => (format!("{} {amount}.", does(view, target, "heal", "heals")), theme::GOOD),
        Event::Gained { target, status } => {
            (format!("{} {status}.", does(view, target, "are", "is")), rules.status(status).colour)
        }
        Event::Resisted { target, status } => {
            plain(format!("{} be {status} again so soon.", does(view, target, "cannot", "cannot")))
        }
        Event::Reacted { target, reaction } => {
            let reaction = &rules.chemistry[reaction];
            let has = if reaction.or_flying { "airborne".to_owned() } else { reaction.has.to_string() };
            let damage = if reaction.damage > 0 { format!(", {} damage", reaction.damage) } else { String::new() };
            (
                format!(
                    "{}! {} + {} on {}{damage}.",
                    reaction.name,
                    capitalised(&has),
                    reaction.receives,
                    who(view, target)
                ),
                theme::GOLD,
            )
        }
        Event::Died { target } => plain(does(view, target, "die.", "dies.")),
        Event::Brewed { slot, potion } => {
            (format!("You brew {} into slot {}.", rules.recipe(potion).name, slot + 1), rules.recipe(potion).colour)
        }
        Event::MissilesTurned => ("The air turns the shots back!".to_owned(), theme::GOLD),
        Event::TerrainReacted { terrain, reaction } => {
            (rules.terrain[terrain].reactions[reaction].says.clone(), theme::GOLD)
        }
        Event::WoundUp { actor, with } => plain(does(view, actor, "", view.species(actor)[with].says.as_ref()?)),
        Event::Feinted { actor } => plain(does(view, actor, "", "was only feinting.")),
        Event::Interrupted { actor } => (does(view, actor, "", "is interrupted."), theme::GOOD),
        Event::SecondPhase { actor } => {
            (does(view, actor, "", &view.species(actor).boss.as_ref()?.second_phase.says), theme::BAD)
        }
        Event::Arrived { actor } if view.species(actor).boss.is_some() => {
            (format!("The {}!", view.species(actor).name), theme::BAD)
        }
        Event::EnteredLevel => {
            let level = &rules.descent.levels[view.progress()?.level];
            (format!("You go down to {}.", level.name), level.palette.accent)
        }
        Event::WaveCalled => match view.wave()? {
            (1, _) => ("The doors lock. Something is coming to the [] marks.".to_owned(), theme::ARCANE),
            (wave, of) => (format!("Wave {wave} of {of} is coming."), theme::ARCANE),
        },
        Event::Cleared => ("The doors unlock, and your potions are ready.".to_owned(), theme::GOOD),
        Event::PickedUpHealing => ("You pick up a healing potion.".to_owned(), theme::GOOD),
        Event::Found(element) => {
            let ingredient = &rules.alchemy.ingredients[element];
            (format!("You find {} ({element})!", ingredient.name), ingredient.colour)
        }
        _ => return None,
    })
}
