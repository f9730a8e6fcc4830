//! Several bots in one world, and what one does for a party's sake.

use super::journey::{approaches, going};
use super::{Bot, PATIENCE};
use crate::grid::DistanceMap;
use crate::rules::{Prize, Ticks};
use crate::sim::{Command, Commands, Event, View, World};

/// Its part between fights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Leader,
    /// It takes its cards and does its shopping, and goes where it is led.
    Follower,
    /// It holds a person's seat, so it spends none of their coins either, and leaves their belt as it is.
    StandIn,
}

/// To stay beside a friend who has fallen, or to get there.
pub fn raise(view: View) -> Vec<Command> {
    let (here, fallen) = (view.player().body, view.friends().filter(|friend| !friend.is_alive()));
    match fallen.map(|friend| friend.body).min_by_key(|body| body.gap_to(here)) {
        None => Vec::new(),
        Some(body) if body.gap_to(here) <= 1 => vec![Command::Wait(Ticks::ONE)],
        Some(body) => approaches(
            view,
            &DistanceMap::new(&going(view), body.grown(1).tiles().filter(|&at| !view.terrain(at).solid)),
            false,
        ),
    }
}

/// Plays until the run ends or stalls, showing `watch` each tick's commands and what came of them. The first bot leads.
pub fn play_together(bots: &mut [Bot], world: &mut World, mut watch: impl FnMut(Commands, &World, &[Event])) {
    let mut entered = world.view().now();
    while world.view().outcome().is_none() && entered.until(world.view().now()) < PATIENCE {
        let (view, mut commands) = (world.view(), Commands::default());
        for ((bot, view), command) in bots.iter_mut().zip(view.party()).zip(&mut commands.0) {
            *command = bot.decide(view);
        }
        let is_at_a_stall = view.prizes().iter().any(|&(_, prize)| prize == Prize::Pedlar);
        if is_at_a_stall && bots[0].is_done_here && bots.iter().any(|bot| !bot.is_done_here) {
            commands.0[0] = None;
        }
        let events = world.tick(commands);
        if events.contains(&Event::EnteredRoom) {
            entered = world.view().now();
        }
        watch(commands, world, &events);
    }
}
