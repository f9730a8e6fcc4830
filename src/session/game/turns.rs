//! The two clocks: when a game's ticks run, and with which commands.

use std::collections::BTreeSet;
use std::time::Duration;

use super::{Game, Kind};
use crate::bot::{Destination, LONGEST_JOURNEY};
use crate::grid::Point;
use crate::rules::{BELT_SLOTS, Percent, RoomKind, Tick};
use crate::run_file::Millis;
use crate::session::input::Intent;
use crate::session::tick_timer::TickTimer;
use crate::sim::{Command, Commands, Event, View};
use crate::ui::Cue;

/// A pause is written down in pieces of at least this length.
const PAUSE_WORTH_NOTING: Millis = Millis(200);

/// How a game stands against the wall clock.
pub struct Pace {
    timer: TickTimer,
    pub now: Duration,
    /// Time spent paused that has not been counted yet.
    pausing: Millis,
    /// Motion has not been reduced.
    is_lively: bool,
}

impl Pace {
    pub fn new(tempo: Percent, now: Duration) -> Self {
        Self { timer: TickTimer::new(tempo, now), now, pausing: Millis(0), is_lively: true }
    }
}

/// What some ticks have brought, besides a changed world.
#[derive(Default)]
pub struct Noticed {
    pub cues: BTreeSet<Cue>,
    /// There are cards or deals to choose from.
    pub is_offered: bool,
    pub has_a_new_catalyst: bool,
    /// The rest of a party has moved on, from whatever screen was open.
    pub is_overtaken: bool,
    /// The last tile that the player tried to step on.
    pub stepped_at: Option<Point>,
}

impl Game {
    pub(super) fn tick(&mut self, commands: impl Into<Commands>, noticed: &mut Noticed) -> Vec<Event> {
        self.count_the_pause();
        let (commands, you) = (commands.into(), self.view().player().id);
        let (command, events) = (commands.of(self.presentation.hero), self.presentation.tick(commands));
        if let Kind::Run(run) = &mut self.kind {
            run.note_tick(command, &mut self.presentation, &events);
        }
        self.controls.note_tick(command, &events);
        noticed.cues.extend(events.iter().flat_map(|event| Cue::of(self.view(), event)));
        noticed.is_offered |= events.contains(&Event::Offered { actor: you });
        noticed.has_a_new_catalyst |=
            events.iter().any(|event| matches!(event, Event::TookCatalyst { actor, .. } if *actor == you));
        let is_a_hit = |event: &Event| matches!(event, Event::Damaged { source, .. } if source.actor().is_some());
        if !self.pace.is_lively {
            self.presentation.effects.finish();
        } else if self.is_timed() && events.iter().any(is_a_hit) {
            self.presentation.effects.shake(self.pace.timer.hit_stop(self.pace.now));
        }
        events
    }

    /// On either clock.
    pub(super) fn attempt(&mut self, intent: Intent, noticed: &mut Noticed) {
        if self.is_in_a_party() {
            // On the turn clock, a key that waited for its hero would be played blind.
            if self.is_timed() || self.view().player_is_free() {
                self.controls.hold(intent);
            } else {
                self.presentation.company.was_too_early = true;
            }
        } else if self.is_timed() {
            self.controls.hold(intent);
            self.hurry(noticed);
        } else if let Some(command) = self.command_for(intent, noticed) {
            self.take_turn(command, noticed);
        }
    }

    pub(super) fn command_for(&mut self, intent: Intent, noticed: &mut Noticed) -> Option<Command> {
        if let Intent::Exactly(Command::Step(dir)) = intent {
            let (view, ahead) = (self.view(), self.view().player().body.at + dir);
            noticed.stepped_at = Some(ahead);
            noticed.is_offered |= view.terrain(ahead).solid && view.prizes().iter().any(|&(at, _)| at == ahead);
        }
        self.controls.command_for(intent, &self.presentation)
    }

    /// The turn clock: ticks run until the player can act again.
    fn take_turn(&mut self, command: Command, noticed: &mut Noticed) {
        self.tick_until_free(noticed);
        let covering = |view: View| -> Vec<(Tick, Tick)> {
            let marks = view.threats().filter(|mark| mark.tiles.contains(&view.player().body.at));
            marks.map(|mark| (mark.shown, mark.lands)).collect()
        };
        let known = covering(self.view());
        self.presentation.effects.cut_short();
        self.tick(Some(command), noticed);
        self.tick_until_free(noticed);
        if covering(self.view()).iter().any(|mark| !known.contains(mark)) {
            self.controls.guard_against_repeats();
        }
    }

    fn tick_until_free(&mut self, noticed: &mut Noticed) {
        while !self.view().player_is_free() && self.view().outcome().is_none() {
            self.tick(None, noticed);
        }
    }

