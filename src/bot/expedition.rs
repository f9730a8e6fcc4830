//! The choices of an expedition: when to climb back, what to spend coins on, and which fights to pick.

use super::journey::Destination;
use crate::dungeon::{HALL, Leads, Stair, level_of};
use crate::rules::{Prize, Stat, Word};
use crate::sim::{Command, Deal, Dealing, Occasion, View};

/// As a percentage, counting the healing potions in hand.
fn fitness(view: View) -> i32 {
    let (player, in_hand) = (view.player(), view.belt().healing() * view.rules().combat.healing.restores);
    (player.health + in_hand) * 100 / player.full_health
}

fn is_hurt(view: View, below: i32) -> bool {
    view.player().health * 100 < view.player().full_health * below
}

/// Whether a find would be put to use, were the bot standing on it.
fn wants(view: View, prize: Prize) -> bool {
    match prize {
        Prize::Gravekeeper => purchases(view).next().is_some(),
        Prize::Camp => is_hurt(view, 70),
        Prize::Sarcophagus => !is_hurt(view, 80),
        Prize::Tome => true,
        Prize::Gate => view.has_beaten_every_lord(),
        _ => false,
    }
}

/// What it can pay for, the most wanted first: a full squad, and then whatever is cheapest.
fn purchases(view: View) -> impl Iterator<Item = Deal> {
    let wares = view.rules().catacombs.gravekeeper.wares.get_ref();
    let is_an_ally = |deal: Deal| matches!(deal, Deal::Buy(ware) if view.ally_from(wares[ware].item.into()).is_some());
    let mut deals: Vec<Deal> =
        Stat::ALL.iter().copied().map(Deal::Train).chain((0..wares.len()).map(Deal::Buy)).collect();
    deals.retain(|&deal| {
        view.price(deal).is_ok_and(|price| price <= view.hero().coins()) && !(is_an_ally(deal) && view.squad_is_full())
    });
    // A charm is worth about two ranks.
    deals.sort_by_key(|&deal| {
        (!is_an_ally(deal), view.price(deal).unwrap_or(0) / if matches!(deal, Deal::Buy(_)) { 2 } else { 1 })
    });
    deals.into_iter()
}

pub fn deal(view: View) -> Option<Command> {
    let Dealing { occasion, deals } = view.dealing()?;
    let deal = match occasion {
        Occasion::Garrison { waves, .. } if level_of(&waves)? <= view.strength() + 1 && !is_hurt(view, 70) => {
            Deal::Fight
        }
        Occasion::Garrison { .. } => Deal::WaitForDawn,
        Occasion::Gravekeeper { .. } => purchases(view).next()?,
        Occasion::Gate { .. } => wants(view, Prize::Gate).then_some(Deal::WalkOut)?,
        Occasion::Sarcophagus { .. } => wants(view, Prize::Sarcophagus).then_some(Deal::Open)?,
        Occasion::Camp => wants(view, Prize::Camp).then_some(Deal::Rest)?,
        Occasion::Tome { .. } => Deal::Read,
        Occasion::Pedlar | Occasion::Event => return None,
    };
    deals.iter().position(|&other| other == deal).map(Command::Choose)
}

/// Where to go in place of simply deeper. Outside the Catacombs, only to one of their finds.
pub fn destination(view: View) -> Option<Destination> {
    let find = view.prizes().iter().find(|&&(_, prize)| wants(view, prize)).map(|&(at, _)| Destination::Tile(at));
    let Some(progress) = view.progress().filter(|_| view.sky().is_some()) else { return find };
    let stair = |leads: &dyn Fn(&Stair) -> bool| {
        view.stairs().find(|stair| leads(stair)).map(|stair| Destination::Tile(stair.at))
    };
    let is_to_be_won = |stair: &Stair| {
        matches!(stair.leads, Leads::Wing(_)) && progress.beyond(stair).is_some_and(|floor| !progress.has_beaten(floor))
    };
    let first_wing_to_win = || stair(&is_to_be_won).or_else(|| stair(&|stair| !matches!(stair.leads, Leads::Wing(_))));
    let way_up = || stair(&|stair| stair.terrain == view.rules().terrain.way_up).or(Some(Destination::Room(0)));
    Destination::to_a_prize(view).or(find).or_else(|| match progress.level() {
        HALL => first_wing_to_win(),
        level if level > HALL && (view.is_owed_a_bounty() || fitness(view) < 60) => way_up(),
        _ => None,
    })
}
