//! Finding seeds, splits, and what `practice` refuses.

use livesplit_core::run::parser::livesplit;
use serde_json::{Value, json};

use super::Desk;

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

#[test]
fn a_search_finds_just_the_seeds_whose_catalogue_has_the_thing() {
    let desk = Desk::new();
    let catalogues = Vec::from_iter((1..=16).map(|seed| desk.json(&format!("seed {seed} --json")).remove(0)));
    fn offers(region: &Value, what: &str, id: &str, cards: impl Fn(&Value) -> usize) -> bool {
        list(&region["rooms"]).iter().any(|room| list(&room[what]).iter().take(cards(room)).any(|it| it == id))
    }
    type Holds = fn(&Value) -> bool;
    let wishes: [(&str, Holds); 5] = [
        ("region=loft", |region| region["id"] == "loft"),
        ("boss=slime_mother@1", |region| region["boss"] == "slime_mother" && region["level"] == 1),
        ("catalyst=chalk@1", |region| region["level"] == 1 && offers(region, "catalysts", "chalk", |_| 2)),
        ("charm=thorn@2", |region| {
            let cards = |room: &Value| if room["kind"] == "shop" { 3 } else { 2 };
            region["level"].as_u64() <= Some(2) && offers(region, "charms", "thorn", cards)
        }),
        ("ingredient=cold@1", |region| {
            let is_in_a_vault = list(&region["rooms"]).iter().any(|room| room["ingredient"] == "cold");
            region["level"] == 1 && (region["reward"] == "cold" || is_in_a_vault)
        }),
    ];
    for (wish, holds) in wishes {
        let found = desk.json(&format!("seeds --find {wish} --seeds 1..16 --json"));
        let expected = catalogues.iter().filter(|it| list(&it["regions"]).iter().any(holds)).map(|it| &it["seed"]);
        assert_eq!(Vec::from_iter(found.iter().map(|it| &it["seed"])), Vec::from_iter(expected), "{wish}");
        assert!((1..16).contains(&found.len()), "{wish}");
    }
}

#[test]
fn wishes_must_lie_on_one_route_and_the_shortest_come_first() {
    let desk = Desk::new();
    let regions = desk.json("seed 1 --json")[0]["regions"].take();
    let [left, right] = [1, 2].map(|place| regions[place]["id"].as_str().unwrap());
    assert!(desk.output(&format!("seeds --find region={left},region={right} --seeds 1")).starts_with("None of the 1"));
    let rooms = |wishes: &str| {
        let found = desk.json(&format!("seeds --seeds 1..30 --json --find {wishes}"));
        Vec::from_iter(found.iter().map(|it| it["rooms"].as_u64().unwrap()))
    };
    let mut all = rooms("way=999");
    all.sort_unstable();
    assert!(all.len() == 30 && all[0] < all[29]);
    assert_eq!(rooms("shortest --limit 4"), all[..4]);
    assert_eq!(rooms(&format!("way={}", all[0])).len(), all.iter().filter(|&&it| it == all[0]).count());
    assert!(desk.refusal("seeds --find bos=eye").contains("did you mean `boss`?"));
}

#[test]
fn the_bot_takes_word_seeds_as_typed_and_keeps_them_out_of_file_names() {
    let desk = Desk::new();
    let played = desk.json("bot --skill camper --record out --json --seeds Moss_Ember_41,2..3,a/b\\c");
    let found = Vec::from_iter(played.iter().map(|it| it["seed"].as_str().unwrap()));
    assert_eq!(found, ["moss-ember-41", "2", "3", "a/b\\c"]);
    assert!(
        played[0]["file"] == "out/moss-ember-41.run" && played[3]["file"].as_str().unwrap().starts_with("out/a_b_c_")
    );
    assert_eq!(desk.run(&["bot", "--seeds", "1-100"]).0, 2);
}

