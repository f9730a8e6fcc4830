//! Catalysts, families and enemies' questions in whole runs, and the bot's controls.

use std::collections::BTreeSet;

use super::*;
use crate::dungeon::Dungeon;
use crate::rules::{CharmId, Element, Kind, Start, Starter, Vial, Word};
use crate::scenario::tests::{YOU, enemy, hall};
use crate::sim::{Refusal, Side};

/// The potions that it uses in a run.
fn used(seed: u64, mut bot: Bot) -> Vec<Potion> {
    let mut used = Vec::new();
    bot.play(&mut run(seed), |_, _, events| {
        used.extend(
            events
                .iter()
                .filter_map(|it| if let Event::Used { actor: PLAYER, potion } = *it { Some(potion) } else { None }),
        )
    });
    used
}

#[test]
fn the_expert_uses_every_vial_and_many_brews_and_keeps_to_those_it_is_allowed() {
    let all = used(1, bot(Skill::Expert, true));
    assert!(Vial::ALL.iter().all(|&vial| all.iter().any(|potion| potion.vial == vial)));
    assert!(BTreeSet::from_iter(all).len() > 30);
    let air = Rules::built_in().ids.pair("air+air").unwrap();
    let some = used(1, bot(Skill::Expert, true).brewing_only(vec![air]));
    assert!(some.len() > 20 && some.iter().all(|potion| potion.pair == air));
    assert_eq!(used(1, bot(Skill::Expert, false)), []);
}

#[test]
fn the_camper_brews_nothing_but_fog_never_closes_in_and_loses() {
    let start = Start::new(Starter::Fire, Starter::Water);
    let mut world = World::new(Rules::built_in(), Setup { start, ..Setup::new(1.into()) });
    let mut brewed = Vec::new();
    bot(Skill::Camper, true).play(&mut world, |command, world, _| match command {
        Some(Command::Brew { potion, .. }) => brewed.push(world.rules().ids.potion_id(potion)),
        Some(Command::Roll(_)) => assert!(world.view().wave().is_none_or(|(wave, _)| wave == 1)),
        _ => {}
    });
    assert_eq!(brewed, ["self fire water"]);
    assert!(matches!(world.view().outcome(), Some(Outcome::Died(_))));
}

#[test]
fn it_stays_out_of_its_own_lava() {
    let lava = Rules::built_in().ids.pair("fire+earth").unwrap();
    let room = (1..=3).fold(hall("@...s.s..s").paced(), |room, n| room.with(enemy(n), "hp = 150"));
    let (mut world, mut bot) = (room.world(), bot(Skill::Expert, true).brewing_only(vec![lava]));
    let (mut with_lava, mut in_it) = (0, 0);
    while world.view().is_in_a_fight() {
        assert_still_going(&world);
        world.tick(bot.decide(world.view()));
        with_lava += usize::from(world.view().has_zones());
        in_it += usize::from(world.view().is_harmful(world.view().player().body.at));
    }
    assert!(with_lava > 50 && in_it == 0, "{in_it} of {with_lava}");
}

/// How long the expert takes over one kind at its size on the second level, with some ingredients or with none.
fn time_to_kill(kind: Kind, ingredients: &[Element]) -> u32 {
    let rules = Rules::built_in();
    let (species, names) = (&rules.bestiary[kind], Vec::from_iter(ingredients.iter().map(|&one| rules.id(one))));
    let health =
        if species.grows { rules.descent.levels[1].growth.health.of(species.health.0) } else { species.health.0 };
    let place = |room: crate::scenario::tests::Draft, n: i32| {
        room.and(rules.bestiary.id(kind), 7 + 3 * (n % 4), 2 + 3 * ((n + 1) % 3))
            .with(enemy(n as usize + 1), &format!("hp = {health}"))
    };
    let room = (0..species.pack.map_or(1, |pack| pack.0)).fold(hall("...@").paced().with(YOU, "hp = 9999"), place);
    let room = if names.is_empty() { room } else { room.with(YOU, &format!("ingredients = {names:?}")) };
    let time = |seed| {
        let (mut world, mut bot) = (room.clone().seed(seed).world(), bot(Skill::Expert, !names.is_empty()));
        while world.view().is_in_a_fight() || !world.view().arrivals().is_empty() {
            assert_still_going(&world);
            world.tick(bot.decide(world.view()));
        }
        world.view().elapsed().0
    };
    (1..=4).map(time).sum::<u32>() / 4
}

