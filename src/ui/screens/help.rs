//! How to play. The pages on statuses and reactions are written from the rules.

use std::ops::RangeInclusive;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::dungeon::Sign;
use crate::grid::Dir;
use crate::rules::{Prize, Rules, Starter, Status, Word};
use crate::term::{Key, Press};
use crate::ui::describe::status_effects;
use crate::ui::keymap::Keymap;
use crate::ui::prizes::portrait;
use crate::ui::screen::{Context, Response, Screen};
use crate::ui::theme::{self, colour, fg, hints, strong};
use crate::ui::widgets::{Page, prose};
use crate::ui::words::seconds;
use crate::ui::{MenuKey, places};

const PAGES: [&str; 7] = ["Keys", "The screen", "Statuses", "Reactions", "Builds", "Rooms", "Catacombs"];

const KEYS: [(&str, &str); 20] = [
    ("{steps}", "Step. {diagonals} step diagonally. Numpad: try Num Lock, or Settings."),
    ("{strikes}", "Strike the three tiles on that side. Or step into an enemy."),
    ("{strike_target}", "Strike a neighbour, your target first, diagonals too."),
    ("Shift + step", "Roll three tiles, through bodies and over pits, untouchable."),
    ("{roll}", "Roll: pick a way, or in real time the way you last stepped."),
    ("{wait}", "Wait until something happens. In real time, stop walking."),
    ("", ""),
    ("{potions}", "Use a potion on your target. On the turn clock a bomb shows"),
    ("", "its path first: press again to throw."),
    ("{next_target}", "Change target."),
    ("{brew}", "Brew any potion into a slot, for free, even in a fight."),
    ("{heal}", "Drink a healing potion."),
    ("{orb}", "Throw or recall the orb. {order} gives your allies an order."),
    ("{go_on}", "Go on: travel to the next new room, or to the stairs."),
    ("{map}", "Map, and travel to a room of your choice."),
    ("{look}, {zoom}", "Look at any tile, enemy or status. Zoom in or out."),
    ("{charms}", "Your catalysts and charms."),
    ("{describe}, {log}", "The room in words, and the log."),
    ("{restart}", "Start practice, a lesson or a puzzle again."),
    ("{menu}", "Pause and menu. A party plays on, and there {say} says a phrase."),
];

#[derive(Clone, Debug, Default)]
pub struct Help {
    page: usize,
}

impl Help {
    pub fn of_the_catacombs() -> Self {
        Self { page: PAGES.len() - 1 }
    }
}

impl Screen for Help {
    fn press(&mut self, press: Press, _: &Context) -> Option<Response> {
        let by = match (press.key, MenuKey::of(press)) {
            (Key::Char('?' | 'q'), _) | (_, Some(MenuKey::Back)) => return Some(Response::Close),
            (Key::Tab, _) | (_, Some(MenuKey::Choose | MenuKey::Way(Dir::E | Dir::S))) => 1,
            (_, Some(MenuKey::Way(Dir::W | Dir::N))) => PAGES.len() - 1,
            _ => 0,
        };
        self.page = (self.page + by) % PAGES.len();
        None
    }

    fn draw(&self, context: &Context, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let (page, keymap) = (Page::centred(area), &context.settings.keymap);
        let key = |(key, does): (&str, &str)| {
            Line::from(vec![fg(format!("{:>13}  ", keymap.fill(key)), theme::GOLD), keymap.fill(does).into()])
        };
        let lines = match self.page {
            0 => KEYS.map(key).to_vec(),
            1 => legend(context.rules),
            2 => statuses(context.rules),
            3 => reactions(context.rules),
            4 => builds(context.rules, keymap),
            5 => rooms(),
            _ => catacombs(context.rules),
        };
        theme::tabs(&PAGES, self.page).render(page.heading, buf);
        prose(lines).render(page.body, buf);
        hints(&[("arrows", "turn the page"), ("Esc", "back")]).render(page.keys, buf);
        Some(page.body.as_position())
    }
}

