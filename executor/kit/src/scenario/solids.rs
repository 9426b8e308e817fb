//! A scenario's solids as ordinary scene nodes.

use super::format::Solid;
use fyrox::{
    core::{
        algebra::{Matrix4, Quaternion, UnitQuaternion, Vector2, Vector3},
        math::TriangleDefinition,
        pool::Handle,
    },
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape, GeometrySource},
        graph::Graph,
        mesh::{
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::StaticVertex,
            MeshBuilder,
        },
        node::Node,
        rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
    },
};

/// A solid that holds still until time starts.
pub struct Mover {
    body: Handle<RigidBody>,
    velocity: Vector3<f32>,
    spin: f32,
}

impl Mover {
    pub fn start(&self, graph: &mut Graph) {
        graph[self.body].set_lin_vel(self.velocity);
        graph[self.body].set_ang_vel(Vector3::y() * self.spin.to_radians());
    }
}

fn add_mesh(graph: &mut Graph, data: SurfaceData) -> Handle<Node> {
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(data)).build();
    MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface]).build(graph).to_base()
}

fn mesh_data(vertices: &[[f32; 3]], triangles: &[[u32; 3]]) -> SurfaceData {
    let vertices: Vec<_> =
        vertices.iter().map(|at| StaticVertex::from_pos_uv((*at).into(), Vector2::zeros())).collect();
    let vertices = VertexBuffer::new(vertices.len(), vertices).expect("the layout is the engine's own");
    let mut data =
        SurfaceData::new(vertices, TriangleBuffer::new(triangles.iter().copied().map(TriangleDefinition).collect()));
    data.calculate_normals().expect("the layout has normals");
    data
}

/// A box gets a mesh only when someone will see it.
pub fn add(graph: &mut Graph, solid: &Solid, seen: bool) -> Option<Mover> {
    let (mut transform, mut motion) = (TransformBuilder::new(), None);
    let (shape, mesh) = match solid {
        Solid::Box { center, size, rotation, velocity, spin } => {
            let rotation = rotation
                .map_or_else(UnitQuaternion::identity, |parts| UnitQuaternion::new_normalize(Quaternion::from(parts)));
            transform = transform.with_local_position((*center).into()).with_local_rotation(rotation);
            motion = (*velocity != [0.0; 3] || *spin != 0.0).then_some((Vector3::from(*velocity), *spin));
            let mesh =
                seen.then(|| add_mesh(graph, SurfaceData::make_cube(Matrix4::new_nonuniform_scaling(&(*size).into()))));
            (ColliderShape::cuboid(size[0] / 2.0, size[1] / 2.0, size[2] / 2.0), mesh)
        }
        Solid::Mesh { vertices, triangles } => {
            let mesh = add_mesh(graph, mesh_data(vertices, triangles));
            (ColliderShape::trimesh(vec![GeometrySource(mesh)]), Some(mesh))
        }
    };
    let collider = ColliderBuilder::new(BaseBuilder::new()).with_shape(shape).build(graph);
    let base = BaseBuilder::new()
        .with_name("Solid")
        .with_local_transform(transform.build())
        .with_child(collider)
        .with_child(mesh.unwrap_or_default());
    let kind = if motion.is_some() { RigidBodyType::KinematicVelocityBased } else { RigidBodyType::Static };
    let body = RigidBodyBuilder::new(base).with_body_type(kind).with_can_sleep(motion.is_none()).build(graph);
    motion.map(|(velocity, spin)| Mover { body, velocity, spin })
}
