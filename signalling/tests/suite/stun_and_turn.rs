//! Finding a path: our STUN, and credentials for a real coturn.

use crate::harness::namespace::{LAN, isolated};
use crate::harness::process::{ChildProcess, ServerProcess};
use crate::harness::{TIMEOUT, eventually, uninterrupted};
use bytecodec::{DecodeExt, EncodeExt};
use powderline_signalling::protocol::{Ice, ROOM_SIZE, Refusal};
use std::fs;
use std::net::{SocketAddr, UdpSocket};
use std::process::Command;
use std::time::SystemTime;
use stun_codec::rfc5389::attributes::{ErrorCode, MessageIntegrity, Nonce, Realm, Username, XorMappedAddress};
use stun_codec::rfc5766::attributes::{RequestedTransport, XorPeerAddress, XorRelayAddress};
use stun_codec::rfc5766::methods::{ALLOCATE, CREATE_PERMISSION};
use stun_codec::{Message, MessageClass, MessageDecoder, MessageEncoder, Method, TransactionId};

const SECRET: &str = "0123456789abcdef";
const UDP_PROTOCOL_NUMBER: u8 = 17;
const BINDING_REQUEST_TYPE: [u8; 2] = [0x00, 0x01];
const BINDING_SUCCESS_TYPE: [u8; 2] = [0x01, 0x01];
const BINDING_INDICATION_TYPE: [u8; 2] = [0x00, 0x11];
const MAGIC_COOKIE: [u8; 4] = [0x21, 0x12, 0xa4, 0x42];
const TRANSACTION_ID: &[u8; 12] = b"twelve bytes";

stun_codec::define_attribute_enums!(
    Attribute,
    AttributeDecoder,
    AttributeEncoder,
    [
        ErrorCode,
        MessageIntegrity,
        Nonce,
        Realm,
        Username,
        XorMappedAddress,
        RequestedTransport,
        XorPeerAddress,
        XorRelayAddress
    ]
);

#[test]
fn stun_is_named_by_the_host_that_the_client_used_unless_a_setting_names_it() {
    let server = ServerProcess::start("");
    for (host, name) in [("games.example", "games.example"), ("192.0.2.7:8080", "192.0.2.7"), ("[::1]:80", "[::1]")] {
        let urls = vec![format!("stun:{name}:{}", server.address.port())];
        assert_eq!(server.connector("a").host(host).seated(0).join().seat().ice, Ice { urls, ..Ice::default() });
    }
    let server = ServerProcess::start("--stun-address stun.example:99");
    assert_eq!(server.connector("a").seated(0).join().seat().ice.urls, ["stun:stun.example:99"]);
}

#[test]
fn stun_tells_each_family_of_client_its_own_address() {
    isolated(|| {
        let server = ServerProcess::start("--stun-listen [::]:4000");
        assert_eq!(server.connector("a").seated(0).join().seat().ice.urls, ["stun:127.0.0.1:4000"]);
        for address in [format!("{LAN}:4000"), "[::1]:4000".into()] {
            let socket = socket_to(address.parse().unwrap());
            assert_eq!(mapped_address(&socket), socket.local_addr().unwrap());
        }
    });
}

#[test]
fn stun_answers_only_binding_requests_and_outlives_any_damage_to_one() {
    let server = ServerProcess::start("--stun-rate 100000");
    let socket = socket_to(server.address);
    let mut response = binding_request(&[]);
    response[..2].copy_from_slice(&BINDING_SUCCESS_TYPE);
    let mut indication = binding_request(&[]);
    indication[..2].copy_from_slice(&BINDING_INDICATION_TYPE);
    for packet in [&[][..], b"hello", &response, &indication, &binding_request(&[])[..19], &[0xff; 2000]] {
        socket.send(packet).unwrap();
    }
    assert_eq!(mapped_address(&socket), socket.local_addr().unwrap());
    assert_eq!(server.metric("stun_dropped_total"), 6);

    // CHANGE-REQUEST, which we cannot honour and must not pretend to.
    let request = binding_request(&[0, 3, 0, 4, 0, 0, 0, 6]);
    assert_eq!(ask(&socket, &request).get_attribute::<ErrorCode>().unwrap().code(), 420);
    for index in 0..request.len() {
        let damaging_socket = socket_to(server.address);
        for byte in [0, 1, 3, 4, 5, 0x7f, 0x80, 0xff] {
            let mut damaged = request.clone();
            damaged[index] = byte;
            damaging_socket.send(&damaged).unwrap();
            damaging_socket.send(&damaged[..index]).unwrap();
        }
        assert_eq!(mapped_address(&socket), socket.local_addr().unwrap());
    }
}

#[test]
fn stun_answers_one_address_only_so_often() {
    let server = ServerProcess::start("--stun-rate 1");
    let socket = socket_to(server.address);
    for _ in 0..60 {
        socket.send(&binding_request(&[])).unwrap();
    }
    eventually("all were read", || server.metric("stun_answers_total") + server.metric("stun_dropped_total") == 60);
    assert!((10..30).contains(&server.metric("stun_answers_total")));
}

