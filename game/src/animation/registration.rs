//! This folder's scripts, with their states, check rules and gizmos.

use super::*;
use crate::{
    character::registration::MOVER,
    combat::machine_of,
    prelude::*,
    registry::{Inspection, Registry},
};
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer as Editors;

const BONES: [&str; 6] = ["hips", "spine", "chest", "left_foot", "right_foot", "off_hand"];

pub(crate) fn register(kit: &Registry) {
    kit.add::<CharacterAnimator>("CharacterAnimator")
        .state()
        .local()
        .view()
        .no_plain_fields()
        .needs(MOVER)
        .check(check_animator);
    kit.add::<Impostor>("Impostor").local().no_plain_fields().needs(&["CharacterBody", "CharacterAnimator"]);
}

pub(crate) fn add_editors(editors: &Editors) {
    editors.register_inheritable_inspectable::<BoneNames>();
    editors.register_inheritable_inspectable::<SecondaryMotion>();
    editors.register_inheritable_inspectable::<StateNames>();
}

fn check_animator(it: &mut Inspection) {
    let script = it.script;
    for field in BONES.map(|bone| format!("bones.{bone}")) {
        let name: String = script.get(&field);
        let is_found = name.is_empty() || script.graph.find_by_name(script.node, &name).is_some();
        it.require(is_found, &field, format!("no bone is named {name:?}; enter its name, or none"));
    }
    let Some((machine, clips)) = machine_of(script) else {
        return it.require(
            false,
            "machine",
            "nothing is animated; assign a state machine that has an animation player",
        );
    };
    let (layers, name) = (machine.machine().layers(), script.get::<String>("states.base_layer"));
    let cure = format!("the machine has no layer named {name:?}; enter its first layer's name");
    it.require(layers.iter().any(|layer| layer.name() == name), "states.base_layer", cure);
    for layer in layers {
        for (state, name) in layer.states().pair_iter().map(|(handle, state)| (handle, &state.name)) {
            let has_clips = layer.animations_of_state(state).all(|clip| clips.animations().try_get(clip).is_ok());
            let cure =
                format!("the state {name:?} plays a clip that the model lacks; choose another in the ABSM editor");
            it.require(has_clips, "machine", cure);
        }
    }
}
