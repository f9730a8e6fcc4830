//! The pedlar, events and vaults, each met on a first level.

use super::*;
use crate::rules::{Element, Start, Starter, Vial, Word};
use crate::sim::{Aim, Goods, Refusal};

/// With only those entries of `side_rooms.toml` that have some text in them.
fn rules_with_only(list: &str, text: &str) -> Arc<Rules> {
    let (mut files, head) = (sturdy_files(), format!("[[{list}]]"));
    let (_, file) = files.iter_mut().find(|(name, _)| name == "side_rooms.toml").unwrap();
    let kept = file.split("\n\n").filter(|entry| !entry.starts_with(&head) || entry.contains(text));
    *file = Vec::from_iter(kept).join("\n\n");
    Rules::from_files(files).unwrap()
}

fn starting_with(rules: &Arc<Rules>, seed: u64, ingredient: Option<Element>) -> World {
    let first = Starter::ALL.iter().copied().find(|&it| Some(it.into()) == ingredient).unwrap_or(Starter::Fire);
    let start = Start::new(first, if first == Starter::Fire { Starter::Water } else { Starter::Fire });
    World::new(Arc::clone(rules), Setup { start, ..Setup::new(Seed::from(seed)) })
}

fn has(view: View, wanted: Prize) -> bool {
    view.prizes().iter().any(|&(_, prize)| prize == wanted)
}

/// On its shrine.
fn in_the_event(id: &str, seed: u64) -> World {
    let rules = rules_with_only("events", &format!("id = \"{id}\""));
    let answer = rules.side_rooms[rules.side_rooms.events().next().unwrap()].answers.first().copied();
    let mut world = starting_with(&rules, seed, answer);
    play_until(&mut world, |view| has(view, Prize::Shrine));
    world.give_coins(HeroId::FIRST, 100);
    visit(&mut world, Prize::Shrine);
    world
}

fn verdict(mut world: World, mut decide: impl FnMut(View) -> Option<Command>) -> (bool, World) {
    let mut command = Some(Command::Choose(0));
    loop {
        assert_still_going(&world);
        let judged = |event: Event| if let Event::Judged { is_won } = event { Some(is_won) } else { None };
        if let Some(is_won) = world.tick(command).into_iter().find_map(judged) {
            return (is_won, world);
        }
        command = decide(world.view()).filter(|_| world.view().player_is_free());
    }
}

#[test]
fn each_of_twelve_or_more_events_can_be_won_and_then_pays() {
    let rules = Rules::built_in();
    assert!(rules.side_rooms.events().count() >= 12);
    for event in rules.side_rooms.events().map(|id| &rules.side_rooms[id]) {
        let pays = |seed: u64| {
            let (world, mut bot) = (in_the_event(event.id.get_ref(), seed), bot(Skill::Expert, true));
            let coins = world.view().hero().coins() - event.stake.coins.0;
            let (is_won, mut world) = verdict(world, |view| bot.decide(view));
            while world.view().is_in_a_fight() {
                assert_still_going(&world);
                world.tick(bot.decide(world.view()));
            }
            let (view, item) = (world.view(), event.prize.item.map(Prize::from));
            assert_eq!(view.hero().coins() - coins, if is_won { event.prize.coins } else { 0 }, "{}", event.name);
            let has_the_item = |item| has(view, item) || item == Prize::Socket;
            assert!(!is_won || item.is_none_or(has_the_item), "{}", event.name);
            assert!(!has(view, Prize::Shrine), "it can be tried once");
            is_won
        };
        assert!((1..=10).any(pays), "{}", event.name);
    }
}

