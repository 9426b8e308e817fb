//! Leads any number of walkers to one goal.

mod chase;
mod errand;
mod field;
mod flood;
mod search;
mod steer;
mod survey;
mod ways;

pub use steer::{Hint, Step};

use crate::pack::{self, pack_struct, Pack};
use crate::{layout::is_sane, mesh::Navmesh};
use chase::Chase;
use flood::Flood;
use parry3d::math::Vector;
use steer::BESIDE;

/// The way to one goal from everywhere.
#[derive(Default)]
pub struct Routes {
    /// The identity of the mesh that the goal was set on.
    mesh: u64,
    chase: Chase,
    flood: Flood,
}

pack_struct!(Routes { chase, flood; mesh: 0 });

impl Routes {
    /// Sets the goal, and allows about a millisecond of searching, so call it once a tick. The ways are
    /// searched again only if the goal has moved six radii, or out of sight, or the mesh has changed.
    /// A goal that is not finite leads no one.
    ///
    /// On a mesh from [`Navmesh::bake`], this call does the whole search for [`next_corner`](Self::next_corner).
    /// That leads walkers that cannot get to the goal to the nearest point of their own ground, if it is the
    /// largest in the level or passes within ten radii of the goal.
    pub fn lead_to(&mut self, mesh: &Navmesh, goal: Vector) {
        if self.mesh != mesh.identity {
            *self = Self { mesh: mesh.identity, ..Self::default() };
        }
        let goal = Some(goal).filter(|&goal| is_sane(goal));
        self.chase.lead_to(mesh, goal);
        if let Some(islands) = &mesh.islands {
            self.flood.lead_to(mesh, islands, goal);
        }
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

    /// The point to walk straight at from `feet`: the next corner, or else the goal or the point that
    /// stands for it. None if there is no way, or if the goal was set on another mesh.
    ///
    /// On a mesh from [`Navmesh::new`], this knows only what [`next_step`](Self::next_step) has searched,
    /// and stops at the start of a link.
    pub fn next_corner(&self, mesh: &Navmesh, feet: Vector, hint: &mut Hint) -> Option<Vector> {
        if self.mesh != mesh.identity || !is_sane(feet) {
            return None;
        }
        let spot = hint.locate(&mesh.ground, feet, BESIDE * mesh.ground.layout.agent.radius)?;
        let step = match &mesh.islands {
            Some(islands) => self.flood.next_step(mesh, islands.of(spot.polygon), feet, spot, hint),
            None => steer::directly(&mesh.ground, feet, spot, self.chase.end(mesh), hint)
                .map(Step::Walk)
                .or_else(|| self.chase.known_step(mesh, feet, spot, hint)),
        };
        match step? {
            Step::Walk(point) => Some(point),
            Step::Cross(link) => Some(link.from),
            Step::Wait => None,
        }
    }

    /// All of its state, to be saved along with `mesh`. If the goal was set on another mesh, it loads as the default.
    pub fn to_bytes(&self, mesh: &Navmesh) -> Vec<u8> {
        pack::to_bytes(|out| {
            let is_tied = self.mesh == mesh.identity;
            is_tied.pack(out);
            if is_tied {
                mesh.progress().pack(out);
                self.pack(out);
            }
        })
    }

    /// Routes that go on exactly like those that gave [`to_bytes`](Self::to_bytes), on the mesh saved with them.
    ///
    /// None as for [`Navmesh::from_bytes`], or if `mesh` is less far along than that one, as a new mesh is.
    pub fn from_bytes(bytes: &[u8], mesh: &Navmesh) -> Option<Self> {
        let saved: Option<(Vec<u64>, Self)> = pack::from_bytes(bytes)?;
        let Some((progress, routes)) = saved else { return Some(Self::default()) };
        let fits = progress.into_iter().zip(mesh.progress()).all(|(then, now)| then <= now);
        fits.then_some(Self { mesh: mesh.identity, ..routes })
    }
}
