//! Two seeded streams, so that nothing for show changes what happens.

use crate::{prelude::*, tick::Packed};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub(crate) struct Random {
    pub simulation: ChaCha8Rng,
    pub presentation: ChaCha8Rng,
}

impl Random {
    fn seeded(seed: u64) -> Self {
        Self { simulation: ChaCha8Rng::seed_from_u64(seed), presentation: ChaCha8Rng::seed_from_u64(!seed) }
    }
}

impl Default for Random {
    fn default() -> Self {
        Self::seeded(0)
    }
}

impl SceneState for Random {
    const SAVED_AS: Option<&'static str> = Some("surefoot.random");

    fn visit_saved(&mut self, visitor: &mut Visitor) -> VisitResult {
        let (mut seed, mut drawn) =
            (Packed(self.simulation.get_seed().to_vec()), self.simulation.get_word_pos() as u64);
        seed.visit("Seed", visitor)?;
        drawn.visit("Drawn", visitor)?;
        self.simulation = ChaCha8Rng::from_seed(seed.0.try_into().unwrap_or_default());
        self.simulation.set_word_pos(drawn.into());
        Ok(())
    }

    fn outlives_scene(&mut self) -> bool {
        true
    }
}

impl Tick<'_> {
    /// The simulation's next random number, from 0 up to 1. A replay gets the same. Use none for show.
    pub fn random(&mut self) -> f32 {
        self.store.get_mut::<Random>().simulation.gen()
    }
}

impl Conductor {
    /// Restarts everything random from a seed.
    pub fn seed(&mut self, seed: u64) {
        *self.store_mut().get_mut() = Random::seeded(seed);
    }
}
