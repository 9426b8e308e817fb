//! The state machines of the mannequin and the zombie.

use crate::{
    workshop::{find, node, prefab, Workshop},
    Result,
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    scene::{
        animation::{
            absm::{prelude::*, LayerMaskExt},
            AnimationContainer, AnimationPlayer,
        },
        node::Node,
        pivot::PivotBuilder,
        Scene,
    },
};

const DIRECTIONS: [&str; 8] = ["f", "fr", "r", "br", "b", "bl", "l", "fl"];
/// The size of a cell in the editor's view of the machine.
const CELL: Vector2<f32> = Vector2::new(230.0, 130.0);

struct Builder<'a> {
    clips: &'a AnimationContainer,
    machine: Machine,
}

fn cell(column: f32, row: f32) -> Vector2<f32> {
    CELL.component_mul(&Vector2::new(column + 0.2, row + 0.2))
}

impl Builder<'_> {
    fn begin_layer(&mut self, name: &str, weight: f32, mask: LayerMask) {
        let mut layer = MachineLayer::new();
        layer.set_name(name);
        layer.set_weight(weight);
        layer.set_mask(mask);
        self.machine.add_layer(layer);
    }

    fn layer(&mut self) -> &mut MachineLayer {
        self.machine.layers_mut().last_mut().expect("a layer is begun first")
    }

    fn add_node(&mut self, mut node: PoseNode, state: Handle<State>, position: Vector2<f32>) -> Handle<PoseNode> {
        (node.parent_state, node.position) = (state, position);
        self.layer().add_node(node)
    }

    /// One clip is played; several are blended, each by a parameter with its name.
    fn add_state(&mut self, name: &str, clips: &[impl AsRef<str>], column: f32, row: f32) -> Result {
        let state = self.layer().add_state(State { position: cell(column, row), ..State::new(name, Handle::NONE) });
        let is_entry = self.layer().entry_state().is_none();
        if is_entry {
            self.layer().set_entry_state(state);
        }
        self.machine.set_parameter(name, Parameter::Rule(false));
        let mut poses = Vec::new();
        for (index, clip) in clips.iter().map(AsRef::as_ref).enumerate() {
            let (animation, _) = self.clips.find_by_name_ref(clip).ok_or(format!("the model has no clip {clip}"))?;
            let player = self.add_node(PoseNode::make_play_animation(animation), state, cell(0.0, index as f32 * 0.9));
            poses.push(BlendPose::with_param_weight(clip, player));
            if clips.len() > 1 {
                self.machine.set_parameter(clip, Parameter::Weight(f32::from(index == 0)));
            }
        }
        let root = match &poses[..] {
            [only] => only.pose_source,
            _ => self.add_node(PoseNode::make_blend_animations(poses), state, cell(2.0, clips.len() as f32 * 0.15)),
        };
        self.layer().state_mut(state).root = root;
        Ok(())
    }

    /// Each transition is taken on the rule that is named like its destination.
    fn link(&mut self, ways: &[(&str, &str, f32)]) -> Result {
        for &(from, to, seconds) in ways {
            let layer = self.layer();
            let state = |name| {
                layer.find_state_by_name_ref(name).map(|(state, _)| state).ok_or(format!("there is no state {name}"))
            };
            let way = Transition::new(&format!("{from} to {to}"), state(from)?, state(to)?, seconds, to);
            layer.add_transition(way);
        }
        Ok(())
    }

    fn add_base_layer(&mut self) -> Result {
        let gait = |names: &[&str]| {
            names.iter().flat_map(|name| DIRECTIONS.map(|way| format!("{name}_{way}"))).collect::<Vec<_>>()
        };
        self.begin_layer("Base", 1.0, LayerMask::default());
        self.add_state("idle", &["idle"], 1.0, 2.0)?;
        self.add_state("move", &gait(&["walk", "run"]), 2.0, 2.0)?;
        self.add_state("crouch", &["crouch_idle"], 1.0, 3.0)?;
        self.add_state("crouch_move", &gait(&["crouch"]), 2.0, 3.0)?;
        self.add_state("strafe_idle", &["strafe_idle"], 1.0, 4.0)?;
        self.add_state("strafe", &gait(&["strafe"]), 2.0, 4.0)?;
        let singles = [
            ("land", 0.0, 1.0),
            ("jump", 1.5, 1.0),
            ("fall", 1.5, 0.0),
            ("fly", 3.0, 0.0),
            ("slide", 3.0, 2.0),
            ("roll", 3.0, 3.0),
            ("death", 0.0, 3.0),
        ];
        singles.into_iter().try_for_each(|(name, column, row)| self.add_state(name, &[name], column, row))?;
        self.link(&[
            ("idle", "move", 0.15),
            ("move", "idle", 0.2),
            ("idle", "crouch", 0.22),
            ("crouch", "idle", 0.22),
            ("move", "crouch_move", 0.22),
            ("crouch_move", "move", 0.22),
            ("crouch", "crouch_move", 0.15),
            ("crouch_move", "crouch", 0.2),
            ("idle", "jump", 0.1),
            ("move", "jump", 0.1),
            ("jump", "fall", 0.25),
            ("fall", "land", 0.08),
            ("land", "idle", 0.1),
            ("fall", "fly", 0.2),
            ("fly", "fall", 0.25),
            ("move", "slide", 0.15),
            ("slide", "move", 0.2),
            ("idle", "strafe_idle", 0.2),
            ("strafe_idle", "idle", 0.25),
            ("strafe_idle", "strafe", 0.12),
            ("strafe", "strafe_idle", 0.18),
            ("move", "strafe", 0.2),
            ("strafe", "move", 0.2),
        ])
    }

    fn add_arm_layers(&mut self, mask: LayerMask) -> Result {
        self.begin_layer("Carry", 0.0, mask.clone());
        self.add_state("carry", &["carry_rifle"], 0.0, 0.0)?;
        self.begin_layer("Upper body", 0.0, mask);
        self.add_state("aim", &["aim_rifle"], 1.0, 0.0)?;
        self.add_state("fire", &["fire_rifle"], 0.0, 0.0)?;
        self.add_state("reload", &["reload_rifle"], 2.0, 0.0)?;
        self.add_state("hit", &["hit"], 1.0, 1.0)?;
        self.add_state("attack", &["swing_sword"], 2.0, 1.0)?;
        self.link(&[
            ("aim", "fire", 0.03),
            ("fire", "aim", 0.08),
            ("aim", "reload", 0.12),
            ("reload", "aim", 0.12),
            ("aim", "hit", 0.08),
            ("hit", "aim", 0.15),
        ])
    }
}

