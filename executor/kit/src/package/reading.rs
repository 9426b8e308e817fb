//! Notes each file that the engine reads. A model's buffers and an asset's options are no resources of their own.

use fyrox::{
    asset::io::{FileReader, FsResourceIo, ResourceIo, ResourceIoFuture},
    core::{io::FileError, parking_lot::Mutex},
};
use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

type Later<'a, T> = ResourceIoFuture<'a, Result<T, FileError>>;

#[derive(Default)]
pub struct Reading(Mutex<Vec<PathBuf>>);

impl Reading {
    pub fn files(&self) -> Vec<PathBuf> {
        self.0.lock().clone()
    }
}

impl ResourceIo for Reading {
    fn load_file<'a>(&'a self, path: &'a Path) -> Later<'a, Vec<u8>> {
        self.0.lock().push(path.to_owned());
        FsResourceIo.load_file(path)
    }

    fn file_reader<'a>(&'a self, path: &'a Path) -> Later<'a, Box<dyn FileReader>> {
        self.0.lock().push(path.to_owned());
        FsResourceIo.file_reader(path)
    }

    fn can_write(&self) -> bool {
        FsResourceIo.can_write()
    }

    fn can_read_directories(&self) -> bool {
        FsResourceIo.can_read_directories()
    }

    fn write_file<'a>(&'a self, path: &'a Path, data: Vec<u8>) -> Later<'a, ()> {
        FsResourceIo.write_file(path, data)
    }

    fn write_file_sync(&self, path: &Path, data: &[u8]) -> Result<(), FileError> {
        FsResourceIo.write_file_sync(path, data)
    }

    fn create_dir_all_sync(&self, path: &Path) -> Result<(), FileError> {
        FsResourceIo.create_dir_all_sync(path)
    }

    fn move_file<'a>(&'a self, source: &'a Path, target: &'a Path) -> Later<'a, ()> {
        FsResourceIo.move_file(source, target)
    }

    fn delete_file<'a>(&'a self, path: &'a Path) -> Later<'a, ()> {
        FsResourceIo.delete_file(path)
    }

    fn delete_file_sync(&self, path: &Path) -> Result<(), FileError> {
        FsResourceIo.delete_file_sync(path)
    }

    fn copy_file<'a>(&'a self, source: &'a Path, target: &'a Path) -> Later<'a, ()> {
        FsResourceIo.copy_file(source, target)
    }

    fn canonicalize_path<'a>(&'a self, path: &'a Path) -> Result<PathBuf, FileError> {
        FsResourceIo.canonicalize_path(path)
    }

    fn is_valid_file_name(&self, name: &OsStr) -> bool {
        FsResourceIo.is_valid_file_name(name)
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        FsResourceIo.exists(path)
    }

    fn exists_sync(&self, path: &Path) -> bool {
        FsResourceIo.exists_sync(path)
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        FsResourceIo.is_file(path)
    }

    fn is_dir<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        FsResourceIo.is_dir(path)
    }
}
