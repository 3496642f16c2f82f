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
export const raise = (link) => `ip link set ${link} addrgenmode none; ip link set ${link} up`;
let hosts = 0;
let tables = 0;

/** A machine with no network yet. `enter` goes before a command that is to run on it, and `run` runs a line there. */
export async function addNamespace(t) {
  const holder = spawn("unshare", ["--net", "sh", "-c", "echo; exec cat"]);
  await once(holder.stdout, "data");
  t.after(() => holder.kill());
  const enter = ["nsenter", `--target=${holder.pid}`, "--net"];
  const runThere = (line) => run(`${enter.join(" ")} sh -ec '${line}'`);
  runThere("ip link set lo up");
  return { pid: holder.pid, enter, run: runThere };
}

/** A machine on a part of `subnet` of its own, which reaches the others only through this one. */
export async function addHost(t, subnet = "198.51.100") {
  const link = `host${hosts}`;
  const gateway = `${subnet}.${4 * hosts + 1}`;
  const address = `${subnet}.${4 * hosts + 2}`;
  hosts += 1;
  // Hooks run in order, and the link must go before its other end does.
  t.after(() => run(`ip link delete ${link}`));
  const host = await addNamespace(t);
  writeFileSync("/proc/sys/net/ipv4/ip_forward", "1");
  run(`ip link add ${link} type veth peer name eth0 netns ${host.pid}`);
  run(`ip addr add ${gateway}/30 dev ${link}; ${raise(link)}`);
  host.run(`ip addr add ${address}/30 dev eth0; ${raise("eth0")}; ip route add default via ${gateway}`);
  return { ...host, address };
}

/** Applies nftables rules to every packet that comes in, until the test ends or the table is removed. */
function addTable(t, rules) {
  const name = `test${tables++}`;
  const chain = ["type filter hook prerouting priority 0", ...rules].join("\n");
  execFileSync("nft", ["-f", "-"], { input: `table inet ${name} {\n chain in {\n ${chain}\n }\n}\n` });
  let present = true;
  const remove = () => {
    if (present) run(`nft delete table inet ${name}`);
    present = false;
  };
  t.after(remove);
  return { name, remove };
}

/** Drops the packets that come in and match any of `rules`. Returns what lets them through again. */
export function block(t, ...rules) {
  const drops = rules.map((rule) => `${rule} drop`);
  return addTable(t, drops).remove;
}

/** Returns what tells how many packets have gone from one host straight to another. */
export function countPackets(t, from, to) {
  const { name } = addTable(t, [`ip saddr ${from.address} ip daddr ${to.address} counter`]);
  return () => Number(String(run(`nft list table inet ${name}`)).match(/counter packets (\d+)/)[1]);
}

export const DIRECT_UDP = `meta l4proto udp ip daddr != ${HERE}`;
export const ALL_UDP = "meta l4proto udp";
