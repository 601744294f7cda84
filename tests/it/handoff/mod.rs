//! Hand-off code says what the draw does, and real compilers and a real driver accept it.

mod compilers;
mod drawn;
mod engines;
mod mesa;
mod nodes;
mod reading;
mod states;
mod text;

use std::process::Command;

/// What `command` prints. It must succeed.
fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot start {:?}: {error}", command.get_program()));
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    assert!(output.status.success(), "{command:?} failed:\n{printed}{}", String::from_utf8_lossy(&output.stderr));
    printed
}