fn legend(rules: &Rules) -> Vec<Line<'static>> {
    let on = |text: &str, (fg, bg)| strong(text.to_owned(), fg).bg(colour(bg));
    let entry = |samples: Vec<Span<'static>>, about: &str| {
        let padding = " ".repeat(11 - samples.iter().map(Span::width).sum::<usize>());
        Line::from([vec![padding.into()], samples, vec![format!("  {about}").into()]].concat())
    };
    let digits = [4, 3, 2, 1].map(|steps| on(&format!(" {steps}"), theme::alarm(steps)));
    let burning = rules.status(rules.alchemy.ingredients[Starter::Fire.into()].applies);
    vec![
        "Clear each room to unlock its doors. Beat the boss to win an ingredient".into(),
        "and the stairs. After four levels you may leave, or face your rival.".into(),
        "".into(),
        entry(vec![on("@ ", (theme::NIGHT, theme::BRIGHT))], "You."),
        entry(digits.to_vec(), "A mark. Every attack shows here first, and hits nowhere else."),
        entry(vec![], "The digit is the steps left. A strike takes two, so needs 3."),
        entry(vec![on(" 0", theme::alarm(0))], "Too late to step: only a roll saves you."),
        entry(vec![on("* ", theme::alarm(0)), " ".into(), on("><", theme::alarm(1))], "A missile, and a laid trap."),
        "".into(),
        entry(
            vec![strong("s", theme::GOOD), fg("<", theme::GOLD)],
            "An enemy, and your target. The sidebar says what each will do.",
        ),
        entry(
            vec![strong("s", theme::GOOD), strong(String::from(burning.icon), burning.colour)],
            "An enemy with a status: this one is burning.",
        ),
        entry(
            vec![strong("[]", theme::ARCANE), fg(" >s", theme::DIM)],
            "An enemy about to arrive, and one off the screen that way.",
        ),
        entry(
            vec![strong("b", theme::TEXT), strong(" | ", theme::TEXT), strong("s)", theme::GOLD)],
            "A guard arc refuses hits from its side; a shield refuses one.",
        ),
        entry(vec![strong("zz", theme::ARCANE)], "Your own bolt or shot will fall here. It spares you."),
        entry(vec![strong("+ $$ $! Q ", theme::GOOD)], "A healing potion, charms, catalysts, and the orb."),
        "".into(),
        entry(vec![strong("++ XX %%", theme::GOLD)], "A door, a locked one, and a cracked wall that hides one."),
        entry(vec![fg("~ \" ww & ()", theme::TEXT)], "Water, grass, fire, lava and a keg. They react to potions."),
        entry(vec![fg("::", theme::DIM)], "A pit. Knock enemies in with air."),
        entry(vec![fg("^ | { } ", theme::TEXT)], "Traps. They hurt enemies too."),
    ]
}

fn builds(rules: &Rules, keymap: &Keymap) -> Vec<Line<'static>> {
    let entry =
        |name: &str, about: &str| Line::from(vec![strong(format!("{name}. "), theme::GOLD), keymap.fill(about).into()]);
    let knacks = rules.charms.knacks().map(|id| entry(&rules.charms[id].name, &rules.charms[id].about));
    let rhythm = [
        ("Sweep", "Every third strike in a row is wider and harder, and knocks back."),
        ("Lunge", "A strike straight out of a roll closes a gap, and hits harder."),
    ];
    let rhythm = rhythm.into_iter().filter(|_| rules.combat.pace.is_some()).map(|(name, about)| entry(name, about));
    let rest = [
        (
            "Catalysts",
            "One sits in a socket of a slot, and changes whatever is brewed there. Bosses give second sockets, and two catalysts in a slot combine. Outside a fight, {charms} moves them.",
        ),
        (
            "Charms",
            "Three of one family wake a bonus. Charms of two families bring duos into the chests. Bonuses from different families multiply.",
        ),
        (
            "Enemies",
            "The sidebar names each one's trick. The right potion ends it in a quarter of the time: {brew} shows what any brew would do to your target. One that is left standing grows restless: quicker, and ever fiercer.",
        ),
    ];
    knacks.chain(rhythm).chain(rest.into_iter().flat_map(|(name, about)| ["".into(), entry(name, about)])).collect()
}

