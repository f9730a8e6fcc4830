use std::ops::{Index, IndexMut};

use super::{Dir, Point};

/// One value for each tile of a rectangle whose top left is 0, 0.
#[derive(Clone, Debug, PartialEq, Eq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Grid<T> {
    size: Point,
    pub(super) values: Vec<T>,
}

impl<T> Grid<T> {
    pub fn from_fn(size: Point, mut value: impl FnMut(Point) -> T) -> Self {
        let mut values = Vec::with_capacity((size.x * size.y) as usize);
        for y in 0..size.y {
            values.extend((0..size.x).map(|x| value(Point::new(x, y))));
        }
        Self { size, values }
    }

    pub fn filled(size: Point, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, values: vec![value; (size.x * size.y) as usize] }
    }

    pub fn size(&self) -> Point {
        self.size
    }

    pub fn middle(&self) -> Point {
        Point::new(self.size.x / 2, self.size.y / 2)
    }

    pub fn contains(&self, tile: Point) -> bool {
        (0..self.size.x).contains(&tile.x) && (0..self.size.y).contains(&tile.y)
    }

    #[inline]
    pub fn get(&self, tile: Point) -> Option<&T> {
        self.contains(tile).then(|| &self[tile])
    }

    /// Every tile, in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<T> {
        points(self.size)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Point, &T)> {
        self.points().zip(&self.values)
    }

    /// In reading order.
    pub fn places_of(&self, is_meant: impl Fn(&T) -> bool) -> impl Iterator<Item = Point> {
        let (meant, width) = (self.values.iter().zip(0..).filter(move |(value, _)| is_meant(value)), self.size.x);
        meant.map(move |(_, index)| Point::new(index % width, index / width))
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.values.iter()
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.values.iter_mut()
    }

    /// Left to right, top to bottom, or both.
    pub fn mirror(&mut self, across: bool, down: bool) {
        if down {
            self.values.reverse();
        }
        if across != down {
            self.rows_mut().for_each(<[T]>::reverse);
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks(self.size.x.max(1) as usize)
    }

    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [T]> {
        self.values.chunks_mut(self.size.x.max(1) as usize)
    }

    /// Empty beyond the edge.
    pub fn row(&self, y: i32) -> &[T] {
        self.rows().nth(y as usize).unwrap_or_default()
    }

    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, values: self.values.iter().map(change).collect() }
    }

    /// A tile of the grid and its neighbours there, a row at a time.
    #[inline]
    pub fn rows_round(&self, Point { x, y }: Point) -> impl Iterator<Item = &[T]> {
        let (left, right) = ((x - 1).max(0), (x + 2).min(self.size.x));
        let row = move |y: i32| &self.values[(y * self.size.x + left) as usize..(y * self.size.x + right) as usize];
        ((y - 1).max(0)..(y + 2).min(self.size.y)).map(row)
    }

    /// The tiles joined to `start` edge to edge that all `belong`, `start` first.
    pub fn patch(&self, start: Point, belong: impl Fn(&T) -> bool) -> Vec<Point> {
        let mut seen = Grid::filled(self.size, false);
        let mut patch = Vec::with_capacity(self.values.len() / 2);
        patch.push(start);
        seen[start] = true;
        let mut next = 0;
        while let Some(&tile) = patch.get(next) {
            next += 1;
            for beside in Dir::STRAIGHT.map(|dir| tile + dir) {
                if self.get(beside).is_some_and(&belong) && !std::mem::replace(&mut seen[beside], true) {
                    patch.push(beside);
                }
            }
        }
        patch
    }

    pub(super) fn index_of(&self, tile: Point) -> usize {
        debug_assert!(self.contains(tile), "{tile:?} is outside {:?}", self.size);
        (tile.y * self.size.x + tile.x) as usize
    }
}

pub(super) fn points(size: Point) -> impl Iterator<Item = Point> {
    // Not `flat_map`, which is several times slower.
    let mut next = Point::default();
    (0..size.x * size.y).map(move |_| {
        let here = next;
        next = if here.x + 1 < size.x { Point::new(here.x + 1, here.y) } else { Point::new(0, here.y + 1) };
        here
    })
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;
    fn index(&self, tile: Point) -> &T {
        &self.values[self.index_of(tile)]
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    fn index_mut(&mut self, tile: Point) -> &mut T {
        let index = self.index_of(tile);
        &mut self.values[index]
    }
}
