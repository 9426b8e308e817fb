//! The on-screen stick and buttons, worked by fingers or the mouse.

use super::{buttons::Buttons, named::AnyAction};
use crate::prelude::*;
use fyrox::core::math::Rect;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Stick,
    Button(AnyAction),
    Look,
}

/// A pointer keeps the role of the place where it came down, wherever it is then dragged.
struct Pointer {
    id: u64,
    role: Role,
    position: Vec2,
}

/// The finger that is on an open menu.
#[derive(Clone, Copy)]
pub(super) struct MenuFinger {
    pub id: u64,
    /// Where it came down, and in a swipe where it last was.
    pub position: Vec2,
    pub is_swiping: bool,
}

/// Where the stick and the buttons are, in pixels.
#[derive(Default)]
pub(crate) struct TouchLayout {
    pub stick: Option<Rect<f32>>,
    pub buttons: Vec<(AnyAction, Rect<f32>)>,
}

#[derive(Default)]
pub(super) struct OnScreen {
    layout: TouchLayout,
    pub requested: Option<TouchLayout>,
    pointers: Vec<Pointer>,
}

impl OnScreen {
    pub fn take_up_layout(&mut self) {
        if let Some(layout) = self.requested.take() {
            self.layout = layout;
        }
    }

    pub fn press(&mut self, id: u64, position: Vec2) {
        self.release(id);
        let role = match self.layout.buttons.iter().find(|(_, area)| area.contains(position)) {
            Some((action, _)) => Role::Button(*action),
            None if self.layout.stick.is_some_and(|area| area.contains(position)) => Role::Stick,
            None => Role::Look,
        };
        self.pointers.push(Pointer { id, role, position });
    }

    /// Returns how far a pointer that turns the view was dragged.
    pub fn drag(&mut self, id: u64, position: Vec2) -> Option<Vec2> {
        let pointer = self.pointers.iter_mut().find(|pointer| pointer.id == id)?;
        let motion = position - std::mem::replace(&mut pointer.position, position);
        (pointer.role == Role::Look).then_some(motion)
    }

    pub fn release(&mut self, id: u64) {
        self.pointers.retain(|pointer| pointer.id != id);
    }

    pub fn release_all(&mut self) {
        self.pointers.clear();
    }

    /// Whether a finger is on the stick, or turning the view.
    pub fn is_steered(&self) -> bool {
        self.pointers.iter().any(|pointer| matches!(pointer.role, Role::Stick | Role::Look))
    }

    pub fn buttons(&self) -> Buttons {
        let action = |pointer: &Pointer| match pointer.role {
            Role::Button(action) => Some(action),
            _ => None,
        };
        Buttons::from_iter(self.pointers.iter().filter_map(action))
    }

    /// Right and forward, no longer than 1.
    pub fn stick(&self) -> Vec2 {
        let pointer = self.pointers.iter().find(|pointer| pointer.role == Role::Stick);
        let Some((pointer, area)) = pointer.zip(self.layout.stick) else { return Vec2::zeros() };
        let push = (pointer.position - area.center()) / (area.w() / 2.0).max(1.0);
        Vec2::new(push.x, -push.y).cap_magnitude(1.0)
    }
}
