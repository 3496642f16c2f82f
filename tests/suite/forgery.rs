//! A changed game that offers a race which did not happen is refused and named, and the others' result stands.

use crate::memory_network::*;
use powderline_net::wire::Packet;
use powderline_net::*;
use powderline_sim::*;

/// The first seat, which wins every tie.
const CHEAT: usize = 0;
const VICTIM: usize = 1;
const RACE_SIZES: [usize; 3] = [2, 3, 5];

fn race_under_way(riders: usize) -> MemoryNetwork {
    let mut net = MemoryNetwork::racing(riders as u64, riders, HOTEL, 400);
    net.run(17_000);
    net
}

fn forge(net: &mut MemoryNetwork, inputs: impl Fn(u32, &mut Inputs), state: impl FnOnce(&mut Race)) {
    net.room_mut(CHEAT).heat_mut().unwrap().forge(inputs, state);
}

/// The forgery begins a second before the cheat's last confirmed tick.
fn forge_the_last_second(net: &mut MemoryNetwork, change: impl Fn(&mut Inputs)) {
    let from = net.heat(CHEAT).confirmed().unwrap().tick() - 60;
    let change_if_late = |tick, inputs: &mut Inputs| {
        if tick >= from {
            change(inputs);
        }
    };
    forge(net, change_if_late, |_| {});
}

/// The cheat says that its log is from another side of a split, where the others cannot have witnessed it.
fn claim_a_split(packet: &mut Packet) {
    if let Some(new_epoch) = packet.race.as_mut().and_then(|message| message.new_epoch.as_mut()) {
        new_epoch.parent_id ^= 2;
    }
}

/// Checks that each honest player is told `sentence` once, and that they confirm one result which goes on from the
/// `true_log`, with every one of them riding throughout.
fn assert_refused(mut net: MemoryNetwork, true_log: &replay::InputLog, sentence: &str) {
    let honest = 1..net.players.len();
    let is_confirmed =
        |net: &MemoryNetwork, player| net.room(player).outcome().is_some_and(|outcome| outcome.confirmed);
    net.until(200_000, "the honest result", |net| honest.clone().all(|player| is_confirmed(net, player)));
    for player in honest.clone() {
        let refusals: Vec<String> =
            net.take_messages(player).into_iter().filter(|text| text.contains("Rider 0")).collect();
        assert_eq!(refusals, [sentence], "player {player} of {}", honest.end);
        assert!(net.players[player].longest_hold <= 60);
    }
    net.close(CHEAT);
    assert!(net.finish().runs()[CHEAT].is_absent());
    let log = net.room(VICTIM).input_log().unwrap();
    assert!(true_log.iter().eq(log.iter().take(true_log.ticks() as usize)), "the past was changed");
    assert!(log.iter().all(|inputs| !inputs[honest.clone()].contains(&Input::ABSENT)));
}

const FALSE_RACE: &str = "Refused a false account of the race from Rider 0. The race goes on without them.";
const FALSE_RIDE: &str = "Refused a false account of Rider 1's ride from Rider 0. The race goes on without them.";

#[test]
fn a_state_in_which_the_cheat_leads_is_refused() {
    for riders in RACE_SIZES {
        let mut net = race_under_way(riders);
        let true_log = net.room(VICTIM).input_log().unwrap();
        let mountain = Mountain::new(net.settings.seed);
        let near_the_finish = Rider::moving(&mountain, mountain.point(fx!(390), Fx::ZERO), Fx::ZERO, fx!(20));
        forge(&mut net, |_, _| {}, |race| race.drop_in(&mountain, CHEAT, near_the_finish));
        assert_refused(net, &true_log, FALSE_RACE);
    }
}

#[test]
fn inputs_that_make_another_rider_brake_are_refused_by_that_rider_and_by_every_witness() {
    for riders in RACE_SIZES {
        let mut net = race_under_way(riders);
        let true_log = net.room(VICTIM).input_log().unwrap();
        forge_the_last_second(&mut net, |inputs| inputs[VICTIM] = Input::NONE.with(Button::Brake, true));
        assert_refused(net, &true_log, FALSE_RIDE);
    }
}

#[test]
fn a_bot_put_in_the_place_of_a_rider_who_never_left_is_refused() {
    for riders in RACE_SIZES {
        let mut net = race_under_way(riders);
        let true_log = net.room(VICTIM).input_log().unwrap();
        forge_the_last_second(&mut net, |inputs| inputs[VICTIM] = Input::ABSENT);
        assert_refused(net, &true_log, FALSE_RIDE);
    }
}

#[test]
fn the_cheats_own_inputs_cannot_be_bettered_with_hindsight() {
    let mut net = race_under_way(3);
    let true_log = net.room(VICTIM).input_log().unwrap();
    forge_the_last_second(&mut net, |inputs| inputs[CHEAT] = Input::AUTOPILOT);
    assert_refused(net, &true_log, &FALSE_RIDE.replace("Rider 1", "Rider 0"));
}

#[test]
fn a_split_that_most_of_the_race_knows_did_not_happen_excuses_no_bots() {
    for riders in [3, 5] {
        let mut net = race_under_way(riders);
        let true_log = net.room(VICTIM).input_log().unwrap();
        net.tampering = Some((CHEAT, Box::new(claim_a_split)));
        forge_the_last_second(&mut net, |inputs| inputs[1..riders].fill(Input::ABSENT));
        assert_refused(net, &true_log, FALSE_RACE);
    }
}

#[test]
fn a_split_between_two_excuses_neither_false_inputs_nor_a_bot_from_the_start() {
    let mut net = race_under_way(2);
    let true_log = net.room(VICTIM).input_log().unwrap();
    net.tampering = Some((CHEAT, Box::new(claim_a_split)));
    forge_the_last_second(&mut net, |inputs| inputs[VICTIM] = Input::NONE.with(Button::Brake, true));
    assert_refused(net, &true_log, FALSE_RIDE);

    let mut net = race_under_way(2);
    net.tampering = Some((CHEAT, Box::new(claim_a_split)));
    forge(&mut net, |_, inputs| inputs[VICTIM] = Input::ABSENT, |_| {});
    assert_refused(net, &true_log, FALSE_RACE);
}

#[test]
fn a_true_log_that_is_offered_in_the_same_way_is_taken() {
    let mut net = race_under_way(3);
    forge(&mut net, |_, _| {}, |_| {});
    assert!(net.finish().runs().iter().all(|run| !run.is_absent()));
    assert!(!net.all_notices().any(|notice| matches!(notice, RoomNotice::Forgery { .. })));
}
