use super::{
    inspection::Inspection,
    pen::Pen,
    views::{Replicated, ViewCodec},
};
use crate::state::{Codec, Stateful};
use fyrox::{
    asset::{
        io::ResourceIo,
        loader::{BoxedLoaderFuture, ResourceLoader},
        manager::ResourceManager,
        state::LoadError,
    },
    core::{
        parking_lot::{RwLock, RwLockReadGuard},
        pool::Handle,
        uuid::Uuid,
        TypeUuidProvider,
    },
    fxhash::FxHashMap,
    plugin::PluginRegistrationContext,
    scene::{graph::Graph, node::Node},
    script::{constructor::ScriptConstructorContainer, ScriptTrait},
};
use std::{marker::PhantomData, path::PathBuf, sync::Arc};

/// What is known of one type of script.
#[derive(Clone)]
pub(crate) struct Entry {
    pub name: String,
    pub state: Option<Codec>,
    /// Whether anything that play changes may lie outside its state and its settings.
    pub has_plain_fields: bool,
    pub sharing: Sharing,
    /// Whether its `targets` are wires, and whether it answers those that lead to its node.
    pub is_source: bool,
    pub is_target: bool,
    pub needs: &'static [&'static str],
    /// The fields that players read.
    pub words: &'static [&'static str],
    pub check: Option<fn(&mut Inspection)>,
    pub gizmo: Option<fn(&mut Pen)>,
    pub upgrade: Option<fn(&mut Graph, Handle<Node>)>,
}

/// What becomes of a type of script online.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sharing {
    /// What everyone is sent of it.
    pub view: Option<ViewCodec>,
    pub runs_on_clients: bool,
    /// Its node is played ahead of the server, as a client's own character is.
    pub is_predicted: bool,
    /// Its state is never corrected.
    pub is_local: bool,
}

/// An engine's registered scripts, by their type UUIDs.
///
/// It is kept as a resource loader that loads nothing. The resource manager is all that plugins, scripts and the editor
/// can each reach, and a static would not do: a hot-reloaded library has its own.
#[derive(Clone, Default)]
pub(crate) struct Scripts(Arc<RwLock<FxHashMap<Uuid, Entry>>>);

impl Scripts {
    pub fn of(resources: &ResourceManager) -> Self {
        let state = resources.state();
        let mut loaders = state.loaders.lock();
        if loaders.find::<Self>().is_none() {
            loaders.set(Self::default());
        }
        loaders.find::<Self>().cloned().unwrap_or_default()
    }

    pub fn read(&self) -> RwLockReadGuard<'_, FxHashMap<Uuid, Entry>> {
        self.0.read_recursive()
    }
}

impl ResourceLoader for Scripts {
    fn extensions(&self) -> &[&str] {
        &[]
    }

    fn data_type_uuid(&self) -> Uuid {
        Uuid::nil()
    }

    fn load(&self, _path: PathBuf, _io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        Box::pin(async { Err(LoadError::new("it is no resource")) })
    }
}

/// Adds scripts to the engine and to the kit. Make one in your plugin's `register`.
pub struct Registry<'a> {
    constructors: &'a ScriptConstructorContainer,
    scripts: Scripts,
}

impl<'a> Registry<'a> {
    pub fn new(context: &PluginRegistrationContext<'a>) -> Self {
        Self {
            constructors: &context.serialization_context.script_constructors,
            scripts: Scripts::of(context.resource_manager),
        }
    }

    /// Adds a script under the name that the editor lists. The scene check then holds its numbers to their ranges, and
    /// looks for handles and assets that are gone.
    pub fn add<T: ScriptTrait + Default + TypeUuidProvider>(&self, name: &str) -> Registration<'_, T> {
        self.constructors.add::<T>(name);
        let entry = Entry {
            name: name.to_owned(),
            state: None,
            has_plain_fields: true,
            sharing: Sharing::default(),
            is_source: false,
            is_target: false,
            needs: &[],
            words: &[],
            check: None,
            gizmo: None,
            upgrade: None,
        };
        self.scripts.0.write().insert(T::type_uuid(), entry);
        Registration { scripts: &self.scripts, script: PhantomData }
    }
}

