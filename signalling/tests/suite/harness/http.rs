//! An HTTP client that sends a request as it stands: a library would tidy away the paths that we must refuse.

use super::TIMEOUT;
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

/// An HTTP response, with its head in lower case.
pub struct Response {
    pub status: u16,
    head: String,
    pub body: Vec<u8>,
}

/// `line` is a method and a path, and each of `headers` ends with CRLF.
pub fn request(address: SocketAddr, line: &str, headers: &str) -> Response {
    let mut stream = send_request(address, line, &format!("Connection: close\r\n{headers}"));
    let mut response = Response::read_head(&mut stream);
    stream.read_to_end(&mut response.body).unwrap();
    response
}

/// Sends a request, and reads nothing yet.
pub fn send_request(address: SocketAddr, line: &str, headers: &str) -> TcpStream {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(TIMEOUT)).unwrap();
    stream.write_all(format!("{line} HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n").as_bytes()).unwrap();
    stream
}

impl Response {
    /// Leaves the body in the stream.
    #[track_caller]
    pub fn read_head(stream: &mut TcpStream) -> Self {
        let mut head = Vec::new();
        while !head.ends_with(b"\r\n\r\n") {
            let mut byte = [0];
            stream.read_exact(&mut byte).expect("a response");
            head.extend(byte);
        }
        let head = String::from_utf8(head).unwrap().to_lowercase();
        let status = head.split(' ').nth(1).unwrap().parse().unwrap();
        Self { status, head, body: Vec::new() }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }
}
