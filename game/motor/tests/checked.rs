//! Runs the motor's and the navmesh's tests again with overflow checks and debug assertions, which play goes without.

use std::process::Command;

fn cargo_test() -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.args(["test", "--locked", "--profile", "checked", "-p", "surefoot-motor", "-p", "surefoot-navigation"]);
    command.current_dir(env!("CARGO_MANIFEST_DIR"));
    command
}

#[test]
fn the_tests_pass_with_checks_on() {
    let build = cargo_test().args(["--no-run", "--message-format", "json-render-diagnostics"]).output().unwrap();
    assert!(build.status.success(), "{}", String::from_utf8_lossy(&build.stderr));
    let messages = String::from_utf8(build.stdout).unwrap();
    for library in ["surefoot_motor", "surefoot_navigation"] {
        let name = format!(r#""name":"{library}""#);
        let artifacts: Vec<_> = messages.lines().filter(|line| line.contains(&name)).collect();
        assert!(!artifacts.is_empty(), "{library} was not built");
        for check in ["debug_assertions", "overflow_checks"] {
            let on = format!(r#""{check}":true"#);
            assert!(artifacts.iter().all(|line| line.contains(&on)), "{library} is built without {check}");
        }
    }

    // Without the skip, this test would start itself for ever.
    let status = cargo_test().args(["--", "--skip", "the_tests_pass_with_checks_on"]).status().unwrap();
    assert!(status.success(), "a test fails with the checks on");
}
