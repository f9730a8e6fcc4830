//! What the player is asking for, between a key or a click and a command. It reads the world and never changes it.

mod buffer;
mod intent;
mod keys;
mod mouse;
mod repeat_guard;

use std::time::Duration;

use self::buffer::InputBuffer;
#[cfg(test)]
pub use self::buffer::is_marked;
pub use self::intent::Intent;
use self::intent::bullseye;
use self::repeat_guard::RepeatGuard;
use super::presentation::Presentation;
use crate::bot::{Destination, Journey, obstacle_to_travel};
use crate::grid::{Dir, Point};
use crate::rules::{Potion, RoomKind};
use crate::run_file::Clock;
use crate::sim::{ActorId, Aim, Command, Event, View};
use crate::term::{Key, Press};
use crate::ui::play::{Overlay, PlayState};
use crate::ui::{Call, KeyHints, Screen};

#[derive(Clone, Copy)]
pub struct Keystroke {
    pub press: Press,
    pub is_repeat: bool,
    /// The terminal will say when the key comes up.
    pub has_a_release: bool,
    pub at: Duration,
}

/// What a key or a click wants of the game.
pub enum Order {
    Do(Intent),
    /// In real time the player has set off, and need not wait for the timer.
    Hurry,
    /// Until there is something to see.
    Wait,
    Travel(Destination),
    /// So that the room can be studied.
    EndEffects,
    /// The cards or the deals that are to be had here.
    ShowOffer,
    Restart,
    /// To the rest of a party.
    Call(Call),
    Open(Box<dyn Screen>),
}

/// What the player is in the middle of, and the habits that save them keys.
#[derive(Default)]
pub struct Controls {
    buffer: InputBuffer,
    repeat_guard: RepeatGuard,
    key_hints: KeyHints,
    journey: Option<Journey>,
    overlay: Overlay,
    /// Chosen with Tab. Otherwise the target is whoever is nearest.
    chosen_target: Option<ActorId>,
    hovered: Option<Point>,
    /// Why the last key did nothing.
    notice: Option<String>,
    last_step: Option<Dir>,
    last_slot: usize,
    /// The deal that has just been struck, for the pointer to stay on.
    last_deal: usize,
    /// Potions that have left the belt or joined it, the newest first.
    recent_brews: Vec<Potion>,
}

impl Controls {
    pub fn shown_over<'a>(&'a self, run: &'a Presentation) -> PlayState<'a> {
        let (notice, overlay, hovered) = (self.notice.as_deref(), self.overlay, self.hovered);
        let play = run.play_state();
        PlayState { target: self.chosen_target(run).or(play.target), notice, overlay, hovered, ..play }
    }

    fn target(&self, run: &Presentation) -> Option<ActorId> {
        self.chosen_target(run).or_else(|| run.nearest_enemy())
    }

    fn chosen_target(&self, run: &Presentation) -> Option<ActorId> {
        self.chosen_target.filter(|&id| run.view().actor(id).is_some_and(|actor| actor.is_alive()))
    }

    /// While the player aims, looks or picks a roll, the world waits.
    pub fn is_choosing(&self) -> bool {
        self.overlay != Overlay::None
    }

    pub fn last_deal(&self) -> usize {
        self.last_deal
    }

    /// Until the next key.
    pub fn hint(&mut self, hint: &str) {
        self.notice = Some(hint.to_owned());
    }

    pub fn release(&mut self, key: Key) {
        self.buffer.release(key);
    }

    /// Stops whatever was going on by itself.
    pub fn let_go(&mut self) {
        self.buffer.let_go();
        self.journey = None;
    }

    /// In real time, until the player is free.
    pub fn hold(&mut self, intent: Intent) {
        self.buffer.take(intent);
    }

    /// What a player who is free in real time wants now.
    pub fn next_intent(&mut self, view: View) -> Option<Intent> {
        self.buffer.next(view)
    }

    /// The same, without using it up.
    pub fn peek_intent(&self, view: View) -> Option<Intent> {
        self.buffer.clone().next(view)
    }

    pub fn end_the_journey(&mut self) {
        self.journey = None;
    }

