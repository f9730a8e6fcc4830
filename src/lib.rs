mod dungeon;
mod grid;
mod rng;
mod rules;
