//! Data that can be played, but would not do what its author meant. It is refused in a mod, and accepted in a run
//! file, which an earlier release may have recorded.

use super::effects::{Effect, Moment, Trigger};
use super::packed::Spanned;
use super::words::Word;
use super::{CREATURE_FILES, DataError, Difficulty, Document, Rules, Vial};

/// Each is searched on every tick.
const MOST_MARKS_OF_A_TRAP: u32 = 8;

pub fn check(rules: &Rules) -> Result<(), DataError> {
    let refuse = |name, id: &Spanned<String>, cause: String| {
        let file = rules.sources.get(name).unwrap_or(Document { name, text: "" });
        Err(file.error(id, format_args!("`{id}`: {cause}")))
    };
    let charms = rules.charms.all().map(|id| &rules.charms[id]).map(|it| ("charms.toml", &it.id, &it.traits.triggers));
    let terrain = rules.terrain.all().map(|id| &rules.terrain[id]).map(|it| ("terrain.toml", &it.id, &it.triggers));
    let creatures = rules.bestiary.enemies().map(|kind| &rules.bestiary[kind]);
    let creatures = creatures.map(|it| (file_that_defines(rules, &it.id), &it.id, &it.traits.triggers));
    let variants = [rules.variants.affixes(), rules.variants.modifiers(), rules.variants.taints()].concat();
    let variants =
        variants.iter().map(|&id| &rules.variants[id]).map(|it| ("variants.toml", &it.id, &it.traits.triggers));
    let catalysts = rules.catalysts.all().map(|id| &rules.catalysts[id]).flat_map(|it| {
        Vial::ALL.iter().filter_map(move |&vial| Some(("catalysts.toml", &it.id, &it.fit(vial)?.triggers)))
    });
    for (file, id, triggers) in charms.chain(terrain).chain(creatures).chain(variants).chain(catalysts) {
        if let Some(cause) = triggers.iter().find_map(|trigger| why_it_never_acts(file, trigger)) {
            return refuse(file, id, cause);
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

fn file_that_defines(rules: &Rules, creature: &Spanned<String>) -> &'static str {
    let has_it = |name: &&str| {
        let written = rules.sources.get(name).and_then(|file| file.text.get(creature.span()));
        written.is_some_and(|id| id.trim_matches(['"', '\'']) == creature.get_ref())
    };
    CREATURE_FILES.into_iter().find(has_it).unwrap_or(CREATURE_FILES[0])
}

fn why_it_never_acts(file: &str, trigger: &Trigger) -> Option<String> {
    let (on, test) = (trigger.when, &trigger.test);
    let can_happen = match file {
        "terrain.toml" => on == Moment::Enter,
        "catalysts.toml" => matches!(on, Moment::Burst | Moment::Kill),
        _ => !matches!(on, Moment::Enter | Moment::Burst),
    };
    if !can_happen {
        return Some(format!("`{on}` never happens to anything in this file"));
    }
    if (on == Moment::Timer) != trigger.every.is_some() {
        return Some("a `timer` needs `every`, and nothing else has it".to_owned());
    }
    if !test.victim_has.is_empty() && !on.has_a_victim() {
        return Some(format!("`victim_has` needs a victim, and `{on}` has none"));
    }
    trigger.effects.iter().find_map(|effect| match effect {
        Effect::Trail if on != Moment::Roll => Some(format!("`trail` follows a roll, so it does nothing on `{on}`")),
        _ if trigger.to.is_some() => None,
        Effect::Inflict(_) | Effect::Wound(_) | Effect::Maim(_) | Effect::Spread(_) if !on.has_a_victim() => {
            Some(format!("its effect needs a victim, and `{on}` has none"))
        }
        Effect::Inflict(_) | Effect::Wound(_) | Effect::Maim(_) if on == Moment::Kill => {
            Some("its effect needs a living victim, and that of `kill` is dead".to_owned())
        }
        _ => None,
    })
}