    /// Whatever the player was aiming at, looking at or being told has gone.
    pub fn forget_the_question(&mut self) {
        (self.overlay, self.hovered, self.chosen_target, self.notice) = Default::default();
    }

    /// With none, the player is told why.
    pub fn command_for(&mut self, intent: Intent, run: &Presentation) -> Option<Command> {
        intent.command(run.view(), self.target(run)).map_err(|notice| self.notice = notice).ok()
    }

    /// A held key is to stop, since there is something new to see.
    pub fn guard_against_repeats(&mut self) {
        self.repeat_guard.raise();
    }

    pub fn note_tick(&mut self, command: Option<Command>, events: &[Event]) {
        self.last_deal = if let Some(Command::Choose(choice)) = command { choice } else { 0 };
        if events.contains(&Event::EnteredRoom) {
            self.chosen_target = None;
            self.buffer.stop();
        }
        if events.iter().any(|event| matches!(event, Event::WaveCalled | Event::Arrived { .. })) {
            self.guard_against_repeats();
        }
    }

    /// To be called before it is brewed.
    pub fn note_brew(&mut self, slot: usize, potion: Potion, view: View) {
        self.last_slot = slot;
        // What it replaces comes first, so that one key swaps back.
        for newest in [Some(potion), view.belt().potions()[slot]].into_iter().flatten() {
            self.recent_brews.retain(|&other| other != newest);
            self.recent_brews.insert(0, newest);
        }
    }

    pub fn set_off(&mut self, to: Destination, view: View) {
        self.notice = obstacle_to_travel(view).map(str::to_owned);
        self.buffer.stop();
        self.journey = Some(Journey::new(to));
    }

    /// The next command of a journey, if one is going on.
    pub fn next_leg(&mut self, view: View) -> Option<Command> {
        let journey =
            self.journey.as_mut().filter(|journey| !journey.is_over(view) && obstacle_to_travel(view).is_none());
        let command = journey.and_then(|journey| journey.wishes(view).first().copied());
        if command.is_none() {
            self.journey = None;
        }
        command
    }

    /// Any key or click ends a journey and a notice, and answers the question that was open, which is returned.
    fn interrupt(&mut self) -> Overlay {
        (self.notice, self.hovered, self.journey) = (None, None, None);
        std::mem::take(&mut self.overlay)
    }

    /// On the turn clock a bomb is aimed first. Anything else is used at once.
    fn ready_potion(&mut self, slot: usize, run: &Presentation) -> Option<Order> {
        self.last_slot = slot;
        let view = run.view();
        let is_aimed = run.clock == Clock::Turn && view.check(Command::Use { slot, aim: Aim::Ahead }).is_ok();
        let Some(potion) = view.belt().potions()[slot].filter(|potion| is_aimed && potion.vial.is_bomb()) else {
            return Some(Order::Do(Intent::UseOnTarget(slot)));
        };
        let at = self.target(run).map(|id| bullseye(view, id)).or_else(|| breakable(view));
        self.overlay =
            Overlay::Aim { slot, potion, at: at.unwrap_or_else(|| view.throw(slot, potion, Aim::Ahead).centre) };
        None
    }
}

fn exactly(command: Command) -> Option<Order> {
    Some(Order::Do(Intent::Exactly(command)))
}

/// With no enemy to aim at: the nearest thing that an event has laid or that bars a vault, or else a keg or a cracked wall.
fn breakable(view: View) -> Option<Point> {
    let kinds = &view.rules().terrain;
    let laid = view.event().and_then(|event| Some(event.rule.lays.as_ref()?.get()));
    let is_a_vault = view.room().is_some_and(|room| room.kind == Some(RoomKind::Vault));
    let is_the_task =
        |kind| Some(kind) == laid || (is_a_vault && kinds[kind].solid && !kinds[kind].reactions.is_empty());
    let is_of_use = |kind| is_the_task(kind) || [kinds.keg, kinds.cracked_wall].contains(&kind);
    let scenery = view.tiles().iter().filter(|(_, tile)| is_of_use(tile.terrain));
    scenery
        .min_by_key(|(at, tile)| (!is_the_task(tile.terrain), at.distance_squared(view.player().body.at)))
        .map(|it| it.0)
}
