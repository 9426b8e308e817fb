use crate::prelude::*;

/// So many are remembered, as a far-off enemy listens only a few times a second.
const MAX_NOISES: usize = 64;

#[derive(Clone, Copy, Default, Visit)]
struct Noise {
    maker: Handle<Node>,
    position: Vec3,
}

/// The latest noises that enemies can hear, each with who made it.
#[derive(Default, Visit)]
pub(crate) struct Noises {
    latest: Vec<Noise>,
    /// How many there have ever been.
    pub count: u32,
}

impl SceneState for Noises {
    const SAVED_AS: Option<&'static str> = Some("surefoot.noises");

    fn visit_saved(&mut self, visitor: &mut Visitor) -> VisitResult {
        self.visit("State", visitor)
    }
}

impl Noises {
    /// Those made since the count was `heard`, the newest first.
    pub fn since(&self, heard: u32) -> impl Iterator<Item = (Handle<Node>, Vec3)> + '_ {
        self.latest.iter().map(|noise| (noise.maker, noise.position)).take(self.count.wrapping_sub(heard) as usize)
    }
}

impl Tick<'_> {
    /// Gives `maker` away to enemies whose `Senses` hear that far. Shots do this. It plays no sound.
    pub fn make_noise(&mut self, maker: Handle<Node>, position: Vec3) {
        self.defer(move |tick| {
            let noises = tick.store.get_mut::<Noises>();
            noises.latest.insert(0, Noise { maker, position });
            noises.latest.truncate(MAX_NOISES);
            noises.count = noises.count.wrapping_add(1);
        });
    }
}
