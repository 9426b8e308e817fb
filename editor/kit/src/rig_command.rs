//! `editor rig`: a user's character as a prefab, and the copy of the model that it uses.

use crate::{prefab_of, recast, STYLES};
use clap::Parser;
use fyrox::{
    core::{futures::executor::block_on, log::Log, visitor::Visitor},
    engine::executor::Executor,
    resource::model::{Model, ModelResource},
};
use std::{
    env, fs,
    io::Write,
    path::{Component, Path, PathBuf},
    process,
};
use surefoot::{tools::unknown_scripts, Assets, Surefoot};

#[derive(Parser)]
#[command(
    name = "editor rig",
    bin_name = "editor rig",
    about = "Makes a playable prefab of an animated humanoid. Run it from the folder that holds data/."
)]
struct Arguments {
    /// A glTF, GLB or FBX file. It is only read
    model: PathBuf,
    /// The rig whose movement, camera and weapons it gets
    #[arg(long, default_value = "shooter", value_parser = STYLES, ignore_case = true)]
    style: String,
    /// The .rgs file to write, in the project's folder
    #[arg(long, value_name = "PREFAB")]
    out: PathBuf,
    /// A TOML file that corrects the guesses
    #[arg(long, value_name = "FILE")]
    overrides: Option<PathBuf>,
    /// Replace the files of an earlier run
    #[arg(long)]
    overwrite: bool,
}

/// If the program was started as `editor rig ...`, does that and exits. Call it first in `main`.
pub fn run_command() {
    if env::args_os().nth(1).is_some_and(|command| command == "rig") {
        let outcome = rig(&Arguments::parse_from(env::args_os().skip(1)));
        process::exit(outcome.inspect_err(|cause| eprintln!("error: {cause}")).is_err().into());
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
    if model.canonicalize().is_ok_and(|model| arguments.model.canonicalize().is_ok_and(|own| own == model)) {
        return Err(format!(
            "{}: the rig's copy of the model would replace it; give --out another name",
            model.display()
        ));
    }
    if let Some(path) = [&prefab, &model].into_iter().find(|path| path.exists() && !arguments.overwrite) {
        return Err(format!("{}: it exists; choose another name, or give `editor rig` --overwrite", path.display()));
    }
    Ok((prefab, model))
}

/// In one step, so that a running editor never reloads half of it.
fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let written = fs::create_dir_all(folder).and_then(|()| {
        let mut draft = tempfile::Builder::new().make_in(folder, |draft| fs::File::create_new(draft))?;
        draft.write_all(bytes)?;
        Ok(draft.persist(path)?)
    });
    written.map(drop).map_err(|error| format!("{}: {error}", path.display()))
}

fn rig(arguments: &Arguments) -> Result<(), String> {
    let style = prefab_of(&arguments.style.to_lowercase());
    if !Path::new(&style).is_file() {
        return Err(format!("there is no {style}; run this from the root of a project that has the starter files"));
    }
    let (prefab, model) = destinations(arguments)?;
    let character = surefoot_rigging::prepare(&arguments.model, arguments.overrides.as_deref())
        .map_err(|error| error.to_string())?;

    Log::set_log_info(false);
    let mut engine = Executor::new(None);
    engine.add_plugin(Surefoot::default());
    let assets = Assets::from(&*engine);
    // The engine warns of each new file as it gives it an id, and there is nothing to mend.
    let register = || {
        Log::set_log_warning(false);
        assets.resources.update_or_load_registry();
        Log::set_log_warning(true);
    };
    let load = |path: &Path| -> Result<ModelResource, String> {
        block_on(assets.resources.request::<Model>(path)).map_err(|error| format!("{}: {error}", path.display()))
    };
    register();
    let style = load(Path::new(&style))?;
    unknown_scripts(None, &assets).iter().for_each(|finding| eprintln!("warning: left out of the new rig: {finding}"));
    write(&model, &character.glb)?;
    register();
    let mut visitor = Visitor::new();
    recast::recast(&style, &load(&model)?, &character)?
        .save("Scene", &mut visitor)
        .map_err(|error| error.to_string())?;
    write(&prefab, visitor.save_ascii_to_string().as_bytes())?;
    register();
    println!("{}Wrote\n  {}\n  {}", character.report, prefab.display(), model.display());
    Ok(())
}
