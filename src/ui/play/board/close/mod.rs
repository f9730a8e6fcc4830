//! The close scale, in which a tile is 4 by 2 cells and everything is a sprite.

mod canvas;
mod figures;
mod particles;
mod scenery;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Size};

use self::canvas::{Canvas, cells_of, corner, tile_of};
use super::camera::Camera;
use super::ground::scatter;
use super::scene::{Body, MarkKind, Pointer, Scene, Thing};
use super::tileset::Tileset;
use crate::grid::{Dir, Point};
use crate::rules::art::{Drawing, TILE};
use crate::rules::{Prize, Rgb, Word};
use crate::sim::Form;
use crate::ui::effects::arc_symbol;
use crate::ui::prizes::portrait;
use crate::ui::theme::{self, mix};
use crate::ui::widgets::Glyph;

/// A mark is filled from the bottom as its time runs out: its two rows, by its digit.
fn alarm(steps: usize) -> [Rgb; 2] {
    const EMPTY: Rgb = Rgb(0x48, 0x14, 0x1c);
    const FILLING: Rgb = Rgb(0x7c, 0x18, 0x22);
    const FULL: Rgb = Rgb(0xac, 0x1c, 0x26);
    match steps {
        0 => [Rgb(0xe0, 0x24, 0x28); 2],
        1 => [FULL; 2],
        2 => [FILLING, FULL],
        3 => [FILLING; 2],
        4 | 5 => [EMPTY, FILLING],
        _ => [EMPTY; 2],
    }
}

fn digit(steps: usize) -> Glyph {
    Glyph { symbol: char::from(b'0' + steps.min(9) as u8), fg: theme::BRIGHT, bg: alarm(steps)[0], bold: true }
}

pub struct Close;

impl Tileset for Close {
    fn tile_size(&self) -> Size {
        Size::new(TILE.x as u16, TILE.y as u16)
    }

    fn draw(&self, scene: &Scene, camera: &Camera, buf: &mut Buffer) {
        let mut layers = Layers { scene, canvas: Canvas::new(scene.window), digits: Vec::new() };
        scenery::draw(scene, &mut layers.canvas);
        layers.bystanders();
        layers.motion();
        layers.marks();
        layers.things();
        layers.bodies();
        layers.digits();
        layers.arrows();
        layers.pointer();
        layers.numbers();
        layers.banner();
        let Some(first) = camera.cells_of(scene.window.origin) else { return };
        for (y, row) in (first.y..).zip(layers.canvas.rows()) {
            Glyph::draw_row(row, Position::new(first.x, y), buf);
        }
    }
}

struct Layers<'a> {
    scene: &'a Scene<'a>,
    canvas: Canvas,
    /// They are written after the bodies, so that one that is sliding by hides none.
    digits: Vec<(Point, usize)>,
}