    /// In a fight with no mark on the floor and nobody in reach, one key waits until something happens. In a vault it
    /// waits until a potion is ready.
    pub(super) fn wait(&mut self, noticed: &mut Noticed) {
        const NEAR: i32 = 2;
        const LONGEST: usize = 20;
        const LONGEST_IN_A_VAULT: usize = 200;
        let is_a_vault = self.view().room().is_some_and(|room| room.kind == Some(RoomKind::Vault));
        let is_dull = |view: View| {
            let is_nobody_near = view.enemy_bodies().all(|enemy| enemy.gap_to(view.player().body) > NEAR);
            let is_calm = view
                .threats()
                .all(|mark| mark.source.actor().is_none() && !mark.tiles.contains(&view.player().body.at));
            // Time that an enemy spends held is worth something.
            let is_nobody_held = view.enemies().all(|enemy| enemy.may_move(view.rules()));
            let is_cooling = is_a_vault && (0..BELT_SLOTS).any(|slot| view.now() < view.belt().cooldown(slot).ends);
            (view.wave().is_some() || is_cooling)
                && view.outcome().is_none()
                && is_nobody_near
                && is_calm
                && is_nobody_held
        };
        let state = |view: View| {
            let ready = (0..BELT_SLOTS).filter(|&slot| view.belt().cooldown(slot).ends <= view.now()).count();
            let counts = [view.enemy_bodies().count(), view.bombs().len(), view.player().statuses.len(), ready];
            (counts, view.player().health)
        };
        let before = state(self.view());
        for _ in 0..if is_a_vault { LONGEST_IN_A_VAULT } else { LONGEST } {
            let was_dull = is_dull(self.view());
            self.attempt(Intent::Exactly(Command::Wait(self.view().rules().combat.busy.wait)), noticed);
            if !was_dull || self.is_in_a_party() || !is_dull(self.view()) || state(self.view()) != before {
                break;
            }
        }
    }

    /// On the turn clock the whole journey is made at once.
    pub(super) fn set_off(&mut self, to: Destination, noticed: &mut Noticed) {
        self.controls.set_off(to, self.presentation.view());
        if self.is_timed() || self.is_in_a_party() {
            return self.hurry(noticed);
        }
        for _ in 0..LONGEST_JOURNEY {
            let Some(command) = self.controls.next_leg(self.presentation.view()) else { break };
            self.take_turn(command, noticed);
            if noticed.is_offered {
                break;
            }
        }
        self.let_go();
    }

    /// A fresh key from an idle player does not wait for the timer.
    pub(super) fn hurry(&mut self, noticed: &mut Noticed) {
        self.pace.timer.end_hit_stop(self.pace.now);
        if self.view().player_is_free() && !self.is_in_a_party() && self.pace.timer.pull_forward(self.pace.now) {
            self.beat(noticed);
        }
    }

    /// One tick of the real-time clock.
    fn beat(&mut self, noticed: &mut Noticed) {
        let command = self.view().player_is_free().then(|| {
            let intent = self.controls.next_intent(self.presentation.view());
            let wanted = intent.and_then(|intent| self.command_for(intent, noticed));
            wanted.or_else(|| self.controls.next_leg(self.presentation.view()))
        });
        self.tick(command.flatten(), noticed);
    }

    pub(super) fn keep_time(&mut self, now: Duration, is_stopped: bool, is_lively: bool, noticed: &mut Noticed) {
        let is_stopped = is_stopped || self.controls.is_choosing();
        self.pace.is_lively = is_lively;
        self.pass_time(now, is_stopped);
        self.presentation.effects.advance(now, !self.is_timed());
        if is_stopped || self.is_in_a_party() {
            self.pace.timer.hold(now);
        } else if self.is_timed() && self.pace.timer.beat(now) {
            self.beat(noticed);
        }
    }

    /// Counts the time since the last call, and runs no tick.
    pub fn pass_time(&mut self, now: Duration, is_stopped: bool) {
        let passed = Millis((now.as_millis() - std::mem::replace(&mut self.pace.now, now).as_millis()) as i64);
        if self.view().outcome().is_none() && !self.is_in_a_party() {
            self.presentation.times.wall += passed;
            if is_stopped && self.is_timed() {
                self.pace.pausing += passed;
            }
        }
        if self.pace.pausing >= PAUSE_WORTH_NOTING {
            self.count_the_pause();
        }
    }

    pub(super) fn count_the_pause(&mut self) {
        let pause = std::mem::take(&mut self.pace.pausing);
        self.presentation.times.paused += pause;
        if let Kind::Run(run) = &mut self.kind
            && pause > Millis(0)
        {
            run.note_pause(pause, &self.presentation);
        }
    }

    /// When the real-time clock next ticks, if it is running.
    pub fn next_tick(&self) -> Option<Duration> {
        let own = (self.is_timed() && !self.controls.is_choosing()).then_some(self.pace.timer.due);
        self.membership().map_or(own, |membership| membership.due.filter(|_| self.is_timed()))
    }

    /// When a party next needs this member to look, whatever is on their screen.
    pub fn next_exchange(&self) -> Option<Duration> {
        self.membership()?.due
    }

    /// Whether a party has been waiting so long that this member may no longer be there.
    pub fn is_in_doubt(&self) -> bool {
        self.membership().is_some_and(|membership| membership.is_in_doubt)
    }
}
