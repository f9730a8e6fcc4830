//! What is to be seen in the room, whatever the scale. It holds no characters or cells of its own choosing: those are
//! a tileset's.

use super::camera::Window;
use crate::grid::{Dir, Grid, Point, Square, disc};
use crate::rules::{Palette, Prize, Rgb, Rules, Species, Status, StatusRule, Terrain, Zone};
use crate::scenario::Npc;
use crate::sim::{self, Actor, Aim, Command, Form, Intent, OrbState, Side, Then, View};
use crate::ui::effects::Spark;
use crate::ui::keymap::{Action, Keymap};
use crate::ui::numbers::Number;
use crate::ui::play::state::{Overlay, PlayState};
use crate::ui::play::{floor, forecast};
use crate::ui::theme;

/// From the bottom layer up. Every place is a tile of the room, and may be outside the window.
pub struct Scene<'a> {
    pub rules: &'a Rules,
    pub palette: Palette,
    pub window: Window,
    /// One for each tile of the window.
    pub tiles: Grid<Tile>,
    /// Where the dead have fallen, in their colours.
    pub stains: Vec<(Point, Rgb)>,
    /// Where fire has burst.
    pub scorched: Vec<Point>,
    /// How strongly the fires nearby light a tile, in percent.
    pub firelight: Vec<(Point, i32)>,
    /// Each with its brightness, from 100 down.
    pub sparks: Vec<(Spark, i32)>,
    /// Each with the tile that it goes beneath.
    pub labels: Vec<(Point, String)>,
    pub npcs: &'a [Npc],
    /// Each with its initial.
    pub ghosts: Vec<(Point, char)>,
    pub guards: Vec<Guard>,
    /// The soonest to land is last.
    pub marks: Vec<Mark<'a>>,
    pub things: Vec<(Point, Thing)>,
    pub bodies: Vec<Body<'a>>,
    pub player: Player<'a>,
    pub arrows: Vec<Arrow<'a>>,
    pub pointer: Pointer,
    /// The newest is last.
    pub numbers: &'a [Number],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Tile {
    /// None deep in a wall.
    pub ground: Option<Terrain>,
    pub zone: Option<(Zone, Rgb)>,
    pub is_lit: bool,
}

/// A tile that a guard arc covers.
pub struct Guard {
    pub at: Point,
    /// From its owner.
    pub side: Dir,
    pub colour: Rgb,
}

pub struct Mark<'a> {
    pub tiles: &'a [Point],
    pub kind: MarkKind,
}

#[derive(Clone, Copy)]
pub enum MarkKind {
    /// It will land after so many of the player's steps.
    Warning { steps: usize },
    /// It is still to land, and spares the player.
    Friendly,
    /// It has landed and is still there: the missile or the trap itself.
    Hazard { form: Form, has_a_status: bool, is_hostile: bool },
}

#[derive(Clone, Copy)]
pub enum Thing {
    Prize(Prize),
    Orb(Rgb),
    /// Part of where an enemy is about to appear.
    Arrival,
    Bomb(Rgb),
    Mine(Rgb),
    Still(Rgb),
}

/// An enemy or an ally.
pub struct Body<'a> {
    pub square: Square,
    /// None for whoever can only be heard.
    pub figure: Option<Figure<'a>>,
}

pub struct Figure<'a> {
    pub species: &'a Species,
    pub colour: Rgb,
    pub pose: Pose,
    /// The newest first.
    pub statuses: Vec<&'a StatusRule>,
    pub is_elite: bool,
    pub is_shielded: bool,
    pub is_an_ally: bool,
    pub is_the_target: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pose {
    Idle,
    WindingUp,
    Hurt,
}

pub struct Player<'a> {
    pub at: Point,
    pub figure: Figure<'a>,
    /// The digit of the tile, if it is marked.
    pub steps_left: Option<usize>,
}

/// Points from the edge of the window to an enemy beyond it.
pub struct Arrow<'a> {
    pub at: Point,
    pub way: Dir,
    /// None for one who can only be heard.
    pub species: Option<&'a Species>,
}

/// What the player is choosing.
pub enum Pointer {
    None,
    Look(Point),
    /// Where each roll would land, and the name of its key.
    Rolls(Vec<(Point, String)>),
    Aim {
        at: Point,
        path: Vec<Point>,
        burst: Vec<Point>,
        colour: Rgb,
    },
}

