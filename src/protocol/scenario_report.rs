//! What happened in a scenario, as `crowfoot scenario` prints it.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::grid::Point;
use crate::rules::Tick;
use crate::scenario::Scenario;
use crate::sim::{Actor, ActorId, Event, Side, Source, World};

#[derive(Debug, Serialize)]
pub struct Report {
    pub tick: u32,
    pub score: i64,
    pub combo: u32,
    pub player: Standing,
    /// The rest of the party.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub heroes: Vec<Standing>,
    pub enemies: Vec<Standing>,
    pub allies: Vec<Standing>,
    pub events: Vec<Entry>,
}

#[derive(Debug, Serialize)]
pub struct Standing {
    kind: String,
    pub hp: i32,
    pub at: Point,
    pub statuses: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Entry {
    pub tick: u32,
    #[serde(flatten)]
    pub what: EventJson,
}

#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum EventJson {
    Damage { target: Who, amount: i32, cause: &'static str },
    StatusGained { target: Who, status: String },
    StatusLost { target: Who, status: String },
    Refused { actor: Who, reason: &'static str },
    Mark { actor: Who, tiles: Vec<Point>, lands: Tick, until: Tick },
    MarkWithdrawn { actor: Who },
    Healed { target: Who, amount: i32 },
    Blocked { target: Who },
    Died { target: Who },
}

/// Other heroes, enemies and allies are each counted from 0, in the order that they came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Terrain,
    Player,
    Hero(usize),
    Enemy(usize),
    Ally(usize),
}

impl Who {
    pub(super) fn of(world: &World, id: ActorId) -> Self {
        let side = world[id].side;
        let number =
            world.actors()[..id.index()].iter().filter(|other| other.side == side && !other.is_a_hero()).count();
        match side {
            _ if world[id].is_a_hero() => id.index().checked_sub(1).map_or(Self::Player, Self::Hero),
            Side::Enemy => Self::Enemy(number),
            Side::Player => Self::Ally(number),
        }
    }
}

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Terrain => f.write_str("terrain"),
            Self::Player => f.write_str("player"),
            Self::Hero(number) => write!(f, "hero{number}"),
            Self::Enemy(number) => write!(f, "enemy{number}"),
            Self::Ally(number) => write!(f, "ally{number}"),
        }
    }
}

impl Serialize for Who {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_str(self)
    }
}

impl Report {
    pub fn of(mut scenario: Scenario) -> Self {
        let mut entries = Vec::new();
        scenario.play(|world, events| {
            entries.extend(
                events
                    .into_iter()
                    .filter_map(|event| EventJson::of(world, event))
                    .map(|what| Entry { tick: world.view().elapsed().0, what }),
            );
        });
        let (world, view) = (&scenario.world, scenario.world.view());
        let on = |side| {
            world
                .actors()
                .iter()
                .filter(|actor| actor.side == side && !actor.is_a_hero())
                .map(|actor| Standing::of(world, actor))
                .collect()
        };
        Self {
            tick: view.elapsed().0,
            score: view.score(),
            combo: view.hero().combo().hits,
            player: Standing::of(world, view.player()),
            heroes: view.friends().map(|friend| Standing::of(world, friend)).collect(),
            enemies: on(Side::Enemy),
            allies: on(Side::Player),
            events: entries,
        }
    }
}

impl Standing {
    fn of(world: &World, actor: &Actor) -> Self {
        Self {
            kind: world.rules().bestiary.id(actor.kind).to_owned(),
            hp: actor.health,
            at: actor.body.at,
            statuses: actor.statuses.iter().map(|held| world.rules().id(held.status).to_owned()).collect(),
        }
    }
}

impl EventJson {
    pub(super) fn of(world: &World, event: Event) -> Option<Self> {
        let who = |id| Who::of(world, id);
        Some(match event {
            Event::Damaged { target, amount, source, .. } => {
                let cause = match source {
                    Source::Blade(_)
                    | Source::Move(..)
                    | Source::Potion(..)
                    | Source::Orb(_)
                    | Source::Trap(_)
                    | Source::Effect(..) => "hit",
                    Source::Status(_) => "status",
                    Source::Reaction(_) | Source::Trait(_) => "reaction",
                    Source::Fall | Source::Time => "terrain",
                };
                Self::Damage { target: who(target), amount, cause }
            }
            Event::Gained { target, status } => {
                Self::StatusGained { target: who(target), status: world.rules().id(status).to_owned() }
            }
            Event::Lost { target, status } => {
                Self::StatusLost { target: who(target), status: world.rules().id(status).to_owned() }
            }
            Event::Refused { actor, why } => Self::Refused { actor: who(actor), reason: why.id() },
            Event::Marked { source, tiles, lands, until } => {
                Self::Mark { actor: source.actor().map_or(Who::Terrain, who), tiles, lands, until }
            }
            Event::Feinted { actor } | Event::Interrupted { actor } => Self::MarkWithdrawn { actor: who(actor) },
            Event::Healed { target, amount } => Self::Healed { target: who(target), amount },
            Event::Blocked { target, .. } => Self::Blocked { target: who(target) },
            Event::Died { target } => Self::Died { target: who(target) },
            _ => return None,
        })
    }
}

impl fmt::Display for EventJson {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Damage { target, amount, cause } => write!(f, "{target} loses {amount} ({cause})"),
            Self::StatusGained { target, status } => write!(f, "{target} is {status}"),
            Self::StatusLost { target, status } => write!(f, "{target} is no longer {status}"),
            Self::Refused { actor, reason } => write!(f, "{actor} is refused ({reason})"),
            Self::Mark { actor, tiles, lands, .. } => {
                write!(f, "{actor} marks for tick {}:", lands.0)?;
                tiles.iter().try_for_each(|tile| write!(f, " {},{}", tile.x, tile.y))
            }
            Self::MarkWithdrawn { actor } => write!(f, "{actor} withdraws its mark"),
            Self::Healed { target, amount } => write!(f, "{target} regains {amount}"),
            Self::Blocked { target } => write!(f, "{target} blocks a hit"),
            Self::Died { target } => write!(f, "{target} dies"),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for Entry { tick, what } in &self.events {
            writeln!(f, "{tick:>5}  {what}")?;
        }
        writeln!(f, "After tick {}:", self.tick)?;
        let (enemies, allies) = ((0..).map(Who::Enemy).zip(&self.enemies), (0..).map(Who::Ally).zip(&self.allies));
        let heroes = (0..).map(Who::Hero).zip(&self.heroes);
        for (who, standing) in [(Who::Player, &self.player)].into_iter().chain(heroes).chain(enemies).chain(allies) {
            let Standing { kind, hp, at, statuses } = standing;
            let kind = if who == Who::Player { String::new() } else { format!(" ({kind})") };
            write!(f, "  {who}{kind} has {hp} hp at {},{}", at.x, at.y)?;
            statuses.iter().try_for_each(|status| write!(f, ", {status}"))?;
            writeln!(f)?;
        }
        Ok(())
    }
}
