use ratatui::layout::{Position, Rect};

use super::Reply;
use crate::grid::Dir;
use crate::rng::Seed;
use crate::rules::{Difficulty, Element, Mode, Rgb, Rules, Word};
use crate::run_file::Clock;
use crate::term::{Key, Press};
use crate::ui::MenuKey;
use crate::ui::canvas::{Canvas, Glyph, SMALLEST, below, columns};
use crate::ui::menu::Menu;
use crate::ui::theme::{self, fg, hints, mix};

const NAME: [&str; 5] = [
    " ### ###   ##  #   # ####  ##   ##  #####",
    "#    #  # #  # #   # #    #  # #  #   #  ",
    "#    ###  #  # # # # ###  #  # #  #   #  ",
    "#    # #  #  # ## ## #    #  # #  #   #  ",
    " ### #  #  ##  #   # #     ##   ##    #  ",
];

/// A flask with a sprig of crowfoot in it. `~` and `o` are the brew, and `*` the flowers.
const FLASK: [&str; 17] = [
    r"        *   *        ",
    r"     *  \\ /   *     ",
    r"      \  \|   /      ",
    r"    *--\  | ,'--*    ",
    r"        \ |/         ",
    r"       (==|==)       ",
    r"        | | |        ",
    r"        | | |        ",
    r"       /  |  \       ",
    r"      /   |   \      ",
    r"     /  o |    \     ",
    r"    /~~~~~|~~o~~\    ",
    r"   /~~o~~~|~~~~~~\   ",
    r"  /~~~~~~/|\~~~o~~\  ",
    r" (~~~~o~/~|~\~~~~~~) ",
    r"  `---------------'  ",
    r"                     ",
];

