//! A member's side of a party's run: their next command goes out, and the party's ticks come in.

use std::time::Duration;

use super::turns::Noticed;
use super::{Game, Kind, Reply};
use crate::bot::LONGEST_JOURNEY;
use crate::rules::{Percent, Ticks};
use crate::session::lobby::{Broadcast, News, Place, Seat, Showing};
use crate::session::presentation::Presentation;
use crate::sim::{Command, Commands, Event, View};
use crate::ui::{Call, Race, Tag};

/// Of the ticks that come in at once, only so many of the last are given their effects.
const SEEN: u32 = 10;
/// Once a member has kept the others waiting for so long, their link is in doubt.
const LONG_WAIT: Duration = Duration::from_secs(5);

pub struct Membership {
    pub(super) place: Place,
    broadcast: Option<Broadcast>,
    is_a_guests: bool,
    /// As of the last news.
    refuses_watchers: bool,
    complaint: Option<String>,
    pub(super) due: Option<Duration>,
    pub(super) is_in_doubt: bool,
    /// Whether the session has heard that it is over.
    pub(super) is_published: bool,
}

impl Membership {
    pub(super) fn race<'a>(&self, view: View, bare: Race<'a>) -> Race<'a> {
        let tag = match () {
            () if self.complaint.is_some() => Some(Tag::Unsaved),
            () if self.is_a_guests => Some(Tag::Guest),
            () if !view.rules().are_official() => Some(Tag::Unranked),
            () => bare.times.leans_on_the_bot(view).then_some(Tag::LeansOnTheBot),
        };
        let hides_seed = self.place.party.header.hides_seed() && view.outcome().is_none();
        Race { seed: bare.seed.filter(|_| !hides_seed), tag, ..bare }
    }

    /// Returns how many are watching. If one member refuses them, all do.
    pub(super) fn share(&mut self, seat: &Seat, presentation: &Presentation, showing: Showing) -> usize {
        self.place.refuse_watchers(showing.is_private);
        let showing = Showing { is_private: showing.is_private || self.refuses_watchers, ..showing };
        self.broadcast.get_or_insert_with(|| seat.broadcast(&self.place.party.header)).send(presentation, showing)
    }
}

impl Game {
    pub fn of_a_party(place: Place, is_a_guests: bool, now: Duration) -> Self {
        let mut presentation = place.start();
        presentation.company.code = Some(place.party.code.clone());
        let (broadcast, refuses_watchers, complaint, due, is_in_doubt, is_published) = Default::default();
        let membership =
            Membership { place, broadcast, is_a_guests, refuses_watchers, complaint, due, is_in_doubt, is_published };
        let mut game = Self::new(Kind::Party(Box::new(membership)), presentation, Percent::WHOLE, now);
        game.keep_up(&mut Noticed::default());
        game.finish_effects();
        game
    }

    pub(super) fn membership(&self) -> Option<&Membership> {
        if let Kind::Party(membership) = &self.kind { Some(membership) } else { None }
    }

    pub fn is_in_a_party(&self) -> bool {
        self.membership().is_some()
    }

    /// The bot has their seat until their next key.
    pub fn set_away(&self, is_away: bool) {
        self.membership().inspect(|membership| membership.place.set_away(is_away));
    }

    pub fn give_up_the_seat(&self) {
        self.membership().inspect(|membership| membership.place.give_up());
    }

    pub fn call(&mut self, call: Call) -> Reply {
        self.membership().inspect(|membership| membership.place.call(call, self.pace.now));
        self.playing(|_, _| {})
    }

    /// On the turn clock a whole journey may be made.
    pub(super) fn keep_up(&mut self, noticed: &mut Noticed) {
        for _ in 0..LONGEST_JOURNEY {
            let Some(seen) = self.is_in_a_party().then(|| self.view().elapsed()) else { return };
            let command = self.next_command(noticed);
            let Some(news) = self.membership().map(|it| it.place.exchange(self.pace.now, seen, command)) else {
                return;
            };
            self.hear(news, command, noticed);
            if noticed.is_offered {
                self.controls.end_the_journey();
            }
            if self.view().elapsed() == seen {
                return;
            }
        }
    }

