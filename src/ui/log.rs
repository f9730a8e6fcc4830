//! Events retold as sentences. Reactions are named with their damage, so that players learn the chemistry.

use std::borrow::Cow;
use std::collections::{BTreeSet, VecDeque};

use super::company::{colour_of_seat, nameless};
use super::prizes::portrait;
use super::tally::Tally;
use super::theme;
use super::tips::{Novelty, Struggles, tip};
use super::words::{capitalised, does, game_time, source_name, who};
use crate::rules::{Prize, Rgb, Tick, Ticks};
use crate::run_file::{Clock, Millis};
use crate::sim::{Actor, ActorId, Block, Event, Form, HeroId, Mark, Source, Stretch, View};

const TRICKLE: i32 = 4;
const KEPT: usize = 500;
const METERED: Ticks = Ticks(30);
const SAID_LATELY: Ticks = Ticks(300);
const TIP_LASTS: Ticks = Ticks(60);
const NOVELTY_LASTS: Ticks = Ticks(30);

#[derive(Clone, Debug)]
pub struct Entry {
    pub tick: Tick,
    pub text: String,
    pub colour: Rgb,
    /// It is the first to go when there is no room.
    pub is_minor: bool,
    /// In a row.
    pub times: u32,
}

impl Entry {
    pub fn in_full(&self) -> Cow<'_, str> {
        if self.times > 1 { format!("{} (x{})", self.text, self.times).into() } else { self.text.as_str().into() }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Log {
    pub(super) entries: VecDeque<Entry>,
    /// Advice that takes the place of the key hints for a while.
    tip: Option<(String, Tick)>,
    /// The same, for as long as there is no other.
    pub standing_hint: Option<String>,
    has_explained_marks: bool,
    is_in_an_event: bool,
    explained: BTreeSet<Novelty>,
    struggles: Struggles,
    /// The first tick of the player's last command.
    pub turn_began: Tick,
    /// Recent damage, for the Dummy's meter.
    wounds: VecDeque<(Tick, ActorId, i32)>,
    pub(super) tally: Tally,
    /// Of whoever plays each hero.
    pub names: Vec<String>,
}

impl Log {
    pub fn greet(&mut self, view: View, clock: Clock) {
        if view.progress().is_some() {
            let first = view.level().filter(|level| level.number == 0);
            let text = first.map_or("You are the @. Walk through a ++ door to begin.", |level| level.says).to_owned();
            let own = view.rules().terms.apothecaries.get(&view.terms().apothecary);
            let knack = own.and_then(|own| Some((own, &view.rules().charms[own.knack.as_ref()?.get()])));
            view.region_s_rule().inspect(|rule| self.tell(view, rule.about.clone(), view.palette().accent));
            self.tell(view, text, theme::TEXT);
            if let Some((own, knack)) = knack {
                self.tell(view, own.about.clone(), theme::GOLD);
                self.advise(view, knack.about.clone());
            }
            if clock == Clock::Realtime && knack.is_none() {
                self.advise(view, "You walk until you let go, or in most terminals until {wait} stops you.".to_owned());
            }
        }
    }

    pub fn greet_for_practice(&mut self, view: View) {
        self.has_explained_marks = true;
        view.region_s_rule().inspect(|rule| self.tell(view, rule.about.clone(), view.palette().accent));
        let end = match view.progress().and_then(|progress| progress.stretch()) {
            Some(Stretch::Level) => "this level's last room is won",
            _ => "this room is won or left",
        };
        self.tell(view, format!("Practice, until {end}."), theme::TEXT);
        self.advise(view, "{restart} starts it again at once.".to_owned());
    }

    /// On coming to a room that the ghost also came to.
    pub fn tell_of_the_ghost(&mut self, view: View, lag: Millis) {
        let (time, side) = (game_time(lag.tenths()), if lag > Millis(0) { "behind" } else { "ahead of" });
        let (text, colour) = (format!("You get here {time} {side} the ghost."), theme::GHOST);
        self.tell(view, text, colour);
    }

