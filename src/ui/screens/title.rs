//! The title, where a run is chosen.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Position, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Clear, Widget};

use super::help::Help;
use super::settings::SettingsScreen;
use crate::grid::Dir;
use crate::rng::Seed;
use crate::rules::{Apothecary, Difficulty, HOTTEST, Mode, Rules, Terms, Word};
use crate::run_file::Clock;
use crate::term::{Key, Press};
use crate::ui::request::{Preferences, Request};
use crate::ui::screen::{Context, Response, Screen, Update};
use crate::ui::theme::{self, fg, hints};
use crate::ui::widgets::{Menu, Page, Picture, prose, turned};
use crate::ui::{MenuKey, goals};

/// The picture moves at this pace, for so long after the last key.
const BEAT: Duration = Duration::from_millis(300);
const AWAKE: Duration = Duration::from_secs(8);

/// Each has a menu beneath the same picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Section {
    Front,
    Options,
    More,
}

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
    Open(Section, &'static str, &'static str),
    Seed,
    Mode,
    Clock,
    Difficulty,
    Heat,
    Apothecary,
}

const LOBBY: Entry = Entry::Go(Choice::Lobby, "The lobby", "Parties, races, live games and leaderboards.");
const HUB: Entry = Entry::Go(Choice::Hub, "The hub", "Lessons, practice, ingredients and capes.");

static FRONT: [Entry; 7] = [
    Entry::Go(Choice::Continue, "Continue", ""),
    Entry::Go(Choice::NewRun, "New run", "Four levels down, and a fifth if you dare."),
    Entry::Go(Choice::Lessons, "New here? A few minutes of lessons", "The mentor in the hub has them too."),
    Entry::Open(Section::Options, "Set up a run", "A seed, the daily, the clock, heat and more."),
    LOBBY,
    HUB,
    Entry::Open(Section::More, "More", "Puzzles, records, settings and help."),
];
static OPTIONS: [Entry; 8] = [
    Entry::Go(Choice::NewRun, "Start", "Four levels down, and a fifth if you dare."),
    Entry::Go(Choice::Daily, "Daily", "Everyone's dungeon today. One try is ranked."),
    Entry::Seed,
    Entry::Mode,
    Entry::Clock,
    Entry::Difficulty,
    Entry::Heat,
    Entry::Apothecary,
];
static MORE: [Entry; 6] = [
    Entry::Go(Choice::Puzzles, "Puzzles", "Predicaments, each with a brew or two for it."),
    Entry::Go(Choice::Records, "Records", "Past runs, to watch or to race."),
    Entry::Go(Choice::Settings, "Settings", "Keys, colours, zoom, motion and sound."),
    Entry::Go(Choice::Help, "How to play", ""),
    HUB,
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
    is_a_newcomer: bool,
    section: Section,
    entries: Vec<&'static Entry>,
    menu: Menu,
    seed: String,
    /// Why the last choice came to nothing.
    error: Option<String>,
    last_key: Duration,
}

impl Title {
    /// `unfinished` says which run can be continued.
    pub fn new(unfinished: Option<String>, is_a_newcomer: bool, visitor: Option<Visitor>, now: Duration) -> Self {
        let (section, entries, menu, seed, error) = (Section::Front, Vec::new(), Menu(0), String::new(), None);
        let mut title = Self { visitor, unfinished, is_a_newcomer, section, entries, menu, seed, error, last_key: now };
        title.open(section);
        title
    }

    fn open(&mut self, section: Section) {
        let is_shown = |entry: &&Entry| match entry {
            Entry::Go(Choice::Continue, ..) => self.unfinished.is_some(),
            Entry::Go(Choice::Lessons, ..) => self.is_a_newcomer && self.unfinished.is_none(),
            Entry::Go(Choice::Lobby, ..) => self.visitor.is_some(),
            // On a server the lobby has its place at the front.
            Entry::Go(Choice::Hub, ..) => self.visitor.is_some() == (section == Section::More),
            _ => true,
        };
        let all: &[Entry] = match section {
            Section::Front => &FRONT,
            Section::Options => &OPTIONS,
            Section::More => &MORE,
        };
        let entries = Vec::from_iter(all.iter().filter(is_shown));
        let leads_back = |entry: &&Entry| matches!(entry, Entry::Open(other, ..) if *other == self.section);
        self.menu = Menu(entries.iter().position(leads_back).unwrap_or(0));
        (self.section, self.entries) = (section, entries);
    }

    /// None once the picture is at rest.
    fn beat(&self, context: &Context) -> Option<u32> {
        let is_awake = context.now < self.last_key + AWAKE && !context.settings.reduced_motion;
        is_awake.then(|| (context.now.as_millis() / BEAT.as_millis()) as u32)
    }

    /// Once a seed has been typed, the options' `Start` uses it.
    fn goes_by_the_seed(&self) -> bool {
        *self.entries[self.menu.0] == Entry::Seed || (self.section == Section::Options && !self.seed.is_empty())
    }

