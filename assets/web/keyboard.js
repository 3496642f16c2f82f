// Finds out what is written on the player's keys. The other side is in src/platform/controls/keymap/browser.rs.
//
// Only Chromium lists a layout, and only to a secure page. Elsewhere the keys that are pressed tell of it.

/** As `LAYOUT_KEYS` in src/ports/key_layout.rs. */
const CODES = [
  ...["Minus", "Equal"],
  ...[..."QWERTYUIOPASDFGHJKL"].map((letter) => `Key${letter}`),
  "Semicolon",
  ...[..."ZXCVBNM"].map((letter) => `Key${letter}`),
  ...["Comma", "Period", "Slash"],
];
/**
 * A key that tells of the usual layout for a language. French Canada has QWERTY, and Switzerland QWERTZ.
 * @type {[RegExp, string, string][]}
 */
const GUESSES = [
  [/^(fr|fr-FR|..-BE)$/, "KeyQ", "a"],
  [/^(de|cs|sk|hu|sl|hr)\b|-CH$/, "KeyY", "z"],
];

/**
 * What each key is known to type, by its code.
 * @type {Map<string, string>}
 */
let labels = new Map();

async function askBrowser() {
  try {
    const listed = new Map(await Reflect.get(navigator, "keyboard").getLayoutMap());
    if (listed.size > 0) labels = listed;
  } catch {
    // The presses will tell.
  }
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const isModified = event.shiftKey || event.ctrlKey || event.altKey || event.getModifierState?.("AltGraph");
  // Any other character may have been made with a dead key or an input method.
  if (isModified || !/^[!-~]$/.test(event.key) || !CODES.includes(event.code)) return;
  const label = event.key.toLowerCase();
  // The player has changed to another layout.
  if ((labels.get(event.code) ?? label) !== label) labels.clear();
  labels.set(event.code, label);
}

/** @param {Map<string, string>} known */
const inOrder = (known) => CODES.map((code) => known.get(code)?.[0] ?? " ").join("");

addEventListener("keydown", onKeyDown, { capture: true });
addEventListener("focus", askBrowser);
askBrowser();

export const keyboard = {
  seenKeyLabels: () => (labels.size > 0 ? inOrder(labels) : undefined),

  guessedKeyLabels() {
    const guess = GUESSES.find(([language]) => language.test(navigator.language));
    return guess && inOrder(new Map([[guess[1], guess[2]]]));
  },
};
