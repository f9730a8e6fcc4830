//! What is to be seen in the room, whatever the scale. It holds no characters or cells of its own choosing: those are
//! a tileset's.

use std::borrow::Cow;

use super::camera::Window;
use super::ground::Ground;
use crate::grid::{Dir, Point, Square};
use crate::rules::art::{Art, Drawing, RegionArt};
use crate::rules::{Apothecary, Palette, Prize, Rgb, Rules, Species, StatusRule};
use crate::scenario::Npc;
use crate::sim::{self, Actor, Aim, Command, Form, Intent, OrbState, Side, Then, View};
use crate::ui::company::colour_of_seat;
use crate::ui::effects::{Motion, Spark};
use crate::ui::keymap::{Action, Keymap};
use crate::ui::numbers::Number;
use crate::ui::play::state::{Overlay, PlayState};
use crate::ui::play::{floor, forecast};
use crate::ui::theme;

/// From the bottom layer up. Every place is a tile of the room, and may be outside the window.
pub struct Scene<'a> {
    pub rules: &'a Rules,
    pub art: &'a Art,
    pub region: Option<&'a RegionArt>,
    pub palette: Palette,
    /// It counts the frames of idle motion.
    pub beat: usize,
    /// The room's own size. The window may be larger.
    pub room: Point,
    pub window: Window,
    pub tiles: Ground,
    /// The hub's counters, beds and fences, in place of the terrain that they stand on.
    pub fittings: Vec<(Point, &'a Drawing)>,
    /// Where the dead have fallen, in their colours.
    pub stains: Vec<(Point, Rgb)>,
    /// Where fire has burst.
    pub scorched: Vec<Point>,
    /// How strongly the fires nearby light a tile, in percent.
    pub firelight: Vec<(Point, i32)>,
    /// Each with its brightness, from 100 down.
    pub sparks: Vec<(Spark, i32)>,
    /// Each with how far along it is, in percent.
    pub motions: Vec<(&'a Motion, i32)>,
    /// Each with the tile that it goes beneath.
    pub labels: Vec<(Point, String)>,
    pub npcs: &'a [Npc],
    /// Each with its initial.
    pub ghosts: Vec<(Point, char)>,
    /// What each member of a party has pointed at, in their colour.
    pub pings: Vec<(Point, Rgb)>,
    pub guards: Vec<Guard>,
    /// The soonest to land is last.
    pub marks: Vec<Mark<'a>>,
    pub things: Vec<(Point, Thing)>,
    pub after_images: Vec<(Body<'a>, i32)>,
    /// Each with how far gone it is, in percent.
    pub dying: Vec<(Body<'a>, i32)>,
    pub bodies: Vec<Body<'a>>,
    pub player: Player<'a>,
    pub arrows: Vec<Arrow<'a>>,
    pub pointer: Pointer,
    /// The newest is last.
    pub numbers: Vec<Number>,
    /// A boss that is making its entrance.
    pub entering: Option<&'a Species>,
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
    /// With how many tiles it is from the nearer end of its flight.
    Bomb(Rgb, usize),
    Mine(Rgb),
    Still(Rgb),
}

/// An enemy, an ally or a friend.
pub struct Body<'a> {
    pub square: Square,
    /// None for whoever can only be heard.
    pub figure: Option<Figure<'a>>,
}

pub struct Figure<'a> {
    pub species: &'a Species,
    pub colour: Rgb,
    pub pose: Pose,
    pub faces_left: bool,
    /// How far it is from its tile, in percent of one.
    pub lag: Point,
    /// For a hero.
    pub apothecary: Option<Apothecary>,
    /// The newest first.
    pub statuses: Vec<&'a StatusRule>,
    pub is_elite: bool,
    pub is_shielded: bool,
    pub is_an_ally: bool,
    /// For another hero: their initial.
    pub seat: Option<char>,
    /// A hero who waits to be raised.
    pub is_down: bool,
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
    Rolls(Vec<(Point, Cow<'static, str>)>),
    Aim {
        at: Point,
        path: Vec<Point>,
        burst: Vec<Point>,
        colour: Rgb,
    },
    /// Where the potion that is being brewed would burst.
    Burst(Vec<Point>, Rgb),
}

impl<'a> Scene<'a> {
    pub fn new(play: PlayState<'a>, window: Window, keymap: &Keymap) -> Self {
        let view = play.view;
        let tiles = Ground::new(view, window);
        let is_floor = |&at: &Point| view.tiles().get(at).is_some_and(|it| it.terrain == view.rules().terrain.floor);
        let mut stains = Vec::new();
        for dead in view.actors().filter(|actor| !actor.is_alive()) {
            stains.extend(dead.body.tiles().filter(is_floor).map(|at| (at, view.species(dead.id).colour)));
        }
        let body = |actor: &'a Actor| Body { square: actor.body, figure: Some(figure(play, actor)) };
        let heard = view.heard().map(|heard| Body { square: heard.body, figure: None });
        let (pointer, numbers) = match play.overlay {
            Overlay::Brew { slot, potion } => {
                let (tiles, numbers) = forecast::of_a_brew(view, slot, potion, play.target);
                (Pointer::Burst(tiles, view.rules().recipe(potion).colour), numbers)
            }
            _ => (pointer(play, keymap), play.effects.numbers.clone()),
        };
        let scenery = if play.npcs.is_empty() { view.scenery() } else { Some("yard".into()) };
        let mut scorched = Vec::with_capacity(play.effects.traces.scorched.len());
        scorched.extend(play.effects.traces.scorched.iter().copied().filter(is_floor));
        Self {
            rules: view.rules(),
            art: play.art,
            region: scenery.and_then(|id| play.art.region(&id)),
            beat: play.effects.beat(),
            room: view.tiles().size(),
            fittings: fittings(play),
            motions: play.effects.motions().collect(),
            after_images: after_images(play),
            dying: dying(play),
            entering: play.effects.traces.entering(view.now()).map(|boss| view.species(boss)),
            palette: view.palette(),
            window,
            stains,
            scorched,
            firelight: tiles.firelight(view.rules(), window),
            tiles,
            sparks: play.effects.sparks(),
            labels: floor::labels(play),
            npcs: play.npcs,
            ghosts: ghosts(play),
            pings: play.company.pings.iter().map(|&(hero, at, _)| (at, colour_of_seat(hero))).collect(),
            guards: guards(view),
            marks: marks(view),
            things: things(view),
            bodies: view.friends().chain(view.enemies()).chain(view.allies()).map(body).chain(heard).collect(),
            player: player(play),
            arrows: arrows(view, window),
            pointer,
            numbers,
        }
    }

    /// Whether a tile of this room can be stood on or seen across.
    pub fn is_open(&self, tile: Point) -> bool {
        let is_inside = (0..self.room.x).contains(&tile.x) && (0..self.room.y).contains(&tile.y);
        let ground = self.tiles.get(tile - self.window.origin).and_then(|tile| tile.ground);
        is_inside && ground.is_some_and(|ground| !self.rules.terrain[ground].solid)
    }

    /// A boss's name, and the tile of the window's top row of the room that it is centred on.
    pub fn banner(&self) -> Option<(String, Rgb, Point)> {
        let (boss, Window { origin, size }) = (self.entering?, self.window);
        let letters = Vec::from_iter(boss.name.chars().map(|letter| letter.to_ascii_uppercase().to_string()));
        let middle = (origin.x.max(0) + (origin.x + size.x).min(self.room.x)) / 2;
        Some((format!("-  {}  -", letters.join(" ")), boss.colour, Point::new(middle, origin.y.max(0))))
    }
}

fn fittings(play: PlayState<'_>) -> Vec<(Point, &Drawing)> {
    let is_furnished =
        |&at: &Point| play.view.tiles().get(at).is_some_and(|it| it.terrain != play.view.rules().terrain.floor);
    let all = play.npcs.iter().flat_map(|npc| &npc.keeps).filter_map(|it| Some((it, play.art.terrain(&it.art)?)));
    all.flat_map(|(fitting, drawing)| fitting.tiles().filter(is_furnished).map(move |at| (at, drawing))).collect()
}

/// Each with how far it has faded, in percent. The oldest go first.
fn after_images(play: PlayState<'_>) -> Vec<(Body<'_>, i32)> {
    let mut images = Vec::new();
    for (motion, along) in play.effects.motions() {
        let Motion::AfterImages { actor, tiles } = motion else { continue };
        let Some(actor) = play.view.actor(*actor) else { continue };
        for (age, &at) in (0..).zip(tiles.iter().rev().step_by(actor.body.size as usize)) {
            let figure = Figure { lag: Point::default(), pose: Pose::Idle, ..figure(play, actor) };
            images.push((Body { square: actor.body.moved_to(at), figure: Some(figure) }, along + 20 * age));
        }
    }
    images.retain(|&(_, faded)| faded < 100);
    images
}

fn dying(play: PlayState<'_>) -> Vec<(Body<'_>, i32)> {
    let body = |(motion, along): (&Motion, i32)| {
        let &Motion::Death { actor, .. } = motion else { return None };
        let actor = play.view.actor(actor).filter(|actor| play.view.seat_of(actor.id).is_none())?;
        Some((Body { square: actor.body, figure: Some(figure(play, actor)) }, along))
    };
    play.effects.motions().filter_map(body).collect()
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
    let bombs = view.bombs().iter().map(|bomb| {
        let height = bomb.tiles_to_go().min(bomb.at.steps_to(view.body(bomb.dose.owner).middle()) as usize);
        (bomb.at, Thing::Bomb(view.rules().recipe(bomb.dose.potion).colour, height))
    });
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
    let (is_a_hero, friend) =
        (view.seat_of(actor.id).is_some(), view.seat_of(actor.id).filter(|&it| it != view.seat()));
    let is_its_strike =
        |(motion, _): (&Motion, i32)| matches!(*motion, Motion::Strike { actor: id, .. } if id == actor.id);
    // Its first frame is already half way, so that a key is seen to be answered at once.
    let lag = play.effects.motions().find_map(|(motion, along)| match *motion {
        Motion::Slide { actor: id, from } if id == actor.id => Some((from - actor.body.at) * ((100 - along) / 2)),
        _ => None,
    });
    let pose = match view.intent(actor.id) {
        _ if play.effects.is_flinching(actor.id) || !actor.is_alive() => Pose::Hurt,
        Some(Intent::WindingUp { .. }) => Pose::WindingUp,
        _ if is_a_hero && play.effects.motions().any(is_its_strike) => Pose::WindingUp,
        _ => Pose::Idle,
    };
    Figure {
        species: view.species(actor.id),
        colour: friend.map(colour_of_seat).or(play.cape.filter(|_| is_a_hero)).unwrap_or(colour_of(view, actor)),
        pose,
        faces_left: match actor.is_an_enemy() && view.species(actor.id).turns_every.is_none() {
            true => view.player().body.at.x < actor.body.middle().x,
            false => actor.facing.offset().x < 0,
        },
        lag: lag.unwrap_or_default(),
        apothecary: is_a_hero.then(|| view.terms().apothecary),
        statuses: actor.statuses.iter().rev().map(|held| view.rules().status(held.status)).collect(),
        is_elite: actor.affix.is_some(),
        is_shielded: actor.shields > 0,
        is_an_ally: actor.side == Side::Player,
        seat: friend.map(|friend| play.company.initial(friend)),
        is_down: is_a_hero && !actor.is_alive() && view.outcome().is_none(),
        is_the_target: play.target == Some(actor.id),
    }
}

fn player(play: PlayState) -> Player {
    let (view, at) = (play.view, play.view.player().body.at);
    let steps_left = view.threats().filter(|mark| mark.tiles.contains(&at)).map(|mark| view.steps_before(mark)).min();
    Player { at, figure: figure(play, view.player()), steps_left }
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
        Overlay::None | Overlay::Brew { .. } | Overlay::Replay { .. } | Overlay::Live => Pointer::None,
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
