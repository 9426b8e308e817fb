//! Loads GLB files without losing their fine motion.
//!
//! Fyrox drops rotation keys that are within 0.017 of a line. That costs 2° a joint, which makes planted feet skate
//! and stops the breathing. It normalises what it samples, so it is handed longer quaternions than the file has.

use fyrox::{
    asset::{
        io::{ResourceIo, ResourceIoFuture},
        loader::{BoxedImportOptionsLoaderFuture, BoxedLoaderFuture, ResourceLoader},
        manager::ResourceManager,
        options::BaseImportOptions,
    },
    core::{io::FileError, uuid::Uuid},
    resource::gltf::GltfLoader,
};
use gltf::{
    accessor::DataType,
    animation::{Interpolation, Property},
    Glb, Gltf,
};
use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
    sync::Arc,
};

const QUATERNION_LENGTH: f32 = 16.0;
/// The bytes of a GLB's header, and of those of its two chunks.
const HEADERS: usize = 12 + 8 + 8;

pub(super) fn install(resources: &ResourceManager) {
    let inner = GltfLoader { resource_manager: resources.clone(), default_import_options: Default::default() };
    let loaders = resources.state().loaders.clone();
    loaders.lock().try_replace::<GltfLoader, _>(Loader(inner));
}

/// None if it is no whole GLB, which the engine then reports.
fn lengthen_rotations(file: &mut [u8]) -> Option<()> {
    let document = Gltf::from_slice(file).ok()?.document;
    let start = HEADERS + Glb::from_slice(file).ok()?.json.len();
    let channels = document.animations().flat_map(|clip| clip.channels());
    for sampler in channels.filter(|it| it.target().property() == Property::Rotation).map(|it| it.sampler()) {
        let keys = sampler.output();
        let is_plain = sampler.interpolation() != Interpolation::CubicSpline
            && keys.data_type() == DataType::F32
            && keys.sparse().is_none();
        let is_inside = |view: &gltf::buffer::View| matches!(view.buffer().source(), gltf::buffer::Source::Bin);
        let Some(view) = keys.view().filter(|view| is_plain && is_inside(view)) else { continue };
        let bytes = file.get_mut(start..)?.get_mut(view.offset()..)?.get_mut(keys.offset()..)?;
        for key in bytes.as_chunks_mut::<16>().0.iter_mut().take(keys.count()) {
            let parts = key.as_chunks_mut::<4>().0;
            // Clips may share their keys, and some models have them long already.
            if parts.iter().map(|part| f32::from_le_bytes(*part).powi(2)).sum::<f32>() < 2.0 {
                for part in parts {
                    *part = (f32::from_le_bytes(*part) * QUATERNION_LENGTH).to_le_bytes();
                }
            }
        }
    }
    Some(())
}

struct Loader(GltfLoader);

impl ResourceLoader for Loader {
    fn extensions(&self) -> &[&str] {
        self.0.extensions()
    }

    fn data_type_uuid(&self) -> Uuid {
        self.0.data_type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        self.0.load(path, Arc::new(Lengthening(io)))
    }

    fn try_load_import_settings(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedImportOptionsLoaderFuture {
        self.0.try_load_import_settings(path, io)
    }

    fn default_import_options(&self) -> Option<Box<dyn BaseImportOptions>> {
        ResourceLoader::default_import_options(&self.0)
    }
}

/// The files as the engine's loader is shown them.
struct Lengthening(Arc<dyn ResourceIo>);

type Pending<'a, T> = ResourceIoFuture<'a, Result<T, FileError>>;

impl ResourceIo for Lengthening {
    fn load_file<'a>(&'a self, path: &'a Path) -> Pending<'a, Vec<u8>> {
        Box::pin(async move {
            let mut file = self.0.load_file(path).await?;
            if file.starts_with(b"glTF") {
                lengthen_rotations(&mut file);
            }
            Ok(file)
        })
    }

    fn can_write(&self) -> bool {
        self.0.can_write()
    }

    fn can_read_directories(&self) -> bool {
        self.0.can_read_directories()
    }

    fn walk_directory<'a>(
        &'a self,
        path: &'a Path,
        max_depth: usize,
    ) -> Pending<'a, Box<dyn Iterator<Item = PathBuf> + Send>> {
        self.0.walk_directory(path, max_depth)
    }

    fn write_file<'a>(&'a self, path: &'a Path, data: Vec<u8>) -> Pending<'a, ()> {
        self.0.write_file(path, data)
    }

    fn write_file_sync(&self, path: &Path, data: &[u8]) -> Result<(), FileError> {
        self.0.write_file_sync(path, data)
    }

    fn create_dir_all_sync(&self, path: &Path) -> Result<(), FileError> {
        self.0.create_dir_all_sync(path)
    }

    fn move_file<'a>(&'a self, source: &'a Path, dest: &'a Path) -> Pending<'a, ()> {
        self.0.move_file(source, dest)
    }

    fn delete_file<'a>(&'a self, path: &'a Path) -> Pending<'a, ()> {
        self.0.delete_file(path)
    }

    fn delete_file_sync(&self, path: &Path) -> Result<(), FileError> {
        self.0.delete_file_sync(path)
    }

    fn copy_file<'a>(&'a self, source: &'a Path, dest: &'a Path) -> Pending<'a, ()> {
        self.0.copy_file(source, dest)
    }

    fn is_valid_file_name(&self, name: &OsStr) -> bool {
        self.0.is_valid_file_name(name)
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        self.0.exists(path)
    }

    fn exists_sync(&self, path: &Path) -> bool {
        self.0.exists_sync(path)
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        self.0.is_file(path)
    }

    fn is_dir<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        self.0.is_dir(path)
    }
}
