//! Bodies of unusual size or shape.

use crate::{
    figure::{Figure, AVERAGE},
    played::{lowest, Frame},
    support::{entry, import, import_with, shares, SIDES},
};
use glam::Vec3;

#[test]
fn a_very_small_or_large_body_is_the_usual_one_scaled_with_all_that_it_holds() {
    let usual = import_with(&AVERAGE.document(&[]), "height = 1.8").0;
    for height in [0.4, 6.0] {
        let (played, imported) = import_with(&AVERAGE.document(&[]), &format!("height = {height}"));
        let (size, flesh) = (height / 1.8, played.flesh(|_| true));
        assert!((imported.height / height - 1.0).abs() < 0.03);
        assert!(imported.report.contains(&format!("reach are {size:.2} times their usual size")));
        assert_eq!(imported.bones.off_hand, "LeftHandSocket");
        for clip in ["aim_rifle", "carry_rifle", "swing_sword", "run_f"] {
            let [frame, wanted] = [&played, &usual].map(|played| played.frame(clip, 0.4));
            for socket in surefoot_rigging::SOCKETS {
                let tip = |frame: &Frame| frame.0[socket].transform_point3(Vec3::Z);
                assert!(tip(&frame).distance(tip(&wanted) * size) < 0.001, "{socket} in {clip}");
            }
            assert!((lowest(&flesh, &frame) - lowest(&usual.flesh(|_| true), &wanted) * size).abs() < 0.001);
        }
    }
}

#[test]
fn a_big_head_is_outside_the_wall_with_the_hands_on_their_hold() {
    let big = Figure { head: 4.0, thigh: 0.2, shin: 0.2, arm: 0.42, ..AVERAGE };
    for (figure, overrides) in [(big, ""), (big, "height = 0.6"), (Figure { arm: 0.5, head: 4.5, ..big }, "")] {
        let (played, imported) = import_with(&figure.document(&[]), overrides);
        let (wall, top) = (1.06 * imported.radius, 1.05 * imported.height);
        let body = played.flesh(|bone| !SIDES.iter().any(|side| bone.starts_with(side)));
        for frame in shares(8).map(|share| played.frame("hang", share)) {
            for palm in SIDES.map(|side| frame.place(&format!("{side}HandSocket"))) {
                assert!((palm.y - top).hypot(palm.z - wall) < 0.02, "{palm} on {figure:?}");
            }
            for point in body.iter().map(|(bone, point)| frame.0[bone].transform_point3(*point)) {
                assert!(point.z < wall + 0.01 || point.y > top - 0.01, "{point} on {figure:?}");
            }
        }
        let [hanging, climbing] = ["hang", "mantle"].map(|clip| played.frame(clip, 0.0).place("Head"));
        assert!(hanging.distance(climbing) < 0.01);
    }
}

#[test]
fn a_usual_body_climbs_as_the_mannequin_does_and_one_that_cannot_clear_a_ladder_is_reported() {
    let imported = import(&AVERAGE.document(&[])).1;
    assert_eq!(["hang", "ladder"].map(|clip| entry(&imported, clip)), ["stand-in: the kit's"; 2]);
    let report = import(&Figure { girth: 0.6, arm: 0.2, ..AVERAGE }.document(&[])).1.report;
    assert!(report.contains("In ladder, its arms are too short"), "{report}");
}
