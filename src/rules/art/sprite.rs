//! A strip of frames, and the inks that it is painted in.

use borsh::io;
use toml::Spanned;

use crate::grid::{Grid, Point};
use crate::rules::packed::{Pack, Unpack};
use crate::rules::{DataError, Document, Rgb};

/// The cells of one tile at the close scale.
pub const TILE: Point = Point::new(4, 2);
/// Columns between one frame and the next.
const GAP: usize = 2;
const MOST_FRAMES: usize = 16;
const LARGEST: Point = Point::new(80, 24);

const FIXED_INKS: [(char, Rgb); 13] = [
    ('w', Rgb(0xff, 0xf8, 0xec)),
    ('s', Rgb(0xa0, 0xa8, 0xb8)),
    ('k', Rgb(0x48, 0x44, 0x54)),
    ('y', Rgb(0xff, 0xe0, 0x5c)),
    ('o', Rgb(0xff, 0x98, 0x38)),
    ('r', Rgb(0xff, 0x58, 0x50)),
    ('p', Rgb(0xff, 0x98, 0xc8)),
    ('v', Rgb(0xb8, 0x90, 0xff)),
    ('b', Rgb(0x62, 0xaa, 0xff)),
    ('c', Rgb(0x80, 0xe8, 0xf0)),
    ('g', Rgb(0x78, 0xd8, 0x70)),
    ('n', Rgb(0xb0, 0x80, 0x50)),
    ('e', Rgb(0xe8, 0xdc, 0xc0)),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pack, Unpack)]
pub enum Ink {
    /// The colour of whatever is drawn.
    Own,
    Darker,
    Lighter,
    Fixed(Rgb),
}

impl Ink {
    fn of(letter: char) -> Option<Self> {
        match letter {
            '.' | ' ' => Some(Self::Own),
            'd' => Some(Self::Darker),
            'l' => Some(Self::Lighter),
            _ => FIXED_INKS.iter().find(|ink| ink.0 == letter).map(|ink| Self::Fixed(ink.1)),
        }
    }

    pub fn colour(self, own: Rgb) -> Rgb {
        match self {
            Self::Own => own,
            Self::Darker => own.mixed(Rgb(0, 0, 0), 32),
            Self::Lighter => own.mixed(Rgb(0xff, 0xff, 0xff), 45),
            Self::Fixed(colour) => colour,
        }
    }
}

/// A space is transparent.
pub type Frame = Grid<(char, Ink)>;

/// One frame or more, all of one size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sprite(Vec<Frame>);

/// Its symbols are all ASCII.
impl Pack for Sprite {
    fn serialize<W: io::Write>(&self, output: &mut W) -> io::Result<()> {
        Vec::from_iter(self.0.iter().map(|frame| frame.map(|&(symbol, ink)| (symbol as u8, ink)))).serialize(output)
    }
}

impl Unpack for Sprite {
    fn deserialize_reader<R: io::Read>(input: &mut R) -> io::Result<Self> {
        let frames = Vec::<Grid<(u8, Ink)>>::deserialize_reader(input)?;
        Ok(Self(frames.iter().map(|frame| frame.map(|&(symbol, ink)| (symbol.into(), ink))).collect()))
    }
}

impl Sprite {
    /// A frame is `width` columns wide, or else square.
    pub(super) fn read(
        file: Document,
        strip: &Spanned<String>,
        paint: Option<&Spanned<String>>,
        width: Option<i32>,
    ) -> Result<Self, DataError> {
        let height = strip.get_ref().lines().count().min(i16::MAX as usize) as i32;
        let size = Point::new(width.unwrap_or(height * TILE.x / TILE.y), height);
        let fits = (1..=LARGEST.x).contains(&size.x) && (1..=LARGEST.y).contains(&size.y);
        file.require(fits, strip, format_args!("a frame is from 1x1 to {}x{} cells", LARGEST.x, LARGEST.y))?;
        let symbols = cut(file, strip, size, "printable ASCII", |it| (' '..='~').contains(&it).then_some(it))?;
        let inks = match paint {
            Some(paint) => cut(file, paint, size, "an ink (one of: .dlwskyorpvbcgne)", Ink::of)?,
            None => vec![Grid::filled(size, Ink::Own)],
        };
        let painted = |(symbols, inks): (&Grid<char>, &Grid<Ink>)| Grid::from_fn(size, |at| (symbols[at], inks[at]));
        Ok(Self(symbols.iter().zip(inks.iter().cycle()).map(painted).collect()))
    }

