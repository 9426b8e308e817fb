use super::layouts::{LayoutSetting, Widgets};
use crate::{
    character::{CharacterBody, PlayerMovement},
    input::Action,
    platform,
    prelude::*,
    session::{LinkQuality, Session},
    support::nodes::flat,
    support::smoothing::closing,
};
use fyrox::{
    core::{algebra::Matrix4, color::Color},
    scene::debug::{Line, SceneDrawingContext},
};
use fyrox_ui::text::TextMessage;

/// The costs shown are means over about this many seconds.
const COST_SMOOTHING: f32 = 0.5;

/// Draws the player's capsule, contacts, ground normal and velocity, and lists its speed and the
/// cost of a tick. The debug overlay action turns it on and off. Put it on any node.
/// It does nothing in a packaged game.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4153")]
#[visit(optional)]
pub struct DebugOverlay {
    /// A .ui file with a text named Figures.
    pub layout: LayoutSetting,
    /// Whether it shows. While it does, it clears the scene's debug lines every tick.
    pub shown: Setting<bool>,
    /// Of all the kit's scripts and of moving the bodies, in microseconds.
    #[visit(skip)]
    #[reflect(hidden)]
    costs: Vec2,
}

fn draw_body(lines: &mut SceneDrawingContext, body: &CharacterBody) {
    let capsule = body.capsule(body.is_crouched());
    let axis = |height: f32| body.feet() + body.up() * height;
    let (bottom, top) = (axis(capsule.radius), axis(capsule.height - capsule.radius));
    lines.draw_segment_capsule(bottom, top, capsule.radius, 6, 12, Matrix4::identity(), Color::opaque(40, 220, 255));
    let mut ray = |begin: Vec3, reach: Vec3, color| lines.add_line(Line { begin, end: begin + reach, color });
    ray(top, body.velocity() / 4.0, Color::opaque(255, 220, 0));
    body.contacts().for_each(|touch| ray(touch.point, touch.normal * 0.6, Color::RED));
    if let Some(ground) = body.ground() {
        ray(ground.point, ground.normal * 2.4, Color::GREEN);
    }
}

fn link_figures(link: LinkQuality) -> [String; 6] {
    [
        format!("round trip {:.0} ms", link.round_trip * 1e3),
        format!("loss {:.1}%", link.loss * 100.0),
        format!("in {:.1} kB/s", link.received / 1e3),
        format!("out {:.1} kB/s", link.sent / 1e3),
        format!("corrections {}", link.corrections),
        format!("last by {:.2} m", link.last_correction),
    ]
}

impl Staged for DebugOverlay {
    const STAGE: Stage = Stage::Hud;

    fn tick(&mut self, tick: &mut Tick) {
        if platform::is_packaged() {
            return;
        }
        let pressed = tick.input().controls().pressed.has(Action::DebugOverlay);
        if *self.shown {
            tick.scene.drawing_context.clear_lines();
        }
        if pressed {
            *self.shown ^= true;
        }
        let (graph, player) = (&tick.scene.graph, tick.players().next().unwrap_or_default());
        let Some(body) = graph.script::<CharacterBody>(player).filter(|_| *self.shown) else { return };
        draw_body(&mut tick.scene.drawing_context, body);

        let costs = Vec2::from(tick.flow.costs.map(|cost| cost.as_secs_f32() * 1e6));
        self.costs = self.costs.lerp(&costs, closing(COST_SMOOTHING, tick.dt));
        let slope = body.ground().map(|ground| format!("{:.0}°", ground.normal.angle(&body.up()).to_degrees()));
        let mut figures = vec![
            format!("{:?}", graph.script::<PlayerMovement>(player).map(|it| it.stance(body)).unwrap_or_default()),
            format!("speed {:.2} m/s", flat(body.in_frame(body.own_velocity())).norm()),
            format!("rise {:.2} m/s", body.in_frame(body.velocity()).y),
            format!("ground {}", slope.as_deref().unwrap_or("none")),
            format!("contacts {}", body.contacts().count()),
            format!("tick {:.0} µs", self.costs.x),
            format!("bodies {:.0} µs", self.costs.y),
        ];
        if let Some(session) = tick.store.get::<Session>().filter(|session| session.is_online()) {
            figures.extend(link_figures(session.link));
        }
        if let Some(widgets) = Widgets::open(tick, &self.layout, "DebugOverlay.layout") {
            widgets.send("Figures", TextMessage::Text(figures.join("\n")));
        }
    }
}

staged_script!(DebugOverlay);
