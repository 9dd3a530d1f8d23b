//! What fighters, heroes and monsters are made of.

use bevy::prelude::*;

use crate::combat::Thousandths;

/// What is left. At 0 its owner is defeated.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Health(pub Thousandths);

impl Health {
    pub fn whole(points: u32) -> Self {
        Self(Thousandths::whole(points))
    }
}

#[derive(Component, Clone, Copy, Debug)]
pub struct Defense(pub u32);

#[derive(Component, Clone, Copy, Debug)]
pub struct Offense(pub u32);

/// The siege hero's damage.
#[derive(Component, Clone, Copy, Debug)]
pub struct AttackPower(pub u32);

/// The attacks that a monster has taken so far.
#[derive(Component, Clone, Copy, Debug)]
pub struct AttacksTaken(pub u32);
