//! Flags and surroundings that several commands share.

use rand::TryRng;
use rand::rngs::SysRng;
use ratatui::layout::Size;

use super::CliError;
use super::files::read_settings;
use crate::dungeon::Setup;
use crate::rng::Seed;
use crate::rules::{Apothecary, Difficulty, HOTTEST, Mode, Percent, Rules, Start, Starter, Terms};
use crate::run_file::{Category, Clock};
use crate::session::{NamedRun, Options};
use crate::store::Store;
use crate::term::LARGEST;
use crate::ui::{Preferences, Zoom};

#[derive(clap::Args)]
pub struct RunOptions {
    /// An expedition into the Catacombs, in place of a run
    #[arg(long)]
    pub catacombs: bool,
    /// easy, normal or hard [default: normal]
    #[arg(long)]
    difficulty: Option<Difficulty>,
    /// Two different ingredients from fire, water, earth, electric, air and cold [default: fire,air]
    #[arg(long, value_name = "A,B", value_parser = start)]
    start: Option<Start>,
    /// From 0 to 15. Each rung adds a rule that makes the run harder [default: 0]
    #[arg(long, allow_negative_numbers = true, value_parser = heat)]
    heat: Option<u8>,
    /// Go on past the last level, for as long as you last
    #[arg(long, conflicts_with = "catacombs")]
    endless: bool,
    /// journeyman, thurifer, lancer or forager, unlocked or not [default: journeyman]
    #[arg(long, value_name = "ID")]
    apothecary: Option<Apothecary>,
}

impl RunOptions {
    fn mode(&self, usual: Mode) -> Mode {
        if self.catacombs { Mode::Catacombs } else { usual }
    }

    fn terms(&self, usual: Terms) -> Terms {
        Terms {
            heat: self.heat.unwrap_or(usual.heat),
            endless: self.endless || usual.endless,
            apothecary: self.apothecary.unwrap_or(usual.apothecary),
            ..usual
        }
    }

    /// Whether these rules have all that is asked for.
    pub fn check(&self, rules: &Rules) -> Result<(), CliError> {
        rules.terms.allow(self.mode(Mode::Run), self.terms(Terms::default())).map_err(CliError::Input)
    }

    pub fn setup(&self, seed: Seed) -> Setup {
        let usual = Setup::new(seed);
        Setup {
            mode: self.mode(usual.mode),
            difficulty: self.difficulty.unwrap_or(usual.difficulty),
            start: self.start.unwrap_or(usual.start),
            terms: self.terms(usual.terms),
            ..usual
        }
    }
}

#[derive(clap::Args)]
pub struct ZoomOption {
    /// far, close (sprites) or auto, which is close from 120x36 up [default: auto]
    #[arg(long)]
    pub zoom: Option<Zoom>,
}

impl ZoomOption {
    pub fn over(&self, mut usual: Options) -> Options {
        usual.settings.zoom = self.zoom.unwrap_or(usual.settings.zoom);
        usual
    }
}

#[derive(clap::Args)]
pub struct SeatOption {
    /// In a party's run file, whose view to show, from 1 to 4
    #[arg(long, default_value_t = 1, value_name = "N")]
    seat: u8,
}

impl SeatOption {
    pub fn of(&self, run: NamedRun) -> Result<NamedRun, CliError> {
        Ok(run.seen_from(self.seat)?)
    }
}

#[derive(clap::Args)]
pub struct PlayOptions {
    /// turn (the world waits for you) or realtime [default: turn]
    #[arg(long)]
    clock: Option<Clock>,
    /// The real-time clock's speed, from 50 to 150 percent [default: 100]
    #[arg(long, value_parser = tempo)]
    tempo: Option<Percent>,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    zoom: ZoomOption,
}

impl PlayOptions {
    /// Whatever was given on the command line wins.
    pub fn over(&self, usual: Options) -> Options {
        let clock = self.clock.unwrap_or(usual.preferences.clock);
        let preferences = Preferences {
            clock,
            mode: self.run.mode(usual.preferences.mode),
            difficulty: self.run.difficulty.unwrap_or(usual.preferences.difficulty),
            terms: self.run.terms(usual.preferences.terms),
        };
        Options {
            preferences,
            tempo: self.tempo.unwrap_or(usual.tempo),
            start: self.run.start.unwrap_or(usual.start),
            ..self.zoom.over(usual)
        }
    }
}

pub fn store() -> Result<Store, CliError> {
    let nowhere = || CliError::Input("there is no home folder to keep runs in; set CROWFOOT_HOME".to_owned());
    Store::usual().ok_or_else(nowhere)
}

/// In seconds since 1970.
pub fn now() -> i64 {
    jiff::Timestamp::now().as_second()
}

/// A player's own settings and profile, for a session that begins now.
pub fn usual_options(store: Option<&Store>) -> Result<Options, CliError> {
    let entropy =
        SysRng.try_next_u64().map_err(|error| CliError::Input(format!("cannot get a random seed: {error}")))?;
    let settings = store.map(read_settings).transpose()?.unwrap_or_default();
    // A profile that cannot be read must not keep its player from playing.
    let profile = store.and_then(|store| store.profile().ok()).unwrap_or_default();
    Ok(Options { entropy, date: now(), ..Options::for_player(settings, profile) })
}

pub fn size(text: &str) -> Result<Size, String> {
    let side = |text: &str, most: u16| text.trim().parse().ok().filter(|length| (1..=most).contains(length));
    let sides = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| side(width, LARGEST.width).zip(side(height, LARGEST.height)));
    sides.map(Size::from).ok_or(format!("a size is like `80x24`, from 1x1 to {}x{}", LARGEST.width, LARGEST.height))
}

fn tempo(text: &str) -> Result<Percent, String> {
    let tempo = text.trim_end_matches('%').parse().ok().filter(|tempo| Category::TEMPOS.contains(tempo));
    tempo.map(Percent).ok_or(format!("a tempo is from {} to {}", Category::TEMPOS.start(), Category::TEMPOS.end()))
}

fn heat(text: &str) -> Result<u8, String> {
    text.trim().parse().ok().filter(|&heat| heat <= HOTTEST).ok_or(format!("heat is from 0 to {HOTTEST}"))
}

fn start(text: &str) -> Result<Start, String> {
    match text.split(',').map(str::parse).collect::<Result<Vec<Starter>, _>>()?[..] {
        [a, b] if a != b => Ok(Start::new(a, b)),
        _ => Err("name two different ingredients, such as `fire,air`".to_owned()),
    }
}
