//! Short messages to the player. Each gets its full time in view, however many come at once.

use crate::text::printable;
use powderline_ports::{ISOLATE_END, ISOLATE_START};
use std::collections::VecDeque;

const MAX_SHOWN: usize = 3;
/// Past this many, the oldest that has not been shown is dropped.
const MAX_HELD: usize = 16;
const SHORTEST_SECONDS: f64 = 5.0;
/// A long message stays for as long as it takes to read.
const SECONDS_PER_CHARACTER: f64 = 0.06;

#[derive(Default)]
pub struct Messages {
    /// The oldest first.
    queue: VecDeque<Message>,
}

struct Message {
    text: String,
    seconds_left: f64,
}

impl Messages {
    /// Adds a message. One that is already there begins its time again.
    pub fn push(&mut self, text: &str) {
        // An isolate moves nothing outside itself when it is drawn, so one round a name is kept.
        let mut safe = String::new();
        for piece in text.split_inclusive([ISOLATE_START, ISOLATE_END]) {
            let words = piece.trim_end_matches([ISOLATE_START, ISOLATE_END]);
            safe += &printable(words);
            safe += &piece[words.len()..];
        }
        let text = safe;
        self.queue.retain(|message| message.text != text);
        if self.queue.len() == MAX_HELD {
            self.queue.remove(MAX_SHOWN);
        }
        let seconds_left = SHORTEST_SECONDS.max(text.chars().count() as f64 * SECONDS_PER_CHARACTER);
        self.queue.push_back(Message { text, seconds_left });
    }

    /// Counts `seconds` against the messages that are in view.
    pub fn age(&mut self, seconds: f64) {
        for message in self.queue.iter_mut().take(MAX_SHOWN) {
            message.seconds_left -= seconds;
        }
        self.queue.retain(|message| message.seconds_left > 0.0);
    }

    /// The messages in view, the oldest first.
    pub fn shown(&self) -> impl Iterator<Item = &str> {
        self.queue.iter().take(MAX_SHOWN).map(|message| message.text.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_of_many_messages_at_once_is_in_view_for_its_full_time() {
        let mut messages = Messages::default();
        let mut seconds_shown = [0; 7];
        for index in 0..seconds_shown.len() {
            messages.push(&index.to_string());
        }
        for _ in 0..60 {
            for text in messages.shown() {
                seconds_shown[text.parse::<usize>().unwrap()] += 1;
            }
            messages.age(1.0);
        }
        assert_eq!(seconds_shown, [5; 7]);
    }
}
