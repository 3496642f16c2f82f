//! Programs run for the length of a test: the server, and whatever stands beside it.

use super::client::{Client, Connector};
use super::eventually;
use super::http::{Response, request};
use rustix::process::{Pid, Signal, kill_process};
use std::fs;
use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, Command, ExitStatus, Stdio};
use tempfile::NamedTempFile;

pub const BINARY: &str = env!("CARGO_BIN_EXE_powderline-signalling");

/// The real server, as a process.
pub struct ServerProcess {
    pub process: ChildProcess,
    pub address: SocketAddr,
}

/// A child process, which ends when this is dropped.
pub struct ChildProcess {
    pub child: Child,
    stderr: NamedTempFile,
}

/// The server's command with these space-separated arguments, on a free loopback port, and with none of the
/// caller's `POWDERLINE_*` variables.
pub fn server_command(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.env_clear().env("POWDERLINE_LISTEN", "127.0.0.1:0").args(arguments.split_whitespace());
    command
}

impl ServerProcess {
    pub fn start(arguments: &str) -> Self {
        Self::from_command(&mut server_command(arguments))
    }

    pub fn from_command(command: &mut Command) -> Self {
        let mut process = ChildProcess::start(command.stdout(Stdio::piped()));
        let mut link = String::new();
        BufReader::new(process.child.stdout.take().unwrap()).read_line(&mut link).unwrap();
        let address = link.strip_prefix("http://").and_then(|rest| rest.strip_suffix("/\n")?.parse().ok());
        Self { address: address.unwrap_or_else(|| panic!("no link in {link:?}: {}", process.log())), process }
    }

    /// A connection yet to be made, to `/room/` and then `room`.
    pub fn connector(&self, room: &str) -> Connector {
        Connector::new(self.address, format!("/room/{room}"))
    }

    pub fn join(&self, room: &str) -> Client {
        self.connector(room).join()
    }

    /// Two plain clients that have met.
    pub fn pair(&self, room: &str) -> [Client; 2] {
        self.connector(room).pair()
    }

    pub fn get(&self, path: &str) -> Response {
        request(self.address, &format!("GET {path}"), "")
    }

    /// The value of `powderline_` and then `series`.
    pub fn metric(&self, series: &str) -> u64 {
        let text = self.get("/metrics").text();
        let start = format!("powderline_{series} ");
        let value = text.lines().find_map(|line| line.strip_prefix(&start));
        value.unwrap_or_else(|| panic!("no {series} in {text}")).parse().unwrap()
    }
}

impl ChildProcess {
    pub fn start(command: &mut Command) -> Self {
        let stderr = NamedTempFile::new().unwrap();
        let child = command.stdin(Stdio::null()).stderr(stderr.reopen().unwrap()).spawn();
        let name = command.get_program().display();
        Self { child: child.unwrap_or_else(|error| panic!("cannot run {name}; is it installed? {error}")), stderr }
    }

    /// Starts a program, and waits until it accepts connections at `address`.
    pub fn listening(command: &mut Command, address: SocketAddr) -> Self {
        let mut process = Self::start(command.stdout(Stdio::null()));
        eventually("the program listened", || {
            assert!(process.child.try_wait().unwrap().is_none(), "it ended: {}", process.log());
            TcpStream::connect(address).is_ok()
        });
        process
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    pub fn wait(&mut self) -> ExitStatus {
        eventually("the program ended", || self.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap()
    }

    pub fn terminate(&mut self) -> ExitStatus {
        self.signal(Signal::TERM);
        self.wait()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.stderr.path()).unwrap()
    }

    /// Resident memory, which leaves out the kernel's socket buffers.
    pub fn resident_kib(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
        line.split_whitespace().next().unwrap().parse().unwrap()
    }
}

impl Drop for ChildProcess {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
