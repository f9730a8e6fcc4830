//! A party's run. It has no task: whichever member's session wakes runs the ticks that are due, under the party's
//! lock. Each member plays the same commands in a copy of the world, and draws that.

use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;

use super::{Lobby, Member};
use crate::bot::{Bot, Role, Skill};
use crate::rules::{Percent, Ticks};
use crate::run_file::{Clock, Header, Millis, Times};
use crate::session::autosave::Autosave;
use crate::session::presentation::Presentation;
use crate::session::tick_timer::TickTimer;
use crate::sim::{Command, Commands, HeroId, View};
use crate::store::{Roster, SeatHolder, Store};
use crate::ui::Call;

/// A member whose session is further behind than this has a link that has stalled.
const LONGEST_LAG: Duration = Duration::from_secs(3);
/// While some wait for others, they look again this often.
const WAITING_BEAT: Duration = Duration::from_millis(500);
const BETWEEN_CALLS: Duration = Duration::from_secs(1);
const MOST_CALLS_UNHEARD: usize = 8;

/// The commands of each tick that had any, with how many ticks came before it.
pub type History = Vec<(Ticks, Commands)>;

pub struct Party {
    pub code: String,
    pub header: Header,
    lobby: Arc<Lobby>,
    state: Mutex<State>,
}

struct State {
    run: Presentation,
    autosave: Autosave,
    store: Store,
    roster: Roster,
    history: History,
    seats: Vec<SeatState>,
    timer: TickTimer,
    /// Since the server started.
    now: Duration,
    /// In real time, with nobody there. It has yet to be written down.
    pausing: Millis,
    /// On the turn clock: since when some have been waiting for others.
    waiting_since: Option<Duration>,
}

struct SeatState {
    member: Weak<Member>,
    /// For the next tick.
    command: Option<Command>,
    /// Since when there have been ticks that its session has not fetched.
    behind_since: Option<Duration>,
    is_away: bool,
    /// The shot clock has moved for them, and they have pressed no key since.
    is_idle: bool,
    refuses_watchers: bool,
    stand_in: Bot,
    last_call: Option<Duration>,
    unheard: Vec<(HeroId, Call)>,
}

/// One member's hold on a seat. Without it, the bot has the seat.
pub struct Place {
    pub party: Arc<Party>,
    pub hero: HeroId,
    /// How long the server had been up when the member's session began.
    uptime: Duration,
}

/// How a party stands, for one of its members.
pub struct News {
    pub history: History,
    pub elapsed: Ticks,
    pub times: Times,
    pub names: Vec<String>,
    pub calls: Vec<(HeroId, Call)>,
    /// Whose move the others are waiting for, and for how long they have.
    pub awaited: Vec<HeroId>,
    pub waited: Duration,
    pub shot_clock: Option<Duration>,
    pub refuses_watchers: bool,
    pub complaint: Option<String>,
    /// When the member is to ask again, by their own clock.
    pub due: Option<Duration>,
}

impl Party {
    pub(super) fn new(
        (lobby, code): (&Arc<Lobby>, &str),
        (autosave, run, history): (Autosave, Presentation, History),
        roster: Roster,
        now: Duration,
    ) -> Arc<Self> {
        let header = autosave.header().clone();
        let seat = |_| SeatState {
            member: Weak::new(),
            command: None,
            behind_since: None,
            is_away: false,
            is_idle: false,
            refuses_watchers: false,
            stand_in: Bot::new(header.seed.clone(), Skill::Expert, true).in_role(Role::StandIn),
            last_call: None,
            unheard: Vec::new(),
        };
        let (seats, store) = (run.view().party().map(seat).collect(), lobby.registry.party_store(code));
        let (timer, pausing) = (TickTimer::new(Percent(header.category.tempo), now), Millis(0));
        let mut state =
            State { run, autosave, store, roster, history, seats, timer, now, pausing, waiting_since: None };
        state.save(lobby, code);
        Arc::new(Self { code: code.to_owned(), header, lobby: Arc::clone(lobby), state: Mutex::new(state) })
    }

