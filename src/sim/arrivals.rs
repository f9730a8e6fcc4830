//! Enemies coming in: always on marked tiles, and never beside the player.

use super::actor::{ActorId, Side};
use super::event::Event;
use super::world::{MOST_ACTORS, World};
use crate::dungeon::Spawn;
use crate::grid::{Point, Square};
use crate::rules::{FASTEST, Percent, STRONGEST, StatusApplication, TOUGHEST, Tick, VariantId};

/// In tiles beyond the view.
const JUST_OUTSIDE: std::ops::RangeInclusive<i32> = 1..=2;

#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub body: Square,
    pub due: Tick,
    pub(super) who: Entrant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Entrant {
    New {
        spawn: Spawn,
        modifier: Option<VariantId>,
        worth: Percent,
    },
    /// One of the dead, got up again.
    Raised(Spawn),
    /// One that was left far behind.
    Stray(ActorId),
}

impl Entrant {
    /// Worth nothing, so that a boss cannot be farmed.
    pub fn summoned(spawn: Spawn) -> Self {
        Self::New { spawn, modifier: None, worth: Percent(0) }
    }
}

impl World {
    /// How far a body is outside the simulation's view, which follows the player and stops at the room's edge.
    pub(super) fn beyond_view(&self, body: Square) -> i32 {
        let ([width, height], room, player) =
            (self.rules.combat.view.size, self.room.tiles.size(), self.player().body.at);
        let beyond = |at: i32, player: i32, view: i32, room: i32| {
            let first = (player - view / 2).clamp(0, (room - view).max(0));
            (first - (at + body.size - 1)).max(at - (first + view - 1))
        };
        beyond(body.at.x, player.x, width.0, room.x).max(beyond(body.at.y, player.y, height.0, room.y)).max(0)
    }

    /// The best of some tiles first: just outside the view, or along the walls where nowhere is.
    pub(super) fn entrances(&mut self, size: i32, flies: bool, mut tiles: Vec<Point>) -> Vec<Point> {
        let route = self.route_to(ActorId::PLAYER, size, flies);
        let (player, rule) = (self.player().body, &self.rules.combat.waves);
        let is_wall = |tile| self.room.tiles.get(tile).is_none_or(|tile| tile.terrain == self.rules.terrain.wall);
        tiles.sort_by_cached_key(|&at| {
            let (body, gap) = (Square { at, size }, Square { at, size }.gap_to(player));
            let is_just_outside = JUST_OUTSIDE.contains(&self.beyond_view(body));
            let by_a_wall = (!is_just_outside).then(|| (!body.grown(1).tiles().any(is_wall), gap > rule.farthest));
            (gap < rule.nearest, route.at(at).is_none(), by_a_wall)
        });
        tiles
    }

    /// Marks an arrival at the first of some places that has room for it.
    pub(super) fn call(&mut self, who: Entrant, places: &[Point]) {
        let size = match who {
            Entrant::New { .. } | Entrant::Raised(_)
                if self.actors.len() + self.room.fight.arrivals.len() >= MOST_ACTORS =>
            {
                return;
            }
            Entrant::New { spawn, .. } | Entrant::Raised(spawn) => self.rules.bestiary[spawn.kind].size,
            Entrant::Stray(id) => self[id].body.size,
        };
        let is_vacant = |&body: &Square| {
            self.is_clear_for(None, body) && self.room.fight.arrivals.iter().all(|other| other.body.gap_to(body) > 1)
        };
        if let Some(body) = places.iter().map(|&at| Square { at, size }).find(is_vacant) {
            self.room.fight.arrivals.push(Arrival { body, due: self.now + self.rules.combat.waves.warning, who });
        }
    }

    /// As near to a body as they can come without crowding the player.
    pub(super) fn call_beside(&mut self, body: Square, who: Entrant, count: usize, mut tiles: Vec<Point>) {
        let player = self.player().body;
        tiles.sort_by_key(|&at| (player.gap_to(Square::tile(at)) < 3, body.gap_to(Square::tile(at)).max(2)));
        (0..count).for_each(|_| self.call(who, &tiles));
    }

    pub(super) fn admit_arrivals(&mut self) {
        let now = self.now;
        for arrival in self.room.fight.arrivals.extract_if(.., |arrival| arrival.due <= now).collect::<Vec<_>>() {
            let Some(at) = self.nearest_clear(None, arrival.body) else { continue };
            let id = match arrival.who {
                Entrant::Stray(id) if !self[id].is_alive() => continue,
                Entrant::Stray(id) => {
                    self.interrupt(id);
                    self.place(id, at);
                    id
                }
                Entrant::New { spawn, modifier, worth } => self.add_spawn(spawn, at, modifier, worth),
                Entrant::Raised(spawn) => {
                    let id = self.add_spawn(spawn, at, None, Percent(0));
                    self.actor(id).is_spent = true;
                    id
                }
            };
            let (free_at, facing) =
                (now + self.rules.combat.waves.first_move_after, self[id].body.bearing_to(self.player().body));
            let actor = self.actor(id);
            (actor.free_at, actor.facing, actor.strayed) = (free_at, facing.unwrap_or(actor.facing), None);
            self.emit(Event::Arrived { actor: id });
        }
    }

