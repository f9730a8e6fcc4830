//! Several sessions in one run.

use super::lobby::Host;
use super::*;
use crate::bot::{Bot, Role, Skill};
use crate::rng::Stream;
use crate::run_file::{Millis, Verified};
use crate::store::read_run;

fn opening(seed: u64, shot_clock: Option<u32>) -> Launch {
    Launch::Party(Joining::Open { seed: Some(seed.into()), shot_clock })
}

fn joining(code: &str) -> Launch {
    Launch::Party(Joining::Code(code.to_owned()))
}

impl Session {
    fn code(&self) -> String {
        match &self.stage {
            Stage::Gathering(invitation) => invitation.muster().code,
            stage => stage.game().unwrap().presentation().company.code.clone().unwrap(),
        }
    }

    fn says(&self, words: &str) -> bool {
        self.text().contains(words)
    }

    fn own(&mut self, command: Command) {
        self.screens = ScreenStack::default();
        self.ask(Request::Command(command));
    }
}

impl Host {
    pub fn gathered<const N: usize>(&self, names: [&str; N], launch: Launch) -> [Session; N] {
        let mut code = None;
        names.map(|name| {
            let session = self.open(name, code.as_deref().map_or(launch.clone(), joining));
            code = Some(session.code());
            session
        })
    }

    pub fn party<const N: usize>(&self, names: [&str; N], launch: Launch) -> [Session; N] {
        let mut party = self.gathered(names, launch);
        party[0].input(Input::Press(Key::Enter.into()), ms(0));
        party.map(Session::woken)
    }

    /// In its first fight, with everyone free.
    pub fn fighting<const N: usize>(&self, names: [&str; N], shot_clock: Option<u32>) -> [Session; N] {
        let mut party = self.party(names, opening(1, shot_clock));
        party[0].input(Input::Press('g'.into()), ms(0));
        party.map(Session::woken)
    }

    fn refusal(&self, name: &str, launch: Launch) -> String {
        self.try_open(name, launch).err().expect("it is refused").to_string()
    }
}

/// Everyone is woken each 50 ms, for so many.
fn pass(party: &mut [Session], time: u64) {
    let start = party.iter().map(|session| session.now).max().unwrap();
    for step in 0..=time / 50 {
        party.iter_mut().for_each(|session| session.advance(start + ms(50 * step)));
    }
}

/// They do nothing but wait, on the turn clock.
fn perish(party: &mut [Session]) {
    while party[0].view().outcome().is_none() {
        party.iter_mut().for_each(|session| session.own(Command::Wait(crate::rules::Ticks(2))));
        pass(party, 100);
    }
}

fn last_run_of(host: &Host, name: &str) -> Verified {
    let runs = host.seat(name).store().unwrap().past_runs().unwrap();
    Verified::new(read_run(&runs[0].file).unwrap()).unwrap()
}

#[test]
fn a_party_gathers_by_its_code_however_that_is_typed_and_has_four_seats() {
    let host = Host::new();
    let ada = host.in_the_lobby("ada").keys("<tab><tab><tab><enter><enter>");
    let code = ada.code();
    assert!(ada.says(&code) && ada.says("Waiting for someone"));
    let bo = host.in_the_lobby("bo").keys(&format!("<tab><tab><tab>{}<enter><enter>", code.to_lowercase()));
    assert!(bo.says("Waiting for ada"));
    let others =
        [host.open("guest", joining(&format!(" {}-{} ", &code[..2], &code[2..]))), host.open("cy", joining(&code))];
    assert_eq!(host.refusal("di", joining(&code)), "that party has no free seat");
    drop(ada);
    let bo = bo.keys("<enter>");
    assert_eq!(bo.view().terms().party, 3);
    assert_eq!(others.map(|it| it.woken().view().seat().index()), [1, 2]);
}

#[test]
fn wrong_codes_are_limited_but_never_keep_a_member_out() {
    let mut host = Host::new();
    let [ada, _bo] = host.party(["ada", "bo"], opening(1, None));
    let code = ada.code();
    drop(ada);
    for name in ["ada", "cy"] {
        (0..5).for_each(|_| assert_eq!(host.refusal(name, joining("../x")), "there is no party with the code `X`"));
    }
    assert!(
        host.refusal("cy", joining(&code)).contains("wait a minute") && host.open("ada", joining(&code)).says("bo")
    );
    host.date += 60;
    assert!(host.refusal("cy", joining(&code)).contains("no free seat"));
}

