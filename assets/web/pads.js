// Turns the state of the gamepads into events. The other side is in src/platform/controls/pad_source/browser.rs.

const KIND = { unknown: 0, button: 1, axis: 2, unplugged: 3 };
/** As in src/ports/pad.rs. */
const FIRST_RAW = { button: 32, axis: 4 };
const D_PAD = { up: 12, down: 13, left: 14, right: 15 };
/** An axis within this share of the centre is at rest, as gilrs has it on a desktop. */
const DEAD_ZONE = 0.1;
/** A trigger is down from the second of these until it is back under the first. */
const TRIGGER = { rest: 0.35, push: 0.5 };
/** An unknown pad's D-pad may be one axis, which goes clockwise from up in eight steps and rests past its end. */
const HAT = { rest: 1.1, steps: 8 };

/** @typedef {{ name: string, hats: Set<number>, buttons: number[], axes: number[] }} Seen */
/** @type {(Seen | undefined)[]} */
const seen = [];

function listed() {
  try {
    return [...navigator.getGamepads()];
  } catch {
    // A page on plain HTTP, or in a frame, may be refused them.
    return [];
  }
}

/**
 * A pad's buttons and axes by the game's numbers.
 * @param {Gamepad} pad
 * @param {Seen} before
 */
function read(pad, before) {
  const isMapped = pad.mapping === "standard";
  /** @type {number[]} */
  const buttons = [];
  /** @type {number[]} */
  const axes = [];
  pad.buttons.forEach(({ pressed, value }, index) => {
    const number = isMapped ? index : FIRST_RAW.button + index;
    buttons[number] = Number(value ? value >= (before.buttons[number] ? TRIGGER.rest : TRIGGER.push) : pressed);
  });
  pad.axes.forEach((position, index) => {
    if (position > HAT.rest) before.hats.add(index);
    if (before.hats.has(index)) {
      const step = Math.round(((position + 1) / 2) * (HAT.steps - 1));
      [D_PAD.up, D_PAD.right, D_PAD.down, D_PAD.left].forEach((number, quarter) => {
        buttons[number] = Number(step < HAT.steps && (step - 2 * quarter + 1 + HAT.steps) % HAT.steps <= 2);
      });
    } else {
      const past = Math.max(Math.abs(position) - DEAD_ZONE, 0) / (1 - DEAD_ZONE);
      axes[isMapped || index < 2 ? index : FIRST_RAW.axis + index] = Math.sign(position) * past;
    }
  });
  return { buttons, axes };
}

export const pads = {
  /**
   * Without the vendor's numbers, which each browser writes in its own way.
   * @param {number} index
   */
  padName: (index) => seen[index]?.name.replace(/^\w{1,4}-\w{1,4}-|\([^(]*Vendor: .*\)$/g, "").trim() ?? "",

  padEvents() {
    /** @type {number[]} */
    const events = [];
    const now = listed();
    for (let index = 0; index < Math.max(now.length, seen.length); index++) {
      const pad = now[index]?.connected ? now[index] : undefined;
      if (seen[index] && seen[index]?.name !== pad?.id) {
        events.push(index, KIND.unplugged, 0, 0);
        seen[index] = undefined;
      }
      if (!pad) continue;
      if (!seen[index] && pad.mapping !== "standard") events.push(index, KIND.unknown, 0, 0);
      const before = (seen[index] ??= { name: pad.id, hats: new Set(), buttons: [], axes: [] });
      const { buttons, axes } = read(pad, before);
      // The axes come first, so that where they rest is known before a button takes the pad into use.
      axes.forEach((value, axis) => value !== before.axes[axis] && events.push(index, KIND.axis, axis, value));
      buttons.forEach((value, button) => {
        if (value !== (before.buttons[button] ?? 0)) events.push(index, KIND.button, button, value);
      });
      Object.assign(before, { buttons, axes });
    }
    return Float32Array.from(events);
  },
};
