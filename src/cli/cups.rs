//! Cups, as the operator holds them and as anyone can list them.

use clap::{Subcommand, value_parser};
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{Span, SpanRelativeTo, Timestamp};
use serde_json::json;

use super::admin::Report;
use super::options::{PlayOptions, usual_options};
use super::records;
use crate::dungeon::Setup;
use crate::protocol::CupResults;
use crate::rng::{Seed, Stream};
use crate::run_file::{Category, SeedKind};
use crate::ssh::Controls;
use crate::store::{Cup, Registry, StoreError, date};
use crate::ui::Preferences;

#[derive(Subcommand)]
pub enum Order {
    /// Announce one. Its category is given as to `play`
    Open {
        name: String,
        /// Without one, a random seed, which nobody is told until it closes
        #[arg(long, allow_negative_numbers = true)]
        seed: Option<String>,
        /// Such as 2027-03-01T18:00, in UTC unless it has an offset [default: now]
        #[arg(long, value_name = "TIME", value_parser = moment)]
        opens: Option<i64>,
        /// Such as 90m, 2h or 7d
        #[arg(long, default_value = "1d", value_name = "LENGTH", value_parser = length)]
        lasts: i64,
        /// For each player, whose best counts
        #[arg(long, default_value_t = 3, value_name = "N", value_parser = value_parser!(u32).range(1..=100))]
        attempts: u32,
        #[command(flatten)]
        play: PlayOptions,
    },
    /// List them all, with their standings
    List,
    /// Print one's standings
    Results { name: String },
    /// End one now
    Close { name: String },
}

fn moment(text: &str) -> Result<i64, &'static str> {
    let in_utc = || text.parse::<DateTime>().and_then(|time| TimeZone::UTC.to_timestamp(time));
    let moment = text.parse::<Timestamp>().or_else(|_| in_utc());
    moment.map(Timestamp::as_second).map_err(|_| "a time is like `2027-03-01T18:00` or `2027-03-01T18:00+01:00`")
}

fn length(text: &str) -> Result<i64, &'static str> {
    let length = text.parse::<Span>().and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()));
    let seconds = length.ok().map(|length| length.as_secs()).filter(|seconds| (1..=366 * 86_400).contains(seconds));
    seconds.ok_or("a length is like `90m`, `2h` or `7d`, and at most a year")
}

pub fn carry_out(order: Order, controls: &Controls) -> Result<Report, String> {
    let (rules, registry) = (controls.rules(), &controls.lobby().registry);
    let options = usual_options(None).map_err(|error| error.to_string())?;
    let now = options.date;
    let cup = match order {
        Order::List => return list(registry, now).map_err(|error| error.to_string()),
        Order::Results { name } => registry.cup_named(&name)?,
        Order::Close { name } => registry.close_a_cup(registry.cup_named(&name)?, now),
        Order::Open { name, seed, opens, lasts, attempts, play } => {
            let options = play.over(options);
            let seed = match seed {
                Some(seed) => rules.typed_seed(seed.parse::<Seed>().map_err(|why| why.to_string())?),
                None => Seed::spoken(&rules.descent.seed_words, 8, &mut Stream::from_entropy(options.entropy)),
            };
            let Preferences { mode, clock, difficulty, terms } = options.preferences;
            rules.terms.allow(mode, terms)?;
            let setup = Setup { seed, mode, difficulty, start: options.start, terms };
            let (category, opens) =
                (Category::new(&setup, clock, options.tempo.0, SeedKind::Cup), opens.unwrap_or(now));
            let cup = Cup { name, seed: setup.seed, category, opens, closes: opens + lasts, attempts };
            if cup.is_over(now) {
                return Err("that cup would have closed already".to_owned());
            }
            registry.add_a_cup(cup.clone())?;
            cup
        }
    };
    controls.lobby().announce_a_change();
    let results = results(registry, cup, now).map_err(|error| error.to_string())?;
    Ok((json!(results), in_words(&results)))
}

pub fn list(registry: &Registry, now: i64) -> Result<Report, StoreError> {
    let cups = registry.cups().into_iter().map(|cup| results(registry, cup, now)).collect::<Result<Vec<_>, _>>()?;
    let words = if cups.is_empty() { "There are no cups.".to_owned() } else { cups.iter().map(in_words).collect() };
    Ok((json!({ "cups": cups }), words))
}

fn results(registry: &Registry, cup: Cup, now: i64) -> Result<CupResults, StoreError> {
    Ok(CupResults {
        state: if cup.is_over(now) {
            "closed"
        } else if cup.is_open(now) {
            "open"
        } else {
            "announced"
        },
        seed: cup.is_over(now).then(|| cup.seed.to_string()),
        category: cup.category,
        opens: date(cup.opens, "%Y-%m-%dT%H:%M:%SZ"),
        closes: date(cup.closes, "%Y-%m-%dT%H:%M:%SZ"),
        attempts: cup.attempts,
        placings: registry.standings(&cup)?.into_iter().map(records::row).collect(),
        name: cup.name,
    })
}

fn in_words(CupResults { name, state, seed, category, opens, closes, attempts, placings }: &CupResults) -> String {
    let seed = seed.as_deref().unwrap_or("(hidden)");
    let terms = format!("  {opens} to {closes}; best of {attempts}\n  {category}; seed {seed}");
    format!("The cup {name} is {state}.\n{terms}\n{}", records::placings_in_words(placings))
}
