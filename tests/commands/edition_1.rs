//! Runs and dungeons of engine edition 1 come out as they did in the first release. `tests/edition_1/README.md` gives
//! the format. The run files are put together here, byte by byte, so that no change to the game can move both sides.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

use super::Desk;

const RUNS: &str = include_str!("../edition_1/runs.jsonl");
const RECORDS: &[u8] = include_bytes!("../edition_1/records.bin");
const PATCHES: &str = include_str!("../edition_1/patches.toml");
const SEEDS: &str = include_str!("../edition_1/seeds.tsv");

/// In the order that a run file has them.
const RULE_FILES: &str =
    "combat statuses potions terrain creatures bosses variants charms rooms levels undead crypts catacombs";

#[derive(Deserialize)]
struct Run {
    name: String,
    patches: Vec<String>,
    header: Value,
    /// Its start and end in `RECORDS`.
    records: [usize; 2],
    /// Fields of `verify --json`.
    expected: Map<String, Value>,
}

/// The first release's rules with some patches applied, as a run file carries them.
fn packed_rules(patches: &[String]) -> Vec<u8> {
    let read = |stem| {
        let path = format!("{}/tests/format_1/home/data/{stem}.toml", env!("CARGO_MANIFEST_DIR"));
        (format!("{stem}.toml"), fs::read_to_string(path).unwrap())
    };
    let mut files: Vec<(String, String)> = RULE_FILES.split(' ').map(read).collect();
    let edits: BTreeMap<String, Vec<[String; 3]>> = toml::from_str(PATCHES).unwrap();
    for [file, old, new] in patches.iter().flat_map(|patch| &edits[patch]) {
        let (_, text) = files.iter_mut().find(|(name, _)| name == file).unwrap();
        assert!(text.contains(old), "{patches:?}: {file} has no {old:?}");
        *text = text.replace(old, new);
    }
    compress_to_vec(&postcard::to_allocvec(&files).unwrap(), 1)
}

fn run_file(run: &Run, rules: &[u8]) -> Vec<u8> {
    let (format, edition) = (1_u16, 1_u32);
    let opening = postcard::to_allocvec(&(edition, run.header.to_string(), rules)).unwrap();
    let mut file = [&b"CROWFOOT"[..], &format.to_le_bytes()].concat();
    let mut checksum = crc32fast::Hasher::new();
    let mut append = |length: &[u8], payload: &[u8]| {
        checksum.update(payload);
        file.extend([length, payload, &checksum.clone().finalize().to_le_bytes()].concat());
    };
    append(&(opening.len() as u32).to_le_bytes(), &opening);

    let records = decompress_to_vec(&RECORDS[run.records[0]..run.records[1]]).unwrap();
    let mut rest = &records[..];
    while let Some((&length, after)) = rest.split_first() {
        let payload;
        (payload, rest) = after.split_at(length.into());
        append(&[length, !length], payload);
    }
    file
}

fn difference(run: &Run, proof: &Value) -> Option<String> {
    if let Some(error) = proof["error"].as_str() {
        return Some(error.to_owned());
    }
    let (field, then) = run.expected.iter().find(|&(field, then)| proof[field] != *then)?;
    Some(format!("`{field}` was {then} and is now {}", proof[field]))
}

#[test]
fn each_run_comes_out_as_recorded() {
    let desk = Desk::new();
    let runs: Vec<Run> = RUNS.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let rule_sets: BTreeSet<&Vec<String>> = runs.iter().map(|run| &run.patches).collect();
    let rules: BTreeMap<_, _> = rule_sets.into_par_iter().map(|patches| (patches, packed_rules(patches))).collect();
    // One process for each run, so that a panic is put down to the run that caused it.
    let check = |run: &Run| {
        let file = format!("{}.run", run.name);
        fs::write(desk.0.path().join(&file), run_file(run, &rules[&run.patches])).unwrap();
        let (code, out, err) = desk.run(&["verify", &file, "--json"]);
        let cause = match serde_json::from_str(&out) {
            Ok(proof) => difference(run, &proof)?,
            Err(_) => format!("exit status {code}: {}", err.trim()),
        };
        Some(format!("{file} {:?}: {cause}", run.patches))
    };
    let failures: Vec<String> = runs.par_iter().with_max_len(1).filter_map(check).collect();
    assert!(
        failures.is_empty(),
        "{} of {} runs differ. The files are kept in {}.\n{}",
        failures.len(),
        runs.len(),
        desk.0.keep().display(),
        failures.join("\n")
    );
}

#[test]
fn each_seed_holds_the_dungeon_it_did() {
    let desk = Desk::new();
    let seeds: Vec<(&str, &str)> = SEEDS.lines().map(|line| line.split_once('\t').unwrap()).collect();
    let differs = |&&(arguments, then): &&(&str, &str)| {
        let digest = Sha256::digest(desk.output(&format!("--rules 1 seed {arguments} --json")));
        digest.iter().map(|byte| format!("{byte:02x}")).collect::<String>() != then
    };
    let changed: Vec<&str> = seeds.par_iter().filter(differs).map(|&(arguments, _)| arguments).collect();
    assert!(changed.is_empty(), "{} of {} seeds differ:\n{}", changed.len(), seeds.len(), changed.join("\n"));
}
