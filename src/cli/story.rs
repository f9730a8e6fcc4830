//! How one of the bot's runs went, read off its ticks.

use crate::protocol::Story;
use crate::rules::RoomKind;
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
    /// Before the first tick.
    pub fn new(view: View) -> Self {
        Self { story: Story { route: Vec::from_iter(region_of(view)), ..Story::default() }, ..Self::default() }
    }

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
        let is_in = |kind| view.room().is_some_and(|room| room.kind == Some(kind));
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
                    let species = view.species(actor);
                    story.met.insert(species.id.to_string());
                    story.bosses.extend(species.boss.as_ref().map(|_| species.id.to_string()));
                }
                Event::EnteredLevel => story.route.extend(region_of(view)),
                Event::Judged { is_won } => {
                    *story.side_rooms.entry("events").or_default() += 1;
                    *story.side_rooms.entry("events_won").or_default() += u32::from(is_won);
                }
                Event::Chose { .. } | Event::TookCatalyst { .. } | Event::SocketFound if is_in(RoomKind::Shop) => {
                    *story.side_rooms.entry("bought").or_default() += 1
                }
                Event::Found(_) | Event::SocketFound if is_in(RoomKind::Vault) => {
                    *story.side_rooms.entry("vaults").or_default() += 1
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

fn region_of(view: View) -> Option<String> {
    Some(view.rules().descent[view.level()?.region?].id.to_string())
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
