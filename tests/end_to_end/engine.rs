//! The built-in engine through the binary.

use std::fs::File;

use crate::support::Sandbox;

#[test]
fn it_speaks_both_protocols_on_its_standard_streams() {
    let sandbox = Sandbox::new();
    for hello in ["uci", "ucci"] {
        sandbox.write("commands", format!("{hello}\nposition fen 4k4/9/c8/9/9/9/9/R8/9/3K5 w\ngo nodes 200\n"));
        let output =
            sandbox.command(&["engine"]).stdin(File::open(sandbox.path("commands")).unwrap()).output().unwrap();
        let said = String::from_utf8(output.stdout).unwrap();
        assert!(said.contains(&format!("\n{hello}ok\n")) && said.ends_with("bestmove a2a7\n"), "{said}");
    }
}

#[test]
fn completions_know_the_commands() {
    assert!(Sandbox::new().ok(&["completions", "bash"]).stdout.contains("analyze"));
}

#[test]
fn a_mistyped_config_key_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("rules.toml", "[boards]\nmin_gmaes = 5\n");
    let message = sandbox.exits(1, &["--config", "rules.toml", "status"]).stderr;
    assert!(message.contains("rules.toml") && message.contains("line 2") && message.contains("min_gmaes"), "{message}");
}
