use super::pads::MAX_SEATS;
use crate::prelude::*;

/// A value for each participant, by number. A save keeps those of the seats.
#[derive(Default)]
pub(crate) struct PerPlayer<T> {
    seats: [T; MAX_SEATS],
    remote: Vec<T>,
}

impl<T: Default> PerPlayer<T> {
    pub fn get(&self, number: usize) -> Option<&T> {
        self.seats.get(number).or_else(|| self.remote.get(number - MAX_SEATS))
    }

    pub fn get_mut(&mut self, number: usize) -> &mut T {
        let Some(index) = number.checked_sub(MAX_SEATS) else { return &mut self.seats[number] };
        self.remote.resize_with(self.remote.len().max(index + 1), T::default);
        &mut self.remote[index]
    }

    /// One more than the highest number that has a value.
    pub fn count(&self) -> usize {
        MAX_SEATS + self.remote.len()
    }
}

impl<T: Default + Visit> Visit for PerPlayer<T> {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        self.seats.visit(name, visitor)
    }
}