impl Layers<'_> {
    /// With no art, it is one symbol.
    fn stand(&mut self, cell: Point, drawing: Option<&Drawing>, symbol: char, colour: Rgb) {
        match drawing {
            Some(it) => self.canvas.stand(cell, it.sprite.frame(self.scene.beat), colour),
            None => self.canvas.claim(cell + Point::new(2, 1), |under| Glyph { symbol, fg: colour, ..under }),
        }
    }

    fn is_clear(&self, start: Point, width: i32) -> bool {
        (0..width)
            .map(|x| start + Point::new(x, 0))
            .all(|at| self.canvas.is_free(at) && self.scene.is_open(tile_of(at)))
    }

    /// Those who take no part in a fight, and what is written on the floor.
    fn bystanders(&mut self) {
        let scene = self.scene;
        for npc in scene.npcs {
            let drawing = scene.art.person(npc.role.id()).or(scene.art.thing("gate"));
            cells_of(npc.at).for_each(|cell| self.canvas.change(cell, |it| Glyph { bg: scene.palette.floor, ..it }));
            self.stand(corner(npc.at), drawing, '?', drawing.and_then(|it| it.colour).unwrap_or(theme::GOLD));
        }
        for &(at, initial) in &scene.ghosts {
            self.stand(corner(at), scene.art.thing("ghost"), '@', theme::GHOST);
            self.canvas.change(corner(at) + Point::new(2, 0), |under| Glyph { symbol: initial, ..under });
        }
        for (above, label) in &scene.labels {
            let width = label.chars().count() as i32;
            let starts = [2, -1, 4, -3, 6].map(|down| corner(*above) + Point::new((TILE.x - width) / 2, down));
            let start = starts.into_iter().find(|&start| self.is_clear(start, width)).unwrap_or(starts[0]);
            for (x, symbol) in (0..).zip(label.chars()) {
                self.canvas.change(start + Point::new(x, 0), |under| Glyph { symbol, fg: theme::DIM, ..under });
            }
        }
    }

    fn motion(&mut self) {
        let (scene, canvas) = (self.scene, &mut self.canvas);
        for guard in &scene.guards {
            let (way, symbol) = (guard.side.offset(), arc_symbol(guard.side.offset()));
            let is_nearest = |cell: &Point| tile_of(*cell - way) == guard.at - way;
            cells_of(guard.at).filter(is_nearest).for_each(|cell| canvas.put(cell, symbol, guard.colour));
        }
        for (Body { square, figure }, faded) in &scene.after_images {
            figure.iter().for_each(|figure| figures::after_image(scene, canvas, figure, *square, *faded));
        }
        particles::draw(scene, canvas);
        for (Body { square, figure }, along) in &scene.dying {
            figure.iter().for_each(|figure| figures::dying(scene, canvas, figure, *square, *along));
        }
    }

    fn marks(&mut self) {
        let scene = self.scene;
        for (mark, &at) in scene.marks.iter().flat_map(|mark| mark.tiles.iter().map(move |at| (mark, at))) {
            let rows = match mark.kind {
                MarkKind::Warning { steps } => alarm(steps),
                MarkKind::Hazard { form, is_hostile: true, .. } => alarm(usize::from(form == Form::Snare)),
                MarkKind::Hazard { .. } => [mix(theme::NIGHT, theme::ARCANE, 45); 2],
                MarkKind::Friendly => [mix(scene.palette.floor, theme::ARCANE, 22); 2],
            };
            let tile = scene.tiles.get(at - scene.window.origin);
            let is_bare = tile.is_some_and(|it| it.ground == Some(scene.rules.terrain.floor) && it.zone.is_none());
            for cell in cells_of(at) {
                let bg = rows[(cell.y - corner(at).y) as usize];
                let symbol = |under: Glyph| if is_bare { ' ' } else { under.symbol };
                self.canvas.claim(cell, |it| Glyph {
                    symbol: symbol(it),
                    fg: mix(bg, theme::BRIGHT, 35),
                    bg,
                    bold: false,
                });
            }
            self.digits.retain(|&(other, _)| other != at);
            let sprite = match mark.kind {
                MarkKind::Warning { steps } => {
                    self.digits.push((at, steps));
                    continue;
                }
                MarkKind::Hazard { form: Form::Missile(_), .. } => "missile",
                MarkKind::Hazard { form: Form::Snare, .. } => "snare",
                MarkKind::Hazard { form: Form::Jet, .. } => "jet",
                MarkKind::Hazard { form: Form::Trap, has_a_status: false, .. } => "spikes",
                MarkKind::Hazard { .. } | MarkKind::Friendly => "bolt",
            };
            let colour = if matches!(mark.kind, MarkKind::Friendly) { theme::ARCANE } else { theme::BRIGHT };
            self.stand(corner(at), scene.art.thing(sprite), '*', colour);
        }
    }

    fn things(&mut self) {
        let art = self.scene.art;
        for &(at, thing) in &self.scene.things {
            let (drawing, colour) = match thing {
                Thing::Prize(prize @ (Prize::Pedlar | Prize::Gravekeeper)) => (art.person(prize.id()), theme::GOLD),
                Thing::Prize(prize) => (art.thing(prize.id()), portrait(prize).colour),
                Thing::Orb(colour) => (art.thing("orb"), colour),
                Thing::Arrival => (art.thing("arrival"), theme::ARCANE),
                Thing::Mine(colour) => (art.thing("mine"), colour),
                Thing::Still(colour) => (art.thing("still"), colour),
                Thing::Bomb(colour, height) => {
                    self.bomb(at, colour, height);
                    continue;
                }
            };
            if matches!(thing, Thing::Prize(_) | Thing::Arrival) && self.canvas.is_free(corner(at)) {
                self.canvas.tint(at, colour, 16);
            }
            self.stand(corner(at), drawing, '$', colour);
        }
    }

    /// It spins, over its shadow.
    fn bomb(&mut self, at: Point, colour: Rgb, height: usize) {
        for x in 1..3 {
            self.canvas.change(corner(at) + Point::new(x, 1), |it| Glyph { symbol: '_', fg: theme::DIM, ..it });
        }
        let Some(flask) = self.scene.art.thing("bomb") else { return };
        for (cell, &(symbol, ink)) in flask.sprite.frame(scatter(at, 0)).iter().filter(|(_, cell)| cell.0 != ' ') {
            let cell = corner(at) + cell - Point::new(0, height.min(2) as i32);
            self.canvas.claim(cell, |under| Glyph { symbol, fg: ink.colour(colour), bold: true, ..under });
        }
    }

    fn bodies(&mut self) {
        let scene = self.scene;
        for Body { square, figure } in &scene.bodies {
            match figure {
                Some(figure) if figure.seat.is_some() => figures::hero(scene, &mut self.canvas, figure, square.at),
                Some(figure) => figures::creature(scene, &mut self.canvas, figure, *square),
                None => {
                    square.tiles().for_each(|at| self.stand(corner(at), scene.art.thing("unseen"), '?', theme::TEXT))
                }
            }
        }
        for &(at, bg) in &scene.pings {
            for (cell, symbol) in [((-1, 0), '/'), ((-1, 1), '\\'), ((TILE.x, 0), '\\'), ((TILE.x, 1), '/')] {
                let glyph = Glyph { symbol, fg: theme::NIGHT, bg, bold: true };
                self.canvas.claim(corner(at) + Point::new(cell.0, cell.1), |_| glyph);
            }
        }
        for Body { square, figure } in &scene.bodies {
            if figure.as_ref().is_some_and(|figure| figure.is_the_target && square.size == 1) {
                let above = corner(square.at) + Point::new(1, -1);
                (0..)
                    .zip("\\/".chars())
                    .for_each(|(x, symbol)| self.canvas.put(above + Point::new(x, 0), symbol, theme::GOLD));
            }
        }
    }

    /// And the player, who goes over everything but their own digit.
    fn digits(&mut self) {
        let (scene, player) = (self.scene, &self.scene.player);
        let is_taken = |at: Point| at == player.at || scene.bodies.iter().any(|body| body.square.contains(at));
        figures::hero(scene, &mut self.canvas, &player.figure, player.at);
        let head = corner(player.at) + canvas::cell_at(player.figure.lag + Point::new(50, 25));
        for &(at, steps) in self.digits.iter().filter(|&&(at, _)| !is_taken(at)) {
            let usual = corner(at) + Point::new(1, 0);
            let is_on_the_head = usual.y == head.y && (-1..=0).contains(&(usual.x - head.x));
            self.canvas.claim(usual + Point::new(0, i32::from(is_on_the_head)), |_| digit(steps));
        }
        if let Some(steps) = player.steps_left {
            let side = if player.figure.faces_left { 0 } else { TILE.x - 1 };
            self.canvas.claim(corner(player.at) + Point::new(side, 1), |_| digit(steps));
        }
    }

    fn arrows(&mut self) {
        for arrow in &self.scene.arrows {
            let (glyph, colour) = arrow.species.map_or(('?', theme::TEXT), |it| (it.glyph, it.colour));
            let symbols = match arrow.way {
                Dir::N => ['^', glyph, '^'],
                Dir::S => ['v', glyph, 'v'],
                Dir::NW | Dir::W | Dir::SW => ['<', '<', glyph],
                Dir::NE | Dir::E | Dir::SE => [glyph, '>', '>'],
            };
            // The lower row of a tile holds no digit.
            for (x, symbol) in (0..).zip(symbols).filter(|_| arrow.at != self.scene.player.at) {
                let glyph = Glyph { symbol, fg: theme::NIGHT, bg: colour, bold: true };
                self.canvas.claim(corner(arrow.at) + Point::new(x, 1), |_| glyph);
            }
        }
    }

    fn pointer(&mut self) {
        match &self.scene.pointer {
            Pointer::None => {}
            Pointer::Look(at) => self.cursor(*at),
            Pointer::Burst(tiles, colour) => self.burst(tiles, *colour),
            Pointer::Rolls(landings) => {
                for (at, key) in landings {
                    let letter = if let &[letter] = key.as_bytes() { letter.to_ascii_uppercase().into() } else { '=' };
                    for (x, symbol) in (0..).zip(['[', letter, ']']) {
                        let glyph = Glyph { symbol, fg: theme::NIGHT, bg: theme::GOOD, bold: true };
                        self.canvas.claim(corner(*at) + Point::new(x, 1), |_| glyph);
                    }
                }
            }
            Pointer::Aim { at, path, burst, colour } => {
                path.iter().for_each(|&tile| self.canvas.put(corner(tile) + Point::new(1, 0), '*', *colour));
                self.burst(burst, *colour);
                self.cursor(*at);
            }
        }
    }

    fn burst(&mut self, tiles: &[Point], colour: Rgb) {
        for &tile in tiles {
            if self.canvas.is_free(corner(tile)) {
                self.canvas.tint(tile, colour, 24);
                self.canvas.put(corner(tile) + Point::new(1, 0), 'o', colour);
            }
        }
    }

    fn cursor(&mut self, tile: Point) {
        for cell in cells_of(tile) {
            self.canvas.claim(cell, |under| Glyph { fg: theme::NIGHT, bg: theme::GOLD, bold: true, ..under });
        }
    }

    /// Each goes on the nearest free stretch of floor above or below its target, or nowhere.
    fn numbers(&mut self) {
        for number in self.scene.numbers.iter().rev() {
            let text = number.text();
            let width = text.len() as i32;
            let places = [-1, -2, 2, -3, 3, -4, 4, -5, 5].into_iter().flat_map(|down| {
                [(TILE.x - width) / 2, TILE.x, -width].map(|across| corner(number.over) + Point::new(across, down))
            });
            // With a gap on each side, since two side by side would read as one.
            let mut clear = places.filter(|&start| self.is_clear(start - Point::new(1, 0), width + 2));
            let Some(start) = clear.next() else { continue };
            for (place, symbol) in text.chars().enumerate() {
                let (fg, bg, bold) = number.style(place);
                self.canvas.claim(start + Point::new(place as i32, 0), |_| Glyph { symbol, fg, bg, bold });
            }
        }
    }

    fn banner(&mut self) {
        let Some((name, fg, middle)) = self.scene.banner() else { return };
        let width = name.chars().count() + 4;
        let start = corner(middle) + Point::new((TILE.x - width as i32) / 2, 0);
        for (y, row) in (0..).zip([format!("  {name}  "), format!("`{}'", "=".repeat(width - 2))]) {
            for (cell, symbol) in (0..).map(|x| start + Point::new(x, y)).zip(row.chars()) {
                if self.canvas.is_free(cell) {
                    self.canvas.claim(cell, |_| Glyph { symbol, fg, bg: theme::NIGHT, bold: y == 0 });
                }
            }
        }
    }
}
