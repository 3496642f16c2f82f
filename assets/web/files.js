// The browser's storage, and files that come and go. The other side is in src/platform/files/browser.rs.

export const STORE = "powderline/";
/** More than this is never read, so the game sees a file that is past its limit and refuses it. */
const MAX_BYTES = 200_000_001;

/** What the player has given the game, until it is taken.
 * @type {{ bytes: Uint8Array, text: string }[]} */
const given = [];

/** @param {File | undefined} file */
function give(file) {
  if (!file) return;
  // Unlike Blob.text(), a FileReader follows a byte-order mark.
  const [reader, start] = [new FileReader(), file.slice(0, MAX_BYTES)];
  reader.onloadend = async () => {
    const bytes = await start.arrayBuffer().catch(() => new ArrayBuffer(0));
    given.push({ bytes: new Uint8Array(bytes), text: String(reader.result ?? "").normalize() });
  };
  reader.readAsText(start);
}

function giveFragment() {
  if (location.hash.startsWith("#run")) given.push({ bytes: new Uint8Array(), text: location.href });
}

giveFragment();
// A link that differs only in its fragment does not load the page again.
addEventListener("hashchange", giveFragment);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  // gl.js would take it too, and read it whole.
  event.stopPropagation();
  give(event.dataTransfer?.files[0]);
}, true);

export const files = {
  /** @type {(name: string) => string | undefined} */
  load: (name) => localStorage.getItem(STORE + name) ?? undefined,

  /** @type {(name: string, text: string) => void} */
  save: (name, text) => localStorage.setItem(STORE + name, text),

  /** @type {(name: string) => void} */
  remove: (name) => localStorage.removeItem(STORE + name),

  list: () => Object.keys(localStorage).filter((key) => key.startsWith(STORE)).map((key) => key.slice(STORE.length)),

  takeGiven: () => given.shift(),

  pick() {
    const picker = Object.assign(document.createElement("input"), { type: "file" });
    picker.onchange = () => give(picker.files?.[0]);
    picker.click();
  },

  /**
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
};
