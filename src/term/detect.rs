//! What a terminal can do, from its environment and terminfo. Over SSH the variables are the client's, and the
//! terminfo is the server's, which may not know the terminal.

use terminfo_lean::locate::locate;
use terminfo_lean::parse::{Terminfo, parse};

use super::colour::Depth;
use super::printable;

/// These all have true colour, but their terminfo is often missing or does not say so.
const TRUE_COLOUR: [&str; 7] = ["alacritty", "contour", "foot", "ghostty", "kitty", "rio", "wezterm"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Abilities {
    depth: Depth,
    /// By the standard sequence, which is the only one that the game sends.
    moves_the_cursor: bool,
}

impl Abilities {
    fn of(term: &str) -> Self {
        // The name becomes part of a path, and may come from a stranger.
        let is_a_name = term.starts_with(char::is_alphanumeric) && !term.contains(['/', '\\']);
        let file = is_a_name.then(|| std::fs::read(locate(term).ok()?).ok()).flatten();
        let entry = file.as_deref().and_then(|file| parse(file).ok());
        entry.map_or_else(|| Self::by_name(term), |entry| Self::by_entry(&entry))
    }

    fn by_entry(entry: &Terminfo) -> Self {
        let has = |name| {
            entry.booleans.contains(name) || entry.numbers.contains_key(name) || entry.strings.contains_key(name)
        };
        let depth = match entry.numbers.get("colors").unwrap_or(&0) {
            _ if has("RGB") || has("Tc") => Depth::True,
            ..8 => Depth::Plain,
            8..256 => Depth::Basic,
            256.. => Depth::Indexed,
        };
        let address = entry.strings.get("cup").copied().unwrap_or_default();
        Self { depth, moves_the_cursor: address.starts_with(b"\x1b[") || address.starts_with(b"\x9b") }
    }

    /// By terminfo's conventions for names.
    fn by_name(term: &str) -> Self {
        let is_a_dec_model = |word: &str| word.strip_prefix("vt").is_some_and(|model| model.parse::<u16>().is_ok());
        let depth = words(term).rev().find_map(|word| match word {
            "direct" | "truecolor" | "24bit" => Some(Depth::True),
            "256color" | "256" => Some(Depth::Indexed),
            "color" | "16color" => Some(Depth::Basic),
            "m" | "mono" | "dumb" => Some(Depth::Plain),
            _ => is_a_dec_model(word).then_some(Depth::Plain),
        });
        Self { depth: depth.unwrap_or(Depth::Basic), moves_the_cursor: !["dumb", "unknown"].contains(&term) }
    }
}

fn words(term: &str) -> impl DoubleEndedIterator<Item = &str> {
    term.split(['-', '.', '+'])
}

fn check_terminal(term: &str) -> Result<Abilities, String> {
    if let abilities @ Abilities { moves_the_cursor: true, .. } = Abilities::of(term) {
        return Ok(abilities);
    }
    let term = printable(term);
    Err(format!("TERM is `{term}`, which cannot move the cursor as the game needs; if that is wrong, set TERM=xterm"))
}

pub fn is_in_tmux(variable: impl Fn(&str) -> Option<String>) -> bool {
    variable("TMUX").is_some() || variable("TERM").is_some_and(|term| words(&term).next() == Some("tmux"))
}

impl Depth {
    /// From the environment of the player's own terminal. Fails, with what to tell them, if the game cannot be drawn on it.
    pub fn detect(variable: impl Fn(&str) -> Option<String>) -> Result<Self, String> {
        Ok(Self::given(check_terminal(&variable("TERM").unwrap_or_default())?.depth, variable))
    }

    /// `listed` is the depth that goes with `TERM`.
    fn given(listed: Self, variable: impl Fn(&str) -> Option<String>) -> Self {
        let value = |name| variable(name).unwrap_or_default().to_lowercase();
        let (term, is_set) = (value("TERM"), |name| !value(name).is_empty());
        let has_true_colour = listed == Self::True
            || ["truecolor", "24bit"].contains(&&*value("COLORTERM"))
            || words(&term).any(|word| TRUE_COLOUR.contains(&word))
            || is_set("WT_SESSION");
        // GNU screen passes on the variables of the terminal round it, but garbles true colour. tmux may use its name.
        let is_in_screen = is_set("STY") || (words(&term).next() == Some("screen") && !is_set("TMUX"));
        match listed {
            _ if is_set("NO_COLOR") => Self::Plain,
            Self::Plain => Self::Plain,
            _ if has_true_colour && is_in_screen => Self::Indexed,
            _ if has_true_colour => Self::True,
            _ => listed,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Depth::{Basic, Indexed, Plain, True};
    use super::*;

    #[test]
    fn the_environment_adds_to_terminfo_only_where_it_can_be_believed() {
        let cases = [
            ("TERM=xterm-256color COLORTERM=truecolor", Indexed, True),
            ("TERM=tmux-256color NO_COLOR=", Indexed, Indexed),
            ("TERM=linux", Basic, Basic),
            ("TERM=alacritty", Indexed, True),
            ("TERM=football", Basic, Basic),
            ("COLORTERM=truecolor NO_COLOR=1", Basic, Plain),
            ("TERM=vt100 COLORTERM=truecolor", Plain, Plain),
            ("TERM=screen COLORTERM=truecolor", Basic, Indexed),
            ("TERM=screen.xterm-kitty", Basic, Indexed),
            ("TERM=screen STY=1.pts-0", Basic, Basic),
            ("TERM=xterm-256color COLORTERM=24bit STY=1.pts-0", Indexed, Indexed),
            ("TERM=screen-256color WT_SESSION=1", Indexed, Indexed),
            ("TERM=screen-256color COLORTERM=truecolor TMUX=default,1,0", Indexed, True),
        ];
        for (environment, listed, expected) in cases {
            let variable = |name: &str| {
                environment.split(' ').find_map(|pair| Some(pair.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
            };
            assert_eq!(Depth::given(listed, variable), expected, "{environment}");
        }
    }

    #[test]
    fn a_name_tells_the_same_whether_or_not_terminfo_has_it() {
        let cases = [
            ("xterm", Basic),
            ("xterm-256color", Indexed),
            ("xterm-direct", True),
            ("xterm-mono", Plain),
            ("vt100", Plain),
            ("vte", Basic),
            ("vte-256color", Indexed),
            ("rxvt-unicode", Basic),
            ("", Basic),
        ];
        for (term, depth) in cases {
            let expected = Abilities { depth, moves_the_cursor: true };
            assert_eq!([Abilities::of(term), Abilities::by_name(term)], [expected; 2], "{term}");
        }
        assert!(check_terminal("dumb").unwrap_err().contains("TERM is `dumb`"));
        assert!(!Abilities::by_name("dumb").moves_the_cursor);
    }

    #[test]
    fn a_name_is_never_a_path() {
        for term in ["../terminfo/d/dumb", "d/../../d/dumb", "/lib/terminfo/d/dumb"] {
            assert!(check_terminal(term).is_ok(), "{term}");
        }
    }
}
