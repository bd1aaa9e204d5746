//! What the game asks of the page that hosts it in a browser. `web/page.js` and `web/store.js` answer.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(js_namespace = moodswarmFiles)]
extern "C" {
    pub fn read(path: &str) -> Option<Vec<u8>>;
    pub fn write(path: &str, bytes: &[u8]);
    pub fn append(path: &str, bytes: &[u8]);
    pub fn remove(path: &str);
    /// In milliseconds since 1970.
    pub fn modified(path: &str) -> Option<f64>;
    /// The paths of all the files below a folder, at any depth.
    pub fn below(folder: &str) -> Vec<String>;
}

#[wasm_bindgen(js_namespace = moodswarmPage)]
extern "C" {
    pub fn log(line: &str);
    /// Replaces the game with this message.
    pub fn crash(message: &str);
    /// The first frames have been drawn.
    pub fn ready();
    /// The page's own address, with no link's part.
    pub fn address() -> String;
    /// What is to be logged, as `RUST_LOG` would say.
    #[wasm_bindgen(js_name = logFilter)]
    pub fn log_filter() -> String;
    pub fn download(path: &str);
    /// Shows the file picker.
    pub fn pick();
    /// The path of a file that was picked or dropped.
    #[wasm_bindgen(js_name = takeArrival)]
    pub fn take_arrival() -> Option<String>;
    /// A link that the person has followed, since the last call.
    #[wasm_bindgen(js_name = takeLink)]
    pub fn take_link() -> Option<String>;
}
