//! Past runs, and how they rank against each other.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::files::name_of;
use super::{Standing, Store, StoreError};
use crate::rules::{Ticks, words};
use crate::run_file::{Category, Header, Millis, Origin, SeedKind};
use crate::sim::{Ending, Outcome, View};

words! {
    Fate, "ending":
    Escaped = "escaped", Conquered = "conquered", Died = "died", Retreated = "retreated", Abandoned = "abandoned", Unfinished = "unfinished",
}

impl Fate {
    pub fn of(view: View) -> Self {
        match view.outcome() {
            Some(Outcome::Won(Ending::Escaped)) => Self::Escaped,
            Some(Outcome::Won(Ending::Conquered)) => Self::Conquered,
            Some(Outcome::Died(_)) => Self::Died,
            Some(Outcome::Retreated) => Self::Retreated,
            None => Self::Unfinished,
        }
    }

    pub fn is_a_win(self) -> bool {
        matches!(self, Self::Escaped | Self::Conquered)
    }

    /// `won`, `died` or `unfinished`.
    pub fn outcome(self) -> &'static str {
        match self {
            Self::Escaped | Self::Conquered => "won",
            Self::Died => "died",
            Self::Retreated | Self::Abandoned | Self::Unfinished => "unfinished",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastRun {
    pub file: PathBuf,
    pub header: Header,
    /// The fingerprint of its rules.
    pub rules: String,
    pub is_ranked: bool,
    /// The fastest of its category and ending or, among deaths and retreats, the highest score.
    pub is_a_record: bool,
    pub fate: Fate,
    pub level: u32,
    pub ticks: Ticks,
    pub time: Millis,
    pub wall: Millis,
    pub score: i64,
    pub splits: Vec<Millis>,
}

impl PastRun {
    /// A hidden seed is kept back while its run can still be resumed. A cup's is given out with its results.
    pub fn seed(&self) -> Option<String> {
        let may_go_on = self.fate == Fate::Unfinished || self.header.category.seed_kind == SeedKind::Cup;
        (!may_go_on || !self.header.hides_seed()).then(|| self.header.seed.to_string())
    }

    /// Of its file.
    pub fn name(&self) -> String {
        name_of(&self.file)
    }

    /// The same text for all runs that compete with each other. All random seeds are one.
    pub fn competition(&self) -> String {
        let Category { mode, difficulty, clock, tempo, start, seed_kind, terms } = self.header.category;
        let seed = (seed_kind != SeedKind::Random).then_some(&self.header.seed);
        let first_edition_s = serde_json::json!([mode, difficulty, clock, tempo, start, self.rules, seed_kind, seed]);
        first_edition_s.to_string() + &terms.in_words().join(",")
    }

    /// Whether the two are one run, in whichever files.
    pub fn is_a_copy_of(&self, other: &Self) -> bool {
        (&self.header, self.ticks, self.wall, self.score) == (&other.header, other.ticks, other.wall, other.score)
    }

    /// Whether it can hold a record or a place on a leaderboard.
    pub(super) fn competes(&self) -> bool {
        self.is_ranked && !matches!(self.fate, Fate::Unfinished | Fate::Abandoned)
    }

    /// Among runs with the same ending, the lowest is the best. An endless one goes by its depth first.
    pub(super) fn demerit(&self) -> (Reverse<u32>, Reverse<i64>, Millis) {
        let depth = if self.header.category.terms.endless { self.level } else { 0 };
        (Reverse(depth), Reverse(if self.fate.is_a_win() { 0 } else { self.score }), self.time)
    }

    /// How long each finished level took.
    pub fn segments(&self) -> impl Iterator<Item = Millis> {
        let starts = [Millis(0)].into_iter().chain(self.splits.iter().copied());
        self.splits.iter().zip(starts).map(|(end, start)| end.since(start))
    }
}

/// What a run is up against: the other ranked runs of its category.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bests {
    /// Whether the run itself is ranked.
    pub is_ranked: bool,
    /// Of the run that got furthest, and of those the fastest.
    pub splits: Vec<Millis>,
    /// The best for each level, from any run.
    pub segments: Vec<Millis>,
    /// The fastest time for each way of winning.
    pub wins: Vec<(Fate, Millis)>,
}

/// Puts runs in order, the newest first, and settles what depends on the others.
pub(super) fn ranked(mut runs: Vec<PastRun>) -> Vec<PastRun> {
    // Names that differ only in their count go by the count.
    runs.sort_by_cached_key(|run| (run.header.started, run.name().len(), run.name()));
    let (mut seeds, mut records) = (BTreeSet::new(), BTreeMap::new());
    for (place, run) in runs.iter_mut().enumerate() {
        // Only the first attempt at a daily is ranked, and having played its seed by name counts as one.
        let is_the_first = seeds.insert(run.header.seed.to_string());
        run.is_ranked &= is_the_first || run.header.category.seed_kind != SeedKind::Daily;
        if run.competes() {
            let result = (run.demerit(), place);
            let record = records.entry((run.competition(), run.fate)).or_insert(result);
            *record = result.min(*record);
        }
    }
    for (_, place) in records.into_values() {
        runs[place].is_a_record = true;
    }
    runs.reverse();
    runs
}

impl PastRun {
    /// The other ranked runs of its category.
    pub fn rivals_among<'a>(&self, all: &'a [Self]) -> Vec<&'a Self> {
        let competition = self.competition();
        let is_a_rival =
            |other: &&Self| other.is_ranked && other.file != self.file && other.competition() == competition;
        all.iter().filter(is_a_rival).collect()
    }
}

