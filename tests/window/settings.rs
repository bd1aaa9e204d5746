//! Settings that last, and a damaged file of them.

use std::fs;

use crate::driver::Desktop;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_damaged_file_is_set_aside_and_a_new_key_lasts() {
    const DAMAGED: &str = "(scale: 1.5, keys: {Inn: ";
    let desktop = Desktop::start();
    desktop.write_settings(DAMAGED);
    let mut window = desktop.open(&[]);
    assert!(window.wait_for_line("settings.ron:1:").contains("set aside as"));
    window.click_on("Settings");
    window.click_on("Key for QuickSave");
    window.wait_for_line("waiting for a key");
    window.press("F8", "the settings are written");
    window.tap("Escape");
    window.click_on("Quit");
    assert_eq!(window.exit_code(), Some(0));
    assert_eq!(fs::read_to_string(desktop.user_folder().join("settings.damaged-1")).unwrap(), DAMAGED);

    let mut window = desktop.open(&["play", "--map", "skirmish"]);
    window.press("F8", "Saved quick.save");
}
