//! What the session does when a screen, a game or a replay asks for something.

use std::path::PathBuf;
use std::sync::Arc;

use super::Session;
use super::game::{Game, GameRequest, Kind, Reply};
use super::launch::{Joining, Launch, LaunchError, NamedRun, Rival, Seeding};
use super::replay::ReplayRequest;
use super::stage::{Launcher, Opened, Stage};
use crate::rules::{self, Mode, Rules};
use crate::scenario::{Practice, Role, Target, lessons, puzzles};
use crate::sim::Outfit;
use crate::store::Store;
use crate::ui::screens::{LobbyScreen, Next, Puzzles, Records, Stall};
use crate::ui::{LobbyRequest, Request, Update};

impl Session {
    /// Returns the game's reply, if it was the game that was asked.
    pub(super) fn answer_screen(&mut self, request: Request) -> Reply {
        let (game, options) = (self.stage.game_mut(), &mut self.player.options);
        match request {
            Request::Command(command) => return game.map(|game| game.command(command)).unwrap_or_default(),
            Request::Travel(to) => return game.map(|game| game.travel(to)).unwrap_or_default(),
            Request::Call(call) => return game.map(|game| game.call(call)).unwrap_or_default(),
            Request::Retry => self.retry(),
            Request::GiveUp => {
                game.inspect(|game| game.give_up_the_seat());
                self.leave_the_stage(true);
                self.go_to(Launch::Title);
            }
            Request::PlayNext => self.play_next(),
            Request::PractiseTheRoom => self.practise_the_room(),

            Request::Title => self.go_to(Launch::Title),
            Request::Continue => self.go_to(Launch::Resume),
            Request::NewRun => self.go_to(Launch::Run(Seeding::Random, None)),
            Request::Daily => self.go_to(Launch::Run(Seeding::Daily, None)),
            Request::Seed(seed) => self.go_to(Launch::Run(Seeding::Chosen(seed), None)),
            Request::Hub => self.go_to(Launch::Hub),
            Request::Lesson(number) => self.go_to(Launch::Lesson(number)),
            Request::Puzzle(puzzle) => self.go_to(Launch::Scenario(puzzle)),
            Request::PractiseAgainst(boss) => self.or_explain(|session| session.practise_against(boss)),
            Request::Replay(path) => self.or_explain(|session| {
                session.go_to(Launch::Replay(session.own_run(path)?));
                Ok(())
            }),
            Request::RaceGhost(path) => self.or_explain(|session| {
                let race = session.race_against(session.own_run(path)?);
                session.go_to(race);
                Ok(())
            }),
            Request::Quit => self.is_over = true,

            Request::ListBosses => self.push_screen(Box::new(self.bosses())),
            Request::ListPuzzles => self.list_puzzles(None),
            Request::ListRecords => self.or_explain(|session| {
                let runs = session.player.store().map(Store::past_runs).transpose()?;
                session.push_screen(Box::new(Records::new(runs.unwrap_or_default())));
                Ok(())
            }),
            Request::OpenLobby => self.open_the_lobby(),

            Request::Prefer(preferences) => options.preferences = preferences,
            Request::ChangeSettings(change) => {
                if let Err(error) = self.player.change_settings(&change) {
                    self.screens.update(Update::Error(error.to_string()));
                }
            }
            Request::StartWith(pair) => {
                (options.profile.start, options.start) = (Some(pair), pair);
                self.keep_choices();
            }
            Request::Wear(cape) => {
                options.profile.cape = cape;
                self.keep_choices();
            }

            Request::Lobby(request) => {
                if let Err(error) = self.answer_lobby(request) {
                    self.screens.update(Update::Error(error.to_string()));
                }
            }
        }
        Reply::default()
    }

    pub(super) fn answer_game(&mut self, request: GameRequest) {
        match request {
            GameRequest::Open(screen) => self.push_screen(screen),
            GameRequest::TalkTo(role) => self.or_explain(|session| session.talk_to(role)),
            GameRequest::SetOut(mode) => self.set_out(mode),
            GameRequest::Restart => self.retry(),
        }
    }

    pub(super) fn answer_replay(&mut self, request: ReplayRequest) {
        match request {
            ReplayRequest::Leave => self.go_back(),
            ReplayRequest::TakeOver(launch) => {
                self.go_to(launch);
                self.pause();
            }
        }
    }

