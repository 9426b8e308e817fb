//! A scenario's solids as ordinary scene nodes.

use super::format::{rotation_of, Role, Solid};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2, Vector3},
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
use surefoot::volumes::{Ladder, OneWayFloor, Traction, Volume, Water};

/// A solid that holds still until time starts.
pub struct Mover {
    body: Handle<RigidBody>,
    velocity: Vector3<f32>,
    /// In radians a second.
    spin: Vector3<f32>,
}

impl Mover {
    pub fn start(&self, graph: &mut Graph) {
        graph[self.body].set_lin_vel(self.velocity);
        graph[self.body].set_ang_vel(self.spin);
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

/// The scripts that a level would give a box.
fn add_scripts(mut base: BaseBuilder, solid: &Solid) -> BaseBuilder {
    let Solid::Box { size, rotation, is, grip, belt, .. } = *solid else { return base };
    if grip.is_some() || belt.is_some() {
        let mut traction = Traction::default();
        *traction.grip = grip.unwrap_or(1.0);
        *traction.belt = rotation_of(rotation).inverse() * Vector3::from(belt.unwrap_or_default());
        base = base.with_script(traction);
    }
    let (mut ladder, mut water) = (Ladder::default(), Water::default());
    [ladder.volume, water.volume] = [(); 2].map(|()| Volume::new(size.into(), Vector3::zeros()));
    match is {
        Role::Solid => base,
        Role::Ladder => base.with_script(ladder),
        Role::Water => base.with_script(water),
        Role::OneWay => base.with_script(OneWayFloor::default()),
    }
}

/// A box gets a mesh only when someone will see it. Water has none, as it would hide what is in it.
pub fn add(graph: &mut Graph, solid: &Solid, seen: bool) -> Option<Mover> {
    let (mut transform, mut motion) = (TransformBuilder::new(), None);
    let (shape, mesh) = match *solid {
        Solid::Box { center, size, rotation, velocity, spin, spin_axis, is, .. } => {
            transform = transform.with_local_position(center.into()).with_local_rotation(rotation_of(rotation));
            let axis = spin_axis.map_or(Vector3::y(), |axis| Vector3::from(axis).normalize());
            motion =
                (velocity != [0.0; 3] || spin != 0.0).then_some((Vector3::from(velocity), axis * spin.to_radians()));
            let cube = || add_mesh(graph, SurfaceData::make_cube(Matrix4::new_nonuniform_scaling(&size.into())));
            let shape = ColliderShape::cuboid(size[0] / 2.0, size[1] / 2.0, size[2] / 2.0);
            (matches!(is, Role::Solid | Role::OneWay).then_some(shape), (seen && is != Role::Water).then(cube))
        }
        Solid::Mesh { ref vertices, ref triangles } => {
            let mesh = add_mesh(graph, mesh_data(vertices, triangles));
            (Some(ColliderShape::trimesh(vec![GeometrySource(mesh)])), Some(mesh))
        }
    };
    let collider = shape.map(|shape| ColliderBuilder::new(BaseBuilder::new()).with_shape(shape).build(graph));
    let base = add_scripts(BaseBuilder::new(), solid)
        .with_name("Solid")
        .with_local_transform(transform.build())
        .with_child(collider.unwrap_or_default())
        .with_child(mesh.unwrap_or_default());
    let kind = if motion.is_some() { RigidBodyType::KinematicVelocityBased } else { RigidBodyType::Static };
    let body = RigidBodyBuilder::new(base).with_body_type(kind).with_can_sleep(motion.is_none()).build(graph);
    motion.map(|(velocity, spin)| Mover { body, velocity, spin })
}
