//! One import, from the user's files to a character.

use crate::{
    body::{LEFT, RIGHT},
    cast::Cast,
    character::{Bones, Character},
    clips::Library,
    error::{Error, Problem},
    export::{self, Export},
    overrides::Overrides,
    report,
};
use std::path::PathBuf;

/// What to make a character from.
///
/// ```no_run
/// let hero = surefoot_rigging::Import::new("hero.fbx").clips(["anims"]).run()?;
/// println!("{}", hero.report);
/// # Ok::<(), surefoot_rigging::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Import {
    model: PathBuf,
    overrides: Option<PathBuf>,
    clips: Vec<PathBuf>,
    mannequin: Option<PathBuf>,
}

impl Import {
    /// A glTF, GLB, VRM or FBX file with a humanoid in it. It need have no clips.
    pub fn new(model: impl Into<PathBuf>) -> Self {
        Self { model: model.into(), overrides: None, clips: Vec::new(), mannequin: None }
    }

    /// The TOML file that corrects the guesses.
    #[must_use]
    pub fn overrides(mut self, file: impl Into<PathBuf>) -> Self {
        self.overrides = Some(file.into());
        self
    }

    /// Adds files or folders of clips, made for this skeleton or any other humanoid.
    #[must_use]
    pub fn clips(mut self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        self.clips.extend(paths.into_iter().map(Into::into));
        self
    }

    /// The character whose clips stand in for those that the user lacks. The result has a clip for each of its own.
    ///
    /// The default is `data/models/mannequin.glb` in the working directory, or else the one built into this crate.
    #[must_use]
    pub fn mannequin(mut self, file: impl Into<PathBuf>) -> Self {
        self.mannequin = Some(file.into());
        self
    }

    /// Reads the files and makes the character. Nothing is written.
    pub fn run(&self) -> Result<Character, Error> {
        self.build().map_err(|problem| problem.locate(&self.model, self.overrides.as_deref()))
    }

    fn build(&self) -> Result<Character, Problem> {
        let overrides = self.overrides.as_deref().map(Overrides::read).transpose()?.unwrap_or_default();
        let cast = Cast::read(&self.model, &self.clips, self.mannequin.as_deref(), &overrides)?;
        let (rig, library) = (&cast.model.rig, Library::make(&cast));
        let (height, radius) = library.capsule;
        let Export { glb, see_through, notes } = export::write(&cast.model, &library)?;

        let (body, name) = (&rig.body, |bone: usize| rig.bones[bone].name.clone());
        let bones = Bones {
            hips: name(body.hips),
            spine: name(body.spine),
            chest: name(body.chest),
            head: body.head.map(name).unwrap_or_default(),
            left_foot: name(body.legs[LEFT].end),
            right_foot: name(body.legs[RIGHT].end),
            off_hand: if library.is_two_handed { name(rig.palms[LEFT]) } else { String::new() },
            upper_body: rig.below(body.spine).into_iter().map(name).collect(),
        };
        let report = report::write(&cast, &library, notes);
        Ok(Character {
            glb,
            bones,
            height,
            radius,
            report,
            see_through,
            inputs: [&self.model].into_iter().chain(&self.overrides).chain(&cast.files).cloned().collect(),
        })
    }
}
