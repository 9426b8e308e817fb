//! A finished player for Fyrox: movement, cameras, layered animation, weapons and a crosshair,
//! as scripts on scene nodes. Add the [`Surefoot`] plugin and put a rig prefab in a scene.
//!
//! A script of your own joins in through [`tick::run_in_stage`], whose [`tick::Tick`] has the kit's services,
//! or as a [`character::Mode`].

pub mod animation;
mod assets;
pub mod batching;
pub mod character;
mod collision;
pub mod combat;
pub mod enemy;
mod event;
mod feedback;
pub mod hud;
pub mod input;
pub mod language;
pub mod level;
pub mod menu;
mod platform;
mod plugin;
pub mod registry;
pub mod replica;
pub mod save;
pub mod session;
pub mod sound;
pub mod state;
mod support;
pub mod tick;
pub mod tools;
pub mod volumes;
pub mod world;

pub use assets::{restore_inherited_settings, upgrade_scripts, Assets};
pub use character::camera::CameraRig;
pub use event::{Event, Inputs, Outcome};
pub use platform::files;
pub use plugin::{HotReload, Surefoot};
pub use tick::conductor::Conductor;

/// What nearly every script file needs.
mod prelude {
    pub(crate) use crate::{
        event::Event,
        state,
        support::nodes::GraphExt,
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

    pub(crate) use serde::{Deserialize, Serialize};

    /// An Inspector field that follows its prefab until it is edited.
    pub(crate) type Setting<T> = fyrox::core::variable::InheritableVariable<T>;
    pub(crate) type SoundSetting = Setting<Option<fyrox::scene::sound::SoundBufferResource>>;
    pub(crate) type Vec2 = Vector2<f32>;
    pub(crate) type Vec3 = Vector3<f32>;
    pub(crate) type Quat = UnitQuaternion<f32>;
}
