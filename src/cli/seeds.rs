use std::io::Write;

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::options::RunOptions;
use super::seed_list::SeedList;
use super::{CliError, write_json};
use crate::dungeon::{Route, Search, Wish};
use crate::protocol::FoundSeed;
use crate::rng::Seed;
use crate::rules::Rules;
use crate::term::printable;

const SHORTEST: &str = "shortest";
const USUAL_SHORTEST: usize = 10;
/// Finds are printed after each so many seeds.
const BATCH: usize = 512;

#[derive(clap::Args)]
#[command(mut_arg("catacombs", |arg| arg.hide(true)))]
pub struct Args {
    /// region=ID, boss=ID, ingredient=ID, catalyst=ID, charm=ID or way=ROOMS, each with @N for "by level N"; or
    /// shortest. One route must meet them all
    #[arg(long, required = true, num_args = 1.., value_name = "WISH", value_delimiter = ',')]
    find: Vec<String>,
    /// Numbers, ranges with both ends included, or word seeds
    #[arg(long, value_name = "A..B,...", default_value = "1..10000", allow_negative_numbers = true)]
    seeds: SeedList,
    /// Stop at this many [default: all, or the 10 shortest]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    #[command(flatten)]
    run: RunOptions,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, rules: &Rules, out: &mut impl Write) -> Result<(), CliError> {
    args.run.check(rules)?;
    if args.run.catacombs {
        return Err(CliError::Input("only a run has routes to search, and not the Catacombs".to_owned()));
    }
    let (order, wishes): (Vec<_>, Vec<_>) = args.find.iter().partition(|it| it.trim().eq_ignore_ascii_case(SHORTEST));
    let wishes = wishes.iter().map(|text| Wish::parse(rules, text)).collect::<Result<_, _>>();
    let search = Search { rules, wishes: wishes.map_err(|cause| CliError::Input(format!("--find: {cause}")))? };
    let (seeds, sorts) = (args.seeds.by(rules), !order.is_empty());
    let limit = args.limit.unwrap_or(if sorts { USUAL_SHORTEST } else { usize::MAX });

    let (progress, mut found, mut printed) = (ProgressBar::new(seeds.len() as u64), Vec::new(), 0);
    for batch in seeds.chunks(BATCH) {
        found.par_extend(
            batch.par_iter().filter_map(|seed| Some((seed, search.route_in(args.run.setup(seed.clone()))?))),
        );
        progress.inc(batch.len() as u64);
        if sorts {
            found.sort_by_key(|(_, route)| route.rooms);
        }
        found.truncate(limit - printed);
        if !sorts {
            printed += found.len();
            progress.suspend(|| print(std::mem::take(&mut found), rules, args.json, out))?;
        }
        if printed == limit {
            break;
        }
    }
    progress.finish_and_clear();
    if printed + found.len() == 0 && !args.json {
        writeln!(out, "None of the {} seeds has all that on one route.", seeds.len())?;
    }
    print(found, rules, args.json, out)
}

fn print(found: Vec<(&Seed, Route)>, rules: &Rules, as_json: bool, out: &mut impl Write) -> Result<(), CliError> {
    for (seed, Route { regions, bosses, rooms }) in found {
        let found = FoundSeed {
            seed: seed.to_string(),
            route: regions.iter().map(|&region| rules.descent[region].id.get_ref().as_str()).collect(),
            bosses: bosses.iter().map(|&boss| rules.bestiary.id(boss)).collect(),
            rooms,
        };
        if as_json {
            write_json(out, &found)?;
        } else {
            writeln!(out, "seed {:<8} {rooms} rooms by {}", printable(&found.seed), found.route.join(" > "))?;
        }
    }
    Ok(out.flush()?)
}
