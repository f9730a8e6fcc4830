//! Where a level's rooms lie: a winding way from the spawn to the boss, side rooms off it, and perhaps a loop.

use super::Site;
use crate::grid::{Dir, Point};
use crate::rng::Stream;
use crate::rules::{Footprint, RoomKind};

/// A level keeps within this many cells, so that its whole map fits the smallest screen.
const EXTENT: Point = Point::new(9, 6);
/// With rooms of unusual sizes no layout may fit the extent; after this many tries it is ignored.
const TIDY_TRIES: usize = 200;

pub struct Plot {
    pub kind: RoomKind,
    pub cell: Point,
    pub cells: Footprint,
    /// Doors from the spawn, leaving out the loop.
    pub depth: i32,
    pub is_secret: bool,
    pub doorways: Vec<Doorway>,
}

#[derive(Clone, Copy)]
pub struct Doorway {
    pub cell: Point,
    pub side: Dir,
    pub to: usize,
}

impl Plot {
    fn covered(&self) -> impl Iterator<Item = Point> {
        self.cells.cells().map(|cell| self.cell + cell)
    }

    fn sides(&self) -> impl Iterator<Item = (Point, Dir)> {
        self.covered().flat_map(|cell| Dir::STRAIGHT.map(|side| (cell, side)))
    }
}

pub fn lay_out(site: Site) -> Vec<Plot> {
    let mut dice = site.stream("layout", &[]);
    let mut tries = 0;
    loop {
        tries += 1;
        if let Some(mut plots) = Layout(Vec::new()).draw(site, &mut dice) {
            let (corner, extent) = bounds(&plots);
            if (extent.x <= EXTENT.x && extent.y <= EXTENT.y) || tries > TIDY_TRIES {
                for plot in &mut plots {
                    plot.cell = plot.cell - corner;
                    plot.doorways.iter_mut().for_each(|doorway| doorway.cell = doorway.cell - corner);
                }
                return plots;
            }
        }
    }
}

fn bounds(plots: &[Plot]) -> (Point, Point) {
    let cells = || plots.iter().flat_map(Plot::covered);
    let corner = cells().fold(Point::default(), |a, b| Point::new(a.x.min(b.x), a.y.min(b.y)));
    let far = cells().fold(Point::default(), |a, b| Point::new(a.x.max(b.x), a.y.max(b.y)));
    (corner, far - corner + Point::new(1, 1))
}

struct Layout(Vec<Plot>);

impl Layout {
    /// Fails when the rooms box themselves in.
    fn draw(mut self, site: Site, dice: &mut Stream) -> Option<Vec<Plot>> {
        let design = site.design;
        let rooms = dice.between(design.rooms.clone()) as usize;
        let side_rooms = (dice.between(design.side_rooms.clone()) as usize).min(rooms - 4);
        let traps = dice.between(design.trap_rooms.clone()) as usize;

        // Traps lie on the way down, never in a dead end, and never first.
        let mut way = vec![RoomKind::Combat; rooms - side_rooms - 2];
        way[1..].iter_mut().take(traps).for_each(|kind| *kind = RoomKind::Trap);
        dice.shuffle(&mut way[1..]);

        let size = |kind, dice: &mut Stream| {
            let sizes = if kind == RoomKind::Trap { design.trap_sizes } else { design.combat_sizes };
            dice.weighted(sizes, |size| size.weight).map(|size| size.cells)
        };
        let (kind, cells) = (RoomKind::Spawn, Footprint::SPAWN);
        self.0.push(Plot { kind, cell: Point::default(), cells, depth: 0, is_secret: false, doorways: Vec::new() });
        for (from, &kind) in way.iter().enumerate() {
            self.attach(from, kind, size(kind, dice)?, dice)?;
        }
        self.attach(way.len(), design.last.0, design.last.1, dice)?;
        for _ in 0..side_rooms {
            let from = 1 + dice.below(way.len());
            self.attach(from, RoomKind::Combat, size(RoomKind::Combat, dice)?, dice)?;
        }
        if dice.chance(design.loop_chance) {
            self.close_a_loop(dice);
        }
        // After the loop, so that they all stay dead ends.
        if let Some(secret_chance) = design.secret_chance {
            // The cache is the reason to take a side room.
            let before = if side_rooms > 0 { self.0.len() - 1 } else { 1 + dice.below(way.len()) };
            self.add_caches(before, secret_chance, dice)?;
        }
        for &kind in &design.extras {
            // A shop comes late, when there are coins to spend.
            let first = if kind == RoomKind::Shop { way.len() / 2 } else { 0 };
            let mut hosts: Vec<usize> = (1 + first..=way.len()).collect();
            dice.shuffle(&mut hosts);
            hosts.sort_by_key(|&host| self.0[host].doorways.len());
            hosts.into_iter().find_map(|host| self.attach(host, kind, Footprint::SPAWN, dice))?;
        }
        Some(self.0)
    }

