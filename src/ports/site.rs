//! Where a game is served, and where its rooms are.

/// A page, and the signalling server that goes with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    /// The page's address, with no query.
    page: String,
    /// The WebSocket address that `room/CODE` is added to, if the page's own server is not the one.
    server: Option<String>,
}

impl Site {
    pub fn new(address: &str, server: Option<String>) -> Self {
        let page = address.split(['?', '#']).next().unwrap_or_default();
        let has_path = page.matches('/').count() > "//".len();
        let page = if has_path { page.into() } else { format!("{page}/") };
        Self { page, server: server.map(|server| format!("{}/", server.trim_end_matches('/'))) }
    }

    pub fn page(&self) -> &str {
        &self.page
    }

    /// The server's host and port.
    pub fn name(&self) -> String {
        self.rooms_address().split('/').nth(2).unwrap_or_default().into()
    }

    /// Whether only this machine can open its links.
    pub fn is_local(&self) -> bool {
        ["://localhost", "://127.", "://[::1]"].iter().any(|host| self.page.contains(host))
    }

    /// The server, if it is not the page's own.
    pub(crate) fn other_server(&self) -> Option<&str> {
        self.server.as_deref()
    }

    /// The WebSocket address that `room/CODE` is added to.
    pub(crate) fn rooms_address(&self) -> String {
        let folder = &self.page[..=self.page.rfind('/').unwrap_or(0)];
        self.server.clone().unwrap_or_else(|| folder.replacen("http", "ws", 1))
    }
}

/// The value of `name` in the part of an address after its question mark.
pub fn parameter(query: &str, name: &str) -> Option<String> {
    let query = query.split('#').next().unwrap_or_default();
    let mut pairs = form_urlencoded::parse(query.as_bytes());
    pairs.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.into())
}
