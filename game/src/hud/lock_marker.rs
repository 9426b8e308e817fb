//! The mark on the enemy that a player is locked on to.

use super::layouts::Widgets;
use crate::{
    character::CameraRig,
    combat::{LockOn, Stats},
    prelude::*,
};
use fyrox::core::algebra::Matrix3;
use fyrox_ui::widget::WidgetMessage;

#[derive(Clone, Copy)]
pub(super) struct LockMarker {
    /// Right and down from the middle of the picture, in heights of that.
    place: Vec2,
    /// The share of the target's health that is left.
    pub health: Option<f32>,
}

impl LockMarker {
    pub fn of(tick: &Tick) -> Option<Self> {
        let (graph, lock) = (&tick.scene.graph, tick.sibling::<LockOn>()?);
        let (target, lens) = (lock.target()?, tick.sibling::<CameraRig>()?.picture());
        let seen = Some(lens.rotation.inverse() * (lock.point(graph)? - lens.position)).filter(|seen| seen.z > 0.0)?;
        Some(Self {
            place: -seen.xy() / (2.0 * seen.z * (lens.field_of_view.to_radians() / 2.0).tan()),
            health: graph.script(target).map(|stats: &Stats| *stats.health / *stats.max_health),
        })
    }

    pub fn show(marker: Option<Self>, widgets: &Widgets) {
        widgets.send("LockOn", WidgetMessage::Visibility(marker.is_some()));
        let screen = widgets.find("LockOn").and_then(|(_, it)| widgets.0.try_get_node(it.parent()).ok());
        if let Some((marker, screen)) = marker.zip(screen) {
            let shift = marker.place * screen.actual_local_size().y;
            widgets.send("LockOn", WidgetMessage::RenderTransform(Matrix3::new_translation(&shift)));
        }
    }
}
