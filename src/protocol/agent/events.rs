//! What an agent is told has happened: a scenario's events, and those that only a run has.

use serde::Serialize;

use crate::protocol::scenario_report::{EventJson, Who};
use crate::rules::{Prize, Ticks};
use crate::sim::{Event, World};

#[derive(Serialize)]
pub struct AgentEvent {
    tick: Ticks,
    #[serde(flatten)]
    what: What,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum What {
    EnteredLevel,
    EnteredRoom,
    WaveCalled,
    Cleared,
    SecretFound,
    SocketFound,
    Judged {
        won: bool,
    },
    Reaction {
        target: Who,
        name: String,
    },
    PickedUp {
        prize: Prize,
    },
    Paid {
        coins: i32,
    },
    Found {
        ingredient: String,
    },
    TookCharm {
        id: String,
    },
    TookCatalyst {
        id: String,
    },
    #[serde(untagged)]
    InAScenario(EventJson),
}

impl AgentEvent {
    /// For an event of the last tick. What befalls someone in the dark is not told.
    pub fn of(world: &World, event: Event) -> Option<Self> {
        let (view, rules) = (world.view(), world.rules());
        let is_felt = matches!(event, Event::Damaged { target, .. } if view.is_the_player(target));
        if !is_felt && event.actors().any(|id| view.actor(id).is_none()) {
            return None;
        }
        let what = match event {
            Event::EnteredLevel => What::EnteredLevel,
            Event::EnteredRoom => What::EnteredRoom,
            Event::WaveCalled => What::WaveCalled,
            Event::Cleared => What::Cleared,
            Event::SecretFound => What::SecretFound,
            Event::SocketFound => What::SocketFound,
            Event::Judged { is_won } => What::Judged { won: is_won },
            Event::Reacted { target, reaction } => {
                What::Reaction { target: Who::of(world, target), name: rules.chemistry[reaction].name.clone() }
            }
            Event::PickedUp { prize, .. } => What::PickedUp { prize },
            Event::Paid { coins, .. } => What::Paid { coins },
            Event::Found(ingredient) => What::Found { ingredient: rules.id(ingredient).to_owned() },
            Event::Chose { charm, .. } => What::TookCharm { id: rules.charms[charm].id.get_ref().clone() },
            Event::TookCatalyst { catalyst, .. } => {
                What::TookCatalyst { id: rules.catalysts[catalyst].id.get_ref().clone() }
            }
            event => What::InAScenario(EventJson::of(world, event)?),
        };
        Some(Self { tick: view.elapsed(), what })
    }
}
