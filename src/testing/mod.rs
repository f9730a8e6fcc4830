//! The game with no terminal, clock, settings or profile, for snapshot tests: the same calls always give the same
//! screen.
//!
//! A [`Start`] says where to begin, and opens a [`Game`]. That takes keys and ticks, and is a ratatui widget.
//!
//! ```
//! use crowfoot::testing::Start;
//!
//! let mut game = Start::seed("1").theme("light").open()?;
//! game.keys("b")?;
//! assert!(game.text().contains("Brew into slot 1"));
//! # Ok::<(), crowfoot::testing::Error>(())
//! ```

#[cfg(test)]
mod screens;
#[cfg(test)]
mod tests;

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::widgets::Widget;

use crate::rules::{Document, Mode, RuleSet, Rules, Ticks};
use crate::scenario::Scenario;
use crate::session::{Launch, NamedRun, Options, Seeding, Session};
use crate::store::{read_mods, read_text};
use crate::term::{Depth, Picture, Typed, read_keys};
use crate::ui::{SMALLEST, large_enough};

/// Where a test begins, and what it sees. Nothing is read or checked until [`open`](Self::open).
#[derive(Clone, Debug)]
#[must_use]
pub struct Start {
    place: Place,
    data: Option<PathBuf>,
    rule_set: Option<u32>,
    size: Size,
    theme: Option<String>,
    glyphs: Option<String>,
    zoom: Option<String>,
    clock: Option<String>,
    difficulty: Option<String>,
    is_in_the_catacombs: bool,
}

#[derive(Clone, Debug)]
enum Place {
    Title,
    Hub,
    Seed(String),
    Scenario(String),
    ScenarioFile(PathBuf),
    Run(PathBuf, Option<u32>),
}

impl Start {
    fn at(place: Place) -> Self {
        let (data, rule_set, theme, glyphs, zoom, clock, difficulty) = Default::default();
        Self {
            place,
            data,
            rule_set,
            size: SMALLEST,
            theme,
            glyphs,
            zoom,
            clock,
            difficulty,
            is_in_the_catacombs: false,
        }
    }

    /// On the title.
    pub fn title() -> Self {
        Self::at(Place::Title)
    }

    /// In the hub, as a new player.
    pub fn hub() -> Self {
        Self::at(Place::Hub)
    }

    /// In the first room of a seed.
    pub fn seed(seed: &str) -> Self {
        Self::at(Place::Seed(seed.to_owned()))
    }

    /// Where the script of a scenario ends. This is the scenario's TOML itself.
    pub fn scenario(toml: &str) -> Self {
        Self::at(Place::Scenario(toml.to_owned()))
    }

    /// Where the script of a scenario file ends.
    pub fn scenario_file(path: impl AsRef<Path>) -> Self {
        Self::at(Place::ScenarioFile(path.as_ref().to_owned()))
    }

    /// At the end of a run file, which brings its own rules, clock, mode and difficulty. The file is never changed.
    pub fn run(path: impl AsRef<Path>) -> Self {
        Self::at(Place::Run(path.as_ref().to_owned(), None))
    }

    /// Like [`run`](Self::run), but after so many of its ticks.
    pub fn run_at(path: impl AsRef<Path>, tick: u32) -> Self {
        Self::at(Place::Run(path.as_ref().to_owned(), Some(tick)))
    }

    /// A folder of edited rules, as `--data` takes.
    pub fn data(self, folder: impl AsRef<Path>) -> Self {
        Self { data: Some(folder.as_ref().to_owned()), ..self }
    }

    /// A released rule set, as `--rules` takes. With one, a seed is the same dungeon in every later version.
    pub fn rules(self, number: u32) -> Self {
        Self { rule_set: Some(number), ..self }
    }

    /// The size of [`Game::text`] and [`Game::styled`], in place of 80 by 24. As a widget, a game fills its area.
    pub fn size(self, columns: u16, rows: u16) -> Self {
        Self { size: Size::new(columns, rows), ..self }
    }

    /// `dark`, which is the default, `light` or `colorblind`.
    pub fn theme(self, name: &str) -> Self {
        Self { theme: Some(name.to_owned()), ..self }
    }

    /// `ascii`, which is the default, or `unicode`.
    pub fn glyphs(self, name: &str) -> Self {
        Self { glyphs: Some(name.to_owned()), ..self }
    }

    /// `far`, `close` or `auto`, which is the default, and is close from 120 by 36 up.
    pub fn zoom(self, name: &str) -> Self {
        Self { zoom: Some(name.to_owned()), ..self }
    }

    /// `turn`, which is the default, or `realtime`.
    pub fn clock(self, name: &str) -> Self {
        Self { clock: Some(name.to_owned()), ..self }
    }

