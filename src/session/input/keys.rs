//! Keys on the play screen.

use super::buffer::is_marked;
use super::intent::{Intent, bullseye};
use super::{Controls, Keystroke, Order, exactly};
use crate::bot::Destination;
use crate::dungeon::Leads;
use crate::grid::{Dir, Point};
use crate::run_file::Clock;
use crate::session::presentation::Presentation;
use crate::sim::{Aim, Command, Occasion, View};
use crate::ui::play::Overlay;
use crate::ui::screens::{Brewing, Help, Map, Pause, Phrases, Scroll, Sockets};
use crate::ui::{Action, Call, Screen, Settings};

impl Controls {
    pub fn press(&mut self, stroke: Keystroke, run: &Presentation, settings: &Settings) -> Option<Order> {
        let action = settings.keymap.action(stroke.press);
        let hint = self.key_hints.note(stroke.press, action.is_some(), stroke.has_a_release);
        let order = action.and_then(|action| self.press_bound(action, stroke, run, settings));
        if let Some(hint) = hint {
            self.hint(hint);
        }
        order
    }

    fn press_bound(
        &mut self,
        action: Action,
        stroke: Keystroke,
        run: &Presentation,
        settings: &Settings,
    ) -> Option<Order> {
        let view = run.view();
        let is_for_the_fallen = matches!(action, Action::Say | Action::Log | Action::Help | Action::Menu);
        if !view.player().is_alive() && view.outcome().is_none() && !is_for_the_fallen {
            self.hint("You are down. A friend who stands beside you will raise you.");
            return None;
        }
        let is_in_danger = is_marked(view, view.player().body.at);
        if run.clock == Clock::Turn
            && !self.repeat_guard.lets_through(stroke.press.key, stroke.is_repeat, stroke.at, is_in_danger)
        {
            self.hint("A held key stops at danger. Let go, and press again.");
            return None;
        }
        let moved = |at: Point, dir: Dir| if view.tiles().contains(at + dir) { at + dir } else { at };
        match (self.interrupt(), action, action.direction()) {
            (Overlay::Roll, _, Some(dir)) => return exactly(Command::Roll(dir)),
            (Overlay::Look(at), _, Some(dir)) => self.overlay = Overlay::Look(moved(at, dir)),
            (Overlay::Look(at), Action::Say, _) => return Some(Order::Call(Call::Look(at))),
            (Overlay::Look(at), Action::NextTarget, _) => {
                let sights = sights(view);
                let next = sights.iter().position(|&sight| sight == at).map_or(0, |place| (place + 1) % sights.len());
                self.overlay = Overlay::Look(sights[next]);
            }
            (Overlay::Aim { slot, potion, at }, _, Some(dir)) => {
                self.overlay = Overlay::Aim { slot, potion, at: moved(at, dir) };
            }
            (Overlay::Aim { slot, .. }, Action::NextTarget, _) => {
                self.change_target(run);
                return self.ready_potion(slot, run);
            }
            (Overlay::Aim { slot, at, .. }, ..) if [Action::StrikeTarget, Action::Potion(slot)].contains(&action) => {
                return exactly(Command::Use { slot, aim: Aim::At(at) });
            }
            // In other roguelikes this key confirms a target, so it must not cost a turn.
            (aim @ Overlay::Aim { .. }, Action::Wait, _) if run.clock == Clock::Turn => self.overlay = aim,
            (Overlay::Aim { .. }, Action::Menu, _)
            | (Overlay::Roll, Action::Menu | Action::Dodge, _)
            | (Overlay::Look(_), Action::Menu | Action::Look | Action::StrikeTarget, _) => {}
            _ => return self.act(action, stroke, run, settings),
        }
        None
    }