#[test]
fn only_a_client_with_a_seat_is_given_credentials() {
    let urls = ["turn:example.org:3478", "turns:example.org:443?transport=tcp"];
    let server = ServerProcess::start(&format!("--turn-url {} --turn-url {} --turn-secret {SECRET}", urls[0], urls[1]));
    let seated = server.connector("a").seated(0).join();
    assert_eq!(seated.seat().ice.urls[1..], urls);
    assert!(seated.seat().ice.credential.is_some());

    // A plain client is told its id and no more, and a refused one only why.
    let mut plain: Vec<_> = (1..ROOM_SIZE).map(|_| server.join("a")).collect();
    plain[ROOM_SIZE - 2].expect_nothing();
    server.connector("a").seated(1).open().expect_refusal(Refusal::RoomFull);
}

#[test]
fn coturn_with_our_configuration_accepts_our_credentials_until_they_expire() {
    isolated(|| {
        let folder = tempfile::tempdir().unwrap();
        let configuration = format!("{}static-auth-secret={SECRET}\n", include_str!("../../deploy/turnserver.conf"));
        fs::write(folder.path().join("turnserver.conf"), configuration).unwrap();
        let coturn = format!("{LAN}:3478").parse().unwrap();
        let mut command = Command::new("turnserver");
        command.current_dir(&folder).args(["-c", "./turnserver.conf", "--pidfile", "pid", "--db", "db"]);
        let _coturn = ChildProcess::listening(command.arg(format!("--listening-ip={LAN}")), coturn);

        let issue = |settings: &str| {
            let server = ServerProcess::start(&format!("--turn-url turn:{coturn} {settings}"));
            server.connector("a").seated(0).join().seat().ice.clone()
        };
        let fresh = issue(&format!("--turn-secret {SECRET}"));
        let brief = issue(&format!("--turn-secret {SECRET} --turn-lifetime 1"));
        let foreign = issue("--turn-secret fedcba9876543210");
        let allocate =
            |socket: &UdpSocket, ice| turn(socket, ice, ALLOCATE, RequestedTransport::new(UDP_PROTOCOL_NUMBER).into());

        let socket = socket_to(coturn);
        assert_eq!(allocate(&socket, &fresh), Ok(()));
        // A permission sends nothing to the peer, and shows whether the relay would.
        for (peer, outcome) in [("192.0.2.9:9", Ok(())), ("10.0.0.9:9", Err(403)), ("127.0.0.1:9", Err(403))] {
            let peer = XorPeerAddress::new(peer.parse().unwrap());
            assert_eq!(turn(&socket, &fresh, CREATE_PERMISSION, peer.into()), outcome);
        }
        assert_eq!(allocate(&socket_to(coturn), &foreign), Err(401));

        let expiry: u64 = brief.username.as_ref().unwrap().split(':').next().unwrap().parse().unwrap();
        // coturn reads its clock once a second.
        eventually("they expired", || SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() > expiry + 2);
        assert_eq!(allocate(&socket_to(coturn), &brief), Err(401));
    });
}

/// A TURN request: first bare, to be given a nonce, and then signed. An error is its code.
fn turn(socket: &UdpSocket, ice: &Ice, method: Method, subject: Attribute) -> Result<(), u16> {
    let start = || {
        let id = TransactionId::new(*uuid::Uuid::new_v4().as_bytes().first_chunk().unwrap());
        let mut request = Message::<Attribute>::new(MessageClass::Request, method, id);
        request.add_attribute(subject.clone());
        request
    };
    let send = |request| ask(socket, &MessageEncoder::new().encode_into_bytes(request).unwrap());
    let challenge = send(start());
    let realm = challenge.get_attribute::<Realm>().unwrap();
    let mut request = start();
    let username = Username::new(ice.username.clone().unwrap()).unwrap();
    request.add_attribute(username.clone());
    request.add_attribute(realm.clone());
    request.add_attribute(challenge.get_attribute::<Nonce>().unwrap().clone());
    let password = ice.credential.as_ref().unwrap();
    request.add_attribute(MessageIntegrity::new_long_term_credential(&request, &username, realm, password).unwrap());
    send(request).get_attribute::<ErrorCode>().map_or(Ok(()), |error| Err(error.code()))
}

fn binding_request(attributes: &[u8]) -> Vec<u8> {
    let length = (attributes.len() as u16).to_be_bytes();
    [&BINDING_REQUEST_TYPE[..], &length, &MAGIC_COOKIE, TRANSACTION_ID, attributes].concat()
}

pub fn mapped_address(socket: &UdpSocket) -> SocketAddr {
    let answer = ask(socket, &binding_request(&[]));
    assert_eq!((answer.class(), answer.transaction_id().as_bytes()), (MessageClass::SuccessResponse, TRANSACTION_ID));
    answer.get_attribute::<XorMappedAddress>().unwrap().address()
}

fn ask(socket: &UdpSocket, request: &[u8]) -> Message<Attribute> {
    let mut answer = [0; 1500];
    socket.send(request).unwrap();
    let length = uninterrupted(|| socket.recv(&mut answer)).unwrap();
    MessageDecoder::new().decode_from_bytes(&answer[..length]).unwrap().unwrap()
}

pub fn socket_to(server: SocketAddr) -> UdpSocket {
    let socket = UdpSocket::bind((server.ip(), 0)).unwrap();
    socket.connect(server).unwrap();
    socket.set_read_timeout(Some(TIMEOUT)).unwrap();
    socket
}
