//! A server's lobby: live games, races and cups, leaderboards and parties.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::grid::Dir;
use crate::rules::RuleSet;
use crate::run_file::SeedKind;
use crate::store::{Board, Cup, Placing, date};
use crate::term::{Key, Press};
use crate::ui::MenuKey;
use crate::ui::listing::{CODE_LENGTH, Listing, LiveGame, OpenRace, OwnParty};
use crate::ui::request::{LobbyRequest, Preferences, Request};
use crate::ui::screen::{Context, Response, Screen, Update};
use crate::ui::theme::{self, fg, hints, strong};
use crate::ui::widgets::{Ends, Menu, Page, prose};
use crate::ui::words::{capitalised, fate, game_time, grouped};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Games,
    Races,
    Boards,
    Party,
}

/// A line, and what choosing it does.
type Row = (Vec<Span<'static>>, Option<LobbyRequest>);

#[derive(Clone, Debug)]
pub struct LobbyScreen {
    name: String,
    terms: Preferences,
    /// The fingerprint of the rules in force.
    rules: String,
    tab: Tab,
    menu: Menu,
    listing: Listing,
    boards: Vec<Board>,
    board: usize,
    /// Of a party, as far as it has been typed.
    code: String,
    /// Seconds until a race begins.
    countdown: Option<u128>,
    /// Why the last choice came to nothing.
    error: Option<String>,
}

impl LobbyScreen {
    pub fn new(name: &str, terms: Preferences, rules: String) -> Self {
        Self {
            name: name.to_owned(),
            terms,
            rules,
            tab: Tab::Games,
            menu: Menu(0),
            listing: Listing::default(),
            boards: Vec::new(),
            board: 0,
            code: String::new(),
            countdown: None,
            error: None,
        }
    }

    /// The pointer stays with what it was on, however the list has shifted.
    fn show_listing(&mut self, listing: Listing) {
        let chosen = self.chosen();
        self.listing = listing;
        let rows = self.rows();
        let moved = rows.iter().position(|(_, choice)| choice.is_some() && *choice == chosen);
        self.menu.0 = moved.unwrap_or(self.menu.0.min(rows.len().saturating_sub(1)));
    }

    fn type_letter(&mut self, letter: char) {
        self.menu = Menu(1);
        self.code.extend((self.code.len() < CODE_LENGTH).then_some(letter.to_ascii_uppercase()));
    }

    fn chosen(&self) -> Option<LobbyRequest> {
        self.rows().into_iter().nth(self.menu.0)?.1
    }

    fn own_race(&self) -> Option<&OpenRace> {
        self.listing.races.iter().find(|race| race.your_place.is_some())
    }

    fn rows(&self) -> Vec<Row> {
        match (self.tab, self.own_race()) {
            (Tab::Games, _) => self.listing.games.iter().map(game_row).collect(),
            (Tab::Races, Some(race)) => vec![own_race_row(race)],
            (Tab::Races, None) => {
                let open = (vec![fg("Open a race", theme::GOOD), terms(self.terms)], Some(LobbyRequest::OpenRace));
                let cups = self.listing.cups.iter().map(cup_row);
                self.listing.races.iter().map(race_row).chain([open]).chain(cups).collect()
            }
            (Tab::Party, _) => {
                let open = (vec![fg("Open a party", theme::GOOD), terms(self.terms)], Some(LobbyRequest::OpenParty));
                let code = vec![
                    fg("Join by code  ", theme::TEXT),
                    strong(format!("{:_<CODE_LENGTH$}", self.code), theme::GOLD),
                ];
                let join = (code, (!self.code.is_empty()).then(|| LobbyRequest::JoinParty(self.code.clone())));
                [open, join].into_iter().chain(self.listing.parties.iter().map(party_row)).collect()
            }
            (Tab::Boards, _) => {
                let placings = self.boards.get(self.board).into_iter().flat_map(|board| &board.placings);
                let width = placings.clone().map(|placing| placing.name.len()).max().unwrap_or(0).clamp(16, 30);
                placings
                    .map(|placing| placing_row(placing, width, placing.name.split('+').any(|it| it == self.name)))
                    .collect()
            }
        }
    }

    fn heading(&self) -> Vec<Span<'static>> {
        let plain = |text: &str| vec![fg(text.to_owned(), theme::DIM)];
        match (self.tab, self.own_race(), self.boards.get(self.board)) {
            (Tab::Games, None, _) if !self.listing.races.is_empty() => {
                vec![strong(
                    format!("{} has opened a race. Tab goes to it.", self.listing.races[0].names[0]),
                    theme::GOOD,
                )]
            }
            (Tab::Games, ..) if !self.listing.cups.is_empty() => {
                vec![strong(format!("There is a cup, {}. Tab goes to it.", self.listing.cups[0].name), theme::GOOD)]
            }
            (Tab::Party, ..) => plain("Two to four heroes in one dungeon. To join friends, type their code."),
            (Tab::Games, ..) if self.listing.games.is_empty() => plain("Nobody is in a run just now."),
            (Tab::Games, ..) => plain("Choose someone to watch."),
            (Tab::Races, None, _) => plain("One hidden seed, and the others as ghosts. The fastest win takes it."),
            (Tab::Races, Some(race), _) => vec![strong(race.names.join(", "), theme::GHOST), terms(race.terms)],
            (Tab::Boards, _, None) => plain("No run has ended yet. Wins are ranked by time, and deaths by score."),
            (Tab::Boards, _, Some(Board { header, rules, cup, .. })) => {
                let seed = match header.category.seed_kind {
                    SeedKind::Random => "Random seeds".to_owned(),
                    SeedKind::Daily => date(header.started, "Daily of %Y-%m-%d"),
                    SeedKind::Race => date(header.started, "Race of %Y-%m-%d %H:%M"),
                    SeedKind::Cup => format!("Cup {}", cup.as_deref().unwrap_or_default()),
                    SeedKind::Chosen => format!("Seed {:.24}", header.seed),
                };
                let age = match RuleSet::number_of(rules) {
                    _ if *rules == self.rules => String::new(),
                    Some(number) => format!(", rule set {number}"),
                    None => ", other rules".to_owned(),
                };
                let count = fg(format!("< {}/{} > ", self.board + 1, self.boards.len()), theme::GOLD);
                vec![count, strong(seed, theme::BRIGHT), fg(format!("  {}{age}", header.category), theme::DIM)]
            }
        }
    }
}

