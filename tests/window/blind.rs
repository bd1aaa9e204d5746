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
    // Each clip starts at the usual speed.
    let faster = window.point_of("Faster");
    window.repeat_until("`In B` is at", |window| window.tap_at(faster));
    let why = window.point_of("Why");
    window.tap_at(why);
    window.type_text("it sulked");
    window.click_for(window.last_point_of("In B"), "the answer is kept");
    window.press("Escape", "`Begin the test`");
    let answers = fs::read_to_string(desktop.user_folder().join("blind_test.csv")).unwrap();
    let [_, row] = answers.lines().collect::<Vec<_>>()[..] else { panic!("{answers}") };
    assert!(
        [",B,emotional,", ",A,numb,", ",A,random,"].iter().any(|it| row.contains(it)) && row.ends_with(",it sulked"),
        "{answers}"
    );
}
