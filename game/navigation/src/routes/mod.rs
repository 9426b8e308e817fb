//! Leads any number of walkers to one goal.

mod chase;
mod field;
mod query;
mod search;
mod steer;
mod survey;
mod ways;

pub use steer::{Hint, Step};

use crate::{layout::is_sane, mesh::Navmesh, save};
use chase::Chase;
use parry3d::math::Vector;

/// The way to one goal from everywhere.
#[derive(Default)]
pub struct Routes {
    /// The identity of the mesh that the goal was set on.
    mesh: u64,
    chase: Chase,
}

impl Routes {
    /// Sets the goal, and allows about a millisecond of searching, so call it once a tick. The ways are
    /// searched again only if the goal has moved six radii, or out of sight, or the mesh has changed.
    /// A goal that is not finite leads no one.
    pub fn lead_to(&mut self, mesh: &Navmesh, goal: Vector) {
        if self.mesh != mesh.identity {
            *self = Self { mesh: mesh.identity, ..Self::default() };
        }
        self.chase.lead_to(mesh, is_sane(goal).then_some(goal));
    }

    /// What a walker at `feet` should do now. This searches as far as the walker needs and the tick allows,
    /// and asks the mesh for the tiles that takes.
    ///
    /// Until the search gets to it, a walker follows the last one, or heads for the goal over open ground.
    /// A goal counts as out of reach if every way strays over twelve tiles from the straight line to it.
    pub fn next_step(&mut self, mesh: &mut Navmesh, feet: Vector, hint: &mut Hint) -> Step {
        if self.mesh != mesh.identity || !is_sane(feet) {
            return Step::Wait;
        }
        self.chase.next_step(mesh, feet, hint)
    }

    /// All of its state, to be saved along with `mesh`. If the goal was set on another mesh, it loads as the default.
    pub fn to_bytes(&self, mesh: &Navmesh) -> Vec<u8> {
        let saved = (self.mesh == mesh.identity).then(|| (mesh.progress(), &self.chase));
        save::to_bytes(&saved)
    }

    /// Routes that go on exactly like those that gave [`to_bytes`](Self::to_bytes), on the mesh saved with them.
    ///
    /// None as for [`Navmesh::from_bytes`], or if `mesh` is less far along than that one, as a new mesh is.
    pub fn from_bytes(bytes: &[u8], mesh: &Navmesh) -> Option<Self> {
        let saved: Option<([u64; 4], Chase)> = save::from_bytes(bytes)?;
        let Some((progress, chase)) = saved else { return Some(Self::default()) };
        let fits = progress.into_iter().zip(mesh.progress()).all(|(then, now)| then <= now);
        fits.then_some(Self { mesh: mesh.identity, chase })
    }
}
