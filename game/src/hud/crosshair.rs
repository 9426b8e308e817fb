use super::layouts::{LayoutSetting, Widgets};
use crate::{
    assets::from_prefab,
    combat::{AimState, GunController, Spread},
    prelude::*,
    state::Former,
    support::smoothing::{ease, fade, lerp},
    CameraRig,
};
use fyrox_ui::widget::WidgetMessage;
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// Each bar's widget, and its direction from the centre of the screen.
const BARS: [(&str, Vec2); 4] = [
    ("BarLeft", Vec2::new(-1.0, 0.0)),
    ("BarRight", Vec2::new(1.0, 0.0)),
    ("BarUp", Vec2::new(0.0, -1.0)),
    ("BarDown", Vec2::new(0.0, 1.0)),
];

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Visit, Reflect, AsRefStr, EnumString, VariantNames, TypeUuidProvider,
)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4150")]
#[non_exhaustive]
pub enum CrosshairStyle {
    /// The bars stand at each row's offset.
    #[default]
    Classic,
    /// The bars' inner ends enclose exactly where a shot can land.
    Projected,
}

/// The look in one state.
#[derive(Visit, Reflect, Debug, Clone)]
#[visit(optional)]
#[non_exhaustive]
pub struct CrosshairRow {
    /// From the screen's centre to a bar's centre, in pixels at a display scale of 1.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub offset: Setting<f32>,
    /// The offset that a shot opens the bars to, in pixels.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub shot_offset: Setting<f32>,
    /// Off, the bars fade out and the dot stays.
    pub shows_bars: Setting<bool>,
    #[reflect(hidden)]
    spread: Former<f32>,
}

fn row(offset: f32, shot_offset: Option<f32>) -> CrosshairRow {
    CrosshairRow {
        offset: offset.into(),
        shot_offset: shot_offset.unwrap_or(offset).into(),
        shows_bars: shot_offset.is_some().into(),
        spread: Default::default(),
    }
}

/// A dot and four bars that show how steady the `GunController` beside it is.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4151")]
#[visit(optional)]
pub struct Crosshair {
    /// A .ui file with a canvas named Crosshair that holds Dot, BarLeft, BarRight, BarUp and BarDown.
    pub layout: LayoutSetting,
    /// What sets the gap between the bars.
    pub style: Setting<CrosshairStyle>,
    /// How long a change of state takes, in seconds.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub blend_time: Setting<f32>,
    /// How long a shot takes to open the bars, in seconds.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub open_time: Setting<f32>,
    /// How long the bars take to return after a shot, in seconds.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub return_time: Setting<f32>,
    /// Running, or in the air.
    pub running: CrosshairRow,
    /// In fine sight and walking upright.
    pub fine_sight_walking: CrosshairRow,
    /// In fine sight otherwise.
    pub fine_sight: CrosshairRow,
    /// Crouched.
    pub crouched: CrosshairRow,
    /// Really moving.
    pub walking: CrosshairRow,
    /// Standing still.
    pub idle: CrosshairRow,
    #[visit(skip)]
    #[reflect(hidden)]
    memory: Runtime<Memory>,
}

#[derive(Default)]
struct Memory {
    state: Option<AimState>,
    /// The offset, shot offset and alpha as the state last changed, and as they are now.
    from: Vec3,
    look: Vec3,
    progress: f32,
    opening_left: f32,
    opened: f32,
    visible: bool,
}

impl Default for Crosshair {
    fn default() -> Self {
        Self {
            layout: None.into(),
            style: CrosshairStyle::Classic.into(),
            blend_time: 0.2.into(),
            open_time: 0.2.into(),
            return_time: 0.1.into(),
            running: row(100.0, None),
            fine_sight_walking: row(10.0, None),
            fine_sight: row(10.0, None),
            crouched: row(15.0, Some(30.0)),
            walking: row(25.0, Some(45.0)),
            idle: row(20.0, Some(35.0)),
            memory: Default::default(),
        }
    }
}

impl Crosshair {
    /// From the screen's centre to a bar's centre, in pixels at a display scale of 1.
    pub fn offset(&self) -> f32 {
        lerp(self.memory.look.x, self.memory.look.y, ease(self.memory.opened))
    }

    /// How solid the bars are, from 0 to 1.
    pub fn alpha(&self) -> f32 {
        if self.memory.visible {
            self.memory.look.z
        } else {
            0.0
        }
    }

    fn row(&self, state: AimState) -> &CrosshairRow {
        match state {
            AimState::Running => &self.running,
            AimState::FineSightWalking => &self.fine_sight_walking,
            AimState::FineSight => &self.fine_sight,
            AimState::Crouched => &self.crouched,
            AimState::Walking => &self.walking,
            AimState::Idle => &self.idle,
        }
    }

