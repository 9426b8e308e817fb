//! Gives each device's events to the seat that it steers.

use super::{
    control::{Button, Control},
    events::DeviceEvent,
    gamepad::Rumble,
    pads::{Pad, MAX_SEATS},
    seat::Seats,
};
use crate::prelude::*;

const START: DeviceEvent = DeviceEvent::Control(Control::Button(Button::PadStart), true);

impl Seats {
    /// The keyboard, the mouse and the touch screen are the first player's.
    pub fn hear_window(&mut self, event: DeviceEvent) {
        let hearers = if matches!(event, DeviceEvent::Focus(_)) { MAX_SEATS } else { 1 };
        self.all[..hearers].iter_mut().for_each(|seat| seat.input.handle(event));
    }

    /// Shakes a seat's pad, if its player is using that and wants it.
    pub fn rumble(&mut self, seat: usize, rumble: Rumble) {
        let input = &self.all[seat].input;
        let is_wanted = input.settings.rumble && input.uses_gamepad && !input.unfocused && !input.is_scripted();
        self.pads.rumbles.extend(self.pads.of_seat[seat].filter(|_| is_wanted).map(|pad| (pad, rumble)));
    }

    /// The seat that a pad with none takes by what it has just done.
    fn seat_for(&self, pad: usize, event: DeviceEvent) -> Option<usize> {
        let (pads, first) = (&self.pads, &self.all[0].input);
        let is_used = pads.known[&pad].is_in_use();
        if let Some(seat) = pads.unplugged.iter().position(|is_unplugged| *is_unplugged && is_used) {
            return Some(seat);
        }
        // The first player may be about to pause with a pad of their own, until they have played with something else.
        let is_first_settled = first.has_been_used && !(pads.of_seat[0] == Some(pad) && first.uses_gamepad());
        let padless = (1..MAX_SEATS).find(|seat| self.all[*seat].is_taken && pads.of_seat[*seat].is_none());
        let free = (1..self.room.min(MAX_SEATS))
            .find(|seat| !self.all[*seat].is_taken && is_first_settled && !first.is_paused);
        let joined =
            padless.or(free).filter(|_| event == START && !(pads.of_seat[0] == Some(pad) && first.uses_gamepad()));
        // With one player, another pad takes over when it is used while the one that steers lies idle.
        let takes_over = pads.of_seat[0].is_none_or(|other| is_used && !pads.known[&other].is_in_use());
        joined.or((self.taken().count() == 1 && takes_over).then_some(0))
    }

    pub(super) fn route(&mut self, id: usize, event: DeviceEvent) {
        let pad = self.pads.known.entry(id).or_default();
        match event {
            DeviceEvent::MoveStick(push) => pad.sticks[0] = push,
            DeviceEvent::LookStick(push) => pad.sticks[1] = push,
            DeviceEvent::Control(control, true) => pad.down.push(control),
            DeviceEvent::Control(control, false) => pad.down.retain(|held| *held != control),
            DeviceEvent::PadKind(kind) => pad.kind = kind,
            DeviceEvent::GamepadLost => *pad = Pad::default(),
            _ => {}
        }
        let kind = DeviceEvent::PadKind(pad.kind);
        let (sticks, own) = (pad.sticks, self.pads.of_seat.iter().position(|pad| *pad == Some(id)));
        if event == DeviceEvent::GamepadLost {
            if let Some(seat) = own {
                let is_missed = seat > 0 || self.all[0].input.uses_gamepad();
                (self.pads.of_seat[seat], self.pads.unplugged[seat]) = (None, is_missed);
                self.pads.has_just_lost_one |= is_missed;
                self.all[seat].input.handle(event);
                self.all[seat].input.set_menu_open(false);
            }
            return;
        }
        let may_change = own.is_none() && event != kind || own == Some(0) && event == START;
        let new = may_change.then(|| self.seat_for(id, event)).flatten().filter(|seat| Some(*seat) != own);
        if let Some(seat) = new {
            // A pad that the first player is not using is free for the next to join.
            if seat > 0 && (own == Some(0) || !self.all[0].input.uses_gamepad()) {
                self.pads.of_seat[0] = None;
                self.all[0].input.handle(DeviceEvent::GamepadLost);
            }
            (self.pads.of_seat[seat], self.pads.unplugged[seat]) = (Some(id), false);
            let input = &mut self.take(seat).input;
            let state =
                [DeviceEvent::GamepadLost, kind, DeviceEvent::MoveStick(sticks[0]), DeviceEvent::LookStick(sticks[1])];
            for event in state {
                input.handle(event);
            }
            input.uses_gamepad |= seat > 0;
        }
        // The press that joins opens no menu.
        if let Some(seat) = new.or(own).filter(|seat| new.is_none() || *seat == 0 || event != START) {
            self.all[seat].input.handle(event);
        }
    }
}

impl Conductor {
    /// Gives what a gamepad did to the seat that it steers. `pad` is any number that tells it from the others.
    pub fn gamepad(&mut self, pad: usize, event: DeviceEvent) {
        self.store_mut().get_mut::<Seats>().route(pad, event);
    }
}
