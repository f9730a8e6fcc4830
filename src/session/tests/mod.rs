//! The session, driven by keys and a made-up clock.

mod catacombs;
mod clocks;
mod feel;
mod hub;
mod keys;
mod lobby;
mod runs;
mod screens;

use super::*;
use crate::rules::Rgb;
use crate::scenario::tests::Draft;
use crate::term::{Cell, as_text, read_keys};

/// On 25 December 2026.
fn options(clock: Clock) -> Options {
    let usual = Options::default();
    Options { preferences: Preferences { clock, ..usual.preferences }, date: 1_798_200_000, ..usual }
}

fn session(launch: Launch, clock: Clock) -> Session {
    Session::new(Rules::built_in(), options(clock), None, launch, SMALLEST).unwrap()
}

fn on_seed(seed: u64, clock: Clock) -> Session {
    session(Launch::Run(Seeding::Chosen(Seed::from(seed)), None), clock)
}

fn staged(draft: Draft, clock: Clock) -> Session {
    session(Launch::Scenario(Box::new(draft.scenario())), clock)
}

const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

impl Session {
    fn keys(mut self, keys: &str) -> Self {
        self.type_keys(&read_keys(keys).unwrap());
        self
    }

    fn view(&self) -> View<'_> {
        self.stage.game().unwrap().view()
    }

    fn game(&mut self) -> &mut Game {
        self.stage.game_mut().unwrap()
    }

    fn hash(&self) -> u64 {
        self.stage.game().unwrap().presentation.world.checkpoint()
    }

    fn at(&self) -> [i32; 2] {
        self.view().player().body.at.into()
    }

    fn ticks(&self) -> u32 {
        self.view().elapsed().0
    }

    fn text(&self) -> String {
        as_text(&self.frame())
    }

    /// Wakes whenever the session asks to, as a transport would.
    fn run_until(&mut self, end: Duration) {
        while let Some(wake) = self.next_wake().filter(|&wake| wake <= end) {
            self.advance(wake);
        }
        self.advance(end);
    }

    fn press_at(&mut self, now: Duration, key: impl Into<Press>) {
        self.run_until(now);
        self.input(Input::Press(key.into()), now);
    }

    /// The screen's text, then the same grid with a letter for each style, then what the letters mean.
    fn styled(&self) -> String {
        let frame = self.frame();
        let letters: Vec<char> =
            ('a'..='z').chain('A'..='Z').chain('0'..='9').chain('α'..='ω').chain('а'..='я').collect();
        let hex = |Rgb(red, green, blue)| format!("#{red:02x}{green:02x}{blue:02x}");
        let (mut styles, mut grid): (Vec<String>, String) = Default::default();
        for row in frame.rows() {
            let mut letter = |cell: &Cell| {
                let bold = if cell.bold { " bold" } else { "" };
                let style = format!("{} on {}{bold}", hex(cell.fg), hex(cell.bg));
                let style = if cell.symbol() == " " { format!("on {}", hex(cell.bg)) } else { style };
                if style == "on #0c0c10" {
                    return ' ';
                }
                styles.extend((!styles.contains(&style)).then(|| style.clone()));
                letters[styles.iter().position(|known| *known == style).unwrap()]
            };
            grid += &format!("{}\n", row.iter().map(&mut letter).collect::<String>().trim_end());
        }
        let legend: String = letters.iter().zip(styles).map(|(letter, style)| format!("{letter} {style}\n")).collect();
        format!("{}----\n{grid}----\n{legend}cursor {},{}", as_text(&frame), frame.cursor.x, frame.cursor.y)
    }
}
