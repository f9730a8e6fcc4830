//! Crowfoot, an action roguelike for the terminal.
//!
//! The command line and its file formats are the public interface. This library exports only the program's entry, and
//! [`testing`] for snapshot tests. `docs/architecture.md` gives the order of the modules.

// The lobby is part of a session, but only the server opens one.
#![cfg_attr(not(server), allow(dead_code, unused_imports))]

mod bot;
mod cli;
mod dungeon;
mod grid;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod local;
mod protocol;
mod rng;
mod rules;
mod run_file;
mod scenario;
mod session;
mod sim;
#[cfg(server)]
mod ssh;
mod store;
mod term;
pub mod testing;
mod ui;

pub use cli::main;

/// Compares text with the file of that name in `snapshots/`.
#[cfg(test)]
fn snapshot(name: &str, text: &str) {
    insta::with_settings!({ snapshot_path => "../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}
