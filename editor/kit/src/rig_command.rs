//! `editor rig`: a user's character as a prefab, and the copy of the model that it uses.

use crate::{
    draft,
    earlier::{self, Earlier},
    outputs, prefab_of, recast,
    styles::{clips_of, ENEMIES, STYLES},
};
use clap::Parser;
use fyrox::resource::model::ModelResource;
use std::path::{Path, PathBuf};
use surefoot::{
    files::{write_files, FileKind},
    tools::unknown_scripts,
    Assets,
};
use surefoot_rigging::{Character, Import};

#[derive(Parser)]
#[command(
    name = "editor rig",
    bin_name = "editor rig",
    about = "Makes a player or an enemy of a humanoid. Run it from the folder that holds data/."
)]
pub struct Arguments {
    /// A glTF, GLB, VRM or FBX file. It is only read
    model: PathBuf,
    /// The rig or enemy whose movement and weapons it gets [default: shooter, or that of the prefab it replaces]
    #[arg(long, value_parser = [STYLES.as_slice(), &ENEMIES].concat(), ignore_case = true)]
    style: Option<String>,
    /// The .rgs file to write, in the project's folder
    #[arg(long, value_name = "PREFAB")]
    out: PathBuf,
    /// A TOML file that corrects the guesses
    #[arg(long, value_name = "FILE")]
    overrides: Option<PathBuf>,
    /// Files or folders of clips, for this skeleton or any other humanoid
    #[arg(long, value_name = "PATH", num_args = 1..)]
    clips: Vec<PathBuf>,
    /// Replace the files of an earlier run, keeping what was tuned in its prefab
    #[arg(long)]
    overwrite: bool,
    /// With --overwrite, start from the style again and drop what was tuned
    #[arg(long, requires = "overwrite")]
    fresh: bool,
}

/// The prefab's and the model's paths from the project's root.
fn destinations(arguments: &Arguments) -> Result<(PathBuf, PathBuf), String> {
    let prefab = outputs::scene_in_project(&arguments.out, "data/characters/hero.rgs")?;
    // The engine finds assets only under data/.
    let folder = prefab.parent().filter(|folder| folder.starts_with("data")).unwrap_or(Path::new("data/characters"));
    let model = folder.join(format!("{}_model.glb", prefab.file_stem().unwrap_or_default().to_string_lossy()));
    Ok((prefab, model))
}

fn load_style(assets: &Assets, style: &str) -> Result<ModelResource, String> {
    let file = prefab_of(style);
    if !Path::new(&file).is_file() {
        return Err(format!("there is no {file}; run this from the root of a project that has the starter files"));
    }
    draft::load(assets, Path::new(&file)).map_err(|error| format!("{file}: {error}"))
}

fn import(arguments: &Arguments, style: &str) -> Result<Character, String> {
    let import =
        clips_of(style).into_iter().fold(Import::new(&arguments.model).clips(&arguments.clips), Import::mannequin);
    arguments.overrides.iter().fold(import, Import::overrides).run().map_err(|error| error.to_string())
}

pub fn run(arguments: &Arguments, assets: &Assets) -> Result<(), String> {
    let (prefab, model) = destinations(arguments)?;
    let asked = arguments.style.as_ref().map(|style| style.to_lowercase());
    let style_name = asked.as_deref().unwrap_or(STYLES[0]);
    let style = load_style(assets, style_name)?;

    // The style's own prefab, and all that it is made of.
    let loaded = assets.resources.state().resources();
    let mut inputs: Vec<_> = loaded.iter().filter_map(|asset| assets.resources.resource_path(asset)).collect();
    let kept_style = || asked.is_none().then(|| earlier::style_in(&prefab)).flatten().filter(|_| !arguments.fresh);
    let clips_style = kept_style().unwrap_or(style_name);
    let character = import(arguments, clips_style)?;
    inputs.extend(character.inputs.iter().cloned());
    let warnings = unknown_scripts(None, assets);
    let is_rig = outputs::is_rig(&prefab, &model, assets);
    let is_one = |_: &Path| is_rig;
    let rig = FileKind::new("a prefab that `editor rig` made", &is_one);
    outputs::check(&[(rig, &prefab), (outputs::MODEL, &model)], &inputs, arguments.overwrite)?;

    let earlier = (is_rig && !arguments.fresh).then(|| Earlier::load(assets, &prefab, asked.as_deref()));
    let earlier = earlier.transpose().map_err(|cause| {
        format!("{cause}\nNothing was written. --fresh starts {} anew, and drops what was tuned.", prefab.display())
    })?;
    let (copy, meta) = draft::try_out(assets, &character.glb, &model)
        .map_err(|error| format!("{}: the engine cannot load it ({error})", arguments.model.display()))?;
    let (scene, note) = match earlier {
        Some(earlier) => earlier.renew(&copy, &character).map_err(|cause| format!("{}: {cause}", prefab.display()))?,
        None => {
            let mut scene = recast::recast(&style, &copy, &character)?;
            earlier::record_style(&mut scene, style_name);
            warnings.iter().for_each(|finding| eprintln!("warning: left out of the new rig: {finding}"));
            (Some(scene), String::new())
        }
    };

    let (text, meta_file) = (scene.map(|mut it| draft::text_of(&mut it)).transpose()?, draft::meta_of(&model));
    let mut files =
        vec![(outputs::META, meta_file.as_path(), meta.as_slice()), (outputs::MODEL, &model, &character.glb)];
    files.extend(text.as_ref().map(|text| (rig, prefab.as_path(), text.as_bytes())));
    write_files(&files)?;
    draft::register(assets);
    println!("{}{note}Wrote", character.report);
    files[1..].iter().rev().for_each(|(_, path, _)| println!("  {}", path.display()));
    Ok(())
}
