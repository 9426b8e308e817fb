//! `editor rig`: a user's character as a prefab, and the copy of the model that it uses.

use crate::{
    draft,
    earlier::{self, Earlier},
    outputs, prefab_of, recast, STYLES,
};
use clap::Parser;
use fyrox::{
    core::{log::Log, visitor::Visitor},
    engine::executor::Executor,
    resource::model::ModelResource,
    scene::Scene,
};
use std::{
    env,
    path::{Component, Path, PathBuf},
    process,
};
use surefoot::{
    files::{write_files, FileKind},
    tools::unknown_scripts,
    Assets, Surefoot,
};
use surefoot_rigging::{Character, Import};

const HELP: &str = "The Fyrox editor, with Surefoot's scripts and tools. Run it from the folder that holds data/.

Usage: editor [SCENE]               open the editor, with that scene
       editor rig MODEL --out FILE  make a playable prefab of a humanoid; `editor rig --help` has more";

#[derive(Parser)]
#[command(
    name = "editor rig",
    bin_name = "editor rig",
    about = "Makes a playable prefab of a humanoid. Run it from the folder that holds data/."
)]
struct Arguments {
    /// A glTF, GLB, VRM or FBX file. It is only read
    model: PathBuf,
    /// The rig whose movement, camera and weapons it gets [default: shooter, or that of the prefab it replaces]
    #[arg(long, value_parser = STYLES, ignore_case = true)]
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

/// If the program was started as `editor rig ...` or `editor --help`, does that and exits. Call it first in `main`.
pub fn run_command() {
    match env::args_os().nth(1).unwrap_or_default().to_str() {
        Some("rig") => {
            let outcome = rig(&Arguments::parse_from(env::args_os().skip(1)));
            process::exit(outcome.inspect_err(|cause| eprintln!("error: {cause}")).is_err().into());
        }
        Some("--help" | "-h" | "help") => {
            println!("{HELP}");
            process::exit(0);
        }
        _ => {}
    }
}

/// The prefab's and the model's paths from the project's root.
fn destinations(arguments: &Arguments) -> Result<(PathBuf, PathBuf), String> {
    let (out, project) = (&arguments.out, env::current_dir().map_err(|error| error.to_string())?);
    let whole = project.join(out);
    let prefab =
        whole.strip_prefix(&project).ok().filter(|path| path.components().all(|step| step != Component::ParentDir));
    let prefab = prefab.filter(|path| path.extension().is_some_and(|extension| extension == "rgs"));
    let prefab: PathBuf = prefab
        .ok_or(format!(
            "{}: give a .rgs file in the project's folder, such as data/characters/hero.rgs",
            out.display()
        ))?
        .components()
        .collect();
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

fn import(arguments: &Arguments) -> Result<Character, String> {
    let import = Import::new(&arguments.model).clips(&arguments.clips);
    arguments.overrides.iter().fold(import, Import::overrides).run().map_err(|error| error.to_string())
}

fn text_of(mut scene: Scene) -> Result<String, String> {
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).map_err(|error| error.to_string())?;
    Ok(visitor.save_ascii_to_string())
}

fn rig(arguments: &Arguments) -> Result<(), String> {
    // The engine would make a data folder of its own wherever it is started.
    if !Path::new("data/prefabs").is_dir() {
        return Err("there is no data/prefabs; run this from the root of a project that has the starter files".into());
    }
    let (prefab, model) = destinations(arguments)?;
    Log::set_log_info(false);
    let mut engine = Executor::new(None);
    engine.add_plugin(Surefoot::default());
    let assets = Assets::from(&*engine);
    draft::register(&assets);
    let asked = arguments.style.as_ref().map(|style| style.to_lowercase());
    let style_name = asked.as_deref().unwrap_or(STYLES[0]);
    let style = load_style(&assets, style_name)?;

    // The style's own prefab, and all that it is made of.
    let loaded = assets.resources.state().resources();
    let mut inputs: Vec<_> = loaded.iter().filter_map(|asset| assets.resources.resource_path(asset)).collect();
    let character = import(arguments)?;
    inputs.extend(character.inputs.iter().cloned());
    let warnings = unknown_scripts(None, &assets);
    let is_rig = outputs::is_rig(&prefab, &model, &assets);
    let is_one = |_: &Path| is_rig;
    let rig = FileKind::new("a prefab that `editor rig` made", &is_one);
    outputs::check(&[(rig, &prefab), (outputs::MODEL, &model)], &inputs, arguments.overwrite)?;

    let earlier = (is_rig && !arguments.fresh).then(|| Earlier::load(&assets, &prefab, asked.as_deref()));
    let earlier = earlier.transpose().map_err(|cause| {
        format!("{cause}\nNothing was written. --fresh starts {} anew, and drops what was tuned.", prefab.display())
    })?;
    let (copy, meta) = draft::try_out(&assets, &character.glb, &model)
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

    let (text, meta_file) = (scene.map(text_of).transpose()?, draft::meta_of(&model));
    let mut files =
        vec![(outputs::META, meta_file.as_path(), meta.as_slice()), (outputs::MODEL, &model, &character.glb)];
    files.extend(text.as_ref().map(|text| (rig, prefab.as_path(), text.as_bytes())));
    write_files(&files)?;
    draft::register(&assets);
    println!("{}{note}Wrote", character.report);
    files[1..].iter().rev().for_each(|(_, path, _)| println!("  {}", path.display()));
    Ok(())
}