impl<'a> Scene<'a> {
    pub fn new(play: PlayState<'a>, window: Window, keymap: &Keymap) -> Self {
        let view = play.view;
        let tiles = tiles(view, window);
        let is_floor = |&at: &Point| view.tiles().get(at).is_some_and(|it| it.terrain == view.rules().terrain.floor);
        let dead = view.actors().filter(|actor| !actor.is_alive());
        let stains =
            dead.flat_map(|dead| dead.body.tiles().filter(is_floor).map(|at| (at, view.species(dead.id).colour)));
        let body = |actor: &'a Actor| Body { square: actor.body, figure: Some(figure(play, actor)) };
        let heard = view.heard().map(|heard| Body { square: heard.body, figure: None });
        Self {
            rules: view.rules(),
            palette: view.palette(),
            window,
            stains: stains.collect(),
            scorched: play.effects.scorched.iter().copied().filter(is_floor).collect(),
            firelight: firelight(view.rules(), &tiles, window),
            tiles,
            sparks: play.effects.sparks().collect(),
            labels: floor::labels(play),
            npcs: play.npcs,
            ghosts: ghosts(play),
            guards: guards(view),
            marks: marks(view),
            things: things(view),
            bodies: view.enemies().chain(view.allies()).map(body).chain(heard).collect(),
            player: player(play),
            arrows: arrows(view, window),
            pointer: pointer(play, keymap),
            numbers: &play.effects.numbers,
        }
    }
}

/// This is much of the time that a frame takes, so what holds for the whole room is asked once.
fn tiles(view: View, window: Window) -> Grid<Tile> {
    let (kinds, room, is_dark, has_zones) = (&view.rules().terrain, view.tiles(), view.is_dark(), view.has_zones());
    let walls = [kinds.wall, kinds.door, kinds.locked_door, kinds.cracked_wall];
    let is_in_the_wall = |at| room.get(at).is_none_or(|tile| walls.contains(&tile.terrain));
    let colour = |at, zone| match view.trail(at) {
        Some(brew) => view.rules().recipe(brew).colour,
        None => view.rules().alchemy.zones[zone].colour,
    };
    Grid::from_fn(window.size, |at| {
        let at = at + window.origin;
        let ground = Some(room[at].terrain).filter(|&it| it != kinds.wall || !at.neighbours().all(is_in_the_wall));
        let zone = if has_zones && ground.is_some() { view.top_zone(at) } else { None };
        Tile { ground, zone: zone.map(|zone| (zone, colour(at, zone))), is_lit: !is_dark || view.is_lit(at) }
    })
}

fn firelight(rules: &Rules, tiles: &Grid<Tile>, window: Window) -> Vec<(Point, i32)> {
    let burns = |tile: &Tile| {
        let glows = |status: Option<Status>| status.is_some_and(|status| rules.status(status).glows);
        tile.ground.is_some_and(|it| glows(rules.terrain[it].status))
            || tile.zone.is_some_and(|(it, _)| glows(rules.zone(it).status))
    };
    if !tiles.rows().any(|row| row.iter().any(burns)) {
        return Vec::new();
    }
    let mut light = tiles.map(|_| 0);
    for (fire, _) in tiles.iter().filter(|(_, tile)| burns(tile)) {
        for at in disc(fire, 2).filter(|&at| tiles.get(at).is_some_and(|tile| !burns(tile))) {
            light[at] = light[at].max(if at.steps_to(fire) == 1 { 13 } else { 6 });
        }
    }
    let lit = light.iter().filter(|&(_, &percent)| percent > 0);
    lit.map(|(at, &percent)| (at + window.origin, percent)).collect()
}

fn ghosts(PlayState { view, race, .. }: PlayState) -> Vec<(Point, char)> {
    let here = view.progress().map(|progress| progress.room());
    let is_in_sight = |&(room, at): &(usize, Point)| Some(room) == here && !view.terrain(at).solid;
    race.ghosts.iter().filter_map(|ghost| Some((ghost.place(view).filter(is_in_sight)?.1, ghost.initial()))).collect()
}

fn guards(view: View) -> Vec<Guard> {
    let mut guards = Vec::new();
    for enemy in view.enemies() {
        let sides = Dir::ALL.into_iter().filter(|&side| enemy.guards(view.rules(), side));
        guards.extend(sides.map(|side| Guard {
            at: enemy.body.at + side,
            side,
            colour: view.species(enemy.id).colour,
        }));
    }
    guards
}

