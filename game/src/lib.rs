//! A finished player for Fyrox: movement, cameras, layered animation, weapons and a crosshair,
//! as scripts on scene nodes. Add the [`Surefoot`] plugin and put a rig prefab in a scene.

pub mod animation;
mod assets;
mod camera;
pub mod character;
mod collision;
pub mod combat;
pub mod enemy;
mod event;
mod hot_reload;
pub mod hud;
mod inheritance;
pub mod input;
pub mod level;
pub mod menu;
mod nodes;
mod plugin;
mod smoothing;
pub mod sound;
mod tick;
pub mod tools;
pub mod world;

pub use assets::Assets;
pub use camera::CameraRig;
pub use event::Event;
pub use hot_reload::HotReload;
pub use inheritance::restore_inherited_settings;
pub use plugin::Surefoot;
pub use tick::Conductor;

/// What nearly every script file needs.
mod prelude {
    pub(crate) use crate::{
        event::Event,
        nodes::GraphExt,
        tick::{staged_script, Frame, Runtime, Stage, Staged, Tick},
    };
    pub(crate) use fyrox::{
        core::{
            algebra::{UnitQuaternion, Vector2, Vector3},
            pool::Handle,
            reflect::prelude::*,
            type_traits::prelude::*,
            visitor::prelude::*,
        },
        graph::SceneGraph,
        scene::{graph::Graph, node::Node},
    };

    /// An Inspector field that follows its prefab until it is edited.
    pub(crate) type Setting<T> = fyrox::core::variable::InheritableVariable<T>;
    pub(crate) type SoundSetting = Setting<Option<fyrox::scene::sound::SoundBufferResource>>;
    pub(crate) type Vec2 = Vector2<f32>;
    pub(crate) type Vec3 = Vector3<f32>;
    pub(crate) type Quat = UnitQuaternion<f32>;
}