impl Screen for LobbyScreen {
    fn press(&mut self, press: Press, _: &Context) -> Option<Response> {
        self.error = None;
        let ask = |request| Some(Response::Ask(Request::Lobby(request)));
        if let Some(letter) = press.text().filter(|letter| self.tab == Tab::Party && letter.is_ascii_alphanumeric()) {
            self.type_letter(letter);
            return None;
        }
        match (press.key, MenuKey::of(press), self.tab) {
            (Key::Backspace, _, Tab::Party) => drop(self.code.pop()),
            (_, Some(MenuKey::Back), Tab::Races) if self.own_race().is_some() => return ask(LobbyRequest::Withdraw),
            (Key::Char('q'), ..) | (_, Some(MenuKey::Back), _) => return Some(Response::Close),
            _ if self.countdown.is_some() => {}
            (Key::Tab, _, Tab::Games) => (self.tab, self.menu) = (Tab::Races, Menu(0)),
            (Key::Tab, _, Tab::Boards) => (self.tab, self.menu) = (Tab::Party, Menu(0)),
            (Key::Tab, _, Tab::Party) => (self.tab, self.menu) = (Tab::Games, Menu(0)),
            (Key::Tab, _, Tab::Races) => {
                (self.tab, self.menu, self.boards, self.board) = (Tab::Boards, Menu(0), Vec::new(), 0);
                return ask(LobbyRequest::Boards);
            }
            (_, Some(MenuKey::Choose), _) => return ask(self.chosen()?),
            (Key::Char('g'), ..) => {
                if let Some(LobbyRequest::Replay(id)) = self.chosen() {
                    return ask(LobbyRequest::RaceGhost(id));
                }
            }
            (_, Some(MenuKey::Way(dir @ (Dir::E | Dir::W))), Tab::Boards) => {
                let turned = (self.board as i32 + dir.offset().x).rem_euclid(self.boards.len().max(1) as i32);
                (self.board, self.menu) = (turned as usize, Menu(0));
            }
            (_, key, _) => self.menu.steer(key?, self.rows().len()),
        }
        None
    }

    fn paste(&mut self, text: &str) {
        if self.tab == Tab::Party {
            self.code.clear();
            text.chars().filter(char::is_ascii_alphanumeric).for_each(|letter| self.type_letter(letter));
        }
    }

    fn update(&mut self, update: Update) {
        match update {
            Update::Error(error) => self.error = Some(capitalised(&format!("{error}."))),
            Update::Listing(listing) => self.show_listing(listing),
            Update::Boards(boards) => self.boards = boards,
            Update::Countdown(seconds) => self.countdown = seconds,
            Update::Muster(_) => {}
        }
    }

    fn follows_the_lobby(&self) -> bool {
        true
    }

