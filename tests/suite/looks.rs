//! Looks and their codes.

use crate::support::*;
use powderline_sim::*;

const DIGITS: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

fn any(rng: &mut Rng) -> Look {
    LookPart::ALL.into_iter().fold(Look::default(), |look, part| look.with(part, rng.roll() as u8))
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
    let mut rng = Rng::new(1);
    for look in (0..300).map(|_| any(&mut rng)) {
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
        let mut setup = player_setup(1, GroundSpec::Mountain(metres(500)), 3);
        for entry in &mut setup.riders {
            entry.look = any(&mut Rng::new(seed));
        }
        record_race(setup, |_, _| Input::AUTOPILOT).hash
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn a_look_from_the_tour_has_a_code_of_the_second_version_and_any_other_keeps_its_first() {
    assert_eq!(Look::default().to_string(), "08032-003TV");
    let crowned = Look::default().with(LookPart::Crest, 11);
    assert_eq!(crowned.to_string(), "5C064-006MS");
    assert_eq!("5C064-006MS".parse(), Ok(crowned));
    // The same code with the thirteenth crest, and one of the third version.
    for code in ["5G064-006KY", "60064-006GJ"] {
        assert_eq!(code.parse::<Look>(), Err(LookError::Newer));
    }
}
