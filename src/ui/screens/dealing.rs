//! A choice: an event, the pedlar, or in the Catacombs the garrison, the gate, a find or the Gravekeeper.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::help::Help;
use super::pedlar;
use crate::dungeon::{Wave, level_of};
use crate::rules::{CharmId, Item, Loot, Stat, Word};
use crate::sim::{Command, Deal, Dealing, Occasion, View};
use crate::term::{Key, Press};
use crate::ui::play::{self, PlayState};
use crate::ui::prizes::portrait;
use crate::ui::request::Request;
use crate::ui::screen::{Context, Response, Screen};
use crate::ui::theme::{self, fg, heading, hints, strong};
use crate::ui::widgets::{Ends, Menu, Page, Panel, indented, prose};
use crate::ui::words::{capitalised, encounter, refusal, seconds};
use crate::ui::{MenuKey, places};

const PANEL: Size = Size::new(62, 14);

pub struct DealScreen {
    /// The line after the last deal is for walking away.
    menu: Menu,
    /// Until then, the page tells what has just been paid or bought.
    has_had_a_key: bool,
}

impl DealScreen {
    /// Enter is also a strike, so a choice that costs something for good opens on "Not now".
    pub fn at(line: usize, dealing: &Dealing) -> Self {
        let is_grave =
            matches!(dealing.occasion, Occasion::Gate { is_a_win: false } | Occasion::Tome { .. } | Occasion::Event);
        Self { menu: Menu(if is_grave { dealing.deals.len() } else { line }), has_had_a_key: false }
    }

    /// The Gravekeeper has a whole page.
    fn draw_shop(&self, play: PlayState, dealing: &Dealing, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let (view, page) = (play.view, Page::centred(area));
        let (title, bounties) = story(view, &dealing.occasion);
        let purse = strong(format!("level {}, {} coins", view.strength(), view.hero().coins()), theme::GOLD);
        Ends::new(heading(title, "\"You will all come to me in the end.\""), purse).render(page.heading, buf);
        let [lists, beneath, _] = Layout::vertical([Fill(1), Length(4), Length(1)]).areas(page.body);
        let [wares, side] = Layout::horizontal([Length(37), Fill(1)]).spacing(3).areas(lists);
        prose(bounties).render(side, buf);
        let about = dealing.deals.get(self.menu.0).map(|&deal| about(view, deal)).unwrap_or_default();
        let why_not = view.check(Command::Choose(self.menu.0)).err().filter(|_| self.menu.0 < dealing.deals.len());
        let why_not = why_not.map(|why| fg(refusal(view.rules(), why), theme::BAD)).unwrap_or_default();
        let remark = if self.has_had_a_key { why_not.into() } else { play::news(play, beneath.width.into()) };
        prose(vec![about.into(), remark]).render(beneath, buf);
        keys().render(page.keys, buf);
        self.menu.draw(choices(view, dealing), wares, buf)
    }
}

impl Screen for DealScreen {
    /// Space is a roll as well as a choice, and some may still be arriving, so only Enter takes a deal.
    fn press(&mut self, press: Press, context: &Context) -> Option<Response> {
        let view = context.play?.view;
        let Some(Dealing { deals, .. }) = view.dealing() else { return Some(Response::Close) };
        self.has_had_a_key = true;
        if press.key == Key::Char('?') {
            let help = if view.sky().is_some() { Help::of_the_catacombs() } else { Help::default() };
            return Some(Response::Open(Box::new(help)));
        }
        let choice = Command::Choose(self.menu.0);
        match MenuKey::of(press)? {
            MenuKey::Back => return Some(Response::Close),
            MenuKey::Choose if press.key != Key::Enter => {}
            MenuKey::Choose if self.menu.0 >= deals.len() => return Some(Response::Close),
            MenuKey::Choose if view.check(choice).is_ok() => {
                return Some(Response::CloseAndAsk(Request::Command(choice)));
            }
            key => self.menu.steer(key, deals.len() + 1),
        }
        None
    }

    fn draw(&self, context: &Context, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let play = context.play?;
        let Some(dealing) = play.view.dealing() else { return play::draw(play, context.settings, area, buf) };
        if matches!(dealing.occasion, Occasion::Gravekeeper { .. }) {
            return self.draw_shop(play, &dealing, area, buf);
        }
        if dealing.occasion == Occasion::Pedlar {
            let (page, lines) = (Page::centred(area), choices(play.view, &dealing));
            keys().render(page.keys, buf);
            return pedlar::draw((play.view, context), (&dealing.deals, lines), self.menu, page, buf);
        }
        play::draw(play, context.settings, area, buf);
        // In place of the keys of play, which do nothing here.
        let last = indented(area.rows().next_back().unwrap_or_default());
        Clear.render(last, buf);
        let ((title, story), choices) = (story(play.view, &dealing.occasion), choices(play.view, &dealing));
        let panel = Page::middle_of(area, PANEL);
        Panel { title, colour: theme::GOLD, glyphs: context.settings.glyphs }.render(panel, buf);
        let [_, text, menu, _] =
            Layout::vertical([Length(1), Fill(1), Length(choices.len() as u16), Length(1)]).areas(Panel::inside(panel));
        prose(story).render(text, buf);
        keys().render(last, buf);
        self.menu.draw(choices, menu, buf)
    }
}

