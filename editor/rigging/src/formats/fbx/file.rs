//! Loads an FBX file, in metres and with Y up.

use crate::error::{Problem, Result};

const MAX_MEMORY: usize = 1 << 30;

pub fn allocator() -> ufbx::AllocatorOpts {
    ufbx::AllocatorOpts { memory_limit: MAX_MEMORY, ..Default::default() }
}

pub fn damaged(error: ufbx::Error) -> Problem {
    Problem::damaged(&*error.description)
}

pub fn index(element: &ufbx::Element) -> usize {
    element.typed_id as usize
}

pub fn load(bytes: &[u8]) -> Result<ufbx::SceneRoot> {
    let options = ufbx::LoadOpts {
        file_format: ufbx::FileFormat::Fbx,
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        inherit_mode_handling: ufbx::InheritModeHandling::HelperNodes,
        use_blender_pbr_material: true,
        generate_missing_normals: true,
        temp_allocator: allocator(),
        result_allocator: allocator(),
        ..Default::default()
    };
    ufbx::load_memory(bytes, options).map_err(damaged)
}
