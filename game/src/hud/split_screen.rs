//! Gives each player's camera its part of the window.
//!
//! The engine's deferred renderer draws garbage for a camera whose viewport is not the whole frame. So each camera
//! draws to a texture, and those are shown beneath the whole user interface.

use crate::{character::CameraRig, input::Seats, prelude::*};
use fyrox::{
    gui::{
        image::ImageBuilder,
        widget::{WidgetBuilder, WidgetMessage},
        UiContainer, UiNode, UserInterface,
    },
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::{camera::Camera, sound::listener::Listener},
};

#[derive(Clone, Copy, PartialEq)]
struct Pane {
    camera: Handle<Node>,
    corner: Vec2,
    size: Vec2,
}

#[derive(Default)]
pub(super) struct SplitScreen {
    panes: Vec<Pane>,
    textures: Vec<TextureResource>,
    /// The interface that is drawn first, and the pictures that have been put in it.
    host: Handle<UserInterface>,
    pictures: Vec<Handle<UiNode>>,
    /// Made when there is no other.
    own_host: Handle<UserInterface>,
}

fn panes(tick: &Tick) -> Vec<Pane> {
    let (graph, Some(seats)) = (&tick.scene.graph, tick.store.get::<Seats>()) else { return Vec::new() };
    let pane = |(index, seat): (usize, &crate::input::Seat)| {
        let (corner, size) = seats.view(graph, index, tick.screen);
        Some(Pane { camera: *graph.script::<CameraRig>(seat.player)?.camera, corner, size })
    };
    seats.playing(graph).filter(|_| seats.playing(graph).count() > 1).filter_map(pane).collect()
}

fn aim_camera(graph: &mut Graph, camera: Handle<Node>, texture: Option<TextureResource>, listens: bool) {
    let Ok(node) = graph.try_get_mut_of_type::<Camera>(camera) else { return };
    node.set_render_target(texture);
    // The engine has one listener. Sounds near the other players are moved to where it hears them as they would.
    for ears in
        graph.traverse_handle_iter(camera).filter(|node| graph[*node].cast::<Listener>().is_some()).collect::<Vec<_>>()
    {
        graph[ears].set_enabled(listens);
    }
}

impl SplitScreen {
    pub fn close(&mut self, interfaces: &mut UiContainer) {
        if let Ok(host) = interfaces.try_get_mut(self.host) {
            self.pictures.iter().for_each(|picture| host.send(*picture, WidgetMessage::Remove));
        }
        if interfaces.is_valid_handle(self.own_host) {
            interfaces.remove(self.own_host);
        }
        (self.host, self.pictures) = Default::default();
    }

    fn hang_pictures(&mut self, interfaces: &mut UiContainer, screen: Vec2) {
        self.close(interfaces);
        if interfaces.iter().next().is_none() {
            self.own_host = interfaces.add(UserInterface::new(screen));
        }
        let Some((handle, host)) = interfaces.pair_iter_mut().next() else { return };
        self.host = handle;
        for (pane, texture) in self.panes.iter().zip(&self.textures) {
            let widget = WidgetBuilder::new().with_name("PlayerView").with_hit_test_visibility(false);
            let widget = widget.with_desired_position(pane.corner).with_width(pane.size.x).with_height(pane.size.y);
            let picture =
                ImageBuilder::new(widget).with_texture(texture.clone()).with_flip(true).build(&mut host.build_ctx());
            host.send(picture, WidgetMessage::Lowermost);
            self.pictures.push(picture.to_base());
        }
        while host.poll_message().is_some() {}
    }

    pub fn update(&mut self, tick: &mut Tick) {
        let (panes, graph) = (panes(tick), &mut tick.scene.graph);
        let has_changed = panes != self.panes;
        if has_changed {
            self.panes.iter().for_each(|pane| aim_camera(graph, pane.camera, None, true));
            self.textures =
                panes.iter().map(|it| TextureResource::new_render_target(it.size.x as u32, it.size.y as u32)).collect();
            for (index, (pane, texture)) in panes.iter().zip(&self.textures).enumerate() {
                aim_camera(graph, pane.camera, Some(texture.clone()), index == 0);
            }
            self.panes = panes;
        }
        if self.panes.is_empty() {
            self.close(tick.interfaces);
        } else if has_changed || tick.interfaces.pair_iter().next().is_none_or(|(first, _)| first != self.host) {
            self.hang_pictures(tick.interfaces, tick.screen);
        }
    }

    /// The next scene's cameras may have the same handles.
    pub fn forget_cameras(&mut self) {
        self.panes.clear();
    }
}
