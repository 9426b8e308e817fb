use fyrox::{
    core::{js_sys::Date, wasm_bindgen_futures::spawn_local},
    keyboard::KeyCode,
};
use std::{
    future::Future,
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};
use wasm_bindgen::prelude::*;

// Local storage holds text, so each byte is kept as one character.
#[wasm_bindgen(inline_js = "
export function read_stored(key) {
    const text = localStorage.getItem(key);
    return text === null ? undefined : Uint8Array.from(text, (letter) => letter.charCodeAt(0));
}
export function write_stored(key, bytes) {
    const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
    // Saves that were set aside are out of a player's reach here, so the oldest make room.
    const folder = key.slice(0, key.lastIndexOf('/') + 1), date = (key) => key.split('.set-aside-')[1];
    const spare = Object.keys(localStorage).filter((key) => key.startsWith(folder) && date(key));
    for (spare.sort((a, b) => parseInt(date(a)) - parseInt(date(b))); spare.length; localStorage.removeItem(spare.shift())) {
        try {
            return localStorage.setItem(key, text);
        } catch {}
    }
    localStorage.setItem(key, text);
}
export function rename_stored(from, to) {
    const text = localStorage.getItem(from);
    localStorage.removeItem(from);
    try {
        localStorage.setItem(to, text);
    } catch (error) {
        localStorage.setItem(from, text);
        throw error;
    }
}
export const remove_stored = (key) => localStorage.removeItem(key);
export const locales = () => [...navigator.languages];
export const listed_files = () => window.surefoot?.files ?? [];
export const key_letter = (code) => window.surefoot?.keyboard?.get(code);
export const game_id = () => globalThis.surefootGameId;")]
extern "C" {
    #[wasm_bindgen(catch)]
    fn read_stored(key: &str) -> Result<Option<Vec<u8>>, JsValue>;
    #[wasm_bindgen(catch)]
    fn write_stored(key: &str, bytes: &[u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    fn rename_stored(from: &str, to: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    fn remove_stored(key: &str) -> Result<(), JsValue>;
    /// The codes of the languages that the browser prefers, best first.
    pub fn locales() -> Vec<String>;
    fn listed_files() -> Vec<String>;
    fn key_letter(code: &str) -> Option<String>;
    /// What the project's `data/game.id` said, which `--package` puts in the page.
    pub fn game_id() -> Option<String>;
}

pub fn is_packaged() -> bool {
    true
}

fn refused(_: JsValue) -> io::Error {
    io::Error::other("the browser's storage is full or turned off")
}

/// The start of the keys that a game's settings and saves are kept under.
pub fn user_folder(game: &str) -> Option<PathBuf> {
    Some(game.into())
}

/// Milliseconds since 1970.
pub fn date() -> u64 {
    Date::now() as u64
}

/// The year, month, day, hour and minute of a date, on this machine's clock.
pub fn local_time(date: u64) -> [i32; 5] {
    let it = Date::new(&JsValue::from_f64(date as f64));
    [it.get_full_year(), it.get_month() + 1, it.get_date(), it.get_hours(), it.get_minutes()].map(|part| part as i32)
}

/// The game's own files in and under a folder, in order.
pub fn data_files(folder: &Path) -> Vec<PathBuf> {
    listed_files().into_iter().map(PathBuf::from).filter(|file| file.starts_with(folder)).collect()
}

/// Downloads one of those.
pub async fn read_data(path: &Path, _max_bytes: u64) -> io::Result<Vec<u8>> {
    fyrox::core::io::load_file(path).await.map_err(|_| io::Error::other("it could not be downloaded"))
}

/// A page cannot read them.
pub fn installed_fonts() -> Vec<(Vec<String>, PathBuf)> {
    Vec::new()
}

/// What those keys type, in a browser that tells.
pub fn key_letters(keys: &[KeyCode]) -> Vec<(KeyCode, char)> {
    keys.iter().filter_map(|key| Some((*key, key_letter(&format!("{key:?}"))?.chars().next()?))).collect()
}

pub fn exists(path: &Path) -> bool {
    read(path, 0).is_ok()
}

/// The browser has a lower limit of its own.
pub fn read(path: &Path, _max_bytes: u64) -> io::Result<Vec<u8>> {
    read_stored(&path.to_string_lossy()).map_err(refused)?.ok_or(io::ErrorKind::NotFound.into())
}

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_stored(&path.to_string_lossy(), bytes).map_err(refused)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    rename_stored(&from.to_string_lossy(), &to.to_string_lossy()).map_err(refused)
}

pub fn remove(path: &Path) -> io::Result<()> {
    remove_stored(&path.to_string_lossy()).map_err(refused)
}

/// A write here is never left half done.
pub fn tidy(_folder: &Path) {}

/// Work whose result is collected later.
pub struct Job<T>(Arc<Mutex<Option<T>>>);

impl<T: Send + 'static> Job<T> {
    pub fn in_background(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self::loading(async { work() })
    }

    pub fn loading(work: impl Future<Output = T> + 'static) -> Self {
        let result = Arc::new(Mutex::new(None));
        let shared = result.clone();
        spawn_local(async move {
            let value = work.await;
            _ = shared.lock().map(|mut result| *result = Some(value));
        });
        Self(result)
    }

    pub fn loading_behind<F: Future<Output = T> + 'static>(work: impl FnOnce() -> F + 'static) -> Self {
        Self::loading(work())
    }

    pub fn take(&mut self) -> Option<T> {
        self.0.lock().ok()?.take()
    }
}

/// Lets a script hold what the engine does not mark as `Send` in a browser.
pub struct Sendable<T>(pub T);

// SAFETY: a page has one thread.
unsafe impl<T> Send for Sendable<T> {}
unsafe impl<T> Sync for Sendable<T> {}
