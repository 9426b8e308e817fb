//! Gathers the licence notices that a package must carry, from the sources of the libraries in its program.

use serde_json::Value;
use std::{
    collections::{BTreeMap, BTreeSet},
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};
use walkdir::WalkDir;

/// What `gather` gives for the kit's own programs on every platform. A test keeps it up to date.
const KIT_NOTICES: &str = include_str!("../notices/kit.txt");
const KIT_CRATES: [&str; 5] =
    ["surefoot", "surefoot-executor", "surefoot-kinematics", "surefoot-motor", "surefoot-navigation"];
const MIT: &str = include_str!("../notices/MIT.txt");
const OFL: &str = include_str!("../notices/OFL-1.1.txt");
/// For libraries that name a licence and leave its text out. Of a choice, the first here is taken.
const STANDARD_TEXTS: [(&str, &str); 6] = [
    ("MIT", MIT),
    ("Zlib", include_str!("../notices/Zlib.txt")),
    ("BSL-1.0", include_str!("../notices/BSL-1.0.txt")),
    ("BSD-3-Clause", include_str!("../notices/BSD-3-Clause.txt")),
    ("Apache-2.0", include_str!("../notices/Apache-2.0.txt")),
    ("MPL-2.0", include_str!("../notices/MPL-2.0.txt")),
];
/// As the four fonts' own name tables have it.
const LATO: &str = "Copyright (c) 2010-2011 by tyPoland Lukasz Dziedzic (http://www.typoland.com/) \
    with Reserved Font Name \"Lato\".\nLicensed under the SIL Open Font License, Version 1.1.";
const INTRODUCTION: &str =
    "This program is made with the works below; some serve only certain platforms or features.\n\
    Each group of works and copyright notices is followed by the terms that they share.\n\
    A library's source code is at https://crates.io/crates/NAME/VERSION, unless another place is given.\n";

/// The notices of the desktop or browser program of the Cargo workspace in `project`. A folder with no such program
/// is played by the kit's own, and gets the kit's notices.
pub fn notices(project: &Path, is_web: bool) -> Result<String, String> {
    if !project.join("Cargo.toml").is_file() {
        return Ok(KIT_NOTICES.into());
    }
    let targets: &[&str] = if is_web { &["wasm32-unknown-unknown"] } else { &[] };
    let gathered = programs(project, is_web).and_then(|programs| match programs.is_empty() {
        true => Ok(KIT_NOTICES.into()),
        false => gather(project, &programs, targets),
    });
    match gathered {
        // The kit's checkout needs no Cargo. For any other project the kit's notices would leave libraries out.
        Err(_) if project.join("executor/kit/notices/kit.txt").is_file() => Ok(KIT_NOTICES.into()),
        other => other.map_err(|error| format!("cannot gather the libraries' licence notices: {error}")),
    }
}

/// The notices of all that these packages link, for these targets or else this computer.
pub fn gather(project: &Path, packages: &[String], targets: &[&str]) -> Result<String, String> {
    let mut notices = Notices::default();
    notices.add("Surefoot (MIT)", include_str!("../LICENSE"));
    notices.add("The Rust standard library (MIT)", &format!("Copyright (c) The Rust Project Contributors\n\n{MIT}"));
    let mut sources = Sources { project, metadata: None };
    for library in linked(project, packages, targets)? {
        if packages.contains(&library.name) || KIT_CRATES.contains(&library.name.as_str()) {
            continue;
        }
        for text in licence_texts(&library, &sources.folder(&library)?)? {
            notices.add(&library.title(), &text);
        }
        if library.name == "fyrox-ui" {
            notices.add("The Lato fonts, built into fyrox-ui (OFL-1.1)", &format!("{LATO}\n\n{OFL}"));
        }
    }
    Ok(notices.text())
}

