//! The page of creatures.

use std::sync::Arc;

use super::{Files, Page, list, pictures, slug, text, traits};
use crate::rules::{Kind, Move, MoveId, Percent, Rules, Shape, Span, Species, VariantId};
use crate::ui::words::seconds;

pub fn bestiary(rules: &Arc<Rules>, files: &mut Files) -> Page {
    let (mut page, variants) = (Page::new("Bestiary"), &rules.variants);
    page.says("Each is shown idle, idle again, winding up and hurt, and then as it is at the far scale. Figures are for Normal, before Defense. In a diagram the `@` is you, and each digit is how many steps you have left. Below the first level, most have more health and Attack. In the Catacombs, health and Attack [grow with the encounter level](catacombs.md).");
    rules.bestiary.enemies().for_each(|kind| creature(rules, kind, &mut page, files));
    for (heading, ids) in [("Elites", variants.affixes()), ("Wave modifiers", variants.modifiers())] {
        page.heading(2, heading);
        let row = |id: VariantId| {
            let it = &variants[id];
            let percent = |percent: Percent| format!("{}%", percent.0);
            [
                text(&it.name),
                [text(&it.about), list(traits::all(rules, &it.traits))].join(" ").trim_end().to_owned(),
                percent(it.health),
                percent(it.attack),
                percent(it.speed),
                format!("+{}", it.more_defense),
                percent(it.worth),
            ]
        };
        page.table(["", "", "health", "Attack", "Speed", "Defense", "worth"], ids.into_iter().map(row));
    }
    page
}

fn creature(rules: &Arc<Rules>, kind: Kind, page: &mut Page, files: &mut Files) {
    let (species, id) = (&rules.bestiary[kind], slug(rules.bestiary.id(kind)));
    page.heading(2, &species.name);
    page.says(&pictures::sprite(rules, kind, &id, files));
    page.says(&format!("{} {}", pictures::portrait(rules, kind, None, &id, files), text(&species.about)));
    let stats = [species.health.0, species.attack.0, species.defense.0, species.speed.0, species.worth];
    page.table(["health", "Attack", "Defense", "Speed", "worth"], [stats.map(|stat| stat.to_string())]);
    // One is enough to show how an elite looks.
    if rules.bestiary.enemies().find(|&other| rules.bestiary[other].cost > 0) == Some(kind) {
        let elite = |affix: VariantId| {
            let name = format!("{id}.{}", slug(rules.variants[affix].id.get_ref()));
            format!(
                "{} {}",
                pictures::portrait(rules, kind, Some(affix), &name, files),
                text(&rules.variants[affix].name)
            )
        };
        page.says(&format!(
            "As an elite: {}",
            rules.variants.affixes().into_iter().map(elite).collect::<Vec<_>>().join(" ")
        ));
    }
    if let Some(boss) = &species.boss {
        let weak: Vec<&str> = boss.weak_while.iter().map(|&status| rules.id(status)).collect();
        let weakness = (!weak.is_empty())
            .then(|| format!(" While {}, it takes {}% from hits.", weak.join(" or "), boss.weakness.0));
        let phases =
            (2..).zip(&boss.phases).map(|(number, it)| format!("Phase {number} begins at {}% health.", it.below.0));
        page.says(&(phases.collect::<Vec<_>>().join(" ") + &weakness.unwrap_or_default()));
    }
    if let Some(hint) = species.hint() {
        page.says(&text(hint));
    }
    let own = traits::all(rules, &species.traits);
    if !own.is_empty() {
        page.says(&own.iter().map(|it| format!("- {}", text(it))).collect::<Vec<_>>().join("\n"));
    }
    let row = |(index, each): (usize, &Move)| {
        let diagram =
            pictures::telegraph(rules, kind, MoveId(index), &format!("{id}-{}", slug(each.id.get_ref())), files);
        [
            text(each.name()),
            each.class.to_string(),
            seconds(each.windup),
            list(effects(rules, species, each)),
            list(occasions(rules, species, each)),
            diagram,
        ]
    };
    if !species.moves.is_empty() {
        page.table(["move", "class", "wind-up", "does", "when", ""], species.moves.iter().enumerate().map(row));
    }
}

fn effects(rules: &Rules, species: &Species, each: &Move) -> impl Iterator<Item = String> {
    let element = each.element.map(|element| format!(" {}", rules.id(element))).unwrap_or_default();
    let main = match &each.shape {
        Shape::Potion(potion) => format!("uses {}", rules.recipe(*potion).name),
        Shape::Summon { kind, count, .. } => format!("summons {} x {}", count.0, rules.bestiary[kind.get()].name),
        Shape::Blink { distance } => format!("reappears {} tiles away", distance.0),
        Shape::Heal(amount) => format!("heals {}", amount.0),
        Shape::Mend { amount, radius } => format!("heals its side {} within {} tiles", amount.0, radius.0),
        Shape::Ward { count, .. } => format!("shields {} of its side", count.0),
        Shape::Rally { attack, defense, .. } => {
            format!("gives its side +{} Attack and +{} Defense", attack.0, defense.0)
        }
        &Shape::Bless { status, .. } => format!("its side are {}", rules.id(status)),
        Shape::Gesture => "no attack".to_owned(),
        Shape::Raise { count } => format!("raises {} of the fallen", count.0),
        _ => format!("{}{element} damage", (species.attack.0 + each.bonus).max(1)),
    };
    let extras = [
        each.status.map(|status| rules.id(status).to_owned()),
        (each.knockback > 0).then(|| format!("knocks back {}", each.knockback)),
        each.leaves.map(|zone| format!("leaves {}", rules.id(zone))),
        each.floods.as_ref().map(|floods| format!("floods with {}", rules.terrain[floods.get()].name.to_lowercase())),
        (each.feint_chance > 0).then(|| format!("a feint {}% of the time", each.feint_chance)),
        Some(each.then.as_ref().map_or(format!("rests {}", seconds(each.recovery)), |then| {
            format!("then {}", species[then.get()].name())
        })),
    ];
    [main]
        .into_iter()
        .chain(each.effects.iter().map(|it| traits::effect(rules, it)).collect::<Vec<_>>())
        .chain(extras.into_iter().flatten())
}

fn occasions(rules: &Rules, species: &Species, each: &Move) -> impl Iterator<Item = String> {
    let phases = species.boss.iter().flat_map(|boss| &boss.phases);
    let opens = (2..).zip(phases).find(|(_, phase)| species[phase.opens_with.get()].id == each.id);
    let is_limited = each.range.range() != Span::<1, 256>::default().range();
    [
        (each.weight == 0)
            .then(|| opens.map_or("only as a follow-up".to_owned(), |(number, _)| format!("to open phase {number}"))),
        each.phase.map(|phase| format!("phase {}", phase.0)),
        is_limited.then(|| match (each.range.least, each.range.most) {
            (1, 1) => "from beside you".to_owned(),
            (least, most) => format!("{least} to {most} tiles away"),
        }),
        Some(traits::conditions(rules, &each.test).join(", ")).filter(|conditions| !conditions.is_empty()),
        (each.cooldown.0 > 0).then(|| format!("every {} at most", seconds(each.cooldown))),
        each.uses.map(|uses| format!("{} times", uses.0)),
    ]
    .into_iter()
    .flatten()
}
