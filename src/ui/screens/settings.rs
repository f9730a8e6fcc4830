//! The settings screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::widgets::Widget;

use crate::grid::Dir;
use crate::rules::Word;
use crate::run_file::Category;
use crate::term::{Key, Press};
use crate::ui::keymap::Action;
use crate::ui::request::Request;
use crate::ui::screen::{Context, Response, Screen, Update};
use crate::ui::theme::{self, fg, hints};
use crate::ui::widgets::{Menu, Page, prose, turned};
use crate::ui::{Change, MenuKey, Settings};

const ROWS: usize = 18;

/// A setting's name, what it is for, its value, and the change that turns it one way or the other.
struct Row(&'static str, &'static str, String, Change);

fn rows(&Context { settings, art, .. }: &Context, by: isize) -> [Row; 12] {
    fn word<W: Word>(name: &'static str, about: &'static str, key: &'static str, now: W, by: isize) -> Row {
        Row(name, about, now.id().to_owned(), Change::Set(key, turned(now, by).id().into()))
    }
    let switch = |name, about, key, is_on: bool| {
        Row(name, about, if is_on { "on" } else { "off" }.to_owned(), Change::Set(key, (!is_on).into()))
    };
    let (themes, theme) = (Settings::themes(art), settings.theme_of_a_mod(art).map_or(settings.theme.id(), |it| it.0));
    let place = themes.iter().position(|&id| id == theme).unwrap_or(0) as isize;
    let next_theme = themes[(place + by).rem_euclid(themes.len() as isize) as usize].to_owned();
    let tempo =
        i64::from((settings.tempo.0 + 10 * by as i32).clamp(*Category::TEMPOS.start(), *Category::TEMPOS.end()));
    [
        word("Clock", "For new runs. The turn clock waits for you.", "clock", settings.clock, by),
        Row(
            "Tempo",
            "The real-time clock's speed, for new runs.",
            format!("{}%", settings.tempo.0),
            Change::Set("tempo", tempo.into()),
        ),
        Row(
            "Keys",
            "Changing this undoes any rebinding.",
            settings.preset.to_string(),
            Change::Preset(turned(settings.preset, by)),
        ),
        switch(
            "Glide",
            "In real time one press walks on, where the terminal cannot report a held key.",
            "glide",
            settings.glide,
        ),
        switch(
            "Mouse",
            "Click to walk, strike and aim; hover to look. Off, you can select text.",
            "mouse",
            settings.mouse,
        ),
        word("Glyphs", "Unicode adds box lines and emoji to the panels.", "glyphs", settings.glyphs, by),
        word("Zoom", "close draws sprites. auto is close from 120x36 up.", "zoom", settings.zoom, by),
        Row("Theme", "colorblind is for red-green colour blindness.", theme.to_owned(), Change::Theme(next_theme)),
        word("Colours", "auto asks the terminal.", "color", settings.color, by),
        switch(
            "Reduced motion",
            "Nothing moves by itself: no flashes, shake or hit-stop.",
            "reduced_motion",
            settings.reduced_motion,
        ),
        word(
            "Sound",
            "auto plays on your own machine. on does too, and is the bell over SSH.",
            "sound",
            settings.sound,
            by,
        ),
        switch("Watchers", "On a server, whether others may watch you play.", "watchers", settings.watchers),
    ]
}

#[derive(Clone, Debug, Default)]
pub struct SettingsScreen {
    shows_keys: bool,
    menu: Menu,
    is_waiting_for_a_key: bool,
    /// Why the last change was not kept.
    error: Option<String>,
}

impl Screen for SettingsScreen {
    fn press(&mut self, press: Press, context: &Context) -> Option<Response> {
        let (settings, ask) = (context.settings, |change| Some(Response::Ask(Request::ChangeSettings(change))));
        self.error = None;
        let count = if self.shows_keys { Action::all().count() } else { rows(context, 0).len() };
        if std::mem::take(&mut self.is_waiting_for_a_key) {
            let may_have_it = |&action: &Action| match press.key {
                Key::Esc => action == Action::Menu,
                key => !matches!(key, Key::Ctrl(_)),
            };
            let action = Action::all().nth(self.menu.0).filter(may_have_it)?;
            return ask(Change::Keys(settings.keymap.rebinding(action, press.key)));
        }
        match (press.key, MenuKey::of(press)) {
            (Key::Tab, _) => (self.shows_keys, self.menu) = (!self.shows_keys, Menu(0)),
            (_, Some(MenuKey::Back)) => return Some(Response::Close),
            (_, Some(MenuKey::Choose)) if self.shows_keys => self.is_waiting_for_a_key = true,
            (_, Some(key @ (MenuKey::Choose | MenuKey::Way(Dir::E | Dir::W)))) if !self.shows_keys => {
                let by = if key == MenuKey::Way(Dir::W) { -1 } else { 1 };
                return ask(rows(context, by)[self.menu.0].3.clone());
            }
            (_, Some(key)) => self.menu.steer(key, count),
            _ => {}
        }
        None
    }

    fn update(&mut self, update: Update) {
        if let Update::Error(error) = update {
            self.error = Some(error);
        }
    }

    fn is_a_menu(&self) -> bool {
        !self.is_waiting_for_a_key
    }

    fn draw(&self, context: &Context, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let (page, settings) = (Page::centred(area), context.settings);
        let line = |name: &str, value: String| vec![fg(format!("{name:<16}"), theme::TEXT), fg(value, theme::GOLD)];
        let (lines, about): (Vec<_>, &str) = if self.shows_keys {
            let about = match self.is_waiting_for_a_key {
                true => "Press the new key, or Esc.",
                false => "If the new key is in use, the two actions trade.",
            };
            let binding = |action: Action| line(&action.id().replace('_', " "), settings.keymap.written(action));
            (Action::all().map(binding).collect(), about)
        } else {
            let rows = rows(context, 0);
            (rows.iter().map(|row| line(row.0, format!("< {} >", row.2))).collect(), rows[self.menu.0].1)
        };
        theme::tabs(&["Settings", "Keys"], usize::from(self.shows_keys)).render(page.heading, buf);
        let [lists, beneath] = Layout::vertical([Length(ROWS as u16), Fill(1)]).spacing(1).areas(page.body);
        let columns: [Rect; 2] = Layout::horizontal([Length(38); 2]).spacing(1).areas(lists);
        let mut cursor = None;
        for (number, (lines, column)) in lines.chunks(ROWS).zip(columns).enumerate() {
            if number == self.menu.0 / ROWS {
                cursor = Menu(self.menu.0 % ROWS).draw(lines.to_vec(), column, buf);
            } else {
                Menu::list(lines.to_vec()).render(column, buf);
            }
        }
        prose(self.error.as_ref().map_or(fg(about, theme::DIM), |error| fg(error, theme::BAD))).render(beneath, buf);
        hints(&[("arrows Enter", "change"), ("Tab", "other page"), ("Esc", "back")]).render(page.keys, buf);
        cursor
    }
}

#[test]
fn every_action_has_a_place_in_the_two_columns() {
    assert!(Action::all().count() <= 2 * ROWS);
}
