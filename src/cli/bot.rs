use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::options::RunOptions;
use super::result::result_of;
use super::seed_list::SeedList;
use super::story::Narrator;
use super::tally::Tally;
use super::{BATCH, CliError, write_json};
use crate::bot::{Bot, Role, Skill, play_together};
use crate::dungeon::Setup;
use crate::protocol::BotRun;
use crate::rng::Seed;
use crate::rules::{MOST_HEROES, Rules};
use crate::run_file::{Category, Clock, Header, Origin, Recorder, SeedKind};
use crate::sim::World;
use crate::store::StoreError;
use crate::term::printable;
use crate::ui::words::{game_time, grouped};

#[derive(clap::Args)]
pub struct Args {
    /// Numbers, ranges with both ends included, or word seeds
    #[arg(long, value_name = "A..B,...", allow_negative_numbers = true)]
    seeds: SeedList,
    /// novice, expert, or camper (who throws what is ready and otherwise waits)
    #[arg(long, default_value = "expert")]
    skill: Skill,
    /// Fight with blade and roll alone; healing potions are still drunk
    #[arg(long)]
    no_potions: bool,
    /// Brew and use only these pairs
    #[arg(long, value_name = "A+B", value_delimiter = ',', conflicts_with = "no_potions")]
    brews: Vec<String>,
    /// Take a charm of this family whenever one is offered
    #[arg(long, value_name = "ID")]
    family: Option<String>,
    /// Make this percentage of its commands random ones, to shake out faults
    #[arg(long, default_value_t = 0, value_name = "PERCENT", value_parser = clap::value_parser!(i32).range(0..=100))]
    fumble: i32,
    /// Play as this many heroes, from 1 to 4, each with a bot of its own
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MOST_HEROES as i64))]
    party: u8,
    #[command(flatten)]
    run: RunOptions,
    /// Write a run file for each seed into this folder
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

impl Args {
    fn setup(&self, seed: Seed) -> Setup {
        let mut setup = self.run.setup(seed);
        setup.terms.party = self.party;
        setup
    }
}

pub fn run(args: &Args, rules: &Arc<Rules>, out: &mut impl Write) -> Result<(), CliError> {
    let Setup { mode, terms, .. } = args.setup(0.into());
    rules.terms.allow(mode, terms).map_err(CliError::Input)?;
    let refused = |flag: &str, cause: String| CliError::Input(format!("{flag}: {cause}"));
    let brews = args.brews.iter().map(|pair| rules.ids.pair(pair).map_err(|cause| refused("--brews", cause)));
    let family =
        args.family.as_ref().map(|id| rules.charms.family_by_id(id).map_err(|cause| refused("--family", cause)));
    let (brews, family) = (brews.collect::<Result<Vec<_>, _>>()?, family.transpose()?);
    let bot = |seed: &Seed, seat: u8| {
        let bot = Bot::new(dice(seed, seat), args.skill, !args.no_potions).fumbling(args.fumble).playing_for(family);
        let bot = bot.in_role(if seat == 0 { Role::Leader } else { Role::Follower });
        if brews.is_empty() { bot } else { bot.brewing_only(brews.clone()) }
    };
    let bots = |seed: &Seed| (0..args.party).map(|seat| bot(seed, seat)).collect();
    let seeds = args.seeds.by(rules);
    let progress = ProgressBar::new(seeds.len() as u64);
    let mut tally = Tally::default();
    for batch in seeds.chunks(BATCH) {
        let results = batch.par_iter().map(|seed| play(args, rules, seed, bots(seed))).inspect(|_| progress.inc(1));
        let results: Vec<BotRun> = results.collect::<Result<_, _>>()?;
        results.iter().for_each(|played| tally.add(&played.result, &played.story));
        progress.suspend(|| {
            results
                .iter()
                .try_for_each(|played| if args.json { write_json(out, played) } else { write_line(out, played) })?;
            Ok::<(), CliError>(out.flush()?)
        })?;
    }
    progress.finish_and_clear();
    if !args.json {
        tally.write(&args.skill.to_string(), out)?;
    }
    Ok(())
}

/// Each seat has slips and reactions of its own.
fn dice(seed: &Seed, seat: u8) -> Seed {
    let number = seed.to_string().parse().unwrap_or_else(|_| seed.stream("bot", &[]).peek());
    Seed::from(u64::wrapping_add(number, u64::from(seat) << 32))
}

fn play(args: &Args, rules: &Arc<Rules>, seed: &Seed, mut bots: Vec<Bot>) -> Result<BotRun, StoreError> {
    let setup = args.setup(seed.clone());
    let category = Category::new(&setup, Clock::Realtime, 100, SeedKind::Chosen);
    let header = Header { seed: setup.seed.clone(), category, origin: Origin::Bot, started: 0 };
    let mut recording = args.record.as_ref().map(|folder| (folder, Recorder::new(&header, rules)));
    let mut world = World::new(Arc::clone(rules), setup);
    let mut narrator = Narrator::new(world.view());
    play_together(&mut bots, &mut world, |commands, world, events| {
        narrator.note(world.view(), commands.0[0], events);
        if let Some((_, recorder)) = &mut recording {
            recorder.note(commands, world, events, world.view().elapsed().into());
        }
    });
    let file = recording.map(|(folder, mut recorder)| {
        recorder.checkpoint(&world, world.view().elapsed().into());
        keep(folder, &file_name(seed), &recorder.unsaved)
    });
    Ok(BotRun {
        result: result_of(&world),
        story: narrator.finish(world.view()),
        file: file.transpose()?.map(|path| path.display().to_string()),
    })
}

/// A seed can be any text. Where that will not do for a file's name, a checksum keeps it apart from others.
fn file_name(seed: &Seed) -> String {
    let text = seed.to_string();
    let plain = text.replace(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-', "_");
    if plain == text && !text.starts_with('-') {
        text
    } else {
        format!("{}_{:08x}", plain.trim_start_matches('-'), crc32fast::hash(text.as_bytes()))
    }
}

/// As `7.run`, or `7-2.run` if a different run has that name.
fn keep(folder: &Path, seed: &str, bytes: &[u8]) -> Result<PathBuf, StoreError> {
    fs::create_dir_all(folder).map_err(StoreError::with(folder))?;
    let mut path = folder.join(format!("{seed}.run"));
    for count in 2.. {
        if !fs::read(&path).is_ok_and(|other| other != bytes) {
            break;
        }
        path = folder.join(format!("{seed}-{count}.run"));
    }
    fs::write(&path, bytes).map_err(StoreError::with(&path))?;
    Ok(path)
}

fn write_line(out: &mut impl Write, BotRun { result, .. }: &BotRun) -> Result<(), CliError> {
    Ok(writeln!(
        out,
        "seed {:<6} {:>8} {:>8}  {}",
        printable(result.seed_in_words()),
        game_time(result.ticks),
        grouped(result.score),
        printable(&result.in_words())
    )?)
}
