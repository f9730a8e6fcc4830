//! The pages of regions, side rooms, and the terms that a run can be played on.

use super::{Page, list, text};
use crate::rules::{Region, RoomEvent, Rules};
use crate::ui::places;
use crate::ui::words::seconds;

pub fn regions(rules: &Rules) -> Page {
    let (mut page, descent) = (Page::new("Regions"), &rules.descent);
    let name = |kind| rules.bestiary[kind].name.clone();
    let row = |id| {
        let region: &Region = &descent[id];
        [
            region.level.0.to_string(),
            text(&region.name),
            region.rule.as_ref().map(|rule| text(&format!("{}. {}", rule.name, rule.about))).unwrap_or_default(),
            list(region.enemies.get_ref().iter().map(|stock| name(stock.kind.get()))),
            list(region.bosses.get_ref().iter().map(|lair| name(lair.boss.get()))),
        ]
    };
    page.table(["level", "region", "its rule", "enemies", "bosses"], descent.regions().map(row));
    let row = |id| {
        let event: &RoomEvent = &rules.side_rooms[id];
        let (time, stake) = (event.within.map(seconds), places::stake(event));
        [
            text(&event.name),
            text(&event.about),
            time.unwrap_or_default(),
            stake.unwrap_or_default(),
            places::loot(event.prize),
        ]
    };
    page.heading(2, "Events");
    page.table(["event", "", "time", "stake", "prize"], rules.side_rooms.events().map(row));
    if let Some(it) = &rules.side_rooms.pedlar {
        page.heading(2, "The pedlar's prices");
        let prices = [it.charm, it.catalyst, it.socket, it.new_deal, it.rises_by].map(|price| price.0.to_string());
        page.table(["charm", "catalyst", "socket", "new deal", "rise with each purchase"], [prices]);
    }
    page
}

pub fn terms(rules: &Rules) -> Page {
    let mut page = Page::new("Apothecaries and heat");
    let apothecaries = rules.terms.apothecaries.iter().map(|(id, own)| {
        let knack = own.knack.as_ref().map(|knack| text(&rules.charms[knack.get()].about));
        let catalyst = own.catalyst().map(|catalyst| text(&rules.catalysts[catalyst].name));
        [format!("`{id}`"), text(&own.about), knack.unwrap_or_default(), catalyst.unwrap_or_default()]
    });
    page.table(["apothecary", "", "knack", "catalyst"], apothecaries);
    page.heading(2, "Heat");
    let rungs =
        (1..).zip(&rules.terms.heat).map(|(heat, rung)| [format!("{heat}"), text(&rung.name), text(&rung.about)]);
    page.table(["heat", "adds", ""], rungs);
    page
}
