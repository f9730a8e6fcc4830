//! What a run has unlocked, and what there is to try next.

use crate::rules::{Apothecary, Mode, Terms};
use crate::scenario::challenges;
use crate::sim::{Ending, Outcome, View};
use crate::store::{Discovery, Find, Profile};

pub fn is_unlocked(profile: &Profile, apothecary: Apothecary) -> bool {
    let mut keys = challenges().iter().filter(|challenge| challenge.apothecary == Some(apothecary));
    apothecary == Terms::default().apothecary || keys.any(|key| profile.has(Find::Challenge, &key.id))
}

/// How to get the first that is still locked.
pub fn next_apothecary(profile: &Profile) -> Option<String> {
    let key =
        challenges().iter().find(|it| it.apothecary.is_some_and(|apothecary| !is_unlocked(profile, apothecary)))?;
    Some(format!("{} That unlocks the {}.", key.about, key.apothecary?))
}

/// Apothecaries first.
pub fn unlocked(fresh: &[Discovery]) -> Vec<String> {
    let met = || challenges().iter().filter(|it| fresh.contains(&(Find::Challenge, it.id.clone())));
    let starts = Vec::from_iter(fresh.iter().filter(|(kind, _)| *kind == Find::Ingredient).map(|(_, id)| id.as_str()));
    let starts = (!starts.is_empty()).then(|| format!("a start with {}", starts.join(" or ")));
    let apothecaries = met().filter_map(|it| it.apothecary).map(|it| format!("the {it}"));
    let capes = match Vec::from_iter(met().map(|it| format!("the {} cape", it.cape))) {
        many if many.len() > 2 => vec![format!("{} capes", many.len())],
        few => few,
    };
    apothecaries.chain(starts).chain(capes).collect()
}

pub fn next(view: View, profile: &Profile) -> Option<String> {
    let (all, terms) = (&view.rules().terms, view.terms());
    let mode = if view.sky().is_some() { Mode::Catacombs } else { Mode::Run };
    let hotter = Terms { heat: terms.heat + 1, ..terms };
    let challenge = || challenges().iter().find(|it| !profile.has(Find::Challenge, &it.id));
    let locked = || next_apothecary(profile).filter(|_| !all.apothecaries.is_empty());
    match view.outcome()? {
        Outcome::Won(Ending::Escaped) => Some("Take the stairs to the last level.".to_owned()),
        Outcome::Won(_) if all.allow(mode, hotter).is_ok() => {
            all.rungs(hotter).last().map(|rung| format!("Heat {}. {}", hotter.heat, rung.about))
        }
        Outcome::Died(_) if view.deepest() <= 1 && !profile.has(Find::Challenge, &challenges()[0].id) => {
            Some("The mentor's lessons, in the hub. Or Easy.".to_owned())
        }
        _ => locked().or_else(|| challenge().map(|it| format!("{} That unlocks the {} cape.", it.about, it.cape))),
    }
}