fn cargo(project: &Path, arguments: &[&str]) -> Result<String, String> {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    let output = command.args(arguments).arg("--color=never").current_dir(project).output();
    let output = output.map_err(|error| format!("Cargo did not start: {error}"))?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).trim().into());
    }
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

fn metadata(project: &Path, option: &str) -> Result<Value, String> {
    serde_json::from_str(&cargo(project, &["metadata", "--format-version=1", option])?).map_err(|it| it.to_string())
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// The workspace's packages that make the program. They are found by what they are, as a maker may rename them.
fn programs(project: &Path, is_web: bool) -> Result<Vec<String>, String> {
    let metadata = metadata(project, "--no-deps")?;
    let kind = if is_web { "cdylib" } else { "bin" };
    let (direct, others): (Vec<_>, Vec<_>) = items(&metadata["packages"])
        .filter(|package| items(&package["targets"]).any(|target| items(&target["kind"]).any(|it| it == kind)))
        .partition(|package| {
            items(&package["dependencies"]).any(|it| it["name"] == "surefoot-executor" && it["kind"].is_null())
        });
    // A program may also reach the kit through a library of its own.
    let programs = if direct.is_empty() { others } else { direct };
    Ok(programs.iter().filter_map(|package| Some(package["name"].as_str()?.to_owned())).collect())
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Library {
    name: String,
    version: String,
    /// An SPDX expression, or nothing.
    licence: String,
    /// A folder, a Git URL or a registry. There is none for crates.io.
    origin: Option<String>,
}

impl Library {
    /// Reads `LICENCE|NAME vVERSION (ORIGIN)`.
    fn parse(line: &str) -> Option<Self> {
        let (licence, package) = line.trim_end_matches(" (*)").split_once('|')?;
        let mut words = package.splitn(3, ' ');
        let (name, version) = (words.next()?.into(), words.next()?.strip_prefix('v')?.into());
        let origin = words.next().and_then(|it| Some(it.strip_prefix('(')?.strip_suffix(')')?.into()));
        Some(Self { name, version, licence: licence.into(), origin })
    }

    fn title(&self) -> String {
        let licence = if self.licence.is_empty() { String::new() } else { format!(" ({})", self.licence) };
        // The maker's folders and passwords stay out of a package.
        let address = self.origin.as_ref().filter(|it| it.starts_with("https://") && !it.contains('@'));
        let source = address.map(|it| format!(", from {it}")).unwrap_or_default();
        format!("{} {}{licence}{source}", self.name, self.version)
    }
}

/// Unlike `cargo metadata`, the tree follows features, and needs only the sources that the build did.
fn linked(project: &Path, packages: &[String], targets: &[&str]) -> Result<BTreeSet<Library>, String> {
    let mut arguments = vec!["tree", "--edges=normal,no-proc-macro", "--prefix=none", "--format={l}|{p}"];
    arguments.extend(packages.iter().flat_map(|name| ["--package", name]));
    arguments.extend(targets.iter().flat_map(|name| ["--target", name]));
    // Any feature may have been on in the build, if its sources are here.
    let tree = cargo(project, &[&arguments[..], &["--all-features", "--offline"]].concat())
        .or_else(|_| cargo(project, &arguments))?;
    let lines = tree.lines().filter(|line| !line.is_empty());
    lines.map(|line| Library::parse(line).ok_or_else(|| format!("Cargo listed \"{line}\""))).collect()
}

struct Sources<'a> {
    project: &'a Path,
    metadata: Option<Value>,
}

impl Sources<'_> {
    /// `cargo metadata` is asked last, as it downloads what only the editor and the tests use.
    fn folder(&mut self, library: &Library) -> Result<PathBuf, String> {
        let known = match &library.origin {
            Some(origin) => Some(PathBuf::from(origin)).filter(|it| it.is_dir()),
            None => downloaded(library),
        };
        if let Some(folder) = known {
            return Ok(folder);
        }
        if self.metadata.is_none() {
            self.metadata =
                Some(metadata(self.project, "--all-features").or_else(|_| metadata(self.project, "--offline"))?);
        }
        let mut packages = self.metadata.iter().flat_map(|it| items(&it["packages"]));
        let package = packages.find(|it| it["name"] == *library.name && it["version"] == *library.version);
        let folder = package.and_then(|it| Path::new(it["manifest_path"].as_str()?).parent());
        folder.map(Path::to_owned).ok_or_else(|| format!("Cargo has no source for {}", library.title()))
    }
}

