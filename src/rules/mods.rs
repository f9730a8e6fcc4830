//! Edited rule files, laid over a rule set that is built in.

use std::sync::Arc;

use super::art::Art;
use super::sources::{Sources, edition_of, require_edition};
use super::words::look_up;
use super::{DataError, Document, Edition, RuleSet, Rules};

/// Some rule files, each with its name. The names of art files begin with `ART`.
pub struct Mod(pub Vec<(String, String)>);

impl Mod {
    pub const ART: &str = "art/";

    fn documents(&self) -> impl Iterator<Item = Document<'_>> {
        self.all().filter(|file| !file.name.starts_with(Self::ART))
    }

    fn all(&self) -> impl Iterator<Item = Document<'_>> {
        self.0.iter().map(|(name, text)| Document { name, text })
    }

    /// The rule set that it was written against, which has the files that it lacks. An old mod must not get today's:
    /// they would name things that its own files have never heard of.
    pub fn base(&self) -> Result<RuleSet, DataError> {
        let editions = self.documents().map(edition_of).collect::<Result<Vec<Edition>, _>>()?;
        Ok(RuleSet::newest_of(editions.into_iter().max().unwrap_or(Edition::LATEST)))
    }

    pub fn over(&self, base: Sources) -> Result<Arc<Rules>, DataError> {
        let mut sources = base.clone();
        for file in self.documents() {
            require_edition(file, edition_of(file)?, base.edition())?;
            let names: Vec<&str> = base.files().map(|(name, _)| name).collect();
            let index = look_up("rule file", file.name, names.clone()).map_err(|cause| file.error_at(0, cause))?;
            sources = sources.with_file(names[index], file.text.to_owned());
        }
        let mut art = self.all().filter(|file| file.name.starts_with(Self::ART)).peekable();
        if art.peek().is_some() { Rules::with_art(sources, Art::read(art)?) } else { Rules::new(sources) }
    }
}

#[cfg(any(test, feature = "internals"))]
impl Rules {
    /// To be edited, and given to `from_files`.
    pub fn built_in_files() -> Vec<(String, String)> {
        RuleSet::Current.sources().files().map(|(name, text)| (name.to_owned(), text.to_owned())).collect()
    }

    pub fn from_files(files: Vec<(String, String)>) -> Result<Arc<Self>, DataError> {
        Mod(files).over(RuleSet::Current.sources())
    }
}
