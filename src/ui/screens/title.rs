//! The title, where a run is chosen.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect, Size};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Clear, Widget};

use super::help::Help;
use super::settings::SettingsScreen;
use crate::grid::Dir;
use crate::rng::Seed;
use crate::rules::{Apothecary, HOTTEST, Mode, Rgb, Rules, Starter, Terms, Word};
use crate::run_file::Clock;
use crate::term::{Key, Press};
use crate::ui::request::{Preferences, Request};
use crate::ui::screen::{Context, Response, Screen, Update};
use crate::ui::theme::{self, fg, hints, mix};
use crate::ui::widgets::{Glyph, Menu, Page, prose, turned};
use crate::ui::{MenuKey, goals};

const NAME: [&str; 5] = [
    " ### ###   ##  #   # ####  ##   ##  #####",
    "#    #  # #  # #   # #    #  # #  #   #  ",
    "#    ###  #  # # # # ###  #  # #  #   #  ",
    "#    # #  #  # ## ## #    #  # #  #   #  ",
    " ### #  #  ##  #   # #     ##   ##    #  ",
];

/// A flask with a sprig of crowfoot in it. `~` and `o` are the brew, and `*` the flowers.
const FLASK: [&str; 16] = [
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
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Choice {
    Continue,
    NewRun,
    Lessons,
    Hub,
    Lobby,
    Daily,
    Puzzles,
    Records,
    Settings,
    Help,
    Quit,
}

impl Choice {
    fn response(self) -> Response {
        Response::Ask(match self {
            Self::Settings => return Response::Open(Box::<SettingsScreen>::default()),
            Self::Help => return Response::Open(Box::<Help>::default()),
            Self::Continue => Request::Continue,
            Self::NewRun => Request::NewRun,
            Self::Lessons => Request::Lesson(0),
            Self::Hub => Request::Hub,
            Self::Lobby => Request::OpenLobby,
            Self::Daily => Request::Daily,
            Self::Puzzles => Request::ListPuzzles,
            Self::Records => Request::ListRecords,
            Self::Quit => Request::Quit,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Entry {
    /// With its name, and a line about it.
    Go(Choice, &'static str, &'static str),
    Seed,
    Mode,
    Clock,
    Difficulty,
    Heat,
    Apothecary,
}

static ENTRIES: [Entry; 17] = [
    Entry::Go(Choice::Continue, "Continue", ""),
    Entry::Go(Choice::NewRun, "New run", "Four levels down, and a fifth if you dare."),
    Entry::Go(Choice::Lessons, "New here? A few minutes of lessons", "The mentor in the hub has them too."),
    Entry::Go(Choice::Lobby, "The lobby", "Live games, races and leaderboards."),
    Entry::Go(Choice::Hub, "The hub", "Lessons, practice, ingredients and capes."),
    Entry::Go(Choice::Daily, "Daily", "Everyone's dungeon today. One try is ranked."),
    Entry::Seed,
    Entry::Mode,
    Entry::Clock,
    Entry::Difficulty,
    Entry::Heat,
    Entry::Apothecary,
    Entry::Go(Choice::Puzzles, "Puzzles", "Predicaments, each with a brew or two for it."),
    Entry::Go(Choice::Records, "Records", "Past runs, to watch or to race."),
    Entry::Go(Choice::Settings, "Settings", "Keys, colours, motion and sound."),
    Entry::Go(Choice::Help, "How to play", ""),
    Entry::Go(Choice::Quit, "Quit", ""),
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
            Entry::Go(Choice::Continue, ..) => can_continue,
            Entry::Go(Choice::Lessons, ..) => is_a_newcomer && !can_continue,
            Entry::Go(Choice::Lobby, ..) => visitor.is_some(),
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

    fn type_letter(&mut self, letter: char) {
        self.seed.extend((self.seed.chars().count() < Seed::LONGEST).then_some(letter));
    }

    fn line(&self, entry: &Entry, preferences: Preferences) -> Vec<Span<'static>> {
        let setting = |name: &str, value: String| vec![fg(format!("{name:<12}"), theme::TEXT), fg(value, theme::GOLD)];
        match entry {
            Entry::Go(Choice::Lessons, name, _) => vec![fg(*name, theme::GOOD)],
            Entry::Go(_, name, _) => vec![fg(*name, theme::TEXT)],
            Entry::Seed => {
                let typed: String =
                    self.seed.chars().skip(self.seed.chars().count().saturating_sub(SEED_FIELD)).collect();
                setting("Seed", typed + if *self.entries[self.menu.0] == Entry::Seed { "_" } else { "" })
            }
            Entry::Heat => setting("Heat", format!("< {} >", preferences.terms.heat)),
            Entry::Apothecary => setting("Apothecary", format!("< {} >", preferences.terms.apothecary)),
            Entry::Mode if preferences.terms.endless => setting("Mode", "< endless >".to_owned()),
            Entry::Mode => setting("Mode", format!("< {} >", preferences.mode)),
            Entry::Clock => setting("Clock", format!("< {} >", preferences.clock)),
            Entry::Difficulty => setting("Difficulty", format!("< {} >", preferences.difficulty)),
        }
    }

    /// A few words on the entry that is pointed at.
    fn about<'a>(&'a self, rules: &'a Rules, preferences: Preferences) -> &'a str {
        let is_a_guest = self.visitor.as_ref().is_some_and(|visitor| visitor.is_a_guest);
        match (self.entries[self.menu.0], preferences.clock) {
            (Entry::Go(Choice::Daily, ..), _) if !rules.are_official() => {
                "These rules are edited, so it is not ranked."
            }
            (Entry::Go(Choice::Daily, ..), _) if is_a_guest => "The public one. This server's own needs a key.",
            (Entry::Go(Choice::Continue, ..), _) => self.unfinished.as_deref().unwrap_or_default(),
            (Entry::Go(Choice::NewRun, ..) | Entry::Mode, _) if preferences.mode == Mode::Catacombs => {
                "Four wings, a squad, and night keeps falling."
            }
            (Entry::Go(Choice::NewRun, ..) | Entry::Mode, _) if preferences.terms.endless => {
                "Down and down, ranked by depth and score."
            }
            (Entry::Mode, _) => "The dungeon, the Catacombs, or endless.",
            (Entry::Heat, _) => {
                rules.terms.rungs(preferences.terms).last().map_or("Each rung adds one harder rule.", |it| &it.about)
            }
            (Entry::Apothecary, _) => {
                rules.terms.apothecaries.get(&preferences.terms.apothecary).map_or("", |own| &own.about)
            }
            (Entry::Go(.., about), _) => about,
            (Entry::Seed, _) => "Type any text. One seed is one dungeon.",
            (Entry::Clock, Clock::Turn) => "The world waits while you think.",
            (Entry::Clock, Clock::Realtime) => "The world waits for nobody.",
            (Entry::Difficulty, _) => &rules.descent.difficulties[preferences.difficulty].about,
        }
    }
}

impl Screen for Title {
    fn press(&mut self, press: Press, context: &Context) -> Option<Response> {
        self.error = None;
        if let (Entry::Seed, Some(letter)) = (self.entries[self.menu.0], press.text()) {
            self.type_letter(letter);
            return None;
        }
        let (key, now) = (MenuKey::of(press), context.preferences);
        let by = if key == Some(MenuKey::Way(Dir::W)) { -1 } else { 1 };
        let turns = matches!(key, Some(MenuKey::Choose | MenuKey::Way(Dir::E | Dir::W)));
        let prefer = |preferences| Some(Response::Ask(Request::Prefer(preferences)));
        match (self.entries[self.menu.0], press.key) {
            (Entry::Seed, Key::Backspace) => drop(self.seed.pop()),
            (Entry::Seed, Key::Enter) => match self.seed.parse::<Seed>() {
                Ok(seed) => return Some(Response::Ask(Request::Seed(seed))),
                Err(why) => self.error = Some(why.to_string()),
            },
            (_, Key::Char('?')) => return Some(Choice::Help.response()),
            (_, Key::Char('q')) => return Some(Choice::Quit.response()),
            (Entry::Go(choice, ..), _) if key == Some(MenuKey::Choose) => return Some(choice.response()),
            (Entry::Mode, _) if turns => {
                let modes = [(Mode::Run, false), (Mode::Catacombs, false), (Mode::Run, true)];
                let all =
                    modes.map(|(mode, endless)| Preferences { mode, terms: Terms { endless, ..now.terms }, ..now });
                return prefer(next_allowed(context, all, by));
            }
            (Entry::Heat, _) if turns => {
                let all = (0..=HOTTEST).map(|heat| Preferences { terms: Terms { heat, ..now.terms }, ..now });
                return prefer(next_allowed(context, all, by));
            }
            (Entry::Apothecary, _) if turns => {
                let is_to_be_had =
                    |&it: &Apothecary| it == now.terms.apothecary || goals::is_unlocked(context.profile, it);
                let all = Vec::from_iter(Apothecary::ALL.iter().copied().filter(is_to_be_had));
                self.error = goals::next_apothecary(context.profile).filter(|_| all.len() == 1);
                let all =
                    all.into_iter().map(|apothecary| Preferences { terms: Terms { apothecary, ..now.terms }, ..now });
                return prefer(next_allowed(context, all, by));
            }
            (Entry::Clock, _) if turns => return prefer(Preferences { clock: turned(now.clock, by), ..now }),
            (Entry::Difficulty, _) if turns => {
                return prefer(Preferences { difficulty: turned(now.difficulty, by), ..now });
            }
            _ => self.menu.steer(key?, self.entries.len()),
        }
        None
    }

    /// Wherever the pointer was, pasted text is a seed.
    fn paste(&mut self, text: &str) {
        self.menu.0 = self.entries.iter().position(|&entry| *entry == Entry::Seed).unwrap_or(0);
        text.trim().chars().filter(|letter| !letter.is_control()).for_each(|letter| self.type_letter(letter));
    }

    fn update(&mut self, update: Update) {
        if let Update::Error(error) = update {
            self.error = Some(error);
        }
    }

    fn draw(&self, context: &Context, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let (rules, preferences, page) = (context.rules, context.preferences, Page::middle(area));
        let [body, keys] = Layout::vertical([Fill(1), Length(1)]).areas(page);
        let [left, side] = Layout::horizontal([Length(30), Length(46)]).horizontal_margin(1).spacing(1).areas(body);
        let [_, flask, visitor] = Layout::vertical([Length(3), Length(16), Fill(1)]).areas(left);
        draw_flask(rules, Page::middle_of(flask, Size::new(FLASK[0].len() as u16, flask.height)), buf);
        if let Some(Visitor { name, is_a_guest }) = &self.visitor {
            let mut text = Text::from(Line::from(vec![fg("You are ", theme::DIM), fg(name, theme::GOLD)]));
            if *is_a_guest {
                text.extend(["A guest's runs are not", "saved or ranked."].map(|line| fg(line, theme::DIM)));
            }
            text.centered().render(visitor, buf);
        }
        // The longest menu has no room for a gap beneath it.
        let [name, motto, menu, about] =
            Layout::vertical([5, 1, (self.entries.len() as u16 + 1).min(16), 1].map(Length)).areas(side);
        draw_name(rules, name, buf);
        fg("A blade, a roll and a brew for everything", theme::DIM).render(motto, buf);
        let [menu] = Layout::horizontal([Length(NAME[0].len() as u16)]).areas(menu);
        let cursor = self.menu.draw(self.entries.iter().map(|entry| self.line(entry, preferences)), menu, buf);
        fg(self.about(rules, preferences), theme::DIM).render(about, buf);
        let q = Press::from(Key::Char('q'));
        let quit = (context.settings.keymap.in_a_menu(q).key == q.key).then_some(("q", "quit"));
        hints(&Vec::from_iter([("arrows", "choose"), ("Enter", "go")].into_iter().chain(quit)))
            .centered()
            .render(keys, buf);
        if let Some(error) = &self.error {
            let [_, bottom] = Layout::vertical([Fill(1), Length(3)]).horizontal_margin(1).areas(page);
            Clear.render(bottom, buf);
            prose(fg(error, theme::BAD)).render(bottom, buf);
        }
        cursor
    }
}

/// Of those that the rules have, the one after or before the present.
fn next_allowed(context: &Context, all: impl IntoIterator<Item = Preferences>, by: isize) -> Preferences {
    let now = context.preferences;
    let all = Vec::from_iter(all.into_iter().filter(|it| context.rules.terms.allow(it.mode, it.terms).is_ok()));
    let place = all.iter().position(|it| (it.mode, it.terms) == (now.mode, now.terms));
    place.map_or(all.first().copied().unwrap_or(now), |place| {
        all[(place as isize + by).rem_euclid(all.len() as isize) as usize]
    })
}

/// The letters run through the colours of the ingredients.
fn draw_name(rules: &Rules, area: Rect, buf: &mut Buffer) {
    let stops = [Starter::Fire, Starter::Electric, Starter::Air, Starter::Water]
        .map(|one| rules.alchemy.ingredients[one.into()].colour);
    for (y, row) in (area.y..).zip(NAME) {
        for (x, _) in row.bytes().enumerate().filter(|&(_, symbol)| symbol == b'#') {
            let along = x * 100 * (stops.len() - 1) / row.len();
            let fg = mix(stops[along / 100], stops[along / 100 + 1], along as i32 % 100);
            let glyph = Glyph { symbol: '#', fg, bg: mix(fg, theme::NIGHT, 22), bold: true };
            glyph.draw(Position::new(area.x + x as u16, y), buf);
        }
    }
}

fn draw_flask(rules: &Rules, area: Rect, buf: &mut Buffer) {
    const STEM: Rgb = Rgb(0x7c, 0xc0, 0x68);
    let [top, bottom] = [Starter::Air, Starter::Water].map(|one| rules.alchemy.ingredients[one.into()].colour);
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
            Glyph { symbol, fg, bg, bold: symbol == '*' }.draw(Position::new(area.x + x as u16, area.y + y), buf);
        }
    }
}
