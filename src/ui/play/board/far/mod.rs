//! The far scale, in which a tile is one character for the thing and one for its status or its mark's digit.

mod bare;
mod looks;

use ratatui::buffer::Buffer;
use ratatui::layout::Size;
use smallvec::SmallVec;

use self::bare::Bare;
use self::looks::{COLUMNS, Look, bold, look, small, symbols_of, tinted};
use super::camera::Camera;
use super::scene::{Body, MarkKind, Pointer, Scene, Thing};
use super::tileset::Tileset;
use crate::grid::{Dir, Grid, Point};
use crate::rules::{Prize, Rgb, Word};
use crate::ui::effects::arc_symbol;
use crate::ui::prizes::{Portrait, portrait};
use crate::ui::theme::{self, mix};
use crate::ui::widgets::{Glyph, cells_from};

/// In a fight.
const USUAL_LOOKS: usize = 128;

pub struct Far;

impl Tileset for Far {
    fn tile_size(&self) -> Size {
        Size::new(COLUMNS as u16, 1)
    }

    fn draw(&self, scene: &Scene, camera: &Camera, buf: &mut Buffer) {
        let mut layers = Layers::ground(scene);
        layers.light();
        layers.labels();
        layers.guards();
        layers.marks();
        layers.things();
        layers.bodies();
        layers.pointer();
        layers.numbers();
        layers.banner();
        layers.draw(camera, buf);
    }
}

/// The window, as far as it has been built up.
struct Layers<'a> {
    scene: &'a Scene<'a>,
    /// One for each kind of ground, and then one for each tile that has more than its ground.
    looks: SmallVec<[Look; USUAL_LOOKS]>,
    /// Which of them each tile has.
    numbers: Grid<u32>,
    /// Tiles that nothing may be written over.
    is_vital: Grid<bool>,
}

impl<'a> Layers<'a> {
    fn ground(scene: &'a Scene) -> Self {
        let looks = scene.tiles.kinds.iter().map(|&tile| looks::ground(scene, tile)).collect();
        let (numbers, is_vital) = (scene.tiles.numbers.clone(), Grid::filled(scene.window.size, false));
        let mut layers = Self { scene, looks, numbers, is_vital };
        for &(at, fitting) in &scene.fittings {
            layers.change(at, |under| {
                let symbols = fitting.far.map_or(symbols_of(&under), |far| far.0.map(char::from));
                look(symbols, fitting.colour.unwrap_or(under[0].fg), fitting.background.unwrap_or(under[0].bg))
            });
        }
        layers
    }

    /// Texture goes last, on whatever has had nothing written over it, so that no other layer takes it for a thing.
    fn draw(&self, camera: &Camera, buf: &mut Buffer) {
        let (scene, origin) = (self.scene, self.scene.window.origin);
        let kinds = scene.tiles.kinds.iter().zip(&self.looks);
        let kinds =
            SmallVec::<[_; 16]>::from_iter(kinds.map(|(&it, &look)| Bare::new(look, looks::textures(scene, it))));
        for (y, (numbers, ground)) in (origin.y..).zip(self.numbers.rows().zip(scene.tiles.numbers.rows())) {
            let Some(first) = camera.cells_of(Point::new(origin.x, y)) else { continue };
            let (tiles, _) = cells_from(first.as_position(), buf).as_chunks_mut::<COLUMNS>();
            Bare::draw_row(&kinds, ground, Point::new(origin.x, y), tiles);
            for (x, ((cells, &number), &kind)) in (origin.x..).zip(tiles.iter_mut().zip(numbers).zip(ground)) {
                if number != kind {
                    let (at, mut look) = (Point::new(x, y), self.looks[number as usize]);
                    if self.is_free(at) && symbols_of(&look) == symbols_of(&self.looks[kind as usize]) {
                        [look[0].symbol, look[1].symbol] = kinds[kind as usize].symbols_at(at);
                    }
                    look[0].put_in(&mut cells[0]);
                    look[1].put_in(&mut cells[1]);
                }
            }
        }
    }

    fn banner(&mut self) {
        let Some((text, colour, middle)) = self.scene.banner() else { return };
        let text = looks::in_tiles(&text);
        let tiles = (-(text.len() as i32) / 2..).map(|x| middle + Point::new(x, 0));
        for (at, symbols) in tiles.zip(text) {
            if self.is_free(at) {
                self.claim(at, |_| bold(look(symbols, colour, theme::NIGHT)));
            }
        }
    }

    fn change(&mut self, tile: Point, change: impl FnOnce(Look) -> Look) {
        let at = tile - self.scene.window.origin;
        let Some(&number) = self.numbers.get(at) else { return };
        let changed = change(self.looks[number as usize]);
        if number == self.scene.tiles.numbers[at] {
            self.numbers[at] = self.looks.len() as u32;
            self.looks.push(changed);
        } else {
            self.looks[number as usize] = changed;
        }
    }

