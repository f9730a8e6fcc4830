//! Which commands leave a way through the marks on the floor, found by a search over tiles and ticks.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::grid::{Dir, Grid, Point};
use crate::rules::{FASTEST, Tick, Ticks};
use crate::sim::{Command, Mark, Passage, Then, View};

/// Ticks are bits, counted from now. Nothing further off than this is considered.
const HORIZON: u32 = 40;

pub struct Danger<'a> {
    view: View<'a>,
    /// When a hit falls on whoever ends the tick on each tile.
    hits: Grid<u64>,
    /// When it falls before a step could be taken off the tile.
    early_hits: Grid<u64>,
    step_time: u32,
    may_roll: bool,
    minds_the_ground: bool,
}

#[derive(Clone, Copy)]
struct Stance {
    at: Point,
    free_at: u32,
    roll_ready: u32,
}

fn bits(ticks: Range<u32>) -> u64 {
    let below = |tick: u32| (1u64 << tick.min(HORIZON)) - 1;
    below(ticks.end) & !below(ticks.start)
}

impl<'a> Danger<'a> {
    /// `reading_of` is None for a mark that has not been noticed, and else how much too late it is taken to land.
    pub fn new(view: View<'a>, reading_of: impl Fn(&Mark) -> Option<Ticks>) -> Self {
        let (player, now) = (view.player(), view.now());
        let from_now = |tick: Tick| now.until(tick).0;
        let lifted = player.statuses.iter().filter(|held| view.rules().status(held.status).lifts);
        let aloft = bits(0..lifted.map(|held| from_now(held.ends)).max().unwrap_or(0));
        let (mut hits, mut early_hits) = (view.tiles().map(|_| 0), view.tiles().map(|_| 0));
        for (mark, late) in view.threats().filter_map(|mark| Some((mark, reading_of(mark)?))) {
            let when = bits(from_now(mark.lands + late)..from_now(mark.until + late) + 1)
                & if mark.is_on_the_ground() { !aloft } else { !0 };
            let is_early = !view.player_moves_first(mark);
            for &tile in &mark.tiles {
                hits[tile] |= when;
                early_hits[tile] |= if is_early { when } else { 0 };
            }
        }
        let pace = player.pace_on(view.rules(), now).unwrap_or(1);
        Self {
            view,
            hits,
            early_hits,
            step_time: (FASTEST as u32).div_ceil(pace as u32),
            may_roll: true,
            minds_the_ground: false,
        }
    }

    pub fn with_no_roll(self) -> Self {
        Self { may_roll: false, ..self }
    }

    /// It will not stay on harmful ground, or go onto any that will soon be gone, unless a mark leaves no other way.
    pub fn minding_the_ground(self) -> Self {
        Self { minds_the_ground: !self.view.player().is_airborne(self.view.rules()), ..self }
    }

    /// The first wish that is allowed and safe.
    pub fn first_safe_of(&self, wishes: impl IntoIterator<Item = Command>) -> Option<Command> {
        self.search(wishes, self.minds_the_ground)
    }

    /// The first wish that is allowed and safe; failing that, anything safe; failing that, the first allowed.
    pub fn first_safe(&self, mut wishes: Vec<Command>) -> Command {
        let wait = Command::Wait(self.view.rules().combat.busy.wait);
        wishes.push(wait);
        wishes.extend(Dir::ALL.map(Command::Step).into_iter().chain(Dir::ALL.map(Command::Roll)));
        wishes.retain(|&wish| self.view.check(wish).is_ok());
        let carefully = self.minds_the_ground.then(|| self.search(wishes.iter().copied(), true)).flatten();
        carefully.or_else(|| self.search(wishes.iter().copied(), false)).or(wishes.first().copied()).unwrap_or(wait)
    }

    fn search(&self, wishes: impl IntoIterator<Item = Command>, minds_the_ground: bool) -> Option<Command> {
        let (view, player) = (self.view, self.view.player());
        let start = Stance { at: player.body.at, free_at: 0, roll_ready: view.now().until(player.roll_ready).0 };
        // Lava that is part of the room may have to be crossed.
        let is_lasting = |tile| view.terrain(tile).harmful && view.terrain(tile).fades.is_none();
        let is_about_to_burn = |tile: Point| {
            let mut own = view.waiting().iter().filter(|it| it.dose.potion.vial.is_bomb() && it.then != Then::Throw);
            own.any(|it| {
                let zone = view.rules().recipe(it.dose.potion).zone;
                zone.is_some_and(|zone| view.rules().zone(zone).is_harmful())
                    && it.at.steps_to(tile) <= view.radius(&it.dose)
            })
        };
        let burns = |to: Point| {
            minds_the_ground && (view.is_harmful(to) && (to == start.at || !is_lasting(to)) || is_about_to_burn(to))
        };
        let mut tried = BTreeSet::new();
        wishes.into_iter().filter(|&wish| view.check(wish).is_ok()).find(|&wish| {
            self.after(start, wish).is_some_and(|next| !burns(next.at) && self.has_way_out(next, &mut tried))
        })
    }

    /// Where a command leaves the player, if it is possible and nothing hits meanwhile.
    fn after(&self, stance: Stance, command: Command) -> Option<Stance> {
        let (view, Stance { at, free_at: now, roll_ready }) = (self.view, stance);
        let (rules, busy) = (view.rules(), &view.rules().combat.busy);
        let (to, time) = match command {
            Command::Roll(dir) => {
                let at = view.roll_landing(at, dir).filter(|_| self.may_roll && roll_ready <= now)?;
                return Some(Stance {
                    at,
                    free_at: now + busy.roll.0,
                    roll_ready: now + view.hero().roll_cooldown().0,
                });
            }
            Command::Step(dir) => {
                let can = view.passage(at, dir) == Passage::Open && self.early_hits[at] & bits(now..now + 1) == 0;
                (can.then_some(at + dir)?, self.step_time)
            }
            Command::Strike(dir) => (view.swing(dir).1, view.player().attack_time(rules, busy.melee).0),
            Command::Choose(_) | Command::Arrange(_) | Command::Order(_) => (at, 1),
            Command::Orb(_) => (at, view.player().attack_time(rules, busy.orb).0),
            Command::Use { .. } => (at, view.player().attack_time(rules, busy.potion).0),
            Command::Heal => (at, busy.potion.0),
            Command::Brew { .. } => (at, busy.brew.0),
            Command::Wait(ticks) => (at, ticks.0),
        };
        (self.hits[to] & bits(now..now + time) == 0).then_some(Stance { at: to, free_at: now + time, roll_ready })
    }

    /// `tried` holds each tile and tick that has proved a dead end, and whether there was a roll to hand.
    fn has_way_out(&self, stance: Stance, tried: &mut BTreeSet<(Point, u32, bool)>) -> bool {
        if self.hits[stance.at] & bits(stance.free_at..HORIZON) == 0 {
            return true;
        }
        let is_new = tried.insert((stance.at, stance.free_at, stance.roll_ready <= stance.free_at));
        if !is_new || !self.view.player().may_move(self.view.rules()) {
            return false;
        }
        let wait = Command::Wait(self.view.rules().combat.busy.wait);
        let mut options = Dir::ALL.map(Command::Step).into_iter().chain([wait]).chain(Dir::ALL.map(Command::Roll));
        options.any(|option| self.after(stance, option).is_some_and(|next| self.has_way_out(next, tried)))
    }
}
