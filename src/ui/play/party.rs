//! What the play screen says of the rest of a party.

use ratatui::text::Span;

use super::state::PlayState;
use crate::ui::company::colour_of_seat;
use crate::ui::keymap::Keymap;
use crate::ui::theme::{self, bar, fg, strong};

/// For the sidebar: the left and the right of a row for each friend, and one each for cards to choose and for watchers.
pub fn rows(play: PlayState, keymap: &Keymap, mut row: impl FnMut(&[Span], &[Span])) {
    for view in play.view.party().filter(|view| view.seat() != play.view.seat()) {
        let (hero, actor) = (view.seat(), view.player());
        let (name, colour) = (play.company.name(hero), colour_of_seat(hero));
        let state = match () {
            () if !actor.is_alive() => strong("DOWN", theme::BAD),
            () if play.race.times.is_stood_in[hero.index()] => fg("bot", theme::DIM),
            () if play.company.awaited.contains(&hero) => strong(actor.health.to_string(), theme::GOLD),
            () => fg(actor.health.to_string(), theme::TEXT),
        };
        let raising = view.rules().terms.party.as_ref().map_or(1, |rule| rule.raising_takes.0);
        let [full, lost] = match actor.is_alive() {
            true => bar(actor.health.into(), actor.full_health.into(), 8, colour),
            false => bar(view.hero().tended_for().0.into(), raising.into(), 8, theme::BRIGHT),
        };
        row(&[strong(format!(" {} {name:<8.8} ", hero.index() + 1), colour), full, lost], &[state]);
    }
    if play.view.hero().share_count() > 0 {
        row(&[strong(keymap.fill(" {go_on} to choose cards"), theme::GOOD)], &[]);
    }
    if play.company.watchers > 0 {
        row(&[fg(format!(" {} watching", play.company.watchers), theme::ARCANE)], &[]);
    }
}

/// For a member, when there is something more pressing than the keys.
pub fn state(PlayState { view, company, race, .. }: PlayState, keymap: &Keymap) -> Option<Span<'static>> {
    company.code.as_ref()?;
    let seconds = company.seconds_left.map_or(String::new(), |left| format!(" ({left})"));
    let awaited = Vec::from_iter(company.awaited.iter().map(|&hero| company.name(hero))).join(", ");
    let text = match view.hero().share_count() {
        _ if race.times.is_stood_in[view.seat().index()] => "The bot has your seat. Any key takes it back.".to_owned(),
        _ if company.awaited.contains(&view.seat()) => format!("Your move: the party is waiting.{seconds}"),
        _ if !awaited.is_empty() && company.was_too_early => {
            format!("Waiting for {awaited}, so that key was not played.{seconds}")
        }
        _ if !awaited.is_empty() => format!("Waiting for {awaited}.{seconds}"),
        count if count > 0 && !view.is_in_a_fight() => keymap.fill("You have cards to choose from: press {go_on}."),
        _ => return None,
    };
    Some(strong(text, theme::GOLD))
}
