//! The blind test, from the main menu to its file of answers.

use std::fs;

use crate::driver::Desktop;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_answer_to_the_blind_test_is_kept() {
    let desktop = Desktop::start();
    let mut window = desktop.open(&[]);
    window.click_on("Blind test");
    window.click_on("Begin the test");
    window.click_on("In B");
    window.wait_for_line("the answer is kept");
    window.press("Escape", "`Begin the test`");
    let answers = fs::read_to_string(desktop.user_folder().join("blind_test.csv")).unwrap();
    let [_, row] = answers.lines().collect::<Vec<_>>()[..] else { panic!("{answers}") };
    assert!(row.ends_with(",B,emotional") || row.ends_with(",A,numb"), "{answers}");
}
