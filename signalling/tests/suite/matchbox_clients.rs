//! An unmodified `matchbox_socket`, through to a working data channel.

use crate::harness::eventually;
use crate::harness::namespace::{LAN, isolated};
use crate::harness::process::ServerProcess;
use matchbox_socket::{RtcIceServerConfig, WebRtcSocket};
use std::thread;

#[test]
fn matchbox_clients_pair_by_room_and_ask_our_stun() {
    isolated(|| {
        let server = ServerProcess::start(&format!("--listen {LAN}:0"));
        let [mut first, mut stranger, mut second] =
            ["friends", "others", "FRIENDS"].map(|room| join_room(&server, room));
        exchange_packets(&mut first, &mut second);
        assert_eq!(stranger.update_peers(), []);
        eventually("our STUN was asked", || server.metric("stun_answers_total") > 0);
    });
}

#[test]
fn matchbox_clients_pair_two_by_two_with_next() {
    isolated(|| {
        let server = ServerProcess::start(&format!("--listen {LAN}:0"));
        let [mut a, mut b, mut c, mut d] = [(); 4].map(|()| join_room(&server, "quick?next=2"));
        exchange_packets(&mut a, &mut b);
        exchange_packets(&mut c, &mut d);
        assert_eq!(server.metric("rooms"), 2);
    });
}

fn join_room(server: &ServerProcess, room: &str) -> WebRtcSocket {
    // matchbox's own list names a third party's hosts.
    let ice = RtcIceServerConfig { urls: vec![format!("stun:{}", server.address)], username: None, credential: None };
    let url = format!("ws://{}/room/{room}", server.address);
    let (mut socket, messages) = WebRtcSocket::builder(url).ice_server(ice).add_reliable_channel().build();
    thread::spawn(|| futures::executor::block_on(messages));
    eventually("it was given an id", || socket.id().is_some());
    socket
}

/// Each is connected to the other and to nobody else, and a packet crosses each way.
fn exchange_packets(first: &mut WebRtcSocket, second: &mut WebRtcSocket) {
    send_packet(first, second);
    send_packet(second, first);
}

fn send_packet(from: &mut WebRtcSocket, to: &mut WebRtcSocket) {
    let sender = from.id().unwrap();
    let receiver = to.id().unwrap();
    eventually("they connected", || {
        from.update_peers();
        from.connected_peers().eq([receiver])
    });
    from.channel_mut(0).send("drop in".into(), receiver);
    eventually("the packet came", || to.channel_mut(0).receive() == [(sender, "drop in".into())]);
}
