use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use super::options::{PlayOptions, store, usual_options};
use super::{CliError, play, write_json};
use crate::rules::{Arrangement, BELT_SLOTS, MOST_SOCKETS, Rules};
use crate::scenario::{Practice, Target};
use crate::session::{Launch, LaunchError, NamedRun, Options};
use crate::sim::Outfit;
use crate::store::BossTime;
use crate::term::{Depth, printable};
use crate::ui::words::game_time;

const MOST_CHARMS: usize = 100;

#[derive(clap::Args)]
pub struct Args {
    /// Without one, the lowest number that has the place
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<String>,
    /// Begin as this run file came there, with all that it held
    #[arg(long, value_name = "FILE", conflicts_with = "Build")]
    #[arg(conflicts_with_all = ["seed", "catacombs", "difficulty", "start", "heat", "endless", "apothecary"])]
    from: Option<PathBuf>,
    #[command(flatten)]
    place: Place,
    #[command(flatten)]
    build: Build,
    #[command(flatten)]
    play: PlayOptions,
    /// Only list your best time against each boss
    #[arg(long, conflicts_with_all = ["seed", "from", "Place", "Build"])]
    times: bool,
    /// List them as one JSON object a line
    #[arg(long, requires = "times")]
    json: bool,
}

#[derive(clap::Args)]
struct Place {
    /// With no room or boss, all of this level [default: the first that fits]
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Which stairway's level, by the id of its region
    #[arg(long, value_name = "ID")]
    region: Option<String>,
    /// A room's number as `seed` lists it, a kind such as boss or vault, or the id of its drawing
    #[arg(long)]
    room: Option<String>,
    /// The first room that has this boss, or any other enemy
    #[arg(long, visible_alias = "enemy", value_name = "ID")]
    boss: Option<String>,
}

// Whatever is left out is what the way there would have given.
#[derive(clap::Args)]
struct Build {
    /// Up to four potions, such as "small_bomb fire air,coating cold cold"
    #[arg(long, value_name = "POTION,...")]
    belt: Option<String>,
    /// Besides the starting pair and those on the belt; or all, or none
    #[arg(long, value_name = "ID,...")]
    ingredients: Option<String>,
    /// Or none
    #[arg(long, value_name = "ID,...")]
    charms: Option<String>,
    /// Slot by slot, with + between two in one slot, such as "chalk+lead,,needle"; or none
    #[arg(long, value_name = "ID,...")]
    catalysts: Option<String>,
    /// How many healing potions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(0..=9))]
    healing: Option<i32>,
    /// Hold the orb
    #[arg(long)]
    orb: bool,
}

pub fn run(args: &Args, rules: &Arc<Rules>, color: Option<Depth>, out: &mut impl Write) -> Result<(), CliError> {
    if args.times {
        return list(store()?.profile()?.boss_times, rules, args.json, out);
    }
    let (practice, options) = args.plan(rules, usual_options(Some(&store()?))?)?;
    play::open(rules, Launch::Practice(Box::new(practice)), options, color, None)
}

impl Args {
    fn plan(&self, rules: &Arc<Rules>, mut usual: Options) -> Result<(Practice, Options), CliError> {
        if let Some(path) = &self.from {
            let run = NamedRun::read(path.clone())?;
            usual.adopt(&run.file.header);
            return Ok((run.practice_of(&self.place.target(&run.file.rules)?)?, self.play.over(usual)));
        }
        let (options, target, outfit) = (self.play.over(usual), self.place.target(rules)?, self.build.outfit(rules)?);
        let setup = options.setup(rules.typed_seed(self.seed.as_deref().unwrap_or("1").parse()?));
        rules.terms.allow(setup.mode, setup.terms).map_err(CliError::Input)?;
        let practice = match self.seed {
            Some(_) => Practice::of_a_seed(rules, setup, &target, &outfit),
            None => Practice::of_any_seed(rules, &setup, &target, &outfit),
        };
        Ok((practice.map_err(LaunchError::NoSuchPlace)?, options))
    }
}

/// Reads a flag's value, if it was given, and names the flag in any error.
fn flag<T>(name: &str, text: &Option<String>, read: impl Fn(&str) -> Result<T, String>) -> Result<Option<T>, CliError> {
    text.as_deref().map(read).transpose().map_err(|cause| CliError::Input(format!("--{name}: {cause}")))
}

fn items(text: &str, separator: char) -> impl Iterator<Item = &str> {
    text.split(separator).map(str::trim).filter(|item| !item.is_empty() && !item.eq_ignore_ascii_case("none"))
}

/// One value for each slot, of which any may be left empty.
fn by_slot<T: Default>(text: &str, read: impl Fn(&str) -> Result<T, String>) -> Result<[T; BELT_SLOTS], String> {
    let mut slots = text.trim().trim_end_matches(',').split(',').map(read).collect::<Result<Vec<T>, _>>()?;
    slots.resize_with(slots.len().max(BELT_SLOTS), T::default);
    slots.try_into().map_err(|_| format!("the belt has {BELT_SLOTS} slots"))
}

impl Place {
    fn target(&self, rules: &Rules) -> Result<Target, CliError> {
        Ok(Target {
            level: self.level,
            region: flag("region", &self.region, |id| rules.descent.region_by_id(id))?,
            room: self.room.clone(),
            enemy: flag("boss", &self.boss, |id| rules.bestiary.enemy(id))?,
        })
    }
}

impl Build {
    fn outfit(&self, rules: &Rules) -> Result<Outfit, CliError> {
        let potion = |slot: &str| items(slot, ',').next().map(|id| rules.ids.potion(id)).transpose();
        let sockets = |slot: &str| {
            let held = items(slot, '+').map(|id| rules.catalysts.by_id(id)).collect::<Result<Vec<_>, _>>()?;
            let fitted = (held.len() <= MOST_SOCKETS).then(|| std::array::from_fn(|socket| held.get(socket).copied()));
            fitted.ok_or(format!("a slot has at most {MOST_SOCKETS} sockets"))
        };
        let ingredients = |text: &str| match text.trim() {
            "all" => Ok(rules.all().collect()),
            _ => items(text, ',').map(|id| rules.ids.find(id)).collect(),
        };
        let charms = |text: &str| match items(text, ',').count() {
            ..=MOST_CHARMS => items(text, ',').map(|id| rules.charms.by_id(id)).collect(),
            _ => Err(format!("the limit is {MOST_CHARMS} charms")),
        };
        Ok(Outfit {
            belt: flag("belt", &self.belt, |text| by_slot(text, potion))?.unwrap_or_default(),
            ingredients: flag("ingredients", &self.ingredients, ingredients)?,
            charms: flag("charms", &self.charms, charms)?,
            catalysts: flag::<Arrangement>("catalysts", &self.catalysts, |text| by_slot(text, sockets))?,
            healing: self.healing,
            orb: self.orb,
        })
    }
}

fn list(mut times: Vec<BossTime>, rules: &Rules, as_json: bool, out: &mut impl Write) -> Result<(), CliError> {
    times.sort_by_cached_key(|time| (time.boss.clone(), time.category.to_string()));
    if as_json {
        return times.iter().try_for_each(|time| write_json(out, time));
    }
    if times.is_empty() {
        writeln!(out, "No boss has been beaten in practice yet.")?;
    }
    for BossTime { boss, category, rules: own, time_ms } in times {
        let other = if own == rules.fingerprint() { "" } else { "; other rules" };
        writeln!(out, "{:<20} {:>8}  {category}{other}", printable(&boss), game_time(time_ms.tenths()))?;
    }
    Ok(())
}
