//! Prints what a page would lay over each screen, for the browser tests to check. It needs no window.

use powderline_app_tests::{DESKTOP_SCREEN, screens};
use serde_json::json;

/// A line of JSON for each screen. Each element is the arguments of the page's `addElement`.
pub fn print() {
    for (screen, reach) in screens::ALL {
        let mut elements = Vec::new();
        for element in reach(DESKTOP_SCREEN).elements() {
            let (texts, corners, flags) = element.packed();
            elements.push(json!([texts, corners, element.target, flags]));
        }
        println!("{}", json!({ "screen": screen, "elements": elements }));
    }
}
