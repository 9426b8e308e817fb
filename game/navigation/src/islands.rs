//! The stretches of ground that are joined to no other, in a mesh that was baked at once.

use crate::ground::graph::Graph;
use crate::pack::pack_struct;

#[derive(Default)]
pub struct Islands {
    of_polygon: Vec<usize>,
    /// The island with the greatest area.
    pub mainland: usize,
}

pack_struct!(Islands { of_polygon, mainland });

impl Islands {
    pub fn new(graph: &Graph) -> Self {
        let mut of_polygon = vec![usize::MAX; graph.polygons().len()];
        let mut areas = Vec::new();
        for seed in 0..of_polygon.len() as u32 {
            let (mut open, mut area) = (vec![seed], None);
            while let Some(index) = open.pop() {
                if of_polygon[index as usize] == usize::MAX {
                    of_polygon[index as usize] = areas.len();
                    let polygon = graph.polygon(index);
                    let sizes = polygon.faces.iter().map(|face| face.0).map(|[a, b, c]| (b - a).cross(c - a).length());
                    *area.get_or_insert(0.0) += sizes.sum::<f32>();
                    open.extend(polygon.corners().flat_map(|corner| &graph.corner(corner).polygons));
                }
            }
            areas.extend(area);
        }
        let mainland = (0..areas.len()).max_by(|&a, &b| f32::total_cmp(&areas[a], &areas[b])).unwrap_or(0);
        Self { of_polygon, mainland }
    }

    pub fn of(&self, polygon: u32) -> usize {
        self.of_polygon[polygon as usize]
    }
}
