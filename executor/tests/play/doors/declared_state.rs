//! A maker's declared state, through a change of its fields.

use super::{game_with, scenario};
use crate::harness::*;
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::PluginRegistrationContext,
    script::ScriptTrait,
};
use surefoot::{
    registry::Registry,
    save::{Save, Snapshot},
    state,
    state::decode,
};

/// The same script in three releases of a game. Only its declared state is written.
macro_rules! grapple {
    ($name:ident { $($field:ident: $kind:ty),* }) => {
        #[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
        #[type_uuid(id = "2c7e9a41-65d3-4f0b-8b1e-90a4c3d5e6f7")]
        struct $name {
            $(#[visit(skip)] #[reflect(hidden)] $field: $kind,)*
        }

        impl ScriptTrait for $name {}

        impl $name {
            fn register(context: &PluginRegistrationContext) {
                Registry::new(context).add::<Self>("Grapple").state();
            }
        }
    };
}

grapple!(First { hook: Handle<Node>, length: f32 });
state!(First { hook: Handle<Node>, length: f32 });

grapple!(Upgraded { is_taut: bool, hook: Handle<Node>, length: f64 });
state!(Upgraded, version = 2, upgrade = Upgraded::upgrade, { is_taut: bool, hook: Handle<Node>, length: f64 });

impl Upgraded {
    fn upgrade(&mut self, _version: u32, bytes: &[u8]) -> Option<()> {
        let (hook, length): (Handle<Node>, f32) = decode(bytes)?;
        *self = Self { is_taut: true, hook, length: length.into() };
        Some(())
    }
}

grapple!(Careless { hook: Handle<Node>, length: f32, fuel: f32 });
state!(Careless { hook: Handle<Node>, length: f32, fuel: f32 });

fn first_release() -> (Play, Save) {
    let mut play = Play::in_game(game_with(First::register), &scenario());
    let (player, hook) = (play.player(), play.node("Camera"));
    play.graph()[player].add_script(First { hook, length: 4.5 });
    play.tick();
    let save = play.simulation().save().unwrap();
    (play, Save::from_bytes(&save.to_bytes()).unwrap())
}

fn resumed(register: fn(&PluginRegistrationContext)) -> Play {
    let mut play = Play::in_game(game_with(register), &scenario());
    play.simulation().resume(&scenario().to_string().parse().unwrap(), first_release().1).unwrap();
    play
}

#[test]
fn it_is_in_snapshots_and_saves() {
    let (mut play, _) = first_release();
    let player = play.player();
    let snapshot = Snapshot::of(play.graph(), player).unwrap();
    *play.script::<First>() = First::default();
    let difference =
        snapshot.first_difference(&Snapshot::of(play.graph(), player).unwrap(), play.graph(), 0.0).unwrap();
    assert!(difference.contains("Grapple.hook"), "{difference}");
    snapshot.restore(play.graph());
    for mut play in [play, resumed(First::register)] {
        assert_eq!((play.script::<First>().hook, play.script::<First>().length), (play.node("Camera"), 4.5));
    }
}

#[test]
fn a_later_version_reads_an_earlier_save() {
    let mut play = resumed(Upgraded::register);
    let Upgraded { is_taut, hook, length } = play.script::<Upgraded>().clone();
    assert_eq!((is_taut, hook, length), (true, play.node("Camera"), 4.5));
}

#[test]
fn a_state_that_changed_with_no_new_version_gets_a_message_and_the_rest_loads() {
    let mut play = resumed(Careless::register);
    let faults = play.take_faults();
    assert!(faults.len() == 1 && faults[0].contains("Grapple: its saved state no longer fits"), "{faults:?}");
    assert!(play.hold(AHEAD, &[]).after(0.5).speed() > 1.0);
}
