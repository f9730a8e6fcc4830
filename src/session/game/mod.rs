//! A game being played, of whatever kind. Each call that can move its world on returns what it wants of the session.

mod party;
mod practice;
mod run;
mod turns;

use std::collections::BTreeSet;
use std::time::Duration;

use self::party::Membership;
pub use self::practice::Attempt;
pub use self::run::{Closed, Run};
use self::turns::{Noticed, Pace};
use super::input::{Controls, Intent, Keystroke, Order};
use super::launch::{Joining, Launch, NamedRun};
use super::lobby::{Seat, Showing};
use super::presentation::Presentation;
use crate::bot::Destination;
use crate::rules::{Mode, Percent, Rgb, Start, Starter, Ticks};
use crate::run_file::Clock;
use crate::scenario::{Npc, Practice, Role, Scenario, challenges};
use crate::sim::{Command, Outcome, Stretch, View};
use crate::store::{BossTime, Discovery, Find, Profile, Store};
use crate::term::Key;
use crate::ui::play::{PlayState, Spot};
use crate::ui::screens::{DealScreen, EndScreen, Next, Offer, Sockets};
use crate::ui::{Cue, Screen, Settings};

pub enum Kind {
    /// It is recorded.
    Run(Box<Run>),
    /// The party records it.
    Party(Box<Membership>),
    /// It goes on from a tick of a run file.
    Moment(NamedRun, Ticks),
    Practice(Box<Attempt>),
    Hub(Vec<Npc>),
    /// Counted from 0.
    Lesson(usize),
    /// As it was before its script. One with a goal is a puzzle.
    Scenario(Box<Scenario>),
}

#[derive(Default)]
#[must_use]
pub struct Reply {
    /// What there has been to hear.
    pub cues: BTreeSet<Cue>,
    /// Whatever screens are open are out of date.
    pub closes_screens: bool,
    pub request: Option<GameRequest>,
}

pub enum GameRequest {
    Open(Box<dyn Screen>),
    /// The player has walked into someone in the hub.
    TalkTo(Role),
    /// The player has left the hub by its stairs.
    SetOut(Mode),
    Restart,
}

pub struct Game {
    kind: Kind,
    presentation: Presentation,
    controls: Controls,
    pace: Pace,
    fresh: Vec<Discovery>,
    /// How many of its discoveries have been compared with the profile.
    announced: usize,
}

impl Game {
    pub fn new(kind: Kind, mut presentation: Presentation, tempo: Percent, now: Duration) -> Self {
        presentation.effects.advance(now, true);
        let mut game = Self {
            kind,
            presentation,
            controls: Controls::default(),
            pace: Pace::new(tempo, now),
            fresh: Vec::new(),
            announced: 0,
        };
        if let Kind::Run(run) = &mut game.kind {
            run.move_the_ghost(game.presentation.view());
        }
        game
    }

    pub fn kind(&self) -> &Kind {
        &self.kind
    }

    pub fn presentation(&self) -> &Presentation {
        &self.presentation
    }

