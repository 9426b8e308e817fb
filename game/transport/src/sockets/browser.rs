//! A client's socket in a browser. One binary message is one datagram.

use super::{copy, with_port, Socket, MAX_DATAGRAM};
use crate::types::SERVER;
use js_sys::{ArrayBuffer, Uint8Array};
use std::{cell::RefCell, collections::VecDeque, io, net::SocketAddr, rc::Rc};
use wasm_bindgen::{closure::Closure, JsCast};
use web_sys::{BinaryType, MessageEvent, WebSocket};

/// Datagrams that wait while a hidden tab draws no frames. Older ones make way.
const MAX_WAITING: usize = 1024;
/// Datagrams that find this many bytes unsent are lost.
const MAX_UNSENT: u32 = 64 << 10;

struct BrowserSocket {
    websocket: WebSocket,
    received: Rc<RefCell<VecDeque<Vec<u8>>>>,
    /// The browser calls it for as long as it is kept.
    _on_message: Closure<dyn FnMut(MessageEvent)>,
}

/// Starts to connect to `host[:port]`, or to a `ws://` or `wss://` URL.
pub fn open(address: &str) -> io::Result<Box<dyn Socket>> {
    let address = address.trim();
    let url = if address.contains("://") { address.to_owned() } else { format!("ws://{}", with_port(address)?) };
    let websocket = WebSocket::new(&url).map_err(|_| {
        let message = format!("the browser cannot open {url}; check it, and use wss:// from a page on https");
        io::Error::new(io::ErrorKind::InvalidInput, message)
    })?;
    websocket.set_binary_type(BinaryType::Arraybuffer);
    let received = Rc::new(RefCell::new(VecDeque::<Vec<u8>>::new()));
    let queue = Rc::clone(&received);
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let Ok(data) = event.data().dyn_into::<ArrayBuffer>() else { return };
        if data.byte_length() as usize <= MAX_DATAGRAM {
            let mut queue = queue.borrow_mut();
            if queue.len() == MAX_WAITING {
                queue.pop_front();
            }
            queue.push_back(Uint8Array::new(&data).to_vec());
        }
    });
    websocket.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
    Ok(Box::new(BrowserSocket { websocket, received, _on_message: on_message }))
}

impl Socket for BrowserSocket {
    fn send(&mut self, _: SocketAddr, bytes: &[u8]) {
        // What is sent before the connection opens is lost, and the exchange sends it again.
        if self.websocket.ready_state() == WebSocket::OPEN && self.websocket.buffered_amount() < MAX_UNSENT {
            let _ = self.websocket.send_with_u8_array(bytes);
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        let datagram = self.received.borrow_mut().pop_front()?;
        Some((copy(&datagram, buffer), SERVER))
    }

    fn is_closed(&self, _: SocketAddr) -> bool {
        self.websocket.ready_state() == WebSocket::CLOSED && self.received.borrow().is_empty()
    }

    fn close(&mut self, _: SocketAddr) {
        let _ = self.websocket.close();
    }
}

impl Drop for BrowserSocket {
    fn drop(&mut self) {
        // The browser must not call the closure once it is gone.
        self.websocket.set_onmessage(None);
        let _ = self.websocket.close();
    }
}
