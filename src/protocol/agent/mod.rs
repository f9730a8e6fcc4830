//! What `crowfoot agent` shows a program. It is all read through the hero's `View`, so it is what a player could see.

mod events;
mod room;

use serde::Serialize;

pub use self::events::AgentEvent;
use self::room::{MapRoom, Room};
use super::RunResult;
use super::scenario_report::Who;
use crate::grid::Point;
use crate::rules::{BELT_SLOTS, CharmId, Tick, Ticks, Word};
use crate::sim::{Actor, Command, Deal, Goods, OrbState, View, World};

#[derive(Serialize)]
pub struct Observation<'a> {
    tick: Ticks,
    hero: Hero<'a>,
    enemies: Vec<Body<'a>>,
    /// In the dark: where the others are.
    heard: Vec<Heard>,
    allies: Vec<Body<'a>>,
    marks: Vec<Mark<'a>>,
    room: Room<'a>,
    /// Only outside a fight.
    map: Vec<MapRoom>,
    offer: Vec<Offer<'a>>,
    events: Vec<AgentEvent>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<RunResult>,
    /// Why the last line did nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// If it was the rules that refused it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'static str>,
}

#[derive(Serialize)]
struct Hero<'a> {
    at: Point,
    hp: i32,
    full_hp: i32,
    facing: &'static str,
    statuses: Vec<&'a str>,
    /// For each slot, as in a scenario.
    belt: [Option<String>; BELT_SLOTS],
    ready_in: [Ticks; BELT_SLOTS],
    sockets: [Vec<Option<&'a str>>; BELT_SLOTS],
    roll_ready_in: Ticks,
    healing: i32,
    ingredients: Vec<&'a str>,
    catalysts: Vec<&'a str>,
    charms: Vec<&'a str>,
    /// Where it is, once it has been found.
    orb: Option<Point>,
    coins: i32,
    combo: u32,
    score: i64,
}

#[derive(Serialize)]
struct Body<'a> {
    id: Who,
    kind: &'a str,
    /// Its top left tile.
    at: Point,
    size: i32,
    hp: i32,
    full_hp: i32,
    facing: &'static str,
    statuses: Vec<&'a str>,
    elite: Option<&'a str>,
}

#[derive(Serialize)]
struct Heard {
    at: Point,
    size: i32,
    winding_up: bool,
}

#[derive(Serialize)]
struct Mark<'a> {
    tiles: &'a [Point],
    lands: Tick,
    until: Tick,
    /// The digit on it.
    steps: usize,
    damage: i32,
}

#[derive(Serialize)]
struct Offer<'a> {
    /// What `choose` takes.
    choice: usize,
    kind: &'static str,
    id: Option<&'a str>,
    price: Option<i32>,
    allowed: bool,
}

impl<'a> Observation<'a> {
    /// `result` is for a game that is over.
    pub fn of(world: &'a World, events: Vec<AgentEvent>, result: Option<RunResult>) -> Self {
        let view = world.view();
        let heard = |it: crate::sim::Heard| Heard { at: it.body.at, size: it.body.size, winding_up: it.is_winding_up };
        let mark = |mark: &'a crate::sim::Mark| Mark {
            tiles: &mark.tiles,
            lands: mark.lands,
            until: mark.until,
            steps: view.steps_before(mark),
            damage: view.damage_of(mark),
        };
        Self {
            tick: view.elapsed(),
            hero: Hero::of(view),
            enemies: view.enemies().map(|enemy| Body::of(world, enemy)).collect(),
            heard: view.heard().map(heard).collect(),
            allies: view.allies().map(|ally| Body::of(world, ally)).collect(),
            marks: view.threats().map(mark).collect(),
            room: Room::of(view),
            map: if view.is_in_a_fight() { Vec::new() } else { MapRoom::all(view) },
            offer: Offer::all(view),
            events,
            outcome: result.as_ref().map(|result| result.outcome),
            result,
            error: None,
            reason: None,
        }
    }
}