/// Adds a machine for the model under `root`. `build` is given the mask that leaves out its legs.
fn add(scene: &mut Scene, root: Handle<Node>, build: fn(&mut Builder, LayerMask) -> Result) -> Result<Handle<Node>> {
    let mut legs = LayerMask::from(vec![find(scene, root, "Hips")?]);
    for leg in ["LeftUpperLeg", "RightUpperLeg"] {
        legs.merge(LayerMask::from_hierarchy(&scene.graph, find(scene, root, leg)?));
    }
    let player: Handle<AnimationPlayer> = find(scene, root, "AnimationPlayer")?.to_variant();
    let mut builder = Builder { clips: scene.graph.try_get(player)?.animations(), machine: Machine::default() };
    build(&mut builder, legs)?;
    let machine = AnimationBlendingStateMachineBuilder::new(node("StateMachine")).with_machine(builder.machine);
    Ok(machine.with_animation_player(player).build(&mut scene.graph).to_base())
}

pub fn add_for_zombie(scene: &mut Scene, root: Handle<Node>) -> Result<Handle<Node>> {
    add(scene, root, |builder, legs| {
        builder.begin_layer("Base", 1.0, LayerMask::default());
        builder.add_state("idle", &["idle"], 0.0, 1.0)?;
        builder.add_state("move", &["walk_f", "run_f"], 1.0, 1.0)?;
        builder.add_state("fall", &["fall"], 0.0, 0.0)?;
        builder.add_state("death", &["death"], 1.0, 0.0)?;
        builder.link(&[("idle", "move", 0.2), ("move", "idle", 0.25)])?;
        builder.begin_layer("Upper body", 0.0, legs);
        builder.add_state("attack", &["attack"], 0.0, 0.0)?;
        builder.add_state("hit", &["hit"], 1.0, 0.0)
    })
}

/// For a model with the mannequin's clips.
pub fn add_for_humanoid(scene: &mut Scene, root: Handle<Node>) -> Result<Handle<Node>> {
    add(scene, root, |builder, legs| {
        builder.add_base_layer()?;
        builder.add_arm_layers(legs)
    })
}

pub fn save(shop: &Workshop) -> Result {
    let (mut scene, root) = prefab(PivotBuilder::new(node("Character")).build_node());
    shop.instantiate(&mut scene, "models/mannequin.glb", root)?;
    add_for_humanoid(&mut scene, root)?;
    shop.save("prefabs/mannequin.rgs", scene)
}
