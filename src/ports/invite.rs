//! Links and codes, as they are made and as people pass them on.

use crate::site::{Site, parameter};
use anyhow::{Context, Result, bail, ensure};
use powderline_net::PlayerId;
use powderline_signalling::protocol::RoomCode;

/// No two of these are taken for each other. 26⁸ is 2 × 10¹¹ codes.
const ALPHABET: &str = "0123456789ACEFHJKMNPRTVWXY";
const CODE_LENGTH: usize = 8;
/// The letters that the alphabet leaves out, each with the character that it is taken for.
const LOOK_ALIKES: [(&str, char); 7] =
    [("ODQ", '0'), ("IL", '1'), ("Z", '2'), ("S", '5'), ("G", '6'), ("B", '8'), ("U", 'V')];
const QUEUE_CODE: &str = "QUICK";
/// The code of a room of strangers begins so. A reload then knows from the address alone to keep them strangers.
const STRANGERS_PREFIX: &str = "QUICK-";
const MAX_TEXT_BYTES: usize = 2000;
const NO_ROOM: &str = "that link names no room: an invite looks like http://HOST/?room=CODE";

/// One room on one server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    pub site: Site,
    pub code: RoomCode,
    /// Whether it is the queue in which strangers are paired.
    pub queue: bool,
}

impl Invite {
    /// The room with this number. A random one is a room that nobody else will think of.
    pub fn numbered(site: &Site, number: u64) -> Self {
        Self::coded(site, &code_of(number))
    }

    /// The queue in which strangers are paired.
    pub fn queue(site: &Site) -> Self {
        Self { queue: true, ..Self::coded(site, QUEUE_CODE) }
    }

    /// The room in which two strangers who have been paired both arrive.
    pub fn for_strangers(site: &Site, pair: [PlayerId; 2]) -> Self {
        Self::coded(site, &format!("{STRANGERS_PREFIX}{}", code_of(pair[0].0 ^ pair[1].0)))
    }

    /// Reads a link, alone or in a message. If there is a `site` to look on, it reads a bare code too: in any case,
    /// and with any spaces.
    pub fn parse(text: &str, site: Option<&Site>) -> Result<Self> {
        ensure!(text.len() <= MAX_TEXT_BYTES, "that is too long to be an invite");
        // A phone's keyboard may turn a hyphen into a dash.
        let text = text.replace(|character| matches!(character, '\u{2010}'..='\u{2015}'), "-");
        if Self::is_link(&text) {
            return Self::parse_link(&link_in(&text));
        }
        let site = site
            .context("a code alone does not say which server: give the whole link, such as http://HOST/?room=CODE")?;
        Ok(Self { site: site.clone(), code: without_spaces(trim_punctuation(&text)).parse()?, queue: false })
    }

    /// Whether [`parse`](Self::parse) takes `text` for a link rather than for a bare code.
    pub fn is_link(text: &str) -> bool {
        trim_punctuation(text).contains(['?', '/', ':', '.'])
    }

    /// The room that somebody who typed this code may have meant, if that is another: a code of the game's own
    /// making, with hyphens left out and look-alike characters put right.
    pub fn respelled(&self) -> Option<Self> {
        let meant = |typed: char| {
            LOOK_ALIKES.iter().find(|(letters, _)| letters.contains(typed)).map_or(typed, |&(_, meant)| meant)
        };
        let code: String = self.code.to_string().replace('-', "").chars().map(meant).collect();
        let is_ours = code.len() == CODE_LENGTH;
        is_ours.then(|| Self::coded(&self.site, &code)).filter(|respelled| respelled != self)
    }

    /// Whether the others in it are strangers from a quick match.
    pub fn is_with_strangers(&self) -> bool {
        self.queue || self.code.to_string().starts_with(STRANGERS_PREFIX)
    }

    pub fn link(&self) -> String {
        let query = form_urlencoded::Serializer::new(String::new())
            .append_pair("room", &self.code.to_string())
            .extend_pairs(self.site.other_server().map(|server| ("server", server)))
            .finish();
        format!("{}?{query}", self.site.page())
    }

    /// The code in two halves, to be read aloud.
    pub fn spoken(&self) -> String {
        let code = self.code.to_string();
        if code.len() != CODE_LENGTH {
            return code;
        }
        let (first, second) = code.split_at(CODE_LENGTH / 2);
        format!("{first} {second}")
    }

    /// The WebSocket address of the seat that `token` claims.
    pub fn socket(&self, token: &str) -> String {
        let pairing = if self.queue { "next=2&" } else { "" };
        format!("{}room/{}?{pairing}token={token}", self.site.rooms_address(), self.code)
    }

    fn coded(site: &Site, code: &str) -> Self {
        Self { site: site.clone(), code: code.parse().expect("it is made of letters and digits"), queue: false }
    }

    fn parse_link(link: &str) -> Result<Self> {
        let (page, query) = link.split_once('?').context(NO_ROOM)?;
        let (scheme, rest) = page.split_once("://").unwrap_or(("http", page));
        let scheme = scheme.to_lowercase();
        if scheme != "http" && scheme != "https" {
            bail!("an invite begins with http:// or https://, not {scheme}://");
        }
        let code = parameter(query, "room").context(NO_ROOM)?;
        let site = Site::new(&format!("{scheme}://{rest}"), parameter(query, "server"));
        Ok(Self { site, code: without_spaces(&code).parse()?, queue: false })
    }
}

