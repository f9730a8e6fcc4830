//! Screens that lie over the game or the title, and stop the world.

use super::opening::{NamedRun, Opening, Seeding};
use super::order::Order;
use super::{Session, Stage};
use crate::rules::{Document, Percent};
use crate::scenario::puzzles;
use crate::sim::Command;
use crate::store::Store;
use crate::term::Press;
use crate::ui::screens::{
    Afterwards, Brewing, Ending, Help, LobbyScreen, Map, Offer, Parley, Pause, PauseChoice, Puzzles, Records,
    RecordsChoice, Reply, Scroll, SettingsScreen, Stall, TitleChoice,
};
use crate::ui::{Canvas, Change, Settings, play};

pub enum Cover {
    Brewing(Brewing),
    Map(Map),
    Scroll(Scroll),
    Help(Help),
    Pause(Pause),
    Ending(Ending),
    Records(Records),
    Offer(Offer),
    Parley(Parley),
    Stall(Stall),
    Settings(SettingsScreen),
    Puzzles(Puzzles),
    Lobby(LobbyScreen),
}

impl Session {
    pub(super) fn choose_on_title(&mut self, choice: TitleChoice) {
        match choice {
            TitleChoice::Continue => self.go_to(Opening::Resume),
            TitleChoice::NewRun => self.go_to(Opening::Run(Seeding::Random, None)),
            TitleChoice::Daily => self.go_to(Opening::Run(Seeding::Daily, None)),
            TitleChoice::Seed(seed) => self.go_to(Opening::Run(Seeding::Chosen(seed), None)),
            TitleChoice::Help => self.cover(Cover::Help(Help::default())),
            TitleChoice::Puzzles => self.list_puzzles(None),
            TitleChoice::Settings => self.cover(Cover::Settings(SettingsScreen::default())),
            TitleChoice::Quit => self.is_over = true,
            TitleChoice::Lessons => self.go_to(Opening::Lesson(0)),
            TitleChoice::Hub => self.go_to(Opening::Hub),
            TitleChoice::Lobby => self.open_the_lobby(),
            TitleChoice::Records => self.list_records(),
        }
    }