    fn draw(&self, _: &Context, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let page = Page::centred(area);
        if let Some(seconds) = self.countdown {
            let [_, middle] = Layout::vertical([Length(9), Fill(1)]).areas(page.body);
            strong(format!("The race begins in {seconds}"), theme::GOLD).into_centered_line().render(middle, buf);
            return None;
        }
        let (games, races) = (self.listing.games.len(), self.listing.races.len());
        let tabs = [&format!("Live games ({games})"), &format!("Races ({races})"), "Leaderboards", "Party"];
        let you = fg(format!("You are {}", self.name), theme::DIM);
        Ends::new(theme::tabs(&tabs, self.tab as usize), you).render(page.heading, buf);
        let [heading, list, _, error] = Layout::vertical([Length(2), Length(16), Length(1), Fill(1)]).areas(page.body);
        prose(Line::from(self.heading())).render(heading, buf);
        prose(fg(self.error.clone().unwrap_or_default(), theme::BAD)).render(error, buf);
        let keys: &[_] = match self.tab {
            Tab::Games => &[("Enter", "watch"), ("Esc", "back")],
            Tab::Races if self.own_race().is_some() => &[("Esc", "withdraw")],
            Tab::Races | Tab::Party => &[("Enter", "choose"), ("Esc", "back")],
            Tab::Boards => &[("left right", "board"), ("Enter", "replay"), ("g", "race its ghost"), ("Esc", "back")],
        };
        hints(&[&[("Tab", "next page")], keys].concat()).render(page.keys, buf);
        self.menu.draw(self.rows().into_iter().map(|(line, _)| line), list, buf)
    }
}

fn terms(terms: Preferences) -> Span<'static> {
    let more: String = terms.terms.in_words().iter().map(|term| format!(", {term}")).collect();
    fg(format!("  {}, {}, {} clock{more}", terms.mode, terms.difficulty, terms.clock), theme::DIM)
}

fn game_row(game: &LiveGame) -> Row {
    let about = format!("level {}  {}; {} seed", game.level, game.category, game.category.seed_kind);
    let line = vec![fg(format!("{:<18}", game.name), theme::TEXT), fg(about, theme::DIM)];
    (line, Some(LobbyRequest::Watch(game.name.clone())))
}

fn race_row(race: &OpenRace) -> Row {
    let about = format!("Join {}'s race ({} of {})", race.names[0], race.names.len(), OpenRace::MOST);
    let choice = (race.names.len() < OpenRace::MOST).then(|| LobbyRequest::EnterRace(race.names[0].clone()));
    (vec![fg(about, theme::TEXT), terms(race.terms)], choice)
}

fn cup_row(cup: &Cup) -> Row {
    let (opens, closes) = (date(cup.opens, "%b %d %H:%M"), date(cup.closes, "%b %d %H:%M UTC"));
    let about = format!("  {opens} to {closes}, best of {}, {}", cup.attempts, cup.category.clock);
    (
        vec![fg(format!("Cup {}", cup.name), theme::GOLD), fg(about, theme::DIM)],
        Some(LobbyRequest::Cup(cup.name.clone())),
    )
}

fn party_row(party: &OwnParty) -> Row {
    let line = vec![
        fg(format!("Go back to {}", party.code), theme::TEXT),
        fg(format!("  with {}", party.friends.join(", ")), theme::DIM),
    ];
    (line, Some(LobbyRequest::JoinParty(party.code.clone())))
}

fn own_race_row(race: &OpenRace) -> Row {
    match (race.your_place, race.names.len()) {
        (Some(0), 1) => (vec![fg("Waiting for someone to join", theme::DIM)], None),
        (Some(0), _) => (vec![strong("Press Enter to start", theme::GOOD)], Some(LobbyRequest::StartRace)),
        _ => (vec![fg(format!("Waiting for {} to start it", race.names[0]), theme::DIM)], None),
    }
}

fn placing_row(placing: &Placing, width: usize, is_yours: bool) -> Row {
    let line = vec![
        fg(format!("{:>2} ", placing.rank), theme::DIM),
        if is_yours {
            strong(format!("{:<width$.width$} ", placing.name), theme::GOLD)
        } else {
            fg(format!("{:<width$.width$} ", placing.name), theme::TEXT)
        },
        fate(placing.fate, placing.level),
        fg(format!("{:>10} {:>8} points", game_time(placing.time.tenths()), grouped(placing.score)), theme::BRIGHT),
        fg(format!("   run {}", placing.id), theme::DIM),
    ];
    (line, Some(LobbyRequest::Replay(placing.id)))
}