fn keys() -> Line<'static> {
    hints(&[("arrows", "choose"), ("Enter", "do it"), ("Esc", "not now"), ("?", "help")])
}

fn choices(view: View, dealing: &Dealing) -> Vec<Vec<Span<'static>>> {
    let line = |(choice, &deal): (usize, &Deal)| {
        let line = offer(view, deal, &dealing.occasion);
        if view.check(Command::Choose(choice)).is_ok() { line } else { line.into_iter().map(theme::faded).collect() }
    };
    dealing.deals.iter().enumerate().map(line).chain([vec![fg("Not now", theme::TEXT)]]).collect()
}

fn story<'a>(view: View<'a>, occasion: &Occasion) -> (&'a str, Vec<Line<'static>>) {
    let rules = &view.rules().catacombs;
    let against_you = |who: &str, level| -> Line {
        vec![
            format!("{who} of ").into(),
            encounter(view, level),
            format!(" for you at level {}.", view.strength()).into(),
        ]
        .into()
    };
    match occasion {
        Occasion::Garrison { waves, .. } => {
            let hurry = format!("If you do not choose, they attack in {}.", seconds(rules.night.patience));
            let who = against_you("A garrison", level_of(waves).unwrap_or(0));
            (
                "The door is barred",
                vec![who, "".into(), roll_call(view, waves).into(), "".into(), fg(hurry, theme::DIM).into()],
            )
        }
        Occasion::Gate { is_a_win } => {
            let state = if *is_a_win {
                "All four lords are dead. Walk out, and you have won."
            } else {
                "A lord still stands. Walk out now, and you keep your score, but it is no win and there is no coming back."
            };
            let coins = view.hero().coins().min(rules.surface.most_coins_scored.0);
            let purse = format!("{coins} coins will score {} points each.", rules.surface.coin_worth.0);
            ("The gate", vec![state.into(), "".into(), purse.into()])
        }
        Occasion::Sarcophagus { level } => (
            "A sarcophagus",
            vec!["Something valuable was buried here, and not alone.".into(), "".into(), against_you("Guards", *level)],
        ),
        Occasion::Camp => {
            ("A camp", vec!["Whoever lit this fire has not come back. It will last for one rest, now or later.".into()])
        }
        Occasion::Tome { takes, grants } => {
            let charm = |&id: &CharmId| {
                let charm = &view.rules().charms[id];
                Line::from(vec![strong(charm.name.clone(), theme::GOOD), fg(format!(". {}", charm.about), theme::DIM)])
            };
            let loss = rules.finds.tome_ranks.0 * rules.training[*takes].each_rank.0;
            let price = strong(format!("It takes {loss} {} from you, for good.", stat_name(*takes)), theme::BAD);
            ("A Tome of the Vile", grants.iter().map(charm).chain([price.into()]).collect())
        }
        Occasion::Gravekeeper { .. } => ("The Gravekeeper", bounties(view)),
        Occasion::Pedlar => ("The pedlar", Vec::new()),
        Occasion::Event => view.event().map(|it| (it.rule.name.as_str(), places::terms(view, it))).unwrap_or_default(),
    }
}

/// `3 Skeleton, 1 Ghoul, in 2 waves.`
fn roll_call(view: View, waves: &[Wave]) -> String {
    let mut names: Vec<&str> = waves
        .iter()
        .flat_map(|wave| &wave.spawns)
        .map(|spawn| view.rules().bestiary[spawn.kind].name.as_str())
        .collect();
    names.sort_unstable();
    let counted = |same: &[&str]| format!("{} {}{}", same.len(), same[0], if same.len() > 1 { "s" } else { "" });
    let counted: Vec<String> = names.chunk_by(|a, b| a == b).map(counted).collect();
    format!(
        "{}{}.",
        counted.join(", "),
        if waves.len() > 1 { format!(", in {} waves", waves.len()) } else { String::new() }
    )
}

