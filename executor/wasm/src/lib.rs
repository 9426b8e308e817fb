#![cfg(target_arch = "wasm32")]

/// `main.js` calls it once the program has downloaded.
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn main() {
    surefoot_executor::Game::new("Surefoot").run(|_| Ok(()));
}