    fn type_letter(&mut self, letter: char) {
        self.seed.extend((self.seed.chars().count() < Seed::LONGEST).then_some(letter));
    }

    fn line(&self, entry: &Entry, preferences: Preferences) -> Vec<Span<'static>> {
        let setting = |name: &str, value: String| vec![fg(format!("{name:<12}"), theme::TEXT), fg(value, theme::GOLD)];
        match entry {
            Entry::Go(Choice::Lessons, name, _) => vec![fg(*name, theme::GOOD)],
            Entry::Go(Choice::NewRun, name, _) if self.section == Section::Front => {
                vec![fg(*name, theme::TEXT), fg(unusual(preferences), theme::GOLD)]
            }
            Entry::Go(_, name, _) | Entry::Open(_, name, _) => vec![fg(*name, theme::TEXT)],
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
            (Entry::Go(.., about) | Entry::Open(.., about), _) => about,
            (Entry::Seed, _) => "Type any text. One seed is one dungeon.",
            (Entry::Clock, Clock::Turn) => "The world waits while you think.",
            (Entry::Clock, Clock::Realtime) => "The world waits for nobody.",
            (Entry::Difficulty, _) => &rules.descent.difficulties[preferences.difficulty].about,
        }
    }
}

impl Screen for Title {
    fn press(&mut self, press: Press, context: &Context) -> Option<Response> {
        (self.error, self.last_key) = (None, context.now);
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
            (Entry::Seed, Key::Enter) | (Entry::Go(Choice::NewRun, ..), Key::Enter) if self.goes_by_the_seed() => {
                match self.seed.parse::<Seed>() {
                    Ok(seed) => return Some(Response::Ask(Request::Seed(seed))),
                    Err(why) => self.error = Some(why.to_string()),
                }
            }
            (_, Key::Char('?')) => return Some(Choice::Help.response()),
            (_, Key::Char('q')) => return Some(Choice::Quit.response()),
            (Entry::Go(choice, ..), _) if key == Some(MenuKey::Choose) => return Some(choice.response()),
            (Entry::Open(section, ..), _) if key == Some(MenuKey::Choose) => self.open(*section),
            _ if key == Some(MenuKey::Back) && self.section != Section::Front => self.open(Section::Front),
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
        self.open(Section::Options);
        self.menu.0 = self.entries.iter().position(|&entry| *entry == Entry::Seed).unwrap_or(0);
        text.trim().chars().filter(|letter| !letter.is_control()).for_each(|letter| self.type_letter(letter));
    }

    fn next_change(&self, context: &Context) -> Option<Duration> {
        self.beat(context).map(|beat| BEAT * (beat + 1))
    }

    fn update(&mut self, update: Update) {
        if let Update::Error(error) = update {
            self.error = Some(error);
        }
    }

    fn draw(&self, context: &Context, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let (preferences, page) = (context.preferences, Page::middle(area));
        let rows = self.entries.len() as u16;
        let [logo, picture, _, menu, _, about, keys] =
            Layout::vertical([Length(5), Length(9), Fill(1), Length(rows), Fill(1), Length(1), Length(1)]).areas(page);
        Picture::of(context.art.picture("logo")).render(logo, buf);
        let frame = self.beat(context).unwrap_or(0) as usize;
        Picture { frame, ..Picture::of(context.art.picture("title")) }.render(picture, buf);
        let [visitor, menu, _] = Layout::horizontal([Fill(1), Length(40), Fill(1)]).areas(menu);
        if let Some(Visitor { name, is_a_guest }) = &self.visitor {
            let mut text = Text::from(Line::from(vec![fg("You are ", theme::DIM), fg(name, theme::GOLD)]));
            text.extend(is_a_guest.then(|| fg("A guest's runs are not saved or ranked.", theme::DIM)));
            prose(text).render(visitor.inner(Margin::new(1, 0)), buf);
        }
        let cursor = self.menu.draw(self.entries.iter().map(|entry| self.line(entry, preferences)), menu, buf);
        fg(self.about(context.rules, preferences), theme::DIM).into_centered_line().render(about, buf);
        let back = (self.section != Section::Front).then_some(("Esc", "back"));
        let q = Press::from(Key::Char('q'));
        let quit = (context.settings.keymap.in_a_menu(q).key == q.key).then_some(("q", "quit"));
        hints(&Vec::from_iter([("arrows", "choose"), ("Enter", "go")].into_iter().chain(back).chain(quit)))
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

/// The options that are not the usual, since the front of the title does not show them.
fn unusual(Preferences { mode, clock, difficulty, terms }: Preferences) -> String {
    let words = [
        (mode != Mode::Run).then(|| mode.to_string()),
        (difficulty != Difficulty::Normal).then(|| difficulty.to_string()),
        (clock != Clock::Turn).then(|| clock.to_string()),
    ];
    words.into_iter().flatten().chain(terms.in_words()).map(|word| format!("  {word}")).collect()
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