    fn claim(&mut self, tile: Point, change: impl FnOnce(Look) -> Look) {
        self.change(tile, change);
        if self.is_free(tile) {
            self.is_vital[tile - self.scene.window.origin] = true;
        }
    }

    fn is_free(&self, tile: Point) -> bool {
        self.is_vital.get(tile - self.scene.window.origin) == Some(&false)
    }

    fn is_bare(&self, tile: Point) -> bool {
        let look = || self.looks[self.numbers[tile - self.scene.window.origin] as usize];
        self.is_free(tile) && matches!(look()[0].symbol, '.' | ' ')
    }

    fn light(&mut self) {
        const FIRELIGHT: Rgb = Rgb(0xff, 0x80, 0x20);
        for &(at, colour) in &self.scene.stains {
            self.change(at, |under| tinted(under, colour, 9));
        }
        for &at in &self.scene.scorched {
            self.change(at, |under| under.map(|glyph| Glyph { bg: mix(glyph.bg, Rgb(0, 0, 0), 35), ..glyph }));
        }
        for &(at, percent) in &self.scene.firelight {
            self.change(at, |under| tinted(under, FIRELIGHT, percent));
        }
        for &(spark, brightness) in &self.scene.sparks {
            self.change(spark.tile, |under| {
                let mut lit = tinted(under, spark.colour, brightness * 45 / 100);
                if let Some(symbol) = spark.symbol {
                    (lit[0].symbol, lit[0].fg) = (symbol, mix(lit[0].bg, spark.colour, 40 + brightness));
                }
                lit
            });
        }
    }

    /// And those who take no part in a fight.
    fn labels(&mut self) {
        for (above, label) in &self.scene.labels {
            let text = looks::in_tiles(label);
            let starts = [1, -1, 2, -2, 3].map(|down| *above + Point::new(-((label.len() / COLUMNS / 2) as i32), down));
            let is_clear = |start: &Point| (0..text.len() as i32).all(|x| self.is_bare(*start + Point::new(x, 0)));
            let start = starts.into_iter().find(is_clear).unwrap_or(starts[0]);
            for (x, symbols) in (0..).zip(text) {
                self.change(start + Point::new(x, 0), |under| look(symbols, theme::DIM, under[0].bg));
            }
        }
        for npc in self.scene.npcs {
            let initial = npc.role.id().chars().next().unwrap_or(' ').to_ascii_uppercase();
            self.claim(npc.at, |under| bold(look([initial, ' '], theme::GOLD, under[0].bg)));
        }
        for &(at, initial) in &self.scene.ghosts {
            self.change(at, |under| look(['@', initial], theme::GHOST, mix(under[0].bg, theme::GHOST, 18)));
        }
    }

    fn guards(&mut self) {
        for guard in &self.scene.guards {
            // Before a mark's digit, a dash would read as damage.
            let symbol = Some(arc_symbol(guard.side.offset())).filter(|&symbol| symbol != '-').unwrap_or('_');
            self.change(guard.at, |under| small(under, symbol, guard.colour));
        }
    }

    fn marks(&mut self) {
        for mark in &self.scene.marks {
            for &at in mark.tiles {
                self.claim(at, |under| match mark.kind {
                    MarkKind::Warning { steps } => looks::warning(under, steps),
                    MarkKind::Friendly => look(['z', 'z'], theme::ARCANE, mix(under[0].bg, theme::ARCANE, 22)),
                    MarkKind::Hazard { form, has_a_status, is_hostile } => {
                        looks::hazard(form, has_a_status, is_hostile)
                    }
                });
            }
        }
    }

    /// A wide thing would hide a mark's digit, so on a tile that is taken it is drawn small.
    fn things(&mut self) {
        for &(at, thing) in &self.scene.things {
            let is_free = self.is_free(at);
            self.claim(at, |under| match thing {
                Thing::Prize(prize) => match portrait(prize) {
                    Portrait { symbols, colour, .. } if is_free && symbols[1] != ' ' => {
                        bold(look(symbols, theme::NIGHT, colour))
                    }
                    Portrait { symbols, colour, .. } => small(under, symbols[0], colour),
                },
                Thing::Orb(colour) => small(under, portrait(Prize::Orb).symbols[0], colour),
                Thing::Arrival if is_free => {
                    bold(look(['[', ']'], theme::ARCANE, mix(theme::NIGHT, theme::ARCANE, 30)))
                }
                Thing::Arrival => small(under, '[', theme::ARCANE),
                Thing::Mine(colour) if is_free => bold(look(['o', '*'], colour, mix(theme::NIGHT, colour, 25))),
                Thing::Still(colour) if is_free => bold(look(['o', '/'], colour, mix(theme::NIGHT, colour, 25))),
                Thing::Bomb(colour, _) | Thing::Mine(colour) | Thing::Still(colour) => small(under, 'o', colour),
            });
        }
    }

