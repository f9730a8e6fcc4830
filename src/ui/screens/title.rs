use ratatui::layout::{Position, Rect};

use super::Reply;
use crate::grid::Dir;
use crate::rules::{Difficulty, Element, Rgb, Rules, Word};
use crate::term::{Key, Press};
use crate::ui::canvas::{Canvas, Glyph, SMALLEST, below, columns};
use crate::ui::menu::Menu;
use crate::ui::theme::{self, hints, ink, mix};
use crate::ui::{Clock, MenuKey};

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
    pub clock: Clock,
    pub difficulty: Difficulty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TitleChoice {
    NewRun,
    Help,
    Quit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Entry {
    Go(TitleChoice),
    Clock,
    Difficulty,
}

const ENTRIES: [Entry; 5] = [
    Entry::Go(TitleChoice::NewRun),
    Entry::Clock,
    Entry::Difficulty,
    Entry::Go(TitleChoice::Help),
    Entry::Go(TitleChoice::Quit),
];

#[derive(Clone, Debug, Default)]
pub struct Title {
    menu: Menu,
}

impl Title {
    pub fn press(&mut self, press: Press, preferences: &mut Preferences) -> Reply<TitleChoice> {
        let by = match (MenuKey::of(press), ENTRIES[self.menu.0]) {
            _ if press.key == Key::Char('?') => return Reply::Chose(TitleChoice::Help),
            _ if press.key == Key::Char('q') => return Reply::Chose(TitleChoice::Quit),
            (Some(MenuKey::Choose), Entry::Go(choice)) => return Reply::Chose(choice),
            (Some(MenuKey::Choose | MenuKey::Way(Dir::E)), _) => 1,
            (Some(MenuKey::Way(Dir::W)), _) => -1,
            (key, _) => {
                key.into_iter().for_each(|key| self.menu.steer(key, ENTRIES.len()));
                return Reply::Stay;
            }
        };
        match ENTRIES[self.menu.0] {
            Entry::Clock => preferences.clock = turned(preferences.clock, by),
            Entry::Difficulty => preferences.difficulty = turned(preferences.difficulty, by),
            Entry::Go(_) => {}
        }
        Reply::Stay
    }

    pub fn draw(&self, canvas: &mut Canvas, rules: &Rules, preferences: Preferences) {
        let page = canvas.middle(SMALLEST);
        draw_flask(canvas, below(columns(page, 5, 22), 3), rules);
        let side = below(columns(page, 32, 44), 2);
        draw_name(canvas, side, rules);
        canvas.write(side, 6, ink("A blade, a roll and a brew for everything", theme::DIM));

        let line = |entry: &Entry| {
            let setting = |name: &str, value: &str| {
                vec![ink(format!("{name:<12}"), theme::TEXT), ink(format!("< {value} >"), theme::GOLD)]
            };
            match entry {
                Entry::Go(TitleChoice::NewRun) => vec![ink("New run", theme::BRIGHT)],
                Entry::Go(TitleChoice::Help) => vec![ink("How to play", theme::TEXT)],
                Entry::Go(TitleChoice::Quit) => vec![ink("Quit", theme::TEXT)],
                Entry::Clock => setting("Clock", preferences.clock.id()),
                Entry::Difficulty => setting("Difficulty", preferences.difficulty.id()),
            }
        };
        self.menu.draw(canvas, columns(below(side, 8), 0, 41), ENTRIES.iter().map(line));
        let about = match (ENTRIES[self.menu.0], preferences.clock) {
            (Entry::Go(TitleChoice::NewRun), _) => "Four levels down, and a fifth if you dare.",
            (Entry::Clock, Clock::Turn) => "The world waits while you think.",
            (Entry::Clock, Clock::Realtime) => "The world waits for nobody.",
            (Entry::Difficulty, _) => &rules.descent.difficulties[preferences.difficulty].about,
            (Entry::Go(_), _) => "",
        };
        canvas.prose(below(side, 9 + ENTRIES.len() as u16), vec![ink(about, theme::DIM).into()]);
        canvas.write_centred(page, 23, hints(&[("arrows", "choose"), ("Enter", "go"), ("q", "quit")]));
    }
}

fn turned<W: Word>(word: W, by: isize) -> W {
    W::ALL[(word.index() as isize + by).rem_euclid(W::ALL.len() as isize) as usize]
}

/// The letters run through the colours of the ingredients.
fn draw_name(canvas: &mut Canvas, area: Rect, rules: &Rules) {
    let stops = [Element::Fire, Element::Electric, Element::Air, Element::Water]
        .map(|one| rules.alchemy.ingredients[one].colour);
    for (y, row) in (area.y..).zip(NAME) {
        for (x, _) in row.bytes().enumerate().filter(|&(_, symbol)| symbol == b'#') {
            let along = x * 100 * (stops.len() - 1) / row.len();
            let ink = mix(stops[along / 100], stops[along / 100 + 1], along as i32 % 100);
            let glyph = Glyph { symbol: '#', ink, paper: mix(ink, theme::NIGHT, 22), bold: true };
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
            let ink = match symbol {
                '*' => theme::BRIGHT,
                '~' | 'o' => brew,
                '=' => theme::GOLD,
                _ if y < 5 || x == 10 && symbol == '|' || inside.contains(&x) => STEM,
                _ => theme::DIM,
            };
            let paper = if inside.contains(&x) { mix(theme::NIGHT, brew, 28) } else { theme::NIGHT };
            canvas
                .glyph(Position::new(area.x + x as u16, area.y + y), Glyph { symbol, ink, paper, bold: symbol == '*' });
        }
    }
}