#[test]
fn an_event_is_lost_by_dawdling_or_by_breaking_its_terms() {
    for id in ["braziers", "blaze", "purses", "wager", "hourglass", "strawman"] {
        assert!(!verdict(in_the_event(id, 1), |_| None).0, "{id}");
    }
    assert!(!verdict(in_the_event("duel", 1), |_| Some(Command::Use { slot: 0, aim: Aim::Ahead })).0);
    assert!(!verdict(in_the_event("vow", 1), |_| Some(Command::Strike(Dir::E))).0);

    let mut world = in_the_event("cauldron", 1);
    act(&mut world, Command::Brew { slot: 0, potion: potion("small_bomb fire fire") });
    let (cauldron, wanted) = world.view().event().map(|event| (event.spots[0], event.brew.unwrap())).unwrap();
    assert!(!wanted.is_pure());
    assert!(!verdict(world, |_| Some(Command::Use { slot: 0, aim: Aim::At(cauldron) })).0);
}

#[test]
fn an_event_that_is_not_accepted_costs_nothing_and_shuts_no_door() {
    let mut world = in_the_event("gauntlet", 1);
    act(&mut world, Command::Wait(Ticks(50)));
    let view = world.view();
    assert!(!view.is_in_a_fight() && view.room().unwrap().doors.iter().all(|door| !view.terrain(door.at).solid));
}

#[test]
fn a_vault_is_opened_by_each_of_its_answers_and_never_without_a_potion() {
    let is_shut = |view: View| has(view, Prize::Ingredient) || has(view, Prize::Socket);
    let all = Rules::built_in();
    for vault in &all.side_rooms.vaults {
        let id = &all.rooms.ids[vault.room.get()];
        let rules = rules_with_only("vaults", &format!("room = \"{id}\""));
        for &answer in &vault.answers {
            let mut outside = starting_with(&rules, 1, Some(answer));
            play_until(&mut outside, |view| view.room().unwrap().kind == Some(RoomKind::Vault));
            let opens = |mut bot: Bot| {
                let mut world = outside.clone();
                while is_shut(world.view()) {
                    assert_still_going(&world);
                    world.tick(bot.decide(world.view()));
                }
                world.view().room().unwrap().kind == Some(RoomKind::Vault)
            };
            let with_the_answer = bot(Skill::Expert, true).brewing_only(vec![Pair::new(answer, answer)]);
            assert_eq!([opens(with_the_answer), opens(bot(Skill::Expert, false))], [true, false], "{id}");
        }
    }
}

fn at_the_stall(heat: u8, coins: i32) -> World {
    let setup = Setup { terms: Terms { heat, ..Terms::default() }, ..Setup::new(Seed::from(1)) };
    let mut world = World::new(Rules::from_files(sturdy_files()).unwrap(), setup);
    play_until(&mut world, |view| has(view, Prize::Pedlar));
    visit(&mut world, Prize::Pedlar);
    world.give_coins(HeroId::FIRST, coins - world.view().hero().coins());
    world
}

#[test]
fn the_pedlar_takes_coins_raises_his_prices_and_deals_afresh() {
    let mut world = at_the_stall(0, 200);
    let stock = |world: &World| world.view().dealing().unwrap().deals;
    let (before, socket) = (stock(&world), Deal::Take(Goods::Socket));
    let Deal::Take(Goods::Charm(charm)) = before[0] else { panic!("{before:?}") };
    assert!(before.iter().any(|deal| matches!(deal, Deal::Take(Goods::Catalyst(_)))));
    assert_eq!(world.view().price(socket), Ok(80));

    strike(&mut world, before[0]);
    assert!(world.view().hero().charms().contains(&charm) && world.view().hero().coins() == 100);
    assert_eq!(world.view().price(socket), Ok(120));
    assert_eq!(world.view().check(choice(&world, socket)), Err(Refusal::NoCoins));

    let before = stock(&world);
    strike(&mut world, Deal::Take(Goods::NewDeal));
    assert!(stock(&world)[0] != before[0] && world.view().hero().coins() == 88);
    assert_eq!(at_the_stall(2, 0).view().price(socket), Ok(120));
}

#[test]
fn a_cauldron_asks_only_for_what_can_be_brewed() {
    for seed in 1..=5 {
        let world = in_the_event("cauldron", seed);
        let wanted = Potion { vial: Vial::SmallBomb, pair: world.view().event().unwrap().brew.unwrap() };
        assert_eq!(world.view().check(Command::Brew { slot: 0, potion: wanted }), Ok(()));
    }
}
