// Stands between matchbox and the browser's RTCPeerConnection, and mends what matchbox gets wrong.
//
// matchbox waits for ICE gathering to end, which takes 40 s when one STUN server is silent. It loses
// the candidates that come before it listens. It panics when a peer's description or candidate is
// refused, or a channel opens after its handshake was given up. And it never closes a connection, nor
// lets one be collected. Nor can it be told to use TURN alone.

/** Gathering is called complete after this many milliseconds; later candidates trickle. */
const GATHERING_CAP_MS = 750;

const NativeConnection = globalThis.RTCPeerConnection;
/** A step that fails never ends, and the game gives the attempt up in its own time. */
const never = () => new Promise(() => {});
/** @type {Connection[]} */
const unclaimed = [];
/** Whether the next connection may go only through a TURN server. */
let relayOnly = true;

class Connection {
  /** @type {RTCPeerConnection | undefined} */
  #real;
  /** @type {RTCDataChannel[]} */
  #channels = [];
  /** @type {RTCPeerConnectionIceEvent[]} */
  #lateCandidates = [];
  /** @type {((event: RTCPeerConnectionIceEvent) => void) | undefined} */
  #onCandidate;
  /** @type {((event: Event) => void) | undefined} */
  onicegatheringstatechange;
  iceGatheringState = "new";

  /** @param {RTCConfiguration} configuration */
  constructor(configuration) {
    unclaimed.push(this);
    try {
      this.#real = new NativeConnection({ ...configuration, iceTransportPolicy: relayOnly ? "relay" : "all" });
    } catch {
      // WebRTC is turned off, or the ICE list is refused: the relay carries the game.
      return;
    }
    this.#real.onicegatheringstatechange = () => {
      if (this.#real?.iceGatheringState === "complete") this.#endGathering();
    };
    // Firefox drops a connection that has no listener for this.
    this.#real.oniceconnectionstatechange = () => {};
    this.#real.onicecandidate = (event) => {
      if (this.#onCandidate) this.#onCandidate(event);
      else if (this.iceGatheringState === "complete") this.#lateCandidates.push(event);
    };
  }

  /** @param {(event: RTCPeerConnectionIceEvent) => void} listener */
  set onicecandidate(listener) {
    this.#onCandidate = listener;
    queueMicrotask(() => {
      for (const event of this.#lateCandidates.splice(0)) this.#onCandidate?.(event);
    });
  }

  get localDescription() {
    return this.#real?.localDescription;
  }

  /**
   * @param {string} label
   * @param {RTCDataChannelInit} options
   */
  createDataChannel(label, options) {
    const channel = this.#real?.createDataChannel(label, options);
    if (channel) this.#channels.push(channel);
    return channel ?? {};
  }

  createOffer = () => this.#real?.createOffer().catch(never) ?? never();
  createAnswer = () => this.#real?.createAnswer().catch(never) ?? never();
  getStats = () => this.#real?.getStats() ?? never();
  /** @param {RTCSessionDescriptionInit} description */
  setRemoteDescription = (description) => this.#real?.setRemoteDescription(description).catch(never) ?? never();
  /** @param {RTCIceCandidateInit} candidate */
  addIceCandidate = (candidate) => this.#real?.addIceCandidate(candidate).catch(() => {}) ?? never();

  /** @param {RTCLocalSessionDescriptionInit} description */
  async setLocalDescription(description) {
    await (this.#real?.setLocalDescription(description).catch(never) ?? never());
    setTimeout(() => this.#endGathering(), GATHERING_CAP_MS);
  }

  close() {
    // Chromium delivers an "open" that was already on its way, even after the connection has closed.
    for (const channel of this.#channels.splice(0)) channel.onopen = null;
    this.#real?.close();
    this.#real = undefined;
    this.#onCandidate = undefined;
    this.onicegatheringstatechange = undefined;
  }

  #endGathering() {
    if (this.iceGatheringState === "complete") return;
    this.iceGatheringState = "complete";
    this.onicegatheringstatechange?.(new Event("icegatheringstatechange"));
  }
}

/** Has matchbox make our connections, and returns the functions by which the game limits and closes them. */
export function adoptConnections() {
  Object.assign(globalThis, { RTCPeerConnection: Connection });
  return {
    /** @param {boolean} wanted */
    setRelayOnly(wanted) {
      relayOnly = wanted;
    },
    claimConnection: () => unclaimed.pop(),
    /** @param {Connection} connection */
    closeConnection: (connection) => connection.close(),
  };
}
