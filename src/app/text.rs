//! Small pieces of wording that screens and commands share.

use powderline_view::ui::speed_in_unit;

/// A count with its noun: "1 coin", "2 coins".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}

/// The details that there are, on one line with dots between.
pub fn details(details: impl IntoIterator<Item = Option<String>>) -> String {
    details.into_iter().flatten().collect::<Vec<_>>().join("  ·  ")
}

/// A speed that is given in km/h, in the player's own unit.
pub fn speed(kmh: f32, miles: bool) -> String {
    let (figure, unit) = speed_in_unit(kmh, miles);
    format!("{figure} {unit}")
}

/// With its first letter a capital.
pub fn capitalised(word: &str) -> String {
    let mut characters = word.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// With each character that could command a terminal, or reorder a line, written as its escape. An error may quote
/// a stranger's file, so everything that is printed or shown passes through this.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || reorders {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// Whether `text`, which was decoded from `bytes`, had to replace some of them because they are not Unicode.
pub fn is_mangled(text: &str, bytes: &[u8]) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER) && str::from_utf8(bytes).is_err()
}

/// The cause to give when a text [`is_mangled`].
pub fn not_unicode(text: &str) -> String {
    let line = 1 + text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count();
    format!("line {line} is not Unicode: save the file as UTF-8")
}
