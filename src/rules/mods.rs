//! Mods, laid over a rule set that is built in. One with a name patches entries, and one without replaces whole files.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use super::art::Art;
use super::patch::{identity, with_patch};
use super::sources::{Checks, Sources, edition_of, require_edition};
use super::words::look_up;
use super::{CREATURE_FILES, DataError, Document, Edition, RuleSet, Rules};

const ROOM_FILES: [&str; 3] = ["rooms.toml", "crypts.toml", "places.toml"];
const LONGEST_NAME: usize = 40;

pub struct Mod {
    /// How errors name it. A run file has its name instead, so that it gives away no path.
    folder: String,
    name: Option<String>,
    /// What it was written for, if it says or has any rule file.
    edition: Option<Edition>,
    /// Each with its name in the folder, that name after the folder's, and its text.
    files: Vec<(String, String, String)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    name: Spanned<String>,
    #[serde(rename = "about")]
    _about: Option<String>,
    #[serde(rename = "edition")]
    _edition: Option<u32>,
}

impl Mod {
    pub const MANIFEST: &str = "mod.toml";
    pub const LESSONS: &str = "lessons.toml";
    pub const PUZZLES: &str = "puzzles.toml";
    pub const ART: &str = "art/";

    /// `folder` ends in a separator, or is empty. The names of art files begin with `ART`.
    pub fn new(folder: &str, files: Vec<(String, String)>) -> Result<Self, DataError> {
        let files = files.into_iter().map(|(name, text)| (name.to_lowercase(), format!("{folder}{name}"), text));
        let mut it = Self { folder: folder.to_owned(), name: None, edition: None, files: files.collect() };
        let manifest = it.files(|name| name == Self::MANIFEST).next().map(|(_, file)| file);
        (it.name, it.edition) = match manifest {
            Some(file) => {
                let Manifest { name, .. } = file.parse()?;
                let is_plain =
                    (1..=LONGEST_NAME).contains(&name.get_ref().chars().count()) && !name.get_ref().contains('/');
                file.require(is_plain, &name, format_args!("a name is 1 to {LONGEST_NAME} characters, with no `/`"))?;
                (Some(name.into_inner()), Some(edition_of(file)?.max(Edition::FIRST_WITH_PATCHES)))
            }
            None => (
                None,
                it.rule_files().map(|(_, file)| edition_of(file)).collect::<Result<Vec<_>, _>>()?.into_iter().max(),
            ),
        };
        Ok(it)
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    fn files(&self, is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = (&str, Document<'_>)> {
        let wanted = self.files.iter().filter(move |(name, ..)| is_wanted(name));
        wanted.map(|(name, path, text)| (name.as_str(), Document { name: path, text }))
    }

    fn rule_files(&self) -> impl Iterator<Item = (&str, Document<'_>)> {
        self.files(|name| {
            !name.starts_with(Self::ART) && ![Self::MANIFEST, Self::LESSONS, Self::PUZZLES].contains(&name)
        })
    }

    /// The rule set that they were written against, which has the files that they lack. An old mod must not get
    /// today's: they would name things that its own files have never heard of.
    pub fn base_of(mods: &[Self]) -> RuleSet {
        RuleSet::newest_of(mods.iter().filter_map(|it| it.edition).max().unwrap_or(Edition::LATEST))
    }

    /// Whole files go first, and then patches in their order.
    pub fn lay_over(base: &Sources, mods: &[Self]) -> Result<Arc<Rules>, DataError> {
        require_names_of_their_own(mods)?;
        require_art_of_their_own(mods)?;
        let (mut sources, owners) = replace_files(base, mods)?;
        for it in mods {
            sources = it.patch(sources)?;
        }
        let all = |is_wanted: fn(&str) -> bool| mods.iter().flat_map(move |it| it.files(is_wanted));
        let art = Vec::from_iter(all(|name| name.starts_with(Self::ART)).filter(is_edited_art).map(|(_, file)| file));
        let scenarios = all(|name| [Self::LESSONS, Self::PUZZLES].contains(&name));
        let scenario_files = Vec::from_iter(scenarios.map(|(name, it)| [name, it.name, it.text].map(str::to_owned)));
        let rules = if art.is_empty() && scenario_files.is_empty() {
            Rules::new(sources)
        } else {
            let art = Art::read(art.into_iter())?;
            Rules::read(sources, Checks::All).map(|rules| Arc::new(Rules { art, scenario_files, ..rules }))
        };
        rules.map_err(|error| error.renamed(|file| path_of(file, mods, &owners)))
    }

    fn patch(&self, mut sources: Sources) -> Result<Sources, DataError> {
        let Some((mod_name, edition)) = self.name.as_ref().zip(self.edition) else { return Ok(sources) };
        for (_, manifest) in self.files(|name| name == Self::MANIFEST) {
            require_edition(manifest, edition, sources.edition())?;
        }
        for (name, file) in self.rule_files() {
            let text = known_file(&sources, name, file)?.text;
            require_the_right_file(&sources, name, file)?;
            let patched = with_patch(text, Document { name: &format!("{mod_name}/{name}"), ..file });
            sources = sources.with_file(name, patched);
        }
        Ok(sources)
    }
}

fn known_file<'a>(sources: &'a Sources, name: &str, file: Document) -> Result<Document<'a>, DataError> {
    let found = look_up("rule file", name, sources.files().map(|(name, _)| name));
    let (name, text) = Vec::from_iter(sources.files())[found.map_err(|cause| file.error_at(0, cause))?];
    Ok(Document { name, text })
}