    pub fn hear(&mut self, view: View, events: &[Event]) {
        self.tally.hear(view, events);
        let is_in_an_event = view.event().is_some_and(|event| event.is_open);
        if !std::mem::replace(&mut self.is_in_an_event, is_in_an_event) && is_in_an_event {
            self.tip = None;
        }
        for (place, event) in events.iter().enumerate() {
            let is_an_ally = |id| view.actor(id).is_some_and(Actor::is_an_ally);
            let is_moot = match *event {
                Event::Interrupted { actor } => is_an_ally(actor),
                Event::WoundUp { actor, .. } => view.actor(actor).is_none(),
                // What gives a creature a state of its own says so itself.
                Event::Gained { target, status } => {
                    view.rules().status(status).own || !view.actor(target).is_some_and(Actor::is_alive)
                }
                Event::Cleared | Event::PickedUp { .. } => view.outcome().is_some(),
                // Of several in one tick, only the highest is told.
                Event::TierReached { .. } => events[place + 1..].contains(event),
                _ => false,
            };
            if let Some((text, colour)) = retell(view, event).filter(|_| !is_moot) {
                let is_minor = match *event {
                    Event::Died { target } => {
                        !is_an_ally(target) && view.seat_of(target).is_none_or(|_| view.outcome().is_some())
                    }
                    _ => matches!(
                        event,
                        Event::WoundUp { .. }
                            | Event::Gained { .. }
                            | Event::Unharmed { thanks_to: None, .. }
                            | Event::Resisted { .. }
                    ),
                };
                let is_a_refusal = matches!(event, Event::Unharmed { thanks_to: None, .. } | Event::Resisted { .. });
                let mut recent = self.entries.iter().rev().take_while(|it| it.tick.until(view.now()) < SAID_LATELY);
                if !is_a_refusal || recent.all(|entry| entry.text != text) {
                    self.add(Entry { tick: view.now(), text, colour, is_minor, times: 1 });
                }
            }
            if let Event::Damaged { target, amount, .. } = *event {
                self.wounds.retain(|&(tick, ..)| tick.until(view.now()) < METERED);
                self.wounds.push_back((view.now(), target, amount));
            }
            if matches!(event, Event::EnteredRoom | Event::Cleared | Event::Chose { .. }) {
                self.tip = None;
            }
            if let Some(tip) = tip(view, event) {
                self.advise(view, tip);
            }
        }
        if let Some(hint) = self.struggles.hint(view, events) {
            self.add(Entry { tick: view.now(), text: hint.to_owned(), colour: theme::GOLD, is_minor: true, times: 1 });
            self.advise(view, hint.to_owned());
        }
        let is_underfoot = |mark: &Mark| mark.form != Form::Trap && mark.tiles.contains(&view.player().body.at);
        if !self.has_explained_marks && view.threats().any(is_underfoot) {
            self.has_explained_marks = true;
            self.advise(
                view,
                "Numbered tiles will be hit. The digit is the steps left: at 2 or less, move.".to_owned(),
            );
            if let Some((_, until)) = &mut self.tip {
                *until = view.now() + Ticks::SECOND;
            }
        }
        // One at a time, and never over other advice: whatever has to wait will come round again.
        let is_quiet = self.tip.as_ref().is_none_or(|(_, until)| *until <= view.now()) && self.standing_hint.is_none();
        let mut novelties = events.iter().filter_map(|event| Novelty::of(view, event));
        if let Some(novelty) = novelties.find(|novelty| is_quiet && !self.explained.contains(novelty)) {
            self.explained.insert(novelty);
            self.tip = Some((novelty.explained(view.rules()), view.now() + NOVELTY_LASTS));
        }
        self.entries.drain(..self.entries.len().saturating_sub(KEPT));
    }

    pub(super) fn damage_a_second(&self, id: ActorId, now: Tick) -> i64 {
        let recent = self.wounds.iter().filter(|&&(tick, target, _)| target == id && tick.until(now) < METERED);
        recent.map(|&(.., amount)| i64::from(amount)).sum::<i64>() * i64::from(Ticks::SECOND.0) / i64::from(METERED.0)
    }