    /// `easy`, `normal`, which is the default, or `hard`.
    pub fn difficulty(self, name: &str) -> Self {
        Self { difficulty: Some(name.to_owned()), ..self }
    }

    /// Makes a seed an expedition into the Catacombs, in place of a run.
    pub fn catacombs(self) -> Self {
        Self { is_in_the_catacombs: true, ..self }
    }

    /// Fails if a file cannot be read or is invalid, or a name is unknown.
    pub fn open(&self) -> Result<Game, Error> {
        let mut rules = self.read_rules()?;
        let scenario = |name: &str, text: &str| {
            let scenario = Scenario::read(Arc::clone(&rules), Document { name, text }).map_err(Error::of)?;
            Ok(Launch::Scenario(Box::new(scenario)))
        };
        let launch = match &self.place {
            Place::Title => Launch::Title,
            Place::Hub => Launch::Hub,
            Place::Seed(seed) => Launch::Run(Seeding::Chosen(seed.parse().map_err(Error::of)?), None),
            Place::Scenario(text) => scenario("scenario", text)?,
            Place::ScenarioFile(path) => scenario(&path.display().to_string(), &read_text(path).map_err(Error::of)?)?,
            Place::Run(path, tick) => {
                let run = NamedRun::read(path.clone()).map_err(Error::of)?;
                rules = Arc::clone(&run.file.rules);
                Launch::Moment(run, tick.map(Ticks))
            }
        };
        let options = self.options(&rules)?;
        let session = Session::new(rules, options, None, launch, large_enough(self.size)).map_err(Error::of)?;
        Ok(Game { session, size: self.size })
    }

    fn read_rules(&self) -> Result<Arc<Rules>, Error> {
        let rule_set = self.rule_set.map(|number| number.to_string().parse()).transpose().map_err(Error::of)?;
        match &self.data {
            Some(folder) => Ok(read_mods(std::slice::from_ref(folder), rule_set).map_err(Error::of)?.rules),
            None => Ok(rule_set.map_or_else(Rules::built_in, RuleSet::rules)),
        }
    }

    fn options(&self, rules: &Rules) -> Result<Options, Error> {
        fn set<T: std::str::FromStr<Err: Display>>(value: &mut T, name: Option<&str>) -> Result<(), Error> {
            if let Some(name) = name {
                *value = name.parse().map_err(Error::of)?;
            }
            Ok(())
        }
        let mut options = Options::default();
        if let Some(theme) = &self.theme {
            options.settings.choose_theme(theme, &rules.art).map_err(Error::of)?;
        }
        set(&mut options.settings.glyphs, self.glyphs.as_deref())?;
        set(&mut options.settings.zoom, self.zoom.as_deref())?;
        set(&mut options.preferences.clock, self.clock.as_deref())?;
        set(&mut options.preferences.difficulty, self.difficulty.as_deref())?;
        if self.is_in_the_catacombs {
            options.preferences.mode = Mode::Catacombs;
        }
        Ok(options)
    }
}

/// A game that is waiting for keys. It writes no files. `&Game` is a [`Widget`].
pub struct Game {
    session: Session,
    size: Size,
}

impl Game {
    /// Presses keys, written as for `--keys`: typed text, with others named in angle brackets, as in `dd<enter>`.
    /// Every animation has finished afterwards. If a name is unknown, none of them is pressed.
    pub fn keys(&mut self, keys: &str) -> Result<&mut Self, Error> {
        self.session.type_keys(&read_keys(keys).map_err(Error::of)?);
        Ok(self)
    }

    /// Lets ticks pass, on either clock. Each is a tenth of a second in the game, and the same as the key `<tick>`.
    pub fn ticks(&mut self, count: u32) -> &mut Self {
        (0..count).for_each(|_| self.session.type_keys(&[Typed::Tick]));
        self
    }

    /// The screen's characters, a line for each row, with no spaces at the ends of lines.
    pub fn text(&self) -> String {
        self.picture(self.size).text()
    }

    /// The text, then the same grid with a letter for each style, then what the letters mean, then where the cursor
    /// is. `TestBackend` prints no colours, so this is the way to hold them in a snapshot.
    pub fn styled(&self) -> String {
        self.session.styled(self.size)
    }

    fn picture(&self, size: Size) -> Picture {
        self.session.picture(size, Depth::True)
    }
}

impl Widget for &Game {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let area = area.intersection(buf.area);
        let cells = self.picture(area.as_size()).buffer.content;
        area.positions().zip(cells).for_each(|(at, cell)| buf[at] = cell);
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text())
    }
}

/// Why a game could not be opened, or keys could not be read. Its message is for people, and may change.
#[derive(thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn of(cause: impl Display) -> Self {
        Self(cause.to_string())
    }
}

/// The message as it is, since that is what `unwrap` and a failed test print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