    fn answer_lobby(&mut self, request: LobbyRequest) -> Result<(), LaunchError> {
        let (seed, date) = (self.player.random_seed(&self.rules), self.player.date(self.now));
        let Some(seat) = self.player.seat() else { return Ok(()) };
        let read = |id| Ok::<_, LaunchError>(NamedRun::read(seat.run_file(id, date)?)?);
        let invitation = if let Stage::Gathering(invitation) = &self.stage { Some(invitation) } else { None };
        match request {
            LobbyRequest::Watch(name) => self.leave_the_lobby_for(Launch::Watch { name, from_the_lobby: true })?,
            LobbyRequest::Replay(id) => self.leave_the_lobby_for(Launch::Replay(read(id)?))?,
            LobbyRequest::RaceGhost(id) => {
                let race = self.race_against(read(id)?);
                self.leave_the_lobby_for(race)?;
            }
            LobbyRequest::Boards => self.screens.update(Update::Boards(seat.boards(date)?)),
            LobbyRequest::OpenRace => seat.open_a_race(self.player.options.preferences),
            LobbyRequest::EnterRace(starter) => seat.enter_the_race_of(&starter),
            LobbyRequest::Withdraw => seat.withdraw(),
            LobbyRequest::StartRace => seat.start_the_race(&seed),
            LobbyRequest::Cup(name) => self.leave_the_lobby_for(Launch::Cup(Some(name)))?,
            LobbyRequest::OpenParty => {
                self.leave_the_lobby_for(Launch::Party(Joining::Open { seed: None, shot_clock: None }))?
            }
            LobbyRequest::JoinParty(code) => self.leave_the_lobby_for(Launch::Party(Joining::Code(code)))?,
            LobbyRequest::ShotClock(seconds) => invitation.into_iter().for_each(|it| it.set_the_shot_clock(seconds)),
            LobbyRequest::SetOut => invitation.map_or(Ok(()), |it| seat.set_out(it, date, self.now))?,
            LobbyRequest::LeaveParty => self.go_back(),
        }
        Ok(())
    }

    fn own_run(&self, path: PathBuf) -> Result<NamedRun, LaunchError> {
        let (run, date) = (NamedRun::read(path)?, self.player.date(self.now));
        self.player.seat().map_or(Ok(()), |seat| seat.keep_the_secret_of(&run.file.header.seed, date))?;
        Ok(run)
    }

    /// Nothing changes if it fails.
    pub(super) fn open(&mut self, launch: Launch) -> Result<(), LaunchError> {
        self.open_by(&Arc::clone(&self.rules), launch)
    }

    fn open_by(&mut self, rules: &Arc<Rules>, launch: Launch) -> Result<(), LaunchError> {
        let opened = Launcher { rules, player: &mut self.player, now: self.now }.open(launch)?;
        self.set_the_stage(opened);
        Ok(())
    }

    pub(super) fn set_the_stage(&mut self, (stage, screen): Opened) {
        self.stages_set += 1;
        (self.stage, self.screens, self.left_lobby) = (stage, Default::default(), None);
        if let Some(screen) = screen {
            self.push_screen(screen);
        }
        self.show_the_stores_warnings();
        if let Some(game) = self.stage.game_mut().filter(|game| game.is_timed() && !game.is_in_a_party())
            && std::mem::take(&mut self.player.options.is_in_tmux)
        {
            game.hint("In tmux, `set -g focus-events on` pauses when you change window.");
        }
    }

    fn show_the_stores_warnings(&mut self) {
        for warning in self.player.store().into_iter().flat_map(Store::take_warnings).map(|it| it.to_string()) {
            let is_new = self.warnings.insert(warning.clone());
            match self.stage.game_mut() {
                Some(game) if is_new => game.warn(warning),
                Some(_) => {}
                None => self.screens.update(Update::Error(warning)),
            }
        }
    }

    pub(super) fn go_to(&mut self, launch: Launch) {
        self.leave_the_stage(false);
        self.or_explain(|session| session.open(launch));
    }

    /// Whatever goes wrong is explained on the title.
    fn or_explain(&mut self, attempt: impl FnOnce(&mut Self) -> Result<(), LaunchError>) {
        if let Err(error) = attempt(self) {
            self.go_to(Launch::Title);
            self.screens.update(Update::Error(error.to_string()));
        }
    }

    /// A run is left for now or for good. Returns a complaint if it could not be kept.
    pub(super) fn leave_the_stage(&mut self, is_for_good: bool) -> Option<String> {
        let Stage::Game(game) = std::mem::take(&mut self.stage) else { return None };
        let closed = game.close(self.player.store()?, is_for_good);
        if closed.is_shelved {
            self.player.publish();
        }
        closed.complaint
    }

