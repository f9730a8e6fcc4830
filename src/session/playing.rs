//! Keys on the play screen.

use super::game::Game;
use super::input::buffer::is_marked;
use super::input::intent::{Intent, bullseye};
use super::screen_stack::Screen;
use crate::bot::Destination;
use crate::dungeon::Leads;
use crate::grid::{Dir, Point};
use crate::run_file::Clock;
use crate::sim::{ActorId, Aim, Command, Occasion, View};
use crate::term::Press;
use crate::ui::play::Overlay;
use crate::ui::screens::{Brewing, Help, Map, Pause, Scroll};
use crate::ui::{Action, Settings};

impl Game {
    /// Returns a screen to open, if the key asks for one.
    pub(super) fn press(&mut self, press: Press, is_repeat: bool, settings: &Settings) -> Option<Screen> {
        let action = settings.keymap.action(press)?;
        let is_in_danger = is_marked(self.view(), self.view().player().body.at);
        if self.presentation.clock == Clock::Turn
            && !self.repeat_guard.lets_through(press.key, is_repeat, self.now, is_in_danger)
        {
            if self.repeat_guard.needs_explaining() {
                self.notice = Some("A held key stops at danger. Let go, and press again.".to_owned());
            }
            return None;
        }
        (self.notice, self.hovered) = (None, None);
        self.stop_travelling();
        match (std::mem::replace(&mut self.overlay, Overlay::None), action, action.direction()) {
            (Overlay::Roll, _, Some(dir)) => self.order(Intent::Exactly(Command::Roll(dir))),
            (Overlay::Look(at), _, Some(dir)) => self.overlay = Overlay::Look(self.within_the_room(at, dir)),
            (Overlay::Look(at), Action::NextTarget, _) => {
                let sights = sights(self.view());
                let next = sights.iter().position(|&sight| sight == at).map_or(0, |place| (place + 1) % sights.len());
                self.overlay = Overlay::Look(sights[next]);
            }
            (Overlay::Aim { slot, potion, at }, _, Some(dir)) => {
                self.overlay = Overlay::Aim { slot, potion, at: self.within_the_room(at, dir) };
            }
            (Overlay::Aim { slot, .. }, Action::NextTarget, _) => {
                self.chosen_target = self.enemy_after(self.target());
                self.ready_potion(slot);
            }
            (Overlay::Aim { slot, at, .. }, ..) if [Action::StrikeTarget, Action::Potion(slot)].contains(&action) => {
                self.order(Intent::Exactly(Command::Use { slot, aim: Aim::At(at) }));
            }
            (Overlay::Aim { .. }, Action::Menu, _)
            | (Overlay::Roll, Action::Menu | Action::Dodge, _)
            | (Overlay::Look(_), Action::Menu | Action::Look | Action::StrikeTarget, _) => {}
            _ => return self.act(action, press, is_repeat),
        }
        None
    }

    fn act(&mut self, action: Action, press: Press, is_repeat: bool) -> Option<Screen> {
        let is_timed = self.presentation.clock == Clock::Realtime;
        if let Action::Step(dir) | Action::Roll(dir) = action {
            self.last_step = dir;
        }
        match action {
            // The key is known to be down, so it is walking already.
            Action::Step(_) if is_timed && is_repeat => {}
            Action::Step(dir) if is_timed => self.walk(press.key, dir),
            Action::Step(dir) => self.order(Intent::Exactly(Command::Step(dir))),
            Action::Roll(dir) => self.order(Intent::RollOrStep(dir)),
            Action::Dodge if is_timed => self.order(Intent::RollOrStep(self.last_step)),
            Action::Dodge => self.offer_rolls(),
            Action::Strike(dir) => self.order(Intent::Exactly(Command::Strike(dir))),
            Action::StrikeTarget => self.order(Intent::StrikeTarget),
            Action::Potion(slot) => self.ready_potion(slot),
            Action::Heal => self.order(Intent::Exactly(Command::Heal)),
            Action::Wait if is_timed => self.input.stop(),
            Action::Wait => self.wait(),
            Action::NextTarget => self.chosen_target = self.enemy_after(self.target()),
            Action::Orb => self.order(Intent::OrbAtTarget),
            Action::Charms => return Some(Screen::Scroll(Scroll::of_charms(self.view()))),
            Action::GoOn if !self.view().offer().is_empty() || self.is_barred() => self.is_being_offered = true,
            Action::GoOn => self.go_on(),
            Action::Look => {
                self.let_go();
                self.overlay =
                    Overlay::Look(self.target().map_or(sights(self.view())[0], |id| bullseye(self.view(), id)));
            }
            Action::Brew => {
                return Some(Screen::Brewing(Brewing::open(self.view(), self.last_slot, &self.recent_brews)));
            }
            Action::Map => return Map::open(self.view()).map(Screen::Map),
            Action::Log => return Some(Screen::Scroll(Scroll::of_log(&self.presentation.log))),
            Action::Describe => return Some(Screen::Scroll(Scroll::of_room(self.view()))),
            Action::Help => return Some(Screen::Help(Help::default())),
            Action::Menu => return Some(Screen::Pause(Pause::default())),
        }
        None
    }

