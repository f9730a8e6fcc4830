//! The form in which `build.rs` leaves today's rules and art, so that the game starts without parsing them. It is no
//! stored format: only the build that wrote it reads it.

use std::fmt;
use std::ops::{Deref, DerefMut, Index};
use std::sync::OnceLock;

use borsh::io::{Error, Read, Result, Write};
pub use borsh::{BorshDeserialize as Unpack, BorshSerialize as Pack};

use super::Rules;

/// A file that `build.rs` has written. There is none while that script itself is being built.
macro_rules! built {
    ($($name:tt)+) => {{
        #[cfg(is_packed)]
        let bytes: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/", $($name)+));
        #[cfg(not(is_packed))]
        let bytes: &[u8] = &[];
        bytes
    }};
}
pub(super) use built;

pub fn unpack<T: Unpack>(bytes: &[u8]) -> T {
    borsh::from_slice(bytes).expect("this build packed it")
}

pub fn pack_char<W: Write>(letter: &char, output: &mut W) -> Result<()> {
    u32::from(*letter).serialize(output)
}

pub fn unpack_char<R: Read>(input: &mut R) -> Result<char> {
    char::try_from(u32::deserialize_reader(input)?).map_err(Error::other)
}

/// A value and its place in a file. Packing drops the place, which only an error needs.
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(transparent)]
pub struct Spanned<T>(toml::Spanned<T>);

impl<T> Spanned<T> {
    pub fn into_inner(self) -> T {
        self.0.into_inner()
    }
}

impl<T: fmt::Display> fmt::Display for Spanned<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T> Deref for Spanned<T> {
    type Target = toml::Spanned<T>;
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> DerefMut for Spanned<T> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<T: Pack> Pack for Spanned<T> {
    fn serialize<W: Write>(&self, output: &mut W) -> Result<()> {
        self.get_ref().serialize(output)
    }
}

impl<T: Unpack> Unpack for Spanned<T> {
    fn deserialize_reader<R: Read>(input: &mut R) -> Result<Self> {
        Ok(Self(toml::Spanned::new(0..0, T::deserialize_reader(input)?)))
    }
}

/// A list whose entries are each unpacked when first wanted. A run needs few of the creatures and rooms, and its first
/// frame fewer still.
#[derive(Debug)]
pub struct LazyList<T>(Vec<(&'static [u8], OnceLock<Box<T>>)>);

impl<T: Pack + Unpack> LazyList<T> {
    /// Each entry after its length.
    #[cfg(any(test, not(is_packed)))]
    fn packed(&self) -> Vec<u8> {
        let entry = |index| borsh::to_vec(&borsh::to_vec(&self[index])?);
        (0..self.len()).flat_map(|index| entry(index).expect("a list takes any bytes")).collect()
    }

    pub fn over(mut bytes: &'static [u8]) -> Self {
        let entries = std::iter::from_fn(|| {
            let (length, rest) = bytes.split_first_chunk()?;
            let entry;
            (entry, bytes) = rest.split_at(u32::from_le_bytes(*length) as usize);
            Some((entry, OnceLock::new()))
        });
        Self(entries.collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn push(&mut self, entry: T) {
        self.0.push((&[], Box::new(entry).into()));
    }
}

impl<T> Default for LazyList<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Unpack> Index<usize> for LazyList<T> {
    type Output = T;
    fn index(&self, index: usize) -> &T {
        let (bytes, entry) = &self.0[index];
        entry.get_or_init(|| Box::new(unpack(bytes)))
    }
}

impl Rules {
    /// The name and the bytes of each file that `unpacked` reads.
    #[cfg(any(test, not(is_packed)))]
    pub fn packed(&self) -> [(&'static str, Vec<u8>); 3] {
        let rest = borsh::to_vec(self).expect("a list takes any bytes");
        [("creatures", self.bestiary.species.packed()), ("rooms", self.rooms.list.packed()), ("rules", rest)]
    }

    pub(super) fn unpacked() -> Self {
        let mut rules = Self { compressed: Some(built!("sources")), ..unpack(built!("rules")) };
        rules.bestiary.species = LazyList::over(built!("creatures"));
        rules.rooms.list = LazyList::over(built!("rooms"));
        rules
    }
}
