// What players say to each other through the signalling server: overheard, or said by the test itself.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import WebSocket, { Receiver } from "ws";
import { HERE } from "./network.js";

const RELAY_ID_BYTES = 8;
const BUNDLE_HEADER_BYTES = RELAY_ID_BYTES + 2;

/** Takes a seat as the game would, and says only what the test tells it to: a Buffer as a packet, else a signal. */
export async function takeSeat(t, server, room, number, query = "") {
  const token = String(number).padStart(32, "t");
  const socket = new WebSocket(`ws://${HERE}:${server.port}/room/${room}?${query}token=${token}`);
  t.after(() => socket.terminate());
  const [greeting] = await once(socket, "message");
  const { others } = JSON.parse(greeting).Seated;
  return (data) => {
    if (Buffer.isBuffer(data)) socket.send(Buffer.concat([Buffer.of(others.length), ...others.map(relayId), data]));
    else for (const receiver of others) socket.send(JSON.stringify({ Signal: { receiver, data } }));
  };
}

/**
 * The short form of a client's id, as signalling/src/relay.rs defines it.
 * @param {string} uuid
 */
function relayId(uuid) {
  const whole = Buffer.from(uuid.replaceAll("-", ""), "hex");
  const short = Buffer.alloc(RELAY_ID_BYTES);
  short.writeBigUInt64LE(whole.readBigUInt64BE(0) ^ whole.readBigUInt64BE(RELAY_ID_BYTES));
  return short;
}

/**
 * The packets in one of the relay's binary messages.
 * @param {Buffer} bundle
 */
function packetsIn(bundle) {
  const packets = [];
  for (let at = 0; at < bundle.length; ) {
    const start = at + BUNDLE_HEADER_BYTES;
    at = start + bundle.readUInt16LE(at + RELAY_ID_BYTES);
    packets.push(bundle.subarray(start, at));
  }
  return packets;
}

/**
 * @typedef {object} Visit One WebSocket.
 * @property {string} address is that of the player's machine.
 * @property {string} room
 * @property {object[]} notices are all the text that the server has sent on it.
 * @property {Buffer[]} packets are all that it has relayed.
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
  const visit = { address: player.remoteAddress, room, notices: [], packets: [], closed: false };
  const frames = new Receiver();
  frames.on("message", (data, isBinary) => {
    if (isBinary) visit.packets.push(...packetsIn(data));
    else visit.notices.push(JSON.parse(data));
  });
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
