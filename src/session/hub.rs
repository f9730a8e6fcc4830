//! The hub and its folk, the lessons, and keeping the profile up to date.

use super::game::Game;
use super::launch::{Launch, LaunchError, Seeding};
use super::presentation::Presentation;
use super::screen_stack::Screen;
use super::{Session, Stage};
use crate::rules::{Element, Mode, Rgb, Word};
use crate::run_file::Clock;
use crate::scenario::{Role, challenges, hub, lessons};
use crate::sim::Outcome;
use crate::store::{Discovery, Find};
use crate::ui::screens::{Archive, NpcRequest, Scroll, Stall};

impl Session {
    /// The usual starting pair, and all that has been found since.
    fn known_ingredients(&self) -> Vec<Element> {
        let (usual, profile) = (super::Options::default().start.elements(), &self.options.profile);
        Element::ALL
            .iter()
            .copied()
            .filter(|element| usual.contains(element) || profile.has(Find::Ingredient, element.id()))
            .collect()
    }

    pub(super) fn enter_hub(&mut self) -> Result<Game, LaunchError> {
        let (mut scenario, npcs) = hub(&self.rules)?;
        scenario.world.equip(self.options.start, &self.known_ingredients());
        let mut game = Game::new(
            Presentation::staged(scenario, self.options.preferences.clock),
            None,
            self.options.tempo,
            Launch::Hub,
            self.now,
        );
        game.npcs = npcs;
        Ok(game)
    }

    /// Always on the turn clock, so that there is time to read. After the last comes the hub.
    pub(super) fn begin_lesson(&mut self, number: usize) -> Result<Game, LaunchError> {
        let Some(lesson) = lessons(&self.rules)?.into_iter().nth(number) else {
            let mut hub = self.enter_hub()?;
            hub.presentation.log.set_the_scene(
                hub.presentation.world.view(),
                "That was the last lesson. This is the hub: nothing here is needed to play.",
            );
            return Ok(hub);
        };
        Ok(Game::new(
            Presentation::staged(lesson, Clock::Turn),
            None,
            self.options.tempo,
            Launch::Lesson(number),
            self.now,
        ))
    }

    pub(super) fn cape(&self) -> Option<Rgb> {
        challenges()
            .iter()
            .find(|challenge| Some(&challenge.id) == self.options.profile.cape.as_ref())
            .map(|challenge| challenge.colour)
    }

    /// Notes a lesson that is done, leaves the hub by its stairs, and answers whoever was walked into.
    pub(super) fn heed_the_hub(&mut self) {
        let Some(game) = self.stage.game_mut() else { return };
        let (spoken_to, view) = (game.spoken_to.take(), game.view());
        let is_on_the_stairs = view.tiles()[view.player().body.at].terrain == view.rules().terrain.stairs;
        match (&game.again, view.outcome(), spoken_to) {
            (&Launch::Lesson(number), Some(Outcome::Won(_)), _) => {
                self.discover(vec![(Find::Lesson, (number + 1).to_string())]);
            }
            (Launch::Hub, None, _) if is_on_the_stairs => self.set_out(Mode::Run),
            (_, _, Some(Role::Catacombs)) => self.set_out(Mode::Catacombs),
            (_, _, Some(Role::Mentor)) => match lessons(&self.rules) {
                Ok(lessons) => self.push_screen(Screen::Stall(Stall::mentor(&lessons))),
                Err(error) => self.explain_on_title(&error.to_string()),
            },
            (_, _, Some(Role::Herbalist)) => self.push_screen(Screen::Stall(Stall::herbalist(
                &self.rules,
                &self.known_ingredients(),
                self.options.start,
            ))),
            (_, _, Some(Role::Tailor)) => self.push_screen(Screen::Stall(Stall::tailor(&self.options.profile))),
            (_, _, Some(Role::Archivist)) => self.push_screen(Screen::Stall(Stall::archivist())),
            _ => {}
        }
    }

    fn set_out(&mut self, mode: Mode) {
        self.options.preferences.mode = mode;
        self.go_to(Launch::Run(Seeding::Random, None));
    }

    pub(super) fn answer_npc(&mut self, request: NpcRequest) {
        let profile = &mut self.options.profile;
        match request {
            NpcRequest::Learn(number) => return self.go_to(Launch::Lesson(number)),
            NpcRequest::Read(Archive::Bestiary) => {
                return self.screens.push(Screen::Scroll(Scroll::of_beasts(&self.rules, profile)));
            }
            NpcRequest::Read(Archive::Recipes) => {
                return self.screens.push(Screen::Scroll(Scroll::of_recipes(&self.rules, profile)));
            }
            NpcRequest::Read(Archive::Records) => return self.list_records(),
            NpcRequest::StartWith(pair) => (profile.start, self.options.start) = (Some(pair), pair),
            NpcRequest::Wear(cape) => profile.cape = cape,
        }
        let kept = self.store.as_ref().map_or(Ok(()), |store| store.keep_choices(&self.options.profile));
        let (cape, start, ingredients) = (self.cape(), self.options.start, self.known_ingredients());
        if let Some(game) = self.stage.game_mut() {
            game.cape = cape;
            game.presentation.world.equip(start, &ingredients);
            kept.unwrap_or_else(|error| {
                game.presentation.log.warn(game.presentation.world.view(), format!("Your choice is not saved. {error}"))
            });
        }
    }

    pub(super) fn note_discoveries(&mut self) {
        let Stage::Game(game) = &mut self.stage else { return };
        if game.autosave.as_ref().is_some_and(|autosave| autosave.earns_things) {
            let new: Vec<Discovery> = game
                .presentation
                .discoveries
                .discoveries
                .difference(&self.options.profile.discoveries)
                .cloned()
                .collect();
            for challenge in
                challenges().iter().filter(|challenge| new.contains(&(Find::Challenge, challenge.id.clone())))
            {
                let news = format!("{}! The tailor has the {} cape, to colour your @.", challenge.name, challenge.cape);
                game.presentation.log.set_the_scene(game.presentation.world.view(), &news);
            }
            self.discover(new);
        }
    }

    fn discover(&mut self, mut new: Vec<Discovery>) {
        new.retain(|discovery| !self.options.profile.discoveries.contains(discovery));
        if let Some(store) = self.store.as_ref().filter(|_| !new.is_empty()) {
            // A database that cannot be written has been reported by the run's diary.
            let _ = store.remember(&new);
        }
        self.options.profile.discoveries.extend(new);
    }
}
