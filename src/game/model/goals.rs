//! What counts as balanced: the project's goals, until they are changed in the window.

use bevy::prelude::*;

use super::workshop::Workshop;
use crate::balance::Criteria;
use crate::combat::Goals;
use crate::game::kit::schedule::Step;

#[derive(Resource, Deref, DerefMut)]
pub(crate) struct ActiveCriteria(pub Criteria);

pub fn plugin(app: &mut App) {
    app.insert_resource(ActiveCriteria(Criteria::DEFAULT))
        .add_systems(PreUpdate, follow_project.in_set(Step::Model));
}

pub(super) fn follow_project(
    workshop: Res<Workshop>,
    mut criteria: ResMut<ActiveCriteria>,
    mut taken_over: Local<Goals>,
) {
    let goals = workshop.draft.base().goals();
    if *taken_over != goals {
        *taken_over = goals;
        criteria.0 = Criteria::DEFAULT.with(goals);
    }
}
