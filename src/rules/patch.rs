//! Laying a mod's patch over a rule file. `docs/modding.md` gives the form of one.
//!
//! A patched file is one text: the file, and then each patch behind a line that names it. So a run file carries it like
//! any other, and a place in that text says whose a value is, for errors and for finding clashes.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeArray, DeTable, DeValue};

use super::document::{DataError, Document, PATCH_MARK};
use super::words::suggestion;

/// An entry of a list is known by the first of these keys that it has.
const IDENTITIES: [&str; 3] = ["id", "kind", "boss"];

type Value<'a> = Spanned<DeValue<'a>>;

pub fn with_patch(file: &str, patch: Document) -> String {
    format!("{file}\n{PATCH_MARK}{}\n{}", patch.name, patch.text)
}

/// The file itself, and where the text of each patch lies.
pub fn split(file: Document) -> (Document, Vec<Range<usize>>) {
    let marks = Vec::from_iter(file.text.match_indices(&format!("\n{PATCH_MARK}")).map(|(at, _)| at + 1));
    let ends = marks.iter().skip(1).copied().chain([file.text.len()]);
    let text_after =
        |(&mark, end): (&usize, usize)| file.text[mark..end].find('\n').map_or(end, |it| mark + it + 1)..end;
    let own = &file.text[..marks.first().copied().unwrap_or(file.text.len())];
    (Document { text: own, ..file }, marks.iter().zip(ends).map(text_after).collect())
}

/// Applies the patches of a file, as `split` has found them, to its own table.
pub fn apply<'a>(file: Document<'a>, patches: &[Range<usize>], table: &mut DeTable<'a>) -> Result<(), DataError> {
    for range in patches {
        let refuse = |error: toml::de::Error| {
            file.error_at(range.start + error.span().map_or(0, |it| it.start), error.message())
        };
        let mut patch = moved(DeTable::parse(&file.text[range.clone()]).map_err(refuse)?.into_inner(), range.start);
        patch.remove("edition");
        Patcher { file, earlier: patches[0].start..range.start }.merge_tables(table, patch, true)?;
    }
    Ok(())
}

/// With every place in it so much further on.
fn moved(table: DeTable, by: usize) -> DeTable {
    fn shifted<T>(one: Spanned<T>, by: usize, change: impl FnOnce(T) -> T) -> Spanned<T> {
        Spanned::new(one.span().start + by..one.span().end + by, change(one.into_inner()))
    }
    fn moved_value(value: Value, by: usize) -> Value {
        shifted(value, by, |value| match value {
            DeValue::Table(table) => DeValue::Table(moved(table, by)),
            DeValue::Array(items) => DeValue::Array(items.into_iter().map(|item| moved_value(item, by)).collect()),
            plain => plain,
        })
    }
    table.into_iter().map(|(key, value)| (shifted(key, by, |key| key), moved_value(value, by))).collect()
}

struct Patcher<'a> {
    file: Document<'a>,
    /// Where the other mods' patches lie.
    earlier: Range<usize>,
}

impl<'a> Patcher<'a> {
    fn merge_tables(&self, table: &mut DeTable<'a>, patch: DeTable<'a>, is_the_top: bool) -> Result<(), DataError> {
        for (key, new) in patch {
            let own = table.keys().find(|own| own.get_ref().eq_ignore_ascii_case(key.get_ref())).cloned();
            match own.and_then(|own| table.remove_entry(&own)) {
                Some((_, old)) if is_a_removal(&new) => self.require_no_clash(&old, &new, key.get_ref())?,
                Some((own, mut old)) => {
                    self.merge(&mut old, new, key.get_ref(), is_the_top)?;
                    table.insert(own, old);
                }
                None if is_a_removal(&new) => {
                    return Err(self.file.error(&key, format_args!("there is no `{key}` to remove")));
                }
                None => _ = table.insert(key, only(&new, "add").or(only(&new, "set")).cloned().unwrap_or(new)),
            }
        }
        Ok(())
    }

    fn merge(&self, old: &mut Value<'a>, new: Value<'a>, key: &str, is_the_top: bool) -> Result<(), DataError> {
        if let Some(whole) = only(&new, "set") {
            return self.replace(old, whole.clone(), key);
        }
        let is_by_entry = |item: &Value| item.get_ref().as_table().is_some_and(|it| is_the_top || names_an_entry(it));
        match (old.get_mut(), new.get_ref(), only(&new, "add").map(Spanned::get_ref)) {
            (DeValue::Array(list), _, Some(DeValue::Array(more))) => more.iter().for_each(|it| list.push(it.clone())),
            (DeValue::Table(table), DeValue::Table(patch), _) => self.merge_tables(table, patch.clone(), false)?,
            (DeValue::Array(list), DeValue::Array(entries), _)
                if !entries.is_empty() && entries.iter().all(is_by_entry) =>
            {
                entries.iter().try_for_each(|entry| self.merge_entry(list, entry.clone()))?;
            }
            _ => self.replace(old, new, key)?,
        }
        Ok(())
    }

