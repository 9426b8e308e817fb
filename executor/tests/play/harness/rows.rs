//! Reads a trace.

use super::Vec3;
use serde_json::Value;
use std::ops::Index;
use surefoot::character::View;

pub fn number(value: &Value) -> f32 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number")) as f32
}

pub fn vector(value: &Value) -> Vec3 {
    Vec3::from_fn(|axis, _| number(&value[axis]))
}

/// One tick of the trace.
#[derive(Clone, Debug, PartialEq)]
pub struct Row(pub Value);

impl Index<&str> for Row {
    type Output = Value;

    fn index(&self, key: &str) -> &Value {
        &self.0[key]
    }
}

impl Row {
    pub fn position(&self) -> Vec3 {
        vector(&self["position"])
    }

    pub fn velocity(&self) -> Vec3 {
        vector(&self["velocity"])
    }

    pub fn speed(&self) -> f32 {
        self.velocity().xz().norm()
    }

    pub fn camera(&self) -> Vec3 {
        vector(&self["camera"])
    }

    pub fn yaw(&self) -> f32 {
        number(&self["yaw"])
    }

    pub fn mode(&self) -> &str {
        self["mode"].as_str().unwrap()
    }

    pub fn view(&self) -> View {
        View { yaw: number(&self["view"][0]), pitch: number(&self["view"][1]) }
    }

    pub fn is(&self, key: &str) -> bool {
        self[key].as_bool().unwrap()
    }

    /// A row for each player, by seat.
    pub fn players(&self) -> Vec<Row> {
        let guests = self["players"].as_array().into_iter().flatten();
        [&self.0].into_iter().chain(guests).cloned().map(Row).collect()
    }

    pub fn events<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Value> {
        self["events"].as_array().unwrap().iter().filter(move |event| event["kind"] == kind)
    }
}

pub fn count(rows: &[Row], kind: &str) -> usize {
    rows.iter().flat_map(|row| row.events(kind)).count()
}

/// The modes gone through, each once.
pub fn modes(rows: &[Row]) -> Vec<&str> {
    let mut modes: Vec<_> = rows.iter().map(Row::mode).collect();
    modes.dedup();
    modes
}

pub fn top(rows: &[Row]) -> f32 {
    rows.iter().map(|row| row.position().y).fold(f32::MIN, f32::max)
}