    pub fn set_the_scene(&mut self, view: View, about: &str) {
        self.tell(view, about.to_owned(), theme::TEXT);
    }

    fn tell(&mut self, view: View, text: String, colour: Rgb) {
        self.add(Entry { tick: view.now(), text, colour, is_minor: false, times: 1 });
    }

    /// A repeat of the last is folded into it.
    fn add(&mut self, mut entry: Entry) {
        for (place, name) in self.names.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
            let nameless = nameless(HeroId::at(place));
            entry.text = entry.text.replace(&nameless, name).replace(&capitalised(&nameless), name);
        }
        match self.entries.back_mut().filter(|last| last.text == entry.text) {
            Some(last) => (last.tick, last.times) = (entry.tick, last.times + 1),
            None => self.entries.push_back(entry),
        }
    }

    /// What a member of the party has said. It stays in place of the keys for a while, since a line of log soon goes.
    pub fn quote(&mut self, view: View, hero: HeroId, words: &str) {
        self.tell(view, format!("{}: \"{words}\"", nameless(hero)), colour_of_seat(hero));
        self.tip = self.entries.back().map(|entry| (entry.text.clone(), view.now() + NOVELTY_LASTS));
    }

    /// Of a fault outside the game.
    pub fn warn(&mut self, view: View, text: String) {
        self.tell(view, text.clone(), theme::BAD);
        // The cause comes last, after a path that may fill the line.
        let (what, cause) = (text.split(". ").next(), text.rsplit(": ").next());
        self.advise(view, format!("{}: {}", what.unwrap_or_default(), cause.unwrap_or_default()));
    }

    fn advise(&mut self, view: View, tip: String) {
        self.tip = Some((tip, view.now() + TIP_LASTS));
    }

    pub(super) fn tip(&self, now: Tick) -> Option<&str> {
        self.tip
            .as_ref()
            .filter(|(_, until)| now < *until)
            .map(|(tip, _)| tip.as_str())
            .or(self.standing_hint.as_deref())
    }
}

