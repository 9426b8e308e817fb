//! The names over the heads of the other members' characters.

use crate::{
    character::{filter_of, CameraRig, CharacterBody},
    collision::Collision,
    combat::{is_alive, Stats},
    hud::layouts::Widgets,
    input::{one_line, Seats},
    prelude::*,
    session::{Member, Session, MAX_NAME},
    support::smoothing::{closing, fade, lerp},
};
use fyrox::{core::color::Color, scene::camera::Camera};
use fyrox_ui::{brush::Brush, text::TextMessage, widget::WidgetMessage, UiNode, UserInterface};

/// A name fades out between these distances from the camera, in metres.
const NEAR: f32 = 30.0;
const FAR: f32 = 50.0;
/// From the top of the capsule to the name, in metres.
const GAP: f32 = 0.15;
/// The share of a character's height that must be in sight.
const HEAD_LEVEL: f32 = 0.9;
/// How long a name takes to come and go, and to follow a crouch, in seconds.
const FADE_TIME: f32 = 0.15;
const CROUCH_TIME: f32 = 0.1;
/// A name is kept until it is so far from the middle of the view, where its edge is 1.
const VIEW_MARGIN: f32 = 1.1;
const OFF_SCREEN: Vec2 = Vec2::new(-1e4, -1e4);

const TEAM_COLORS: [Color; 6] = [
    Color::opaque(110, 210, 255),
    Color::opaque(255, 150, 90),
    Color::opaque(130, 240, 130),
    Color::opaque(255, 140, 210),
    Color::opaque(255, 235, 110),
    Color::opaque(190, 160, 255),
];

struct Tag {
    character: Handle<Node>,
    name: String,
    color: Color,
    /// A node that is posed for each frame, and the way from it to the name.
    anchor: Handle<Node>,
    offset: Vec3,
    /// That of the capsule, eased.
    height: f32,
    /// From 0 behind a wall to 1 in sight.
    exposure: f32,
    opacity: f32,
}

#[derive(Default)]
pub(super) struct NameTags {
    camera: Handle<Node>,
    /// The top left and the size of its part of the window.
    view: (Vec2, Vec2),
    tags: Vec<Tag>,
    /// The index of each tag that shows, and where the last tick had it in the window.
    places: Vec<(usize, Vec2)>,
    /// One for each of those.
    widgets: Vec<Handle<UiNode>>,
}

fn team_of(graph: &Graph, character: Handle<Node>) -> u32 {
    graph.script(character).map_or(0, |stats: &Stats| *stats.team)
}

pub(super) fn team_color(graph: &Graph, character: Handle<Node>) -> Color {
    let index = team_of(graph, character).checked_sub(1);
    index.map_or(Color::WHITE, |index| TEAM_COLORS[index as usize % TEAM_COLORS.len()])
}

/// That of a rig, or else the first that is on.
fn camera_of(graph: &Graph, player: Handle<Node>) -> Handle<Node> {
    let is_on = |node: &Node| node.cast::<Camera>().is_some_and(Camera::is_enabled) && node.is_globally_enabled();
    let own = graph.script(player).map(|rig: &CameraRig| *rig.camera);
    own.filter(|camera| graph.try_get_node(*camera).is_ok_and(is_on))
        .or_else(|| graph.pair_iter().find(|(_, node)| is_on(node)).map(|(camera, _)| camera))
        .unwrap_or_default()
}

fn place(interface: &UserInterface, widget: Handle<UiNode>, pixel: Vec2) {
    let Ok(tag) = interface.try_get_node(widget) else { return };
    let Ok(canvas) = interface.try_get_node(tag.parent()) else { return };
    // A new copy has yet to be measured.
    let size = if tag.width().is_nan() || tag.height().is_nan() {
        tag.actual_local_size()
    } else {
        Vec2::new(tag.width(), tag.height())
    };
    let corner = canvas.screen_to_local(pixel) - Vec2::new(size.x / 2.0, size.y);
    interface.send(widget, WidgetMessage::DesiredPosition(corner));
}

