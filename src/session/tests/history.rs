//! Players and servers with a past, made by playing frozen runs again.

use super::lobby::Host;
use super::runs::{Home, seed_one};
use super::*;
use crate::rules::Ticks;
use crate::run_file::Playback;
use crate::session::presentation::Presentation;

/// A run in `snapshots/runs`.
pub struct Frozen(NamedRun);

impl Frozen {
    pub fn named(name: &str) -> Self {
        Self(NamedRun::read(format!("snapshots/runs/{name}.run").into()).unwrap())
    }

    fn start(&self) -> (Presentation, Playback) {
        Presentation::of(Arc::clone(&self.0.file))
    }

    pub fn first_tick(&self, is_there: impl Fn(View) -> bool) -> Ticks {
        let (mut run, mut playback) = self.start();
        while !is_there(run.view()) {
            run.effects.cut_short();
            assert!(run.replay_tick(&mut playback).unwrap(), "the run ended first");
        }
        run.view().elapsed()
    }

    /// Gives a session of the same seed this run's commands, up to a tick.
    fn played_in(&self, mut session: Session, until: Ticks) -> Session {
        let (mut run, mut playback) = self.start();
        let play = |commands: crate::sim::Commands, _: &Presentation, _: &[_]| {
            session.screens = ScreenStack::default();
            session.tick(commands.0[0]);
        };
        run.skip_to(&mut playback, until, play).unwrap();
        session.game().let_go();
        session
    }
}

/// Something done by a player who has died once on seed 1, and then won on it.
pub fn two_runs(then: impl FnOnce(&Home) -> Session) -> Session {
    let (win, home) = (Frozen::named("slower_win"), Home::playing_by(Frozen::named("win").0.file.rules.clone()));
    home.open(seed_one(None)).dies();
    win.played_in(home.open(seed_one(None)), Ticks::DAY);
    then(&home)
}

/// A minute and a half into a race with the player's best run.
pub fn racing(home: &Home) -> Session {
    Frozen::named("win").played_in(home.open(seed_one(Some(Rival::Best))), Ticks(901))
}

pub fn title_after_two_races(home: &Home) -> Session {
    drop([racing(home), racing(home)]);
    home.open(Launch::Title)
}

/// Something done where Ada has won, Bo has died and Cy is playing.
pub fn on_a_busy_server(then: impl FnOnce(&Host) -> Session) -> Session {
    let win = Frozen::named("win");
    let host = Host::playing_by(Arc::clone(&win.0.file.rules));
    win.played_in(host.open("ada", seed_one(None)), Ticks::DAY);
    host.open("bo", seed_one(None)).dies();
    let _playing = host.open("cy", seed_one(None)).keys("g......");
    then(&host)
}

/// Bo is two steps ahead of Ada.
pub fn in_a_live_race(then: impl FnOnce(Session, Session) -> Session) -> Session {
    let host = Host::playing_by(Frozen::named("win").0.file.rules.clone());
    let [ada, bo] = host.racers();
    then(ada, bo.keys("dd"))
}
