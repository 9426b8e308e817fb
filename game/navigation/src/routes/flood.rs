//! The ways from everywhere in a mesh that was baked at once, for callers that cannot search as they ask.

use super::steer::{self, Hint, Step, BESIDE};
use super::{field::Field, search::DRIFT};
use crate::ground::polygon::{Match, Spot};
use crate::pack::pack_struct;
use crate::{islands::Islands, layout::Area, map::Map, mesh::Navmesh};
use parry3d::math::Vector;

#[derive(Default)]
pub struct Flood {
    revision: u64,
    /// By island.
    fields: Map<usize, Field>,
    /// The point nearest to the goal on each island that is led anywhere.
    ends: Vec<(usize, Spot)>,
}

pack_struct!(Flood { revision, fields, ends });

impl Flood {
    pub fn lead_to(&mut self, mesh: &Navmesh, islands: &Islands, goal: Option<Vector>) {
        if std::mem::replace(&mut self.revision, mesh.revision) != mesh.revision {
            self.fields.clear();
        }
        self.ends = goal.map_or(Vec::new(), |goal| find_ends(mesh, islands, goal));
        for &(island, end) in &self.ends {
            let serves = |source: Spot| {
                source.at.distance(end.at) < DRIFT * mesh.ground.layout.agent.radius
                    && mesh.ground.graph.sees(source, end, &mut 0)
            };
            if !self.fields.get(&island).is_some_and(|field| serves(field.ways.source)) {
                let mut field = Field::new(mesh, end);
                field.finish(mesh);
                self.fields.insert(island, field);
            }
        }
    }

    pub fn next_step(&self, mesh: &Navmesh, island: usize, feet: Vector, spot: Spot, hint: &mut Hint) -> Option<Step> {
        let end = self.ends.iter().find(|end| end.0 == island && self.revision == mesh.revision)?.1;
        let direct = steer::directly(&mesh.ground, feet, spot, Some(end), hint).map(Step::Walk);
        direct.or_else(|| steer::along(&mesh.ground, &self.fields.get(&island)?.ways, feet, spot, Some(end), hint))
    }
}

fn find_ends(mesh: &Navmesh, islands: &Islands, goal: Vector) -> Vec<(usize, Spot)> {
    let (ground, reach) = (&mesh.ground, BESIDE * mesh.ground.layout.agent.radius);
    let mut ends: Vec<(usize, Match)> = Vec::new();
    for found in ground.polygons_in(Area::around(goal, reach)).filter_map(|it| ground.match_on(it, goal, reach)) {
        let island = islands.of(found.spot.polygon);
        match ends.iter_mut().find(|end| end.0 == island) {
            Some((_, best)) if found.gap < best.gap => *best = found,
            Some(_) => {}
            None => ends.push((island, found)),
        }
    }
    if ends.iter().all(|end| end.0 != islands.mainland) {
        let found = ground.nearest(goal, f32::MAX, |polygon| islands.of(polygon) == islands.mainland);
        ends.extend(found.map(|found| (islands.mainland, found)));
    }
    ends.into_iter().map(|(island, found)| (island, found.end(goal))).collect()
}
