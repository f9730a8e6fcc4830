//! Parses and checks today's rules and art, and packs them for the game to start from. A mistake in `data/` stops the
//! build, with its file and line.

// Only the readers of these modules are used here.
#![allow(dead_code, unused_imports)]

#[path = "src/grid/mod.rs"]
mod grid;
#[path = "src/rng.rs"]
mod rng;
#[path = "src/rules/mod.rs"]
mod rules;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use rules::art::{Art, Sheet};
use rules::{Checks, Rules, Sources};

fn main() {
    // A change to a module or to the data changes this script, which is reason enough for Cargo to run it again.
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-cfg=is_packed");
    if env::var_os("CARGO_FEATURE_SERVER").is_some() && env::var_os("CARGO_CFG_UNIX").is_some() {
        println!("cargo::rustc-cfg=server");
    }
    if let Err(error) = pack() {
        println!("cargo::error={error}");
    }
}

fn pack() -> Result<(), Box<dyn Error>> {
    let in_data = |error| format!("data/{error}");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("Cargo sets OUT_DIR")?);
    let rules = Rules::read(Sources::default(), Checks::All).map_err(in_data)?;
    for (name, bytes) in rules.packed().into_iter().chain([("sources", rules.sources().compressed(9))]) {
        fs::write(out.join(name), bytes)?;
    }
    fs::create_dir_all(out.join("art"))?;
    for file in Art::built_in_files() {
        let sheet = Sheet::read(file).map_err(in_data)?;
        fs::write(out.join(file.name).with_extension(""), borsh::to_vec(&sheet)?)?;
    }
    Ok(())
}
