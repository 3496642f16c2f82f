//! Programs run for the length of a test: the server, and whatever stands beside it.

use super::client::{Client, Knock};
use super::{PATIENCE, eventually};
use rustix::process::{Pid, Signal, kill_process};
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, Command, ExitStatus, Stdio};
use tempfile::NamedTempFile;

pub const BINARY: &str = env!("CARGO_BIN_EXE_powderline-signalling");

/// The real server, as a process.
pub struct Instance {
    pub program: Program,
    pub address: SocketAddr,
}

/// A child process, which ends when this is dropped.
pub struct Program {
    pub child: Child,
    stderr: NamedTempFile,
}

/// An HTTP response, with its head in lower case.
pub struct Response {
    pub status: u16,
    head: String,
    pub body: String,
}

/// The server's command with these space-separated arguments, on a free loopback port, and with none of the
/// caller's `POWDERLINE_*` variables.
pub fn server_command(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.env_clear().env("POWDERLINE_LISTEN", "127.0.0.1:0").args(arguments.split_whitespace());
    command
}

impl Instance {
    pub fn start(arguments: &str) -> Self {
        Self::from_command(&mut server_command(arguments))
    }

    pub fn from_command(command: &mut Command) -> Self {
        let mut program = Program::start(command.stdout(Stdio::piped()));
        let mut link = String::new();
        BufReader::new(program.child.stdout.take().unwrap()).read_line(&mut link).unwrap();
        let address = link.strip_prefix("http://").and_then(|rest| rest.strip_suffix("/\n")?.parse().ok());
        Self { address: address.unwrap_or_else(|| panic!("no link in {link:?}: {}", program.log())), program }
    }

    /// A connection yet to be made, to `/room/` and then `room`.
    pub fn knock(&self, room: &str) -> Knock {
        Knock::at(self.address, format!("/room/{room}"))
    }

    pub fn join(&self, room: &str) -> Client {
        self.knock(room).join()
    }

    /// Two plain clients that have met.
    pub fn pair(&self, room: &str) -> [Client; 2] {
        self.knock(room).pair()
    }

    pub fn get(&self, path: &str) -> Response {
        request(self.address, &format!("GET {path}"), "")
    }

    /// The value of `powderline_` and then `series`.
    pub fn metric(&self, series: &str) -> u64 {
        let (text, start) = (self.get("/metrics").body, format!("powderline_{series} "));
        let value = text.lines().find_map(|line| line.strip_prefix(&start));
        value.unwrap_or_else(|| panic!("no {series} in {text}")).parse().unwrap()
    }
}

impl Program {
    pub fn start(command: &mut Command) -> Self {
        let stderr = NamedTempFile::new().unwrap();
        let child = command.stdin(Stdio::null()).stderr(stderr.reopen().unwrap()).spawn();
        let name = command.get_program().display();
        Self { child: child.unwrap_or_else(|error| panic!("cannot run {name}; is it installed? {error}")), stderr }
    }

    /// Starts a program, and waits until it accepts connections at `address`.
    pub fn listening(command: &mut Command, address: SocketAddr) -> Self {
        let mut program = Self::start(command.stdout(Stdio::null()));
        eventually("the program listened", || {
            assert!(program.child.try_wait().unwrap().is_none(), "it ended: {}", program.log());
            TcpStream::connect(address).is_ok()
        });
        program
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

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Sends `line` (a method and a path) as it stands: an HTTP library would tidy away the paths that we must refuse.
pub fn request(address: SocketAddr, line: &str, headers: &str) -> Response {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    let request = format!("{line} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n{headers}\r\n");
    stream.write_all(request.as_bytes()).unwrap();
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    let (head, body) = text.split_once("\r\n\r\n").unwrap_or_else(|| panic!("no response to {line}: {text:?}"));
    Response { status: head[9..12].parse().unwrap(), head: head.to_lowercase(), body: body.into() }
}

impl Response {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }
}
