//! The form in which `build.rs` leaves today's rules and art, so that the game starts without parsing them. It is no
//! stored format: only the build that wrote it reads it.

use std::borrow::Cow;
use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, OnceLock};

use borsh::io::{Error, Read, Result, Write};
pub use borsh::{BorshDeserialize as Unpack, BorshSerialize as Pack};

use super::{Edition, Rules};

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

/// Today's sources, as a run file carries them.
static COMPRESSED: &[u8] = built!("sources");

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

/// A value that is unpacked when it is first wanted. A run needs few of the creatures, rooms and recipes, and its first
/// frame fewer still.
#[derive(Debug, serde::Deserialize)]
#[serde(from = "T")]
pub struct Lazy<T> {
    bytes: Cow<'static, [u8]>,
    value: OnceLock<Box<T>>,
}

impl<T> Lazy<T> {
    /// As unpacking a list of them, but their bytes are not copied.
    fn list_in(mut list: &'static [u8]) -> Vec<Self> {
        let take_length = |list: &mut &[u8]| u32::deserialize(list).expect("this build packed it") as usize;
        let entries = (0..take_length(&mut list)).map(|_| {
            let length = take_length(&mut list);
            let entry;
            (entry, list) = list.split_at(length);
            Self { bytes: entry.into(), value: OnceLock::new() }
        });
        entries.collect()
    }
}

impl<T> From<T> for Lazy<T> {
    fn from(value: T) -> Self {
        Self { bytes: Cow::default(), value: Box::new(value).into() }
    }
}

impl<T: Unpack> Deref for Lazy<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.value.get_or_init(|| Box::new(unpack(&self.bytes)))
    }
}

impl<T: Unpack> DerefMut for Lazy<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.value.get_mut().expect("only rules that are being parsed are changed")
    }
}

impl<T: Pack + Unpack> Pack for Lazy<T> {
    fn serialize<W: Write>(&self, output: &mut W) -> Result<()> {
        borsh::to_vec(&**self)?.serialize(output)
    }
}

impl<T> Unpack for Lazy<T> {
    fn deserialize_reader<R: Read>(input: &mut R) -> Result<Self> {
        Ok(Self { bytes: Vec::deserialize_reader(input)?.into(), value: OnceLock::new() })
    }
}

impl Rules {
    /// The name and the bytes of each file that `unpacked` reads.
    #[cfg(any(test, not(is_packed)))]
    pub fn packed(&self) -> [(&'static str, Vec<u8>); 5] {
        let files = [
            ("creatures", borsh::to_vec(&self.bestiary.species)),
            ("rooms", borsh::to_vec(&self.rooms.list)),
            ("charms", borsh::to_vec(&self.charms.charms)),
            ("recipes", borsh::to_vec(&self.alchemy.recipes)),
            ("rules", borsh::to_vec(self)),
        ];
        files.map(|(name, bytes)| (name, bytes.expect("a list takes any bytes")))
    }

    pub(super) fn unpacked() -> Self {
        let mut rules = Self { compressed: Some(COMPRESSED), ..unpack(built!("rules")) };
        rules.bestiary.species = Lazy::list_in(built!("creatures"));
        rules.rooms.list = Lazy::list_in(built!("rooms"));
        rules.charms.charms = Lazy::list_in(built!("charms"));
        rules.alchemy.recipes = Lazy::list_in(built!("recipes"));
        rules
    }

    /// Nearly every run file carries just what this build would have written, and need not be inflated.
    pub fn built_in_if_compressed_to(edition: Edition, bytes: &[u8]) -> Option<Arc<Self>> {
        (edition == Edition::LATEST && bytes == COMPRESSED).then(Self::built_in)
    }
}