#[test]
fn on_the_turn_clock_only_a_fight_waits_and_it_says_for_whom() {
    let host = Host::new();
    let [ada, bo] = host.party(["ada", "bo"], opening(1, None));
    let (start, ada) = (ada.at(), ada.keys("www"));
    assert_eq!((ada.at(), bo.woken().hash()), ([start[0], start[1] - 3], ada.hash()));

    let [cy, di] = host.fighting(["cy", "di"], None);
    let (ticks, cy) = (cy.ticks(), cy.keys("."));
    let di = di.woken();
    assert!(cy.ticks() == ticks && cy.says("Waiting for di") && di.says("Your move"), "{}", cy.text());
    assert!(di.keys(".").ticks() > ticks && cy.woken().ticks() > ticks);
}

#[test]
fn a_key_that_comes_while_a_move_is_under_way_is_answered() {
    let host = Host::new();
    let [ada, bo] = host.fighting(["ada", "bo"], None);
    // Her last step has brought them in, and he has yet to choose.
    assert!(!ada.view().player_is_free() && ada.says("Waiting for bo"), "{}", ada.text());
    let ada = ada.keys("d");
    assert!(ada.says("Waiting for bo, so that key was not played"), "{}", ada.text());
    let _bo = bo.keys(".");
    assert!(!ada.woken().says("not played"));
}

#[test]
fn a_shot_clock_runs_only_while_someone_is_kept_waiting() {
    let host = Host::new();
    let mut party = host.fighting(["ada", "bo"], Some(3));
    pass(&mut party, 20_000);
    let ticks = party[0].ticks();
    pass(&mut party, 20_000);
    assert!(party[0].ticks() == ticks && ticks < 20, "with both away from their keys, the world is still");
    party[0].input(Input::Press('.'.into()), party[0].now);
    pass(&mut party, 2000);
    let ticks = party[0].ticks();
    assert!(party[1].says("Your move: the party is waiting. (1)"), "{}", party[1].text());
    pass(&mut party, 1100);
    assert!(party[1].ticks() > ticks);
}

#[test]
fn in_real_time_a_menu_stops_nobody_and_the_bot_holds_a_stalled_seat_until_it_is_back() {
    let mut host = Host::new();
    host.clock = Clock::Realtime;
    let mut party = host.party(["ada", "bo"], opening(1, None));
    party[1].input(Input::Press(Key::Esc.into()), ms(0));
    pass(&mut party, 2000);
    assert!(party[0].ticks() == 20 && party[1].says("The others play on"));
    pass(&mut party[..1], 5000);
    assert!(party[0].ticks() == 70 && party[0].says("bot"));
    pass(&mut party, 1000);
    assert!(party[0].hash() == party[1].hash() && party[0].says("unranked (bot)"));
    assert_eq!(party[0].text().matches("bot").count(), 1, "the sidebar no longer has it in the seat");
    let times = &party[0].stage.game().unwrap().presentation().times;
    assert!(times.paused == Millis(0) && (18..=21).contains(&times.stood_in[1].0), "{times:?}");
}

#[test]
fn a_party_resumes_after_a_kill_and_its_one_signed_file_is_everyone_s() {
    let mut host = Host::new();
    let [ada, bo, guest] = host.fighting(["ada", "bo", "guest"], None).map(|session| session.keys("."));
    let (code, hash) = (ada.code(), guest.hash());
    host.restart(|_| {});
    drop((ada, bo, guest));
    let file = host.lobby.registry.party_store(&code).last_unfinished().unwrap();
    assert_eq!(Verified::new(read_run(&file).unwrap()).unwrap().world.checkpoint(), hash);
    assert!(host.open("bo", Launch::Title).says("Your party's run with ada, guest1"));
    let mut party =
        [host.open("bo", Launch::Resume), host.open("guest", joining(&code)), host.open("ada", Launch::Resume)];
    assert_eq!(party.each_ref().map(|it| it.view().seat().index()), [1, 2, 0]);
    perish(&mut party);

    let run = last_run_of(&host, "bo");
    assert_eq!(
        (run.world.checkpoint(), last_run_of(&host, "ada").world.checkpoint()),
        (party[0].hash(), party[2].hash())
    );
    assert!(run.file.names == ["ada", "bo", "guest1"] && run.file.signed_by.is_some() && run.times.resumes == 1);
    let boards = host.seat("cy").boards(0).unwrap();
    let names = Vec::from_iter(boards[0].placings.iter().map(|placing| &placing.name));
    assert!(boards[0].header.category.terms.party == 3 && names == ["ada+bo+guest"], "{names:?}");
    assert!(host.seat("ada").parties().is_empty() && host.refusal("cy", joining(&code)).contains("no party"));

    let replay = host.in_the_lobby("cy").keys("<tab><tab><enter>");
    assert!(replay.says("Replay of ada") && replay.keys("<tab>").says("Replay of bo"));
    let [bo, _, ada] = party.map(|session| session.keys("").keys("t"));
    assert!(ada.code() == code && bo.woken().says("Press Enter to start"));
    host.lobby.registry.strike(boards[0].placings[0].id).unwrap();
    assert!(host.seat("cy").boards(0).unwrap().is_empty());
}

