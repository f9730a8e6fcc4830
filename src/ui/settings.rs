//! `config.toml`. The game edits it one value at a time, so that a person's comments and layout stay.

use std::collections::BTreeMap;

use ratatui::layout::Size;
use serde::{Deserialize, Deserializer, de};
use toml::Spanned;
use toml_edit::{DocumentMut, Item, Table, Value};

use super::cues::Cue;
use super::keymap::{Keymap, Preset};
use crate::rules::art::{Art, ThemeArt};
use crate::rules::{DataError, Document, Within, Word, look_up, words};
use crate::run_file::{Category, Clock};
use crate::term::Depth;

words! {
    Glyphs, "glyph set":
    Ascii = "ascii", Unicode = "unicode",
}

words! {
    Theme, "theme":
    Dark = "dark", Light = "light", ColourBlind = "colorblind",
}

words! {
    Colour, "colour depth":
    Auto = "auto", True = "truecolor", Indexed = "256", Basic = "16", Plain = "none",
}

words! {
    /// `auto` and `on` are both the synthesizer. Where it is not to be had, `on` is the bell.
    Sound, "sound":
    Auto = "auto", Off = "off", Bell = "bell", On = "on",
}

words! {
    Zoom, "zoom":
    Auto = "auto", Far = "far", Close = "close",
}

/// What a zoom comes to in some window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Far,
    Close,
}

impl Zoom {
    /// It holds a whole room of the smallest size at the close scale.
    pub const ROOMY: Size = Size::new(120, 36);

    pub fn in_window(self, size: Size) -> Scale {
        let is_roomy = size.width >= Self::ROOMY.width && size.height >= Self::ROOMY.height;
        if self == Self::Close || (self == Self::Auto && is_roomy) { Scale::Close } else { Scale::Far }
    }

    /// The other scale. Where `auto` gives that, it is left to follow the window again.
    pub fn switched(self, size: Size) -> Self {
        match self.in_window(size) {
            scale if scale != Self::Auto.in_window(size) => Self::Auto,
            Scale::Far => Self::Close,
            Scale::Close => Self::Far,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    pub clock: Clock,
    pub tempo: Within<{ *Category::TEMPOS.start() }, { *Category::TEMPOS.end() }>,
    pub preset: Preset,
    pub glide: bool,
    pub mouse: bool,
    pub glyphs: Glyphs,
    pub theme: Theme,
    /// It takes the place of that, whenever a mod that has it is loaded.
    pub mod_theme: Option<String>,
    pub zoom: Zoom,
    #[serde(deserialize_with = "word_or_number")]
    pub color: Colour,
    pub reduced_motion: bool,
    pub sound: Sound,
    /// On a server, whether others may watch.
    pub watchers: bool,
    keys: BTreeMap<Spanned<String>, String>,
    #[serde(skip)]
    pub keymap: Keymap,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            clock: Clock::Turn,
            tempo: Within(100),
            preset: Preset::Wasd,
            glide: true,
            mouse: true,
            glyphs: Glyphs::Ascii,
            theme: Theme::Dark,
            mod_theme: None,
            zoom: Zoom::Auto,
            color: Colour::Auto,
            reduced_motion: false,
            sound: Sound::Auto,
            watchers: true,
            keys: BTreeMap::new(),
            keymap: Keymap::default(),
        }
    }
}

/// One edit to the file.
#[derive(Clone, Debug)]
pub enum Change {
    Set(&'static str, Value),
    /// By its id, built in or a mod's.
    Theme(String),
    /// It also drops every rebinding, since those were made to fit the old one.
    Preset(Preset),
    /// Actions' ids and their keys.
    Keys(Vec<(String, String)>),
}

impl Sound {
    /// What to send to a terminal that has no better way to play some cues.
    pub fn bell(self, cues: &[Cue]) -> &'static str {
        if matches!(self, Self::Bell | Self::On) && cues.iter().any(|cue| cue.rings_the_bell()) { "\x07" } else { "" }
    }
}

impl Colour {
    pub fn depth(self) -> Option<Depth> {
        match self {
            Self::Auto => None,
            depth => depth.to_string().parse().ok(),
        }
    }
}