    fn merge_entry(&self, list: &mut DeArray<'a>, entry: Value<'a>) -> Result<(), DataError> {
        let Some(mut patch) = entry.get_ref().as_table().cloned() else { return Ok(()) };
        let place = match patch.remove("entry") {
            Some(name) => {
                Some(place_of(list, name.get_ref()).ok_or_else(|| self.file.error(&name, "there is no such entry"))?)
            }
            None => list.iter().position(|old| old.get_ref().as_table().is_some_and(|old| is_the_same(old, &patch))),
        };
        match place {
            Some(place) if is_a_removal(&entry) => {
                self.require_no_clash(&list[place], &entry, "remove")?;
                *list =
                    list.iter().enumerate().filter(|&(other, _)| other != place).map(|(_, it)| it.clone()).collect();
            }
            Some(place) => {
                if let DeValue::Table(old) = list.as_mut()[place].get_mut() {
                    self.merge_tables(old, patch, false)?;
                }
            }
            None if is_a_removal(&entry) => return Err(self.file.error(&entry, "there is no such entry to remove")),
            None => {
                self.require_a_name(list, &entry)?;
                list.push(entry);
            }
        }
        Ok(())
    }

    /// One with no name, where the others have, was meant as a patch and has a slip in its id.
    fn require_a_name(&self, list: &DeArray, entry: &Value) -> Result<(), DataError> {
        fn text<'v>(entry: &'v Value, key: &str) -> Option<&'v str> {
            entry.get_ref().as_table()?.get(key)?.get_ref().as_str()
        }
        let named = Vec::from_iter(list.iter().filter_map(|it| text(it, "name").and(text(it, "id"))));
        match (text(entry, "id"), text(entry, "name")) {
            (Some(id), None) if !named.is_empty() && named.len() == list.len() => {
                let hint = suggestion(id, &named);
                Err(self
                    .file
                    .error(entry, format_args!("a new entry needs a `name`, and there is no `{id}` to patch{hint}")))
            }
            _ => Ok(()),
        }
    }

    /// To say again what is already so changes nothing, and so clashes with nothing.
    fn replace(&self, old: &mut Value<'a>, new: Value<'a>, key: &str) -> Result<(), DataError> {
        if !are_equal(old.get_ref(), new.get_ref()) {
            self.require_no_clash(old, &new, key)?;
            *old = new;
        }
        Ok(())
    }

    fn require_no_clash(&self, old: &Value, new: &Value, key: &str) -> Result<(), DataError> {
        let Some(other) = self.place_of_another_s(old) else { return Ok(()) };
        Err(self
            .file
            .error(new, format_args!("`{key}` clashes with what another mod sets at {}", self.file.place(other))))
    }

    fn place_of_another_s(&self, value: &Value) -> Option<usize> {
        Some(value.span().start).filter(|start| self.earlier.contains(start)).or_else(|| match value.get_ref() {
            DeValue::Table(table) => table.values().find_map(|inner| self.place_of_another_s(inner)),
            DeValue::Array(items) => items.iter().find_map(|inner| self.place_of_another_s(inner)),
            _ => None,
        })
    }
}

/// The value of a table that has this one key.
fn only<'v, 'a>(value: &'v Value<'a>, key: &str) -> Option<&'v Value<'a>> {
    value.get_ref().as_table().filter(|table| table.len() == 1)?.get(key)
}

fn is_a_removal(value: &Value) -> bool {
    value.get_ref().get("remove").is_some_and(|it| it.get_ref().as_bool() == Some(true))
}

fn names_an_entry(entry: &DeTable) -> bool {
    entry.contains_key("entry") || identity(entry).is_some()
}

pub fn identity<'t>(entry: &'t DeTable) -> Option<&'t str> {
    IDENTITIES.iter().find_map(|&key| entry.get(key))?.get_ref().as_str()
}

fn is_the_same(a: &DeTable, b: &DeTable) -> bool {
    identity(a).zip(identity(b)).is_some_and(|(a, b)| a.trim().eq_ignore_ascii_case(b.trim()))
}

/// By its number from 1, or by a `name` that it has, or that one of its `pairs` has.
fn place_of(list: &DeArray, entry: &DeValue) -> Option<usize> {
    fn is_named(one: &Value, wanted: &str) -> bool {
        let field = |key| one.get_ref().get(key).map(Spanned::get_ref);
        field("name").and_then(DeValue::as_str).is_some_and(|name| name.eq_ignore_ascii_case(wanted))
            || field("pairs").and_then(DeValue::as_array).is_some_and(|all| all.iter().any(|it| is_named(it, wanted)))
    }
    match entry {
        DeValue::Integer(number) => number.as_str().parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < list.len()),
        name => list.iter().position(|one| name.as_str().is_some_and(|name| is_named(one, name))),
    }
}

fn are_equal(a: &DeValue, b: &DeValue) -> bool {
    let both = |a: &Value, b: &Value| are_equal(a.get_ref(), b.get_ref());
    match (a, b) {
        (DeValue::Table(a), DeValue::Table(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| both(a, b)))
        }
        (DeValue::Array(a), DeValue::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| both(a, b)),
        (DeValue::String(a), DeValue::String(b)) => a == b,
        (DeValue::Integer(a), DeValue::Integer(b)) => (a.as_str(), a.radix()) == (b.as_str(), b.radix()),
        (DeValue::Boolean(a), DeValue::Boolean(b)) => a == b,
        _ => false,
    }
}