fn statuses(rules: &Rules) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> =
        vec!["They work alike on you and on enemies. x2 doubles that element's damage.".into(), "".into()];
    // A creature's own states are explained where they are met.
    for status in rules.all().filter(|&status| !rules.status(status).own) {
        let rule = rules.status(status);
        lines.push(
            vec![
                strong(format!("{} {:<9}", rule.icon, rules.id(status)), rule.colour),
                status_effects(rules, status).into(),
            ]
            .into(),
        );
    }
    lines.push("".into());
    for element in rules.all() {
        let ingredient = &rules.alchemy.ingredients[element];
        let name = fg(format!("{:<17}", ingredient.name), ingredient.colour);
        lines.push(
            vec![
                name,
                format!("is {}, and leaves its victim {}", rules.id(element), rules.id(ingredient.applies)).into(),
            ]
            .into(),
        );
    }
    lines
}

fn reactions(rules: &Rules) -> Vec<Line<'static>> {
    let immunity = rules.bestiary.enemies().map(|kind| rules.bestiary[kind].immunity).max();
    let named = |status: Status| fg(format!("{:<10}", rules.id(status)), rules.status(status).colour);
    let mut lines = vec![
        "A status that meets another can react. Its damage ignores armour.".into(),
        format!(
            "For {} after a hit an enemy takes statuses, but no more hits: space them out.",
            seconds(immunity.unwrap_or_default())
        )
        .into(),
        "".into(),
        fg(format!("{:<14}{:<10}{:<10}{:<10}damage", "", "has", "receives", "ends up"), theme::DIM).into(),
    ];
    for (_, reaction) in rules.chemistry.reactions() {
        let damage = if reaction.damage > 0 { reaction.damage.to_string() } else { String::new() };
        let name = fg(format!("{:<14}", reaction.name), theme::TEXT);
        let note = fg(if reaction.or_flying { "  flyers too" } else { "" }, theme::DIM);
        lines.push(
            vec![
                name,
                named(reaction.has),
                named(reaction.receives),
                named(reaction.ends_up),
                strong(damage, theme::GOLD),
                note,
            ]
            .into(),
        );
    }
    lines
}

fn catacombs(rules: &Rules) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = vec![
        "Kill the lord at the bottom of each wing, then walk out of the gate.".into(),
        "Every floor has a way up, <<, to the graveyard and the safe hall beyond it.".into(),
        format!(
            "Night and day last {} each, even below. By night a garrison bars the",
            seconds(rules.catacombs.night.lasts)
        )
        .into(),
        "hall's door. Floors won in a row, without climbing, pay more and more.".into(),
        "The word after a level compares it with yours, which training, charms,".into(),
        "ingredients and allies raise.".into(),
        "Step into an ally to trade places: it takes the blow that was meant for you.".into(),
        "".into(),
    ];
    lines.extend(finds(Prize::Remains..=Prize::Gate));
    lines
}

fn rooms() -> Vec<Line<'static>> {
    let sign = |(sign, about): (Sign, &str)| {
        let (symbol, name, colour) = places::sign(sign);
        Line::from(vec![strong(format!("{symbol}  {name:<17}"), colour), about.to_owned().into()])
    };
    let signs = [
        (Sign::Coins, "A fight that pays coins."),
        (Sign::Catalyst, "A fight that pays a choice of catalysts."),
        (Sign::Elite, "A harder fight, for a choice of rare charms."),
        (Sign::Traps, "Traps to cross."),
        (Sign::Cache, "A chest, and no fight."),
        (Sign::Shop, "Charms, catalysts and sockets, for coins."),
        (Sign::Event, "A game with terms and a prize. You may refuse."),
        (Sign::Vault, "An ingredient or a socket, for the right brew."),
        (Sign::Boss, "On levels 1 to 3, two stairways lie beyond it."),
    ];
    let first = ["A door, and the map, say what lies behind it. Take the rooms that you want.".into(), "".into()];
    first.into_iter().chain(signs.map(sign)).chain(["".into()]).chain(finds(Prize::Pedlar..=Prize::Socket)).collect()
}

fn finds(prizes: RangeInclusive<Prize>) -> impl Iterator<Item = Line<'static>> {
    Prize::ALL.iter().filter(move |prize| prizes.contains(prize)).map(|&prize| portrait(prize)).map(|find| {
        let name = strong(format!("{} {:<17}", String::from_iter(find.symbols), find.name), find.colour);
        vec![name, find.about.into()].into()
    })
}
