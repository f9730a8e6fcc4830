//! Strict reading of TOML, with errors that name the file, the line and the cause.

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use serde::de::{Deserialize, DeserializeOwned, Deserializer, Error, Visitor};
use toml::Spanned;
use toml::de::DeTable;

use super::packed::{self, Pack, Unpack};
use super::text::make_plain;
use super::words::{look_up, suggestion};
use crate::rng::Seed;

const LONGEST_LIST: usize = 256;
/// It begins the line that names a patch, in the text of a patched file. TOML allows it nowhere.
pub(super) const PATCH_MARK: char = '\u{c}';

#[derive(Debug, thiserror::Error)]
#[error("{file}:{line}: {cause}")]
pub struct DataError {
    file: String,
    line: usize,
    cause: String,
}

impl DataError {
    /// With another name for its file.
    pub fn renamed(self, rename: impl FnOnce(&str) -> String) -> Self {
        Self { file: rename(&self.file), ..self }
    }
}

#[derive(Clone, Copy)]
pub struct Document<'a> {
    pub name: &'a str,
    pub text: &'a str,
}

impl<'a> Document<'a> {
    pub fn parse<T: DeserializeOwned>(self) -> Result<T, DataError> {
        let mut table = self.table()?;
        self.require_plain_text(table.get_mut())?;
        self.decode(table)
    }

    pub(super) fn table(self) -> Result<Spanned<DeTable<'a>>, DataError> {
        DeTable::parse(self.text).map_err(|error| self.toml_error(&error))
    }

    pub(super) fn require_plain_text(self, table: &mut DeTable) -> Result<(), DataError> {
        let Some((place, letter)) = make_plain(table) else { return Ok(()) };
        Err(self.error_at(place, format_args!("text cannot hold the control character U+{:04X}", u32::from(letter))))
    }

    pub(super) fn decode<T: DeserializeOwned>(self, table: Spanned<DeTable>) -> Result<T, DataError> {
        T::deserialize(toml::de::Deserializer::from(table)).map_err(|error| self.toml_error(&error))
    }

    fn toml_error(self, error: &toml::de::Error) -> DataError {
        self.error_at(error.span().map_or(0, |span| span.start), with_suggestion(error.message()))
    }

    pub fn error<T>(self, place: &Spanned<T>, cause: impl fmt::Display) -> DataError {
        self.error_at(place.span().start, cause)
    }

    pub fn error_at(self, byte: usize, cause: impl fmt::Display) -> DataError {
        let before = &self.text[..self.text.floor_char_boundary(byte)];
        // The line that names a patch counts as its line 0.
        let (file, line) = match before.rsplit_once(PATCH_MARK) {
            Some((_, patch)) => (patch.lines().next().unwrap_or(self.name), patch.matches('\n').count()),
            None => (self.name, 1 + before.matches('\n').count()),
        };
        DataError { file: file.to_owned(), line, cause: cause.to_string() }
    }

    /// Such as `mine/charms.toml:12`.
    pub(super) fn place(self, byte: usize) -> String {
        let DataError { file, line, .. } = self.error_at(byte, "");
        format!("{file}:{line}")
    }

    /// An error in one row of a multi-line string.
    pub fn error_in_row(self, text: &Spanned<String>, row: usize, cause: impl fmt::Display) -> DataError {
        let opening = self.text.get(text.span()).and_then(|written| written.lines().next());
        let starts_below = matches!(opening, Some("'''" | "\"\"\""));
        let error = self.error(text, cause);
        DataError { line: error.line + row + usize::from(starts_below), ..error }
    }

    pub fn require<T>(self, holds: bool, place: &Spanned<T>, cause: impl fmt::Display) -> Result<(), DataError> {
        if holds { Ok(()) } else { Err(self.error(place, cause)) }
    }

    /// The ids in order, provided that none is used twice.
    pub fn distinct<'i>(
        self,
        ids: impl Iterator<Item = &'i packed::Spanned<String>>,
    ) -> Result<Vec<String>, DataError> {
        let mut seen: Vec<String> = Vec::new();
        for id in ids {
            self.require(seen.len() < LONGEST_LIST, id, format_args!("a list holds at most {LONGEST_LIST} entries"))?;
            self.require(!seen.contains(id.get_ref()), id, format_args!("`{}` is defined twice", id.get_ref()))?;
            seen.push(id.get_ref().clone());
        }
        Ok(seen)
    }
}