/// A script that has been added, and may be given more.
pub struct Registration<'a, T> {
    scripts: &'a Scripts,
    script: PhantomData<T>,
}

impl<T: TypeUuidProvider> Registration<'_, T> {
    fn change(self, change: impl FnOnce(&mut Entry)) -> Self {
        if let Some(entry) = self.scripts.0.write().get_mut(&T::type_uuid()) {
            change(entry);
        }
        self
    }

    /// Puts its declared state in saves and snapshots, and online. A snapshot then keeps nothing else of it.
    ///
    /// Online, the server runs the script and clients are sent its state. On a player, that player's client predicts it.
    pub fn state(self) -> Self
    where
        T: Stateful,
    {
        self.change(|entry| {
            (entry.state, entry.sharing.view) = (Some(Codec::of::<T>()), Some(ViewCodec::of_state::<T>()))
        })
    }

    /// Sends other players its [`Replicated::View`] in place of its state. Call it after `state`.
    pub fn view(self) -> Self
    where
        T: Replicated,
    {
        self.change(|entry| entry.sharing.view = Some(ViewCodec::of::<T>()))
    }

    /// Sends its state to nobody but a client that predicts it, as suits an enemy's mind. Call it after `state`.
    pub fn private(self) -> Self {
        self.change(|entry| entry.sharing.view = None)
    }

    /// Names the fields that players read, such as "prompt" or "lines.text", so that the check lists any that a
    /// language lacks.
    pub fn words(self, fields: &'static [&'static str]) -> Self {
        self.change(|entry| entry.words = fields)
    }

    /// Has clients run its stages of play too. Ask `Tick::has_authority` before it changes the game.
    pub fn runs_on_clients(self) -> Self {
        self.change(|entry| entry.sharing.runs_on_clients = true)
    }

    /// Has each machine run it for itself, with a state of its own. Call it after `state`.
    pub fn local(self) -> Self {
        self.private().runs_on_clients().change(|entry| entry.sharing.is_local = true)
    }

    /// Has clients play it in step with their own characters, as suits what those stand on. It must place its node
    /// from its state alone.
    pub fn predicted(self) -> Self {
        self.runs_on_clients().change(|entry| entry.sharing.is_predicted = true)
    }

    /// Says that play changes nothing in it but its declared state and its settings, so that saves can
    /// skip its other `Visit` fields. It is worth it for a script that a crowd has.
    pub fn no_plain_fields(self) -> Self {
        self.change(|entry| entry.has_plain_fields = false)
    }

    /// Says that its field `targets` lists the nodes that it gives to `Tick::set_wires`. The editor then draws those
    /// wires, and the check follows them.
    pub fn source(self) -> Self {
        self.change(|entry| entry.is_source = true)
    }

    /// Says that it answers `Tick::wire`. A wired node with no such script is disabled while its wire is off.
    pub fn target(self) -> Self {
        self.change(|entry| entry.is_target = true)
    }

    /// Has the scene check ask for these scripts on its node.
    pub fn needs(self, scripts: &'static [&'static str]) -> Self {
        self.change(|entry| entry.needs = scripts)
    }

    /// Gives the scene check a rule for it.
    pub fn check(self, rule: fn(&mut Inspection)) -> Self {
        self.change(|entry| entry.check = Some(rule))
    }

    /// Draws its settings in the editor while its node is selected.
    pub fn gizmo(self, draw: fn(&mut Pen)) -> Self {
        self.change(|entry| entry.gizmo = Some(draw))
    }

    /// Is called for each node that has it, as a scene, a prefab or a saved game loads. It is where the value of a
    /// [`Former`](crate::state::Former) setting is moved to its new place.
    pub fn upgrade(self, upgrade: fn(&mut Graph, Handle<Node>)) -> Self {
        self.change(|entry| entry.upgrade = Some(upgrade))
    }
}
