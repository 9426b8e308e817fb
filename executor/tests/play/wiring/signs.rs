use super::*;
use fyrox::material::MaterialResourceBinding;
use surefoot::hud::Sign;

/// The share of the face that is ink, and whether any of that is at its edge.
fn ink(play: &mut Play) -> (f32, bool) {
    let faces: Vec<_> = play.graph().linear_iter().filter(|node| node.name() == "Sign face").collect();
    assert_eq!(faces.len(), 1);
    let material = faces[0].as_mesh().surfaces()[0].material().data_ref();
    let Some(MaterialResourceBinding::Texture(binding)) = material.binding_ref("diffuseTexture") else { panic!() };
    let texture = binding.value.clone().unwrap();
    let texture = texture.data_ref();
    let size = texture.kind().rectangle_size().unwrap().cast::<usize>();
    assert!(size.max() <= 1024 && texture.mip_count() > 1);
    let inked: Vec<_> = (0..size.product()).filter(|pixel| texture.data()[4 * pixel] > 128).collect();
    let is_at_edge = |at: &usize| [0, size.x - 1].contains(&(at % size.x)) || [0, size.y - 1].contains(&(at / size.x));
    (inked.len() as f32 / size.product() as f32, inked.iter().any(is_at_edge))
}

#[test]
fn a_sign_shows_any_text_whole_and_follows_a_change_and_a_save() {
    let keys = among(&[thing("sign", "Sign", [0.0, 0.0, 3.0], json!({"Sign.text": ""}))], &[]);
    let mut play = Play::with("shooter", 60.0, keys.clone());
    assert_eq!(ink(&mut play), (0.0, false));
    for text in ["Go", "45° & <b>żółć</b>\r\n\r\nqjg", &"word ".repeat(60), &"W".repeat(12)] {
        *first::<Sign>(play.graph()).text = text.to_owned();
        play.tick();
        let shown = ink(&mut play);
        assert!((0.01..0.5).contains(&shown.0) && !shown.1, "{text}: {shown:?}");
        play.save_and_load(&keys);
        play.tick();
        assert_eq!(ink(&mut play), shown);
    }
    *first::<Sign>(play.graph()).text = "한\u{0}x".repeat(100_000);
    play.tick();
    assert!(!ink(&mut play).1);
}