fn statuses<'a>(view: View<'a>, actor: &Actor) -> Vec<&'a str> {
    actor.statuses.iter().map(|held| view.rules().id(held.status)).collect()
}

impl<'a> Hero<'a> {
    fn of(view: View<'a>) -> Self {
        let (rules, body, hero, belt) = (view.rules(), view.player(), view.hero(), view.belt());
        let catalyst = |id| rules.catalysts[id].id.get_ref().as_str();
        let sockets = |slot| belt.sockets(slot)[..belt.socket_count(slot)].iter().map(|it| it.map(catalyst)).collect();
        Self {
            at: body.body.at,
            hp: body.health,
            full_hp: body.full_health,
            facing: body.facing.id(),
            statuses: statuses(view, body),
            belt: belt.potions().map(|potion| potion.map(|potion| rules.ids.potion_id(potion))),
            ready_in: std::array::from_fn(|slot| view.now().until(belt.cooldown(slot).ends)),
            sockets: std::array::from_fn(sockets),
            roll_ready_in: view.now().until(body.roll_ready),
            healing: belt.healing(),
            ingredients: belt.ingredients().iter().map(|&one| rules.id(one)).collect(),
            catalysts: belt.catalysts().iter().copied().map(catalyst).collect(),
            charms: hero.charms().iter().map(|&charm| rules.charms[charm].id.get_ref().as_str()).collect(),
            orb: hero.orb().map(|orb| if orb.state() == OrbState::InHand { body.body.at } else { orb.tile() }),
            coins: hero.coins(),
            combo: hero.combo().hits,
            score: view.score(),
        }
    }
}

impl<'a> Body<'a> {
    fn of(world: &'a World, actor: &Actor) -> Self {
        let rules = world.rules();
        Self {
            id: Who::of(world, actor.id),
            kind: rules.bestiary.id(actor.kind),
            at: actor.body.at,
            size: actor.body.size,
            hp: actor.health,
            full_hp: actor.full_health,
            facing: actor.facing.id(),
            statuses: statuses(world.view(), actor),
            elite: actor.affix.map(|affix| rules.variants[affix].id.get_ref().as_str()),
        }
    }
}

impl<'a> Offer<'a> {
    fn all(view: View<'a>) -> Vec<Self> {
        let rules = view.rules();
        let charm = |id: CharmId| ("charm", Some(rules.charms[id].id.get_ref().as_str()));
        let catalyst = |id| ("catalyst", Some(rules.catalysts[id].id.get_ref().as_str()));
        let named = |deal| match deal {
            Deal::Take(Goods::Charm(id)) => charm(id),
            Deal::Take(Goods::Catalyst(id)) => catalyst(id),
            Deal::Take(Goods::Socket) => ("socket", None),
            Deal::Take(Goods::NewDeal) => ("new_deal", None),
            Deal::Accept => ("event", view.event().map(|event| event.rule.id.get_ref().as_str())),
            Deal::Buy(ware) => ("ware", Some(rules.catacombs.gravekeeper.wares.get_ref()[ware].item.id())),
            Deal::Train(stat) => ("train", Some(stat.id())),
            Deal::WaitForDawn => ("wait_for_dawn", None),
            Deal::Fight => ("fight", None),
            Deal::WalkOut => ("walk_out", None),
            Deal::Open => ("open", None),
            Deal::Rest => ("rest", None),
            Deal::Read => ("read", None),
            Deal::Attack => ("attack", None),
        };
        let cards = view.offer().into_iter().map(charm).chain(view.catalyst_offer().into_iter().map(catalyst));
        let mut all = Vec::from_iter(cards.map(|card| (card, Some(0))));
        if let Some(dealing) = view.dealing().filter(|_| all.is_empty()) {
            all.extend(dealing.deals.into_iter().map(|deal| (named(deal), view.price(deal).ok())));
        }
        let offer = |(place, ((kind, id), price))| Self {
            choice: place + 1,
            kind,
            id,
            price,
            allowed: view.check(Command::Choose(place)).is_ok(),
        };
        all.into_iter().enumerate().map(offer).collect()
    }
}
