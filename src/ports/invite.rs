//! Links and codes, as they are made and as people pass them on.

use anyhow::{Context, Result, bail, ensure};
use powderline_net::PlayerId;
use powderline_signalling::protocol::RoomCode;

/// Nothing here is taken for anything else, by eye or by ear: there is no 0, 1, I, L, O or U.
const ALPHABET: &[u8; 30] = b"23456789ABCDEFGHJKMNPQRSTVWXYZ";
/// 30⁸ is 6.6 × 10¹¹ codes.
const CODE_LENGTH: usize = 8;
const MAX_TEXT: usize = 2000;

/// Where a game is served, and where its rooms are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    /// The page's address, with no query.
    page: String,
    /// The WebSocket address that `room/CODE` is added to, if the page's own server is not the one.
    server: Option<String>,
}

/// One room on one server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    pub home: Site,
    pub code: RoomCode,
    /// Whether it is the queue in which strangers are paired.
    pub queue: bool,
}

impl Site {
    pub fn new(address: &str, server: Option<String>) -> Self {
        let page = address.split(['?', '#']).next().unwrap_or_default();
        let page = if page.matches('/').count() < 3 { format!("{page}/") } else { page.into() };
        Self { page, server: server.map(|server| format!("{}/", server.trim_end_matches('/'))) }
    }

    pub fn page(&self) -> &str {
        &self.page
    }

    /// The server's host and port.
    pub fn name(&self) -> String {
        self.rooms().split('/').nth(2).unwrap_or_default().into()
    }

    /// Whether only this machine can open its links.
    pub fn is_local(&self) -> bool {
        ["://localhost", "://127.", "://[::1]"].iter().any(|host| self.page.contains(host))
    }

    pub fn queue(&self) -> Invite {
        Invite { home: self.clone(), code: "QUICK".parse().expect("it is a code"), queue: true }
    }

    /// The room in which two strangers who have been paired both arrive.
    pub fn room_for(&self, pair: [PlayerId; 2]) -> Invite {
        self.room(pair[0].0 ^ pair[1].0)
    }

    /// The room with this number. A random one is a room that nobody else will think of.
    pub fn room(&self, number: u64) -> Invite {
        let digits = std::iter::successors(Some(number), |rest| Some(rest / ALPHABET.len() as u64));
        let code: String = digits
            .take(CODE_LENGTH)
            .map(|rest| char::from(ALPHABET[(rest % ALPHABET.len() as u64) as usize]))
            .collect();
        Invite { home: self.clone(), code: code.parse().expect("it is made of letters and digits"), queue: false }
    }

    fn rooms(&self) -> String {
        let folder = &self.page[..=self.page.rfind('/').unwrap_or(0)];
        self.server.clone().unwrap_or_else(|| folder.replacen("http", "ws", 1))
    }
}

impl Invite {
    /// Reads a whole link or, if there is a `home` to look on, a bare code: in any case, with any spaces.
    pub fn parse(text: &str, home: Option<&Site>) -> Result<Self> {
        ensure!(text.len() <= MAX_TEXT, "that is too long to be an invite");
        // Chat programs wrap links in brackets and quotes, and sentences end in a full stop.
        let text: String =
            text.trim().trim_matches(|c: char| !c.is_alphanumeric() && c != '-').split_whitespace().collect();
        let Some((page, query)) = text.split_once('?') else {
            ensure!(
                !text.contains(['/', ':', '.']),
                "that link names no room: an invite looks like http://HOST/?room=CODE"
            );
            let home = home.context(
                "a code alone does not say which server: give the whole link, such as http://HOST/?room=CODE",
            )?;
            return Ok(Self { home: home.clone(), code: text.parse()?, queue: false });
        };
        let page = match page.split_once("://") {
            None => format!("http://{page}"),
            Some((scheme, rest)) if ["http", "https"].contains(&scheme.to_lowercase().as_str()) => {
                format!("{}://{rest}", scheme.to_lowercase())
            }
            Some((scheme, _)) => bail!("an invite begins with http:// or https://, not {scheme}://"),
        };
        let value = |name: &str| parameter(query, name);
        let code = value("room").context("that link names no room: an invite looks like http://HOST/?room=CODE")?;
        Ok(Self {
            home: Site::new(&page, value("server")),
            code: code.split_whitespace().collect::<String>().parse()?,
            queue: false,
        })
    }

    pub fn link(&self) -> String {
        let server = self.home.server.iter().map(|server| ("server", server.as_str()));
        let query = form_urlencoded::Serializer::new(String::new())
            .append_pair("room", &self.code.to_string())
            .extend_pairs(server)
            .finish();
        format!("{}?{query}", self.home.page)
    }

    /// The code in groups of four, to be read aloud.
    pub fn spoken(&self) -> String {
        let code = self.code.to_string();
        if code.len() == CODE_LENGTH { format!("{} {}", &code[..4], &code[4..]) } else { code }
    }

    pub fn socket(&self, token: &str) -> String {
        format!("{}room/{}?{}token={token}", self.home.rooms(), self.code, if self.queue { "next=2&" } else { "" })
    }
}

/// The value of `name` in the part of an address after its question mark.
pub fn parameter(query: &str, name: &str) -> Option<String> {
    let query = query.split('#').next().unwrap_or_default();
    form_urlencoded::parse(query.as_bytes())
        .find(|(key, _)| key.eq_ignore_ascii_case(name))
        .map(|(_, value)| value.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_the_same_in_any_case_with_spaces_or_as_a_whole_link() {
        let home = Site::new("http://host:3536/?seed=4#top", None);
        let typed = [
            "ab23cd45",
            " AB23 CD45\n",
            "\u{feff}ab23\u{a0}cd45.",
            "http://host:3536/?room=Ab23Cd45",
            "<HTTP://host:3536?utm=x&room=AB23+CD45#a>",
            "host:3536/?room=ab23%20cd45,",
        ];
        for text in typed {
            let invite = Invite::parse(text, Some(&home)).unwrap();
            assert_eq!(
                (invite.link().as_str(), invite.socket("T").as_str()),
                ("http://host:3536/?room=AB23CD45", "ws://host:3536/room/AB23CD45?token=T"),
                "{text}"
            );
        }
    }

    #[test]
    fn a_page_under_a_path_finds_its_server_and_its_invites_name_one_that_is_elsewhere() {
        assert!(
            Site::new("https://host/games/index.html", None).room(7).socket("T").starts_with("wss://host/games/room/")
        );
        let invite = Site::new("https://pages/games/", Some("wss://rooms".into())).room(7);
        assert_eq!(Invite::parse(&invite.link(), None).unwrap(), invite);
        assert!(invite.socket("T").starts_with("wss://rooms/room/"));
    }

    #[test]
    fn what_is_not_an_invite_gets_an_error_that_says_why() {
        let home = Site::new("http://host/", None);
        let cases = [
            ("", "1 to 32"),
            ("a_b", "1 to 32"),
            ("http://host/", "no room"),
            ("http://host/?seed=1", "no room"),
            ("ftp://host/?room=a", "not ftp"),
            (&"a".repeat(3000), "too long"),
        ];
        for (text, cause) in cases {
            assert!(Invite::parse(text, Some(&home)).unwrap_err().to_string().contains(cause), "{text}");
        }
        assert!(Invite::parse("AB23", None).unwrap_err().to_string().contains("whole link"));
    }
}
