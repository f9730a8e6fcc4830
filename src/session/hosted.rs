//! What a session does only on a server: being watched, watching, racing and the lobby's screen.

use std::time::Duration;

use super::launch::{Launch, LaunchError, NamedRun, Seeding};
use super::lobby::RaceStart;
use super::screen_stack::Screen;
use super::spectator::Spectator;
use super::{Options, Session, Stage};
use crate::rules::Percent;
use crate::run_file::{Origin, SeedKind};
use crate::ui::Whereabouts;
use crate::ui::screens::{LobbyChoice, LobbyScreen, RaceChoice};
use crate::ui::words::capitalised;

const COUNTDOWN: Duration = Duration::from_secs(3);

impl Session {
    pub(super) fn open_the_lobby(&mut self) {
        let Some(seat) = &self.options.seat else { return };
        let screen = LobbyScreen::new(seat.name(), self.options.preferences, self.rules.fingerprint());
        self.push_screen(Screen::Lobby(screen));
    }

    pub(super) fn tune_in(&self, name: &str, from_the_lobby: bool) -> Result<Spectator, LaunchError> {
        let channel = self.options.seat.as_ref().and_then(|seat| seat.tune_in(name));
        Ok(Spectator::new(channel.ok_or_else(|| LaunchError::NotPlaying(name.to_owned()))?, from_the_lobby))
    }

    pub(super) fn stop_watching(&mut self) {
        let (Stage::Watching(spectator), Some(seat)) = (&self.stage, &self.options.seat) else { return };
        seat.tune_out(&spectator.channel);
        if spectator.came_from_the_lobby { self.go_back() } else { self.is_over = true }
    }

    /// From a replay or a live game, to the lobby if that is where it was chosen.
    pub(super) fn go_back(&mut self) {
        let lobby = self.left_lobby.take();
        self.go_to(Launch::Title);
        self.screens.extend(lobby.map(Screen::Lobby));
    }

    /// Returns whether the screen stays open.
    pub(super) fn choose_in_the_lobby(&mut self, choice: LobbyChoice, screen: &mut LobbyScreen) -> bool {
        let (seed, date) = (self.random_seed(), self.date());
        let Some(seat) = &self.options.seat else { return false };
        let read = |id| Ok::<_, LaunchError>(NamedRun::read(seat.run_file(id, date)?)?);
        let launch = match choice {
            LobbyChoice::Watch(name) => Ok(Launch::Watch { name, from_the_lobby: true }),
            LobbyChoice::Replay(id) => read(id).map(Launch::Replay),
            LobbyChoice::RaceGhost(id) => read(id).map(|run| self.against(run)),
            LobbyChoice::Boards => {
                screen.show_boards(seat.boards(date).map_err(|error| error.to_string()));
                return true;
            }
            LobbyChoice::Race(choice) => {
                match choice {
                    RaceChoice::Open => seat.open_a_race(self.options.preferences),
                    RaceChoice::Enter(starter) => seat.enter_the_race_of(&starter),
                    RaceChoice::Withdraw => seat.withdraw(),
                    RaceChoice::Start => seat.start_the_race(&seed),
                }
                return true;
            }
        };
        screen.error = launch.and_then(|launch| self.open(launch)).err().map(|why| capitalised(&format!("{why}.")));
        self.left_lobby = screen.error.is_none().then(|| screen.clone());
        screen.error.is_some()
    }

    /// Sends out this session's news, and fetches the others'.
    pub(super) fn heed_the_lobby(&mut self) {
        self.heed_the_listing();
        let (is_stopped, date) = (self.is_stopped(), self.date());
        let Some(seat) = &self.options.seat else { return };
        match &mut self.stage {
            Stage::Watching(spectator) => {
                let may_see = |seed: &_| seat.spoilers(date).is_ok_and(|spoilers| !spoilers.contains(seed));
                spectator.advance(self.now, !self.options.settings.reduced_motion, may_see);
            }
            Stage::Game(game) => {
                let Some(autosave) = game.autosave.as_ref().filter(|autosave| autosave.header.origin == Origin::Hosted)
                else {
                    return;
                };
                game.broadcast.get_or_insert_with(|| seat.broadcast(&autosave.header)).send(
                    &game.presentation,
                    game.cape,
                    is_stopped,
                );
                if autosave.header.category.seed_kind == SeedKind::Race {
                    let lane = game.lane.get_or_insert_with(|| seat.lane(&autosave.header.seed));
                    game.runners = lane.report(Whereabouts::of(game.presentation.view(), &game.presentation.times));
                }
            }
            Stage::Title(_) | Stage::Replay(..) => {}
        }
    }

    fn heed_the_listing(&mut self) {
        let Some(seat) = &mut self.options.seat else { return };
        let Some(Screen::Lobby(screen)) = self.screens.last_mut() else {
            self.race_start = None;
            return seat.stop_browsing();
        };
        seat.browse().into_iter().for_each(|listing| screen.show_listing(listing));
        if let Some(race_start) = seat.take_summons() {
            self.race_start = Some((race_start, self.now + COUNTDOWN));
        }
        screen.countdown =
            self.race_start.as_ref().map(|(_, start)| start.saturating_sub(self.now).as_millis().div_ceil(1000));
        if let Some((race_start, _)) = self.race_start.take_if(|(_, start)| *start <= self.now) {
            self.race(race_start);
        }
    }

    /// When the countdown next changes.
    pub(super) fn next_count(&self) -> Option<Duration> {
        let (_, start) = self.race_start.as_ref()?;
        (0..COUNTDOWN.as_secs()).map(|left| *start - Duration::from_secs(left)).rfind(|&count| count > self.now)
    }

    /// Everyone races on the same terms, and has their own back afterwards.
    fn race(&mut self, RaceStart { seed, terms }: RaceStart) {
        let options = &mut self.options;
        let own = (options.preferences, options.tempo, options.start);
        (options.preferences, options.tempo, options.start) = (terms, Percent::WHOLE, Options::default().start);
        self.go_to(Launch::Run(Seeding::Race(seed), None));
        (self.options.preferences, self.options.tempo, self.options.start) = own;
        self.heed_the_listing();
    }

    /// Puts a run that has just been shelved on the leaderboards. One that fails to get there goes with the next.
    pub(super) fn publish(&self) {
        self.options.seat.iter().for_each(|seat| _ = seat.publish());
    }
}
