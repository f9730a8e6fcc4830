//! The pages of potions, and of statuses and reactions.

use super::{Page, list, text};
use crate::rules::{Element, Pair, Potion, Rules, Status, Vial, Word, Zone};
use crate::ui::describe::{side_effects, status_effects};
use crate::ui::words::{capitalised, seconds};

pub fn potions(rules: &Rules) -> Page {
    let (mut page, alchemy) = (Page::new("Potions"), &rules.alchemy);
    page.says(&format!("A potion is a vial and a pair of ingredients. There are {}.", rules.ids.potions().count()));
    let ingredient = |element: Element| {
        let it = &alchemy.ingredients[element];
        [text(&it.name), rules.id(element).to_owned(), rules.id(it.applies).to_owned()]
    };
    page.table(["ingredient", "element", "applies"], rules.all().map(ingredient));
    for &vial in Vial::ALL {
        let rule = &alchemy.vials[vial];
        page.heading(2, &rule.name);
        let reach =
            vial.is_bomb().then(|| format!(" It flies {} tiles, and bursts in radius {}.", rule.range, rule.radius));
        page.says(&format!("It cools down in {}.{}", seconds(rule.cooldown), reach.unwrap_or_default()));
        let row = |pair: Pair| {
            let potion = Potion { vial, pair };
            let recipe = rules.recipe(potion);
            let parts = recipe.hit.parts.iter().filter(|part| part.amount > 0 && vial != Vial::Drink);
            let damage: Vec<String> = parts
                .map(|part| format!("{} {}", part.amount, part.element.map_or("neutral", |it| rules.id(it))))
                .collect();
            let statuses = recipe
                .hit
                .applications
                .iter()
                .map(|application| format!("{} {}", rules.id(application.status), seconds(application.lasts)));
            let more = [
                recipe.zone.map(|zone| format!("leaves {}", rules.id(zone))),
                (vial == Vial::Coating).then(|| format!("lasts {}", seconds(recipe.coats_for))),
            ];
            [
                text(&recipe.name),
                rules.ids.pair_id(pair),
                damage.join(" + "),
                list(statuses),
                list(more.into_iter().flatten().chain(side_effects(rules, potion))),
            ]
        };
        page.table(["potion", "pair", "damage", "status", "also"], rules.ids.pairs().map(row));
    }
    page.heading(2, "Zones");
    let zone = |zone: Zone| {
        [capitalised(rules.id(zone)), seconds(alchemy.zones[zone].lasts), text(&alchemy.zones[zone].about)]
    };
    page.table(["zone", "lasts", ""], rules.all().map(zone));
    page
}

pub fn statuses(rules: &Rules) -> Page {
    let (mut page, holds) = (Page::new("Statuses and reactions"), &rules.chemistry.holds);
    let status = |status: Status| {
        let rule = rules.status(status);
        let effects = text(&status_effects(rules, status)) + if rule.hold { "; a hold" } else { "" };
        [rules.id(status).to_owned(), text(&rule.icon.to_string()), seconds(rule.lasts), effects]
    };
    page.table(["status", "icon", "lasts", "does"], rules.all().map(status));
    page.says(&format!(
        "A hold is never extended, and on a boss its time is divided by {}. Once one runs out, none takes for {}.",
        holds.boss_divisor,
        seconds(holds.respite)
    ));
    page.heading(2, "Reactions");
    page.says("Their damage ignores Defense and modifiers.");
    let reactions = rules.chemistry.reactions().map(|(_, it)| {
        let has = format!("{}{}", rules.id(it.has), if it.or_flying { ", or flying" } else { "" });
        [text(&it.name), has, rules.id(it.receives).to_owned(), rules.id(it.ends_up).to_owned(), it.damage.to_string()]
    });
    page.table(["reaction", "has", "receives", "ends up", "damage"], reactions);
    page
}