    pub(super) fn is_over(&self) -> bool {
        self.state.lock().view().outcome().is_some()
    }

    /// Their own seat, or else one that belongs to nobody and is empty.
    pub(super) fn seat(self: &Arc<Self>, member: &Arc<Member>, key: Option<&str>, uptime: Duration) -> Option<Place> {
        let state = &mut *self.state.lock();
        let holders = || state.roster.seats.iter().zip(&state.seats);
        let own = holders().position(|(holder, _)| key.is_some() && holder.key.as_deref() == key);
        let is_spare =
            |(holder, seat): (&SeatHolder, &SeatState)| holder.key.is_none() && seat.member.strong_count() == 0;
        let same_name = holders().position(|it| is_spare(it) && it.0.name == member.name);
        let place = own.or(same_name).or(holders().position(is_spare))?;
        let holder = &mut state.roster.seats[place];
        if (holder.key.as_deref(), &holder.name) != (key, &member.name) {
            *holder = SeatHolder { name: member.name.clone(), key: key.map(str::to_owned) };
            state.autosave.recorder().name(place, &member.name);
            self.lobby.registry.keep_roster(&self.code, &state.roster);
        }
        let seat = &mut state.seats[place];
        (seat.member, seat.is_away, seat.behind_since) = (Arc::downgrade(member), false, None);
        state.wake_all();
        Some(Place { party: Arc::clone(self), hero: HeroId::at(place), uptime })
    }
}

impl Drop for Party {
    fn drop(&mut self) {
        let state = self.state.get_mut();
        state.count_the_pause();
        if self.lobby.registry.roster(&self.code).is_some() {
            state.autosave.close(&state.store, &state.run, false);
        }
    }
}

impl Place {
    /// Before its first tick.
    pub fn start(&self) -> Presentation {
        let rules = self.party.state.lock().run.world.shared_rules();
        let world = crate::sim::World::new(rules, self.party.header.setup());
        Presentation::unannounced(world, self.party.header.category.clock).seen_by(self.hero, &[]).greeted()
    }

    /// Gives the hero's next command, which counts only if the member has `seen` every tick, and runs what is due.
    pub fn exchange(&self, now: Duration, seen: Ticks, command: Option<Command>) -> News {
        let state = &mut *self.party.state.lock();
        let (before, awaited) = (state.view().elapsed(), state.awaited());
        state.pass_time(self.uptime + now);
        if seen == before {
            let seat = &mut state.seats[self.hero.index()];
            (seat.command, seat.behind_since) = (command, None);
        }
        state.run_what_is_due();
        if state.view().elapsed() > before {
            state.save(&self.party.lobby, &self.party.code);
        }
        if state.view().elapsed() > before || state.awaited() != awaited {
            state.wake_all_but(Some(self.hero));
        }
        let mut times = state.run.times.clone();
        times.paused += state.pausing;
        state.view().party().for_each(|view| times.is_stood_in[view.seat().index()] = !state.is_present(view.seat()));
        News {
            history: state.history[state.history.partition_point(|&(tick, _)| tick < seen)..].to_vec(),
            elapsed: state.view().elapsed(),
            times,
            names: state.roster.seats.iter().map(|holder| holder.name.clone()).collect(),
            calls: std::mem::take(&mut state.seats[self.hero.index()].unheard),
            awaited: Some(state.awaited()).filter(|it| it.len() < state.present().count()).unwrap_or_default(),
            waited: state.waiting_since.map_or(Duration::ZERO, |since| state.now - since),
            shot_clock: state.waiting_since.and(state.shot_clock()),
            refuses_watchers: state.seats.iter().any(|seat| seat.refuses_watchers),
            complaint: state.autosave.complaint(),
            due: state.due().map(|due| due.saturating_sub(self.uptime)),
        }
    }

    /// In seconds.
    pub fn shot_clock(&self) -> Option<u32> {
        self.party.state.lock().roster.shot_clock
    }

