#![cfg(target_arch = "wasm32")]

/// `main.js` calls it once the program has downloaded.
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn main() {
    game::game().run(game::add_plugin);
}
