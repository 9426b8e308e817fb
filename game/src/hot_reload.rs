use fyrox::plugin::{dylib::DyLibDynamicPlugin, DynamicPlugin, Plugin};
use std::{
    env::{self, consts},
    path::PathBuf,
    time::{Duration, SystemTime},
};

/// A library younger than this may still be being written.
const SETTLE_TIME: Duration = Duration::from_millis(500);

/// A game library that is reloaded once a rebuild has finished. The engine's own watcher fires as
/// Cargo removes the old file, and then panics. Add it with `add_dynamic_plugin_custom`.
pub struct HotReload {
    library: DyLibDynamicPlugin,
    path: PathBuf,
    loaded: Option<SystemTime>,
}

impl HotReload {
    /// Loads the library of the named `cdylib` package from beside the executable.
    pub fn load(package: &str) -> Result<Self, String> {
        let file = format!("{}{package}{}", consts::DLL_PREFIX, consts::DLL_SUFFIX);
        let path = env::current_exe().map_err(|error| error.to_string())?.with_file_name(file);
        let library = DyLibDynamicPlugin::new(path.clone(), true, false)
            .map_err(|error| format!("{} did not load; build the {package} package first: {error}", path.display()))?;
        let mut plugin = Self { library, path, loaded: None };
        plugin.loaded = plugin.modified();
        Ok(plugin)
    }

    fn modified(&self) -> Option<SystemTime> {
        self.path.metadata().and_then(|file| file.modified()).ok()
    }
}

impl DynamicPlugin for HotReload {
    fn display_name(&self) -> String {
        self.library.display_name()
    }

    fn is_reload_needed_now(&self) -> bool {
        self.modified()
            .is_some_and(|time| Some(time) != self.loaded && time.elapsed().is_ok_and(|age| age >= SETTLE_TIME))
    }

    fn as_loaded_ref(&self) -> &dyn Plugin {
        self.library.as_loaded_ref()
    }

    fn as_loaded_mut(&mut self) -> &mut dyn Plugin {
        self.library.as_loaded_mut()
    }

    fn is_loaded(&self) -> bool {
        self.library.is_loaded()
    }

    fn reload(
        &mut self,
        fill_and_register: &mut dyn FnMut(&mut dyn Plugin) -> Result<(), String>,
    ) -> Result<(), String> {
        self.loaded = self.modified();
        self.library.reload(fill_and_register)
    }
}
