//! Random numbers for the simulation, and others for show.

use super::{
    conductor::Conductor,
    context::{SceneState, Tick},
    packing::Packed,
};
use crate::state::fingerprint;
use fyrox::core::visitor::prelude::*;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub(crate) struct Random {
    seed: u64,
    pub presentation: ChaCha8Rng,
}

impl Random {
    fn seeded(seed: u64) -> Self {
        Self { seed, presentation: ChaCha8Rng::seed_from_u64(!seed) }
    }
}

impl Default for Random {
    fn default() -> Self {
        Self::seeded(0)
    }
}

impl SceneState for Random {
    const SAVED_AS: Option<&'static str> = Some("surefoot.random");

    /// A save before version 3 has more bytes, of which the first serve.
    fn visit_saved(&mut self, visitor: &mut Visitor) -> VisitResult {
        let mut seed = Packed(self.seed.to_le_bytes().to_vec());
        seed.visit("Seed", visitor)?;
        self.seed = seed.0.first_chunk().copied().map_or(0, u64::from_le_bytes);
        Ok(())
    }

    fn outlives_scene(&mut self) -> bool {
        true
    }
}

impl Tick<'_> {
    /// A random number from 0 up to 1. It follows from the seed, the node's id, the tick and how many the node has drawn
    /// in this stage, so a replay and another machine get the same, whoever else has drawn.
    pub fn random(&mut self) -> f32 {
        let (seed, id) = (self.store.get_mut::<Random>().seed, self.id());
        let drawn = self.flow.draws.entry((self.node, self.stage)).or_default();
        *drawn += 1;
        // By name, so that adding a stage does not change the numbers.
        let draw = fingerprint(u64::from(*drawn), self.stage.as_ref().as_bytes());
        let mut key = [0; 32];
        key.copy_from_slice([seed, id.to_bits(), self.flow.number, draw].map(u64::to_le_bytes).as_flattened());
        ChaCha8Rng::from_seed(key).gen()
    }
}

impl Conductor {
    /// Restarts everything random from a seed.
    pub fn seed(&mut self, seed: u64) {
        *self.store_mut().get_mut() = Random::seeded(seed);
    }
}
