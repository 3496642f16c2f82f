//! The knockout and the trick contest, alone against bots.

use crate::*;
use powderline_sim::Pilot;

#[test]
fn a_knockout_always_has_a_rival_and_tells_the_buried_their_place() {
    let ann = World::default().browser(Launch { bots: Some(0), ..short("knockout") });
    ann.press("Ride").ride(BRAKE).reads("2nd place").reads("Survived").does_not_read("Challenge a friend");
    assert!(ann.storage().names("record-").is_empty());
}

#[test]
fn a_trick_contest_is_won_on_points_and_its_replay_has_a_score_to_beat() {
    let ann = World::default().browser(Launch { bots: Some(1), level: Some(Pilot::Easy), ..short("tricks") });
    ann.press("Ride").ride(WELL).reads("You win").press("Replay").reads("Score to beat");
}
