//! Wires the selected source to the node that is clicked next.

use crate::actions::open_scene;
use fyrox::{
    core::{pool::Handle, reflect::prelude::*},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyroxed_base::{
    command::{CommandContext, CommandTrait},
    scene::commands::GameSceneContext,
    Editor,
};
use surefoot::tools::sources_on;

/// Swaps a source's targets with its own. It goes by reflection, as the script may have been hot reloaded.
#[derive(Debug)]
struct SetTargets {
    node: Handle<Node>,
    script: usize,
    targets: Vec<Handle<Node>>,
}

impl CommandTrait for SetTargets {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Wire".to_owned()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let node = context.get_mut::<GameSceneContext>().scene.graph.try_get_node_mut(self.node).ok();
        let Some(script) = node.and_then(|node| node.scripts_mut().nth(self.script)) else { return };
        script.resolve_path_mut("targets", &mut |field| {
            let Ok(field) = field else { return };
            field.as_inheritable_variable_mut(&mut |setting| setting.into_iter().for_each(|it| it.mark_modified()));
            field.as_any_mut(&mut |field| {
                if let Some(targets) = field.downcast_mut() {
                    std::mem::swap(targets, &mut self.targets);
                }
            });
        });
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}

fn selected(editor: &Editor) -> Option<Handle<Node>> {
    editor.scenes.current_scene_entry_ref().selection.as_graph()?.nodes().first().copied()
}

fn lineage(graph: &Graph, node: Handle<Node>) -> impl Iterator<Item = &Node> {
    std::iter::successors(graph.try_get_node(node).ok(), |node| graph.try_get_node(node.parent()).ok())
}

/// A click finds a mesh, and means the door or the wall that this is a part of.
fn thing_at(graph: &Graph, root: Handle<Node>, node: Handle<Node>) -> Handle<Node> {
    // What was put under a thing by hand is a thing itself.
    let is_part = |node: &Node| {
        let came_with_parent = node.resource().is_some() && !node.is_resource_instance_root();
        node.is_mesh() || node.is_collider() || node.is_pivot() && came_with_parent
    };
    let mut above = lineage(graph, node).take_while(|it| it.handle() != root && is_part(&graph[node]));
    above.find(|it| it.has_scripts_assigned() || it.is_rigid_body()).map_or(node, |it| it.handle())
}

/// The source that waits for its target, and the node that was selected then.
#[derive(Default)]
pub struct Wiring(Option<[Handle<Node>; 2]>);

impl Wiring {
    pub fn begin(editor: &Editor) -> Result<(Self, String), String> {
        let graph = &editor.engine.scenes[open_scene(editor)?.scene].graph;
        let (clicked, resources) = (selected(editor).unwrap_or_default(), &editor.engine.resource_manager);
        let source = lineage(graph, clicked).find(|node| !sources_on(graph, node.handle(), resources).is_empty());
        let source =
            source.ok_or("Select a source first, such as a lever, a plate, a trigger, a spawner or an enemy.")?;
        Ok((Self(Some([source.handle(), clicked])), format!("Now click the thing that {} should work.", source.name())))
    }

    /// Call it when the selection changes. A wire that is there already is taken away.
    pub fn go_on(&mut self, editor: &Editor) -> Option<String> {
        let open = open_scene(editor).ok()?;
        let [node, _] = self.0.take_if(|[_, first]| selected(editor) != Some(*first))?;
        let graph = &editor.engine.scenes[open.scene].graph;
        let source = sources_on(graph, node, &editor.engine.resource_manager);
        // Much has `Stats` beside the script that it is there for.
        let source = source.into_iter().min_by_key(|it| it.kind == "Stats");
        let target = selected(editor).map(|it| thing_at(graph, open.scene_content_root, it)).filter(|it| *it != node);
        let Some((source, target)) = source.zip(target) else { return Some("Nothing was wired.".to_owned()) };
        let mut targets: Vec<Handle<Node>> = source.get("targets");
        let verb = match targets.iter().position(|it| *it == target) {
            Some(at) => {
                targets.remove(at);
                "no longer works"
            }
            None => {
                targets.push(target);
                "now works"
            }
        };
        let script = graph[node].scripts().position(|it| std::ptr::eq(it, source.script))?;
        editor.message_sender.do_command(SetTargets { node, script, targets });
        Some(format!("{} {verb} {} ({}.targets).", graph[node].name(), graph[target].name(), source.kind))
    }
}