    /// While they are, the bot has their seat. Each key says that they are not.
    pub fn set_away(&self, is_away: bool) {
        let mut state = self.party.state.lock();
        state.seats[self.hero.index()].is_idle &= is_away;
        if std::mem::replace(&mut state.seats[self.hero.index()].is_away, is_away) != is_away {
            state.wake_all();
        }
    }

    pub fn refuse_watchers(&self, refuses: bool) {
        let mut state = self.party.state.lock();
        if std::mem::replace(&mut state.seats[self.hero.index()].refuses_watchers, refuses) != refuses {
            state.wake_all();
        }
    }

    /// One that comes too soon after their last is dropped.
    pub fn call(&self, call: Call, now: Duration) {
        let (mut state, now) = (self.party.state.lock(), self.uptime + now);
        let last = &mut state.seats[self.hero.index()].last_call;
        if last.is_none_or(|last| last + BETWEEN_CALLS <= now) {
            *last = Some(now);
            let listeners = state.seats.iter_mut().filter(|seat| seat.member.strong_count() > 0);
            listeners
                .filter(|it| it.unheard.len() < MOST_CALLS_UNHEARD)
                .for_each(|it| it.unheard.push((self.hero, call)));
            state.wake_all();
        }
    }

    /// The seat is then for whoever comes with the code, and the run is no longer this member's.
    pub fn give_up(&self) {
        let mut state = self.party.state.lock();
        if state.view().outcome().is_none() {
            state.roster.seats[self.hero.index()].key = None;
            self.party.lobby.registry.keep_roster(&self.party.code, &state.roster);
        }
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut state = self.party.state.lock();
        let seat = &mut state.seats[self.hero.index()];
        (seat.member, seat.command) = (Weak::new(), None);
        state.wake_all();
    }
}

