//! Gives a test a network of its own, where it can use well-known ports and cut links, and can reach nothing else.

use std::process::Command;
use std::{env, thread};

const IN_NAMESPACE: &str = "SIGNALLING_TEST_NAMESPACE";

/// The namespace's address beside loopback, from which WebRTC gathers no candidates.
pub const LAN: &str = "192.0.2.1";

/// Runs the calling test again in new network and process namespaces, and `test` there. Whatever it starts
/// ends with it.
pub fn isolated(test: impl FnOnce()) {
    if env::var_os(IN_NAMESPACE).is_some() {
        run("ip link set lo up");
        run("ip link add lan type veth peer name far");
        run(&format!("ip address add {LAN}/24 dev lan"));
        run("ip link set lan up");
        run("ip link set far up");
        run("ip route add default dev lan");
        return test();
    }
    // The test harness names each thread after its test.
    let name = thread::current().name().unwrap().to_owned();
    let mut command = Command::new("unshare");
    if !rustix::process::geteuid().is_root() {
        command.arg("--map-root-user");
    }
    command.args(["--net", "--pid", "--fork", "--kill-child"]).arg(env::current_exe().unwrap());
    command.args(["--exact", &name, "--include-ignored"]).env(IN_NAMESPACE, "1");
    let report = succeed(command.env("PATH", format!("{}:/usr/sbin:/sbin", env::var("PATH").unwrap())));
    assert!(report.contains(" 1 passed"), "{name} did not run: {report}");
}

/// Runs a command of space-separated words, which must succeed, and returns its output.
#[track_caller]
pub fn run(line: &str) -> String {
    let mut words = line.split_whitespace();
    succeed(Command::new(words.next().unwrap()).args(words))
}

/// Runs a command, which must succeed, and returns its stdout and then its stderr.
#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}; is it installed? {error}"));
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{command:?} failed:\n{text}");
    text
}