    fn bodies(&mut self) {
        let scene = self.scene;
        for body in &scene.bodies {
            for at in body.square.tiles() {
                self.claim(at, |under| match &body.figure {
                    Some(figure) => looks::figure(figure, at - body.square.at, body.square.size, under),
                    None => small(under, looks::UNSEEN, theme::BAD),
                });
            }
        }
        self.claim(scene.player.at, |_| looks::player(&scene.player));
        for Body { square, figure } in &scene.bodies {
            let is_due = figure.as_ref().is_some_and(|figure| looks::is_pointed_at_from_beside(figure, square.size));
            match square.at + Dir::E {
                _ if !is_due => {}
                beside if self.is_bare(beside) => self.claim(beside, |under| small(under, '<', theme::GOLD)),
                _ => self.change(square.at, |[body, icon]| [body, Glyph { fg: theme::NIGHT, bg: theme::GOLD, ..icon }]),
            }
        }
        for &(at, colour) in &scene.pings {
            for (side, symbols) in [(Dir::W, [' ', '(']), (Dir::E, [')', ' '])] {
                if self.is_free(at + side) {
                    self.claim(at + side, |_| bold(look(symbols, theme::NIGHT, colour)));
                }
            }
        }
        for arrow in &scene.arrows {
            let head = match arrow.way {
                Dir::N => '^',
                Dir::S => 'v',
                Dir::NW | Dir::W | Dir::SW => '<',
                Dir::NE | Dir::E | Dir::SE => '>',
            };
            let (glyph, colour) = arrow.species.map_or((looks::UNSEEN, theme::TEXT), |it| (it.glyph, it.colour));
            if self.is_free(arrow.at) {
                self.claim(arrow.at, |_| look([head, glyph], mix(colour, theme::NIGHT, 30), theme::NIGHT));
            }
        }
    }

    fn pointer(&mut self) {
        match &self.scene.pointer {
            Pointer::None => {}
            Pointer::Look(at) => self.cursor(*at),
            Pointer::Burst(tiles, colour) => {
                for &tile in tiles {
                    if self.is_free(tile) {
                        self.change(tile, |under| small(tinted(under, *colour, 26), 'o', *colour));
                    }
                }
            }
            Pointer::Rolls(landings) => {
                for (at, key) in landings {
                    let letter = if let &[letter] = key.as_bytes() { char::from(letter) } else { '=' };
                    let key = bold(look([letter.to_ascii_uppercase(), ' '], theme::NIGHT, theme::GOOD));
                    let is_free = self.is_free(*at);
                    self.claim(*at, |under| if is_free { key } else { [key[0], under[1]] });
                }
            }
            Pointer::Aim { at, path, burst, colour } => {
                let drawn = path.iter().map(|&tile| (tile, '-', 0)).chain(burst.iter().map(|&tile| (tile, 'o', 26)));
                for (tile, symbol, tint) in drawn {
                    if self.is_free(tile) {
                        self.change(tile, |under| small(tinted(under, *colour, tint), symbol, *colour));
                    }
                }
                if self.is_free(*at) {
                    self.change(*at, |under| under.map(|glyph| Glyph { symbol: '=', ..glyph }));
                }
                self.cursor(*at);
            }
        }
    }

    fn cursor(&mut self, tile: Point) {
        self.claim(tile, |under| bold(look(symbols_of(&under), theme::NIGHT, theme::GOLD)));
    }

    /// Each goes on the nearest free stretch above or below its target, or nowhere.
    fn numbers(&mut self) {
        let mut written: Vec<Point> = Vec::new();
        for number in self.scene.numbers.iter().rev() {
            let text = looks::in_tiles(&number.text());
            let width = text.len() as i32;
            let places = [-1, 1, -2, 2, -3, 3]
                .into_iter()
                .flat_map(|down| [0, 1 - width, 1, -width].map(|across| Point::new(across, down)));
            // Two side by side would read as one.
            let is_free = |start: &Point| {
                (0..width).map(|x| *start + Point::new(x, 0)).all(|at| self.is_free(at) && self.scene.is_open(at))
                    && (-1..=width).all(|x| !written.contains(&(*start + Point::new(x, 0))))
            };
            let Some(start) = places.map(|offset| number.over + offset).find(is_free) else { continue };
            for (x, symbols) in text.into_iter().enumerate() {
                let glyph = |column: usize| {
                    let (fg, bg, bold) = number.style(COLUMNS * x + column);
                    Glyph { symbol: symbols[column], fg, bg, bold }
                };
                let at = start + Point::new(x as i32, 0);
                written.push(at);
                self.claim(at, |_| std::array::from_fn(glyph));
            }
        }
    }
}
