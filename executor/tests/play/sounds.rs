use crate::harness::*;
use fyrox::scene::sound::{Sound, SoundBufferResource};
use surefoot::input::Settings;

fn voices(play: &mut Play) -> Vec<(Handle<Node>, SoundBufferResource, f32, Vec3)> {
    let sounds = play
        .graph()
        .pair_iter()
        .filter(|(_, node)| node.name() == "Voice")
        .map(|(handle, node)| (handle, node.cast::<Sound>().unwrap()));
    sounds.map(|(handle, sound)| (handle, sound.buffer().unwrap(), sound.gain(), sound.global_position())).collect()
}

#[test]
fn footsteps_follow_the_gait_vary_and_sound_at_the_feet() {
    for (rig, rate) in sweep(&["first_person", "explorer"]) {
        let mut play = Play::new(rig, rate);
        let mut settings = Settings::default();
        settings.effects_volume = 0.3;
        play.conductor().input().apply(settings);
        play.hold(RIGHT, &[Run]);
        let mut steps = Vec::new();
        for _ in 0..play.ticks_in(4.0) {
            let (before, row) = (voices(&mut play), play.tick());
            if row.events("footstep").count() == 1 {
                let (_, clip, gain, place) =
                    voices(&mut play).into_iter().find(|voice| before.iter().all(|old| old.0 != voice.0)).unwrap();
                assert!(gain == 0.3 && (place - row.position()).norm() < 1e-3);
                steps.push((number(&row["t"]), clip));
            }
        }
        assert!(steps.len() >= 10, "{rig} {rate}: {}", steps.len());
        assert!(
            steps.windows(2).all(|pair| (0.199..0.38).contains(&(pair[1].0 - pair[0].0)) && pair[0].1 != pair[1].1),
            "{rig} {rate}"
        );
        let jump = play.hold(AHEAD, &[Run, Jump]).run(1.2);
        assert!(
            count(&jump, "land") == 1
                && jump.iter().all(|row| row.is("grounded") || row.events("footstep").count() == 0)
        );
    }
}

#[test]
fn each_surface_of_the_playground_has_its_own_steps() {
    let keys =
        json!({"scene": "data/scenes/playground.rgs", "world": [], "spawn": {"position": [-16, 0, -21], "yaw": 90}});
    let rows = Play::with("shooter", 60.0, keys).hold(AHEAD, &[]).run(5.5);
    let mut surfaces: Vec<_> =
        rows.iter().flat_map(|row| row.events("footstep")).map(|step| step["surface"].as_str().unwrap()).collect();
    surfaces.dedup();
    assert_eq!(surfaces, ["concrete", "grass", "forest", "sand", "stone", "concrete"]);
}

#[test]
fn with_no_sound_device_sounds_and_effects_do_not_pile_up() {
    let set = json!({"Gun.magazine": 5000, "Gun.fire_interval": 0.01});
    let mut play = Play::with("first_person", 60.0, json!({"world": [floor(), wall(5.0)], "set": set}));
    let at_rest = play.graph().node_count();
    play.hold(STILL, &[Fire]).after(5.0);
    assert!((1..=32).contains(&voices(&mut play).len()) && play.graph().node_count() < at_rest + 200);
    play.hold(STILL, &[]).after(3.0);
    assert_eq!(play.graph().node_count(), at_rest);
}
