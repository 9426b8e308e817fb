#![cfg(target_arch = "wasm32")]

/// `main.js` calls it once the program has downloaded.
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn main() {
    surefoot_executor::Game::new("Surefoot").with_title_scene("data/scenes/title.rgs").run(|_| Ok(()));
}