impl NameTags {
    /// Where a name is in the window. The engine's own matrices for the camera are a tick old.
    fn project(&self, graph: &Graph, tag: &Tag) -> Option<Vec2> {
        let (camera, (corner, size)) = (graph.try_get_of_type::<Camera>(self.camera).ok()?, self.view);
        let point = graph.world_position(tag.anchor) + tag.offset;
        let seen = graph.world_rotation(self.camera).inverse() * (point - graph.world_position(self.camera));
        // A camera looks along its +Z, and its projection along -Z.
        let clip = camera.projection().matrix(size) * Vec3::new(-seen.x, seen.y, -seen.z).push(1.0);
        let flat = Vec2::new(clip.x, -clip.y) / clip.w;
        let is_in_view = seen.z > 0.0 && flat.iter().all(|side| side.abs() < VIEW_MARGIN);
        is_in_view.then(|| corner + (size + size.component_mul(&flat)) / 2.0)
    }

    fn tag_for(&self, tick: &mut Tick, viewer: Handle<Node>, member: &Member) -> Option<Tag> {
        let (graph, character) = (&tick.scene.graph, member.character);
        let body = graph.script::<CharacterBody>(character)?;
        let (eye, head) =
            (graph.world_position(self.camera), body.feet() + body.up() * body.current_height() * HEAD_LEVEL);
        let nearness = ((FAR - head.metric_distance(&eye)) / (FAR - NEAR)).clamp(0.0, 1.0);
        let is_friend = team_of(graph, viewer) != 0 && team_of(graph, viewer) == team_of(graph, character);
        let collision = tick.store.get_mut::<Collision>();
        let is_exposed = nearness > 0.0
            && is_alive(graph, character)
            && graph[character].is_globally_enabled()
            && graph[character].global_visibility()
            && (is_friend || collision.is_clear(graph, filter_of(graph, viewer), eye, head - eye, character));

        let before = self.tags.iter().find(|tag| tag.character == character);
        let (height, exposure) = before.map_or((body.current_height(), 0.0), |tag| (tag.height, tag.exposure));
        let height = lerp(height, body.current_height(), closing(CROUCH_TIME, tick.dt));
        let exposure = fade(exposure, is_exposed, FADE_TIME, tick.dt);
        Some(Tag {
            character,
            name: one_line(&member.name, MAX_NAME),
            color: team_color(graph, character),
            anchor: if graph.is_valid_handle(*body.visual) { *body.visual } else { character },
            offset: body.feet() - body.position() + body.up() * (height + GAP),
            height,
            exposure,
            opacity: exposure * nearness,
        })
    }

    pub fn update(&mut self, tick: &mut Tick, shows: bool) {
        let session = tick.store.get::<Session>().filter(|session| shows && session.is_online());
        let members = session.map(|session| session.members.clone()).unwrap_or_default();
        let (graph, seats) = (&tick.scene.graph, tick.store.get_mut::<Seats>());
        let viewer = seats.all[0].player;
        if !members.is_empty() {
            (self.camera, self.view) = (camera_of(graph, viewer), seats.view(graph, 0, tick.screen));
        }
        let others = members.iter().filter(|member| !member.is_you);
        self.tags = others.filter_map(|member| self.tag_for(tick, viewer, member)).collect();
        let shown = self.tags.iter().enumerate().filter(|(_, tag)| tag.opacity > 0.0);
        self.places = shown.filter_map(|(index, tag)| Some((index, self.project(&tick.scene.graph, tag)?))).collect();
        self.widgets.clear();
    }

    pub fn show(&mut self, widgets: &mut Widgets) {
        self.widgets = widgets.repeat("NameTags", self.places.len());
        for (&widget, &(index, pixel)) in self.widgets.iter().zip(&self.places) {
            let tag = &self.tags[index];
            widgets.send_to(widget, WidgetMessage::Opacity(Some(tag.opacity)));
            widgets.send_within(widget, "NameTag", TextMessage::Text(tag.name.clone()));
            widgets.send_within(widget, "NameTag", WidgetMessage::Foreground(Brush::Solid(tag.color).into()));
            place(widgets.0, widget, pixel);
        }
    }

    /// The engine lays an interface out only in a tick, and the camera also turns between them.
    pub fn draw(&self, graph: &Graph, interface: &mut UserInterface) {
        if self.widgets.is_empty() {
            return;
        }
        for (&widget, &(index, _)) in self.widgets.iter().zip(&self.places) {
            place(interface, widget, self.project(graph, &self.tags[index]).unwrap_or(OFF_SCREEN));
        }
        while interface.poll_message().is_some() {}
        interface.update(interface.screen_size(), 0.0, &Default::default());
    }
}