    /// While a wave is still arriving or far away, one key waits for it.
    fn wait(&mut self) {
        const FAR: i32 = 12;
        const LONGEST: usize = 20;
        let is_dull = |view: View| {
            let is_nobody_near = view.enemies().all(|enemy| enemy.body.gap_to(view.player().body) > FAR);
            let is_calm = view.threats().next().is_none() && view.player().statuses.is_empty();
            view.wave().is_some() && view.outcome().is_none() && is_nobody_near && is_calm
        };
        for _ in 0..LONGEST {
            self.order(Intent::Exactly(Command::Wait(self.view().rules().combat.busy.wait)));
            if !is_dull(self.view()) {
                break;
            }
        }
    }

    fn within_the_room(&self, at: Point, dir: Dir) -> Point {
        if self.view().tiles().contains(at + dir) { at + dir } else { at }
    }

    fn enemy_after(&self, current: Option<ActorId>) -> Option<ActorId> {
        let ids = || self.view().enemies().filter(|enemy| self.view().is_seen(enemy)).map(|enemy| enemy.id);
        ids().find(|&id| Some(id) > current).or(ids().next())
    }

    fn offer_rolls(&mut self) {
        let rolls = Dir::ALL.map(Command::Roll);
        match rolls.iter().any(|&roll| self.view().check(roll).is_ok()) {
            true => self.overlay = Overlay::Roll,
            // Refused, with the reason.
            false => self.order(Intent::Exactly(rolls[0])),
        }
    }

    /// On the turn clock a bomb is aimed first. Anything else is used at once.
    pub(super) fn ready_potion(&mut self, slot: usize) {
        self.last_slot = slot;
        let view = self.view();
        let is_aimed =
            self.presentation.clock == Clock::Turn && view.check(Command::Use { slot, aim: Aim::Ahead }).is_ok();
        match view.belt().potions[slot].filter(|potion| is_aimed && potion.vial.is_bomb()) {
            Some(potion) => {
                let at = self.target().map(|id| bullseye(view, id)).or_else(|| breakable(view));
                let at = at.unwrap_or_else(|| view.throw(potion, Aim::Ahead).centre);
                self.overlay = Overlay::Aim { slot, potion, at };
            }
            None => self.order(Intent::UseOnTarget(slot)),
        }
    }

    pub(super) fn brew(&mut self, command: Command) {
        if let Command::Brew { slot, potion } = command {
            self.last_slot = slot;
            // What it replaces comes first, so that one key swaps back.
            for newest in [Some(potion), self.view().belt().potions[slot]].into_iter().flatten() {
                self.recent_brews.retain(|&other| other != newest);
                self.recent_brews.insert(0, newest);
            }
        }
        self.order(Intent::Exactly(command));
    }

    fn is_barred(&self) -> bool {
        self.view().dealing().is_some_and(|dealing| matches!(dealing.occasion, Occasion::Garrison { .. }))
    }

    /// Where there are several ways on, it leaves the choice to the player.
    fn go_on(&mut self) {
        let view = self.view();
        let has = |leads: fn(Leads) -> bool| {
            Destination::to_a_prize(view).is_none() && view.stairs().any(|stair| leads(stair.leads))
        };
        self.notice = Some(
            match Destination::deeper(view) {
                _ if has(|leads| leads == Leads::Out) => {
                    "This choice is yours: step on << to leave with a win, or on >> to go down."
                }
                _ if view.has_beaten_every_lord() && view.level().is_some_and(|level| level.number == 0) => {
                    "You have won, once you walk out by the graveyard's << gate."
                }
                _ if has(|leads| matches!(leads, Leads::Wing(_))) => {
                    "This choice is yours: stand beside a >> to see how hard its wing is."
                }
                Some(to) => return self.travel(to),
                None => "There is nowhere new to go.",
            }
            .to_owned(),
        );
    }
}

/// With no enemy to aim at: the nearest keg or cracked wall.
fn breakable(view: View) -> Option<Point> {
    let kinds = &view.rules().terrain;
    let scenery = view.tiles().iter().filter(|(_, tile)| [kinds.keg, kinds.cracked_wall].contains(&tile.terrain));
    scenery.map(|(at, _)| at).min_by_key(|at| at.distance_squared(view.player().body.at))
}

/// What Tab goes through in look mode: enemies, the nearest tile of each kind of trap or other scenery, prizes, and
/// last the player.
fn sights(view: View) -> Vec<Point> {
    let (kinds, here) = (&view.rules().terrain, view.player().body.at);
    let mut scenery: Vec<Point> = view.tiles().points().collect();
    scenery.retain(|&at| ![kinds.floor, kinds.wall].contains(&view.tiles()[at].terrain) && view.occupant(at).is_none());
    scenery.sort_by_key(|&at| (view.terrain(at).rhythm.is_none(), &view.terrain(at).name, at.distance_squared(here)));
    scenery.dedup_by_key(|&mut at| &view.terrain(at).name);
    let prizes = view.prizes().iter().map(|&(at, _)| at).filter(|&at| view.occupant(at).is_none());
    view.enemies().map(|enemy| bullseye(view, enemy.id)).chain(scenery).chain(prizes).chain([here]).collect()
}
