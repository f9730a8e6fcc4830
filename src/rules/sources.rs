//! The text of a rule set, file by file, and opening those files by name.

use std::borrow::Cow;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::document::{DataError, Document, PATCH_MARK};
use super::fingerprint::{self, OfValues};
use super::lowering::lower;
use super::patch;
use super::text::make_plain;
use super::{Edition, RuleSet};

/// Each file's name and text, as a run file carries them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sources {
    edition: Edition,
    files: Vec<(Cow<'static, str>, Cow<'static, str>)>,
}

/// How much is asked of a rule set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Checks {
    All,
    /// Only what play needs. Whatever a release has accepted into a run file must open for ever.
    Stored,
}

/// Today's.
impl Default for Sources {
    fn default() -> Self {
        RuleSet::Current.sources()
    }
}

impl Sources {
    pub(super) fn embedded(edition: Edition, files: &[Document<'static>]) -> Self {
        Self { edition, files: files.iter().map(|file| (file.name.into(), file.text.into())).collect() }
    }

    /// From a run file.
    pub fn stored(edition: Edition, mut files: Vec<(String, String)>) -> Self {
        if !edition.fingerprints_values() {
            // Any other file would be outside the fingerprint.
            let known = RuleSet::FIRST.sources();
            let found = |(name, _): (&str, &str)| files.iter().find(|(other, _)| other == name).cloned();
            files = known.files().filter_map(found).collect();
        }
        Self { edition, files: files.into_iter().map(|(name, text)| (name.into(), text.into())).collect() }
    }

    /// With a file replaced, or else added.
    pub fn with_file(mut self, name: &str, text: String) -> Self {
        match self.files.iter_mut().find(|(other, _)| other == name) {
            Some((_, old)) => *old = text.into(),
            None => self.files.push((name.to_owned().into(), text.into())),
        }
        self
    }

    pub fn edition(&self) -> Edition {
        self.edition
    }

    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.iter().map(|(name, text)| (name.as_ref(), text.as_ref()))
    }

    /// `level` is deflate's.
    pub fn compressed(&self, level: u8) -> Vec<u8> {
        let files = postcard::to_allocvec(&Vec::from_iter(self.files())).expect("text always encodes");
        miniz_oxide::deflate::compress_to_vec(&files, level)
    }

    pub fn are_patched(&self) -> bool {
        self.files().any(|(_, text)| text.contains(PATCH_MARK))
    }

    pub(super) fn get(&self, name: &str) -> Option<Document<'_>> {
        self.files().find(|&(other, _)| other == name).map(|(name, text)| Document { name, text })
    }
}

/// The edition that a rule file says it is written for. One that does not say is from the first release.
pub fn edition_of(file: Document) -> Result<Edition, DataError> {
    take_edition(file, file.table()?.get_mut())
}

pub(super) fn require_edition(file: Document, edition: Edition, latest: Edition) -> Result<(), DataError> {
    match edition > latest {
        true => Err(file.error_at(0, format_args!("it is of edition {edition}, and the rules are of {latest}"))),
        false => Ok(()),
    }
}

fn take_edition(file: Document, table: &mut DeTable) -> Result<Edition, DataError> {
    let Some(value) = table.remove("edition") else { return Ok(Edition::FIRST) };
    let number = match value.get_ref() {
        DeValue::Integer(number) => u32::from_str_radix(number.as_str(), number.radix()).ok(),
        _ => None,
    };
    let unknown = format!("this version of Crowfoot knows editions {} to {}", Edition::FIRST, Edition::LATEST);
    number.and_then(Edition::new).ok_or_else(|| file.error(&value, unknown))
}

/// One file, parsed and brought up to date.
pub(super) struct RuleFile<'a> {
    pub document: Document<'a>,
    pub table: Spanned<DeTable<'a>>,
}

impl<'a> RuleFile<'a> {
    /// With the document, for the errors that are found afterwards.
    pub fn decode<T: DeserializeOwned>(self) -> Result<(T, Document<'a>), DataError> {
        Ok((self.document.decode(self.table)?, self.document))
    }
}

/// Opens a rule set's files one at a time, and works out its fingerprint on the way.
pub(super) struct Reader<'a> {
    sources: &'a Sources,
    checks: Checks,
    values: OfValues,
}

impl<'a> Reader<'a> {
    pub fn new(sources: &'a Sources, checks: Checks) -> Self {
        Self { sources, checks, values: OfValues::default() }
    }

    /// A file that is newer than the rule set's edition means what the code did before it existed.
    pub fn open(&mut self, name: &'a str) -> Result<RuleFile<'a>, DataError> {
        let (found, latest) = (self.sources.get(name), self.sources.edition);
        let document = found.unwrap_or(Document { name, text: "" });
        let (own, patches) = patch::split(document);
        let mut table = own.table()?;
        let edition = if found.is_some() { take_edition(document, table.get_mut())? } else { latest };
        require_edition(document, edition, latest)?;
        // A patch is in today's form. An old file is checked in its own.
        if !patches.is_empty() {
            lower(name, table.get_mut(), edition);
            patch::apply(document, &patches, table.get_mut())?;
        }
        match self.checks {
            Checks::All => document.require_plain_text(table.get_mut())?,
            Checks::Stored => _ = make_plain(table.get_mut()),
        }
        if patches.is_empty() {
            lower(name, table.get_mut(), edition);
        }
        if found.is_none() && table.get_ref().is_empty() {
            return Err(document.error_at(0, "the file is missing"));
        }
        if latest.fingerprints_values() {
            self.values.add_file(name, table.get_ref());
        }
        Ok(RuleFile { document, table })
    }

    pub fn fingerprint(self) -> String {
        if self.sources.edition.fingerprints_values() {
            self.values.finish()
        } else {
            fingerprint::of_text(self.sources.files())
        }
    }
}
