// Hosts of our own making, joined through the network namespace that `isolated` has given the tests.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";

/** Where the servers are. */
export const HERE = "192.0.2.1";
assert.equal(networkInterfaces().veth0?.[0].address, HERE, "these tests must run under tests/browser/isolated");

const run = (line) => execFileSync("sh", ["-ec", line]);
/** With no IPv6 address, for the reason that `isolated` gives. */
const raise = (link) => `ip link set ${link} addrgenmode none; ip link set ${link} up`;
let hosts = 0;

/** A machine on a subnet of its own, which reaches the others only through this one. */
export async function addHost(t) {
  const holder = spawn("unshare", ["--net", "sh", "-c", "echo; exec cat"]);
  await once(holder.stdout, "data");
  const [link, gateway, address] = [`host${holder.pid}`, `198.51.100.${4 * hosts + 1}`, `198.51.100.${4 * hosts++ + 2}`];
  const enter = ["nsenter", `--target=${holder.pid}`, "--net"];
  writeFileSync("/proc/sys/net/ipv4/ip_forward", "1");
  run(`ip link add ${link} type veth peer name eth0 netns ${holder.pid}; ip addr add ${gateway}/30 dev ${link}; ${raise(link)}`);
  run(`${enter.join(" ")} sh -ec 'ip link set lo up; ip addr add ${address}/30 dev eth0; ${raise("eth0")}; ip route add default via ${gateway}'`);
  t.after(() => (run(`ip link delete ${link}`), holder.kill()));
  return { address, enter };
}

/** Drops the packets that come in and match any of `rules`. Returns what lets them through again. */
export function block(t, ...rules) {
  const table = `test${Math.round(performance.now() * 1000)}`;
  execFileSync("nft", ["-f", "-"], { input: `table inet ${table} {\n chain in {\n type filter hook prerouting priority 0\n ${rules.map((rule) => `${rule} drop\n`).join("")} }\n}\n` });
  let blocking = true;
  const lift = () => blocking && ((blocking = false), run(`nft delete table inet ${table}`));
  t.after(lift);
  return lift;
}

export const DIRECT_UDP = `meta l4proto udp ip daddr != ${HERE}`;
export const ALL_UDP = "meta l4proto udp";
