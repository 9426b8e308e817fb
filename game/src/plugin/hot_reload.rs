use fyrox::{
    core::log::Log,
    plugin::{dylib::DyLibDynamicPlugin, DynamicPlugin, Plugin},
};
use std::{
    env::{self, consts},
    fs,
    mem::ManuallyDrop,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

/// A library younger than this may still be being written.
const SETTLE_TIME: Duration = Duration::from_millis(500);
/// Long enough to copy a library and load it.
const COPY_TIME: Duration = Duration::from_secs(60);
/// How the names of a library's copies begin.
const COPY_PREFIX: &str = "hot-reload-copy-";

/// A game library that is reloaded once a rebuild has finished. Add it with `add_dynamic_plugin_custom`.
///
/// Unlike the engine's own loader, it keeps the old code when the new does not load, and it never
/// unloads any: the engine holds on to widgets, messages and tasks that point into it.
pub struct HotReload {
    library: ManuallyDrop<DyLibDynamicPlugin>,
    path: PathBuf,
    loaded: Option<SystemTime>,
}

/// A loader hands out the library that it already has for a name, so each copy gets a new one.
fn load_copy(path: &Path) -> Result<ManuallyDrop<DyLibDynamicPlugin>, String> {
    let copy =
        tempfile::Builder::new().prefix(COPY_PREFIX).suffix(consts::DLL_SUFFIX).tempfile_in(path.with_file_name(""));
    let copy = copy.map_err(|error| error.to_string())?.into_temp_path();
    fs::copy(path, &copy).map_err(|error| error.to_string())?;
    DyLibDynamicPlugin::new(PathBuf::from(&copy), false, false).map(ManuallyDrop::new)
}

/// Windows cannot delete a library that is loaded, so a run leaves its copies to the next one.
fn remove_old_copies(folder: &Path) {
    for file in fs::read_dir(folder).into_iter().flatten().flatten() {
        // A young one may be another game's, which is about to load it.
        let created = file.metadata().and_then(|file| file.created().or_else(|_| file.modified()));
        let is_old = created.is_ok_and(|time| time.elapsed().is_ok_and(|age| age >= COPY_TIME));
        if is_old && file.file_name().to_string_lossy().starts_with(COPY_PREFIX) {
            _ = fs::remove_file(file.path());
        }
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

impl HotReload {
    /// Loads the library of the named `cdylib` package from beside the executable.
    pub fn load(package: &str) -> Result<Self, String> {
        let file = format!("{}{package}{}", consts::DLL_PREFIX, consts::DLL_SUFFIX);
        let path = env::current_exe().map_err(|error| error.to_string())?.with_file_name(file);
        remove_old_copies(&path.with_file_name(""));
        let loaded = modified(&path);
        let library = load_copy(&path)
            .map_err(|error| format!("{} did not load; build the {package} package first: {error}", path.display()))?;
        Ok(Self { library, path, loaded })
    }
}

impl DynamicPlugin for HotReload {
    fn display_name(&self) -> String {
        self.path.display().to_string()
    }

    fn is_reload_needed_now(&self) -> bool {
        modified(&self.path)
            .is_some_and(|time| Some(time) != self.loaded && time.elapsed().is_ok_and(|age| age >= SETTLE_TIME))
    }

    fn as_loaded_ref(&self) -> &dyn Plugin {
        self.library.as_loaded_ref()
    }

    fn as_loaded_mut(&mut self) -> &mut dyn Plugin {
        self.library.as_loaded_mut()
    }

    fn is_loaded(&self) -> bool {
        true
    }

    fn reload(
        &mut self,
        fill_and_register: &mut dyn FnMut(&mut dyn Plugin) -> Result<(), String>,
    ) -> Result<(), String> {
        self.loaded = modified(&self.path);
        match load_copy(&self.path) {
            Ok(library) => self.library = library,
            Err(error) => Log::err(format!("{} did not load, so the old code goes on: {error}", self.path.display())),
        }
        fill_and_register(self.library.as_loaded_mut())
    }
}
