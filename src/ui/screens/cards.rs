//! The card of each thing that can be won or bought.

use ratatui::text::{Line, Span};

use crate::rules::art::Art;
use crate::rules::{CatalystId, CharmId, Potion};
use crate::sim::View;
use crate::ui::describe;
use crate::ui::theme::{self, fg, strong};
use crate::ui::widgets::{Card, Picture};
use crate::ui::words::seconds;

/// A row for each slot that `change` has something to say of.
fn on_the_belt(view: View, change: impl Fn(usize, Potion) -> Option<Span<'static>>) -> Vec<Line<'static>> {
    let row = |(slot, potion): (usize, Option<Potion>)| {
        let (recipe, change) = (view.rules().recipe(potion?), change(slot, potion?)?);
        Some(vec![fg(format!("{} ", slot + 1), theme::GOLD), fg(recipe.name.clone(), recipe.colour), change].into())
    };
    view.belt().potions().into_iter().enumerate().filter_map(row).collect()
}

pub fn catalyst<'a>(view: View, art: &'a Art, id: CatalystId) -> Card<'a> {
    let catalyst = &view.rules().catalysts[id];
    let fit = |slot: usize, potion: Potion| {
        let held = view.belt().sockets(slot).into_iter().flatten().count();
        Some(match catalyst.fit(potion.vial) {
            None => fg(": does not fit", theme::DIM),
            Some(_) if held < view.belt().socket_count(slot) => fg(": a free socket", theme::GOOD),
            Some(_) => fg(": by a swap", theme::TEXT),
        })
    };
    Card {
        name: catalyst.name.clone(),
        colour: catalyst.colour,
        picture: Picture::of(art.picture(&format!("catalyst_{}", catalyst.id)).or(art.picture("socket"))),
        text: describe::catalyst(view.rules(), id),
        changes: on_the_belt(view, fit),
    }
}

/// The plainest thing that it would do to each potion.
fn changes_by(view: View, id: CharmId) -> Vec<Line<'static>> {
    let traits = &view.rules().charms[id].traits;
    let tests = || traits.triggers.iter().map(|it| &it.test).chain(traits.deals.iter().map(|it| &it.test));
    view.with_charm(id, |after| {
        on_the_belt(view, |slot, potion| {
            let [(power, cooldown), (new_power, new_cooldown)] = [view, after].map(|view| {
                let dose = view.dose(slot, potion);
                (view.power(&dose).0.max(1), view.cooldown(&dose))
            });
            let (words, is_better) = match (new_power - power) * 100 / power {
                0 if new_cooldown != cooldown => (format!(" {}", seconds(new_cooldown)), new_cooldown < cooldown),
                0 => (tests().any(|test| view.suits(potion, test)).then(|| " suits".to_owned())?, true),
                percent => (format!(" {percent:+}%"), percent > 0),
            };
            Some(fg(words, if is_better { theme::GOOD } else { theme::BAD }))
        })
    })
}

pub fn charm<'a>(view: View, art: &'a Art, id: CharmId) -> Card<'a> {
    let (charms, build) = (&view.rules().charms, view.hero().build());
    let charm = &charms[id];
    let stacking = match (build.count_of(id), charm.most) {
        (_, 1) => None,
        (0, most) => Some(format!("Stacks up to {most}.")),
        (held, most) => Some(format!("You have {held} of {most}.")),
    };
    let mut text: Vec<Line> = vec![describe::kin(charms, charm).into(), fg(charm.about.clone(), theme::BRIGHT).into()];
    text.extend(charm.drawback.as_ref().map(|drawback| fg(drawback.clone(), theme::BAD).into()));
    text.extend(stacking.map(|stacking| fg(stacking, theme::DIM).into()));
    if let Some(id) = charm.family() {
        let (family, count) = (&charms[id], build.count_in(charms, id) + 1);
        let bonus = &charms[family.bonus.get()];
        text.extend(match family.wakes_at.0 - count {
            ..0 => vec![],
            0 => vec![
                strong(format!("Wakes {}:", bonus.name), family.colour).into(),
                fg(bonus.about.clone(), family.colour).into(),
            ],
            _ => vec![
                fg(format!("{count} of {} for {}: {}", family.wakes_at.0, bonus.name, bonus.about), theme::DIM).into(),
            ],
        });
    }
    let family = charm.family().map(|id| &charms[id]);
    let own = family.and_then(|family| art.picture(&format!("family_{}", family.id)));
    let picture = Picture::of(own.or(art.picture(if charm.is_a_duo() { "duo" } else { "charm" })));
    let colour = family.map_or(theme::TEXT, |family| family.colour);
    Card { name: charm.name.clone(), colour, picture, text, changes: changes_by(view, id) }
}
