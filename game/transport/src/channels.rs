//! The two channels, and their limits in each direction.

use crate::bucket::Bucket;
use renet2::{AckConfig, ChannelConfig, ConnectionConfig, SendType};
use std::time::Duration;

/// The largest unreliable message, in bytes. It fits one datagram.
pub const MAX_UNRELIABLE: usize = 1100;
/// The largest reliable message from a client, in bytes.
pub const MAX_RELIABLE_UP: usize = 4 << 10;
/// The largest reliable message from a server, in bytes.
pub const MAX_RELIABLE_DOWN: usize = 8 << 20;

/// How a message travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Channel {
    /// Arrives once and in order. Up to [`MAX_RELIABLE_DOWN`] or [`MAX_RELIABLE_UP`] bytes.
    Reliable,
    /// Arrives at most once, in any order. Up to [`MAX_UNRELIABLE`] bytes.
    Unreliable,
}

/// The limits on what one end sends to the other.
pub struct Direction {
    pub max_reliable: usize,
    /// Reliable bytes that may wait for an ack.
    pub send_queue: usize,
    /// Reliable bytes that may wait for earlier ones, and as many again for the game.
    pub receive_queue: usize,
    /// The same, in messages.
    pub receive_window: usize,
    pub bytes_per_flush: u64,
    pub datagrams: Bucket,
    pub bytes: Bucket,
    pub messages: Bucket,
}

/// From a client. The bursts cover what piles up while a link or the server stalls.
pub const UP: Direction = Direction {
    max_reliable: MAX_RELIABLE_UP,
    send_queue: 256 << 10,
    receive_queue: 1 << 20,
    receive_window: 1024,
    bytes_per_flush: 8 << 10,
    datagrams: Bucket::new(300, 2000),
    bytes: Bucket::new(128 << 10, 512 << 10),
    messages: Bucket::new(1000, 4000),
};

/// From a server.
pub const DOWN: Direction = Direction {
    max_reliable: MAX_RELIABLE_DOWN,
    send_queue: 2 * MAX_RELIABLE_DOWN + (1 << 20),
    receive_queue: 4 * MAX_RELIABLE_DOWN,
    receive_window: 16384,
    // renet2 has no congestion control, so this is all that spares a slow line.
    bytes_per_flush: 16 << 10,
    datagrams: Bucket::new(10_000, 20_000),
    bytes: Bucket::new(16 << 20, 32 << 20),
    messages: Bucket::new(100_000, 200_000),
};

impl Direction {
    pub fn max_message(&self, channel: Channel) -> usize {
        match channel {
            Channel::Reliable => self.max_reliable,
            Channel::Unreliable => MAX_UNRELIABLE,
        }
    }
}

/// renet2's settings for the server.
pub fn server_config() -> ConnectionConfig {
    config(&DOWN, DOWN.send_queue, UP.receive_queue)
}

/// renet2's settings for a client.
pub fn client_config() -> ConnectionConfig {
    config(&UP, DOWN.receive_queue, UP.send_queue)
}

fn config(sending: &Direction, down_queue: usize, up_queue: usize) -> ConnectionConfig {
    // Unreliable comes first, so that a long download does not crowd out snapshots.
    let channels = |queue| {
        vec![
            ChannelConfig {
                channel_id: Channel::Unreliable as u8,
                max_memory_usage_bytes: 1 << 20,
                send_type: SendType::Unreliable { ordered_reliable_substrate: false },
            },
            ChannelConfig {
                channel_id: Channel::Reliable as u8,
                max_memory_usage_bytes: queue,
                send_type: SendType::ReliableOrdered { resend_time: Duration::from_millis(250) },
            },
        ]
    };
    ConnectionConfig {
        available_bytes_per_tick: sending.bytes_per_flush,
        ack_config: AckConfig { ack_burst: 2, ..AckConfig::default() },
        server_channels_config: channels(down_queue),
        client_channels_config: channels(up_queue),
    }
}