fn downloaded(library: &Library) -> Option<PathBuf> {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")))?;
    let name = format!("{}-{}", library.name, library.version);
    let registries = fs::read_dir(home.join("registry/src")).ok()?.flatten();
    registries.map(|it| it.path().join(&name)).find(|it| it.join("Cargo.toml").is_file())
}

fn read(file: &Path) -> Result<String, String> {
    let bytes = fs::read(file).map_err(|error| format!("{}: {error}", file.display()))?;
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').into())
}

/// The strings that a manifest gives a key.
fn manifest_strings<'a>(manifest: &'a str, key: &str) -> Vec<&'a str> {
    let Some((_, rest)) = manifest.split_once(&format!("\n{key} = ")) else { return Vec::new() };
    let value = rest.split(if rest.starts_with('[') { ']' } else { '\n' }).next().unwrap_or_default();
    value.split('"').skip(1).step_by(2).collect()
}

/// Takes in those of bundled code and data too, but not of what is never linked.
fn licence_files(folder: &Path, max_depth: usize) -> Result<Vec<PathBuf>, String> {
    const UNLINKED: [&str; 6] = ["benches", "doc", "docs", "examples", "target", "tests"];
    const NAMES: [&str; 7] = ["licence", "license", "copying", "copyright", "notice", "thirdpartynotice", "ofl."];
    const CODE: [&str; 7] = ["rs", "c", "h", "py", "sh", "toml", "a"];
    let walk = WalkDir::new(folder).min_depth(1).max_depth(max_depth).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|it| {
        let name = it.file_name().to_string_lossy();
        !name.starts_with('.') && !UNLINKED.contains(&&*name)
    }) {
        let file = entry.map_err(|error| error.to_string())?.into_path();
        let name = lower_name(&file);
        let is_named = NAMES.iter().any(|it| name.starts_with(it) || name.contains(&format!("-{it}")));
        let is_filed = file.parent().is_some_and(|it| it != folder && lower_name(it) == "licenses")
            || file.strip_prefix(folder).is_ok_and(|it| it.starts_with("licenses"));
        let is_code = file.extension().is_some_and(|own| CODE.iter().any(|it| own == *it));
        if (is_named || is_filed) && !is_code && file.is_file() {
            files.push(file);
        }
    }
    Ok(files)
}

fn lower_name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Every open licence disclaims warranties. A file that does not only names a licence, or points to one.
fn is_licence(text: &str) -> bool {
    text.to_lowercase().contains("warrant")
}

fn licence_texts(library: &Library, folder: &Path) -> Result<Vec<String>, String> {
    let manifest = read(&folder.join("Cargo.toml"))?;
    let mut files = licence_files(folder, usize::MAX)?;
    // A maker's own folder was never published, so a name such as `license_key.txt` is not enough there.
    if library.origin.as_ref().is_some_and(|origin| Path::new(origin).is_dir()) {
        files.retain(|file| read(file).is_ok_and(|text| is_licence(&text)));
    }
    let (mut own, bundled): (Vec<_>, Vec<_>) = files.into_iter().partition(|it| it.parent() == Some(folder));
    own.extend(manifest_strings(&manifest, "license-file").iter().map(|it| folder.join(it)));
    // A Git repository of several crates has its licence at the top, which Cargo marks with this file.
    if let Some(checkout) = folder.ancestors().find(|it| it.join(".cargo-ok").exists()).filter(|_| own.is_empty()) {
        own = licence_files(checkout, 1)?;
    }
    // Where there is a choice, the long Apache text is not needed.
    if !library.licence.contains(" AND ") && library.licence.contains("MIT") {
        let has_mit = own.iter().any(|it| lower_name(it).contains("mit"));
        own.retain(|it| !has_mit || !lower_name(it).contains("apache"));
    }
    let mut texts = own.iter().map(|it| read(it)).collect::<Result<Vec<_>, _>>()?;
    if !texts.iter().any(|it| is_licence(it)) {
        let holders = holders(library, folder, &manifest);
        texts.extend(standard_texts(&library.licence).iter().map(|terms| format!("{holders}\n\n{terms}")));
    }
    for file in bundled {
        texts.push(read(&file)?);
    }
    Ok(texts)
}

