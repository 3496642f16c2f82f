//! Looks and their codes.

use crate::replays::{ride, setup};
use crate::rig::*;
use powderline_sim::*;

const DIGITS: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

fn any(dice: &mut Rng) -> Look {
    LookPart::ALL.into_iter().fold(Look::default(), |look, part| look.with(part, dice.roll() as u8))
}

#[test]
fn the_pinned_code_is_the_same_look_however_it_is_typed() {
    for text in ["0BEVP-NJV4W", "0bevpnjv4w", " \u{feff}“OBEVP – NJV4W”.\n"] {
        assert_eq!(
            LookPart::ALL.map(|part| text.parse::<Look>().unwrap().get(part)),
            [3, 14, 6, 29, 21, 12, 5],
            "{text}"
        );
    }
}

#[test]
fn every_look_has_a_code_and_no_slip_of_one_digit_or_swap_of_two_passes_for_another() {
    let mut dice = Rng::new(1);
    for look in (0..300).map(|_| any(&mut dice)) {
        assert_eq!(look.to_string().parse(), Ok(look));
        let code: Vec<char> = look.to_string().replace('-', "").chars().collect();
        let slips = (0..10).flat_map(|place| DIGITS.chars().map(move |digit| (place, digit)));
        let slips = slips.map(|(place, digit)| [&code[..place], &[digit], &code[place + 1..]].concat());
        let swaps = (0..9).map(|place| [&code[..place], &[code[place + 1], code[place]], &code[place + 2..]].concat());
        for wrong in slips.chain(swaps).filter(|wrong| *wrong != code) {
            assert_eq!(String::from_iter(wrong).parse::<Look>(), Err(LookError::Mistyped));
        }
    }
    let errors =
        ["", "0BEVP-NJV4", "0BEVP-NJV4WW", "0BEVP-NJV4雪", "0000000000"].map(|text| text.parse::<Look>().unwrap_err());
    let length = LookError::Length;
    assert_eq!(errors, [length, length, length, LookError::Character('雪'), LookError::Mistyped]);
}

#[test]
fn looks_never_change_a_race() {
    let hashes = [1, 2].map(|seed| {
        let mut setup = setup(1, GroundSpec::Mountain(metres(500)), 3);
        setup.riders.iter_mut().for_each(|entry| entry.look = any(&mut Rng::new(seed)));
        ride(setup, |_, _| Input::AUTOPILOT).hash
    });
    assert_eq!(hashes[0], hashes[1]);
}
