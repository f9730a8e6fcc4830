//! Spellings of keys that termina does not know, rewritten as the kitty protocol would send them.

use super::split::ESC;

/// The kitty protocol's number for the keypad's 0. The other digits follow it.
const KEYPAD_ZERO: u32 = 57399;
const KEYPAD_CENTRE: u32 = 57427;
/// The last byte that the application keypad sends for each of the keys numbered from `KEYPAD_ZERO`.
const APPLICATION_KEYPAD: &[u8] = b"pqrstuvwxynojmkMXl";

/// None for a sequence that needs no rewriting.
pub(super) fn respell(sequence: &[u8]) -> Option<String> {
    let [ESC, opener, ref middle @ .., last] = *sequence else { return None };
    let middle = str::from_utf8(middle).ok()?;
    let fields: Vec<&str> = middle.split(';').collect();
    let modifiers = match (opener, &fields[..]) {
        (_, [_, modifiers, ..]) => modifiers,
        (b'O', [modifiers]) if !modifiers.is_empty() => modifiers,
        _ => "1",
    };
    let capital = char::from(last.to_ascii_uppercase());
    let rest = match (opener, &fields[..], last) {
        // The keypad's 5 without Num Lock; `G` is the Linux console's and PuTTY's.
        (_, [""] | ["1", _], b'E' | b'G') | (b'O', _, b'E') | (b'[', ["57427", ..], b'~') => {
            format!("{KEYPAD_CENTRE};{modifiers}u")
        }
        // rxvt, with Shift, Ctrl and both.
        (b'[', [""], b'a'..=b'd') => format!("1;2{capital}"),
        (b'O', [""], b'a'..=b'd') => format!("1;5{capital}"),
        (b'[', [number], b'$') => format!("{number};2~"),
        (b'[', [number], b'^') => format!("{number};5~"),
        (b'[', [number], b'@') => format!("{number};6~"),
        // xterm's modifyOtherKeys, and tmux's extended-keys.
        (b'[', ["27", _, code], b'~') => format!("{code};{modifiers}u"),
        (b'O', _, b'A'..=b'D' | b'F' | b'H') => format!("1;{modifiers}{capital}"),
        (b'O', ..) => {
            let place = APPLICATION_KEYPAD.iter().position(|&byte| byte == last)?;
            format!("{};{modifiers}u", KEYPAD_ZERO + place as u32)
        }
        _ => return None,
    };
    Some(format!("\x1b[{rest}"))
}
