use crate::{prelude::*, tick};
use fyrox::{
    plugin::error::GameResult,
    resource::{model::ModelResource, texture::TextureResource},
    script::ScriptTrait,
};

/// The top of the range of `Gun::reserve`.
const MAX_RESERVE: u32 = 1_000_000;

/// A gun's numbers, sounds and ammunition. Its origin is the grip and it points along +Z.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4142")]
#[visit(optional)]
#[non_exhaustive]
pub struct Gun {
    /// Hit points that each bullet, pellet or direct hit of a projectile takes.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 1.0)]
    pub damage: Setting<f32>,
    /// How far it reaches, in metres.
    #[reflect(min_value = 0.1, max_value = 10000.0, step = 5.0)]
    pub range: Setting<f32>,
    /// The time between shots, in seconds.
    #[reflect(min_value = 0.005, max_value = 60.0, step = 0.01)]
    pub fire_interval: Setting<f32>,
    /// On, it fires while the trigger is held. Off, once for each press.
    pub automatic: Setting<bool>,
    /// The number of rays in a shot.
    #[reflect(min_value = 1.0, max_value = 64.0, step = 1.0)]
    pub pellets: Setting<u32>,
    /// Added to the shooter's spread: a radius in metres, one metre ahead. Lower is truer.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.005)]
    pub accuracy: Setting<f32>,
    /// The push that each bullet gives a dynamic body, in newton-seconds.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 1.0)]
    pub impulse: Setting<f32>,
    /// Rounds in a full magazine.
    #[reflect(min_value = 1.0, max_value = 10000.0, step = 1.0)]
    pub magazine_size: Setting<u32>,
    /// Rounds in the magazine now.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 1.0)]
    pub magazine: Setting<u32>,
    /// Rounds carried beside the magazine.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 1.0)]
    pub reserve: Setting<u32>,
    /// How long a reload takes, in seconds.
    #[reflect(min_value = 0.05, max_value = 60.0, step = 0.05)]
    pub reload_time: Setting<f32>,
    /// In first person, where the grip is held from the hip, in metres from the eye. -X is right.
    #[reflect(min_value = -2.0, max_value = 2.0, step = 0.01)]
    pub hip_position: Setting<Vec3>,
    /// In first person, where the grip is held in fine sight, in metres from the eye.
    #[reflect(min_value = -2.0, max_value = 2.0, step = 0.01)]
    pub fine_sight_position: Setting<Vec3>,
    /// The vertical field of view in fine sight, in degrees.
    #[reflect(min_value = 1.0, max_value = 140.0, step = 1.0)]
    pub fine_sight_field_of_view: Setting<f32>,
    /// How far a shot from the hip kicks the gun back, in metres.
    #[reflect(min_value = 0.0, max_value = 0.5, step = 0.005)]
    pub hip_recoil: Setting<f32>,
    /// How far a shot in fine sight kicks the gun back, in metres.
    #[reflect(min_value = 0.0, max_value = 0.5, step = 0.005)]
    pub fine_sight_recoil: Setting<f32>,
    /// How far a shot lifts the view, where the `GunController` allows it, in degrees.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.1)]
    pub view_kick: Setting<f32>,
    /// The end of the barrel. With none, cover beside the camera's line does not stop a third-person shot.
    pub muzzle: Setting<Handle<Node>>,
    /// Shown for a moment on each shot. Optional.
    pub muzzle_flash: Setting<Handle<Node>>,
    /// Where the other hand holds it. Optional.
    pub off_hand: Setting<Handle<Node>>,
    /// A prefab left where a bullet lands, with its +Y along the surface normal. Optional.
    pub impact: Setting<Option<ModelResource>>,
    /// A prefab with a `Projectile` on its root, which is fired in place of a ray. Optional.
    pub projectile: Setting<Option<ModelResource>>,
    /// A streak, one metre long along +Z, that flies along each ray. Optional.
    pub tracer: Setting<Option<ModelResource>>,
    /// Its picture in the HUD. Optional.
    pub icon: Setting<Option<TextureResource>>,
    /// Played on each shot.
    pub fire_sound: SoundSetting,
    /// Played as a reload starts.
    pub reload_sound: SoundSetting,
    /// Played when there is nothing left to fire.
    pub dry_sound: SoundSetting,
    /// Played where a shot lands.
    pub impact_sound: SoundSetting,
    /// The character's clip for holding it at ease. Empty for none.
    pub carry_clip: Setting<String>,
    /// The character's clip for aiming it.
    pub aim_clip: Setting<String>,
    /// The character's clip for a shot.
    pub fire_clip: Setting<String>,
    /// The character's clip for a reload. It is stretched to the reload time.
    pub reload_clip: Setting<String>,
}

state!(Gun { magazine: u32, reserve: u32 });

impl Default for Gun {
    fn default() -> Self {
        Self {
            damage: 12.0.into(),
            range: 150.0.into(),
            fire_interval: 0.1.into(),
            automatic: true.into(),
            pellets: 1.into(),
            accuracy: 0.02.into(),
            impulse: 8.0.into(),
            magazine_size: 30.into(),
            magazine: 30.into(),
            reserve: 120.into(),
            reload_time: 1.6.into(),
            hip_position: Vec3::new(-0.16, -0.26, 0.38).into(),
            fine_sight_position: Vec3::new(0.0, -0.16, 0.24).into(),
            fine_sight_field_of_view: 45.0.into(),
            hip_recoil: 0.05.into(),
            fine_sight_recoil: 0.02.into(),
            view_kick: 0.6.into(),
            muzzle: Default::default(),
            muzzle_flash: Default::default(),
            off_hand: Default::default(),
            impact: None.into(),
            projectile: None.into(),
            tracer: None.into(),
            icon: None.into(),
            fire_sound: None.into(),
            reload_sound: None.into(),
            dry_sound: None.into(),
            impact_sound: None.into(),
            carry_clip: "carry_rifle".to_owned().into(),
            aim_clip: "aim_rifle".to_owned().into(),
            fire_clip: "fire_rifle".to_owned().into(),
            reload_clip: "reload_rifle".to_owned().into(),
        }
    }
}

impl Gun {
    /// Adds to the reserve, as far as that goes.
    pub fn add_rounds(&mut self, rounds: u32) {
        *self.reserve = self.reserve.saturating_add(rounds).min(MAX_RESERVE);
    }

    /// The rounds that a reload would move into the magazine.
    pub(super) fn refill(&self) -> u32 {
        self.magazine_size.saturating_sub(*self.magazine).min(*self.reserve)
    }
}

impl ScriptTrait for Gun {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        tick::check_ranges(self, ctx);
        Ok(())
    }
}