fn marks<'a>(view: View<'a>) -> Vec<Mark<'a>> {
    let shown = |mark: &'a sim::Mark, steps: Option<usize>| {
        let kind = match steps {
            _ if mark.lands < view.now() => {
                let has_a_status = !mark.hit.applications.is_empty();
                MarkKind::Hazard { form: mark.form, has_a_status, is_hostile: steps.is_some() }
            }
            Some(steps) => MarkKind::Warning { steps },
            None => MarkKind::Friendly,
        };
        Mark { tiles: &mark.tiles, kind }
    };
    let mut threats: Vec<_> = view.threats().map(|mark| (mark, view.steps_before(mark))).collect();
    threats.sort_by_key(|&(mark, steps)| std::cmp::Reverse((steps, mark.lands)));
    let friendly = view.marks().iter().filter(|mark| !view.is_a_threat(mark)).map(|mark| shown(mark, None));
    friendly.chain(threats.into_iter().map(|(mark, steps)| shown(mark, Some(steps)))).collect()
}

fn things(view: View) -> Vec<(Point, Thing)> {
    let prizes = view.prizes().iter().map(|&(at, prize)| (at, Thing::Prize(prize)));
    let orb = view.hero().orb().filter(|orb| orb.state() != OrbState::InHand).map(|orb| {
        let colour = view.belt().last_brew().map_or(theme::GHOST, |brew| view.rules().recipe(brew).colour);
        (orb.tile(), Thing::Orb(if orb.state() == OrbState::Phasing { theme::DIM } else { colour }))
    });
    let arrivals = view.arrivals().iter().flat_map(|arrival| arrival.body.tiles()).map(|at| (at, Thing::Arrival));
    let bombs = view.bombs().iter().map(|bomb| (bomb.at, Thing::Bomb(view.rules().recipe(bomb.dose.potion).colour)));
    let waiting = view.waiting().iter().filter(|it| it.is_on_the_floor()).map(|it| {
        let colour = view.rules().recipe(it.dose.potion).colour;
        (it.at, if it.then == Then::Throw { Thing::Still(colour) } else { Thing::Mine(colour) })
    });
    prizes.chain(orb).chain(waiting).chain(arrivals).chain(bombs).collect()
}

/// An elite has its affix's colour.
pub fn colour_of(view: View, actor: &Actor) -> Rgb {
    actor.affix.map_or(view.species(actor.id).colour, |affix| view.rules().variants[affix].colour)
}

fn figure<'a>(play: PlayState<'a>, actor: &Actor) -> Figure<'a> {
    let view = play.view;
    let pose = match view.intent(actor.id) {
        _ if play.effects.is_flinching(actor.id) || !actor.is_alive() => Pose::Hurt,
        Some(Intent::WindingUp { .. }) => Pose::WindingUp,
        _ => Pose::Idle,
    };
    Figure {
        species: view.species(actor.id),
        colour: colour_of(view, actor),
        pose,
        statuses: actor.statuses.iter().rev().map(|held| view.rules().status(held.status)).collect(),
        is_elite: actor.affix.is_some(),
        is_shielded: actor.shields > 0,
        is_an_ally: actor.side == Side::Player,
        is_the_target: play.target == Some(actor.id),
    }
}

fn player(play: PlayState) -> Player {
    let (view, at) = (play.view, play.view.player().body.at);
    let colour = play.cape.unwrap_or(view.species(view.player().id).colour);
    let steps_left = view.threats().filter(|mark| mark.tiles.contains(&at)).map(|mark| view.steps_before(mark)).min();
    Player { at, figure: Figure { colour, ..figure(play, view.player()) }, steps_left }
}

fn arrows(view: View, window: Window) -> Vec<Arrow> {
    let arrow = |body: Square| {
        let beyond = body.nearest_to(view.player().body.at);
        let at = window.nearest_to(beyond);
        Some(Arrow {
            at,
            way: Dir::nearest(beyond - at)?,
            species: view.occupant(body.at).map(|it| view.species(it.id)),
        })
    };
    view.enemy_bodies().filter_map(arrow).collect()
}

fn pointer(PlayState { view, overlay, .. }: PlayState, keymap: &Keymap) -> Pointer {
    match overlay {
        Overlay::None | Overlay::Replay { .. } | Overlay::Live => Pointer::None,
        Overlay::Look(at) => Pointer::Look(at),
        Overlay::Roll => {
            let ways = Dir::ALL.into_iter().filter(|&dir| view.check(Command::Roll(dir)).is_ok());
            let landing = |dir| Some((view.roll_landing(view.player().body.at, dir)?, keymap.name(Action::Step(dir))));
            Pointer::Rolls(ways.filter_map(landing).collect())
        }
        Overlay::Aim { slot, potion, at } => {
            let (path, burst) = (view.throw(slot, potion, Aim::At(at)).path, forecast::reach(view, slot, potion, at));
            Pointer::Aim { at, path, burst, colour: view.rules().recipe(potion).colour }
        }
    }
}
