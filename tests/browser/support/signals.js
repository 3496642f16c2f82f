// What players say to each other through the signalling server: overheard, or said by the test itself.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import WebSocket, { Receiver } from "ws";
import { HERE } from "./network.js";

/** Takes a seat as the game would, and says only what the test tells it to. */
export async function takeSeat(t, server, room, number, query = "") {
  const token = String(number).padStart(32, "t");
  const socket = new WebSocket(`ws://${HERE}:${server.port}/room/${room}?${query}token=${token}`);
  t.after(() => socket.terminate());
  const [greeting] = await once(socket, "message");
  const { others } = JSON.parse(greeting).Seated;
  return (data) => {
    for (const receiver of others) socket.send(JSON.stringify({ Signal: { receiver, data } }));
  };
}

/**
 * @typedef {object} Visit One WebSocket.
 * @property {string} address is that of the player's machine.
 * @property {string} room
 * @property {object[]} notices are all that the server has sent on it.
 * @property {boolean} closed
 */

/** A proxy in front of `server`. Players who use its `link` have each of their visits to a room kept in `visits`. */
export async function startRecordingProxy(t, server) {
  /** @type {Visit[]} */
  const visits = [];
  const proxy = createServer({ noDelay: true }, (player) => {
    const upstream = connect({ host: HERE, port: server.port, noDelay: true });
    player.once("data", (request) => {
      const room = String(request).match(/^GET \/room\/([\w-]+)/)?.[1];
      if (room) visits.push(record(room, player, upstream));
    });
    join(player, upstream);
    join(upstream, player);
    // A machine whose network has been taken away never closes its end.
    t.after(() => player.destroy());
  });
  proxy.listen(0, HERE);
  await once(proxy, "listening");
  t.after(() => proxy.close());
  return { link: `http://${HERE}:${proxy.address().port}/`, visits };
}

function join(from, to) {
  from.pipe(to);
  from.on("error", () => to.destroy());
}

/** @returns {Visit} */
function record(room, player, upstream) {
  const visit = { address: player.remoteAddress, room, notices: [], closed: false };
  const frames = new Receiver();
  frames.on("message", (text) => visit.notices.push(JSON.parse(text)));
  let head = Buffer.alloc(0);
  upstream.on("data", (bytes) => {
    if (!head) return frames.write(bytes);
    head = Buffer.concat([head, bytes]);
    const end = head.indexOf("\r\n\r\n");
    if (end < 0) return;
    frames.write(head.subarray(end + 4));
    head = undefined;
  });
  player.on("close", () => (visit.closed = true));
  return visit;
}