    /// By the game's own rules, since a resumed run has its file's.
    fn retry(&mut self) {
        let Some(game) = self.stage.game() else { return };
        let (again, rules) = (game.again(), game.presentation().world.shared_rules());
        self.leave_the_stage(true);
        self.or_explain(|session| session.open_by(&rules, again));
    }

    fn practise_the_room(&mut self) {
        if let Some(practice) = self.stage.game().and_then(Game::practice_of_the_room) {
            self.go_to(Launch::Practice(Box::new(practice)));
        }
    }

    fn practise_against(&mut self, boss: rules::Kind) -> Result<(), LaunchError> {
        let target = Target { enemy: Some(boss), ..Target::default() };
        let practice = Practice::of_any_seed(&self.rules, &self.player.setup_for_bosses(), &target, &Outfit::default());
        self.go_to(Launch::Practice(Box::new(practice.map_err(LaunchError::NoSuchPlace)?)));
        Ok(())
    }

    fn bosses(&self) -> Stall {
        let options = &self.player.options;
        Stall::bosses(&self.rules, &options.profile, options.category_of_practice(&self.player.setup_for_bosses()))
    }

    fn play_next(&mut self) {
        match self.stage.game().map(|game: &Game| (game.kind(), game.next())) {
            Some((&Kind::Lesson(number), _)) => self.go_to(Launch::Lesson(number + 1)),
            Some((Kind::Scenario(last), Next::Puzzles)) => self.list_puzzles(last.name.clone().as_deref()),
            Some((_, Next::Bosses)) => {
                self.go_to(Launch::Hub);
                self.push_screen(Box::new(self.bosses()));
            }
            Some((_, Next::Lobby)) => {
                self.go_to(Launch::Title);
                self.open_the_lobby();
            }
            _ => self.go_to(Launch::Run(Seeding::Random, None)),
        }
    }

    /// In the category of the ghost's run.
    fn race_against(&mut self, run: NamedRun) -> Launch {
        self.player.options.adopt(&run.file.header);
        Launch::Run(Seeding::Chosen(run.file.header.seed.clone()), Some(Rival::Run(run)))
    }

    fn list_puzzles(&mut self, last: Option<&str>) {
        self.go_to(Launch::Title);
        self.or_explain(|session| {
            session.push_screen(Box::new(Puzzles::new(puzzles(&session.rules)?, last)));
            Ok(())
        });
    }

    fn talk_to(&mut self, role: Role) -> Result<(), LaunchError> {
        let options = &self.player.options;
        let stall = match role {
            Role::Mentor => Stall::mentor(&lessons(&self.rules)?),
            Role::Herbalist => Stall::herbalist(&self.rules, &self.player.known_ingredients(), options.start),
            Role::Tailor => Stall::tailor(&options.profile),
            Role::Archivist => Stall::archivist(),
            Role::Catacombs => {
                self.set_out(Mode::Catacombs);
                return Ok(());
            }
        };
        self.push_screen(Box::new(stall));
        Ok(())
    }

    fn set_out(&mut self, mode: Mode) {
        let preferences = &mut self.player.options.preferences;
        (preferences.mode, preferences.terms.endless) = (mode, preferences.terms.endless && mode == Mode::Run);
        self.go_to(Launch::Run(Seeding::Random, None));
    }

    /// Those made at the hub's stalls.
    fn keep_choices(&mut self) {
        let Some(hub) = self.stage.game_mut() else { return };
        hub.equip(self.player.options.start, &self.player.known_ingredients());
        if let Err(error) = self.player.keep_choices() {
            hub.warn(format!("Your choice is not saved. {error}"));
        }
    }

    fn open_the_lobby(&mut self) {
        let Some(seat) = self.player.seat() else { return };
        let lobby = LobbyScreen::new(seat.name(), self.player.options.preferences, self.rules.fingerprint());
        self.push_screen(Box::new(lobby));
    }

    fn leave_the_lobby_for(&mut self, launch: Launch) -> Result<(), LaunchError> {
        let mut screens = std::mem::take(&mut self.screens);
        let opened = self.open(launch);
        match opened {
            Ok(()) => self.left_lobby = screens.pop(),
            Err(_) => self.screens = screens,
        }
        opened
    }

    pub(super) fn stop_watching(&mut self) {
        let Stage::Watching(spectator) = &self.stage else { return };
        if spectator.came_from_the_lobby { self.go_back() } else { self.is_over = true }
    }

    /// From a replay or a live game, to the lobby if that is where it was chosen.
    fn go_back(&mut self) {
        let lobby = self.left_lobby.take();
        self.go_to(Launch::Title);
        if let Some(lobby) = lobby {
            self.push_screen(lobby);
        }
    }
}
