// The address bar and the Back button.
//
// The page has one entry in the browser's history, at depth 0. While leaving is guarded it stands on a second, at depth
// 1, so that Back only returns to the first. Whenever it finds itself at any other depth, it goes back to its own.

/** `MouseEvent.button` for a mouse's Back and Forward. */
const SIDE_BUTTONS = [3, 4];
/** Some browsers report a side button and also go back. Two presses within this many milliseconds are one. */
const SAME_PRESS_MS = 300;

/** What the address bar should show, on whichever of our entries the page stands. */
const address = new URL(location.href);
/** A reload keeps the entry, and with it the depth. */
let depth = Number(history.state?.depth ?? 0);
let guarded = false;
/** Whether a move through the history that the page itself began is under way. */
let moving = false;
let backPressed = false;
let backPressedAt = -Infinity;

function showAddress() {
  history.replaceState({ depth }, "", address);
}

/** @param {number} steps */
function move(steps) {
  moving = true;
  history.go(steps);
}

function goToOwnDepth() {
  const wanted = guarded ? 1 : 0;
  if (moving || depth === wanted) return;
  if (depth > wanted) {
    move(wanted - depth);
  } else {
    depth = wanted;
    history.pushState({ depth }, "", address);
  }
}

function pressBack() {
  if (performance.now() - backPressedAt < SAME_PRESS_MS) return;
  backPressed = true;
  backPressedAt = performance.now();
}

addEventListener("popstate", ({ state }) => {
  const byPlayer = !moving;
  moving = false;
  if (state) {
    depth = state.depth;
  } else {
    // A link that differs only in its fragment does not load the page again, but adds an entry.
    depth += 1;
    address.hash = location.hash;
  }
  showAddress();
  if (byPlayer && guarded && depth === 0) {
    pressBack();
    // Chromium's Back skips over a page that adds an entry with no gesture, so the same entry is used again.
    move(1);
  } else {
    goToOwnDepth();
  }
});

// A browser forgets a move that is under way when the page is left.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) moving = false;
});

for (const type of /** @type {const} */ (["mousedown", "mouseup"])) {
  addEventListener(type, (event) => {
    if (!guarded || !SIDE_BUTTONS.includes(event.button)) return;
    event.preventDefault();
    if (type === "mouseup") pressBack();
  });
}

showAddress();
goToOwnDepth();

/** The page's address, if a run or a course is in its fragment. That then leaves it, so a reload does not reopen it. */
export function takeChallengeLink() {
  if (!/^#(run|course)/.test(address.hash)) return undefined;
  const link = address.href;
  address.hash = "";
  showAddress();
  return link;
}

/**
 * Loads the page again.
 * @param {string} [link] has a fragment that the new page should be given.
 */
export function reload(link) {
  if (link) address.hash = new URL(link).hash;
  showAddress();
  location.reload();
}

/** The other side of each function is in src/platform/system/browser.rs. */
export const navigation = {
  address: () => address.href,

  /** @param {string | undefined} code */
  showRoom(code) {
    // Safari limits how often a page may write its history.
    if ((address.searchParams.get("room") ?? undefined) === code) return;
    if (code) address.searchParams.set("room", code);
    else address.searchParams.delete("room");
    showAddress();
  },

  /** @param {boolean} on */
  guardLeaving(on) {
    guarded = on;
    goToOwnDepth();
  },

  takeBackPress() {
    const pressed = backPressed;
    backPressed = false;
    return pressed;
  },
};
