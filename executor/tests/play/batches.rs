//! Merged scenery and shadows: the same triangles in fewer draw calls, whatever scripts do to the scene.

use crate::harness::*;
use fyrox::{
    core::algebra::Matrix4,
    material::{Material, MaterialResource},
    renderer::{
        bundle::{RenderDataBundleStorage, RenderDataBundleStorageOptions},
        cache::DynamicSurfaceCache,
        observer::ObserverPosition,
    },
    scene::{
        collider::BitMask,
        mesh::{
            buffer::{VertexAttributeUsage as Usage, VertexReadTrait},
            Mesh,
        },
    },
};
use std::collections::BTreeMap;
use surefoot::batching::{begin_frame, end_frame};

/// For each material, or for all in a shadow pass: the corners, and the sums of their places and of their normals.
type Picture = BTreeMap<u64, (usize, [fyrox::core::algebra::Vector3<f64>; 2])>;

/// The draw calls of a pass that sees everything, and what they draw.
fn draw(graph: &Graph, pass: &str) -> (usize, Picture) {
    let projection_matrix = Matrix4::new_orthographic(-2e3, 2e3, -2e3, 2e3, -2e3, 2e3);
    let observer =
        ObserverPosition { projection_matrix, view_matrix: Matrix4::identity(), z_far: 2e3, ..Default::default() };
    let (options, cache) =
        (RenderDataBundleStorageOptions { collect_lights: false }, &mut DynamicSurfaceCache::default());
    let all = RenderDataBundleStorage::from_graph(graph, BitMask::all(), 0.0, &observer, pass.into(), options, cache);
    let (mut calls, mut picture) = (0, Picture::new());
    for bundle in &all.bundles {
        let (data, key) = (bundle.data.data_ref(), if pass == "GBuffer" { bundle.material.key() } else { 0 });
        // A terrain makes new materials for each pass.
        for instance in bundle.instances.iter().filter(|it| !graph[it.node_handle].is_terrain()) {
            calls += 1;
            let bone = instance.bone_matrices.last().unwrap_or(&instance.world_transform);
            for vertex in
                data.geometry_buffer.iter().flat_map(|it| it.0).filter_map(|at| data.vertex_buffer.get(at as usize))
            {
                let (count, [places, normals]) = picture.entry(key).or_default();
                let [place, normal] =
                    [Usage::Position, Usage::Normal].map(|it| vertex.read_3_f32(it).unwrap_or_default());
                *count += 1;
                *places += (bone * place.push(1.0)).xyz().cast();
                *normals += bone.transform_vector(&normal).try_normalize(0.0).unwrap_or_default().cast();
            }
        }
    }
    (calls, picture)
}

/// Returns the draw calls of the main pass and a shadow pass together, before and after.
fn compare(play: &mut Play) -> [usize; 2] {
    let mut calls = [0; 2];
    for pass in ["GBuffer", "DirectionalShadow"] {
        let plain = draw(play.graph(), pass);
        begin_frame(play.simulation().scene());
        let merged = draw(play.graph(), pass);
        end_frame(play.simulation().scene());
        assert_eq!(draw(play.graph(), pass).0, plain.0, "the scene is left as it was");
        assert!(plain.1.keys().eq(merged.1.keys()), "{pass}");
        for ((count, sums), (other_count, others)) in plain.1.values().zip(merged.1.values()) {
            let is_alike = sums.iter().zip(others).all(|(a, b)| (a - b).norm() < 1e-4 * *count as f64);
            assert!(count == other_count && is_alike, "{pass}: {count} {sums:?}, {other_count} {others:?}");
        }
        calls = [calls[0] + plain.0, calls[1] + merged.0];
    }
    calls
}

#[test]
fn each_level_draws_the_same_in_far_fewer_calls() {
    for level in ["playground", "holdout", "valley", "ruins", "keep", "title"] {
        let mut play = Play::level(level);
        compare(&mut play);
        play.after(2.0);
        let [plain, merged] = compare(&mut play);
        assert!(merged < plain * 6 / 10 && merged < 400, "{level}: {plain} became {merged}");
    }
}

#[test]
fn scenery_that_a_script_changes_is_drawn_as_it_then_is() {
    let (mut play, mut random) = (Play::level("range"), ChaCha8Rng::seed_from_u64(1));
    compare(&mut play);
    for change in 0..12 {
        let (player, graph) = (play.player(), play.graph());
        let own: Vec<_> = graph.traverse_handle_iter(player).collect();
        let meshes = graph.pair_iter().filter(|(at, it)| it.cast::<Mesh>().is_some() && !own.contains(at));
        let meshes: Vec<_> = meshes.map(|(mesh, _)| mesh).collect();
        let mesh = meshes[random.gen_range(0..meshes.len())];
        match change % 6 {
            0 => _ = graph[mesh].local_transform_mut().offset(Vec3::y() * 9.0),
            1 => _ = graph[mesh].set_visibility(false),
            2 => graph.remove_node(mesh),
            3 => _ = graph[mesh].set_cast_shadows(false),
            4 => _ = graph.copy_node_inplace(mesh, &mut |_, _| true),
            _ => graph[mesh].as_mesh_mut().surfaces_mut()[0]
                .set_material(MaterialResource::new_embedded(Material::standard())),
        }
        play.tick();
        compare(&mut play);
    }
}

#[test]
fn drawing_frames_changes_no_save() {
    let save = |draws: bool| {
        let mut play = Play::level("valley");
        for _ in 0..30 {
            play.hold(AHEAD, &[]).tick();
            if draws {
                begin_frame(play.simulation().scene());
            }
        }
        play.tick();
        let (save, assets) = (play.simulation().save().unwrap(), play.assets());
        let mut scene = save.open(&assets).unwrap();
        scene.graph.update_hierarchical_data();
        let meshes = scene.graph.linear_iter().filter(|node| node.cast::<Mesh>().is_some());
        Vec::from_iter(meshes.map(|it| (it.name_owned(), it.cast_shadows(), *it.render_mask)))
    };
    assert_eq!(save(true), save(false));
}
