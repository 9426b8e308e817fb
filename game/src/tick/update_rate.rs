use fyrox::core::visitor::prelude::*;

/// Something that is updated once in several ticks.
#[derive(Clone, Copy, Debug, Default, Visit)]
pub(crate) struct UpdateRate {
    /// Seconds since the last update, and until the one after it.
    waited: f32,
    span: f32,
    /// The time that an update in this tick covers, if one is due.
    pub due: Option<f32>,
}

impl UpdateRate {
    /// `order` is the node's place in the order of creation.
    pub fn advance(&mut self, interval: f32, dt: f32, order: u32) {
        // Characters differ a little, so that those spawned together do not all update together.
        let interval = interval * (1.0 - (order % 7) as f32 / 28.0);
        self.waited += dt;
        self.due = (self.waited >= interval.min(self.span - dt / 2.0)).then(|| {
            self.span = (interval / dt).ceil().max(1.0) * dt;
            std::mem::take(&mut self.waited)
        });
    }

    /// For a frame `blend` of the way through a tick of `dt`: how far it lies between the last two
    /// updates, and the time between them.
    pub fn stretch(&self, blend: f32, dt: f32) -> (f32, f32) {
        if dt > 0.0 && self.span > dt * 1.5 {
            (((self.waited + blend * dt) / self.span).min(1.0), self.span)
        } else {
            (blend, dt)
        }
    }
}
