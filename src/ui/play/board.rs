//! The room, built up in layers: ground, effects, marks, bodies. So no effect hides a mark, and no mark a body.

use ratatui::layout::{Position, Rect};

use super::tiles::{self, Ground, Look, bold, look, tinted};
use super::{Overlay, Scene, floor};
use crate::grid::{Dir, Grid, Point, disc};
use crate::rules::{Prize, Rgb, Status, Word, Zone};
use crate::sim::{ActorId, Aim, Command, OrbState, View};
use crate::ui::canvas::{Canvas, Glyph};
use crate::ui::effects::arc_symbol;
use crate::ui::keymap::{Action, Keymap};
use crate::ui::prizes::{Portrait, portrait};
use crate::ui::theme::{self, mix};

/// The part of a room that is on the screen.
struct Board<'a> {
    scene: Scene<'a>,
    view: View<'a>,
    /// The room's tile at the top left.
    origin: Point,
    looks: Grid<Look>,
    /// Tiles that nothing may be written over.
    is_vital: Grid<bool>,
    /// The digit of the player's tile.
    steps_left: Option<usize>,
}

/// Where on the screen the room is, the tile that the camera follows, and the tile at the top left.
fn camera(area: Rect, scene: Scene) -> (Rect, Point, Point) {
    let (window, room) = (Point::new(i32::from(area.width / 2), area.height.into()), scene.view.tiles().size());
    let focus = if let Overlay::Look(at) = scene.overlay { at } else { scene.view.player().body.at };
    let follow = |focus: i32, room: i32, window: i32| (focus - window / 2).clamp(0, (room - window).max(0));
    let (width, height) = (window.x.min(room.x) as u16, window.y.min(room.y) as u16);
    let (left, top) = ((window.x as u16 - width) / 2, (area.height - height) / 2);
    let origin = Point::new(follow(focus.x, room.x, window.x), follow(focus.y, room.y, window.y));
    (Rect::new(area.x + 2 * left, area.y + top, 2 * width, height), focus, origin)
}

pub fn tile_at(area: Rect, scene: Scene, at: Position) -> Option<Point> {
    let (area, _, origin) = camera(area, scene);
    area.contains(at).then(|| origin + Point::new(i32::from(at.x - area.x) / 2, (at.y - area.y).into()))
}

pub fn draw(canvas: &mut Canvas, area: Rect, scene: Scene) {
    let (view, (area, focus, origin)) = (scene.view, camera(area, scene));
    let (size, mut ground) = (Point::new(i32::from(area.width / 2), area.height.into()), Ground::of(view));
    let looks = Grid::from_fn(size, |at| {
        let look = ground.look(at + origin);
        if view.is_lit(at + origin) { look } else { tiles::unlit(look) }
    });
    let mut board = Board { scene, view, origin, looks, is_vital: Grid::filled(size, false), steps_left: None };
    board.remains();
    board.firelight();
    board.sparks();
    board.labels();
    board.ghosts();
    board.guards();
    board.marks();
    board.things();
    board.bodies();
    board.overlay(&canvas.settings.keymap);
    board.numbers();

    let jolt = u16::from(scene.effects.is_shaking());
    let position =
        |at: Point, column: u16| Position::new(area.x + jolt + 2 * at.x as u16 + column, area.y + at.y as u16);
    for (at, look) in board.looks.iter() {
        canvas.glyph(position(at, 0), look[0]);
        canvas.glyph(position(at, 1), look[1]);
    }
    if board.looks.contains(focus - origin) {
        canvas.cursor = position(focus - origin, 0);
    }
}

