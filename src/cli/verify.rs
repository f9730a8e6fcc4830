use std::io::Write;
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::flags::flags;
use super::options::now;
use super::result::result_of_file;
use super::{BATCH, CliError, complain, write_json};
use crate::protocol::{Input, Proof};
use crate::rules::Ticks;
use crate::run_file::{Millis, Origin, Pause, Resume, Slowdown, Timeline, Verified};
use crate::store::{StoreError, date, read_run};
use crate::term::printable;
use crate::ui::words::{game_time, grouped};

const UNSIGNED: &str = "Its moves are legal. Its date, times and input are only its own word, and anyone can write such \
                        a file. Only a server's signature proves more.";
const SIGNED: &str = "Its moves are legal. Its names, date and times are the word of whoever holds that key, so compare \
                      it with the server's. No signature shows that a person pressed the keys.";

#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Fail any file that this key has not signed. A server prints its own as it starts
    #[arg(long, value_name = "FINGERPRINT", value_parser = fingerprint)]
    signer: Option<String>,
}

/// With or without its `SHA256:` and its padding.
fn fingerprint(text: &str) -> Result<String, &'static str> {
    let digest = text.trim().trim_start_matches("SHA256:").trim_end_matches('=');
    let parsed = format!("SHA256:{digest}").parse::<ssh_key::Fingerprint>();
    parsed.map(|it| it.to_string()).map_err(|_| "a fingerprint is `SHA256:` and 43 more characters")
}

pub fn verified(path: &Path) -> Result<Verified, StoreError> {
    Verified::new(read_run(path)?).map_err(StoreError::with(path))
}

