//! A rule set's fingerprint, which keeps its records apart from those of any other.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};
use toml::de::{DeTable, DeValue};

use super::text::is_only_shown;

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn add(hash: &mut Sha256, part: &str) {
    hash.update((part.len() as u64).to_le_bytes());
    hash.update(part);
}

/// SHA-256 over each file's name and text, whatever its line ends.
pub fn of_text<'a>(files: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let mut hash = Sha256::new();
    for part in files.flat_map(|(name, text)| [name, text]) {
        add(&mut hash, &part.replace('\r', ""));
    }
    hex(&hash.finalize())
}

/// SHA-256 over the values that play depends on. Comments, layout, the order of keys, art and prose do not count.
#[derive(Default)]
pub struct OfValues(BTreeMap<String, [u8; 32]>);

impl OfValues {
    pub fn add_file(&mut self, name: &str, table: &DeTable) {
        let mut hash = Sha256::new();
        add_table(&mut hash, name, table);
        self.0.insert(name.to_owned(), hash.finalize().into());
    }

    pub fn finish(self) -> String {
        let mut hash = Sha256::new();
        for (name, digest) in self.0 {
            add(&mut hash, &name);
            hash.update(digest);
        }
        hex(&hash.finalize())
    }
}

fn add_table(hash: &mut Sha256, file: &str, table: &DeTable) {
    let mut entries: Vec<_> = table.iter().filter(|(key, _)| !is_only_shown(file, key.get_ref())).collect();
    entries.sort_by_key(|&(key, _)| key);
    hash.update("{");
    for (key, value) in entries {
        hash.update("=");
        add(hash, key.get_ref());
        add_value(hash, file, value.get_ref());
    }
    hash.update("}");
}

fn add_value(hash: &mut Sha256, file: &str, value: &DeValue) {
    match value {
        DeValue::Table(table) => add_table(hash, file, table),
        DeValue::Array(items) => {
            hash.update("[");
            for item in items {
                add_value(hash, file, item.get_ref());
            }
            hash.update("]");
        }
        DeValue::String(text) => {
            hash.update("'");
            add(hash, &text.replace('\r', ""));
        }
        DeValue::Integer(number) => {
            hash.update("#");
            hash.update(i128::from_str_radix(number.as_str(), number.radix()).unwrap_or(i128::MAX).to_le_bytes());
        }
        DeValue::Boolean(is_so) => hash.update(if *is_so { "t" } else { "f" }),
        // No rule is either, so the file is about to be refused.
        DeValue::Float(_) | DeValue::Datetime(_) => hash.update("?"),
    }
}