    /// For a creature that nobody has drawn: idle, idle again, winding up and hurt.
    pub fn of_glyph(glyph: char, tiles: i32) -> Self {
        let size = Point::new(TILE.x * tiles, TILE.y * tiles);
        let frame = |[arms, legs, eyes]: [[char; 2]; 3]| {
            Grid::from_fn(size, |Point { x, y }| {
                let (side, from_the_edge) = (usize::from(x >= size.x / 2), x.min(size.x - 1 - x));
                match (from_the_edge, y) {
                    (0, 0) => (arms[side], Ink::Darker),
                    (1, _) if y == size.y - 1 => (legs[side], Ink::Darker),
                    (0, _) if y == size.y - 1 => (' ', Ink::Own),
                    (_, _) if y == size.y - 1 => ('"', Ink::Darker),
                    (0, _) => (['(', ')'][side], Ink::Darker),
                    (_, 1) if from_the_edge == tiles => (eyes[side], Ink::Fixed(FIXED_INKS[0].1)),
                    _ => (glyph, Ink::Own),
                }
            })
        };
        let poses = [
            [['/', '\\'], ['/', '\\'], ['o', 'o']],
            [['/', '\\'], ['|', '|'], ['o', 'o']],
            [['\\', '/'], ['<', '>'], ['O', 'O']],
            [[',', ','], ['_', '_'], ['x', 'x']],
        ];
        Self(poses.map(frame).into())
    }

    pub fn size(&self) -> Point {
        self.0[0].size()
    }

    pub fn frames(&self) -> &[Frame] {
        &self.0
    }

    /// After the last comes the first again.
    pub fn frame(&self, number: usize) -> &Frame {
        &self.0[number % self.0.len()]
    }
}

/// As it faces the other way.
pub fn mirrored(frame: &Frame) -> Frame {
    const PAIRS: &[u8] = b"()[]{}<>/\\dbpq`'";
    Grid::from_fn(frame.size(), |at| {
        let (symbol, ink) = frame[Point::new(frame.size().x - 1 - at.x, at.y)];
        let place = PAIRS.iter().position(|&other| char::from(other) == symbol);
        (place.map_or(symbol, |place| PAIRS[place ^ 1].into()), ink)
    })
}

/// Rows may stop short, since editors trim them.
fn cut<T: Copy>(
    file: Document,
    strip: &Spanned<String>,
    size: Point,
    wanted: &str,
    read: impl Fn(char) -> Option<T>,
) -> Result<Vec<Grid<T>>, DataError> {
    let rows: Vec<&str> = strip.get_ref().lines().map(str::trim_end).collect();
    file.require(rows.len() == size.y as usize, strip, format_args!("{} rows are needed", size.y))?;
    let pitch = size.x as usize + GAP;
    for (number, row) in rows.iter().enumerate() {
        let fault = |(column, letter): (usize, char)| match letter {
            _ if column >= pitch * MOST_FRAMES => Some(format!("a strip has at most {MOST_FRAMES} frames")),
            _ if read(letter).is_none() => Some(format!("{letter:?} is not {wanted}")),
            ' ' => None,
            _ => (column % pitch >= size.x as usize)
                .then(|| format!("column {} must be blank: frames are {} wide and {GAP} apart", column + 1, size.x)),
        };
        if let Some(cause) = row.chars().enumerate().find_map(fault) {
            return Err(file.error_in_row(strip, number, cause));
        }
    }
    let count = rows.iter().map(|row| row.len().div_ceil(pitch)).max().unwrap_or(0).max(1);
    let cell = |frame: usize, at: Point| {
        let byte = rows[at.y as usize].as_bytes().get(frame * pitch + at.x as usize);
        read(byte.map_or(' ', |&byte| byte.into())).expect("every row has been checked")
    };
    Ok((0..count).map(|frame| Grid::from_fn(size, |at| cell(frame, at))).collect())
}