    pub fn view(&self) -> View<'_> {
        self.presentation.view()
    }

    pub fn is_timed(&self) -> bool {
        self.presentation.clock == Clock::Realtime
    }

    pub fn play_state(&self, cape: Option<Rgb>) -> PlayState<'_> {
        let play = PlayState { cape, ..self.controls.shown_over(&self.presentation) };
        match &self.kind {
            Kind::Run(run) => PlayState { race: run.race(play.view, play.race), ..play },
            Kind::Party(membership) => PlayState { race: membership.race(play.view, play.race), ..play },
            Kind::Practice(attempt) => PlayState { race: attempt.race(play.race), ..play },
            Kind::Hub(npcs) => PlayState { npcs, ..play },
            Kind::Moment(..) | Kind::Lesson(_) | Kind::Scenario(_) => play,
        }
    }

    pub fn is_choosing(&self) -> bool {
        self.controls.is_choosing()
    }

    pub fn press(&mut self, stroke: Keystroke, settings: &Settings) -> Reply {
        let order = self.controls.press(stroke, &self.presentation, settings);
        self.carry_out(order)
    }

    pub fn release(&mut self, key: Key) {
        self.controls.release(key);
    }

    pub fn hover(&mut self, spot: Option<Spot>) {
        self.controls.hover(spot);
    }

    pub fn click(&mut self, spot: Spot) -> Reply {
        let order = self.controls.click(spot, &self.presentation);
        self.carry_out(order)
    }

    /// One that was chosen on a screen.
    pub fn command(&mut self, command: Command) -> Reply {
        if let Command::Brew { slot, potion } = command {
            self.controls.note_brew(slot, potion, self.presentation.view());
        }
        self.carry_out(Some(Order::Do(Intent::Exactly(command))))
    }

    pub fn travel(&mut self, to: Destination) -> Reply {
        self.carry_out(Some(Order::Travel(to)))
    }

    /// One tick, whatever the clock says.
    pub fn force_tick(&mut self, command: Option<Command>) -> Reply {
        self.playing(|game, noticed| drop(game.tick(command, noticed)))
    }

    /// Lets time pass. `is_stopped` is whether something has covered the game since the last call.
    pub fn advance(&mut self, now: Duration, is_stopped: bool, settings: &Settings) -> Reply {
        self.playing(|game, noticed| game.keep_time(now, is_stopped, !settings.reduced_motion, noticed))
    }

    /// Nothing that was going on by itself survives a menu.
    pub fn let_go(&mut self) {
        self.controls.let_go();
        // The end screen waits for the last death to be seen.
        if self.view().outcome().is_none() {
            self.presentation.effects.cut_short();
        }
    }

    /// Ends whatever moves on the screen.
    pub fn finish_effects(&mut self) {
        self.presentation.effects.finish();
    }

    fn carry_out(&mut self, order: Option<Order>) -> Reply {
        match order {
            None if self.is_in_a_party() => self.playing(|_, _| {}),
            None => Reply::default(),
            Some(Order::Call(call)) => self.call(call),
            Some(Order::Open(screen)) => Reply { request: Some(GameRequest::Open(screen)), ..Reply::default() },
            // One slip must not end a run.
            Some(Order::Restart) if matches!(self.kind, Kind::Run(_) | Kind::Party(_) | Kind::Moment(..)) => {
                Reply::default()
            }
            Some(Order::Restart) => Reply { request: Some(GameRequest::Restart), ..Reply::default() },
            Some(Order::EndEffects) => self.playing(|game, _| game.presentation.effects.cut_short()),
            Some(Order::ShowOffer) => self.playing(|_, noticed| noticed.is_offered = true),
            Some(Order::Do(intent)) => self.playing(|game, noticed| game.attempt(intent, noticed)),
            Some(Order::Hurry) => self.playing(Self::hurry),
            Some(Order::Wait) => self.playing(Self::wait),
            Some(Order::Travel(to)) => self.playing(|game, noticed| game.set_off(to, noticed)),
        }
    }

    /// Plays any number of ticks, and says what they call for.
    fn playing(&mut self, play: impl FnOnce(&mut Self, &mut Noticed)) -> Reply {
        let mut noticed = Noticed::default();
        play(self, &mut noticed);
        self.keep_up(&mut noticed);
        let view = self.view();
        let request = match &self.kind {
            _ if view.outcome().is_some() => None,
            Kind::Hub(_) if view.tiles()[view.player().body.at].terrain == view.rules().terrain.stairs => {
                Some(GameRequest::SetOut(Mode::Run))
            }
            _ if noticed.has_a_new_catalyst => Some(GameRequest::Open(Box::new(Sockets::open(view)))),
            _ if noticed.is_offered => self.offer().map(GameRequest::Open),
            Kind::Hub(npcs) => {
                npcs.iter().find(|npc| Some(npc.at) == noticed.stepped_at).map(|npc| GameRequest::TalkTo(npc.role))
            }
            _ => None,
        };
        Reply { cues: noticed.cues, closes_screens: noticed.is_overtaken, request }
    }

    /// The screen of the cards or the deals that are to be had here.
    fn offer(&self) -> Option<Box<dyn Screen>> {
        if self.view().is_offered_cards() {
            return Some(Box::new(Offer::default()));
        }
        Some(Box::new(DealScreen::at(self.controls.last_deal(), &self.view().dealing()?)))
    }

    /// The screen that it begins under, if it begins at its end or in the middle of a deal.
    pub fn first_screen(&self, now: Duration) -> Option<Box<dyn Screen>> {
        self.end_screen(now).or_else(|| self.view().dealing().and_then(|_| self.offer()))
    }

    pub fn end_screen(&self, now: Duration) -> Option<Box<dyn Screen>> {
        let answers = match (self.view().outcome()?, &self.kind) {
            (Outcome::Won(_), Kind::Scenario(puzzle)) => puzzle.answers(),
            _ => Vec::new(),
        };
        Some(Box::new(EndScreen::new(self.next(), answers, self.presentation.recent.moments(), now)))
    }

    /// What comes after it.
    pub fn next(&self) -> Next {
        match &self.kind {
            Kind::Lesson(_) => Next::Lesson,
            Kind::Run(run) if run.is_a_race() => Next::Lobby,
            Kind::Party(_) => Next::Lobby,
            Kind::Practice(_) => Next::Bosses,
            Kind::Scenario(_) if self.view().goal().is_some() => Next::Puzzles,
            _ => Next::NewSeed,
        }
    }

    /// What a retry opens.
    pub fn again(&self) -> Launch {
        match &self.kind {
            Kind::Run(run) => run.again(),
            Kind::Party(membership) => Launch::Party(Joining::Again {
                code: membership.place.party.code.clone(),
                shot_clock: membership.place.shot_clock(),
            }),
            Kind::Moment(run, tick) => Launch::TakeOver(run.clone(), *tick, self.presentation.clock),
            Kind::Practice(attempt) => Launch::Practice(Box::new(attempt.practice.clone())),
            Kind::Hub(_) => Launch::Hub,
            Kind::Lesson(number) => Launch::Lesson(*number),
            Kind::Scenario(scenario) => Launch::Scenario(scenario.clone()),
        }
    }

    /// This room, as it was entered.
    pub fn practice_of_the_room(&self) -> Option<Practice> {
        let first = if let Kind::Practice(attempt) = &self.kind { Some(&attempt.practice.world) } else { None };
        Some(Practice::from_here(self.presentation.arrival.as_deref().or(first)?.clone(), Stretch::Room))
    }

    /// Once, when a boss has been beaten in practice.
    pub fn take_a_boss_time(&mut self) -> Option<BossTime> {
        if let Kind::Practice(attempt) = &mut self.kind { attempt.take_the_time(&self.presentation) } else { None }
    }

    /// Whether it is a run that has yet to be given its file.
    pub fn needs_a_file(&self) -> bool {
        matches!(&self.kind, Kind::Run(run) if run.needs_a_file())
    }

    /// Returns whether a run has now been put among the finished ones.
    pub fn save(&mut self, store: &Store) -> bool {
        let is_over = self.view().outcome().is_some();
        match &mut self.kind {
            Kind::Run(run) => run.save(store, &mut self.presentation),
            Kind::Party(membership) => is_over && !std::mem::replace(&mut membership.is_published, true),
            _ => false,
        }
    }

    /// Leaves the game, for now or for good.
    pub fn close(mut self, store: &Store, is_for_good: bool) -> Closed {
        self.count_the_pause();
        let Kind::Run(run) = self.kind else { return Closed::default() };
        run.close(store, &self.presentation, is_for_good)
    }

    /// Sends a server's run to its watchers, and fetches the others in its race.
    pub fn share(&mut self, seat: &Seat, showing: Showing) {
        self.presentation.company.watchers = match &mut self.kind {
            Kind::Run(run) => run.share(seat, &self.presentation, showing),
            Kind::Party(membership) => membership.share(seat, &self.presentation, showing),
            _ => 0,
        };
    }

    /// What it has earned that a profile lacks. The player is told of each challenge.
    pub fn announce_discoveries(&mut self, profile: &Profile) -> Vec<Discovery> {
        let found = &self.presentation.discoveries.discoveries;
        let has_more = std::mem::replace(&mut self.announced, found.len()) != found.len();
        let mut new: Vec<Discovery> = match &self.kind {
            Kind::Run(run) if has_more && run.earns_things() => {
                found.difference(&profile.discoveries).cloned().collect()
            }
            Kind::Lesson(number) if matches!(self.view().outcome(), Some(Outcome::Won(_))) => {
                vec![(Find::Lesson, (number + 1).to_string())]
            }
            _ => Vec::new(),
        };
        new.retain(|discovery| !profile.discoveries.contains(discovery));
        if !new.is_empty() {
            for challenge in challenges().iter().filter(|it| new.contains(&(Find::Challenge, it.id.clone()))) {
                let news = format!("{}! The tailor has the {} cape, to colour your @.", challenge.name, challenge.cape);
                self.presentation.announce(&news);
                if let Some(apothecary) = challenge.apothecary {
                    self.presentation.announce(&format!("The {apothecary} can be chosen on the title."));
                }
            }
        }
        self.fresh.extend(new.iter().cloned());
        new
    }

    /// Those that were not in the profile before this game.
    pub fn fresh_discoveries(&self) -> &[Discovery] {
        &self.fresh
    }

    /// In the hub, after a visit to a stall.
    pub fn equip(&mut self, start: Start, ingredients: &[Starter]) {
        self.presentation.world.equip(start, ingredients);
    }

    pub fn hint(&mut self, hint: &str) {
        self.controls.hint(hint);
    }

    pub fn warn(&mut self, warning: String) {
        self.presentation.warn(warning);
    }
}