    fn add_spawn(&mut self, spawn: Spawn, at: Point, modifier: Option<VariantId>, worth: Percent) -> ActorId {
        let id = self.add_actor(spawn.kind, at, Side::Enemy);
        (self.actor(id).drops_healing, self.actor(id).worth) = (spawn.drops_healing, worth);
        self.toughen(id, spawn.level);
        // The summoned and the raised have no modifier, but a taint is in the place itself.
        let taint = self.view().modifier().filter(|id| self.rules.variants.taints().contains(id));
        let is_a_boss = self.rules.bestiary[spawn.kind].boss.is_some();
        self.vary(id, spawn.affix, modifier.or(taint).filter(|_| !is_a_boss));
        id
    }

    /// Makes a new actor as tough as an encounter level says, and worth as much more.
    pub(super) fn toughen(&mut self, id: ActorId, level: Option<i32>) {
        let Some(level) = level else { return };
        let rule = &self.rules.catacombs.encounters;
        let (health, attack) = (Percent(rule.health.at(level)), Percent(rule.attack.at(level)));
        let actor = self.actor(id);
        (actor.full_health, actor.attack) =
            (health.of(actor.full_health).max(1), attack.of(actor.attack).clamp(1, STRONGEST));
        (actor.health, actor.worth, actor.level) = (actor.full_health, Percent(health.of(actor.worth.0)), Some(level));
    }

    /// Gives a new enemy its affix and its wave's modifier.
    pub(super) fn vary(&mut self, id: ActorId, affix: Option<VariantId>, modifier: Option<VariantId>) {
        let rules = self.rules.clone();
        (self.actor(id).affix, self.actor(id).modifier) = (affix, modifier);
        for variant in affix.into_iter().chain(modifier).map(|variant| &rules.variants[variant]) {
            let actor = self.actor(id);
            actor.full_health = variant.health.of(actor.full_health).max(1);
            actor.health = actor.full_health;
            actor.attack = variant.attack.of(actor.attack).clamp(1, STRONGEST);
            actor.defense = (actor.defense + variant.more_defense).clamp(1, TOUGHEST);
            actor.speed = variant.speed.of(actor.speed).clamp(1, FASTEST);
            actor.shields += variant.shields;
            variant.arrives.into_iter().for_each(|status| {
                _ = self.apply_status(id, StatusApplication { status, lasts: variant.status_lasts })
            });
        }
    }

    /// Nobody has to hunt for a straggler: it comes in again from the way the player is heading, one each tick.
    pub(super) fn recall_strays(&mut self) {
        let (rules, now, mut overdue) = (self.rules.clone(), self.now, None);
        for id in self.ids() {
            let (actor, view) = (&self[id], &rules.combat.view);
            let can_stray = actor.is_alive()
                && actor.side == Side::Enemy
                && self.has_ai(id)
                && rules.bestiary[actor.kind].boss.is_none();
            let since =
                (can_stray && self.beyond_view(actor.body) > view.stray_beyond).then(|| actor.strayed.unwrap_or(now));
            self.actor(id).strayed = since;
            overdue = overdue.or(since.filter(|&since| since + view.stray_for <= now).map(|_| id));
        }
        let Some(id) = overdue else { return };
        self.actor(id).strayed = Some(now);
        let (body, player, heading) = (self[id].body, self.player().body.at, self.player().facing.offset());
        let askew = |at: Point| (at - player).dot(Point::new(heading.y, -heading.x)).abs();
        let reach = rules.combat.view.size.iter().map(|side| side.0).max().unwrap_or(0) + body.size;
        let is_ahead = |&at: &Point| (at - player).dot(heading) >= askew(at);
        let is_just_outside =
            |&at: &Point| self.room.tiles.contains(at) && JUST_OUTSIDE.contains(&self.beyond_view(body.moved_to(at)));
        let mut places: Vec<Point> = Square::tile(player).grown(reach).tiles().filter(is_just_outside).collect();
        let route = self.route_to(ActorId::PLAYER, body.size, rules.bestiary[self[id].kind].flies);
        places.sort_by_cached_key(|at| (route.at(*at).is_none(), !is_ahead(at), askew(*at)));
        self.call(Entrant::Stray(id), &places);
    }
}
