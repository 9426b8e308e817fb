//! `editor level`: a 3D file as a playable scene.
//!
//! It writes three files. The model holds the meshes, and the prefab all that the file places. The scene is the user's: it
//! has an instance of that prefab, and is written only once, so the engine's inheritance keeps what is edited in it.

mod earlier;
mod edits;
mod first_scene;
mod nodes;
mod objects;
mod properties;
mod seal;
mod solids;

use crate::{draft, outputs, Result};
use clap::Parser;
use earlier::Earlier;
use fyrox::{
    asset::untyped::ResourceKind,
    graph::NodeMapping,
    resource::model::{Model, ModelResource},
};
use std::path::{Path, PathBuf};
use surefoot::{
    files::{write_files, FileKind},
    tools::{check_scene, Lookup, IMPORTED_LEVEL},
    Assets,
};
use surefoot_rigging::Level;

const PREFAB: FileKind =
    FileKind::new("a prefab that `editor level` made", &|file| outputs::holds(file, IMPORTED_LEVEL));
/// Of more warnings than this, the rest are only counted.
const MAX_WARNINGS: usize = 30;

#[derive(Parser)]
#[command(
    name = "editor level",
    bin_name = "editor level",
    about = "Makes a playable level of a 3D file. Run it again to take the file's changes: the scene keeps your edits."
)]
pub struct Arguments {
    /// A glTF, GLB or FBX file. It is only read
    file: PathBuf,
    /// The .rgs file to write, in the project's folder
    #[arg(long, value_name = "SCENE")]
    out: PathBuf,
    /// The player: a rig's name, or a prefab's path [default: shooter]
    #[arg(long, value_name = "NAME")]
    rig: Option<String>,
    /// Make a solid prefab, with no player. It is the default for a file in a folder named prefabs
    #[arg(long, conflicts_with = "rig")]
    piece: bool,
    /// Replace the imported prefab even if edits would be lost, or it was made from quite another file
    #[arg(long)]
    overwrite: bool,
}

struct Files {
    scene: PathBuf,
    prefab: PathBuf,
    model: PathBuf,
}

impl Files {
    fn of(out: &Path) -> Result<Self> {
        let scene = outputs::scene_in_project(out, "data/scenes/castle.rgs")?;
        // The engine finds assets only under data/.
        let prefab = match scene.starts_with("data") {
            true => scene.with_file_name("imported").join(scene.file_name().unwrap_or_default()),
            false => Path::new("data/imported").join(&scene),
        };
        Ok(Self { model: prefab.with_extension("glb"), prefab, scene })
    }
}

pub fn run(arguments: &Arguments, assets: &Assets) -> Result {
    let files = Files::of(&arguments.out)?;
    let prefab_id = outputs::id_in(&draft::meta_of(&files.prefab));
    let is_own = |file: &Path| prefab_id.as_ref().is_some_and(|id| outputs::holds(file, id));
    let scene_kind = FileKind::new("a scene that `editor level` made", &is_own);
    let kinds = [(scene_kind, &*files.scene), (PREFAB, &files.prefab), (outputs::MODEL, &files.model)];
    outputs::check(&kinds, std::slice::from_ref(&arguments.file), true)?;
    let lookup = Lookup { assets, node_named: &|_| None };
    let rig = lookup.asset::<Model>(arguments.rig.as_deref().unwrap_or("shooter"), "prefabs", "rgs");
    let rig = rig.and_then(first_scene::require_rig).map_err(|cause| format!("--rig: {cause}"));
    if arguments.rig.is_some() {
        rig.as_ref()?;
    }
    let is_among_prefabs = files.scene.components().any(|it| it.as_os_str() == "prefabs") && arguments.rig.is_none();

    let level = Level::read(&arguments.file).map_err(|error| error.to_string())?;
    let earlier = Earlier::load(assets, &files.prefab, &files.scene, arguments.overwrite)
        .map_err(|cause| format!("{cause}\nNothing was written."))?;
    let (library, model_meta) = draft::try_out(assets, &level.glb, &files.model)
        .map_err(|error| format!("{}: the engine cannot load it ({error})", arguments.file.display()))?;
    let is_piece = earlier.is_piece().unwrap_or(arguments.piece || is_among_prefabs);
    let name = files.scene.file_stem().unwrap_or_default().to_string_lossy();
    let mut built = objects::build(&level, &library, assets, &name)?;
    let (source, has_floor) = (earlier::mark_of(&arguments.file), level.start.is_some() || built.start.is_some());
    if !arguments.overwrite && earlier.is_another_level(source, &built.scene.graph) {
        let cure = "give --out another name, or --overwrite to replace it";
        return Err(format!(
            "{}: it was made from another file, which has other objects; {cure}",
            files.scene.display()
        ));
    }
    let is_level = !is_piece && first_scene::furnish(&mut built, &level, earlier.kept_start());
    let remade = Vec::from_iter(earlier.edited_and_remade(&built.scene.graph)).join(", ");
    if !arguments.overwrite && !remade.is_empty() {
        return Err(format!(
            "{}: its edits to {remade} would be lost, as the file now gives that another parent, prefab or kind of node; \
             undo that in the file, or give --overwrite to drop them\nNothing was written.",
            files.scene.display()
        ));
    }
    let mut warnings = std::mem::take(&mut built.warnings);
    warnings.extend(check_scene(&built.scene.graph, built.scene.graph.get_root(), assets));
    let (mut prefab, mut notes) = (earlier.renumber(built.scene, source, &mut warnings), built.notes);
    let prefab_text = seal::text_of(&mut prefab)?;

    let metadata = draft::metadata_of(&files.prefab);
    let prefab_meta = draft::bytes_of(&metadata).map_err(|error| error.to_string())?;
    let prefab = ModelResource::new_ok(
        metadata.resource_id,
        ResourceKind::External,
        Model::new(NodeMapping::UseHandles, prefab),
    );
    let scene = match (earlier.has_scene(), is_piece) {
        (true, _) => {
            notes.push(format!("{} is left as it is, with your edits.", files.scene.display()));
            warnings.extend(rig.ok().filter(|_| arguments.rig.is_some()).and_then(|rig| earlier.other_rig(&rig)));
            warnings.extend(earlier.other_kind(arguments.piece, has_floor));
            None
        }
        (false, true) => Some(first_scene::piece(&prefab, &name)),
        (false, false) => {
            Some(first_scene::playable(&prefab, &rig?, (!is_level).then_some(&level), &lookup, &mut notes)?)
        }
    };
    let scene_text = scene.map(|mut scene| draft::text_of(&mut scene)).transpose()?;

    let metas = [&files.model, &files.prefab].map(|file| draft::meta_of(file));
    let mut all = vec![
        (outputs::META, metas[0].as_path(), model_meta.as_slice()),
        (outputs::META, &metas[1], &prefab_meta),
        (outputs::MODEL, &files.model, &level.glb),
        (PREFAB, &files.prefab, prefab_text.as_bytes()),
    ];
    all.extend(scene_text.as_ref().map(|text| (scene_kind, files.scene.as_path(), text.as_bytes())));
    write_files(&all)?;
    draft::register(assets);
    print!("{}", level.report);
    notes.iter().for_each(|note| println!("{note}"));
    warnings.iter().take(MAX_WARNINGS).for_each(|warning| println!("warning: {warning}"));
    if warnings.len() > MAX_WARNINGS {
        println!("warning: and {} more", warnings.len() - MAX_WARNINGS);
    }
    println!("Wrote");
    all[2..].iter().rev().for_each(|(_, path, _)| println!("  {}", path.display()));
    Ok(())
}
