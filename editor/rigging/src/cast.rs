//! Reads the model, its clip files and the mannequin, and finds which clip is which of the kit's.

use crate::{
    clip_files,
    error::{Problem, Result},
    formats,
    matches::{fits_any, Matches},
    overrides::Overrides,
    performer::Performer,
    source::Source,
};
use std::path::{Path, PathBuf};

/// For a project that has no copy of its own. It is no link, as Git for Windows would check one out as text.
const MANNEQUIN: &[u8] = include_bytes!("../mannequin.glb");
const PROJECTS_MANNEQUIN: &str = "data/models/mannequin.glb";

/// One of the user's clips.
pub struct Offer {
    pub name: String,
    /// Which of the guests performs it, or None for the model.
    pub guest: Option<usize>,
    pub take: usize,
}

pub struct Cast {
    pub model: Performer,
    /// The clip files that have another skeleton.
    pub guests: Vec<Performer>,
    pub mannequin: Performer,
    /// Those from clip files come first, and so win over the model's own where they fit as well.
    pub offers: Vec<Offer>,
    /// Of the offers.
    pub matches: Matches,
    /// The clip files, and the mannequin's.
    pub files: Vec<PathBuf>,
}

fn read_mannequin(file: Option<&Path>) -> Result<Performer> {
    let source = file.map_or_else(|| formats::parse(MANNEQUIN, Path::new(PROJECTS_MANNEQUIN)), formats::read)?;
    let kit = source.take_names();
    if !kit.iter().any(|name| name == "idle") {
        return Err(Problem::Model("it has no clip named idle; restore it from the starter files".into()));
    }
    Performer::of_clips(source, &kit)
}

/// The clips gathered so far, and the model that they are for.
struct Gathering<'a> {
    kit: &'a [String],
    overrides: &'a Overrides,
    model: Source,
    guests: Vec<Performer>,
    offers: Vec<Offer>,
}

impl Gathering<'_> {
    fn add_file(&mut self, file: &Path, is_in_folder: bool) -> Result<()> {
        let source = clip_files::read(file, self.kit, self.overrides)?;
        let names = source.take_names();
        let (guest, first) = if names.is_empty() {
            // A pack's folder often holds its models too.
            let none = Problem::Model("it has no animation clips; export it with its animation".into());
            return if is_in_folder { Ok(()) } else { Err(none) };
        } else if let Some(twins) = clip_files::same_skeleton(&source, &self.model) {
            let first = self.model.takes.len();
            self.model.adopt_takes(source, &twins);
            (None, first)
        } else {
            self.guests.push(Performer::of_clips(source, self.kit).map_err(Problem::in_clip_file)?);
            (Some(self.guests.len() - 1), 0)
        };
        self.offers.extend(names.into_iter().zip(first..).map(|(name, take)| Offer { name, guest, take }));
        Ok(())
    }

    fn add(&mut self, path: &Path, model: &Path) -> Result<Vec<PathBuf>> {
        let (first, files) = (self.offers.len(), clip_files::list(path, model)?);
        for file in &files {
            self.add_file(file, file != path).map_err(|problem| problem.in_file(file))?;
        }
        let names: Vec<_> = self.offers[first..].iter().map(|offer| offer.name.as_str()).collect();
        if names.iter().any(|name| fits_any(name, self.kit) || self.overrides.names_clip(name)) {
            return Ok(files);
        }
        let cure = "name each for what it shows, such as Walk or Jump, or list it under [clips] in an override file";
        Err(Problem::Model(format!("none of its clips ({}) is one that the kit plays; {cure}", names.join(", "))))
    }
}

impl Cast {
    pub fn read(model: &Path, clips: &[PathBuf], mannequin: Option<&Path>, overrides: &Overrides) -> Result<Self> {
        let mut source = formats::read(model)?;
        if source.is_bare {
            return Err(Problem::Model("it has no mesh; give the character itself, and this file with --clips".into()));
        }
        let mannequin = mannequin.or(Some(Path::new(PROJECTS_MANNEQUIN)).filter(|file| file.is_file()));
        let mut files: Vec<PathBuf> = mannequin.into_iter().map(Path::to_owned).collect();
        let mannequin = read_mannequin(mannequin)
            .map_err(|problem| problem.in_file(mannequin.unwrap_or(Path::new(PROJECTS_MANNEQUIN))))?;
        let kit = mannequin.source.take_names();

        let is_better =
            |file: &str, own: &str| fits_any(file, &kit) && !fits_any(own, &kit) && !overrides.names_clip(own);
        clip_files::name_after_file(&mut source, model, is_better);
        let own = source.take_names().into_iter().zip(0..).map(|(name, take)| Offer { name, guest: None, take });
        let mut gathering = Gathering { kit: &kit, overrides, model: source, guests: Vec::new(), offers: Vec::new() };
        for path in clips {
            files.extend(gathering.add(path, model).map_err(|problem| problem.in_file(path))?);
        }
        let Gathering { model, guests, mut offers, .. } = gathering;
        offers.extend(own);

        let names: Vec<_> = offers.iter().map(|offer| offer.name.clone()).collect();
        let matches = Matches::find(&names, &kit, overrides)?;
        let own = matches.renumbered(|offer| offers[offer].guest.is_none().then_some(offers[offer].take));
        Ok(Self { model: Performer::new(model, &own, overrides)?, guests, mannequin, offers, matches, files })
    }
}
