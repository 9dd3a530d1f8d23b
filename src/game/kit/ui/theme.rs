//! Colours, type and spacing.

use std::sync::Arc;

use bevy_egui::egui::{
    self, Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Stroke, TextStyle,
    vec2,
};
use tiltyard_combat::{Color, Side};

use crate::game::kit::embedded;

/// The background of recessed areas: charts, cards and text fields.
pub const WELL: Color32 = Color32::from_rgb(0x14, 0x16, 0x1f);
pub const PANEL: Color32 = Color32::from_rgb(0x1c, 0x1f, 0x2b);
/// The background of buttons and selected rows.
pub const RAISED: Color32 = Color32::from_rgb(0x2e, 0x33, 0x47);
pub const HOVERED: Color32 = Color32::from_rgb(0x3e, 0x45, 0x60);
pub const TEXT: Color32 = Color32::from_rgb(0xec, 0xea, 0xe4);
pub const MUTED: Color32 = Color32::from_rgb(0x9d, 0xa2, 0xb8);
pub const GOLD: Color32 = Color32::from_rgb(0xf2, 0xc1, 0x4e);
pub const BLUE: Color32 = Color32::from_rgb(0x58, 0xa6, 0xf0);
pub const ORANGE: Color32 = Color32::from_rgb(0xf0, 0x8a, 0x4b);
pub const GREEN: Color32 = Color32::from_rgb(0x7c, 0xcf, 0x7a);
pub const RED: Color32 = Color32::from_rgb(0xff, 0x7b, 0x7b);

pub const RADIUS: CornerRadius = CornerRadius::same(6);
pub const CONTROL_HEIGHT: f32 = 28.0;
pub const STATUS_HEIGHT: f32 = 26.0;
/// The least size of a scroll area. egui panics on a click in a scroll bar that is shorter than its handle.
pub const SHORTEST_SCROLL: f32 = 16.0;
const BOLD: &str = "bold";

pub fn side_color(side: Side) -> Color32 {
    [BLUE, ORANGE][side]
}

pub fn color(Color([r, g, b]): Color) -> Color32 {
    Color32::from_rgb(r, g, b)
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

/// Inter, with egui's own fonts behind it for symbols and code.
pub fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (family, name) in [
        (FontFamily::Proportional, "Inter-Regular.otf"),
        (FontFamily::Name(BOLD.into()), "Inter-SemiBold.otf"),
    ] {
        let file = embedded::bytes(&format!("fonts/{name}"));
        fonts
            .font_data
            .insert(name.into(), Arc::new(FontData::from_static(file)));
        fonts.families.insert(
            family,
            std::iter::once(name.to_owned())
                .chain(fallbacks.clone())
                .collect(),
        );
    }
    fonts
}

/// Applies the theme on the first pass. Draw nothing until it returns `true`, as the fonts are not loaded yet.
pub fn ready(context: &egui::Context) -> bool {
    if context.fonts(|fonts| fonts.definitions().families.contains_key(&bold(1.0).family)) {
        return true;
    }
    context.set_fonts(fonts());
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(style);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.request_repaint();
    false
}

fn style(style: &mut egui::Style) {
    style.text_styles = [
        (TextStyle::Small, regular(11.5)),
        (TextStyle::Body, regular(13.5)),
        (TextStyle::Button, bold(13.0)),
        (TextStyle::Heading, bold(17.0)),
        (TextStyle::Monospace, FontId::monospace(12.5)),
    ]
    .into();
    style.drag_value_text_style = TextStyle::Body;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;
    style.spacing.item_spacing = vec2(6.0, 6.0);
    style.spacing.button_padding = vec2(10.0, 4.0);
    style.spacing.interact_size = vec2(36.0, 24.0);
    style.spacing.slider_rail_height = 4.0;
    style.spacing.tooltip_width = 360.0;
    style.spacing.scroll = egui::style::ScrollStyle {
        dormant_handle_opacity: 0.3,
        active_handle_opacity: 0.45,
        floating_width: 4.0,
        floating_allocated_width: 7.0,
        bar_width: 7.0,
        ..egui::style::ScrollStyle::floating()
    };

    let visuals = &mut style.visuals;
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.extreme_bg_color = WELL;
    visuals.warn_fg_color = GOLD;
    visuals.error_fg_color = RED;
    visuals.weak_text_color = Some(MUTED);
    visuals.window_stroke = Stroke::new(1.0, HOVERED);
    visuals.window_corner_radius = CornerRadius::same(12);
    visuals.selection.bg_fill = Color32::from_rgb(0x35, 0x5f, 0x94);
    visuals.selection.stroke = Stroke::new(1.0, TEXT);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Circle;
    // A blinking caret would keep the window drawing for ever.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (state, fill) in [
        (&mut widgets.noninteractive, PANEL),
        (&mut widgets.inactive, RAISED),
        (&mut widgets.hovered, HOVERED),
        (&mut widgets.active, HOVERED),
        (&mut widgets.open, HOVERED),
    ] {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.fg_stroke = Stroke::new(1.5, TEXT);
        state.bg_stroke = Stroke::NONE;
        state.corner_radius = RADIUS;
        state.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, RAISED);
}
