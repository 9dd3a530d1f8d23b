//! Which scene fills the window, and the panels that each puts there.

use std::collections::HashMap;

use bevy::ecs::system::{SystemId, SystemParam};
use bevy::prelude::*;
use bevy_egui::egui::Ui;

/// The current scene, identified by the name on its tab. Each scene defines a constant for itself.
#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Screen(pub &'static str);

impl Screen {
    pub fn of(world: &World) -> Self {
        *world.resource::<State<Self>>().get()
    }
}

/// The window's title: the scene's name, unless a panel sets it. The last panel to set it wins.
#[derive(Resource, Default)]
pub struct Title(pub String);

/// The scenes that are redrawn only on request. All others are redrawn continuously.
#[derive(Resource, Default)]
pub struct RestfulScreens(pub Vec<Screen>);

/// Whether the panels at [`Place::Drawer`] are shown.
#[derive(Resource, Default)]
pub struct Drawer {
    pub is_open: bool,
}

/// The width that the left panel would like in a scene. It gets as much of that as the window can spare.
#[derive(Resource, Default)]
pub struct LeftWidths(pub HashMap<Screen, f32>);

#[derive(SystemParam)]
pub struct LeftRoom<'w> {
    widths: ResMut<'w, LeftWidths>,
    screen: Res<'w, State<Screen>>,
}

impl LeftRoom<'_> {
    /// Requests this width for the current scene's left panel.
    pub fn ask_for(&mut self, width: f32) {
        self.widths.0.insert(*self.screen.get(), width);
    }
}

/// The bottom panel's height as a fraction of the window's, for scenes that override the default.
#[derive(Resource, Default)]
pub struct BelowShares(pub HashMap<Screen, f32>);

/// Where a panel goes. An edge that a scene leaves empty is given to the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// In the top bar, from its right end.
    TopButtons,
    /// In the top bar, left of the buttons that every scene has.
    TopTools,
    /// In the line at the foot of the window, from its left end.
    Status,
    Left,
    /// Under the left panel, as tall as its contents.
    LeftFoot,
    Right,
    /// In place of the right panel, while the [`Drawer`] is open.
    Drawer,
    Below,
    /// Above the centre, which gives up whatever height it takes.
    Banner,
    /// The remaining space. It has no background, so that sprites show through.
    Centre,
    Overlay,
    Dialog,
    /// Over everything else.
    Notice,
}

/// A panel is a system that takes the `Ui` to draw in. It may run twice a frame, so it must not advance time.
pub type PanelId = SystemId<InMut<'static, Ui>>;

#[derive(Resource, Default)]
pub struct Panels(Vec<(Option<Screen>, Place, PanelId)>);

impl Panels {
    /// The panels at `place` on `screen`, in the order they were added.
    pub fn at(&self, place: Place, screen: Screen) -> Vec<PanelId> {
        let is_shown = |only_in: &Option<Screen>| only_in.is_none_or(|only_in| only_in == screen);
        let here = self
            .0
            .iter()
            .filter(|(only_in, at, _)| *at == place && is_shown(only_in));
        here.map(|&(.., panel)| panel).collect()
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Title>()
        .init_resource::<Drawer>()
        .init_resource::<LeftWidths>()
        .init_resource::<BelowShares>()
        .init_resource::<Panels>()
        .init_resource::<RestfulScreens>();
}

pub trait AddPanels {
    /// Shows `panel` in one scene, or with `None` in all.
    fn add_panel<M>(
        &mut self,
        screen: impl Into<Option<Screen>>,
        place: Place,
        panel: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static,
    ) -> &mut Self;

    /// Lets the window stop drawing in this scene. Whatever moves there must then ask for frames,
    /// with Bevy's `RequestRedraw` or egui's `request_repaint`.
    fn let_rest(&mut self, screen: Screen) -> &mut Self;
}

impl AddPanels for App {
    fn add_panel<M>(
        &mut self,
        screen: impl Into<Option<Screen>>,
        place: Place,
        panel: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static,
    ) -> &mut Self {
        let panel = self.register_system(panel);
        self.world_mut()
            .resource_mut::<Panels>()
            .0
            .push((screen.into(), place, panel));
        self
    }

    fn let_rest(&mut self, screen: Screen) -> &mut Self {
        self.world_mut()
            .resource_mut::<RestfulScreens>()
            .0
            .push(screen);
        self
    }
}