fn retell(view: View, event: &Event) -> Option<(String, Rgb)> {
    let (rules, you) = (view.rules(), view.player().id);
    let plain = |text: String| (text, theme::TEXT);
    Some(match *event {
        Event::Damaged { target, amount, source, .. } if target == you && source.is_hit() => {
            (format!("You take {amount} from {}.", source_name(view, source)), theme::BAD)
        }
        Event::Damaged { target, amount, source: Source::Fall, .. } if target == you => {
            let then = if view.player().health > 0 { " You climb back out." } else { "" };
            (format!("You fall and lose {amount}.{then}"), theme::BAD)
        }
        Event::Fell { target } if target != you => (does(view, target, "", "falls into the pit!"), theme::GOLD),
        Event::Dodged { actor } if actor == you => ("You roll clear.".to_owned(), theme::GOOD),
        Event::Blocked { target, by } => {
            let whose =
                if target == you { "Your".to_owned() } else { format!("{}'s", capitalised(&who(view, target))) };
            let what = match by {
                Block::Armour => "ice turns the hit.",
                Block::Shield => "shield takes the hit.",
                Block::Guard => "guard faces you: roll behind it.",
            };
            (format!("{whose} {what}"), theme::GOLD)
        }
        Event::TierReached { actor } if actor == you => {
            view.tier().map(|tier| (format!("Combo of {}: {}!", tier.hits, tier.name), tier.colour))?
        }
        Event::Chose { actor, charm } if actor == you => {
            (format!("You take the {}.", rules.charms[charm].name), theme::GOOD)
        }
        Event::Judged { is_won: true } => {
            (format!("{}: you have won its prize!", view.event()?.rule.name), theme::GOOD)
        }
        Event::Judged { .. } => (format!("{}: you have lost its prize.", view.event()?.rule.name), theme::BAD),
        Event::SecretFound => ("There is a secret door behind it!".to_owned(), theme::GOLD),
        Event::PickedUp { actor, prize: Prize::Orb } if actor == you => {
            ("You pick up a glass orb.".to_owned(), theme::GOOD)
        }
        Event::Arrived { actor } if view.actor(actor).is_some_and(|it| it.affix.is_some()) => {
            let affix = &rules.variants[view.actor(actor)?.affix?];
            let article = if affix.name.starts_with(['A', 'E', 'I', 'O', 'U']) { "An" } else { "A" };
            (format!("{article} {} {}!", affix.name, view.species(actor).name), affix.colour)
        }
        Event::Unharmed { target, thanks_to: Some(status) } => {
            (format!("{} {}, so that did no damage.", does(view, target, "are", "is"), rules.id(status)), theme::GOLD)
        }
        Event::Unharmed { target, .. } => {
            plain(format!("{} hit a moment ago, so that did no damage.", does(view, target, "were", "was")))
        }
        Event::Shrugged { target } => (format!("{} proof against that.", does(view, target, "are", "is")), theme::GOLD),
        Event::GrewRestless { actor } => (does(view, actor, "", "grows restless."), theme::BAD),
        Event::Batted { actor } => (does(view, actor, "", "bats your bomb back!"), theme::BAD),
        Event::Triggered { actor, bearer, trigger } => {
            let says = bearer.triggers(rules)[trigger].says.as_ref()?;
            (does(view, actor, says, says), theme::GOLD)
        }
        Event::Became { actor, was } => {
            (format!("The {} is now a {}.", rules.bestiary[was].name, view.species(actor).name), theme::GOLD)
        }
        Event::Woke { actor, family } if actor == you => {
            let (family, bonus) = (&rules.charms[family], &rules.charms[rules.charms[family].bonus.get()]);
            (format!("Your {} charms wake {}!", family.name, bonus.name), family.colour)
        }
        Event::TookCatalyst { actor, catalyst } if actor == you => {
            (format!("You take the {}.", rules.catalysts[catalyst].name), rules.catalysts[catalyst].colour)
        }
        Event::SocketFound => ("Your belt gains a socket.".to_owned(), theme::GOOD),
        // A trickle from a charm would crowd out everything else.
        Event::Healed { target, amount } if amount > TRICKLE => {
            (format!("{} {amount}.", does(view, target, "heal", "heals")), theme::GOOD)
        }
        Event::Gained { target, status } => {
            let rule = rules.status(status);
            (format!("{} {} ({}).", does(view, target, "are", "is"), rules.id(status), rule.icon), rule.colour)
        }
        Event::Resisted { target, status } => {
            plain(format!("{} be {} again so soon.", does(view, target, "cannot", "cannot"), rules.id(status)))
        }
        Event::Reacted { target, reaction } => {
            let reaction = &rules.chemistry[reaction];
            let has = if reaction.or_flying { "airborne" } else { rules.id(reaction.has) };
            let damage = if reaction.damage > 0 { format!(", {} damage", reaction.damage) } else { String::new() };
            (
                format!(
                    "{}! {} + {} on {}{damage}.",
                    reaction.name,
                    capitalised(has),
                    rules.id(reaction.receives),
                    who(view, target)
                ),
                theme::GOLD,
            )
        }
        Event::Died { target } if view.actor(target).is_some_and(Actor::is_an_ally) => {
            (does(view, target, "", "has fallen!"), theme::BAD)
        }
        Event::Died { target } if view.seat_of(target).is_some() && view.outcome().is_none() => (
            does(view, target, "are down! A friend can raise you.", "is down! Stand beside them to raise them."),
            theme::BAD,
        ),
        Event::Raised { actor, by: Some(friend) } => {
            (format!("{} {}!", does(view, friend, "raise", "raises"), who(view, actor)), theme::GOOD)
        }
        Event::Raised { actor, .. } => (does(view, actor, "get up again.", "gets up again."), theme::GOOD),
        Event::Teamwork { actor, friend } => {
            (format!("Teamwork by {} and {}!", who(view, friend), who(view, actor)), theme::GOOD)
        }
        Event::Shared(prize) => {
            (format!("Each of you has a choice from the {}.", portrait(prize).name.to_lowercase()), theme::GOOD)
        }
        Event::Died { target } => plain(does(view, target, "die.", "dies.")),
        Event::Brewed { actor, slot, potion } if actor == you => {
            (format!("You brew {} into slot {}.", rules.recipe(potion).name, slot + 1), rules.recipe(potion).colour)
        }
        Event::MissilesTurned => ("The air turns the shots back!".to_owned(), theme::GOLD),
        Event::TerrainReacted { terrain, reaction } => {
            (rules.terrain[terrain].reactions[reaction].says.clone(), theme::GOLD)
        }
        Event::WoundUp { actor, with } => plain(does(view, actor, "", view.species(actor)[with].says.as_ref()?)),
        Event::Feinted { actor } => plain(does(view, actor, "", "withdraws its mark: a feint.")),
        Event::Interrupted { actor } => (does(view, actor, "", "is interrupted."), theme::GOOD),
        Event::NewPhase { actor } => {
            let phase = view.actor(actor).map_or(0, |boss| (boss.phase - 2).max(0) as usize);
            (does(view, actor, "", &view.species(actor).boss.as_ref()?.phases.get(phase)?.says), theme::BAD)
        }
        Event::Arrived { actor } if view.species(actor).boss.is_some() => {
            (format!("The {}!", view.species(actor).name), theme::BAD)
        }
        Event::EnteredLevel => (view.level()?.says.to_owned(), view.palette().accent),
        Event::SkyChanged => match (view.sky()?.is_dark, view.level()?.number) {
            (true, 0) => ("Night falls on the graveyard, and the earth stirs.".to_owned(), theme::ARCANE),
            (true, _) => ("Far above you, night falls.".to_owned(), theme::ARCANE),
            (false, 0) => ("Dawn. The dead go back down.".to_owned(), theme::GOLD),
            (false, _) => ("Far above you, it is morning.".to_owned(), theme::GOLD),
        },
        Event::Ambushed => ("Something has found your hiding place!".to_owned(), theme::BAD),
        Event::Joined { actor } => (format!("{} joins you.", capitalised(&who(view, actor))), theme::GOOD),
        Event::StreakPaid(floors) => (format!("{floors} floors without turning back!"), theme::GOLD),
        Event::Paid { actor, coins } if actor == you => (format!("You gain {coins} coins."), theme::GOLD),
        Event::Dropped(prize) => (format!("A {} is left for you.", portrait(prize).name), theme::GOOD),
        Event::Trained { actor, stat } if actor == you => (format!("You train your {stat}."), theme::GOOD),
        Event::Withered { actor, stat } if actor == you => (format!("The tome feeds on your {stat}."), theme::BAD),
        Event::PickedUp { actor, prize: Prize::Fountain } if actor == you => {
            ("The water is cold, and closes every wound.".to_owned(), theme::GOOD)
        }
        Event::WaveCalled => match view.wave()? {
            (1, _) if view.arrivals().is_empty() => ("The doors lock.".to_owned(), theme::ARCANE),
            (1, _) => ("The doors lock. Something is coming to the violet patches.".to_owned(), theme::ARCANE),
            (wave, of) => (format!("Wave {wave} of {of} is coming."), theme::ARCANE),
        },
        Event::Cleared => ("The doors unlock, and your potions are ready.".to_owned(), theme::GOOD),
        Event::PickedUp { actor, prize: Prize::Healing } if actor == you => {
            ("You pick up a healing potion.".to_owned(), theme::GOOD)
        }
        Event::Found(element) => {
            let ingredient = &rules.alchemy.ingredients[element];
            (format!("You find {} ({})!", ingredient.name, rules.id(element)), ingredient.colour)
        }
        _ => return None,
    })
}
