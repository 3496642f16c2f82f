// The browser's storage, and files that come and go. The other side is in src/platform/files/browser.rs.

import { takeChallengeLink } from "./history.js";
import { canvas } from "./miniquad.js";

const PREFIX = "powderline/";
/** More than this is never read, so the game sees a file that is past its limit and refuses it. */
const MAX_BYTES = 200_000_001;
/** A download has begun by this time, and its bytes can be freed. */
const DOWNLOAD_START_MS = 60_000;

/** These are written on any visit. All else that is stored, the player has made or earned. */
const ROUTINE_FILES = /^(settings|visit-)/;
/** Safari clears a site's storage after a week without a visit, unless it was opened from the Home Screen or the Dock. */
const isClearedWhenAway =
  navigator.vendor.startsWith("Apple") &&
  !Reflect.get(navigator, "standalone") &&
  !matchMedia("(display-mode: standalone)").matches;

let hasAskedToPersist = false;
let isAtRisk = false;

/** Firefox puts this to the player, so it waits until they have something to lose. */
async function askToPersist() {
  hasAskedToPersist = true;
  const isKept = await navigator.storage?.persist?.().catch(() => false);
  isAtRisk = isClearedWhenAway && !isKept;
}

/**
 * The files that the player has opened, until the game takes them.
 * @type {{ bytes: Uint8Array, text: string }[]}
 */
const opened = [];

/** @param {File | undefined} file */
function open(file) {
  if (!file) return;
  const start = file.slice(0, MAX_BYTES);
  // Unlike Blob.text(), a FileReader follows a byte-order mark.
  const reader = new FileReader();
  reader.onloadend = async () => {
    const bytes = await start.arrayBuffer().catch(() => new ArrayBuffer(0));
    opened.push({ bytes: new Uint8Array(bytes), text: String(reader.result ?? "").normalize() });
  };
  reader.readAsText(start);
}

/** @param {DragEvent} event */
function openDropped(event) {
  event.preventDefault();
  // gl.js would take it too, and read it whole.
  event.stopPropagation();
  open(event.dataTransfer?.files[0]);
}

// Safari may collect a picker that is not in the page, while the player is still choosing.
const picker = /** @type {HTMLInputElement} */ (document.getElementById("picker"));
picker.onchange = () => open(picker.files?.[0]);

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", openDropped, { capture: true });

export const files = {
  /** @type {(name: string) => string | undefined} */
  load: (name) => localStorage.getItem(PREFIX + name) ?? undefined,

  /** @type {(name: string, text: string) => void} */
  save(name, text) {
    localStorage.setItem(PREFIX + name, text);
    if (!hasAskedToPersist && !ROUTINE_FILES.test(name)) askToPersist();
  },

  takeStorageRisk() {
    const was = isAtRisk;
    isAtRisk = false;
    return was;
  },

  /**
   * Stores every one of the texts, or none.
   * @param {string[]} names
   * @param {string[]} texts
   */
  saveAll(names, texts) {
    const replaced = [];
    try {
      for (const [index, name] of names.entries()) {
        const before = files.load(name);
        files.save(name, texts[index]);
        replaced.push({ name, before });
      }
    } catch (error) {
      // Going backwards passes only through states that have fitted before.
      for (const { name, before } of replaced.reverse()) {
        if (before === undefined) files.remove(name);
        else files.save(name, before);
      }
      throw error;
    }
  },

  /** @type {(name: string) => void} */
  remove: (name) => localStorage.removeItem(PREFIX + name),

  list() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  },

  takeOpened() {
    const link = takeChallengeLink();
    return link ? { bytes: new Uint8Array(), text: link } : opened.shift();
  },

  /** Gives nothing if the browser could not encode it. */
  canvasAsPng() {
    const [, base64] = canvas.toDataURL("image/png").split(",");
    return base64 ? Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)) : undefined;
  },

  pick() {
    // The same file may be picked twice running.
    picker.value = "";
    picker.click();
  },

  /**
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_START_MS);
  },
};
