//! When to connect to the signalling server again, and when to give it up.

use powderline_net::Millis;

/// The wait after a connection has failed. It is short, so that a race is soon whole after a server's restart.
const AFTER_FAILURE: Backoff = Backoff { first: 200, longest: 1500 };
/// The wait after the server has sent us away. Coming straight back would only use up our address's joins.
const AFTER_REFUSAL: Backoff = Backoff { first: 1000, longest: 15_000 };
/// A seat that is held for this long shows that the trouble before it is over.
const STABLE_AFTER: Millis = 30_000;
/// A server that has never seated us is given up after this many failures.
const MAX_FIRST_FAILURES: u32 = 4;

#[derive(Default)]
pub(super) struct Reconnect {
    due_at: Millis,
    failures: u32,
    refusals: u32,
    ever_seated: bool,
    /// When the present connection was seated.
    seated_at: Option<Millis>,
    hidden: bool,
}

/// How a connection has ended.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Disconnect {
    /// It could not be made, or it broke.
    Failed,
    /// The server said nothing for seconds, which counts as two failures.
    TimedOut,
    Refused,
}

/// A wait that doubles each time.
struct Backoff {
    first: Millis,
    longest: Millis,
}

impl Reconnect {
    pub fn is_due(&self, now: Millis) -> bool {
        now >= self.due_at
    }

    pub fn ever_seated(&self) -> bool {
        self.ever_seated
    }

    pub fn is_unreachable(&self) -> bool {
        !self.ever_seated && !self.hidden && self.failures >= MAX_FIRST_FAILURES
    }

    /// A phone cuts the network of a hidden page, so what failed meanwhile says nothing about the server.
    pub fn set_hidden(&mut self, hidden: bool) {
        if self.hidden && !hidden {
            self.failures = 0;
        }
        self.hidden = hidden;
    }

    pub fn seated(&mut self, now: Millis) {
        self.ever_seated = true;
        self.seated_at = Some(now);
    }

    pub fn disconnected(&mut self, how: Disconnect, now: Millis) {
        if self.seated_at.take().is_some_and(|seated_at| now - seated_at >= STABLE_AFTER) {
            self.failures = 0;
            self.refusals = 0;
        }
        let wait = if how == Disconnect::Refused {
            self.refusals += 1;
            AFTER_REFUSAL.wait(self.refusals)
        } else {
            self.failures += if how == Disconnect::TimedOut { 2 } else { 1 };
            AFTER_FAILURE.wait(self.failures)
        };
        self.due_at = now + wait;
    }
}

impl Backoff {
    /// The wait after the `count`th time, from 1.
    fn wait(&self, count: u32) -> Millis {
        self.first.saturating_mul(Millis::saturating_pow(2, count - 1)).min(self.longest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many connections are made in the first minute, if each is seated and at once ends like this.
    fn connections_in_a_minute(how: Disconnect) -> usize {
        let mut reconnect = Reconnect::default();
        let mut connections = 0;
        for now in 0..60_000 {
            if reconnect.is_due(now) {
                connections += 1;
                reconnect.seated(now);
                reconnect.disconnected(how, now);
            }
        }
        connections
    }

    #[test]
    fn a_server_that_seats_us_and_drops_us_is_not_called_in_a_tight_loop() {
        assert_eq!(connections_in_a_minute(Disconnect::Refused), 7);
        assert_eq!(connections_in_a_minute(Disconnect::Failed), 43);
    }

    #[test]
    fn a_seat_that_has_been_held_for_long_is_taken_again_at_once() {
        let mut reconnect = Reconnect::default();
        for _ in 0..100 {
            reconnect.disconnected(Disconnect::Failed, 0);
        }
        reconnect.seated(0);
        reconnect.disconnected(Disconnect::Failed, STABLE_AFTER);
        assert!(reconnect.is_due(STABLE_AFTER + AFTER_FAILURE.first));
    }

    #[test]
    fn a_hidden_page_never_gives_up_and_begins_to_count_again_when_it_is_in_view() {
        let mut reconnect = Reconnect::default();
        reconnect.set_hidden(true);
        for _ in 0..100 {
            reconnect.disconnected(Disconnect::TimedOut, 0);
            assert!(!reconnect.is_unreachable());
        }
        reconnect.set_hidden(false);
        for _ in 0..MAX_FIRST_FAILURES {
            assert!(!reconnect.is_unreachable());
            reconnect.disconnected(Disconnect::Failed, 0);
        }
        assert!(reconnect.is_unreachable());
    }
}
