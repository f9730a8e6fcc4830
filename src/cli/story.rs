//! How one of the bot's runs went, read off its ticks.

use crate::protocol::Story;
use crate::sim::{Command, Event, Outcome, Side, Source, View};

#[derive(Default)]
pub struct Narrator {
    story: Story,
    /// As the last tick left it.
    is_in_a_fight: bool,
    is_waiting: bool,
    is_free: bool,
}

impl Narrator {
    /// After each tick, with the command that it was given.
    pub fn note(&mut self, view: View, command: Option<Command>, events: &[Event]) {
        let (story, you) = (&mut self.story, view.player().id);
        if self.is_free || command.is_some() {
            let is_refused = events.iter().any(|event| matches!(*event, Event::Refused { actor, .. } if actor == you));
            self.is_waiting = is_refused || matches!(command, None | Some(Command::Wait(_)));
        }
        if self.is_in_a_fight {
            story.fight_ticks += 1;
            story.idle_ticks += u32::from(self.is_waiting);
        }
        for event in events {
            match *event {
                Event::Damaged { target, amount, source, .. } if target == you => {
                    *story.wounds.entry(culprit(view, source)).or_default() += amount as u32;
                }
                Event::Damaged { amount, source, .. } if source.actor() == Some(you) => {
                    story.biggest_hit = story.biggest_hit.max(amount);
                }
                Event::Used { actor, potion } if actor == you => {
                    *story.potions.entry(view.rules().ids.potion_id(potion)).or_default() += 1;
                    story.fight_potions += u32::from(self.is_in_a_fight);
                }
                Event::Arrived { actor } if view.side(actor) == Side::Enemy => {
                    story.met.insert(view.species(actor).id.to_string());
                }
                _ => {}
            }
        }
        (self.is_in_a_fight, self.is_free) = (view.is_in_a_fight(), view.player_is_free());
    }

    pub fn finish(self, view: View) -> Story {
        let rules = view.rules();
        Story {
            room: view.template().unwrap_or_default().to_owned(),
            killer: if let Some(Outcome::Died(source)) = view.outcome() { Some(culprit(view, source)) } else { None },
            charms: view.hero().charms().iter().map(|&charm| rules.charms[charm].id.to_string()).collect(),
            catalysts: view.belt().catalysts().iter().map(|&held| rules.catalysts[held].id.to_string()).collect(),
            best_combo: view.hero().combo().best,
            ..self.story
        }
    }
}

/// An id and never prose, which may be reworded.
fn culprit(view: View, source: Source) -> String {
    let rules = view.rules();
    match source {
        Source::Blade(id) | Source::Move(id, _) | Source::Potion(id, _) => view.species(id).id.to_string(),
        Source::Orb(_) => "orb".to_owned(),
        Source::Trap(terrain) => rules.terrain[terrain].id.to_string(),
        Source::Status(status) => rules.id(status).to_owned(),
        Source::Reaction(_) => "reaction".to_owned(),
        Source::Trait(bearer) | Source::Effect(_, bearer) => bearer.id(rules).to_owned(),
        Source::Fall => "fall".to_owned(),
        Source::Time => "time".to_owned(),
    }
}