    fn act(&mut self, action: Action, stroke: Keystroke, run: &Presentation, settings: &Settings) -> Option<Order> {
        let (view, is_timed) = (run.view(), run.clock == Clock::Realtime);
        if let Action::Step(dir) | Action::Roll(dir) = action {
            self.last_step = Some(dir);
        }
        match action {
            // The key is known to be down, so it is walking already.
            Action::Step(_) if is_timed && stroke.is_repeat => None,
            Action::Step(dir) if is_timed => {
                if stroke.has_a_release {
                    self.buffer.walk_while_held(stroke.press.key, dir);
                } else if settings.glide {
                    self.buffer.glide(view, dir);
                } else {
                    return exactly(Command::Step(dir));
                }
                Some(Order::Hurry)
            }
            Action::Step(dir) => exactly(Command::Step(dir)),
            Action::Roll(dir) => Some(Order::Do(Intent::RollOrStep(dir))),
            Action::Dodge if is_timed => Some(Order::Do(Intent::RollOrStep(self.last_step.unwrap_or(Dir::E)))),
            Action::Dodge => self.offer_rolls(view),
            Action::Strike(dir) => exactly(Command::Strike(dir)),
            Action::StrikeTarget => Some(Order::Do(Intent::StrikeTarget)),
            Action::Potion(slot) => self.ready_potion(slot, run),
            Action::Heal => exactly(Command::Heal),
            Action::Orb => Some(Order::Do(Intent::OrbAtTarget)),
            Action::Order => Some(Order::Do(Intent::NextOrder)),
            Action::Wait if is_timed => {
                self.buffer.stop();
                None
            }
            Action::Wait => Some(Order::Wait),
            Action::NextTarget => {
                self.change_target(run);
                None
            }
            Action::GoOn if view.is_offered_cards() || is_barred(view) => Some(Order::ShowOffer),
            Action::GoOn => way_on(view).map_err(|why| self.notice = Some(why.to_owned())).ok().map(Order::Travel),
            Action::Look => {
                self.let_go();
                self.overlay = Overlay::Look(self.target(run).map_or(sights(view)[0], |id| bullseye(view, id)));
                Some(Order::EndEffects)
            }
            Action::Brew => open(Brewing::open(view, self.last_slot, &self.recent_brews)),
            Action::Charms if view.belt().catalysts().is_empty() => open(Scroll::of_charms(view)),
            Action::Charms => open(Sockets::open(view)),
            Action::Map => open(Map::open(view)?),
            Action::Log => open(Scroll::of_log(&run.log)),
            Action::Describe => open(Scroll::of_room(view)),
            // The session has taken it, since it works in a replay too.
            Action::Zoom => None,
            Action::Say => run.company.code.as_ref().and_then(|_| open(Phrases::default())),
            Action::Restart => Some(Order::Restart),
            Action::Help => open(Help::default()),
            Action::Menu => open(Pause::default()),
        }
    }

    fn change_target(&mut self, run: &Presentation) {
        let (view, current) = (run.view(), self.target(run));
        let ids = || view.enemies().map(|enemy| enemy.id);
        self.chosen_target = ids().find(|&id| Some(id) > current).or(ids().next());
    }

    fn offer_rolls(&mut self, view: View) -> Option<Order> {
        let rolls = Dir::ALL.map(Command::Roll);
        if rolls.iter().all(|&roll| view.check(roll).is_err()) {
            // To be refused, with the reason.
            return exactly(rolls[0]);
        }
        self.overlay = Overlay::Roll;
        None
    }
}

fn open(screen: impl Screen + 'static) -> Option<Order> {
    Some(Order::Open(Box::new(screen)))
}

fn is_barred(view: View) -> bool {
    view.dealing().is_some_and(|dealing| matches!(dealing.occasion, Occasion::Garrison { .. }))
}

/// Where there are several ways on, it leaves the choice to the player, and says so.
fn way_on(view: View) -> Result<Destination, &'static str> {
    let has = |leads: fn(Leads) -> bool| {
        Destination::to_a_prize(view).is_none() && view.stairs().any(|stair| leads(stair.leads))
    };
    if view.event().is_some_and(|event| event.is_open) && Destination::to_a_prize(view).is_none() {
        Err("The sidebar has your task. To give it up, walk out by a door.")
    } else if has(|leads| leads == Leads::Out) {
        Err("This choice is yours: step on << to leave with a win, or on >> to go down.")
    } else if view.stairs().count() > 1 && view.sky().is_none() && has(|_| true) {
        Err("This choice is yours: the sidebar says what lies down each >> stairway.")
    } else if view.has_beaten_every_lord() && view.level().is_some_and(|level| level.number == 0) {
        Err("You have won, once you walk out by the graveyard's << gate.")
    } else if has(|leads| matches!(leads, Leads::Wing(_))) {
        Err("This choice is yours: stand beside a >> to see how hard its wing is.")
    } else {
        let way = Destination::to_a_prize(view).or_else(|| opened_secret(view)).or_else(|| Destination::deeper(view));
        way.ok_or("There is nowhere new to go.")
    }
}

/// The room behind a wall of this one that has been broken, until it is entered.
fn opened_secret(view: View) -> Option<Destination> {
    let (rooms, here) = (view.known_rooms(), view.progress()?.room());
    let is_new = |to| rooms.iter().any(|room| room.index == to && !room.is_visited);
    let mut doors = rooms.iter().find(|room| room.index == here)?.doors.iter();
    doors.find(|door| door.is_secret && is_new(door.to)).map(|door| Destination::Room(door.to))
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
    view.enemy_bodies().map(|body| body.nearest_to(here)).chain(scenery).chain(prizes).chain([here]).collect()
}