impl State {
    fn view(&self) -> View<'_> {
        self.run.view()
    }

    fn wake_all(&self) {
        self.wake_all_but(None);
    }

    fn wake_all_but(&self, hero: Option<HeroId>) {
        let others = self.seats.iter().enumerate().filter(|&(place, _)| Some(HeroId::at(place)) != hero);
        others.flat_map(|(_, seat)| seat.member.upgrade()).for_each(|member| (member.wake)());
    }

    fn is_present(&self, hero: HeroId) -> bool {
        let seat = &self.seats[hero.index()];
        seat.member.strong_count() > 0
            && !seat.is_away
            && seat.behind_since.is_none_or(|since| self.now < since + LONGEST_LAG)
    }

    fn present(&self) -> impl Iterator<Item = View<'_>> {
        self.view().party().filter(|view| self.is_present(view.seat()))
    }

    fn standing(&self) -> impl Iterator<Item = View<'_>> {
        self.present().filter(|view| view.player().is_alive())
    }

    fn is_stopped(&self) -> bool {
        self.present().next().is_none() || self.view().outcome().is_some()
    }

    /// With only the bot on its feet, the turn clock has nobody to wait for.
    fn is_timed(&self) -> bool {
        self.run.clock == Clock::Realtime || self.standing().next().is_none()
    }

    fn is_in_step(&self) -> bool {
        !self.is_timed() && (self.view().is_in_a_fight() || self.view().is_among_traps())
    }

    /// Who is free, and has yet to move, where the world waits for them.
    fn awaited(&self) -> Vec<HeroId> {
        let is_thinking = |view: &View| view.player_is_free() && self.seats[view.seat().index()].command.is_none();
        self.standing().filter(|view| is_thinking(view) && self.is_in_step()).map(View::seat).collect()
    }

    fn shot_clock(&self) -> Option<Duration> {
        self.roster.shot_clock.map(|seconds| Duration::from_secs(seconds.into()))
    }

    fn due(&self) -> Option<Duration> {
        let next_beat =
            |since: Duration| since + WAITING_BEAT * ((self.now - since).div_duration_f32(WAITING_BEAT) as u32 + 1);
        if self.is_stopped() {
            None
        } else if self.is_timed() {
            Some(self.timer.due)
        } else {
            self.waiting_since.map(next_beat)
        }
    }

    fn pass_time(&mut self, now: Duration) {
        let (now, was_stopped) = (now.max(self.now), self.is_stopped());
        let passed = Millis((now.as_millis() - std::mem::replace(&mut self.now, now).as_millis()) as i64);
        if self.view().outcome().is_none() {
            self.run.times.wall += passed;
        }
        if self.view().outcome().is_none() && self.run.clock == Clock::Realtime {
            // A timer that nobody has attended to has stood still as well.
            let late = Millis(now.saturating_sub(self.timer.due + WAITING_BEAT).as_millis() as i64);
            self.pausing += if was_stopped { passed } else { late.min(passed) };
        }
        if was_stopped || !self.is_timed() {
            self.timer.hold(now);
        }
    }

    fn run_what_is_due(&mut self) {
        if !self.is_stopped() && self.is_timed() && self.timer.beat(self.now) {
            self.tick();
        }
        while !self.is_stopped() && !self.is_timed() && self.is_ready() {
            self.tick();
        }
    }

    /// On the turn clock. The shot clock starts once anyone is kept waiting, and makes the rest wait a turn.
    fn is_ready(&mut self) -> bool {
        let awaited = self.awaited();
        let is_waiting = |hero: HeroId| !awaited.contains(&hero) && !self.seats[hero.index()].is_idle;
        let is_anyone_waiting = !awaited.is_empty() && self.present().map(View::seat).any(is_waiting);
        self.waiting_since = is_anyone_waiting.then(|| self.waiting_since.unwrap_or(self.now));
        if self.waiting_since.zip(self.shot_clock()).is_some_and(|(since, limit)| since + limit <= self.now) {
            let wait = Command::Wait(self.view().rules().combat.busy.wait);
            for hero in awaited {
                let seat = &mut self.seats[hero.index()];
                (seat.command, seat.is_idle) = (Some(wait), true);
            }
            return true;
        }
        let has_work = |view: View| !view.player_is_free() || self.seats[view.seat().index()].command.is_some();
        awaited.is_empty() && self.standing().any(has_work)
    }

    fn tick(&mut self) {
        self.count_the_pause();
        let (elapsed, wall, mut commands) = (self.view().elapsed(), self.run.times.wall, Commands::default());
        for place in 0..self.seats.len() {
            let is_absent = !self.is_present(HeroId::at(place));
            if std::mem::replace(&mut self.run.times.is_stood_in[place], is_absent) != is_absent {
                self.autosave.recorder().stand_in(elapsed, wall, place, is_absent);
            }
            let (seat, view) = (&mut self.seats[place], self.run.world.view_of(HeroId::at(place)));
            let own = seat.command.take();
            commands.0[place] = if is_absent { seat.stand_in.decide(view) } else { own };
            seat.behind_since.get_or_insert(self.now);
        }
        self.history.extend(commands.any().then_some((elapsed, commands)));
        let events = self.run.tick_unseen(commands);
        self.autosave.recorder().note(commands, &self.run.world, &events, wall);
        self.waiting_since = None;
    }

    fn count_the_pause(&mut self) {
        let pause = std::mem::take(&mut self.pausing);
        if pause > Millis(0) {
            self.run.times.paused += pause;
            self.autosave.recorder().paused(self.run.view().elapsed(), self.run.times.wall, pause);
        }
    }

    /// Before any member can have seen it.
    fn save(&mut self, lobby: &Lobby, code: &str) {
        if self.run.clock == Clock::Turn {
            self.autosave.recorder().mark(self.run.view().elapsed(), self.run.times.wall);
        }
        self.autosave.save(&self.store, &self.run);
        if self.autosave.is_shelved() && !self.autosave.is_behind() {
            lobby.registry.disband(code);
        }
    }
}
