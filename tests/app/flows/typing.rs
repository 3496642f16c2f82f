//! Fields, worked by keys, the mouse and a gamepad; and names in other scripts.

use crate::*;
use glam::{IVec2, Vec2};
use powderline_ports::Stride::{Cluster, Line, Word};
use powderline_ports::{Device, KeyCode, Stride, TextEdit, UiInput};
use powderline_sim::Rng;

/// A desktop, with `text` typed as the name.
fn typing(text: &str) -> Player {
    let player = World::default().desktop(Launch::default());
    edit(player.press("Locker").press("Name"), &[TextEdit::SelectAll]).type_text(text);
    player
}

fn edit<'a>(player: &'a Player, edits: &[TextEdit]) -> &'a Player {
    player.gesture(UiInput { edits: edits.iter().map(|&edit| (0, edit)).collect(), ..UiInput::default() })
}

fn left(stride: Stride, selects: bool) -> TextEdit {
    TextEdit::Move { stride, rightwards: false, selects }
}

/// The field's value, with its selection or its caret in brackets.
fn shown(player: &Player) -> String {
    let value = player.value_of("Name");
    let range = player.with_picture(|picture| picture.selection).expect("a field is open").range();
    format!("{}[{}]{}", &value[..range.start], &value[range.clone()], &value[range.end..])
}

/// Steps to a key of the keyboard on the screen, and presses it.
fn press_by_pad(player: &Player, label: &str) {
    let goal = player.button(label).centre();
    for _ in 0..20 {
        let focused = player.with_picture(|picture| picture.focused).unwrap();
        let (reached, rect) = player.buttons().swap_remove(focused);
        if reached == label {
            player.gesture(UiInput { accept: true, ..UiInput::default() }).wait_frames(2);
            return;
        }
        let step = if (rect.centre().y - goal.y).abs() > 1.0 { IVec2::Y } else { IVec2::X };
        player.gesture(UiInput { step, ..UiInput::default() });
    }
    panic!("the pad never reached {label}");
}

#[test]
fn keys_select_by_clusters_and_words_and_what_is_typed_replaces_the_selection() {
    let ann = typing("Old लक्ष्मी fox");
    assert_eq!(shown(edit(&ann, &[left(Word, true)])), "Old लक्ष्मी [fox]");
    assert_eq!(shown(edit(&ann, &[TextEdit::Cut, left(Cluster, false), left(Cluster, true)])), "Old ल[क्ष्मी] ");
    assert_eq!(ann.clipboard(), "fox");
    assert_eq!(shown(ann.type_text("ता")), "Old लता[] ");
    edit(&ann, &[left(Line, false), TextEdit::Erase { stride: Word, forwards: true }]).type_text("Dr");
    ann.key(KeyCode::Enter).reads("Name | Dr लता |");
}

#[test]
fn typing_and_moving_in_one_frame_keep_their_order_and_the_arrows_go_the_way_that_they_point() {
    let ann = typing("A");
    ann.gesture(UiInput { typed: "cb".into(), edits: vec![(1, left(Cluster, false))], ..UiInput::default() });
    assert_eq!(shown(&ann), "Ab[]c");
    assert_eq!(shown(edit(&typing("דנה"), &[left(Line, false), left(Cluster, true)])), "[ד]נה");
}

#[test]
fn the_mouse_places_the_caret_drags_a_selection_and_double_clicks_a_word() {
    let ann = typing("Frosty Fox");
    let field = ann.button("Name");
    let [start, middle, end] = [0.4, 0.65, 0.98].map(|share| field.at(share, 0.5));
    assert_eq!(shown(ann.click(start)), "[]Frosty Fox");
    ann.gesture(UiInput { drag: Some((start, end + Vec2::Y * 200.0)), ..UiInput::default() });
    assert_eq!(shown(&ann), "[Frosty Fox]");
    assert_eq!(shown(ann.click(middle).click(middle)), "[Frosty] Fox");
    assert_eq!(shown(ann.click(middle)), "[Frosty Fox]");
    ann.type_text("Ann").press("Done").press("Locker").reads("Name | Ann |");
}

#[test]
fn however_a_long_text_is_edited_its_caret_stays_in_view() {
    let ann = typing("https://example.org/?room=ABCD1234 น้ำ علي 99 e\u{301}");
    let mut rng = Rng::new(4);
    for _ in 0..1500 {
        let stride = [Cluster, Cluster, Word, Line][rng.below(4) as usize];
        match rng.below(8) {
            0 => ann.type_text(["\u{8}", "\u{301}", "क्", "\u{200d}", "a long piece of text "][rng.below(5) as usize]),
            1 => edit(&ann, &[TextEdit::Erase { stride: Cluster, forwards: true }]),
            2 => ann.click(ann.button("Name").at(rng.below(100) as f32 / 110.0 + 0.05, 0.5)),
            _ => edit(&ann, &[TextEdit::Move { stride, rightwards: rng.below(2) == 0, selects: rng.below(20) == 0 }]),
        };
        assert!(shown(ann.type_text("¤")).contains("¤[]"));
        ann.type_text("\u{8}");
    }
}

#[test]
fn a_pad_enters_a_room_code_and_a_name() {
    let world = World::default();
    let ann = named(&world, "Ann", short("race"));
    let code = Invite::parse(&ann.press("Invite a friend").clipboard(), None).unwrap().code.to_string();
    let bob = named(&world, "Frosty Fox", Launch::default());
    bob.use_device(Device::Pad).press("Join a room");
    for character in code.chars() {
        press_by_pad(&bob, &character.to_string());
    }
    press_by_pad(&bob, "Done");
    bob.wait_seconds(1).press("Name");
    for key in ["Clear", "M", "X", "Delete", "C", "Capital", "B", "Space", "B", "Done"] {
        press_by_pad(&bob, key);
    }
    ann.wait_seconds(1).reads("McB B");
}

#[test]
fn a_pad_can_leave_its_keyboard_and_a_real_one_can_take_over() {
    let ann = World::default().desktop(Launch::default());
    ann.use_device(Device::Pad).press("Join a room").reads("Delete");
    ann.gesture(UiInput { back: true, ..UiInput::default() }).does_not_read("Delete").press("Invite");
    press_by_pad(&ann, "7");
    ann.use_device(Device::Keyboard).type_text("8").reads("Invite | 78 |");
}

#[test]
fn a_right_to_left_name_is_isolated_in_the_games_sentences() {
    let world = World::default();
    let ann = named(&world, "Ann", short("race"));
    let ali = named(&world, "علي 99", joining(&ann.press("Invite a friend").clipboard()));
    ali.wait_seconds(1).press("Ready");
    ann.wait_seconds(1).reads("\u{2068}علي 99\u{2069} is ready.");
}

#[test]
fn a_tap_on_a_pads_keyboard_presses_nothing_beneath_it() {
    let ann = World::default().desktop(Launch::default());
    let back = ann.press("Join a room").button("Back").centre();
    ann.use_device(Device::Pad).gesture(UiInput::default()).wait_seconds(1).reads("Delete");
    ann.use_device(Device::Touch).click(back).does_not_read("Delete").does_not_read("Invite a friend");
}