fn code_of(mut number: u64) -> String {
    let mut code = String::new();
    for _ in 0..CODE_LENGTH {
        code.push(ALPHABET.as_bytes()[(number % ALPHABET.len() as u64) as usize].into());
        number /= ALPHABET.len() as u64;
    }
    code
}

/// The link in a message, without the words and the punctuation round it.
fn link_in(message: &str) -> String {
    let is_separator = |character: char| character.is_whitespace() || "<>()\",!“”".contains(character);
    let mut words = message.split(is_separator).filter(|word| !word.is_empty());
    let is_whole_link = |word: &&str| {
        word.split_once('?').is_some_and(|(page, query)| !page.is_empty() && parameter(query, "room").is_some())
    };
    let Some(word) = words.find(is_whole_link) else {
        // A mail program may have broken the link over two lines.
        return without_spaces(trim_punctuation(message));
    };
    let lowered = word.to_ascii_lowercase();
    let start = ["http://", "https://"].into_iter().filter_map(|scheme| lowered.find(scheme)).min();
    let link = trim_punctuation(&word[start.unwrap_or(0)..]);
    let next_word = trim_punctuation(words.next().unwrap_or_default());
    if completes_code(link, next_word) { format!("{link}{next_word}") } else { link.into() }
}

/// Whether `word` is the rest of a code that `link` ends in the middle of, as when it is typed as it is shown.
fn completes_code(link: &str, word: &str) -> bool {
    let begun = link.rsplit('=').next().unwrap_or_default();
    let is_plain_word = word.chars().all(|character| character.is_lowercase());
    let is_alphanumeric = word.chars().all(|character| character.is_ascii_alphanumeric());
    begun.len() + word.len() == CODE_LENGTH && is_alphanumeric && !is_plain_word
}

/// Chat programs wrap links in brackets and quotes, and sentences end in a full stop.
fn trim_punctuation(text: &str) -> &str {
    text.trim_matches(|character: char| !character.is_alphanumeric() && character != '-')
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_the_same_in_any_case_with_spaces_or_as_a_whole_link() {
        let site = Site::new("http://host:3536/?seed=4#top", None);
        let typed = [
            "ab23cd45",
            " AB23 CD45\n",
            "\u{feff}ab23\u{a0}cd45.",
            "http://host:3536/?room=Ab23Cd45",
            "<HTTP://host:3536?utm=x&room=AB23+CD45#a>",
            "host:3536/?room=ab23%20cd45,",
            "host:3536/?room=AB23 CD45",
            "http://host:3536/?ro\nom=AB23CD45",
            "http://host:3536/?room=AB23CD45 come race",
            "Race me: http://host:3536/?room=AB23CD45",
            "Up for it? Race me:http://host:3536/?room=AB23CD45,now!",
            "[Powderline](http://host:3536/?room=AB23CD45) or see http://other/",
        ];
        for text in typed {
            let invite = Invite::parse(text, Some(&site)).unwrap();
            assert_eq!(
                (invite.link().as_str(), invite.socket("T").as_str()),
                ("http://host:3536/?room=AB23CD45", "ws://host:3536/room/AB23CD45?token=T"),
                "{text}"
            );
        }
    }

    #[test]
    fn a_hyphen_or_a_look_alike_in_a_typed_code_still_leads_to_its_room() {
        let site = Site::new("http://host/", None);
        let mut rng = powderline_sim::Rng::new(1);
        for _ in 0..500 {
            let invite = Invite::numbered(&site, rng.roll());
            assert_eq!(invite.respelled(), None);
            let mut typed = invite.spoken().replace(' ', ["-", " - ", "\u{2013}"][rng.below(3) as usize]);
            for (letters, meant) in LOOK_ALIKES {
                typed = typed.replace(meant, &letters[rng.below(letters.len() as u32) as usize..][..1]);
            }
            assert_eq!(Invite::parse(&typed.to_lowercase(), Some(&site)).unwrap().respelled(), Some(invite), "{typed}");
        }
    }

    #[test]
    fn a_page_under_a_path_finds_its_server_and_its_invites_name_one_that_is_elsewhere() {
        assert!(
            Invite::numbered(&Site::new("https://host/games/index.html", None), 7)
                .socket("T")
                .starts_with("wss://host/games/room/")
        );
        let invite = Invite::numbered(&Site::new("https://pages/games/", Some("wss://rooms".into())), 7);
        assert_eq!(Invite::parse(&invite.link(), None).unwrap(), invite);
        assert!(invite.socket("T").starts_with("wss://rooms/room/"));
    }

    #[test]
    fn what_is_not_an_invite_gets_an_error_that_says_why() {
        let site = Site::new("http://host/", None);
        let cases = [
            ("", "1 to 32"),
            ("a_b", "1 to 32"),
            ("http://host/", "no room"),
            ("http://host/?seed=1", "no room"),
            ("ftp://host/?room=a", "not ftp"),
            (&"a".repeat(3000), "too long"),
        ];
        for (text, cause) in cases {
            assert!(Invite::parse(text, Some(&site)).unwrap_err().to_string().contains(cause), "{text}");
        }
        assert!(Invite::parse("AB23", None).unwrap_err().to_string().contains("whole link"));
    }
}
