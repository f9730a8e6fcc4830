//! `rooms.toml`, `crypts.toml` and `places.toml`: rooms drawn in ASCII, checked so that every door and every open tile
//! can be walked to.

use std::fmt;
use std::ops::Index;

use serde::Deserialize;

use super::document::DataError;
use super::level::Mode;
use super::packed::{Lazy, Pack, Spanned, Unpack};
use super::sources::RuleFile;
use super::terrain::{Terrains, Tile, read_drawing};
use super::units::Within;
use super::words::words;
use crate::grid::{Dir, Grid, Point, Square};

/// The most tiles, walls included, that one cell of a level's grid stands for.
const CELL: Point = Point::new(21, 15);

const PRIZE: char = '$';

words! {
    RoomKind, "kind of room":
    Spawn = "spawn", Combat = "combat", Trap = "trap", Boss = "boss", Cache = "cache", Stairwell = "stairwell",
    Shop = "shop", Event = "event", Vault = "vault",
}

impl RoomKind {
    /// Whether it ends its level. A stairwell does so with an ordinary fight.
    pub fn is_last(self) -> bool {
        matches!(self, Self::Boss | Self::Stairwell)
    }

    /// Whether it lies off the way, and is entered for what it holds.
    pub fn is_a_dead_end(self) -> bool {
        matches!(self, Self::Cache | Self::Shop | Self::Event | Self::Vault)
    }
}

/// A room's width and height in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Pack, Unpack)]
#[serde(from = "[Within<1, 2>; 2]")]
pub struct Footprint(pub Point);

impl Footprint {
    pub const SPAWN: Self = Self(Point::new(1, 1));
    pub const BOSS: Self = Self(Point::new(2, 2));

    pub fn cells(self) -> impl Iterator<Item = Point> {
        (0..self.0.y).flat_map(move |y| (0..self.0.x).map(move |x| Point::new(x, y)))
    }
}

impl From<[Within<1, 2>; 2]> for Footprint {
    fn from([width, height]: [Within<1, 2>; 2]) -> Self {
        Self(Point::new(width.0, height.0))
    }
}

impl fmt::Display for Footprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.0.x, self.0.y)
    }
}

words! {
    /// Something that lies on the floor to be stepped on.
    Prize, "prize":
    Healing = "healing", Charms = "charms", Catalyst = "catalyst", Orb = "orb",
    Remains = "remains", Sarcophagus = "sarcophagus", Camp = "camp", Phylactery = "phylactery", Rosary = "rosary",
    Tome = "tome", Fountain = "fountain", Gravekeeper = "gravekeeper", Gate = "gate",
    Pedlar = "pedlar", Shrine = "shrine", Purse = "purse", Ingredient = "ingredient", Socket = "socket",
}

impl Prize {
    /// Whether it does nothing until the player has said so.
    pub fn asks_a_question(self) -> bool {
        matches!(
            self,
            Self::Sarcophagus | Self::Camp | Self::Tome | Self::Gravekeeper | Self::Gate | Self::Pedlar | Self::Shrine
        )
    }
}

#[derive(Clone, Debug, Pack, Unpack)]
pub struct Template {
    pub kind: RoomKind,
    pub cells: Footprint,
    /// No tile is a `?`, which the seed dresses with one of the level's terrains.
    pub tiles: Grid<Option<Tile>>,
    /// Where a trap room's healing potion or a vault's prize lies, or an event lays something. It may take a potion to
    /// get there.
    pub prizes: Vec<Point>,
}

/// Where a template may be dealt. It is kept apart, so that dealing unpacks only those that are chosen.
#[derive(Debug, Pack, Unpack)]
struct Use {
    kind: RoomKind,
    cells: Footprint,
    /// With none, it is used only where it is named.
    mode: Option<Mode>,
    /// In the Catacombs these are wings. With none, it suits them all.
    levels: Vec<i32>,
}

impl Template {
    /// Where the door on one side of one cell goes: the last wall tile on the way in from the middle of that side.
    pub fn doorway(&self, cell: Point, side: Dir, terrain: &Terrains) -> Option<Point> {
        let size = self.tiles.size();
        // Measured from the nearer end, so that mirroring a room maps doorways onto doorways.
        let along = |cell: i32, cells: i32, length: i32| match (cells, cell) {
            (1, _) => length / 2,
            (_, 0) => length / 4,
            _ => length - 1 - length / 4,
        };
        let (x, y) = (along(cell.x, self.cells.0.x, size.x), along(cell.y, self.cells.0.y, size.y));
        let mut door = match side {
            Dir::N => Point::new(x, 0),
            Dir::S => Point::new(x, size.y - 1),
            Dir::W => Point::new(0, y),
            _ => Point::new(size.x - 1, y),
        };
        while *self.tiles.get(door + side.opposite())? == Some(terrain.wall.into()) {
            door = door + side.opposite();
        }
        Some(door)
    }