/// What the title lets a player choose about the next run.
#[derive(Clone, Copy, Debug)]
pub struct Preferences {
    pub mode: Mode,
    pub clock: Clock,
    pub difficulty: Difficulty,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TitleChoice {
    Continue,
    NewRun,
    Lessons,
    Hub,
    Lobby,
    Daily,
    Seed(Seed),
    Puzzles,
    Records,
    Settings,
    Help,
    Quit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Entry {
    /// With its name, and a line about it.
    Go(TitleChoice, &'static str, &'static str),
    Seed,
    Mode,
    Clock,
    Difficulty,
}

static ENTRIES: [Entry; 15] = [
    Entry::Go(TitleChoice::Continue, "Continue", ""),
    Entry::Go(TitleChoice::NewRun, "New run", "Four levels down, and a fifth if you dare."),
    Entry::Go(TitleChoice::Lessons, "New here? Five lessons, three minutes", "The mentor in the hub has them too."),
    Entry::Go(TitleChoice::Lobby, "The lobby", "Live games, races and leaderboards."),
    Entry::Go(TitleChoice::Hub, "The hub", "Lessons, practice, ingredients and capes."),
    Entry::Go(TitleChoice::Daily, "Daily", "Everyone's dungeon today. One try is ranked."),
    Entry::Seed,
    Entry::Mode,
    Entry::Clock,
    Entry::Difficulty,
    Entry::Go(TitleChoice::Puzzles, "Puzzles", "Predicaments, each with a brew or two for it."),
    Entry::Go(TitleChoice::Records, "Records", "Past runs, to watch or to race."),
    Entry::Go(TitleChoice::Settings, "Settings", "Keys, colours, motion and sound."),
    Entry::Go(TitleChoice::Help, "How to play", ""),
    Entry::Go(TitleChoice::Quit, "Quit", ""),
];
/// Of a seed being typed, this much of the end is shown.
const SEED_FIELD: usize = 26;

/// Who has logged in to a server.
#[derive(Clone, Debug)]
pub struct Visitor {
    pub name: String,
    pub is_a_guest: bool,
}

#[derive(Clone, Debug)]
pub struct Title {
    visitor: Option<Visitor>,
    unfinished: Option<String>,
    entries: Vec<&'static Entry>,
    menu: Menu,
    seed: String,
    /// Why the last choice came to nothing.
    error: Option<String>,
}

impl Title {
    /// `unfinished` says which run can be continued.
    pub fn new(unfinished: Option<String>, is_a_newcomer: bool, visitor: Option<Visitor>) -> Self {
        let can_continue = unfinished.is_some();
        let is_shown = |entry: &&Entry| match entry {
            Entry::Go(TitleChoice::Continue, ..) => can_continue,
            Entry::Go(TitleChoice::Lessons, ..) => is_a_newcomer && !can_continue,
            Entry::Go(TitleChoice::Lobby, ..) => visitor.is_some(),
            _ => true,
        };
        Self {
            entries: ENTRIES.iter().filter(is_shown).collect(),
            visitor,
            unfinished,
            menu: Menu(0),
            seed: String::new(),
            error: None,
        }
    }

    pub fn explain(&mut self, error: &str) {
        self.error = Some(error.to_owned());
    }

    /// Wherever the pointer was, pasted text is a seed.
    pub fn paste(&mut self, text: &str) {
        self.menu.0 = self.entries.iter().position(|&entry| *entry == Entry::Seed).unwrap_or(0);
        text.trim().chars().filter(|letter| !letter.is_control()).for_each(|letter| self.type_letter(letter));
    }

    fn type_letter(&mut self, letter: char) {
        self.seed.extend((self.seed.chars().count() < Seed::LONGEST).then_some(letter));
    }

    pub fn press(&mut self, press: Press, preferences: &mut Preferences) -> Reply<TitleChoice> {
        self.error = None;
        let by = if MenuKey::of(press) == Some(MenuKey::Way(Dir::W)) { -1 } else { 1 };
        match (self.entries[self.menu.0], press.key, MenuKey::of(press)) {
            (Entry::Seed, Key::Char(letter), _) => self.type_letter(letter),
            (Entry::Seed, Key::Backspace, _) => drop(self.seed.pop()),
            (Entry::Seed, Key::Enter, _) => match self.seed.parse() {
                Ok(seed) => return Reply::Chose(TitleChoice::Seed(seed)),
                Err(why) => self.explain(&why.to_string()),
            },
            (_, Key::Char('?'), _) => return Reply::Chose(TitleChoice::Help),
            (_, Key::Char('q'), _) => return Reply::Chose(TitleChoice::Quit),
            (Entry::Go(choice, ..), _, Some(MenuKey::Choose)) => return Reply::Chose(choice.clone()),
            (Entry::Mode, _, Some(MenuKey::Choose | MenuKey::Way(Dir::E | Dir::W))) => {
                preferences.mode = turned(preferences.mode, by)
            }
            (Entry::Clock, _, Some(MenuKey::Choose | MenuKey::Way(Dir::E | Dir::W))) => {
                preferences.clock = turned(preferences.clock, by)
            }
            (Entry::Difficulty, _, Some(MenuKey::Choose | MenuKey::Way(Dir::E | Dir::W))) => {
                preferences.difficulty = turned(preferences.difficulty, by);
            }
            (_, _, key) => key.into_iter().for_each(|key| self.menu.steer(key, self.entries.len())),
        }
        Reply::Stay
    }

    pub fn draw(&self, canvas: &mut Canvas, rules: &Rules, preferences: Preferences) {
        let page = canvas.middle(SMALLEST);
        draw_flask(canvas, below(columns(page, 5, 22), 3), rules);
        if let Some(Visitor { name, is_a_guest }) = &self.visitor {
            let beneath = below(columns(page, 1, 30), 19);
            canvas.write_centred(beneath, 0, vec![fg("You are ", theme::DIM), fg(name, theme::GOLD)]);
            if *is_a_guest {
                canvas.write_centred(beneath, 1, fg("A guest's runs are not", theme::DIM));
                canvas.write_centred(beneath, 2, fg("saved or ranked.", theme::DIM));
            }
        }
        let side = columns(page, 32, 46);
        draw_name(canvas, side, rules);
        canvas.write(side, 6, fg("A blade, a roll and a brew for everything", theme::DIM));

        let chosen = self.entries[self.menu.0];
        let typed: String = self.seed.chars().skip(self.seed.chars().count().saturating_sub(SEED_FIELD)).collect();
        let line = |entry: &Entry| {
            let setting =
                |name: &str, value: String| vec![fg(format!("{name:<12}"), theme::TEXT), fg(value, theme::GOLD)];
            match entry {
                Entry::Go(TitleChoice::Lessons, name, _) => vec![fg(*name, theme::GOOD)],
                Entry::Go(_, name, _) => vec![fg(*name, theme::TEXT)],
                Entry::Seed => setting("Seed", format!("{typed}{}", if *chosen == Entry::Seed { "_" } else { "" })),
                Entry::Mode => setting("Mode", format!("< {} >", preferences.mode)),
                Entry::Clock => setting("Clock", format!("< {} >", preferences.clock)),
                Entry::Difficulty => setting("Difficulty", format!("< {} >", preferences.difficulty)),
            }
        };
        self.menu.draw(canvas, columns(below(side, 8), 0, 41), self.entries.iter().copied().map(line));
        let is_a_guest = self.visitor.as_ref().is_some_and(|visitor| visitor.is_a_guest);
        let about = match (chosen, preferences.clock) {
            (Entry::Go(TitleChoice::Daily, ..), _) if !rules.are_official() => {
                "These rules are edited, so it is not ranked."
            }
            (Entry::Go(TitleChoice::Daily, ..), _) if is_a_guest => "The public one. This server's own needs a key.",
            (Entry::Go(TitleChoice::Continue, ..), _) => self.unfinished.as_deref().unwrap_or_default(),
            (Entry::Go(TitleChoice::NewRun, ..) | Entry::Mode, _) if preferences.mode == Mode::Catacombs => {
                "Four wings, a squad, and night keeps falling."
            }
            (Entry::Mode, _) => "The dungeon, or the longer Catacombs.",
            (Entry::Go(.., about), _) => about,
            (Entry::Seed, _) => "Type any text. One seed is one dungeon.",
            (Entry::Clock, Clock::Turn) => "The world waits while you think.",
            (Entry::Clock, Clock::Realtime) => "The world waits for nobody.",
            (Entry::Difficulty, _) => &rules.descent.difficulties[preferences.difficulty].about,
        };
        canvas.write(side, (9 + self.entries.len() as u16).min(22), fg(about, theme::DIM));
        canvas.write_centred(page, 23, hints(&[("arrows", "choose"), ("Enter", "go"), ("q", "quit")]));
        if let Some(error) = &self.error {
            canvas.wipe(below(page, 21));
            canvas.prose(columns(below(page, 21), 1, 78), vec![fg(error, theme::BAD).into()]);
        }
    }
}

pub(super) fn turned<W: Word>(word: W, by: isize) -> W {
    W::ALL[(word.index() as isize + by).rem_euclid(W::ALL.len() as isize) as usize]
}

/// The letters run through the colours of the ingredients.
fn draw_name(canvas: &mut Canvas, area: Rect, rules: &Rules) {
    let stops = [Element::Fire, Element::Electric, Element::Air, Element::Water]
        .map(|one| rules.alchemy.ingredients[one].colour);
    for (y, row) in (area.y..).zip(NAME) {
        for (x, _) in row.bytes().enumerate().filter(|&(_, symbol)| symbol == b'#') {
            let along = x * 100 * (stops.len() - 1) / row.len();
            let fg = mix(stops[along / 100], stops[along / 100 + 1], along as i32 % 100);
            let glyph = Glyph { symbol: '#', fg, bg: mix(fg, theme::NIGHT, 22), bold: true };
            canvas.glyph(Position::new(area.x + x as u16, y), glyph);
        }
    }
}

fn draw_flask(canvas: &mut Canvas, area: Rect, rules: &Rules) {
    const STEM: Rgb = Rgb(0x7c, 0xc0, 0x68);
    let [top, bottom] = [Element::Air, Element::Water].map(|one| rules.alchemy.ingredients[one].colour);
    for (y, row) in (0u16..).zip(FLASK) {
        let brew = mix(top, bottom, (i32::from(y) - 11) * 33);
        let inside = row.find('~').zip(row.rfind('~')).map_or(0..0, |(first, last)| first..last + 1);
        for (x, symbol) in row.char_indices().filter(|&(_, symbol)| symbol != ' ') {
            let fg = match symbol {
                '*' => theme::BRIGHT,
                '~' | 'o' => brew,
                '=' => theme::GOLD,
                _ if y < 5 || x == 10 && symbol == '|' || inside.contains(&x) => STEM,
                _ => theme::DIM,
            };
            let bg = if inside.contains(&x) { mix(theme::NIGHT, brew, 28) } else { theme::NIGHT };
            canvas.glyph(Position::new(area.x + x as u16, area.y + y), Glyph { symbol, fg, bg, bold: symbol == '*' });
        }
    }
}