impl Bests {
    pub(super) fn of(run: &PastRun, all: &[PastRun]) -> Self {
        Self { is_ranked: run.is_ranked, ..Self::among(&run.rivals_among(all)) }
    }

    pub fn among(rivals: &[&PastRun]) -> Self {
        let furthest = rivals.iter().max_by_key(|rival| (rival.splits.len(), Reverse(rival.splits.last())));
        let splits = furthest.map(|rival| rival.splits.clone()).unwrap_or_default();
        let best_segment = |level| rivals.iter().filter_map(|rival| rival.segments().nth(level)).min();
        let best_win = |fate| rivals.iter().filter(|rival| rival.fate == fate).map(|rival| (fate, rival.time)).min();
        Self {
            is_ranked: false,
            segments: (0..splits.len()).filter_map(best_segment).collect(),
            splits,
            wins: [Fate::Conquered, Fate::Escaped].into_iter().filter_map(best_win).collect(),
        }
    }
}

impl Store {
    /// The newest first.
    pub fn past_runs(&self) -> Result<Vec<PastRun>, StoreError> {
        self.catch_up(None).map(ranked)
    }

    /// For the run that is being played in the file of this name. It need not have been indexed.
    pub fn bests(&self, file: &str, standing: &Standing) -> Result<Bests, StoreError> {
        let (mut runs, path) = (self.catch_up(Some(file))?, self.path_of(file));
        if !path.exists() {
            return Err(StoreError::with(&path)("it has been removed"));
        }
        runs.push(PastRun::standing_so(path.clone(), standing));
        let runs = ranked(runs);
        Ok(runs.iter().find(|run| run.file == path).map(|run| Bests::of(run, &runs)).unwrap_or_default())
    }

    /// The file of the best run of a seed by some rules: of those that got furthest, the fastest to get there.
    pub fn best_run_of(&self, header: &Header, rules: &str) -> Result<Option<PathBuf>, StoreError> {
        let mut runs = self.past_runs()?;
        runs.retain(|run| {
            run.header.setup() == header.setup()
                && run.rules == rules
                && run.header.origin != Origin::Practice
                && run.fate != Fate::Unfinished
        });
        let merit = |run: &PastRun| {
            let same_clock = run.header.category.clock == header.category.clock;
            (same_clock, run.splits.len(), run.splits.last().map_or(run.score, |time| -time.0))
        };
        Ok(runs.into_iter().max_by_key(merit).map(|run| run.file))
    }
}