    fn check(&self, terrain: &Terrains) -> Result<(), String> {
        let (size, cells) = (self.tiles.size(), self.cells.0);
        let fits =
            |tiles: i32, cells: i32, cell: i32| tiles % 2 == 1 && tiles > cell * (cells - 1) && tiles <= cell * cells;
        if !fits(size.x, cells.x, CELL.x) || !fits(size.y, cells.y, CELL.y) {
            return Err(format!("a room's sides are odd, and take the fewest cells of {} x {} tiles", CELL.x, CELL.y));
        }
        let on_edge = |at: Point| at.x == 0 || at.y == 0 || at.x == size.x - 1 || at.y == size.y - 1;
        if self.tiles.iter().any(|(at, &tile)| on_edge(at) && tile != Some(terrain.wall.into())) {
            return Err("a room needs a wall all round".to_owned());
        }
        let is_floor = |at: Point| self.tiles.get(at) == Some(&Some(terrain.floor.into()));
        let stage = Square::centred(self.tiles.middle(), 5);
        match self.kind {
            RoomKind::Spawn | RoomKind::Cache | RoomKind::Stairwell if self.cells != Footprint::SPAWN => {
                return Err("this kind of room is 1x1".to_owned());
            }
            RoomKind::Boss if self.cells != Footprint::BOSS => return Err("a boss room is 2x2".to_owned()),
            RoomKind::Spawn | RoomKind::Boss | RoomKind::Cache | RoomKind::Stairwell
                if !stage.tiles().all(is_floor) =>
            {
                return Err("the middle 5 x 5 tiles of this kind of room must be floor".to_owned());
            }
            RoomKind::Shop | RoomKind::Event if !is_floor(self.tiles.middle()) => {
                return Err("the middle tile of this kind of room must be floor".to_owned());
            }
            RoomKind::Vault if self.prizes.len() != 1 => return Err("a vault has one prize".to_owned()),
            _ => {}
        }
        let mut thresholds = Vec::new();
        for (cell, side) in self.cells.cells().flat_map(|cell| Dir::STRAIGHT.map(|side| (cell, side))) {
            let inside =
                self.doorway(cell, side, terrain).map(|door| door + side.opposite()).filter(|&at| is_floor(at));
            thresholds.push(inside.ok_or(format!("a door on the `{}` side would not open onto floor", side.id()))?);
        }
        // A `?` may turn out to be a pit, so no route may count on one.
        let walkable =
            |tile: &Option<Tile>| tile.is_some_and(|tile| !terrain[tile.terrain].solid && !terrain[tile.terrain].pit);
        let mut reached = self.tiles.map(|_| false);
        self.tiles.patch(thresholds[0], walkable).into_iter().for_each(|at| reached[at] = true);
        let may_have_prizes = matches!(self.kind, RoomKind::Trap | RoomKind::Event | RoomKind::Vault);
        if thresholds.iter().any(|&at| !reached[at]) || (!may_have_prizes && !self.prizes.is_empty()) {
            let why =
                "every door must be joined to the others, and only a trap room, an event or a vault can have a prize";
            return Err(why.to_owned());
        }
        for &prize in &self.prizes {
            if !reached[prize] {
                self.tiles.patch(prize, walkable).into_iter().for_each(|at| reached[at] = true);
            }
        }
        match self.tiles.iter().find(|&(at, tile)| walkable(tile) && !reached[at]) {
            // There may be a space between one seal and the next.
            Some(_) if self.kind == RoomKind::Vault => Ok(()),
            Some((at, _)) => Err(format!("column {}, row {} cannot be walked to from the doors", at.x, at.y)),
            None => Ok(()),
        }
    }
}

#[derive(Debug, Default, Pack, Unpack)]
pub struct Templates {
    #[borsh(skip)]
    pub(super) list: Vec<Lazy<Template>>,
    uses: Vec<Use>,
    pub ids: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RoomFile {
    rooms: Vec<Drawn>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Drawn {
    id: Spanned<String>,
    kind: RoomKind,
    cells: Footprint,
    #[serde(default)]
    levels: Vec<Within<1, 20>>,
    /// The trap that the digits 1 to 4 stand for, each on its own beat.
    digits: Option<Spanned<String>>,
    tiles: Spanned<String>,
}

impl Templates {
    pub(super) fn add(&mut self, file: RuleFile, mode: Option<Mode>, terrain: &Terrains) -> Result<(), DataError> {
        let (RoomFile { rooms }, file) = file.decode()?;
        let taken = rooms.iter().find(|room| self.ids.contains(room.id.get_ref()));
        taken.map_or(Ok(()), |room| Err(file.error(&room.id, format_args!("`{}` is defined twice", room.id))))?;
        self.ids.extend(file.distinct(rooms.iter().map(|room| &room.id))?);
        for room in &rooms {
            let trap = room
                .digits
                .as_ref()
                .map(|id| terrain.by_id(id.get_ref()).map_err(|cause| file.error(id, cause)))
                .transpose()?;
            let drawing = read_drawing(file, &room.tiles, |glyph| {
                let tile = match (glyph, trap) {
                    ('?', _) => None,
                    (PRIZE, _) => Some(terrain.floor.into()),
                    ('1'..='4', Some(trap)) => Some(Tile { terrain: trap, beat: glyph as u8 - b'1' }),
                    _ => Some(terrain.by_glyph(glyph)?.into()),
                };
                Ok((tile, glyph == PRIZE))
            })?;
            let template = Template {
                kind: room.kind,
                cells: room.cells,
                tiles: drawing.map(|&(tile, _)| tile),
                prizes: drawing.points().filter(|&at| drawing[at].1).collect(),
            };
            template.check(terrain).map_err(|cause| file.error(&room.tiles, cause))?;
            self.list.push(template.into());
            let levels = room.levels.iter().map(|level| level.0).collect();
            self.uses.push(Use { kind: room.kind, cells: room.cells, mode, levels });
        }
        Ok(())
    }

    /// `level` is counted from 0.
    pub fn of(&self, mode: Mode, kind: RoomKind, cells: Footprint, level: usize) -> impl Iterator<Item = usize> {
        (0..self.list.len()).filter(move |&index| {
            let it = &self.uses[index];
            (it.mode, it.kind, it.cells) == (Some(mode), kind, cells)
                && (it.levels.is_empty() || it.levels.contains(&(level as i32 + 1)))
        })
    }
}

impl Index<usize> for Templates {
    type Output = Template;
    fn index(&self, index: usize) -> &Template {
        &self.list[index]
    }
}