    /// What lies behind it stays in hand until a tick has used it, so that a later key can take its place.
    fn next_command(&mut self, noticed: &mut Noticed) -> Option<Command> {
        if !self.view().player().is_alive() {
            self.controls.let_go();
        }
        self.view().player_is_free().then_some(())?;
        let wanted = self.controls.peek_intent(self.presentation.view()).and_then(|it| self.command_for(it, noticed));
        wanted.or_else(|| {
            self.controls.next_intent(self.presentation.view());
            self.controls.next_leg(self.presentation.view())
        })
    }

    fn hear(&mut self, news: News, mut offered: Option<Command>, noticed: &mut Noticed) {
        let (hero, mut history) = (self.presentation.hero, news.history.into_iter().peekable());
        if self.presentation.company.names != news.names {
            self.presentation.set_names(&news.names);
        }
        while self.view().elapsed() < news.elapsed {
            let elapsed = self.view().elapsed();
            let commands = history.next_if(|&(tick, _)| tick == elapsed).map_or(Commands::default(), |it| it.1);
            if offered.take().is_some_and(|offered| commands.of(hero) == Some(offered)) {
                self.controls.next_intent(self.presentation.view());
            }
            self.follow(commands, Ticks(elapsed.0 + SEEN) >= news.elapsed, noticed);
        }
        let run = &mut self.presentation;
        let were_held = std::mem::replace(&mut run.times, news.times).is_stood_in;
        for place in (0..news.names.len()).filter(|&place| place != hero.index()) {
            match (were_held[place], run.times.is_stood_in[place]) {
                (false, true) => run.announce(&format!("The bot holds the seat of {}.", news.names[place])),
                (true, false) => run.announce(&format!("{} is back.", news.names[place])),
                _ => {}
            }
        }
        let is_awaited = news.awaited.contains(&hero);
        run.company.was_too_early &= !run.view().player_is_free();
        run.company.awaited = news.awaited;
        run.company.seconds_left =
            news.shot_clock.map(|limit| limit.saturating_sub(news.waited).as_millis().div_ceil(1000));
        for (caller, call) in news.calls {
            let view = run.world.view_of(hero);
            run.log.quote(view, caller, call.words());
            run.company.point(view, caller, call);
        }
        let Kind::Party(membership) = &mut self.kind else { return };
        if let Some(complaint) = news.complaint.clone().filter(|_| news.complaint != membership.complaint) {
            run.warn(complaint);
        }
        (membership.complaint, membership.refuses_watchers) = (news.complaint, news.refuses_watchers);
        (membership.due, membership.is_in_doubt) = (news.due, is_awaited && news.waited >= LONG_WAIT);
    }

    /// One of the party's ticks. A screen must not outlast what it was about, or hide a fight in real time.
    fn follow(&mut self, commands: Commands, is_seen: bool, noticed: &mut Noticed) {
        let choices = |view: View| (view.hero().share_count(), view.dealing().is_some());
        let (before, was_in_a_fight) = (choices(self.view()), self.view().is_in_a_fight());
        let was_down = !self.view().player().is_alive();
        if commands.any() && !self.is_timed() {
            self.presentation.effects.cut_short();
        }
        let events = if is_seen { self.tick(commands, noticed) } else { self.presentation.tick_unseen(commands) };
        let (after, has_moved_on) = (choices(self.view()), events.contains(&Event::EnteredRoom));
        let has_lost_a_choice =
            (after.0 < before.0 || (before.1 && !after.1)) && commands.of(self.presentation.hero).is_none();
        let has_begun_a_fight = !was_in_a_fight && self.view().is_in_a_fight();
        if has_moved_on || has_begun_a_fight || was_down == self.view().player().is_alive() {
            self.controls.forget_the_question();
        }
        noticed.is_overtaken |= has_moved_on
            || has_lost_a_choice
            || (has_begun_a_fight && self.is_timed())
            || self.view().outcome().is_some();
    }
}
