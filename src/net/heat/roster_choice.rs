//! Choosing the roster to propose: the strongest group whose members all hear one another.
//!
//! That is a largest clique. The search branches only where two peers do not hear each other, so a room in which
//! all is well costs one pass.

use crate::seats::Seats;
use crate::wire::Heartbeat;
use powderline_sim::MAX_RIDERS;

/// The best roster for `seat`, which hears `heard`. One who has sent no heartbeat yet is taken to hear everybody.
pub(super) fn best_roster<'a>(seat: usize, heard: Seats, heartbeat: impl Fn(usize) -> Option<&'a Heartbeat>) -> Seats {
    let hears = |one: usize, other: usize| heartbeat(one).is_none_or(|theirs| theirs.heard.has(other));
    let mut in_touch = [Seats::default(); MAX_RIDERS];
    for one in heard.iter() {
        in_touch[one] =
            heard.iter().filter(|&other| one == other || (hears(one, other) && hears(other, one))).collect();
    }
    let mut candidates = in_touch[seat];
    loop {
        let mut group = Seats::only(seat);
        find_strongest(candidates, &in_touch, &mut group);
        // Whoever is set on a better group without us would not join this one, nor any weaker one.
        let has_better =
            |theirs: &Heartbeat| !theirs.proposed.has(seat) && theirs.proposed.strength() > group.strength();
        let unwilling: Seats = group.iter().filter(|&member| heartbeat(member).is_some_and(has_better)).collect();
        if unwilling.is_empty() {
            return group;
        }
        candidates = candidates - unwilling;
    }
}

/// Replaces `best` by the strongest clique among `candidates`, if that is stronger.
fn find_strongest(candidates: Seats, in_touch: &[Seats; MAX_RIDERS], best: &mut Seats) {
    if candidates.strength() <= best.strength() {
        return;
    }
    match candidates.iter().find(|&seat| !in_touch[seat].covers(candidates)) {
        Some(seat) => {
            find_strongest(candidates & in_touch[seat], in_touch, best);
            find_strongest(candidates - Seats::only(seat), in_touch, best);
        }
        None => *best = candidates,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use powderline_sim::Rng;

    #[test]
    fn the_roster_chosen_is_the_one_that_trying_every_group_would_find() {
        const SEATS: usize = 9;
        let mut rng = Rng::new(1);
        for case in 0..300 {
            let deafness = 2 + rng.below(12);
            let mut most_of = |seat| (0..SEATS).filter(|&other| other == seat || rng.below(deafness) != 0).collect();
            let heartbeats: [Heartbeat; SEATS] = std::array::from_fn(|seat| Heartbeat {
                heard: most_of(seat),
                proposed: most_of(seat) & most_of(seat),
                ..Heartbeat::default()
            });
            let is_viable = |group: &Seats| {
                let would_join = |theirs: &Heartbeat| {
                    theirs.heard.covers(*group)
                        && (theirs.proposed.has(0) || theirs.proposed.strength() <= group.strength())
                };
                heartbeats[0].heard.covers(*group) && group.iter().skip(1).all(|seat| would_join(&heartbeats[seat]))
            };
            let with_seat_0 = (1..1u32 << SEATS).step_by(2);
            let groups = with_seat_0.map(|bits| (0..SEATS).filter(|seat| bits >> seat & 1 == 1).collect::<Seats>());
            let expected = groups.filter(is_viable).max_by_key(|group| group.strength());
            let chosen = best_roster(0, heartbeats[0].heard, |seat| heartbeats.get(seat).filter(|_| seat != 0));
            assert_eq!(Some(chosen), expected, "case {case}");
        }
    }
}
