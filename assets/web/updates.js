// Installs the service worker, sw.js, and moves the page on to a newer game when that has stored one.

import { reload } from "./history.js";

/** The address that the page was opened with, before the game took any challenge out of it. */
const openedLink = location.href;
/** Once the player has done anything, a reload could lose it. The newer game then waits for the next visit. */
let touched = false;

/** @param {ServiceWorkerContainer} workers */
async function watchForUpdates(workers) {
  workers.onmessage = ({ data }) => {
    // On a slow network the page comes from the store, and may be a version behind.
    if (data.stored !== document.documentElement.dataset.version && !touched) reload(openedLink);
  };
  const registration = await workers.register("sw.js");
  // A browser looks only when a page loads, and a game on a home screen may stay loaded for weeks.
  const check = () => {
    if (!document.hidden) registration.update().catch(() => {});
  };
  addEventListener("online", check);
  document.addEventListener("visibilitychange", check);
}

/** Without a service worker, as on plain HTTP, the game still plays, only not offline. */
export function keepUpToDate() {
  if (navigator.serviceWorker) watchForUpdates(navigator.serviceWorker).catch(() => {});
}

for (const type of ["keydown", "pointerdown", "drop", "hashchange", "gamepadconnected"]) {
  addEventListener(type, () => (touched = true), { capture: true, once: true });
}
