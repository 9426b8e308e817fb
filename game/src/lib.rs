//! A finished player for Fyrox: movement, cameras, layered animation, weapons and a crosshair,
//! as scripts on scene nodes. Add the [`Surefoot`] plugin and put a rig prefab in a scene.
//!
//! A script of your own joins in through [`tick::run_in_stage`], whose [`tick::Tick`] has the kit's services,
//! or as a [`character::Mode`].

pub mod animation;
mod assets;
mod camera;
pub mod character;
mod collision;
pub mod combat;
mod downloads;
pub mod enemy;
mod event;
mod feedback;
pub mod files;
mod glb_loader;
mod hot_reload;
pub mod hud;
mod inheritance;
pub mod input;
pub mod level;
pub mod menu;
mod nodes;
mod origin;
mod platform;
mod plugin;
mod random;
pub mod save;
mod sighting;
mod smoothing;
pub mod sound;
pub mod tick;
pub mod tools;
pub mod volumes;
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
        tick::{
            run_before_drawing, run_in_stage, staged_script, Conductor, Frame, Runtime, Saved, SceneState, Stage,
            Staged, System, Tick,
        },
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
        scene::{graph::Graph, node::Node, Scene},
        script::ScriptContext,
    };

    /// An Inspector field that follows its prefab until it is edited.
    pub(crate) type Setting<T> = fyrox::core::variable::InheritableVariable<T>;
    pub(crate) type SoundSetting = Setting<Option<fyrox::scene::sound::SoundBufferResource>>;
    pub(crate) type Vec2 = Vector2<f32>;
    pub(crate) type Vec3 = Vector3<f32>;
    pub(crate) type Quat = UnitQuaternion<f32>;
}
