// The tokens by which a player takes their seat in a room again. The other side is src/platform/link/seat_token/browser.rs.
//
// Each token is for one room, and is kept in localStorage, so that it outlives its tab. The tab that uses it holds a
// lease on it, so that another tab becomes another player. Web Locks would do that, but not on plain HTTP.

/** Not under the game's own prefix, so that tokens are never listed or exported. */
const PREFIX = "powderline-seat/";
/** In sessionStorage: this tab's last seat, which a reload prefers, and finds even if localStorage is full. */
const OWN_SEAT = "powderline-own-seat";
const RENEWAL_INTERVAL_MS = 1000;
/** A lease that has not been renewed for this long was held by a tab that has been killed or frozen. */
const LEASE_MS = 5000;
/** A token that has not been used for this long is forgotten, so that the player is not known by it for ever. */
const LIFETIME_MS = 30 * 60_000;

/**
 * @typedef {object} SeatRecord
 * @property {string} room
 * @property {string} token
 * @property {number | null} holder is the id of the lease on it.
 * @property {number} usedAt
 */

/**
 * What `use` gives, unless the browser's storage is refused or full. A seat then lasts only as long as its page.
 * @template T
 * @param {() => T} use
 */
function tryStorage(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @type {(key: string) => SeatRecord | undefined} */
const readShared = (key) => tryStorage(() => JSON.parse(localStorage[key]));

/** @type {(record: SeatRecord | undefined, limit: number) => record is SeatRecord} */
const usedWithin = (record, limit) => Math.abs(Date.now() - (record?.usedAt ?? 0)) < limit;

/** Every tab's seats, the last used first. Those that have expired are removed. */
function sharedSeats() {
  const keys = tryStorage(() => Object.keys(localStorage)) ?? [];
  const seats = [];
  for (const key of keys.filter((key) => key.startsWith(PREFIX))) {
    const record = readShared(key);
    if (usedWithin(record, LIFETIME_MS)) seats.push(record);
    else localStorage.removeItem(key);
  }
  return seats.sort((first, second) => second.usedAt - first.usedAt);
}

/** @returns {SeatRecord[]} */
function ownSeats() {
  /** @type {SeatRecord | undefined} */
  const record = tryStorage(() => JSON.parse(sessionStorage[OWN_SEAT]));
  // A duplicated tab has a copy of this record, so the shared one says best whether the seat is held.
  return usedWithin(record, LIFETIME_MS) ? [readShared(PREFIX + record.token) ?? record] : [];
}

class SeatLease {
  #id = Math.random();
  #room;
  #renewedAt = 0;
  #onPageHide = () => this.#vacate();

  /**
   * @param {string} room
   * @param {string} token
   */
  constructor(room, token) {
    this.#room = room;
    this.token = token;
    this.#store(this.#id);
    addEventListener("pagehide", this.#onPageHide);
  }

  /** Says whether the seat is still ours. */
  renew() {
    if (Math.abs(Date.now() - this.#renewedAt) < RENEWAL_INTERVAL_MS) return true;
    if (this.#isTaken()) return false;
    this.#store(this.#id);
    return true;
  }

  release() {
    removeEventListener("pagehide", this.#onPageHide);
    this.#vacate();
  }

  #vacate() {
    if (!this.#isTaken()) this.#store(null);
  }

  #isTaken() {
    const holder = readShared(PREFIX + this.token)?.holder ?? this.#id;
    return holder !== this.#id;
  }

  /** @param {number | null} holder */
  #store(holder) {
    this.#renewedAt = Date.now();
    const json = JSON.stringify({ room: this.#room, token: this.token, holder, usedAt: this.#renewedAt });
    tryStorage(() => localStorage.setItem(PREFIX + this.token, json));
    tryStorage(() => sessionStorage.setItem(OWN_SEAT, json));
  }
}

/**
 * A lease on a seat in `room` that no tab holds, or else on a new one.
 * @param {string} room
 * @param {string} freshToken
 */
export function claimSeat(room, freshToken) {
  /** @param {SeatRecord} seat */
  const isVacant = (seat) => seat.holder === null || !usedWithin(seat, LEASE_MS);
  const seat = [...ownSeats(), ...sharedSeats()].find((seat) => seat.room === room && isVacant(seat));
  return new SeatLease(room, seat?.token ?? freshToken);
}

// Tokens expire even in a browser that never enters a room again.
sharedSeats();
