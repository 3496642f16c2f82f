//! The names, seeds and lengths that players type.

use powderline_sim::{Length, Name, NameError, Seed, SetupError};

#[test]
fn a_name_in_any_script_is_taken_as_it_was_typed() {
    for text in ["Zoë", "雪", "Дима", "مريم", "नमस्ते", "👩\u{200d}🚀", "❄\u{fe0f}", "می\u{200c}خواهم", "."]
    {
        assert_eq!(format!(" {text}\n").parse::<Name>().unwrap().as_str(), text);
    }
}

#[test]
fn a_name_of_only_invisible_characters_is_refused_with_its_cause() {
    let invisible = [
        "\u{200b}",
        "\u{200c}\u{200d}",
        "\u{200e} \u{200f}",
        "\u{2060}\u{feff}",
        "\u{ad}",
        "\u{3164}",
        "\u{115f}\u{1160}",
        "\u{ffa0}",
        "\u{2800}",
        "\u{fe0f}",
        "\u{e0041}",
        "\u{34f}\u{61c}\u{180e}",
    ];
    for text in invisible {
        assert_eq!(text.parse::<Name>(), Err(NameError::Invisible), "{}", text.escape_unicode());
    }
}

#[test]
fn a_name_that_is_empty_long_or_could_command_a_terminal_is_refused_even_if_it_was_stored() {
    let long = "x".repeat(Name::MAX_CHARACTERS + 1);
    let refusals = [
        (" \u{a0}", NameError::Empty),
        (&long, NameError::Long),
        ("a\u{1b}[2J", NameError::Control),
        ("a\u{9b}2J", NameError::Control),
        ("a\u{202e}b", NameError::Control),
    ];
    for (text, error) in refusals {
        assert_eq!((text.parse::<Name>(), Name::from_stored(text)), (Err(error), Err(error)), "{text:?}");
    }
}

#[test]
fn a_seed_is_the_same_however_it_is_typed() {
    let seed = |text: &str| text.parse::<Seed>();
    assert_eq!(seed(" 42 "), Ok(Seed(42)));
    assert_eq!(seed("Pöwder\n"), seed("pÖWDER"));
    assert_ne!(seed("powder"), seed("powdery"));
    assert!(seed("-3").is_ok() && seed("99999999999999999999999").is_ok());
    assert_eq!(seed("  "), Err(SetupError::EmptySeed));
    assert_eq!(seed(&"x".repeat(201)), Err(SetupError::LongSeed));
}

#[test]
fn a_length_outside_its_limits_is_refused() {
    for text in ["99", "1000001", "2.5", "-1", "", "far"] {
        assert_eq!(text.parse::<Length>(), Err(SetupError::Length), "{text}");
    }
    assert_eq!(" 2000".parse(), Ok(Length::default()));
}
