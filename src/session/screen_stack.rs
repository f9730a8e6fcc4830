//! Screens that lie over the game or the title, and stop the world.

use super::input::intent::Intent;
use super::launch::{Launch, NamedRun, Seeding};
use super::{Session, Stage};
use crate::rules::{Document, Percent};
use crate::scenario::puzzles;
use crate::sim::Command;
use crate::store::Store;
use crate::term::Press;
use crate::ui::screens::{
    Afterwards, Brewing, DealScreen, EndScreen, Help, LobbyScreen, Map, Offer, Pause, PauseChoice, Puzzles, Records,
    RecordsChoice, Reply, Scroll, SettingsScreen, Stall, TitleChoice,
};
use crate::ui::{Canvas, Change, Settings, play};

pub enum Screen {
    Brewing(Brewing),
    Map(Map),
    Scroll(Scroll),
    Help(Help),
    Pause(Pause),
    EndScreen(EndScreen),
    Records(Records),
    Offer(Offer),
    DealScreen(DealScreen),
    Stall(Stall),
    Settings(SettingsScreen),
    Puzzles(Puzzles),
    Lobby(LobbyScreen),
}

impl Session {
    pub(super) fn choose_on_title(&mut self, choice: TitleChoice) {
        match choice {
            TitleChoice::Continue => self.go_to(Launch::Resume),
            TitleChoice::NewRun => self.go_to(Launch::Run(Seeding::Random, None)),
            TitleChoice::Daily => self.go_to(Launch::Run(Seeding::Daily, None)),
            TitleChoice::Seed(seed) => self.go_to(Launch::Run(Seeding::Chosen(seed), None)),
            TitleChoice::Help => self.push_screen(Screen::Help(Help::default())),
            TitleChoice::Puzzles => self.list_puzzles(None),
            TitleChoice::Settings => self.push_screen(Screen::Settings(SettingsScreen::default())),
            TitleChoice::Quit => self.is_over = true,
            TitleChoice::Lessons => self.go_to(Launch::Lesson(0)),
            TitleChoice::Hub => self.go_to(Launch::Hub),
            TitleChoice::Lobby => self.open_the_lobby(),
            TitleChoice::Records => self.list_records(),
        }
    }

    pub(super) fn list_records(&mut self) {
        match self.store.as_ref().map(Store::past_runs).transpose() {
            Ok(runs) => self.push_screen(Screen::Records(Records::new(runs.unwrap_or_default()))),
            Err(error) => self.explain_on_title(&error.to_string()),
        }
    }

    /// The file is read afresh, since a person may have edited it. If it cannot be written, the change still holds
    /// for now.
    fn change_settings(&mut self, change: &Change) -> Result<(), Box<dyn std::error::Error>> {
        let store = self.store.as_ref();
        let name = store.map_or("settings".to_owned(), |store| store.settings_path().display().to_string());
        let text =
            self.unsaved_settings.take().map(Ok).or(store.map(Store::read_settings)).transpose()?.unwrap_or_default();
        let (text, settings) = Settings::changed(Document { name: &name, text: &text }, change)?;
        let options = &mut self.options;
        if (options.settings.clock, options.settings.tempo) != (settings.clock, settings.tempo) {
            (options.preferences.clock, options.tempo) = (settings.clock, Percent(settings.tempo.0));
        }
        options.settings = settings;
        let written = store.map(|store| store.write_settings(&text));
        self.unsaved_settings = (!matches!(written, Some(Ok(())))).then_some(text);
        Ok(written.transpose().map(drop)?)
    }

    fn list_puzzles(&mut self, last: Option<&str>) {
        self.go_to(Launch::Title);
        match puzzles(&self.rules) {
            Ok(list) => self.push_screen(Screen::Puzzles(Puzzles::new(list, last))),
            Err(error) => self.explain_on_title(&error.to_string()),
        }
    }

    /// After a puzzle, the list of them, and after a lesson, the next.
    fn play_another(&mut self) {
        match self.stage.game().map(|game| &game.again) {
            Some(&Launch::Lesson(number)) => self.go_to(Launch::Lesson(number + 1)),
            Some(Launch::Scenario(last)) if last.world.view().goal().is_some() => {
                self.list_puzzles(last.name.clone().as_deref())
            }
            _ => self.go_to(Launch::Run(Seeding::Random, None)),
        }
    }

    fn choose_a_record(&mut self, choice: RecordsChoice) {
        let (RecordsChoice::Watch(path) | RecordsChoice::Race(path)) = &choice;
        match (NamedRun::read(path.clone()), &choice) {
            (Err(error), _) => self.explain_on_title(&error.to_string()),
            (Ok(run), RecordsChoice::Watch(_)) => self.go_to(Launch::Replay(run)),
            (Ok(run), RecordsChoice::Race(_)) => {
                let race = self.against(run);
                self.go_to(race);
            }
        }
    }

