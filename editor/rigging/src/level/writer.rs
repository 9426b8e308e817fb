//! Turns items into objects, and puts each mesh that they need in the library once.

use super::{
    frame::ROUNDING,
    item::{triangles, Collider, Item, Piece},
    object::{Object, Solid},
    report::Report,
    shape::{has_area, Shape},
    suffix,
};
use crate::{export::MeshLibrary, source::Mesh};
use glam::{Mat4, Vec3};
use std::collections::HashMap;

/// More parts than this in one of Unreal's hulls are loose faces, and not hulls of their own.
const MAX_HULLS: usize = 256;

/// Pieces in an object's space, without the differences that are only rounding.
type Key = Vec<(usize, [i64; 16])>;

fn key(pieces: &[Piece]) -> Key {
    let rounded = |matrix: &Mat4| matrix.to_cols_array().map(|number| (number / ROUNDING).round() as i64);
    pieces.iter().map(|(mesh, matrix)| (*mesh, rounded(matrix))).collect()
}

pub struct Writer<'a> {
    meshes: &'a [Mesh],
    pub library: MeshLibrary<'a>,
    drawn: HashMap<Key, Vec<String>>,
    solids: HashMap<(Collider, Key), Vec<Solid>>,
}

impl<'a> Writer<'a> {
    pub fn new(meshes: &'a [Mesh], library: MeshLibrary<'a>) -> Self {
        Self { meshes, library, drawn: HashMap::new(), solids: HashMap::new() }
    }

    /// After the mesh if other objects may share it, so that it does not matter which of them comes first.
    fn name(&self, item: &Item, pieces: &[Piece]) -> String {
        let &[(mesh, matrix)] = pieces else { return item.name.clone() };
        let (name, _) = suffix::split(&self.meshes[mesh].name.replace(char::is_control, " "));
        match Mat4::from_scale(Vec3::new(matrix.x_axis.x.signum(), 1.0, 1.0)) {
            _ if name.trim().is_empty() => item.name.clone(),
            exact if matrix != exact => format!("{name} of {}", item.name),
            exact if exact == Mat4::IDENTITY => name,
            _ => format!("{name} mirrored"),
        }
    }

    fn draw(&mut self, item: &Item, pieces: &[Piece]) -> Vec<String> {
        let name = self.name(item, pieces);
        self.drawn.entry(key(pieces)).or_insert_with(|| self.library.add_drawn(&name, pieces)).clone()
    }

    /// The drawn mesh that has just these triangles, if there is one.
    fn drawn_twin(&self, pieces: &[Piece]) -> Option<String> {
        let [name] = &self.drawn.get(&key(pieces))?[..] else { return None };
        // Back faces would double the physics' work.
        let is_fit =
            |piece: &Piece| !self.library.has_backs(piece.0) && triangles(self.meshes, *piece).all(|it| has_area(&it));
        pieces.iter().all(is_fit).then(|| name.clone())
    }

    fn new_solids(&mut self, item: &Item, collider: Collider, pieces: &[Piece]) -> Vec<Solid> {
        let (is_sensor, mut twin) = (collider == Collider::Sensor, self.drawn_twin(pieces));
        if let Some(mesh) = twin.take_if(|_| collider == Collider::Triangles) {
            return vec![Solid { mesh, is_convex: false, is_sensor }];
        }
        let whole = Shape::weld(pieces.iter().flat_map(|piece| triangles(self.meshes, *piece)));
        let islands = if collider == Collider::Hulls { whole.islands() } else { Vec::new() };
        let are_hulls = (2..=MAX_HULLS).contains(&islands.len()) && !islands.iter().all(Shape::is_flat);
        let (shapes, twin) = if are_hulls { (islands, None) } else { (vec![whole], twin) };
        let name = format!("{} solid", self.name(item, pieces));
        let solid = |shape: &Shape| Solid {
            mesh: twin.clone().unwrap_or_else(|| self.library.add_bare(&name, &shape.points, &shape.triangles)),
            is_convex: collider != Collider::Triangles && !shape.is_flat(),
            is_sensor,
        };
        shapes.iter().filter(|shape| !shape.triangles.is_empty()).map(solid).collect()
    }

    pub fn object(&mut self, item: &Item, items: &[Item], report: &mut Report) -> Object {
        let frame = item.frame;
        let local = |pieces: &[Piece]| Vec::from_iter(pieces.iter().map(|it| (it.0, frame.remainder(it.1))));
        let (meshes, mut solids) = (self.draw(item, &local(&item.drawn)), Vec::new());
        for (collider, pieces) in &item.solids {
            let pieces = local(pieces);
            let key = (*collider, key(&pieces));
            let own = self.solids.get(&key).cloned().unwrap_or_else(|| self.new_solids(item, *collider, &pieces));
            if *collider != Collider::Triangles && own.iter().any(|solid| !solid.is_convex) {
                report.list("Too flat to be convex, so their triangles are used", &item.name);
            }
            solids.extend(own.iter().cloned());
            self.solids.insert(key, own);
        }
        let (mut position, mut rotation) = (frame.position, frame.rotation);
        if let Some(parent) = item.parent.map(|parent| items[parent].frame) {
            let back = parent.rotation.inverse();
            (position, rotation) = (back * (position - parent.position), (back * rotation).normalize());
        }
        Object {
            name: item.name.clone(),
            parent: item.parent,
            position: position.into(),
            rotation: rotation.into(),
            scale: frame.scale.into(),
            meshes,
            solids,
            light: item.light,
            properties: item.properties.clone(),
        }
    }
}