#[test]
fn rooms_add_up_to_their_levels_and_attempts_make_a_history() {
    let desk = Desk::new();
    let played = ["novice", "expert"]
        .map(|skill| desk.json(&format!("bot --seeds 6 --skill {skill} --record . --json")).remove(0));
    let [slow, fast] =
        ["6.run --ghost 6-2.run", "6-2.run"].map(|args| desk.json(&format!("splits {args} --json")).remove(0));
    assert_eq!(slow["time_ms"].as_i64(), played[0]["ticks"].as_i64().map(|ticks| ticks * 100));
    let mut bests = Vec::new();
    for (split, other) in list(&slow["splits"]).iter().zip(list(&fast["splits"])).filter(|it| it.0["lost_ms"].is_i64())
    {
        for field in ["time_ms", "ghost_ms", "lost_ms"] {
            let sum: i64 = list(&split["rooms"]).iter().filter_map(|room| room[field].as_i64()).sum();
            assert_eq!(split[field], sum, "{field} of {split}");
        }
        assert_eq!(split["ghost_ms"], other["time_ms"]);
        bests.push(split["time_ms"].as_i64().min(other["time_ms"].as_i64()));
    }
    assert!(!bests.is_empty() && desk.output("splits 6.run --ghost bot").contains("to the ghost in room"));

    let lss = livesplit::parse(&desk.output("export 6.run 6-2.run 6.run --to lss")).unwrap();
    assert_eq!((lss.attempt_count(), lss.attempt_history().len()), (2, 2));
    for (segment, best) in lss.segments().iter().zip(bests) {
        let found = segment.best_segment_time().game_time.map(|time| time.total_milliseconds().round() as i64);
        assert_eq!((found, segment.segment_history().iter().count()), (best, 2));
    }
    desk.output("bot --seeds 7 --skill camper --record .");
    assert!(desk.refusal("export 6.run 7.run --to lss").contains("7.run: its category, seed or rules"));
    assert!(desk.refusal("splits 6.run --ghost 7.run").contains("7.run: it is of another seed"));
    assert!(desk.refusal("practice --from 7.run --level 5").contains("7.run: it never came to level 5"));
}

#[test]
fn all_attempts_of_a_category_come_from_the_records() {
    let desk = Desk(super::folders::copy_of("tests/format_1/home"));
    let runs = desk.json("records --json")[0]["runs"].take();
    let own = list(&runs).iter().find(|run| run["ranked"] == true && run["ending"] != "unfinished").unwrap();
    let (file, started) = (own["file"].as_str().unwrap(), own["started"].clone());
    let alike = |run: &&Value| run["ranked"] == true && ["category", "seed"].iter().all(|it| run[it] == own[it]);
    let lss = livesplit::parse(&desk.output(&format!("export {file} --all --to lss"))).unwrap();
    assert_eq!(lss.attempt_history().len(), list(&runs).iter().filter(alike).count());
    let proof = &desk.json(&format!("verify {file} --json"))[0];
    assert_eq!([&proof["started"], &proof["input"], &proof["flags"]], [&started, &json!("person"), &json!([])]);
}

#[test]
fn practice_names_what_is_wrong_with_a_place_or_a_build() {
    let desk = Desk::new();
    let mistakes = [
        ("--seed 1 --level 9", "seed 1 has no level 9"),
        ("--seed 1 --level 1 --room 40", "seed 1 has no room `40` in level 1"),
        ("--boss slime_mothr", "--boss: unknown enemy `slime_mothr`; did you mean `slime_mother`?"),
        ("--catalysts lead+chalk+resin", "--catalysts: a slot has at most 2 sockets"),
        ("--catalysts wire", "did you mean `copper_wire`?"),
        ("--catalysts lead,,,,chalk", "--catalysts: the belt has 4 slots"),
        ("--belt fire", "--belt: a potion is a vial and two ingredients"),
        ("--charms none --ingredients all --catalysts none", "playing needs a terminal"),
    ];
    for (args, cause) in mistakes {
        let said = desk.refusal(&format!("practice {args}"));
        assert!(said.contains(cause), "{said}");
    }
}
