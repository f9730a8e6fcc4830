//! Files that people write for the game.

use std::path::Path;
use std::sync::Arc;

use super::CliError;
use crate::rules::{Document, Rules};
use crate::scenario::Scenario;
use crate::store::{Store, read_text};
use crate::ui::Settings;

pub fn read_scenario(rules: &Arc<Rules>, path: &Path) -> Result<Scenario, CliError> {
    Ok(Scenario::read(Arc::clone(rules), Document { name: &path.display().to_string(), text: &read_text(path)? })?)
}

pub fn read_settings(store: &Store) -> Result<Settings, CliError> {
    Ok(Settings::read(Document { name: &store.settings_path().display().to_string(), text: &store.read_settings()? })?)
}
