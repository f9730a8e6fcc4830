//! Data that can be played, but would not do what its author meant. It is refused in a mod, and accepted in a run
//! file, which an earlier release may have recorded.

use toml::Spanned;

use super::charm::{Effect, Trigger, When};
use super::words::Word;
use super::{DataError, Difficulty, Document, Rules};

/// Each is searched on every tick.
const MOST_MARKS_OF_A_TRAP: u32 = 8;

pub fn check(rules: &Rules) -> Result<(), DataError> {
    let refuse = |name, id: &Spanned<String>, cause: String| {
        let file = rules.sources.get(name).unwrap_or(Document { name, text: "" });
        Err(file.error(id, format_args!("`{id}`: {cause}")))
    };
    for charm in rules.charms.all().map(|id| &rules.charms[id]) {
        if let Some(cause) = charm.when.as_ref().and_then(why_it_never_acts) {
            return refuse("charms.toml", &charm.id, cause);
        }
    }
    let shortest_marks = Difficulty::ALL.iter().map(|&each| rules.descent.difficulties[each].shortest_mark);
    let shortest_mark = shortest_marks.max().unwrap_or_default();
    for terrain in rules.terrain.all().map(|id| &rules.terrain[id]) {
        let Some(rhythm) = &terrain.rhythm else { continue };
        let marks = (rhythm.warning.max(shortest_mark).0 + rhythm.lingers.0).div_ceil(rhythm.period.0);
        if marks > MOST_MARKS_OF_A_TRAP {
            let cause = format!(
                "its `warning` and `lingers` last {marks} of its `period`, and the limit is {MOST_MARKS_OF_A_TRAP}"
            );
            return refuse("terrain.toml", &terrain.id, cause);
        }
    }
    Ok(())
}

fn why_it_never_acts(&When { on, does, victim_has, .. }: &When) -> Option<String> {
    let has_a_victim = !matches!(on, Trigger::Roll | Trigger::Dodge | Trigger::Brew | Trigger::Wave | Trigger::Tier);
    match does {
        Effect::Trail if on != Trigger::Roll => Some(format!("`trail` follows a roll, so it does nothing on `{on}`")),
        Effect::Inflict(_) | Effect::Wound(_) | Effect::Spread(_) if !has_a_victim => {
            Some(format!("its effect needs a victim, and `{on}` has none"))
        }
        Effect::Inflict(_) | Effect::Wound(_) if on == Trigger::Kill => {
            Some("its effect needs a living victim, and that of `kill` is dead".to_owned())
        }
        _ if victim_has.is_some() && !has_a_victim => Some(format!("`victim_has` needs a victim, and `{on}` has none")),
        _ => None,
    }
}