    fn add_caches(&mut self, before_the_cache: usize, secret_chance: i32, dice: &mut Stream) -> Option<()> {
        self.attach(before_the_cache, RoomKind::Cache, Footprint::SPAWN, dice)?;
        if dice.chance(secret_chance) {
            let fights: Vec<usize> = (0..self.0.len()).filter(|&room| self.0[room].kind == RoomKind::Combat).collect();
            self.attach(*dice.pick(&fights)?, RoomKind::Cache, Footprint::SPAWN, dice)?;
            self.0.last_mut()?.is_secret = true;
        }
        Some(())
    }

    fn plot_at(&self, cell: Point) -> Option<usize> {
        let covers = |plot: &Plot| {
            let (offset, size) = (cell - plot.cell, plot.cells.0);
            (0..size.x).contains(&offset.x) && (0..size.y).contains(&offset.y)
        };
        self.0.iter().position(covers)
    }

    fn attach(&mut self, from: usize, kind: RoomKind, cells: Footprint, dice: &mut Stream) -> Option<()> {
        let places: Vec<(Point, Dir, Point)> = self.0[from]
            .sides()
            .flat_map(|(cell, side)| cells.cells().map(move |inner| (cell, side, cell + side - inner)))
            .filter(|&(_, _, corner)| cells.cells().all(|inner| self.plot_at(corner + inner).is_none()))
            .collect();
        let &(cell, side, corner) = dice.pick(&places)?;
        self.0.push(Plot {
            kind,
            cell: corner,
            cells,
            depth: self.0[from].depth + 1,
            is_secret: false,
            doorways: Vec::new(),
        });
        self.join(from, Doorway { cell, side, to: self.0.len() - 1 });
        Some(())
    }

    fn join(&mut self, from: usize, doorway: Doorway) {
        let Doorway { cell, side, to } = doorway;
        self.0[from].doorways.push(doorway);
        self.0[to].doorways.push(Doorway { cell: cell + side, side: side.opposite(), to: from });
    }

    /// Joins two rooms of nearly the same depth, so that the loop is another way and no short cut.
    fn close_a_loop(&mut self, dice: &mut Stream) {
        let mut loops = Vec::new();
        for (from, plot) in self.0.iter().enumerate().filter(|(_, plot)| !plot.kind.is_last()) {
            for (cell, side) in plot.sides() {
                if let Some(to) = self.plot_at(cell + side).filter(|&to| to > from)
                    && !self.0[to].kind.is_last()
                    && (self.0[to].depth - plot.depth).abs() <= 1
                    && plot.doorways.iter().all(|doorway| doorway.to != to)
                {
                    loops.push((from, Doorway { cell, side, to }));
                }
            }
        }
        if let Some(&(from, doorway)) = dice.pick(&loops) {
            self.join(from, doorway);
        }
    }
}
