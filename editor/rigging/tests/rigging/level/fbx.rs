//! An FBX level comes out in metres with Y up, as its glTF export does.

use super::support::*;
use glam::{Mat4, Quat, Vec3};
use serde_json::json;
use surefoot_rigging::Level;

const BLENDER: &str = "Blender (stable FBX IO) - 3.4.1 - 4.37.1";
const Y_UP: &str = "";
const Z_UP: &str = r#"P: "UpAxis", "int", "", "",2
P: "UpAxisSign", "int", "", "",1
P: "CoordAxis", "int", "", "",0
P: "CoordAxisSign", "int", "", "",1
P: "FrontAxis", "int", "", "",1
P: "FrontAxisSign", "int", "", "",-1"#;

/// A file in centimetres with a cube that reaches `half` from its middle, an empty and a sun. All have the transform.
pub fn text(creator: &str, axes: &str, half: f32, transform: [[i32; 3]; 3]) -> String {
    let numbers = |numbers: Vec<String>| format!("*{} {{\na: {}\n}}", numbers.len(), numbers.join(","));
    let points =
        numbers(cube().as_flattened().iter().flat_map(|it| (*it * half).to_array()).map(|it| it.to_string()).collect());
    let corners = numbers((0..36).map(|at: i32| if at % 3 == 2 { !at } else { at }.to_string()).collect());
    let line = |(name, [x, y, z]): (&str, [i32; 3])| format!("P: \"Lcl {name}\", \"\", \"\", \"A\",{x},{y},{z}\n");
    let transform: String = ["Translation", "Rotation", "Scaling"].into_iter().zip(transform).map(line).collect();
    format!(
        r#"; FBX 7.4.0 project file
FBXHeaderExtension: {{
FBXVersion: 7400
Creator: "{creator}"
}}
GlobalSettings: {{
Properties70: {{
P: "UnitScaleFactor", "double", "", "",1
{axes}
}}
}}
Objects: {{
Geometry: 1, "Geometry::Cube", "Mesh" {{
Vertices: {points}
PolygonVertexIndex: {corners}
}}
Model: 2, "Model::Crate-convcol", "Mesh" {{
Properties70: {{
{transform}P: "currentUVSet", "KString", "", "U", "map1"
}}
}}
Model: 3, "Model::Guard", "Null" {{
Properties70: {{
{transform}P: "prefab", "KString", "", "U", "enemy"
P: "Health.max", "double", "Number", "U",2.5
P: "UDP3DSMAX", "KString", "", "U", "Door.key = red&cr;&lf;count = 3"
}}
}}
Model: 4, "Model::Sun", "Light" {{
Properties70: {{
P: "Lcl Rotation", "", "", "A",{},0,0
}}
}}
NodeAttribute: 5, "NodeAttribute::", "Light" {{
Properties70: {{
P: "LightType", "enum", "", "",1
}}
}}
}}
Connections: {{
C: "OO",2,0
C: "OO",1,2
C: "OO",3,0
C: "OO",4,0
C: "OO",5,4
}}
"#,
        if axes == Z_UP { 90 } else { 0 }
    )
}

#[test]
fn what_was_neither_turned_nor_scaled_is_not() {
    let files = [
        text(BLENDER, Y_UP, 1.0, [[100, 300, -200], [-90, 0, 0], [100; 3]]),
        // With Apply Transform.
        text(BLENDER, Y_UP, 100.0, [[100, 300, -200], [0; 3], [1; 3]]),
        text("FBX SDK", Y_UP, 100.0, [[100, 300, -200], [0; 3], [1; 3]]),
        text("FBX SDK", Z_UP, 100.0, [[100, 200, 300], [0; 3], [1; 3]]),
    ];
    for text in files {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("level.fbx"), text).unwrap();
        let level = Level::read(&folder.path().join("level.fbx")).unwrap();
        let ([guard, block, sun], place) =
            (["Guard", "Crate", "Sun"].map(|name| object(&level, name)), Vec3::new(1.0, 3.0, -2.0));
        assert!(Vec3::from(guard.position).distance(place) < 1e-4 && guard.scale == [1.0; 3], "{guard:?}");
        assert!(Quat::from_array(guard.rotation).abs_diff_eq(Quat::IDENTITY, 1e-4), "{guard:?}");
        assert_is_cube(&placed(&level, block, &block.solids[0].mesh), Mat4::from_translation(place));
        assert!(
            pose(&level, sun).transform_vector3(Vec3::Y).distance(Vec3::Y) < 1e-4 && sun.light.is_some(),
            "{sun:?}"
        );
        let properties = serde_json::Value::from_iter(guard.properties.clone());
        assert_eq!(properties, json!({"prefab": "enemy", "Health.max": 2.5, "Door.key": "red", "count": 3}));
        assert!(block.properties.is_empty() && level.report.contains("from centimetres"), "{}", level.report);
    }
}
