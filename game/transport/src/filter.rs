//! Checks a decrypted packet before renet2 reads it.
//!
//! renet2 1.0.0 trusts the other end: it panics on a slice beyond its message's end, miscounts its memory when the
//! slices of a message disagree, and keeps any number of empty messages.

use crate::channels::{Channel, Direction};
use crate::window::Window;
use std::collections::BTreeMap;

/// renet2 cuts a longer message into slices of this size.
const SLICE: usize = 1200;

// renet2's kinds of packet. Kind 3, a slice of an unreliable message, is never needed.
const RELIABLE: u64 = 0;
const UNRELIABLE: u64 = 1;
const RELIABLE_SLICE: u64 = 2;
const ACK: u64 = 4;
const SEQUENCE: u64 = 5;
/// In the first byte of the acks, says that the packet's own sequence number follows.
const HAS_SEQUENCE: u64 = 1 << 6;

/// What a well-formed packet holds.
pub struct Contents {
    pub messages: usize,
    /// False if renet2 must not see it now. It is then as good as lost, and what was reliable comes again.
    pub usable: bool,
}

pub struct Filter {
    limits: &'static Direction,
    /// The id of the next reliable message that renet2 will hand over.
    next_message: u64,
    /// The number of slices in each message that is on its way.
    slices: BTreeMap<u64, u64>,
    sequences: Window,
}

impl Filter {
    pub fn new(limits: &'static Direction) -> Self {
        Self { limits, next_message: 0, slices: BTreeMap::new(), sequences: Window::default() }
    }

    /// Notes that renet2 has handed over a reliable message.
    pub fn delivered(&mut self) {
        self.slices.remove(&self.next_message);
        self.next_message += 1;
    }

    /// `None` if no honest end would have sent `packet`.
    pub fn check(&mut self, packet: &[u8]) -> Option<Contents> {
        let mut reader = Reader(packet);
        let kind = reader.number(1)?;
        let mut sequence = match kind {
            RELIABLE | RELIABLE_SLICE | SEQUENCE => Some(reader.varint()?),
            _ => None,
        };
        let mut contents = match kind {
            RELIABLE => self.messages(&mut reader, Channel::Reliable)?,
            UNRELIABLE => self.messages(&mut reader, Channel::Unreliable)?,
            RELIABLE_SLICE => self.slice(&mut reader)?,
            ACK | SEQUENCE => Contents { messages: 0, usable: true },
            _ => return None,
        };
        if sequence.is_none() && reader.number(1).is_some_and(|acks| acks & HAS_SEQUENCE != 0) {
            sequence = Some(reader.varint()?);
        }
        if let Some(sequence) = sequence {
            contents.usable &= self.can_ack(sequence);
            if contents.usable {
                self.sequences.insert(sequence);
            }
        }
        Some(contents)
    }

    fn messages(&self, reader: &mut Reader, channel: Channel) -> Option<Contents> {
        (reader.number(1)? == channel as u64).then_some(())?;
        let mut contents = Contents { messages: reader.number(2)? as usize, usable: true };
        for _ in 0..contents.messages {
            if channel == Channel::Reliable {
                contents.usable &= self.has_room_for(reader.varint()?);
            }
            (reader.message()?.len() <= self.limits.max_message(channel)).then_some(())?;
        }
        Some(contents)
    }

    fn slice(&mut self, reader: &mut Reader) -> Option<Contents> {
        (reader.number(1)? == Channel::Reliable as u64).then_some(())?;
        let (id, index, count) = (reader.varint()?, reader.varint()?, reader.varint()?);
        (index < count && count <= self.limits.max_reliable.div_ceil(SLICE) as u64).then_some(())?;
        let end = index as usize * SLICE + reader.message()?.len();
        (end <= self.limits.max_reliable).then_some(())?;
        let usable = self.has_room_for(id);
        if usable && id >= self.next_message && *self.slices.entry(id).or_insert(count) != count {
            return None;
        }
        Some(Contents { messages: 1, usable })
    }

    fn has_room_for(&self, message: u64) -> bool {
        message < self.next_message + self.limits.receive_window as u64
    }

    /// renet2 keeps at most 63 ranges of acks, and ends the connection if a late packet makes a 64th. One that
    /// lies next to a recent packet cannot.
    fn can_ack(&self, sequence: u64) -> bool {
        let seen = |sequence| self.sequences.contains(sequence);
        self.sequences
            .age(sequence)
            .is_none_or(|age| age < 60 && (seen(sequence + 1) || seen(sequence.wrapping_sub(1))))
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    /// A big-endian number of `size` bytes.
    fn number(&mut self, size: usize) -> Option<u64> {
        Some(self.0.split_off(..size)?.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    /// As in QUIC, the top two bits give the size.
    fn varint(&mut self) -> Option<u64> {
        let size = 1 << (self.0.first()? >> 6);
        Some(self.number(size)? & (u64::MAX >> (66 - 8 * size)))
    }

    fn message(&mut self) -> Option<&'a [u8]> {
        let size = usize::try_from(self.varint()?).ok()?;
        self.0.split_off(..size)
    }
}