fn bounties(view: View) -> Vec<Line<'static>> {
    let (rules, mut lines) = (view.rules(), vec![Line::from(fg("Bounties", theme::BRIGHT))]);
    for (wing, pair) in rules.catacombs.wings.iter().zip(view.bounties().chunks(2)) {
        lines.push(fg(wing.name.clone(), wing.palette.accent).into());
        for (kind, bounty) in [rules.catacombs.warden_of(wing).0, wing.lord.get()].into_iter().zip(pair) {
            let Loot { coins, item } = bounty.loot;
            let (name, item) =
                (rules.bestiary[kind].short_name(), item.map(|item| format!(", {}", portrait(item.into()).name)));
            lines.push(match bounty.is_paid {
                true => fg(format!("  {name:<7} paid"), theme::GOOD).into(),
                false => fg(format!("  {name:<7} {coins:>3} coins{}", item.unwrap_or_default()), theme::TEXT).into(),
            });
        }
    }
    lines
}

fn stat_name(stat: Stat) -> String {
    if stat == Stat::Health { stat.to_string() } else { capitalised(stat.id()) }
}

fn offer(view: View, deal: Deal, occasion: &Occasion) -> Vec<Span<'static>> {
    let (rules, player) = (&view.rules().catacombs, view.player());
    let priced = |what: String| {
        let price = view.price(deal).map_or("-".to_owned(), |price| price.to_string());
        vec![fg(format!("{what:<29}"), theme::TEXT), fg(format!("{price:>5}"), theme::GOLD)]
    };
    let plain = |what: &str, note: String| vec![fg(what.to_owned(), theme::TEXT), fg(note, theme::DIM)];
    match (deal, occasion) {
        (Deal::WaitForDawn, _) => {
            let (ambush, unrest) = (rules.night.ambush_chance.0, rules.night.unrest.health.0 - 100);
            match unrest {
                0 => plain("Wait for dawn", format!("   {ambush}% chance of an ambush at your level")),
                _ => plain("Wait for dawn", format!("   all the dead grow {unrest}% tougher; {ambush}% ambush")),
            }
        }
        (Deal::Fight, Occasion::Garrison { pay, .. }) => plain("Fight", format!("           and win {pay} coins")),
        (Deal::Attack, &Occasion::Gravekeeper { level }) => {
            vec![fg("Attack him: ", theme::TEXT), encounter(view, level)]
        }
        (Deal::Fight | Deal::Attack, _) => plain("Fight", String::new()),
        (Deal::WalkOut, _) => plain("Walk out", String::new()),
        (Deal::Open, _) => plain("Open it", String::new()),
        (Deal::Rest, _) => plain("Rest", format!("   the squad regains {}% of its health", rules.finds.camp_heals.0)),
        (Deal::Take(goods), _) => pedlar::line(view, goods),
        (Deal::Accept, _) => plain("Accept", String::new()),
        (Deal::Read, _) => plain("Read it", String::new()),
        (Deal::Train(stat), _) => {
            let now = player.stat(stat);
            priced(format!("Train {:<8}{now:>3} +{}", stat_name(stat), rules.training[stat].each_rank.0))
        }
        (Deal::Buy(ware), _) => {
            priced(format!("Buy a {}", portrait(rules.gravekeeper.wares.get_ref()[ware].item.into()).name))
        }
    }
}

fn about(view: View, deal: Deal) -> String {
    let rules = view.rules();
    match deal {
        Deal::Train(Stat::Attack) => "What each strike of your blade deals.",
        Deal::Train(Stat::Defense) => "Each point takes 1% off every hit.",
        Deal::Train(Stat::Speed) => "How fast you walk, and so how many steps a mark gives you.",
        Deal::Train(Stat::Health) => "How much you can lose.",
        Deal::Buy(ware) if rules.catacombs.gravekeeper.wares.get_ref()[ware].item == Item::Tome => {
            let finds = &rules.catacombs.finds;
            return format!("It is left by the fountain. Reading it grants {} charms, and takes {} ranks off one stat for good. It says which first.", finds.tome_charms.0, finds.tome_ranks.0);
        }
        Deal::Buy(ware) if rules.catacombs.gravekeeper.wares.get_ref()[ware].item == Item::Socket => {
            "One more slot of your belt can hold two catalysts."
        }
        Deal::Buy(ware) => {
            let prize = rules.catacombs.gravekeeper.wares.get_ref()[ware].item.into();
            return view.ally_from(prize).map_or_else(|| format!("It is left by the fountain. {}", portrait(prize).about), |kind| rules.bestiary[kind].about.clone());
        }
        _ => "He and his helpers are as strong as the bounties that he still holds, and he drops them all. Nobody will sell to you or train you again.",
    }
    .to_owned()
}
