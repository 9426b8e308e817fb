//! Makes a game project that depends on the kit: `./dev new`.

mod arguments;
mod folder;
mod git;
mod kit;
mod names;
mod project;
mod source;
mod text;

use arguments::{Arguments, USAGE};
use kit::Kit;
use names::Names;
use source::Source;
use std::{
    env, io,
    path::Path,
    process::{Command, ExitCode},
};

type Result<T = ()> = std::result::Result<T, String>;

/// Puts a file's name before an error.
fn about(path: &Path) -> impl Fn(io::Error) -> String + '_ {
    move |error| format!("{}: {error}", path.display())
}

fn main() -> ExitCode {
    if env::args_os().skip(1).any(|argument| argument == "--help" || argument == "-h") {
        println!("{USAGE}");
        return ExitCode::SUCCESS;
    }
    match Arguments::parse(env::args_os().skip(1)).and_then(|arguments| make(&arguments)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("error: {cause}");
            ExitCode::FAILURE
        }
    }
}

fn make(arguments: &Arguments) -> Result {
    let folder = folder::require_free(&arguments.folder)?;
    let folder_name = folder.file_name().unwrap_or_default().to_string_lossy();
    let title = arguments.title.as_deref().unwrap_or(&folder_name);
    let kit = Kit::open()?;
    let source = match &arguments.crates {
        Some(crates) => Source::from_crates(&kit, crates)?,
        None => Source::from_git(&kit, arguments.kit.as_deref())?,
    };
    let names = Names::choose(title, &folder_name, &kit.packages());
    folder::write(&folder, &project::files(&kit, &source, &names, title)?)?;

    git::start_repository(&folder);
    if let Err(cause) = update_lock_file(&folder) {
        eprintln!("warning: Cargo could not fetch the kit. If the URL is wrong, mend it in the project's Cargo.toml.");
        eprintln!("{cause}");
    }
    if matches!(source, Source::Git { .. }) && git::has_changes(&kit.root) {
        eprintln!("warning: the kit has changes that are not committed; the project depends on its last commit.");
    }
    let dev = arguments.folder.join("dev");
    println!("Made {} in {}, with the kit from {source}.", names.program(), folder.display());
    println!("Play it with `{} play`. Its README.md has the other commands.", text::shell(&dev.to_string_lossy()));
    Ok(())
}

/// Swaps the kit's own packages for the project's, and keeps the version of every library.
fn update_lock_file(folder: &Path) -> Result {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["update", "--workspace", "--quiet"]).current_dir(folder);
    let output = cargo.output().map_err(|error| format!("Cargo did not start: {error}"))?;
    if output.status.success() {
        Ok(())
    } else {
        Err(String::from_utf8_lossy(&output.stderr).trim().to_owned())
    }
}
