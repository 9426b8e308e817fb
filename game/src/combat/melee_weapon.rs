use super::{attack::Attack, chain};
use crate::{prelude::*, state::Former, tick};
use fyrox::{plugin::error::GameResult, resource::model::ModelResource, script::ScriptTrait};

/// Where the kit's characters, and those that `editor rig` makes, hold a weapon.
pub(super) const HAND: &str = "RightHandSocket";

/// A blade's numbers and its attacks. Its origin is the grip.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4144")]
#[visit(optional)]
#[non_exhaustive]
pub struct MeleeWeapon {
    /// Multiplies the wielder's attack power.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub power_factor: Setting<f32>,
    /// Its attacks. The first that takes a press begins a chain, and so does the first that has a hold time.
    pub attacks: Setting<Vec<Attack>>,
    /// The least time from the start of one chain to the next, in seconds.
    #[reflect(min_value = 0.05, max_value = 60.0, step = 0.05)]
    pub attack_interval: Setting<f32>,
    /// How long before an attack can begin a press is kept for it, in seconds.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub early_press: Setting<f32>,
    /// The far end of the blade. A blow reaches as far as this is from the grip, and an arm's length more.
    pub tip: Setting<Handle<Node>>,
    /// The character's clip for holding it ready, which plays over the upper body. Optional.
    pub carry_clip: Setting<String>,
    /// Played as the blow starts.
    pub swing_sound: SoundSetting,
    /// Played where it lands.
    pub impact_sound: SoundSetting,
    /// How long both bodies seem to stop as a blow lands, in seconds. It is only for show.
    #[reflect(min_value = 0.0, max_value = 0.5, step = 0.01)]
    pub hit_stop: Setting<f32>,
    /// How much a blow shakes the views of those who deal it and take it, in degrees.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub shake: Setting<f32>,
    /// A prefab that shows where a blow lands. Optional.
    pub sparks: Setting<Option<ModelResource>>,
    /// A prefab with a mesh on its root, whose material draws the path of a strike. Optional.
    pub trail: Setting<Option<ModelResource>>,
    /// Its picture in the HUD. Optional.
    pub icon: Setting<Option<fyrox::resource::texture::TextureResource>>,
    /// While nobody holds it, the gizmo shows the travel of this model's clips. Optional.
    pub preview: Setting<Option<ModelResource>>,
    #[reflect(hidden)]
    swing_time: Former<f32>,
    #[reflect(hidden)]
    strike_start: Former<f32>,
    #[reflect(hidden)]
    strike_end: Former<f32>,
    #[reflect(hidden)]
    arc: Former<f32>,
    #[reflect(hidden)]
    swing_clip: Former<String>,
}

impl Default for MeleeWeapon {
    fn default() -> Self {
        Self {
            power_factor: 1.0.into(),
            attacks: vec![Attack::swing("swing_sword")].into(),
            attack_interval: 1.5.into(),
            early_press: 0.2.into(),
            tip: Default::default(),
            carry_clip: Default::default(),
            swing_sound: None.into(),
            impact_sound: None.into(),
            hit_stop: 0.0.into(),
            shake: 0.0.into(),
            sparks: None.into(),
            trail: None.into(),
            icon: None.into(),
            preview: None.into(),
            swing_time: Default::default(),
            strike_start: Default::default(),
            strike_end: Default::default(),
            arc: Default::default(),
            swing_clip: Default::default(),
        }
    }
}

impl MeleeWeapon {
    /// Older files have the numbers of a single swing, and an instance has only those that it overrides.
    pub(super) fn upgrade(graph: &mut Graph, node: Handle<Node>) {
        if let Some(weapon) = graph.script_mut::<Self>(node) {
            weapon.take_former();
        }
    }

    fn take_former(&mut self) -> Option<()> {
        let numbers = [&mut self.swing_time, &mut self.strike_start, &mut self.strike_end, &mut self.arc];
        let ([time, start, end, arc], clip) = (numbers.map(Former::take), self.swing_clip.take());
        (time.or(start).or(end).or(arc).is_some() || clip.is_some()).then_some(())?;
        let it = self.attacks.first_mut()?;
        (it.arc, it.clip) = (arc.unwrap_or(it.arc), clip.unwrap_or_else(|| it.clip.clone()));
        (it.strike_start, it.strike_end) = (start.unwrap_or(it.strike_start), end.unwrap_or(it.strike_end));
        let time = time.unwrap_or(it.wind_up + it.strike + it.recovery);
        let end = it.strike_end.max(it.strike_start);
        let shares = [it.strike_start, end - it.strike_start, 1.0 - end];
        [it.wind_up, it.strike, it.recovery] = shares.map(|share| share * time);
        Some(())
    }

    /// Sets a field of the single swing, as older scenarios and levels name them. None if it is no such field or value.
    pub(crate) fn set_former(&mut self, field: &str, value: &serde_json::Value) -> Option<()> {
        let number = || value.as_f64().map(|number| Former::from(number as f32));
        match field {
            "swing_time" => self.swing_time = number()?,
            "strike_start" => self.strike_start = number()?,
            "strike_end" => self.strike_end = number()?,
            "arc" => self.arc = number()?,
            "swing_clip" => self.swing_clip = value.as_str()?.to_owned().into(),
            _ => return None,
        }
        self.take_former()
    }

    /// From the grip to the tip.
    pub(super) fn blade_length(&self, graph: &Graph, weapon: Handle<Node>) -> f32 {
        blade_length(graph, weapon, *self.tip)
    }
}

/// It is read within the weapon, so that no pose of the hand counts.
pub(super) fn blade_length(graph: &Graph, weapon: Handle<Node>, tip: Handle<Node>) -> f32 {
    if !graph.is_within(tip, weapon) {
        return graph.world_position(tip).metric_distance(&graph.world_position(weapon));
    }
    let inside = graph.lineage(tip).take_while(|(node, _)| *node != weapon);
    let tip = inside.fold(Vec3::zeros(), |below, (_, node)| (node.local_transform().matrix() * below.push(1.0)).xyz());
    // A very small or large character's socket scales what it holds.
    let socket = graph.try_get_node(graph[weapon].parent()).ok().filter(|holder| holder.name() == HAND);
    let size = socket.map_or(1.0, |socket| socket.local_transform().scale().x);
    tip.component_mul(graph[weapon].local_transform().scale()).norm() * size
}

impl ScriptTrait for MeleeWeapon {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        tick::check_ranges(self, ctx);
        for (field, cure) in chain::faults(&self.attacks) {
            Conductor::complain(ctx.scene, ctx.handle, &format!("MeleeWeapon.{field}"), cure);
        }
        Ok(())
    }
}
