//! No output replaces an input.

use crate::{Result, Scenario};
use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

/// How the engine's own files begin, as text and as binary.
const ENGINE_FILES: [&[u8; 4]; 2] = [b"FTAX", b"FBAF"];

fn is_same(a: &Path, b: &Path) -> bool {
    let whole =
        |path: &Path| Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?));
    same_file::is_same_file(a, b).unwrap_or_else(|_| whole(a).is_some() && whole(a) == whole(b))
}

/// What a file is, if it is one that `flag` must not replace.
fn worth(file: &Path, flag: &str) -> Option<&'static str> {
    let mut start = [0; 4];
    File::open(file).ok()?.read_exact(&mut start).ok()?;
    let is_in_data = file.canonicalize().ok().zip(Path::new("data").canonicalize().ok());
    if Scenario::load(file).is_ok() {
        (flag != "--record").then_some("a scenario")
    } else if &start == b"SURE" {
        (flag != "--save").then_some("a saved game")
    } else if ENGINE_FILES.contains(&&start) {
        Some("a scene, prefab or layout")
    } else {
        // A trace or timings that an earlier run left there is no asset.
        let is_report = start.starts_with(b"{\"") && file.extension().is_none_or(|it| it != "gltf");
        is_in_data
            .is_some_and(|(file, data)| file.starts_with(data) && !is_report)
            .then_some("one of the game's assets")
    }
}

/// Fails if an output, given with its flag, would replace an input, an asset or another output.
pub fn guard_outputs(outputs: &[(&str, &PathBuf)], inputs: &[PathBuf]) -> Result {
    for (index, &(flag, file)) in outputs.iter().enumerate().filter(|(_, (_, file))| file.is_file() || !file.exists()) {
        let is_input = inputs.iter().any(|input| is_same(input, file)).then_some("an input of this run");
        let is_output =
            outputs[..index].iter().any(|(_, other)| is_same(other, file)).then_some("another output of this run");
        if let Some(what) = is_input.or(is_output).or_else(|| worth(file, flag)) {
            return Err(format!("{}: it is {what}, so nothing was written; give {flag} another file", file.display()));
        }
    }
    Ok(())
}
