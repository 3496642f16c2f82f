//! What a player may be called.

use powderline_sim::{Name, NameError};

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