    /// The cover has been taken off, and is put back unless the key is done with it.
    pub(super) fn press_on(&mut self, mut screen: Screen, press: Press) {
        let stays = match (&mut screen, self.stage.game_mut()) {
            (Screen::Help(help), _) => help.press(press) == Reply::Stay,
            (Screen::Scroll(scroll), _) => scroll.press(press) == Reply::Stay,
            (Screen::Records(records), _) => records.press(press).then(|choice| self.choose_a_record(choice)),
            (Screen::Settings(screen), _) => match screen.press(press, &self.options.settings) {
                Reply::Chose(change) => {
                    screen.error = self.change_settings(&change).err().map(|error| error.to_string());
                    true
                }
                reply => matches!(reply, Reply::Stay),
            },
            (Screen::Lobby(screen), _) => match screen.press(press) {
                Reply::Chose(choice) => self.choose_in_the_lobby(choice, screen),
                reply => reply == Reply::Stay,
            },
            (Screen::Stall(stall), _) => stall.press(press).then(|request| self.answer_npc(request)),
            (Screen::Puzzles(list), _) => {
                list.press(press).then(|puzzle| self.go_to(Launch::Scenario(Box::new(puzzle))))
            }
            (Screen::Offer(offer), Some(game)) => {
                offer.press(press, game.view()).then(|choice| game.order(Intent::Exactly(choice)))
            }
            (Screen::DealScreen(deal_screen), Some(game)) => deal_screen
                .press(press, game.view())
                .then(|choice| game.order(Intent::Exactly(Command::Choose(choice)))),
            (Screen::Brewing(brewing), Some(game)) => brewing.press(press, game.view()).then(|brew| game.brew(brew)),
            (Screen::Map(map), Some(game)) => map.press(press, game.view()).then(|to| game.travel(to)),
            (Screen::Pause(pause), Some(game)) => pause.press(press, game.view()).then(|choice| match choice {
                PauseChoice::Help => {
                    self.screens.extend([Screen::Pause(Pause::default()), Screen::Help(Help::default())])
                }
                PauseChoice::Settings => {
                    self.screens.extend([Screen::Pause(Pause::default()), Screen::Settings(SettingsScreen::default())])
                }
                PauseChoice::Retry => self.retry(),
                PauseChoice::GiveUp => {
                    self.put_away(true);
                    self.go_to(Launch::Title);
                }
                PauseChoice::Hub => self.go_to(Launch::Hub),
                PauseChoice::Title => self.go_to(Launch::Title),
                PauseChoice::Quit => self.is_over = true,
            }),
            (Screen::EndScreen(ending), Some(game)) => {
                let is_bound = self.options.settings.keymap.action(press).is_some();
                ending.press(press, is_bound, game.moments.len(), self.now).then(|choice| match choice {
                    Afterwards::Retry => self.retry(),
                    Afterwards::NewRun if ending.is_a_race => {
                        self.go_to(Launch::Title);
                        self.open_the_lobby();
                    }
                    Afterwards::NewRun => self.play_another(),
                    Afterwards::Title => self.go_to(Launch::Title),
                })
            }
            (_, None) => false,
        };
        if stays {
            self.screens.push(screen);
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        match (self.screens.last(), &self.stage) {
            (Some(Screen::Help(help)), _) => help.draw(canvas, self.world().map_or(&self.rules, |view| view.rules())),
            (Some(Screen::Scroll(scroll)), _) => scroll.draw(canvas),
            (Some(Screen::Records(records)), _) => records.draw(canvas),
            (Some(Screen::Puzzles(list)), _) => list.draw(canvas),
            (Some(Screen::Settings(screen)), _) => screen.draw(canvas),
            (Some(Screen::Stall(stall)), _) => stall.draw(canvas),
            (Some(Screen::Lobby(screen)), _) => screen.draw(canvas),
            (_, Stage::Watching(spectator)) => spectator.draw(canvas),
            (_, Stage::Title(title)) => title.draw(canvas, &self.rules, self.options.preferences),
            (_, Stage::Replay(replay, _)) => play::draw(canvas, replay.scene()),
            (None, Stage::Game(game)) => play::draw(canvas, game.scene()),
            (Some(Screen::Brewing(brewing)), Stage::Game(game)) => brewing.draw(canvas, game.view(), game.target()),
            (Some(Screen::Offer(offer)), Stage::Game(game)) => offer.draw(canvas, game.view()),
            (Some(Screen::DealScreen(deal_screen)), Stage::Game(game)) => deal_screen.draw(canvas, game.scene()),
            (Some(Screen::Map(map)), Stage::Game(game)) => map.draw(canvas, game.scene()),
            (Some(Screen::Pause(pause)), Stage::Game(game)) => pause.draw(canvas, game.scene()),
            (Some(Screen::EndScreen(ending)), Stage::Game(game)) => {
                ending.draw(canvas, game.scene_before(ending.rewound), game.scene())
            }
        }
    }
}
