//! A tick's intent as it travels. A client predicts with the very numbers that its server will get.

use crate::delta;
use fyrox::core::algebra::Vector2;
use surefoot::character::{Intent, View};

const STICK_STEPS: f32 = 1000.0;
const STEPS_A_DEGREE: f32 = 180.0;
/// Enough for every action of the kit's and eight of a game's own.
const LENGTH: usize = 64;
/// The most that a packet may hold.
pub const MAX_COMMANDS: usize = 32;

/// Whatever its bytes are, it is a stick no longer than 1, a view and some buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Command([u8; LENGTH]);

impl Default for Command {
    fn default() -> Self {
        Self([0; LENGTH])
    }
}

impl Command {
    pub fn new(intent: Intent) -> Self {
        let (stick, View { yaw, pitch }) = (intent.movement.cap_magnitude(1.0) * STICK_STEPS, intent.view);
        let yaw = (yaw + 180.0).rem_euclid(360.0) - 180.0;
        let numbers = [yaw * STEPS_A_DEGREE, pitch * STEPS_A_DEGREE, stick.x, stick.y];
        let mut bytes = [0; LENGTH];
        bytes[..8].copy_from_slice(numbers.map(|number| (number.round() as i16).to_le_bytes()).as_flattened());
        _ = postcard::to_slice(&intent.buttons, &mut bytes[8..]);
        Self(bytes)
    }

    pub fn intent(&self) -> Intent {
        let [yaw, pitch, x, y] = [0, 2, 4, 6].map(|at| f32::from(i16::from_le_bytes([self.0[at], self.0[at + 1]])));
        Intent {
            movement: (Vector2::new(x, y) / STICK_STEPS).cap_magnitude(1.0),
            view: View { yaw: yaw / STEPS_A_DEGREE, pitch: (pitch / STEPS_A_DEGREE).clamp(-90.0, 90.0) },
            buttons: postcard::from_bytes(&self.0[8..]).unwrap_or_default(),
        }
    }

    /// Whether a button has changed, or the stick by much. A server that missed that would go far astray.
    pub(crate) fn is_unlike(&self, other: &Self) -> bool {
        self.0[8..] != other.0[8..] || (self.intent().movement - other.intent().movement).norm() > 0.2
    }

    /// Those of ticks that follow each other, each as its difference from the one before.
    pub fn pack(commands: impl Iterator<Item = Self>) -> Vec<u8> {
        let (mut bytes, mut last) = (Vec::new(), Self::default());
        for command in commands {
            delta::write(&last.0, &command.0, &mut bytes);
            last = command;
        }
        bytes
    }

    pub(crate) fn unpack(mut bytes: &[u8]) -> Option<Vec<Self>> {
        let mut commands = Vec::<Self>::new();
        while !bytes.is_empty() && commands.len() < MAX_COMMANDS {
            let last = commands.last().copied().unwrap_or_default();
            commands.push(Self(delta::read(&last.0, true, &mut bytes)?.try_into().ok()?));
        }
        bytes.is_empty().then_some(commands)
    }
}