impl Settings {
    pub fn theme_of_a_mod<'a>(&self, art: &'a Art) -> Option<(&'a str, &'a ThemeArt)> {
        let wanted = self.mod_theme.as_deref()?.trim();
        art.themes().find(|(id, _)| id.eq_ignore_ascii_case(wanted))
    }

    /// The ids of all that there are to choose from.
    pub fn themes(art: &Art) -> Vec<&str> {
        Theme::ALL.iter().map(|theme| theme.id()).chain(art.themes().map(|(id, _)| id)).collect()
    }

    pub fn choose_theme(&mut self, id: &str, art: &Art) -> Result<(), String> {
        let themes = Self::themes(art);
        let id = themes[look_up("theme", id, themes.iter().copied())?];
        (self.theme, self.mod_theme) = id.parse().map_or((self.theme, Some(id.to_owned())), |theme| (theme, None));
        Ok(())
    }

    pub fn read(file: Document) -> Result<Self, DataError> {
        let settings: Self = file.parse()?;
        let rebound: Vec<(&str, &str)> =
            settings.keys.iter().map(|(id, keys)| (id.get_ref().as_str(), keys.as_str())).collect();
        let keymap = Keymap::new(settings.preset, &rebound).map_err(|(index, cause)| {
            file.error_at(settings.keys.keys().nth(index).map_or(0, |id| id.span().start), cause)
        })?;
        Ok(Self { keymap, ..settings })
    }

    /// The file's new text, and the settings that it reads as. A broken file is never changed.
    pub fn changed(file: Document, change: &Change) -> Result<(String, Self), DataError> {
        Self::read(file)?;
        let mut document: DocumentMut = file.text.parse().map_err(|error| file.error_at(0, error))?;
        match change {
            Change::Set(key, value) => set(&mut document[key], value.clone()),
            Change::Theme(id) if id.parse::<Theme>().is_err() => set(&mut document["mod_theme"], id.into()),
            Change::Theme(id) => {
                set(&mut document["theme"], id.into());
                document.remove("mod_theme");
            }
            Change::Preset(preset) => {
                set(&mut document["preset"], preset.to_string().into());
                if let Some(keys) = document.get_mut("keys").and_then(Item::as_table_like_mut) {
                    keys.clear();
                }
            }
            Change::Keys(bindings) => {
                let table = document.entry("keys").or_insert(Item::Table(Table::new()));
                for (id, keys) in bindings {
                    let written = table
                        .as_table_like()
                        .and_then(|table| table.iter().find(|(key, _)| key.eq_ignore_ascii_case(id)));
                    let id = written.map_or(id.clone(), |(key, _)| key.to_owned());
                    set(&mut table[&id], keys.into());
                }
            }
        }
        let text = document.to_string();
        Self::read(Document { text: &text, ..file }).map(|settings| (text, settings))
    }
}

/// `256` and `16` are words, but look like numbers.
fn word_or_number<'de, D: Deserializer<'de>>(input: D) -> Result<Colour, D::Error> {
    let word = match toml::Value::deserialize(input)? {
        toml::Value::String(word) => word,
        other => other.to_string(),
    };
    word.parse().map_err(de::Error::custom)
}

fn set(item: &mut Item, mut value: Value) {
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(text: &str) -> Document<'_> {
        Document { name: "config.toml", text }
    }

    #[test]
    fn a_change_keeps_comments_and_reads_back() {
        let mine = "# mine\ntheme = \" Light\"  # for the garden\n\n[keys]\n# left hand\nHeal = \"h\"\n";
        let (text, _) = Settings::changed(file(mine), &Change::Set("theme", "dark".into())).unwrap();
        let (text, _) = Settings::changed(file(&text), &Change::Set("tempo", 70.into())).unwrap();
        let (text, settings) =
            Settings::changed(file(&text), &Change::Keys(vec![("heal".into(), "é".into())])).unwrap();
        assert_eq!(
            text,
            "# mine\ntheme = \"dark\"  # for the garden\ntempo = 70\n\n[keys]\n# left hand\nHeal = \"é\"\n"
        );
        assert_eq!(
            (settings.theme, settings.tempo, settings.keymap.fill("{heal}")),
            (Theme::Dark, Within(70), "é".into())
        );
    }

    #[test]
    fn a_colour_depth_needs_no_quotes() {
        for (text, colour) in [("256", Colour::Indexed), ("'256'", Colour::Indexed), ("16", Colour::Basic)] {
            assert_eq!(Settings::read(file(&format!("color = {text}"))).unwrap().color, colour);
        }
    }

    #[test]
    fn a_mistake_is_named_with_its_line_and_never_written_over() {
        let mistakes = [
            ("\nthme = 'dark'", "config.toml:2: unknown key `thme`; did you mean `theme`?"),
            ("glyphs = 'unicod'", "config.toml:1: unknown glyph set `unicod`; did you mean `unicode`?"),
            ("\ncolor = 255", "config.toml:2: unknown colour depth `255`; did you mean `256`?"),
            ("tempo = 20", "config.toml:1: 20 is out of range: it must be 50 to 150"),
            ("[keys]\nheel = 'h'", "config.toml:2: unknown action `heel`; did you mean `heal`?"),
            ("[keys]\nheal = 'entre'", "config.toml:2: unknown key `entre`; did you mean `enter`?"),
            ("[keys]\nheal = 'b'", "config.toml:2: `b` is the only key for `brew`; give that another too"),
            ("[keys]\nbrew = 'k'\nheal = 'k'", "config.toml:3: `k` is given to `brew` as well"),
        ];
        for (text, message) in mistakes {
            let error = Settings::changed(file(text), &Change::Set("glide", false.into())).unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