/// With the path that each replaced file came from. A copy that has not been edited replaces nothing.
fn replace_files<'a>(base: &Sources, mods: &'a [Mod]) -> Result<(Sources, BTreeMap<&'a str, Document<'a>>), DataError> {
    let (mut sources, mut owners) = (base.clone(), BTreeMap::<_, Document>::new());
    for (name, file) in mods.iter().filter(|it| it.name.is_none()).flat_map(Mod::rule_files) {
        require_edition(file, edition_of(file)?, base.edition())?;
        if known_file(base, name, file)?.text == file.text {
            continue;
        }
        if let Some(other) = owners.insert(name, file).filter(|other| other.text != file.text) {
            return Err(file.error_at(0, format_args!("it clashes with {}, which also replaces all of it", other.name)));
        }
        sources = sources.with_file(name, file.text.to_owned());
    }
    Ok((sources, owners))
}

/// Where a file is that the rules' reader has named.
fn path_of(file: &str, mods: &[Mod], owners: &BTreeMap<&str, Document>) -> String {
    let of_a_patch =
        |(mod_name, name)| Some(format!("{}{name}", mods.iter().find(|it| it.name() == Some(mod_name))?.folder));
    let path = file.split_once('/').and_then(of_a_patch).or(owners.get(file).map(|owner| owner.name.to_owned()));
    path.unwrap_or_else(|| match mods {
        [only] if only.name.is_none() => format!("{}{file}", only.folder),
        _ => format!("the built-in {file}"),
    })
}

/// Creatures and rooms are each spread over several files, and an entry can be patched only in its own.
fn require_the_right_file(sources: &Sources, name: &str, patch: Document) -> Result<(), DataError> {
    let ids_in = |file: Document, list: &str| -> Result<Vec<Spanned<String>>, DataError> {
        let table = super::patch::split(file).0.table()?;
        let entries = table.get_ref().get(list).and_then(|list| list.get_ref().as_array()).into_iter().flatten();
        Ok(entries
            .filter_map(|it| Some(Spanned::new(it.span(), identity(it.get_ref().as_table()?)?.to_owned())))
            .collect())
    };
    // This also refuses any patch that is not TOML, before it is joined to its file.
    patch.table()?;
    for (list, group) in [("creatures", &CREATURE_FILES[..]), ("rooms", &ROOM_FILES)] {
        let others = group.iter().filter(|&&other| other != name && group.contains(&name));
        for other in others.filter_map(|other| sources.get(other)) {
            let theirs = ids_in(other, list)?;
            if let Some(id) = ids_in(patch, list)?.iter().find(|id| theirs.contains(id)) {
                return Err(
                    patch.error(id, format_args!("`{id}` is in {}, so patch it in a file of that name", other.name))
                );
            }
        }
    }
    Ok(())
}

fn require_names_of_their_own(mods: &[Mod]) -> Result<(), DataError> {
    for (place, it) in mods.iter().enumerate() {
        if let Some((_, manifest)) = it.files(|name| name == Mod::MANIFEST).next()
            && let Some(other) = mods[..place].iter().find(|other| other.name == it.name)
        {
            return Err(manifest.error_at(0, format_args!("its name clashes with that of {}", other.folder)));
        }
    }
    Ok(())
}

fn is_edited_art((_, file): &(&str, Document)) -> bool {
    Art::built_in_files().all(|usual| usual.text != file.text)
}

/// Within one mod, a later sheet may draw over an earlier one.
fn require_art_of_their_own(mods: &[Mod]) -> Result<(), DataError> {
    let mut drawn = BTreeMap::new();
    for (owner, it) in mods.iter().enumerate().filter(|_| mods.len() > 1) {
        for (_, file) in it.files(|name| name.starts_with(Mod::ART)).filter(is_edited_art) {
            for (kind, entries) in file.table()?.into_inner() {
                for id in entries.get_ref().as_table().into_iter().flat_map(|entries| entries.keys()) {
                    let place = (owner, file.place(id.span().start));
                    if let Some((_, other)) = drawn.insert(format!("{kind}.{id}"), place).filter(|it| it.0 != owner) {
                        return Err(file
                            .error(id, format_args!("`{kind}.{id}` clashes with what another mod draws at {other}")));
                    }
                }
            }
        }
    }
    Ok(())
}

#[cfg(any(test, feature = "internals"))]
impl Rules {
    /// To be edited, and given to `from_files`.
    pub fn built_in_files() -> Vec<(String, String)> {
        RuleSet::Current.sources().files().map(|(name, text)| (name.to_owned(), text.to_owned())).collect()
    }

    pub fn from_files(files: Vec<(String, String)>) -> Result<Arc<Self>, DataError> {
        Mod::lay_over(&RuleSet::Current.sources(), &[Mod::new("", files)?])
    }
}
