//! The pages of catalysts and charms.

use super::{Page, list, text, traits};
use crate::rules::{CatalystId, CharmId, FamilyId, Rules};
use crate::ui::describe::KINDS_OF_VIAL;

pub fn catalysts(rules: &Rules) -> Page {
    let mut page = Page::new("Catalysts");
    page.says("A catalyst sits in a socket of a belt slot, and changes whatever is brewed there. Two in one slot combine. A blank means that it does not fit.");
    let row = |id: CatalystId| {
        let catalyst = &rules.catalysts[id];
        let [bomb, room, coating, drink] =
            KINDS_OF_VIAL.map(|(vial, _)| catalyst.fit(vial).map(|fit| text(&fit.about)).unwrap_or_default());
        [
            text(&format!("{} {}", catalyst.glyph, catalyst.name)),
            text(catalyst.id.get_ref()),
            bomb,
            room,
            coating,
            drink,
        ]
    };
    page.table(["catalyst", "id", "bomb", "room-wide", "coating", "self"], rules.catalysts.all().map(row));
    page
}

pub fn charms(rules: &Rules) -> Page {
    let (mut page, charms) = (Page::new("Charms"), &rules.charms);
    page.says(&format!(
        "A chest offers {} from a seeded order of those that you qualify for. Bonuses within a family add up, and those of different families multiply.",
        charms.offered
    ));
    let mut section = |heading: &str, about: Option<String>, ids: Vec<CharmId>| {
        if !ids.is_empty() {
            page.heading(2, heading);
            if let Some(about) = about {
                page.says(&text(&about));
            }
            let headings = ["charm", "id", "", "made of", "from level", "stacks to", "needs"];
            page.table(headings, ids.into_iter().map(|id| row(rules, id)));
        }
    };
    let of = |family: Option<FamilyId>| charms.cards().filter(move |&id| charms[id].family() == family);
    section("Knacks", Some("Every hero of a run has these.".to_owned()), charms.knacks().collect());
    for id in charms.families() {
        let (family, bonus) = (&charms[id], charms[id].bonus.get());
        let about = format!("Any {} wake {}.", family.wakes_at.0, charms[bonus].name);
        section(&family.name, Some(about), of(Some(id)).chain([bonus]).collect());
    }
    section("Duos", None, of(None).filter(|&id| charms[id].is_a_duo()).collect());
    section("Of no family", None, of(None).filter(|&id| !charms[id].is_a_duo()).collect());
    page
}

fn row(rules: &Rules, id: CharmId) -> [String; 7] {
    let charm = &rules.charms[id];
    let boosts = charm.boosts.iter().map(|(boost, by)| format!("{boost} {:+}", by.0));
    let by_tier = charm.each_tier.iter().map(|(boost, by)| format!("{boost} {:+} a combo tier", by.0));
    let needs = [
        charm.needs.charm.as_ref().map(|needed| rules.charms[needed.get()].name.clone()),
        charm.needs.ingredient.map(|element| rules.id(element).to_owned()),
        charm.needs.orb.then(|| "the orb".to_owned()),
    ];
    let families = charm.needs.families.iter().map(|family| format!("any {} charm", rules.charms[family.get()].name));
    let about = [Some(charm.about.as_str()), charm.drawback.as_deref()].into_iter().flatten().collect::<Vec<_>>();
    [
        text(&charm.name),
        text(charm.id.get_ref()),
        text(&about.join(" ")),
        list(boosts.chain(by_tier).chain(traits::all(rules, &charm.traits))),
        charm.first_level.to_string(),
        charm.most.to_string(),
        list(needs.into_iter().flatten().chain(families)),
    ]
}