    /// In older files a row has a spread, which replaces the `GunController`'s once it is changed.
    pub(super) fn upgrade(graph: &mut Graph, node: Handle<Node>) {
        let (node, usual) = (&mut graph[node], Spread::default());
        // An instance has only what it overrides, so there even the usual value says something.
        let is_instance = from_prefab::<Self>(node).is_some();
        let Some(it) = node.try_get_script_mut::<Self>() else { return };
        let rows = [
            &mut it.running,
            &mut it.fine_sight_walking,
            &mut it.fine_sight,
            &mut it.crouched,
            &mut it.walking,
            &mut it.idle,
        ];
        let spreads = rows.map(|row| row.spread.take());
        let Some(guns) = node.try_get_script_mut::<GunController>() else { return };
        for (state, spread) in AimState::ALL.into_iter().zip(spreads) {
            if let Some(spread) = spread.filter(|spread| is_instance || *spread != usual.of(state)) {
                guns.spread.set(state, spread);
            }
        }
    }

    fn animate(&mut self, state: AimState, target: Vec3, fired: bool, dt: f32) {
        let memory = &mut *self.memory;
        match memory.state.replace(state) {
            None => memory.progress = 1.0,
            Some(before) if before != state => (memory.from, memory.progress) = (memory.look, 0.0),
            Some(_) => {}
        }
        memory.progress = fade(memory.progress, true, *self.blend_time, dt);
        memory.look = memory.from.lerp(&target, ease(memory.progress));
        if fired {
            memory.opening_left = *self.open_time;
        }
        let opening = fired || memory.opening_left > crate::support::smoothing::ROUNDING;
        memory.opened = fade(memory.opened, opening, if opening { *self.open_time } else { *self.return_time }, dt);
        memory.opening_left -= dt;
    }

    /// A part's size in the display's own pixels.
    fn size_of(&self, name: &str, scale: f32) -> Option<Vec2> {
        let layout = self.layout.as_ref()?.state();
        let (_, part) = layout.data_ref()?.find_by_name_from_root(name)?;
        Some(Vec2::new(part.width(), part.height()).map(|side| (side * scale).round().max(1.0)))
    }

    /// Whole pixels keep the edges crisp, and rounding outward keeps every shot inside the bars.
    fn lay_out(&self, widgets: &Widgets, screen: Vec2, scale: f32) {
        widgets.send("Crosshair", WidgetMessage::Visibility(self.memory.visible));
        let place = |name: &str, direction: Vec2| {
            if let Some(size) = self.size_of(name, scale) {
                let corner = screen / 2.0 + direction * (self.offset() * scale - 0.01).ceil() - size / 2.0;
                widgets.send(name, WidgetMessage::DesiredPosition(corner.map(f32::floor)));
                widgets.send(name, WidgetMessage::Width(size.x));
                widgets.send(name, WidgetMessage::Height(size.y));
            }
        };
        place("Dot", Vec2::zeros());
        for (name, direction) in BARS {
            place(name, direction);
            widgets.send(name, WidgetMessage::Opacity(Some(self.alpha())));
        }
    }
}

impl Staged for Crosshair {
    const STAGE: Stage = Stage::Hud;

    fn tick(&mut self, tick: &mut Tick) {
        let Some(controller) = tick.sibling::<GunController>() else {
            return tick.complain("Crosshair", "it has no gun to follow; add a GunController script to this node");
        };
        let (state, fired, screen, dt) = (controller.aim_state(), controller.fired(), tick.view().1, tick.dt);
        let scatter = controller.held_gun().map(|_| controller.scatter());
        let field_of_view = tick.sibling::<CameraRig>().map(|rig| rig.lens().field_of_view);
        let shows_aim = !tick.sibling().is_some_and(CameraRig::is_in_shot);
        self.memory.visible = scatter.is_some() && shows_aim && !tick.input().is_menu_open();
        let scale = tick.display_scale;
        let widgets = Widgets::open(tick, &self.layout, "Crosshair.layout");

        let row = self.row(state);
        let mut target = Vec3::new(*row.offset, *row.shot_offset, if *row.shows_bars { 1.0 } else { 0.0 });
        if let Some(field_of_view) =
            field_of_view.filter(|degrees| *self.style == CrosshairStyle::Projected && *degrees > 0.0)
        {
            let bar = self.size_of(BARS[0].0, scale).map_or(0.0, |size| size.x);
            let pixels_a_metre = screen.y / 2.0 / (field_of_view.to_radians() / 2.0).tan();
            target.x = (scatter.unwrap_or(0.0) * pixels_a_metre + bar / 2.0) / scale;
            target.y = target.x;
        }
        self.animate(state, target, fired, dt);
        if let Some(widgets) = &widgets {
            self.lay_out(widgets, screen, scale);
        }
    }
}

staged_script!(Crosshair);