    pub(super) fn list_records(&mut self) {
        match self.store.as_ref().map(Store::past_runs).transpose() {
            Ok(runs) => self.cover(Cover::Records(Records::new(runs.unwrap_or_default()))),
            Err(trouble) => self.explain_on_title(&trouble.to_string()),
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
        self.go_to(Opening::Title);
        match puzzles(&self.rules) {
            Ok(list) => self.cover(Cover::Puzzles(Puzzles::new(list, last))),
            Err(fault) => self.explain_on_title(&fault.to_string()),
        }
    }

    /// After a puzzle, the list of them, and after a lesson, the next.
    fn play_another(&mut self) {
        match self.stage.game().map(|game| &game.again) {
            Some(&Opening::Lesson(number)) => self.go_to(Opening::Lesson(number + 1)),
            Some(Opening::Scenario(last)) if last.world.view().goal().is_some() => {
                self.list_puzzles(last.name.clone().as_deref())
            }
            _ => self.go_to(Opening::Run(Seeding::Random, None)),
        }
    }

    fn choose_a_record(&mut self, choice: RecordsChoice) {
        let (RecordsChoice::Watch(path) | RecordsChoice::Race(path)) = &choice;
        match (NamedRun::read(path.clone()), &choice) {
            (Err(trouble), _) => self.explain_on_title(&trouble.to_string()),
            (Ok(run), RecordsChoice::Watch(_)) => self.go_to(Opening::Replay(run)),
            (Ok(run), RecordsChoice::Race(_)) => {
                let race = self.against(run);
                self.go_to(race);
            }
        }
    }

    /// The cover has been taken off, and is put back unless the key is done with it.
    pub(super) fn press_on(&mut self, mut cover: Cover, press: Press) {
        let stays = match (&mut cover, self.stage.game_mut()) {
            (Cover::Help(help), _) => help.press(press) == Reply::Stay,
            (Cover::Scroll(scroll), _) => scroll.press(press) == Reply::Stay,
            (Cover::Records(records), _) => records.press(press).then(|choice| self.choose_a_record(choice)),
            (Cover::Settings(screen), _) => match screen.press(press, &self.options.settings) {
                Reply::Chose(change) => {
                    screen.trouble = self.change_settings(&change).err().map(|trouble| trouble.to_string());
                    true
                }
                reply => matches!(reply, Reply::Stay),
            },
            (Cover::Lobby(screen), _) => match screen.press(press) {
                Reply::Chose(choice) => self.choose_in_the_lobby(choice, screen),
                reply => reply == Reply::Stay,
            },
            (Cover::Stall(stall), _) => stall.press(press).then(|errand| self.run_errand(errand)),
            (Cover::Puzzles(list), _) => {
                list.press(press).then(|puzzle| self.go_to(Opening::Scenario(Box::new(puzzle))))
            }
            (Cover::Offer(offer), Some(game)) => {
                offer.press(press, game.view()).then(|choice| game.order(Order::Exactly(choice)))
            }
            (Cover::Parley(parley), Some(game)) => {
                parley.press(press, game.view()).then(|choice| game.order(Order::Exactly(Command::Choose(choice))))
            }
            (Cover::Brewing(brewing), Some(game)) => brewing.press(press, game.view()).then(|brew| game.brew(brew)),
            (Cover::Map(map), Some(game)) => map.press(press, game.view()).then(|to| game.travel(to)),
            (Cover::Pause(pause), Some(game)) => pause.press(press, game.view()).then(|choice| match choice {
                PauseChoice::Help => self.covers.extend([Cover::Pause(Pause::default()), Cover::Help(Help::default())]),
                PauseChoice::Settings => {
                    self.covers.extend([Cover::Pause(Pause::default()), Cover::Settings(SettingsScreen::default())])
                }
                PauseChoice::Retry => self.retry(),
                PauseChoice::GiveUp => {
                    self.put_away(true);
                    self.go_to(Opening::Title);
                }
                PauseChoice::Hub => self.go_to(Opening::Hub),
                PauseChoice::Title => self.go_to(Opening::Title),
                PauseChoice::Quit => self.is_over = true,
            }),
            (Cover::Ending(ending), Some(game)) => {
                let is_bound = self.options.settings.keymap.action(press).is_some();
                ending.press(press, is_bound, game.moments.len(), self.now).then(|choice| match choice {
                    Afterwards::Retry => self.retry(),
                    Afterwards::NewRun if ending.is_a_race => {
                        self.go_to(Opening::Title);
                        self.open_the_lobby();
                    }
                    Afterwards::NewRun => self.play_another(),
                    Afterwards::Title => self.go_to(Opening::Title),
                })
            }
            (_, None) => false,
        };
        if stays {
            self.covers.push(cover);
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        match (self.covers.last(), &self.stage) {
            (Some(Cover::Help(help)), _) => help.draw(canvas, self.world().map_or(&self.rules, |view| view.rules())),
            (Some(Cover::Scroll(scroll)), _) => scroll.draw(canvas),
            (Some(Cover::Records(records)), _) => records.draw(canvas),
            (Some(Cover::Puzzles(list)), _) => list.draw(canvas),
            (Some(Cover::Settings(screen)), _) => screen.draw(canvas),
            (Some(Cover::Stall(stall)), _) => stall.draw(canvas),
            (Some(Cover::Lobby(screen)), _) => screen.draw(canvas),
            (_, Stage::Watching(watcher)) => watcher.draw(canvas),
            (_, Stage::Title(title)) => title.draw(canvas, &self.rules, self.options.preferences),
            (_, Stage::Replay(viewer, _)) => play::draw(canvas, viewer.scene()),
            (None, Stage::Game(game)) => play::draw(canvas, game.scene()),
            (Some(Cover::Brewing(brewing)), Stage::Game(game)) => brewing.draw(canvas, game.view(), game.target()),
            (Some(Cover::Offer(offer)), Stage::Game(game)) => offer.draw(canvas, game.view()),
            (Some(Cover::Parley(parley)), Stage::Game(game)) => parley.draw(canvas, game.scene()),
            (Some(Cover::Map(map)), Stage::Game(game)) => map.draw(canvas, game.scene()),
            (Some(Cover::Pause(pause)), Stage::Game(game)) => pause.draw(canvas, game.scene()),
            (Some(Cover::Ending(ending)), Stage::Game(game)) => {
                ending.draw(canvas, game.scene_before(ending.rewound), game.scene())
            }
        }
    }
}
