//! Putting a character back in time and replaying its intents, as online play must.

use crate::{harness::*, random_worlds::yard};
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    scene::{base::BaseBuilder, pivot::PivotBuilder},
    script::{ScriptContext, ScriptTrait},
};
use std::{
    collections::{BTreeSet, VecDeque},
    sync::{Arc, Mutex},
};
use surefoot::{
    character::Intent,
    save::Snapshot,
    tick::{run_in_stage, Stage, Tick},
};

const REWOUND: usize = 10;

/// Each tick's intent, and the player as it was after it.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0d1f6a3e-52b8-4c0e-9c53-7be1a2f40916")]
struct Rewinder {
    #[visit(skip)]
    #[reflect(hidden)]
    history: Arc<Mutex<VecDeque<(Intent, Snapshot)>>>,
}

impl Rewinder {
    fn tick(&mut self, tick: &mut Tick) {
        let (player, mut history) = (tick.player(), self.history.lock().unwrap());
        let intent = tick.scene.graph.try_get_script_of::<PlayerMovement>(player).unwrap().requested_intent();
        history.push_back((intent, Snapshot::of(&tick.scene.graph, player).unwrap()));
        if history.len() > REWOUND {
            history.pop_front().unwrap().1.restore(&mut tick.scene.graph);
            history.iter().for_each(|(intent, _)| tick.replay(player, *intent));
        }
    }
}

impl ScriptTrait for Rewinder {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        run_in_stage(ctx, Stage::Rules, Self::tick);
        Ok(())
    }
}

#[test]
fn ten_ticks_back_and_replayed_in_every_tick_ends_bit_for_bit_alike_in_every_mode() {
    let mut seen = BTreeSet::new();
    for seed in 0..14 {
        let [plain, rewound] = [false, true].map(|rewinds| {
            let mut random = ChaCha8Rng::seed_from_u64(seed);
            let set = json!({
                "PlayerMovement.slide.enabled": true, "PlayerMovement.slide.min_speed": 2, "PlayerMovement.roll.enabled": true,
                "PlayerMovement.jetpack.enabled": seed % 3 == 0,
            });
            let weapons = ["data/prefabs/rifle.rgs", "data/prefabs/sword.rgs"];
            let keys = json!({"world": yard(&mut random), "set": set, "weapons": weapons, "presentation": false});
            let mut play = Play::prepared("climber", 60.0, keys, |scene, _| {
                if rewinds {
                    PivotBuilder::new(BaseBuilder::new().with_script(Rewinder::default())).build(&mut scene.graph);
                }
            });
            let burst = |_| {
                let held: Vec<_> = [Jump, Jump, Run, Run, Crouch, Roll, Fire, Aim, Reload, NextWeapon].into_iter().filter(|_| random.gen_bool(0.2)).collect();
                if random.gen_bool(0.25) {
                    play.look(random.gen_range(-180.0..180.0), 0.0);
                }
                play.hold(AHEAD, &held).run(random.gen_range(0.1..0.5))
            };
            (0..80).flat_map(burst).collect::<Vec<_>>()
        });
        plain.iter().zip(&rewound).for_each(|(plain, rewound)| assert_eq!(plain, rewound, "seed {seed}"));
        seen.extend(plain.iter().map(|row| row.mode().to_owned()));
    }
    for mode in ["walk", "fall", "slide", "roll", "fly", "mantle", "hang", "ladder", "swim", "wall_jump"] {
        assert!(seen.contains(mode), "{mode} is not among {seen:?}");
    }
}
