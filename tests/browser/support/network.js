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
let tables = 0;

/** A machine on a subnet of its own, which reaches the others only through this one. */
export async function addHost(t) {
  const holder = spawn("unshare", ["--net", "sh", "-c", "echo; exec cat"]);
  await once(holder.stdout, "data");
  const link = `host${holder.pid}`;
  const gateway = `198.51.100.${4 * hosts + 1}`;
  const address = `198.51.100.${4 * hosts + 2}`;
  hosts += 1;
  const enter = ["nsenter", `--target=${holder.pid}`, "--net"];
  writeFileSync("/proc/sys/net/ipv4/ip_forward", "1");
  run(`ip link add ${link} type veth peer name eth0 netns ${holder.pid}`);
  run(`ip addr add ${gateway}/30 dev ${link}; ${raise(link)}`);
  const runThere = (line) => run(`${enter.join(" ")} sh -ec '${line}'`);
  runThere(`ip link set lo up; ip addr add ${address}/30 dev eth0; ${raise("eth0")}`);
  runThere(`ip route add default via ${gateway}`);
  t.after(() => {
    run(`ip link delete ${link}`);
    holder.kill();
  });
  return { address, enter };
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