impl Board<'_> {
    fn change(&mut self, tile: Point, change: impl FnOnce(Look) -> Look) {
        let at = tile - self.origin;
        if self.looks.contains(at) {
            self.looks[at] = change(self.looks[at]);
        }
    }

    fn claim(&mut self, tile: Point, change: impl FnOnce(Look) -> Look) {
        self.change(tile, change);
        if self.looks.contains(tile - self.origin) {
            self.is_vital[tile - self.origin] = true;
        }
    }

    fn is_free(&self, tile: Point) -> bool {
        self.is_vital.get(tile - self.origin) == Some(&false)
    }

    fn remains(&mut self) {
        let view = self.view;
        for dead in view.actors().iter().filter(|actor| !actor.is_alive()) {
            for tile in dead.body.tiles().filter(|&tile| view.tiles()[tile].terrain == view.rules().terrain.floor) {
                self.change(tile, |under| tinted(under, view.species(dead.id).colour, 9));
            }
        }
    }

    /// Scorch marks, and the glow of whatever burns.
    fn firelight(&mut self) {
        const GLOW: Rgb = Rgb(0xff, 0x80, 0x20);
        let view = self.view;
        let is_floor =
            |tile: Point| view.tiles().get(tile).is_some_and(|tile| tile.terrain == view.rules().terrain.floor);
        for &tile in self.scene.effects.scorched.iter().filter(|&&tile| is_floor(tile)) {
            self.change(tile, |under| under.map(|glyph| Glyph { bg: mix(glyph.bg, Rgb(0, 0, 0), 35), ..glyph }));
        }
        let burns = |&tile: &Point| {
            view.terrain(tile).status == Some(Status::Burning) || view.top_zone(tile) == Some(Zone::Lava)
        };
        let fires: Vec<Point> = self.looks.points().map(|at| at + self.origin).filter(burns).collect();
        if fires.is_empty() {
            return;
        }
        let mut glow = self.looks.map(|_| 0);
        for fire in fires {
            for at in
                disc(fire, 2).filter(|tile| view.tiles().contains(*tile) && !burns(tile)).map(|tile| tile - self.origin)
            {
                if glow.contains(at) {
                    glow[at] = glow[at].max(if at.steps_to(fire - self.origin) == 1 { 13 } else { 6 });
                }
            }
        }
        glow.iter()
            .filter(|&(_, &glow)| glow > 0)
            .for_each(|(at, &glow)| self.looks[at] = tinted(self.looks[at], GLOW, glow));
    }

    fn sparks(&mut self) {
        for (spark, brightness) in self.scene.effects.sparks() {
            self.change(spark.tile, |under| {
                let mut lit = tinted(under, spark.colour, brightness * 45 / 100);
                if let Some(symbol) = spark.symbol {
                    (lit[0].symbol, lit[0].fg) = (symbol, mix(lit[0].bg, spark.colour, 40 + brightness));
                }
                lit
            });
        }
    }

    fn labels(&mut self) {
        for (above, label) in floor::labels(self.scene) {
            let name: Vec<char> = label.chars().collect();
            for (x, pair) in (0..).zip(name.chunks(2)) {
                let (symbols, tile) =
                    ([pair[0], pair.get(1).copied().unwrap_or(' ')], above + Point::new(x - name.len() as i32 / 4, 1));
                self.change(tile, |under| look(symbols, theme::DIM, under[0].bg));
            }
        }
        for npc in self.scene.npcs {
            let initial = npc.role.id().chars().next().unwrap_or(' ').to_ascii_uppercase();
            self.claim(npc.at, |under| bold(look([initial, ' '], theme::GOLD, under[0].bg)));
        }
    }

    fn ghosts(&mut self) {
        let (view, here) = (self.view, self.view.progress().map(|progress| progress.room));
        for ghost in self.scene.race.ghosts {
            let is_in_sight = |&(room, tile): &(usize, Point)| Some(room) == here && !view.terrain(tile).solid;
            if let Some((_, tile)) = ghost.place(view).filter(is_in_sight) {
                self.change(tile, |under| {
                    look(['@', ghost.initial()], theme::GHOST, mix(under[0].bg, theme::GHOST, 18))
                });
            }
        }
    }

    /// A guard arc is drawn on the three tiles that it covers.
    fn guards(&mut self) {
        let view = self.view;
        for enemy in view.enemies().filter(|enemy| view.is_seen(enemy)) {
            for side in Dir::ALL.into_iter().filter(|&side| enemy.guards(view.rules(), side)) {
                let arc = Glyph {
                    // Before a mark's digit, a dash would read as damage.
                    symbol: Some(arc_symbol(side.offset())).filter(|&symbol| symbol != '-').unwrap_or('_'),
                    fg: view.species(enemy.id).colour,
                    bg: theme::NIGHT,
                    bold: true,
                };
                self.change(enemy.body.at + side, |under| [Glyph { bg: under[0].bg, ..arc }, under[1]]);
            }
        }
    }

    /// The soonest mark on a tile is drawn last, and so is the one that shows.
    fn marks(&mut self) {
        let view = self.view;
        for mark in view.marks().iter().filter(|mark| !view.is_a_threat(mark)) {
            for &tile in &mark.tiles {
                let brackets = |under: Look| look(['z', 'z'], theme::ARCANE, mix(under[0].bg, theme::ARCANE, 22));
                self.claim(
                    tile,
                    |under| if mark.lands < view.now() { tiles::hazard(mark, false) } else { brackets(under) },
                );
            }
        }
        let mut threats: Vec<_> = view.threats().map(|mark| (mark, view.steps_before(mark))).collect();
        threats.sort_by_key(|&(mark, steps)| std::cmp::Reverse((steps, mark.lands)));
        for (mark, steps) in threats {
            for &tile in &mark.tiles {
                self.claim(tile, |under| {
                    if mark.lands < view.now() { tiles::hazard(mark, true) } else { tiles::warning(under, steps) }
                });
            }
            if mark.tiles.contains(&view.player().body.at) {
                self.steps_left = Some(steps);
            }
        }
    }

    /// Small things take the first column only, and leave a mark its digit.
    fn things(&mut self) {
        let view = self.view;
        let thing = |symbol, fg| move |under: Look| [Glyph { symbol, fg, bold: true, ..under[0] }, under[1]];
        for &(at, prize) in view.prizes() {
            match portrait(prize) {
                Portrait { symbols: [symbol, ' '], colour, .. } => self.claim(at, thing(symbol, colour)),
                // A wide one would hide a mark's digit.
                Portrait { symbols: [symbol, _], colour, .. } if !self.is_free(at) => {
                    self.claim(at, thing(symbol, colour))
                }
                Portrait { symbols, colour, .. } => self.claim(at, |_| bold(look(symbols, theme::NIGHT, colour))),
            }
        }
        if let Some(orb) = view.orb().filter(|orb| orb.state != OrbState::InHand) {
            let colour = view.belt().last_brew().map_or(theme::GHOST, |brew| view.rules().recipe(brew).colour);
            self.claim(
                orb.tile(),
                thing(
                    portrait(Prize::Orb).symbols[0],
                    if orb.state == OrbState::Phasing { theme::DIM } else { colour },
                ),
            );
        }
        for tile in view.arrivals().iter().flat_map(|arrival| arrival.body.tiles()) {
            let is_free = self.is_free(tile);
            let brackets = bold(look(['[', ']'], theme::ARCANE, mix(theme::NIGHT, theme::ARCANE, 30)));
            self.claim(tile, |under| if is_free { brackets } else { thing('[', theme::ARCANE)(under) });
        }
        for bomb in view.bombs() {
            self.claim(bomb.at, thing('o', view.rules().recipe(bomb.potion).colour));
        }
    }

    fn bodies(&mut self) {
        let (view, scene) = (self.view, self.scene);
        for enemy in view.enemies().chain(view.allies()) {
            let (is_target, is_flinching) = (scene.target == Some(enemy.id), scene.effects.is_flinching(enemy.id));
            for tile in enemy.body.tiles() {
                self.claim(tile, |under| tiles::enemy(view, enemy, tile, under, is_target, is_flinching));
            }
        }
        let player = tiles::player(view, scene.cape, self.steps_left, scene.effects.is_flinching(ActorId::PLAYER));
        self.claim(view.player().body.at, |_| player);
        self.edge_arrows();
    }

    /// Enemies beyond the edge of the screen are pointed to.
    fn edge_arrows(&mut self) {
        let (view, last) = (self.view, self.looks.size() - Point::new(1, 1));
        for enemy in view.enemies() {
            let at = enemy.body.nearest_to(view.player().body.at) - self.origin;
            let edge = Point::new(at.x.clamp(0, last.x.max(0)), at.y.clamp(0, last.y.max(0)));
            let species = view.species(enemy.id);
            let glyph = if view.is_seen(enemy) { species.glyph } else { tiles::UNSEEN };
            let symbols = match Dir::nearest(at - edge) {
                None => continue,
                Some(Dir::N) => ['^', glyph],
                Some(Dir::S) => ['v', glyph],
                Some(Dir::NW | Dir::W | Dir::SW) => ['<', glyph],
                Some(Dir::NE | Dir::E | Dir::SE) => ['>', glyph],
            };
            if self.is_free(edge + self.origin) {
                self.claim(edge + self.origin, |_| look(symbols, mix(species.colour, theme::NIGHT, 30), theme::NIGHT));
            }
        }
    }

    fn overlay(&mut self, keys: &Keymap) {
        let view = self.view;
        match self.scene.overlay {
            Overlay::None | Overlay::Replay { .. } | Overlay::Live => {}
            Overlay::Look(at) => self.cursor(at),
            Overlay::Roll => {
                for dir in Dir::ALL.into_iter().filter(|&dir| view.check(Command::Roll(dir)).is_ok()) {
                    let key = Glyph {
                        symbol: match keys.name(Action::Step(dir)).as_bytes() {
                            &[letter] => char::from(letter).to_ascii_uppercase(),
                            _ => '=',
                        },
                        fg: theme::NIGHT,
                        bg: theme::GOOD,
                        bold: true,
                    };
                    if let Some(landing) = view.roll_landing(view.player().body.at, dir) {
                        let is_free = self.is_free(landing);
                        self.claim(landing, |under| {
                            [key, if is_free { Glyph { symbol: ' ', ..key } } else { under[1] }]
                        });
                    }
                }
            }
            Overlay::Aim { potion, at, .. } => {
                let (throw, colour) = (view.throw(potion, Aim::At(at)), view.rules().recipe(potion).colour);
                let drawn = throw
                    .path
                    .iter()
                    .map(|&tile| (tile, '-', 0))
                    .chain(throw.burst.iter().map(|&tile| (tile, 'o', 26)));
                for (tile, symbol, tint) in drawn {
                    if self.is_free(tile) {
                        self.change(tile, |under| {
                            let lit = tinted(under, colour, tint);
                            [Glyph { symbol, fg: colour, bold: true, ..lit[0] }, lit[1]]
                        });
                    }
                }
                if self.is_free(at) {
                    self.change(at, |under| under.map(|glyph| Glyph { symbol: '=', ..glyph }));
                }
                self.cursor(at);
            }
        }
    }

    fn cursor(&mut self, tile: Point) {
        self.claim(tile, |under| bold(look(under.map(|glyph| glyph.symbol), theme::NIGHT, theme::GOLD)));
    }

    /// Each goes on the nearest free stretch above or below its target, or nowhere.
    fn numbers(&mut self) {
        let mut written: Vec<Point> = Vec::new();
        for number in self.scene.effects.numbers.iter().rev() {
            let text: Vec<char> = number.text().chars().collect();
            let width = text.len().div_ceil(2) as i32;
            let places = [-1, 1, -2, 2, -3]
                .into_iter()
                .flat_map(|down| [0, 1 - width, 1, -width].map(|across| Point::new(across, down)));
            // Two side by side would read as one.
            let is_free = |start: &Point| {
                (0..width).all(|x| self.is_free(*start + Point::new(x, 0)))
                    && (-1..=width).all(|x| !written.contains(&(*start + Point::new(x, 0))))
            };
            let Some(start) = places.map(|offset| number.over + offset).find(is_free) else { continue };
            for (x, pair) in (0..).zip(text.chunks(2)) {
                written.push(start + Point::new(x, 0));
                let glyph = |column: usize| {
                    let (fg, bg, bold) = number.style(2 * x as usize + column);
                    Glyph { symbol: pair.get(column).copied().unwrap_or(' '), fg, bg, bold }
                };
                self.claim(start + Point::new(x, 0), |_| [glyph(0), glyph(1)]);
            }
        }
    }
}
