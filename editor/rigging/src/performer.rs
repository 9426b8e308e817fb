//! A file's humanoid, standing in the kit's world, and its clips. The model, a clip file and the mannequin are each one.

use crate::{
    anatomy, clip::Clip, error::Result, matches::Matches, overrides::Overrides, placement::Placement, rig::Rig,
    source::Source,
};

pub struct Performer {
    pub source: Source,
    pub placement: Placement,
    pub rig: Rig,
}

impl Performer {
    /// `matches` says which of the source's takes show it standing.
    pub fn new(mut source: Source, matches: &Matches, overrides: &Overrides) -> Result<Self> {
        let mut body = anatomy::find(&mut source, overrides)?;
        anatomy::leave_out_props(&mut source, &body, overrides)?;
        let placement = Placement::fit(&mut source, &mut body, matches, overrides)?;
        let rig = Rig::build(&source, &body, &placement);
        Ok(Self { source, placement, rig })
    }

    /// One that is only there for its clips.
    pub fn of_clips(source: Source, kit: &[String]) -> Result<Self> {
        let overrides = Overrides::default();
        let matches = Matches::find(&source.take_names(), kit, &overrides)?;
        Self::new(source, &matches, &overrides)
    }

    pub fn clip(&self, take: usize) -> Clip {
        let pose = |share| self.rig.pose(self.placement.takes, &self.source.sample(take, share));
        let take = &self.source.takes[take];
        let clip = Clip::made(take.seconds(), &take.name, pose);
        let travel = clip.shares().map(|share| self.placement.takes.transform_vector3(take.travelled(share))).collect();
        clip.travelling(travel)
    }
}
