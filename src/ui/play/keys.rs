//! The line about the keys that matter now, or a tip in its place.

use std::borrow::Cow;

use ratatui::text::Span;

use super::state::{Overlay, PlayState};
use crate::run_file::Clock;
use crate::ui::keymap::{Action, KeyGroup, Keymap};
use crate::ui::theme::{self, fg, hint, strong};

fn line(pairs: impl IntoIterator<Item = (Cow<'static, str>, &'static str)>) -> Vec<Span<'static>> {
    Vec::from_iter(pairs.into_iter().map(|(key, does)| hint(key, does))).into_flattened()
}

pub fn keys(play: PlayState, keymap: &Keymap) -> Vec<Span<'static>> {
    let (view, key, group) = (play.view, |action| keymap.name(action), |group| keymap.group_name(group));
    let all_ways = || group(KeyGroup::Steps) + " " + group(KeyGroup::Diagonals);
    let is_calm = view.progress().is_some() && !view.is_in_a_fight();
    match (play.overlay, play.log.tip(view.now())) {
        (Overlay::Aim { slot, .. }, _) => line([
            (key(Action::Potion(slot)) + " or " + key(Action::StrikeTarget), "throw"),
            (group(KeyGroup::Steps), "aim"),
            (key(Action::NextTarget), "next target"),
            (key(Action::Menu), "cancel"),
        ]),
        (Overlay::Replay { .. }, _) => {
            let others = if view.terms().party > 1 { ("Tab", "next seat") } else { ("Enter t", "take over") };
            let pairs = [
                ("space", "pause"),
                ("+ -", "speed"),
                (", .", "tick"),
                ("arrows [ ]", "seek"),
                others,
                ("Esc", "leave"),
            ];
            line(pairs.map(|(key, does)| (key.into(), does)))
        }
        (Overlay::Live, _) => {
            let whose = strong(format!("{}.  ", play.notice.unwrap_or_default()), theme::ARCANE);
            [whose].into_iter().chain(hint("Esc", "leave")).collect()
        }
        (Overlay::Roll, _) => line([(all_ways(), "roll to that tile, untouchable"), (key(Action::Menu), "cancel")]),
        (Overlay::Look(_), _) => line([
            (group(KeyGroup::Steps), "look about"),
            (key(Action::NextTarget), "next thing"),
            (key(Action::Menu), "back"),
        ]),
        (Overlay::Brew { .. }, _) => Vec::new(),
        (Overlay::None, Some(tip)) => vec![fg(keymap.fill(tip), theme::GOLD)],
        (Overlay::None, None) if is_calm => {
            let (map, brew) = ((Action::Map, "map"), (Action::Brew, "brew"));
            let middle = match play.company.code {
                Some(_) => [(Action::GoOn, "lead on"), (Action::Say, "say"), map, brew],
                None => [(Action::GoOn, "go on"), map, brew, (Action::Look, "look")],
            };
            let rest = middle.into_iter().chain([(Action::Help, "help"), (Action::Menu, "menu")]);
            line([(all_ways(), "move")].into_iter().chain(rest.map(|(action, does)| (key(action), does))))
        }
        (Overlay::None, None) => line([
            (group(KeyGroup::Steps), "move"),
            (group(KeyGroup::Strikes), "strike"),
            (key(Action::Dodge), "roll"),
            (group(KeyGroup::Potions), "use"),
            (key(Action::Heal), "heal"),
            (key(Action::Brew), "brew"),
            (key(Action::Wait), if play.clock == Clock::Realtime { "stop" } else { "wait" }),
            (key(Action::Help), "help"),
        ]),
    }
}
