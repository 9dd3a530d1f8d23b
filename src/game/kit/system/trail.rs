//! With `RUST_LOG=tiltyard=trace`, logs the visible widgets, so that an external test can find the controls.

use bevy::log::{Level, trace, tracing};
use bevy_egui::egui::{Context, Id, WidgetRect};
use serde::Serialize;

/// A text or a control that nothing covers.
#[derive(Serialize)]
struct Sight {
    name: String,
    is_dialog_title: bool,
    /// Left, top, right and bottom in pixels, if it can be clicked or dragged.
    area: Option<[i32; 4]>,
}

/// Logs the visible widgets as a line of JSON whenever they change. Call it after everything is drawn.
pub fn log(context: &Context) {
    if !tracing::enabled!(Level::TRACE) {
        return;
    }
    context.enable_accesskit();
    let widgets: Vec<WidgetRect> = context.viewport(|viewport| {
        let layers = viewport.this_pass.widgets.layers();
        layers.flat_map(|(_, widgets)| widgets).copied().collect()
    });
    let sights: Vec<Sight> = widgets
        .iter()
        .filter_map(|widget| sight(context, widget))
        .collect();
    let line = serde_json::to_string(&sights).unwrap_or_default();
    context.data_mut(|data| {
        let last = data.get_temp_mut_or_default::<String>(Id::new("trail"));
        if *last != line {
            trace!("on show: {line}");
            *last = line;
        }
    });
}

fn sight(context: &Context, widget: &WidgetRect) -> Option<Sight> {
    let is_covered = !context.memory(|memory| memory.allows_interaction(widget.layer_id));
    if is_covered || !widget.interact_rect.is_positive() {
        return None;
    }
    let name = context.accesskit_node_builder(widget.id, |node| {
        // A drop-down has an empty label, and shows its choice as its value.
        let label = node.label().filter(|label| !label.is_empty());
        label.or(node.value()).unwrap_or_default().to_owned()
    })?;
    let rect = widget.interact_rect * context.pixels_per_point();
    let edges = [rect.left(), rect.top(), rect.right(), rect.bottom()];
    let is_control = widget.enabled && widget.sense.interactive();
    let area = is_control.then(|| edges.map(|edge| edge as i32));
    // `widgets::dialog` names its layer after its title.
    let is_dialog_title = !is_control && widget.layer_id.id == Id::new(name.as_str());
    (is_control || !name.is_empty()).then_some(Sight {
        name,
        is_dialog_title,
        area,
    })
}
