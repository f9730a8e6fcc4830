//! The pages of terrain, challenges and the Catacombs.

use std::sync::Arc;

use super::{Files, Page, list, pictures, slug, text, traits};
use crate::rules::{Agent, FLOORS, HIGHEST_LEVEL, Loot, Rules, Stat, Terrain, Word};
use crate::ui::prizes::portrait;
use crate::ui::words::seconds;

pub fn terrain(rules: &Arc<Rules>, files: &mut Files) -> Page {
    let mut page = Page::new("Terrain");
    let name = |terrain: Terrain| rules.terrain[terrain].name.to_lowercase();
    let row = |terrain: Terrain| {
        let rule = &rules.terrain[terrain];
        let figures = [
            rule.rhythm.as_ref().map(|it| format!("{} damage every {}", it.damage, seconds(it.period))),
            rule.fades.as_ref().map(|it| format!("becomes {} after {}", name(it.to.get()), seconds(it.after))),
            rule.explodes
                .as_ref()
                .map(|it| format!("{} damage in radius {}", rules.recipe(it.like).hit.damage(), it.radius)),
        ];
        let figures = figures.into_iter().flatten().chain(rule.triggers.iter().map(|it| traits::trigger(rules, it)));
        let reactions = rule.reactions.iter().map(|reaction| {
            let agent = if let Agent::Element(element) = reaction.to { rules.id(element) } else { "a blast" };
            let results = [
                reaction.becomes.as_ref().map(|it| name(it.get())),
                reaction.raises.map(|zone| rules.id(zone).to_owned()),
                reaction.conducts.map(|status| format!("waders are {}", rules.id(status))),
            ];
            format!("{agent}: {}", results.into_iter().flatten().collect::<Vec<_>>().join(" and "))
        });
        let picture = pictures::of_terrain(rules, terrain, &format!("terrain--{}", slug(rule.id.get_ref())), files);
        [picture, text(&rule.name), text(&rule.about), list(figures), list(reactions)]
    };
    page.table(["", "terrain", "", "figures", "reacts to"], rules.terrain.all().map(row));
    page
}

pub fn challenges() -> Page {
    let mut page = Page::new("Challenges");
    let rows = crate::scenario::challenges().iter().map(|it| {
        [text(&it.name), text(&it.about), text(&it.cape), it.apothecary.map(|it| it.to_string()).unwrap_or_default()]
    });
    page.table(["challenge", "", "cape", "apothecary"], rows);
    page
}

pub fn catacombs(rules: &Rules) -> Page {
    let (mut page, all) = (Page::new("The Catacombs"), &rules.catacombs);
    page.says(&format!(
        "Night and day each last {}. A garrison pays {} coins a level, and the first {} also score. Waiting for dawn brings an ambush {}% of the time.",
        seconds(all.night.lasts), all.night.pay_a_level.0, all.night.scoring_garrisons.0, all.night.ambush_chance.0
    ));
    page.heading(2, "Wings");
    let loot = |Loot { coins, item }: Loot| {
        format!("{coins} coins{}", item.map(|item| format!(", {}", portrait(item.into()).name)).unwrap_or_default())
    };
    let wings = all.wings.iter().enumerate().map(|(number, wing)| {
        let undead = wing.enemies.get_ref().iter().map(|stock| rules.bestiary[stock.kind.get()].name.clone());
        let levels = format!("{} to {}", number * FLOORS + 1, (number + 1) * FLOORS);
        [
            text(&wing.name),
            levels,
            list(undead),
            text(&rules.bestiary[all.warden_of(wing).0].name),
            text(&rules.bestiary[wing.lord.get()].name),
            loot(wing.warden_bounty),
            loot(wing.lord_bounty),
        ]
    });
    page.table(["wing", "levels", "undead", "warden", "lord", "for its warden", "for its lord"], wings);
    page.heading(2, "Prefixes");
    let taints = all.prefixes.get_ref().iter().map(|prefix| &rules.variants[prefix.taint(&rules.variants)]);
    page.table(["prefix", ""], taints.map(|taint| [text(&taint.name), text(&taint.about)]));
    page.heading(2, "The Gravekeeper's prices");
    let training = Stat::ALL.iter().map(|&stat| {
        let it = &all.training[stat];
        [
            format!("{stat} +{}", it.each_rank.0),
            it.price.0.to_string(),
            it.rises_by.0.to_string(),
            it.ranks.0.to_string(),
        ]
    });
    let wares = all.gravekeeper.wares.get_ref().iter().map(|it| {
        [
            portrait(it.item.into()).name.to_owned(),
            it.price.0.to_string(),
            it.rises_by.0.to_string(),
            it.stock.0.to_string(),
        ]
    });
    page.table(["", "first price", "rises by", "stock"], training.chain(wares));
    page.heading(2, "Encounter levels");
    let level = |level: i32| {
        let it = &all.encounters;
        [
            level.to_string(),
            it.budget.at(level).to_string(),
            format!("{}%", it.health.at(level)),
            format!("{}%", it.attack.at(level)),
            format!("{}%", it.elite_chance.at(level)),
        ]
    };
    page.table(["level", "budget", "health", "Attack", "elites"], (1..=HIGHEST_LEVEL).map(level));
    page
}
