//! What would come of a command, worked out by the rules themselves.

use super::View;
use crate::grid::{Dir, Point, Square};
use crate::rules::{Edits, Gait, Hit, Means, Percent, Potion, Status, Test, Ticks, Vial};
use crate::sim::actor::{Actor, Dose};
use crate::sim::cause::Cause;
use crate::sim::combat::bomb::{self, Throw};
use crate::sim::combat::{blade, damage, launch, traits};
use crate::sim::command::{Aim, Command, Refusal};
use crate::sim::event::{Source, Stroke};
use crate::sim::execute;
use crate::sim::room::{Mark, Passage};

impl View<'_> {
    /// Whether the player, once free, may do this.
    pub fn check(self, command: Command) -> Result<(), Refusal> {
        execute::check(self.world, self.hero.actor(), command)
    }

    /// What the player would meet by stepping from any tile.
    pub fn passage(self, from: Point, dir: Dir) -> Passage {
        self.here().step_passage(self.hero.actor(), Square::tile(from), dir)
    }

    pub fn roll_landing(self, from: Point, dir: Dir) -> Option<Point> {
        self.world.roll_landing(self.hero.actor(), Square::tile(from), dir)
    }

    /// Any potion, as it would be if it were used from a slot now.
    pub fn dose(self, slot: usize, potion: Potion) -> Dose {
        launch::dose_from(self.world, self.hero, slot, potion)
    }

    pub fn range(self, vial: Vial) -> i32 {
        bomb::range_of(self.world, self.hero.actor(), vial)
    }

    pub fn radius(self, dose: &Dose) -> i32 {
        bomb::radius_of(self.world, dose)
    }

    pub fn cooldown(self, dose: &Dose) -> Ticks {
        launch::cooldown_of(self.world, self.hero, dose)
    }

    pub fn coats_for(self, dose: &Dose) -> Ticks {
        launch::coats_for(self.world, dose)
    }

    pub fn throw(self, slot: usize, potion: Potion, aim: Aim) -> Throw {
        bomb::foresee(self.world, &self.dose(slot, potion), aim)
    }

    /// What kind of strike one would be now, where it would leave the player, and the tiles that it would reach.
    pub fn swing(self, dir: Dir) -> (Stroke, Point, Vec<Point>) {
        let swing = blade::foresee(self.world, self.hero.actor(), dir);
        (swing.stroke, swing.from.at, swing.tiles(self.world))
    }

    /// What a mark would take from the player as they are now.
    pub fn damage_of(self, mark: &Mark) -> i32 {
        damage::amount_of(self.world, self.hero.actor(), &mark.hit, mark.source)
    }

    /// How much of a bare strike gets through to someone.
    pub fn softness(self, target: &Actor) -> Percent {
        let (hit, source) = (Hit::plain(None, Percent::WHOLE.0), Source::Blade(self.hero.actor()));
        Percent(damage::amount_of(self.world, target.id, &hit, source))
    }

    /// What someone's nature lets through of any blow, and of the blade.
    pub fn shares_taken(self, target: &Actor) -> [Percent; 2] {
        [Means::Potion, Means::Blade]
            .map(|means| traits::scaling(self.world, None, target.id, Cause::default().by(means)))
    }

    /// What one bolt of the player's storm would take from someone.
    pub fn bolt_damage(self, potion: Potion, target: &Actor) -> i32 {
        let source = Source::Potion(self.hero.actor(), potion);
        damage::amount_of(self.world, target.id, &self.rules().recipe(potion).bolt, source)
    }

    /// What a status takes from someone each time that it hurts.
    pub fn status_damage(self, target: &Actor, status: Status) -> i32 {
        let usual = self.rules().status(status).damage.as_ref();
        usual.map_or(0, |usual| damage::raw_amount(self.world, target.id, usual.amount, Source::Status(status)))
    }

    /// What its catalysts and the player's plainer charms make of a potion's damage.
    pub fn power(self, dose: &Dose) -> Percent {
        let is_spared = dose.potion.vial == Vial::Coating && !self.rules().edition().counts_coatings_as_potions();
        let power = damage::power_of(self.world, Source::Potion(dose.owner, dose.potion));
        Percent(dose.edits.strength.of(if is_spared { Percent::WHOLE } else { power }.0))
    }

    /// Whether a test asks for some sort of potion, and this is one.
    pub fn suits(self, potion: Potion, test: &Test) -> bool {
        let (cause, recipe) = (Cause::of_potion(self.rules(), potion), self.rules().recipe(potion));
        let gives = |status: &Status| recipe.hit.applications.iter().any(|it| it.status == *status);
        let asks = [
            (test.by.is_empty(), test.by.iter().any(|&means| cause.is_by(means))),
            (test.element.is_empty(), test.element.iter().any(|&element| cause.has(element))),
            (test.brew.is_empty(), test.brew.contains(&potion.pair)),
            (test.status.is_empty(), test.status.iter().any(gives)),
        ];
        let is_asked_for = asks.iter().any(|ask| ask.1) && asks.iter().all(|&(is_open, is_met)| is_open || is_met);
        is_asked_for || (potion.vial != Vial::Drink && test.victim_has.iter().any(gives))
    }

    /// Whether it has the time to leave the burst while a bomb flies, if it walks straight away from the centre.
    pub fn could_get_clear(self, target: &Actor, dose: &Dose, throw: &Throw) -> bool {
        let flight = (throw.path.len() as u32).div_ceil(self.rules().alchemy.bomb_speed.max(1) as u32);
        let ticks = flight.saturating_sub(self.now().until(target.free_at).0) as i32;
        let radius = throw.burst.iter().map(|tile| tile.steps_to(throw.centre)).max().unwrap_or(0);
        let steps_out = radius + 1 - target.body.gap_to(Square::tile(throw.centre));
        let walks = target.may_move(self.rules()) && !matches!(self.species(target.id).gait, Gait::Still);
        // It may be just about to take its first step.
        let steps_clear = ticks * target.speed > (steps_out - 1) * 100;
        let Edits { stills, echoes, lingers, .. } = dose.edits;
        let is_drawn_out = stills.0 + echoes.0 + lingers.0 > 0 || self.rules().recipe(dose.potion).bolt.damage() > 0;
        let is_about_to_leap = target.move_in_hand(self.rules()).is_some_and(|it| it.shape.moves_the_body());
        walks && (steps_clear || is_drawn_out) || is_about_to_leap
    }
}
