// Two browsers that open one link, and let their bots ride a short race.

import { TINY, startChromium } from "./player.js";

/** Waits until they, and any `others` in the room, reach each other by `path`. The rest is for `startChromium`. */
export async function gatherTwo(t, link, { path = "direct", others = 0, length = 100, ...options } = {}) {
  const players = [];
  for (let count = 0; count < 2; count++) players.push(await startChromium(t, { viewport: TINY, ...options }));
  for (const player of players) await player.open(link, { seed: 5, autopilot: 1, length });
  for (const player of players) await player.byPaths(...Array(1 + others).fill(path));
  return players;
}

/** Readies everybody, and gives their results. */
export async function raceAll(players) {
  for (const player of players) await player.readyUp();
  return Promise.all(players.map((player) => player.result()));
}
