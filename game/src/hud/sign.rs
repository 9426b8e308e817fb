use super::lettering::letter;
use crate::{language::add_fallbacks, prelude::*, registry::Reading, support::nodes::leave_out_of_saves};
use fyrox::{
    core::{color::Color, math::TriangleDefinition},
    fxhash::FxHashMap,
    gui::font::{FontResource, BUILT_IN_BOLD},
    material::{Material, MaterialResource},
    scene::{
        base::BaseBuilder,
        mesh::{
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::StaticVertex,
            MeshBuilder,
        },
    },
};

/// The name of the mesh that a sign adds under its node.
const FACE: &str = "Sign face";

/// Shows any text in the world, as large as fits, facing this node's +Z.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c423b")]
#[visit(optional)]
#[non_exhaustive]
pub struct Sign {
    /// What it says, as a key or plain words. It is broken into lines by itself.
    pub text: Setting<String>,
    /// The face's width, in metres.
    #[reflect(min_value = 0.05, max_value = 100.0, step = 0.1)]
    pub width: Setting<f32>,
    /// The face's height, in metres.
    #[reflect(min_value = 0.05, max_value = 100.0, step = 0.1)]
    pub height: Setting<f32>,
    /// The middle of the face, along this node's axes, in metres.
    #[reflect(min_value = -100.0, max_value = 100.0, step = 0.05)]
    pub center: Setting<Vec3>,
    /// Whether a second face looks the other way, as far behind the node as the first is in front.
    pub two_sided: Setting<bool>,
    /// That of the letters.
    pub color: Setting<Color>,
    /// That of the face. With no alpha, only the letters show.
    pub background: Setting<Color>,
    /// A font that has the text's letters. None is the engine's. The language's own fonts fill any gaps.
    pub font: Setting<Option<FontResource>>,
    #[visit(skip)]
    #[reflect(hidden)]
    shown: Runtime<Option<Face>>,
}

state!(Sign { text: String });

impl Default for Sign {
    fn default() -> Self {
        Self {
            text: "Your words".to_owned().into(),
            width: 1.5.into(),
            height: 0.7.into(),
            center: Default::default(),
            two_sided: false.into(),
            color: Color::WHITE.into(),
            background: Color::opaque(38, 44, 54).into(),
            font: None.into(),
            shown: Default::default(),
        }
    }
}

/// All that a sign's look follows from.
#[derive(Clone, PartialEq)]
struct Face {
    text: String,
    size: Vec2,
    center: Vec3,
    two_sided: bool,
    colors: [Color; 2],
    font: Option<FontResource>,
}

impl Face {
    fn read(sign: Reading) -> Self {
        Self {
            text: sign.get("text"),
            size: Vec2::new(sign.get("width"), sign.get("height")),
            center: sign.get("center"),
            two_sided: sign.get("two_sided"),
            colors: [sign.get("color"), sign.get("background")],
            font: sign.get("font"),
        }
    }

    fn quads(&self) -> Option<SurfaceData> {
        let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
        for side in [1.0, -1.0].into_iter().take(1 + usize::from(self.two_sided)) {
            let first = vertices.len() as u32;
            for [across, down] in [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]] {
                let corner = Vec3::new(side * (across - 0.5) * self.size.x, (0.5 - down) * self.size.y, 0.0);
                let position = corner + Vec3::new(self.center.x, self.center.y, side * self.center.z);
                vertices.push(StaticVertex::from_pos_uv_normal(position, Vec2::new(across, down), Vec3::z() * side));
            }
            triangles.extend([[0, 1, 2], [0, 2, 3]].map(|corners| TriangleDefinition(corners.map(|it| first + it))));
        }
        let mut data =
            SurfaceData::new(VertexBuffer::new(vertices.len(), vertices).ok()?, TriangleBuffer::new(triangles));
        data.calculate_tangents().ok().map(|()| data)
    }

    fn mesh(&self) -> Option<Node> {
        let aspect = Some(self.size.x / self.size.y).filter(|it| (1e-4..1e4).contains(it))?;
        let font = self.font.clone().filter(FontResource::is_ok).unwrap_or_else(|| BUILT_IN_BOLD.resource());
        add_fallbacks(&font);
        let texture = letter(font.state().data()?, &self.text, aspect, self.colors)?;
        let mut material = Material::standard();
        material.bind("diffuseTexture", texture);
        let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(self.quads()?));
        let surface = surface.with_material(MaterialResource::new_embedded(material)).build();
        let base = BaseBuilder::new().with_name(FACE).with_cast_shadows(false);
        let mut mesh = MeshBuilder::new(base).with_surfaces(vec![surface]).build_node();
        leave_out_of_saves(&mut mesh);
        Some(mesh)
    }
}

impl Staged for Sign {
    const STAGE: Stage = Stage::Animation;

    fn tick(&mut self, tick: &mut Tick) {
        let face = Face {
            text: tick.translate(&*self.text),
            size: Vec2::new(*self.width, *self.height),
            center: *self.center,
            two_sided: *self.two_sided,
            colors: [*self.color, *self.background],
            font: self.font.clone_inner(),
        };
        if self.shown.as_ref() == Some(&face) {
            return;
        }
        let graph = &mut tick.scene.graph;
        if let Some(old) = graph[tick.node].children().iter().copied().find(|child| graph[*child].name() == FACE) {
            graph.remove_node(old);
        }
        if let Some(mesh) = self.shown.insert(face).mesh() {
            let mesh = graph.add_node(mesh);
            graph.link_nodes(mesh, tick.node);
        }
    }
}

staged_script!(Sign);

/// Shows signs in a scene that is not playing, by meshes that are no part of it.
#[derive(Default)]
pub struct SignPreviews(FxHashMap<Handle<Node>, (Face, Handle<Node>)>);

impl SignPreviews {
    /// Follows the signs at and under `root`. The meshes go under `holder`, which must not be saved.
    pub fn update(&mut self, graph: &mut Graph, root: Handle<Node>, holder: Handle<Node>) {
        let shown = graph.traverse_iter(root).filter(|(_, it)| it.has_scripts_assigned() && it.global_visibility());
        let signs = shown.filter_map(|(node, _)| Some((node, Face::read(Reading::find(graph, node, "Sign")?))));
        let signs: FxHashMap<_, _> = signs.collect();
        for (_, (_, mesh)) in self.0.extract_if(|node, (face, _)| signs.get(node) != Some(face)) {
            if graph.is_valid_handle(mesh) {
                graph.remove_node(mesh);
            }
        }
        for (node, face) in signs {
            let (_, mesh) = self.0.entry(node).or_insert_with(|| {
                let mesh = face.mesh().map(|mesh| graph.add_node(mesh));
                mesh.inspect(|mesh| graph.link_nodes(*mesh, holder));
                (face, mesh.unwrap_or_default())
            });
            let (position, rotation, scale) =
                (graph.world_position(node), graph.world_rotation(node), graph.global_scale(node));
            if let Ok(mesh) = graph.try_get_node_mut(*mesh) {
                mesh.local_transform_mut().set_position(position).set_rotation(rotation).set_scale(scale);
            }
        }
    }
}
