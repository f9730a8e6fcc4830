//! Crowfoot, an action roguelike for the terminal.
//!
//! The command line and its file formats are the public interface; this library exports only the program's entry.
//! `docs/architecture.md` gives the order of the modules.

mod bot;
mod cli;
mod dungeon;
mod grid;
mod local;
mod rng;
mod rules;
mod scenario;
mod session;
mod sim;
mod term;
mod ui;

pub use cli::main;