/// serde lists the valid keys in backticks after an unknown one; this picks out the likeliest.
fn with_suggestion(message: &str) -> String {
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    match quoted.split_first() {
        Some((word, valid)) if message.starts_with("unknown field") || message.starts_with("unknown variant") => {
            let valid_list = valid.join(", ");
            format!("unknown key `{word}`{} (one of: {valid_list})", suggestion(word, valid))
        }
        _ if message.starts_with("invalid type: unit variant") => {
            "this word needs a value of its own: in place of `key = \"word\"`, write `key.word = ...`".to_owned()
        }
        _ => message.to_owned(),
    }
}

/// A reference by id to an entry of some list, checked once the whole list has been read.
#[derive(Clone, Debug, serde::Deserialize, Pack, Unpack)]
#[serde(transparent, bound = "")]
pub struct Link<T> {
    id: packed::Spanned<String>,
    #[serde(skip)]
    index: usize,
    #[serde(skip)]
    to: PhantomData<T>,
}

impl<T: From<usize>> Link<T> {
    pub fn resolve(&mut self, what: &str, ids: &[String], file: Document) -> Result<(), DataError> {
        self.index = look_up(what, self.id.get_ref(), ids.iter().map(String::as_str))
            .map_err(|cause| file.error(&self.id, cause))?;
        Ok(())
    }

    pub fn get(&self) -> T {
        T::from(self.index)
    }

    pub fn place(&self) -> &Spanned<String> {
        &self.id
    }
}

/// Reads a whole number and refuses it outside `LEAST..=MOST`.
pub fn within<'de, D: Deserializer<'de>, const LEAST: i32, const MOST: i32>(input: D) -> Result<i32, D::Error> {
    struct Range(i32, i32);
    impl Visitor<'_> for Range {
        type Value = i32;
        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            write!(f, "a whole number from {} to {}", self.0, self.1)
        }
        fn visit_i64<E: Error>(self, number: i64) -> Result<i32, E> {
            let fits = i32::try_from(number).ok().filter(|number| (self.0..=self.1).contains(number));
            fits.ok_or_else(|| E::custom(format_args!("{number} is out of range: it must be {} to {}", self.0, self.1)))
        }
    }
    input.deserialize_i64(Range(LEAST, MOST))
}

/// Reads a string and parses it, so that an error keeps the string's own line.
pub fn parse_text<'de, D: Deserializer<'de>, T, E: fmt::Display>(
    input: D,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T, D::Error> {
    struct Text<F>(F);
    impl<T, Cause: fmt::Display, F: FnOnce(&str) -> Result<T, Cause>> Visitor<'_> for Text<F> {
        type Value = T;
        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("text in quotes")
        }
        fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
            self.0(text).map_err(E::custom)
        }
    }
    input.deserialize_str(Text(parse))
}

pub fn from_text<'de, D: Deserializer<'de>, T: FromStr<Err: fmt::Display>>(input: D) -> Result<T, D::Error> {
    parse_text(input, str::parse)
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        from_text(input)
    }
}

/// Reads a list that is searched during play.
pub fn short_list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D) -> Result<Vec<T>, D::Error> {
    Some(<Vec<T> as Deserialize>::deserialize(input)?)
        .filter(|list| list.len() <= LONGEST_LIST)
        .ok_or_else(|| D::Error::custom(format_args!("a list holds at most {LONGEST_LIST} entries")))
}

/// Reads one printable ASCII character.
pub fn glyph<'de, D: Deserializer<'de>>(input: D) -> Result<char, D::Error> {
    Some(char::deserialize(input)?)
        .filter(char::is_ascii_graphic)
        .ok_or_else(|| D::Error::custom("a glyph is one printable ASCII character"))
}