#[test]
fn the_blade_gets_through_every_question_and_each_answer_is_much_faster() {
    let rules = Rules::built_in();
    let mut slow = Vec::new();
    for kind in rules.bestiary.enemies().filter(|&kind| !rules.bestiary[kind].answers.is_empty()) {
        let (blade, species) = (time_to_kill(kind, &[]), &rules.bestiary[kind]);
        let times: Vec<u32> = species.answers.iter().map(|answer| time_to_kill(kind, answer)).collect();
        // A Beetle is soon killed either way: its question is what comes of that.
        if species.id.get_ref() == "beetle" {
            continue;
        }
        if times.iter().any(|time| 3 * time > 2 * blade) || times.iter().all(|time| 3 * time > blade) {
            slow.push(format!("{}: {blade} with the blade, and {times:?}", species.name));
        }
    }
    assert_eq!(slow, [""; 0]);
}

#[test]
fn a_run_has_two_dozen_kinds_and_none_before_an_answer_is_to_hand() {
    let (rules, mut kinds) = (Rules::built_in(), BTreeSet::new());
    for (seed, start) in (1..=45).zip(Vec::from_iter(Start::all()).into_iter().cycle()) {
        let mut held = start.elements().map(Element::from).to_vec();
        for level in Dungeon::generate(&rules, Setup { start, ..Setup::new(Seed::from(seed)) }).levels {
            for spawn in level.rooms.iter().flat_map(|room| &room.waves).flat_map(|wave| &wave.spawns) {
                assert!(rules.bestiary[spawn.kind].is_answered_by(&held), "seed {seed}");
                kinds.extend(Some(spawn.kind).filter(|&kind| rules.bestiary[kind].boss.is_none()));
            }
            held.extend(level.reward);
        }
    }
    assert!(kinds.len() >= 24, "{}", kinds.len());
}

#[test]
fn a_fight_is_there_on_entering_and_its_next_wave_comes_before_it_is_clear() {
    let (mut entered, mut overlapped) = (0, 0);
    bot(Skill::Expert, true).play(&mut run(3), |_, world, events| {
        let view = world.view();
        let is_an_arena = view.room().unwrap().kind == Some(RoomKind::Boss);
        if events.contains(&Event::WaveCalled) && !is_an_arena {
            assert_eq!(view.check(Command::Arrange(view.belt().arrangement())), Err(Refusal::InAFight));
            let standing = view.actors().filter(|actor| actor.side == Side::Enemy && actor.is_alive()).count();
            if events.contains(&Event::EnteredRoom) {
                assert!(standing > 0 && view.enemies().all(|enemy| enemy.body.gap_to(view.player().body) >= 5));
                entered += 1;
            } else {
                assert!(standing <= 2);
                overlapped += standing.min(1);
            }
        }
    });
    assert!(entered > 10 && overlapped > 5, "{entered} {overlapped}");
}

#[test]
fn the_first_catalyst_comes_within_two_minutes_and_a_whole_run_fills_nearly_all_of_eight_sockets() {
    let (mut world, mut first) = (run(2), None);
    bot(Skill::Expert, true).play(&mut world, |_, world, events| {
        first =
            first.or(events.iter().any(|it| matches!(it, Event::TookCatalyst { .. })).then(|| world.view().elapsed()));
    });
    let belt = world.view().belt();
    assert!(first.unwrap() < Ticks::SECOND * 120 && world.view().deepest() == 5);
    assert!(belt.catalysts().len() >= 7 && (0..4).map(|slot| belt.socket_count(slot)).sum::<usize>() == 8);
}

#[test]
fn a_chest_offers_a_duo_only_to_both_families_and_always_one_of_a_family_that_is_held() {
    let (mut duos, mut kin) = (0, 0);
    for seed in 1..=8 {
        bot(Skill::Expert, true).play(&mut run(seed), |_, world, events| {
            let (view, charms) = (world.view(), &world.rules().charms);
            if events.contains(&Event::Offered { actor: PLAYER }) && !view.offer().is_empty() {
                let is_held = |family| view.hero().build().count_in(charms, family) > 0;
                let needed = Vec::from_iter(view.offer().into_iter().flat_map(|id| &charms[id].needs.families));
                assert!(needed.iter().all(|family| is_held(family.get())));
                let has_kin = view.offer().into_iter().any(|id| charms[id].family().is_some_and(is_held));
                let is_left = |id: CharmId| charms[id].family().is_some_and(is_held) && view.hero().qualifies_for(id);
                let is_due = |&id: &CharmId| charms[id].first_level as usize <= view.level().unwrap().number;
                assert_eq!(has_kin, charms.cards().filter(is_due).any(is_left));
                (duos, kin) = (duos + needed.len() / 2, kin + usize::from(has_kin));
            }
        });
    }
    assert!(duos > 0 && kin > 20, "{duos} {kin}");
}
