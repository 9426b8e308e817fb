use crate::{
    animation::{CharacterAnimator, Impostor},
    character::{Intent, PlayerController, PlayerMovement},
    combat::GunController,
    hud::{Crosshair, Hud},
    prelude::*,
    sound::Footsteps,
};
use fyrox::{
    scene::transform::Transform,
    script::{Script, ScriptTrait},
};

/// One character at one moment: its place, and a copy of each script on it and under it, yours included.
/// What is only for show is left out, and so is the `PlayerController`, whose intents a replay is given.
#[derive(Debug)]
pub struct Snapshot {
    character: Handle<Node>,
    transform: Transform,
    scripts: Vec<(Handle<Node>, usize, Box<dyn ScriptTrait>)>,
}

fn is_left_out(script: &Script) -> bool {
    script.cast::<CharacterAnimator>().is_some()
        || script.cast::<Crosshair>().is_some()
        || script.cast::<Footsteps>().is_some()
        || script.cast::<Hud>().is_some()
        || script.cast::<Impostor>().is_some()
        || script.cast::<PlayerController>().is_some()
}

impl Snapshot {
    /// It takes a few microseconds, so it can be done in every tick. None if there is no such node.
    pub fn of(graph: &Graph, character: Handle<Node>) -> Option<Self> {
        let (transform, mut scripts) = (graph.try_get_node(character).ok()?.local_transform().clone(), Vec::new());
        for (handle, node) in graph.traverse_iter(character) {
            for (index, script) in
                (0..node.script_count()).filter_map(|at| Some((at, node.script(at)?))).filter(|it| !is_left_out(it.1))
            {
                scripts.push((handle, index, script.clone_box()));
            }
        }
        Some(Self { character, transform, scripts })
    }

    /// Puts the character back as it was. Scripts and weapons that it has gained or lost since are left so.
    pub fn restore(&self, graph: &mut Graph) {
        let Ok(character) = graph.try_get_node_mut(self.character) else { return };
        character
            .local_transform_mut()
            .set_position(**self.transform.position())
            .set_rotation(**self.transform.rotation());
        let motion = character.try_get_script_mut().map(GunController::take_motion);
        for (node, index, copy) in &self.scripts {
            if let Some(script) = graph.try_get_node_mut(*node).ok().and_then(|node| node.script_mut(*index)) {
                // In place, as the engine would start a new script all over again.
                copy.as_reflect(&mut |copy| _ = copy.try_clone_box().map(|copy| (**script).set(copy)));
            }
        }
        graph
            .script_mut::<GunController>(self.character)
            .zip(motion)
            .into_iter()
            .for_each(|(guns, it)| guns.put_motion(it));
    }
}

impl Tick<'_> {
    /// Plays one more tick of one character's movement, camera and weapons with an intent, while all else stands
    /// still. It announces nothing, makes no sound and hurts nobody. Call it from a script on another node.
    pub fn replay(&mut self, character: Handle<Node>, intent: Intent) {
        self.scene.graph.script_mut::<PlayerMovement>(character).into_iter().for_each(|it| it.set_intent(intent));
        let stages = [
            Stage::Prepare,
            Stage::Movement,
            Stage::Ability,
            Stage::Body,
            Stage::Loadout,
            Stage::Camera,
            Stage::Weapon,
        ];
        self.run_again(character, &stages);
    }
}