fn prove(path: &Path, signer: Option<&str>) -> Result<Proof, StoreError> {
    let run = verified(path)?;
    match (signer, run.file.signed_by.as_deref()) {
        (Some(_), None) => return Err(StoreError::with(path)("it has no valid signature")),
        (Some(wanted), Some(found)) if wanted != found => {
            return Err(StoreError::with(path)(format!("it is signed by another key, {found}")));
        }
        _ => {}
    }
    let result = result_of_file(path, &run);
    let timeline = run.file.timeline();
    let flags = flags(&run, &timeline, now());
    let Verified { file, world, times } = run;
    let input = match file.carried_on_from.unwrap_or(file.header.origin) {
        Origin::Bot | Origin::Agent if file.carried_on_from.is_none() => Input::Program,
        Origin::Local | Origin::Hosted if times.stood_in.iter().all(|time| time.0 == 0) => Input::Person,
        _ => Input::Mixed,
    };
    Ok(Proof {
        file: path.display().to_string(),
        valid: true,
        origin: file.header.origin,
        carried_on_from: file.carried_on_from,
        official: file.rules.are_official(),
        rules: file.rules.fingerprint(),
        result,
        category: file.header.category,
        time_ms: times.ranked(world.view()),
        paused_ms: times.paused,
        wall_ms: times.wall,
        stand_in_ms: times.stood_in[..file.header.category.terms.party.into()].iter().map(|&it| it.into()).collect(),
        players: file.names.clone(),
        signed_by: file.signed_by.clone(),
        splits_ms: times.splits,
        resumes: times.resumes,
        torn_bytes: file.torn_bytes,
        started: (file.header.started != 0).then(|| date(file.header.started, "%Y-%m-%dT%H:%M:%SZ")),
        input,
        timeline,
        flags,
        proves: if file.signed_by.is_some() { SIGNED } else { UNSIGNED },
    })
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<(), CliError> {
    let progress = ProgressBar::new(args.files.len() as u64);
    let mut all_valid = true;
    for batch in args.files.chunks(BATCH) {
        let prove = |path: &PathBuf| prove(path, args.signer.as_deref());
        let proofs: Vec<_> = match batch {
            // It has no need to start threads.
            [path] => vec![prove(path)],
            _ => batch.par_iter().map(prove).inspect(|_| progress.inc(1)).collect(),
        };
        all_valid &= proofs.iter().all(Result::is_ok);
        let reported = progress.suspend(|| proofs.iter().try_for_each(|proof| report(out, proof, args.json)));
        // A closed pipe is no failure, and must not hide one.
        reported.map_err(|error| if all_valid { error } else { CliError::AlreadyReported })?;
    }
    progress.finish_and_clear();
    if all_valid { Ok(()) } else { Err(CliError::AlreadyReported) }
}

fn report(out: &mut impl Write, proof: &Result<Proof, StoreError>, as_json: bool) -> Result<(), CliError> {
    match proof {
        Ok(proof) if as_json => write_json(out, proof)?,
        Ok(proof) => describe(out, proof)?,
        Err(error) => {
            complain("error", &error.to_string());
            if as_json {
                write_json(out, &Proof::refusal(error.path.display().to_string(), &error.cause))?;
            }
        }
    }
    Ok(out.flush()?)
}

fn describe(out: &mut impl Write, proof: &Proof) -> std::io::Result<()> {
    let (result, time) = (&proof.result, |time: Millis| game_time(time.tenths()));
    let splits: Vec<String> = proof.splits_ms.iter().copied().map(time).collect();
    writeln!(
        out,
        "{}: valid, {} rules",
        printable(&proof.file),
        if proof.official { "official" } else { "NOT official" }
    )?;
    if proof.torn_bytes > 0 && proof.result.outcome != "unfinished" {
        writeln!(out, "  What follows its end is no valid signature, and is left out.")?;
    } else if proof.torn_bytes > 0 {
        writeln!(out, "  It was cut off in the middle of its last record, which is left out.")?;
    }
    match proof.resumes {
        0 => {}
        1 => writeln!(out, "  It was left and resumed once.")?,
        count => writeln!(out, "  It was left and resumed {count} times.")?,
    }
    if let Some(origin) = proof.carried_on_from {
        writeln!(out, "  It began as a {origin} run and was carried on elsewhere, so it counts as practice.")?;
    }
    for (hero, &held) in (1..).zip(&proof.stand_in_ms).filter(|(_, held)| held.0 > 0) {
        writeln!(out, "  The bot held seat {hero} for {}.", time(held))?;
    }
    if !proof.players.is_empty() {
        writeln!(out, "  played by {}", proof.players.join(", "))?;
        writeln!(out, "  signed by {}", proof.signed_by.as_deref().unwrap_or("nobody, so that proves nothing"))?;
    }
    writeln!(out, "  seed      {} ({})", printable(result.seed_in_words()), proof.category.seed_kind)?;
    writeln!(out, "  category  {}; origin {}", proof.category, proof.origin)?;
    writeln!(out, "  began     {}", proof.started.as_deref().unwrap_or("it does not say when"))?;
    let input = match proof.input {
        Input::Person => "a person's path: keys in a terminal",
        Input::Program => "a program's path: the bot or `crowfoot agent`",
        Input::Mixed => "a person's path, and in part a program's or another run's",
    };
    writeln!(out, "  input     {input}")?;
    writeln!(out, "  outcome   {}", printable(&result.in_words()))?;
    writeln!(
        out,
        "  time      {} ({} ticks, {} paused; wall clock {})",
        time(proof.time_ms),
        result.ticks.0,
        time(proof.paused_ms),
        time(proof.wall_ms)
    )?;
    writeln!(out, "  splits    {}", if splits.is_empty() { "none".to_owned() } else { splits.join("  ") })?;
    writeln!(out, "  score     {}", grouped(result.score))?;
    writeln!(out, "  hash      {}", result.hash)?;
    describe_the_timeline(out, &proof.timeline)?;
    proof.flags.iter().try_for_each(|flag| writeln!(out, "  FLAG      {}", flag.says))?;
    writeln!(out, "  {}", proof.proves)
}

fn describe_the_timeline(out: &mut impl Write, timeline: &Timeline) -> std::io::Result<()> {
    let time = |time: Millis| game_time(time.tenths());
    let at = |tick: Ticks| format!("tick {} ({})", tick.0, time(tick.into()));
    let pause = |&Pause { tick, ms }: &Pause| (tick, format!("paused    at {}, for {}", at(tick), time(ms)));
    let resume = |&Resume { tick, ms }: &Resume| {
        let away = ms.map_or("a time that it does not record".to_owned(), time);
        (tick, format!("resumed   at {}, after {away} away", at(tick)))
    };
    let slowdown = |&Slowdown { tick, until, ms, expected_ms }: &Slowdown| {
        (tick, format!("slow      ticks {} to {} took {}, and not {}", tick.0, until.0, time(ms), time(expected_ms)))
    };
    let stops = timeline.resumed.iter().map(resume).chain(timeline.pauses.iter().map(pause));
    let mut lines = Vec::from_iter(stops.chain(timeline.slowdowns.iter().map(slowdown)));
    lines.sort_by_key(|&(tick, _)| tick);
    lines.iter().try_for_each(|(_, line)| writeln!(out, "  {line}"))
}
