//! Real links, against the real server and against scripted ones, all on loopback.

use super::*;
use async_tungstenite::tungstenite::{self, Message};
use powderline_signalling::protocol::Ice;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc;
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(20);

fn real_server() -> Site {
    host(Some("127.0.0.1:0".parse().unwrap())).unwrap()
}

/// A server that does `serve` with each connection in turn.
fn scripted_server(serve: impl Fn(TcpStream) + Send + 'static) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || listener.incoming().flatten().for_each(serve));
    address
}

/// A server that answers as the documented nginx does on port 80.
fn redirecting_server(origin: String) -> SocketAddr {
    scripted_server(move |mut stream| {
        let request: Vec<String> =
            BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let path = request[0].split(' ').nth(1).unwrap();
        let response = format!("HTTP/1.1 301 Moved\r\nLocation: {origin}{path}\r\nContent-Length: 0\r\n\r\n");
        stream.write_all(response.as_bytes()).unwrap();
    })
}

fn room_at(server: SocketAddr) -> Invite {
    Invite::numbered(&Site::new(&format!("http://{server}/"), None), random_u64())
}

/// Polls the link, with its clock stopped at `now`, until `find` gives something for one of its events.
fn wait_for<T>(link: &mut dyn Link, now: Millis, mut find: impl FnMut(LinkEvent) -> Option<T>) -> T {
    let began = Instant::now();
    while began.elapsed() < PATIENCE {
        if let Some(found) = link.receive(now).unwrap().into_iter().find_map(&mut find) {
            return found;
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    panic!("the event never came");
}

fn wait_for_seat(link: &mut dyn Link) -> PlayerId {
    wait_for(link, 0, |event| if let LinkEvent::Seated { id, .. } = event { Some(id) } else { None })
}

fn id_in(invite: &Invite) -> PlayerId {
    wait_for_seat(&mut *RealNetwork.connect(invite, Privacy::Open))
}

#[test]
fn a_player_who_returns_to_a_room_is_the_same_player_and_in_the_queue_is_a_new_one() {
    let site = real_server();
    assert_eq!(id_in(&Invite::numbered(&site, 1)), id_in(&Invite::numbered(&site, 1)));
    assert_ne!(id_in(&Invite::queue(&site)), id_in(&Invite::queue(&site)));
}

#[test]
fn a_redirect_is_followed_to_the_room() {
    let front = redirecting_server(real_server().page().trim_end_matches('/').into());
    id_in(&room_at(front));
}

#[test]
fn a_redirect_to_https_is_followed_with_tls() {
    const TLS_HANDSHAKE_RECORD: u8 = 22;
    let (sender, first_bytes) = mpsc::channel();
    let secure = scripted_server(move |mut stream| {
        let mut byte = [0];
        stream.read_exact(&mut byte).unwrap();
        let _ = sender.send(byte[0]);
    });
    let mut link = RealNetwork.connect(&room_at(redirecting_server(format!("https://{secure}"))), Privacy::Open);
    link.receive(0).unwrap();
    assert_eq!(first_bytes.recv_timeout(PATIENCE), Ok(TLS_HANDSHAKE_RECORD));
}

#[test]
fn a_refusal_after_seating_is_passed_on_and_the_link_waits_before_it_tries_again() {
    let (sender, connections) = mpsc::channel();
    let server = scripted_server(move |stream| {
        let _ = sender.send(());
        let mut socket = tungstenite::accept(stream).unwrap();
        let seated =
            Notice::Seated { id: PeerId(Default::default()), since: 0, others: Vec::new(), ice: Ice::default() };
        for notice in [seated, Notice::<Signal>::Refused(Refusal::Flooding)] {
            socket.send(Message::text(serde_json::to_string(&notice).unwrap())).unwrap();
        }
    });
    let mut link = RealNetwork.connect(&room_at(server), Privacy::Open);
    let mut told = false;
    let mut until_lost = |link: &mut dyn Link, now| {
        wait_for(link, now, |event| {
            told |= event == LinkEvent::Refused(Refusal::Flooding);
            (event == LinkEvent::ServerLost).then_some(())
        })
    };
    until_lost(&mut *link, 0);
    assert_eq!(connections.try_iter().count(), 1);
    link.receive(900).unwrap();
    assert!(connections.recv_timeout(Duration::from_millis(200)).is_err());
    until_lost(&mut *link, 1000);
    assert!(told);
}

#[test]
fn a_desktop_that_hides_its_address_uses_no_webrtc_even_where_there_is_turn() {
    let ice = Ice { urls: vec!["stun:192.0.2.1".into(), "turn:192.0.2.1".into()], ..Ice::default() };
    assert!(IcePolicy::new(ice.clone(), Privacy::Open).is_some());
    assert!(IcePolicy::new(ice, Privacy::HideAddress).is_none());
}

#[test]
fn a_player_who_hides_and_one_who_does_not_exchange_packets_by_the_relay() {
    let invite = Invite::numbered(&real_server(), 2);
    let mut hiding = RealNetwork.connect(&invite, Privacy::HideAddress);
    let hiding_id = wait_for_seat(&mut *hiding);
    let mut open = RealNetwork.connect(&invite, Privacy::Open);
    let open_id = wait_for_seat(&mut *open);
    wait_for(&mut *hiding, 0, |event| (event == LinkEvent::PeerJoined(open_id)).then_some(()));

    for (link, to) in [(&mut hiding, open_id), (&mut open, hiding_id)] {
        let packet = Outgoing { to: vec![to], routes: &[Route::Direct, Route::Relay], bytes: b"hello".into() };
        link.send(0, vec![packet], &BTreeMap::from([(to, Route::Relay)]));
    }
    for (link, from) in [(&mut hiding, open_id), (&mut open, hiding_id)] {
        let packet = LinkEvent::Packet { from, route: Route::Relay, bytes: b"hello".into() };
        wait_for(&mut **link, 0, |event| (event == packet).then_some(()));
    }
}

#[test]
fn packets_to_several_reach_just_those_as_the_list_is_repeated_and_changed() {
    let invite = Invite::numbered(&real_server(), 3);
    let mut links = [(); 4].map(|()| RealNetwork.connect(&invite, Privacy::HideAddress));
    let ids = links.each_mut().map(|link| wait_for_seat(&mut **link));
    let lists: [&[usize]; 6] = [&[1, 2], &[1, 2], &[3], &[1, 2], &[2, 3], &[1, 2, 3]];
    for (number, list) in (0..).zip(lists) {
        let to = list.iter().map(|&player| ids[player]).collect();
        links[0].send(0, vec![Outgoing { to, routes: &[Route::Relay], bytes: vec![number] }], &BTreeMap::new());
    }
    for (player, expected) in [(1, &[0, 1, 3, 5][..]), (2, &[0, 1, 3, 4, 5]), (3, &[2, 4, 5])] {
        let mut numbers = Vec::new();
        wait_for(&mut *links[player], 0, |event| {
            if let LinkEvent::Packet { bytes, .. } = event {
                numbers.extend(bytes);
            }
            (numbers.last() == Some(&5)).then_some(())
        });
        assert_eq!(numbers, expected, "player {player}");
    }
}