#[test]
fn a_run_that_leans_on_the_bot_says_for_how_long_and_is_not_ranked() {
    let host = Host::new();
    let [ada, bo] = host.fighting(["ada", "bo"], None);
    drop(bo.keys("<esc><down><down><down><enter>"));
    assert!(host.seat("bo").parties().is_empty());
    let mut alone = [ada.woken()];
    let mut leader = Bot::new(1.into(), Skill::Camper, false).in_role(Role::Leader);
    while alone[0].view().outcome().is_none() {
        leader.decide(alone[0].view()).into_iter().for_each(|command| alone[0].own(command));
        pass(&mut alone, 100);
    }
    let run = last_run_of(&host, "ada");
    assert!(run.times.stood_in[0].0 == 0 && run.times.stood_in[1].0 > 50, "{:?}", run.times);
    assert!(host.seat("ada").boards(0).unwrap().is_empty());
}

#[test]
fn a_phrase_reaches_everyone_once_a_second_and_a_watcher_sees_the_same_party() {
    let host = Host::new();
    let [ada, mut bo] = host.party(["ada", "bo"], opening(1, None));
    "t1t5".chars().for_each(|key| bo.input(Input::Press(key.into()), ms(0)));
    let ada = ada.woken();
    assert!(ada.says("bo: \"Over here!\"") && ada.says("(@b") && !ada.says("Help!"), "{}", ada.text());
    let watcher = host.watching("cy", "bo");
    assert!(watcher.says("1 ada") && bo.woken().says("1 watching"));
}

#[test]
fn whatever_keys_are_pressed_everyone_has_the_same_world_and_the_file_replays_it() {
    const KEYS: &[u8] = b"wasdqezcWD1234....bgggmixvtfr/ \r\r\t";
    for (seed, clock) in [(2, Clock::Turn), (3, Clock::Realtime)] {
        let (mut host, mut dice) = (Host::new(), Stream::from_entropy(seed));
        host.clock = clock;
        let mut party = host.party(["ada", "bo", "cy"], opening(seed, Some(1)));
        let mut leader = Bot::new(seed.into(), Skill::Expert, true);
        for _ in 0..1200 {
            if party[0].view().outcome().is_some() {
                break;
            }
            leader.decide(party[0].view()).into_iter().for_each(|command| party[0].own(command));
            let session = &mut party[1 + dice.below(2)];
            let key = match KEYS[dice.below(KEYS.len())] {
                b'\r' => Key::Enter,
                b'\t' => Key::Tab,
                letter => Key::Char(letter.into()),
            };
            session.input(Input::Press(key.into()), session.now);
            assert!(!session.text().trim().is_empty());
            pass(&mut party, 200);
        }
        pass(&mut party, 0);
        let (hash, code) = (party[0].hash(), party[0].code());
        assert!(party[0].ticks() > 300 && party.iter().all(|session| session.hash() == hash));
        drop(party);
        let unfinished = host.lobby.registry.party_store(&code).last_unfinished();
        let run =
            unfinished.map_or_else(|| last_run_of(&host, "ada"), |it| Verified::new(read_run(&it).unwrap()).unwrap());
        assert_eq!(run.world.checkpoint(), hash);
    }
}

#[test]
fn a_friend_who_leads_on_takes_no_cards_and_no_key_from_anyone() {
    let host = Host::new();
    let mut party = host.party(["ada", "bo"], opening(1, None));
    let mut bots = [Role::Leader, Role::Follower].map(|role| Bot::new(1.into(), Skill::Expert, true).in_role(role));
    let mut play = |party: &mut [Session], seats: usize| {
        for (bot, session) in bots.iter_mut().zip(party.iter_mut()).take(seats) {
            bot.decide(session.view()).into_iter().for_each(|command| session.own(command));
        }
        pass(party, 0);
    };
    while !party[1].view().is_offered_cards() {
        play(&mut party, 2);
    }
    party[1].screens = ScreenStack::default();
    party[1].input(Input::Press('g'.into()), party[1].now);
    while !party[0].view().is_in_a_fight() {
        play(&mut party, 1);
    }
    assert!(party[1].says("Take one"), "{}", party[1].text());
}

#[test]
fn the_screens_of_a_party() {
    let host = Host::new();
    let [ada, _bo] = host.gathered(["ada", "bo"], opening(1, Some(10)));
    crate::snapshot("party_gathering", &ada.woken().text());
    let [cy, di, ed] = host.fighting(["cy", "di", "ed"], None);
    let (_di, mut cy) = (di.keys("t2"), cy.keys("."));
    crate::snapshot("party_fight", &cy.text());
    cy.resize(crate::ui::Zoom::ROOMY);
    crate::snapshot("party_fight_close", &cy.text());
    crate::snapshot("party_phrases", &ed.keys("t").text());
}