/// The copyright lines at the head of a library's code, or else its authors.
fn holders(library: &Library, folder: &Path, manifest: &str) -> String {
    let code = read(&folder.join("src/lib.rs")).unwrap_or_default();
    let comments = code.lines().take_while(|it| it.starts_with("//")).map(|it| it.trim_start_matches(['/', '!', ' ']));
    let lines: Vec<_> = comments.filter(|it| it.starts_with("Copyright")).collect();
    let authors = manifest_strings(manifest, "authors");
    if !lines.is_empty() {
        lines.join("\n")
    } else if !authors.is_empty() {
        format!("Copyright (c) {}", authors.join(", "))
    } else {
        format!("Copyright (c) the authors of {}", library.name)
    }
}

/// One text for each part of an SPDX expression that must be met.
fn standard_texts(licence: &str) -> Vec<String> {
    let text = |choice: &str| {
        let offers = |name| choice.split([' ', '/', '(', ')']).any(|it| it == name);
        match STANDARD_TEXTS.iter().find(|(name, _)| offers(*name)) {
            Some((_, text)) => text.to_string(),
            None => format!("Licensed under {choice}, whose terms are at https://spdx.org/licenses/"),
        }
    };
    licence.split(" AND ").filter(|it| !it.is_empty()).map(text).collect()
}

/// Works that have the same terms, under their copyright notices.
struct Group {
    terms: String,
    works: BTreeMap<String, BTreeSet<String>>,
}

/// The groups are found by the words of their terms, as copies differ in how their lines are broken.
#[derive(Default)]
struct Notices(BTreeMap<String, Group>);

impl Notices {
    fn add(&mut self, work: &str, text: &str) {
        const OPENINGS: [&str; 6] = [
            "Permission is hereby granted",
            "Permission to use, copy",
            "Redistribution and use",
            "This software is provided 'as-is'",
            "Mozilla Public License Version",
            "Apache License\n",
        ];
        /// An opening further in than this is a part of other terms.
        const LONGEST_HEAD: usize = 600;
        let text = text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
        let openings = OPENINGS.iter().filter_map(|it| text.find(it));
        let (head, terms) = text.split_at(openings.min().filter(|it| *it < LONGEST_HEAD).unwrap_or(0));
        let head: Vec<_> = head.lines().map(str::trim).filter(|it| !it.is_empty()).collect();
        let words = terms.chars().filter(|it| it.is_alphanumeric()).collect();
        let group = self.0.entry(words).or_insert_with(|| Group { terms: terms.trim().into(), works: BTreeMap::new() });
        group.works.entry(head.join("\n    ")).or_default().insert(work.into());
    }

    fn text(&self) -> String {
        let mut text = String::from(INTRODUCTION);
        for group in self.0.values() {
            text += &format!("\n{}\n\n", "=".repeat(80));
            for (head, works) in &group.works {
                text.extend(works.iter().map(|work| format!("{work}\n")));
                if !head.is_empty() {
                    text += &format!("    {head}\n");
                }
                text.push('\n');
            }
            text += &format!("{}\n", group.terms);
        }
        text
    }
}
