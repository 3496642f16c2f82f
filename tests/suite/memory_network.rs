//! An in-memory network with seeded faults, which joins real rooms, real GGRS and the real simulation.

use crate::support::*;
use powderline_net::*;
use powderline_sim::*;
use std::collections::BTreeMap;

/// How long the server takes to give up on a connection that has gone quiet.
const SERVER_TIMEOUT: Millis = 5000;
/// One frame at 60 a second.
pub const FRAME: Millis = 16;
/// A game rides at most this much time in one frame.
const LONGEST_FRAME: Millis = 250;
/// One tick, in the unit of [`Player::unspent_time`].
const TICK: u64 = 1_000_000;
/// IPv4, UDP, DTLS and SCTP, and the packet in which SCTP acknowledges each, as counted between desktop games.
const DIRECT_HEADER_BYTES: usize = 190;
/// A client's WebSocket frame of up to 65,535 bytes, and the relay's count of receivers.
const RELAY_HEADER_BYTES: usize = 8 + 1;
const FIRST_ID: u64 = 1000;
const NEARBY: Fx = Fx::int(30);

pub const LAN: LinkQuality = LinkQuality { round_trip: 4, jitter: 0, loss_percent: 0, repeat_percent: 0 };
pub const HOTEL: LinkQuality = LinkQuality { round_trip: 150, jitter: 15, loss_percent: 5, repeat_percent: 2 };
pub const OVERSEAS: LinkQuality = LinkQuality { round_trip: 300, jitter: 30, loss_percent: 10, repeat_percent: 5 };

/// Some players, their server, and the links between them. A player is named by their index.
pub struct MemoryNetwork {
    pub now: Millis,
    pub quality: LinkQuality,
    pub players: Vec<Player>,
    /// Pairs, from and to, between which nothing passes by any route.
    pub cuts: Vec<(usize, usize)>,
    pub udp_blocked: bool,
    /// What the first player comes in with. Each later one comes with another seed.
    pub settings: RoomSettings,
    /// What each player holds next, given what they hold now.
    pub riding_style: fn(&Room, Input, &mut Rng) -> Input,
    /// Changes each packet that this player sends, as a changed game could.
    pub tampering: Option<(usize, Tampering)>,
    /// While it is `Some`, it gets every correction to another rider within [`NEARBY`] that a rider is shown.
    pub corrections: Option<Vec<f64>>,
    /// Every packet sent since [`take_captured`](Self::take_captured) was last called.
    captured: Option<Vec<Datagram>>,
    /// By the time of arrival, and then by the order of sending.
    in_flight: BTreeMap<(Millis, u64), Datagram>,
    sent: u64,
    rng: Rng,
}

pub type Tampering = Box<dyn FnMut(&mut wire::Packet)>;

/// One way of being a bad network.
#[derive(Clone, Copy, Debug)]
pub struct LinkQuality {
    pub round_trip: Millis,
    /// Each trip is up to this much longer or shorter, which also reorders packets.
    pub jitter: Millis,
    pub loss_percent: u32,
    pub repeat_percent: u32,
}

#[derive(Clone)]
pub struct Datagram {
    pub from: usize,
    pub to: usize,
    pub route: Route,
    pub bytes: Vec<u8>,
}

/// Messages, and their bytes with the headers.
#[derive(Clone, Copy, Default)]
pub struct Traffic {
    pub messages: u64,
    pub bytes: u64,
}

pub struct Player {
    /// `None` while their tab is closed.
    pub room: Option<Room>,
    pub notices: Vec<RoomNotice>,
    /// Runs no code; what is sent to it waits.
    pub frozen: bool,
    /// Frames a second.
    pub frame_rate: u64,
    pub input: Input,
    /// Ticks ridden in races.
    pub ticks: u32,
    pub input_changes: u32,
    /// The most ticks in a row for which the picture has waited for the others.
    pub longest_hold: u32,
    hold: u32,
    /// What it has uploaded by each route.
    pub direct: Traffic,
    pub relayed: Traffic,
    /// The receivers that the server remembers for it.
    relay_group: Vec<PlayerId>,
    /// When it lost its way to the server.
    offline_since: Option<Millis>,
    seated: bool,
    inbox: Vec<Datagram>,
    rng: Rng,
    next_frame: Millis,
    last_frame: Millis,
    /// In millionths of a tick.
    unspent_time: u64,
    keep_alive_sent_at: Option<Millis>,
}

pub fn id(player: usize) -> PlayerId {
    PlayerId(FIRST_ID + player as u64)
}

impl MemoryNetwork {
    /// `count` players in one lobby, with a race of `length` metres ahead of them.
    pub fn new(seed: u64, count: usize, quality: LinkQuality, length: u32) -> Self {
        let mut net = Self {
            now: 0,
            quality,
            players: Vec::new(),
            cuts: Vec::new(),
            udp_blocked: false,
            settings: RoomSettings { seed: Seed(seed), length: metres(length), ..RoomSettings::default() },
            riding_style: ride_like_a_person,
            tampering: None,
            corrections: None,
            captured: None,
            in_flight: BTreeMap::new(),
            sent: 0,
            rng: Rng::new(seed),
        };
        for _ in 0..count {
            net.arrive();
        }
        net.until(20_000, "everybody to meet", |net| net.rooms().all(|room| room.members().len() == count));
        net
    }

    /// The same, and already in a race.
    pub fn racing(seed: u64, count: usize, quality: LinkQuality, length: u32) -> Self {
        let mut net = Self::new(seed, count, quality, length);
        net.start();
        net
    }

    /// Brings one more player into the room.
    pub fn arrive(&mut self) -> usize {
        self.players.push(Player {
            room: None,
            notices: Vec::new(),
            frozen: false,
            frame_rate: 60,
            input: Input::NONE,
            ticks: 0,
            input_changes: 0,
            longest_hold: 0,
            hold: 0,
            direct: Traffic::default(),
            relayed: Traffic::default(),
            relay_group: Vec::new(),
            offline_since: None,
            seated: false,
            inbox: Vec::new(),
            rng: Rng::new(self.rng.roll()),
            next_frame: self.now + u64::from(self.rng.below(FRAME as u32)),
            last_frame: self.now,
            unspent_time: 0,
            keep_alive_sent_at: None,
        });
        let player = self.players.len() - 1;
        self.open(player);
        player
    }

    /// Brings in somebody who only watches.
    pub fn arrive_to_watch(&mut self) -> usize {
        let player = self.arrive();
        self.room_mut(player).set_spectating(true);
        player
    }

    /// Opens the page, or reloads it.
    pub fn open(&mut self, player: usize) {
        self.run(1);
        let name = format!("Rider {player}").parse().unwrap();
        let profile = Profile { name, look: Look::default(), autopilot: false };
        let settings = RoomSettings { seed: Seed(self.settings.seed.0 + player as u64), ..self.settings.clone() };
        self.players[player].room = Some(Room::new(id(player), self.now, profile, settings));
        self.players[player].inbox.clear();
        self.set_seated(player, true);
    }

    /// Closes the tab.
    pub fn close(&mut self, player: usize) {
        self.players[player].room = None;
        self.set_seated(player, false);
    }

    /// Cuts `side` off from everybody else, and from the server.
    pub fn isolate(&mut self, side: &[usize]) {
        for &inside in side {
            self.players[inside].offline_since.get_or_insert(self.now);
            let outside = (0..self.players.len()).filter(|other| !side.contains(other));
            self.cuts.extend(outside.flat_map(|other| [(inside, other), (other, inside)]));
        }
    }

    /// Takes the server away from everybody.
    pub fn stop_server(&mut self) {
        for player in &mut self.players {
            player.offline_since = Some(self.now);
            player.seated = false;
            if let Some(room) = &mut player.room {
                room.server_lost();
            }
        }
    }

    /// Lets one player find the server again.
    pub fn reconnect(&mut self, player: usize) {
        let was_offline = self.players[player].offline_since.take().is_some();
        if was_offline && self.players[player].room.is_some() {
            self.set_seated(player, true);
        }
    }

    /// Mends every cut, and gives everybody the server back.
    pub fn heal(&mut self) {
        self.cuts.clear();
        for player in 0..self.players.len() {
            self.reconnect(player);
        }
    }

    pub fn room(&self, player: usize) -> &Room {
        self.players[player].room.as_ref().unwrap()
    }

    pub fn room_mut(&mut self, player: usize) -> &mut Room {
        self.players[player].room.as_mut().unwrap()
    }

    pub fn heat(&self, player: usize) -> &Heat {
        self.room(player).heat().unwrap()
    }

    /// The race as it is on a player's screen.
    pub fn shown(&self, player: usize) -> Race {
        self.heat(player).shown().unwrap()[1]
    }

    pub fn rooms(&self) -> impl Iterator<Item = &Room> {
        self.players.iter().filter_map(|player| player.room.as_ref())
    }

    pub fn all_notices(&self) -> impl Iterator<Item = &RoomNotice> {
        self.players.iter().flat_map(|player| &player.notices)
    }

    /// The sentences that a player has been shown since the last call.
    pub fn take_messages(&mut self, player: usize) -> Vec<String> {
        self.players[player].notices.drain(..).map(|notice| notice.to_string()).collect()
    }

    /// The packets sent since the last call. Nothing is captured until the first.
    pub fn take_captured(&mut self) -> Vec<Datagram> {
        self.captured.replace(Vec::new()).unwrap_or_default()
    }

    /// Has `player` change the room's settings.
    pub fn change_settings(&mut self, player: usize, change: impl FnOnce(&mut RoomSettings)) {
        let mut settings = self.room(player).settings().clone();
        change(&mut settings);
        self.room_mut(player).set_settings(settings);
    }

    pub fn ready_everybody(&mut self) {
        for room in self.players.iter_mut().filter_map(|player| player.room.as_mut()) {
            room.set_ready(true);
        }
    }

    /// Everybody readies up, again if need be as a headless game does, until all are in one new race.
    pub fn start(&mut self) {
        let race_id = |room: &Room| room.heat().map(|heat| heat.start().id);
        let earlier: Vec<u32> = self.rooms().filter_map(race_id).collect();
        let began = self.now;
        while !self.rooms().all(|room| race_id(room).is_some_and(|id| !earlier.contains(&id))) {
            assert!(self.now - began < 20_000, "{:?}: no race started", self.settings.seed);
            self.ready_everybody();
            self.run(FRAME);
        }
        let races: Vec<u32> = self.rooms().filter_map(race_id).collect();
        assert!(all_equal(&races), "{:?}: the players are in different races", self.settings.seed);
    }

    /// Runs until everybody has one confirmed result and an input log that leads to it, and returns it.
    pub fn finish(&mut self) -> Race {
        let seed = self.settings.seed;
        let is_confirmed = |room: &Room| room.outcome().is_some_and(|outcome| outcome.confirmed);
        self.until(400_000, "a confirmed result", |net| net.rooms().all(is_confirmed));
        let races: Vec<Race> = self.rooms().map(|room| room.outcome().unwrap().race).collect();
        assert!(all_equal(&races), "{seed:?}: the results differ");

        self.until(20_000, "the whole input log", |net| net.rooms().all(|room| room.input_log().is_some()));
        let logs: Vec<_> = self.rooms().filter_map(Room::input_log).collect();
        assert!(all_equal(&logs), "{seed:?}: the input logs differ");

        let setup = self.rooms().find_map(Room::heat).unwrap().setup().clone();
        let (_, replayed) = replay::Replay::record(setup, logs[0].iter()).unwrap();
        assert!(replayed == races[0], "{seed:?}: the replay ends otherwise");
        races[0]
    }

    /// Runs until `done`, and returns how long that took.
    #[track_caller]
    pub fn until(&mut self, limit: Millis, what: &str, done: impl Fn(&Self) -> bool) -> Millis {
        let began = self.now;
        while !done(self) {
            assert!(self.now - began < limit, "{:?}: waited {limit} ms for {what}", self.settings.seed);
            self.run(FRAME);
        }
        self.now - began
    }

    pub fn run(&mut self, time: Millis) {
        for _ in 0..time {
            self.now += 1;
            while let Some(entry) = self.in_flight.first_entry().filter(|entry| entry.key().0 <= self.now) {
                let datagram = entry.remove();
                self.players[datagram.to].inbox.push(datagram);
            }
            for player in 0..self.players.len() {
                self.time_out_at_server(player);
                self.run_frame_if_due(player);
            }
        }
    }

    /// Delivers bytes at once, whatever they are.
    pub fn inject(&mut self, from: usize, to: usize, bytes: Vec<u8>) {
        self.players[to].inbox.push(Datagram { from, to, route: Route::Direct, bytes });
    }

    fn is_online(&self, player: usize) -> bool {
        self.players[player].seated && self.players[player].offline_since.is_none()
    }

    fn time_out_at_server(&mut self, index: usize) {
        let player = &mut self.players[index];
        if player.seated && player.offline_since.is_some_and(|since| self.now - since > SERVER_TIMEOUT) {
            if let Some(room) = &mut player.room {
                room.server_lost();
            }
            self.set_seated(index, false);
        }
    }

    fn set_seated(&mut self, player: usize, seated: bool) {
        self.players[player].seated = seated;
        let others: Vec<usize> =
            (0..self.players.len()).filter(|&other| other != player && self.players[other].seated).collect();
        for &other in &others {
            if self.is_online(other) {
                self.room_mut(other).peer_seated(id(player), seated);
            }
        }
        if seated {
            self.players[player].keep_alive_sent_at = None;
            self.room_mut(player).server_connected(others.into_iter().map(id));
        }
    }

    fn run_frame_if_due(&mut self, index: usize) {
        let now = self.now;
        let is_online = self.is_online(index);
        let player = &mut self.players[index];
        let Some(room) = &mut player.room else { return };
        if player.frozen || now < player.next_frame {
            return;
        }
        // The players' frames are a little out of phase with one another.
        let phase = 1 + index as u64 % 3;
        player.next_frame = (now * player.frame_rate / 1000 + 1) * 1000 / player.frame_rate + phase;
        room.set_time(now);

        match player.keep_alive_sent_at {
            Some(time) if is_online && now - time > self.quality.round_trip => {
                room.server_answered();
                player.keep_alive_sent_at = None;
            }
            Some(_) => {}
            None => {
                room.server_asked();
                player.keep_alive_sent_at = Some(now);
            }
        }
        for datagram in player.inbox.drain(..) {
            room.receive(id(datagram.from), datagram.route, &datagram.bytes);
        }

        let elapsed = (now - player.last_frame).min(LONGEST_FRAME);
        player.last_frame = now;
        player.unspent_time += elapsed * 60 * u64::from(room.heat().map_or(1000, Heat::pace));
        while player.unspent_time >= TICK {
            player.unspent_time -= TICK;
            player.ticks += u32::from(room.heat().is_some() && room.outcome().is_none());
            let input = (self.riding_style)(room, player.input, &mut player.rng);
            player.input_changes += u32::from(input != player.input);
            player.input = input;
            let stalled_ticks = |room: &Room| room.heat().map_or(0, Heat::stalled_ticks);
            let stalled_before = stalled_ticks(room);
            match &mut self.corrections {
                Some(corrections) => tick_and_measure(room, input, corrections),
                None => room.tick(input),
            }
            player.hold = if stalled_ticks(room) > stalled_before { player.hold + 1 } else { 0 };
            player.longest_hold = player.longest_hold.max(player.hold);
        }

        let outgoing = room.flush();
        player.notices.extend(room.take_notices());
        for packet in outgoing {
            self.upload(index, packet);
        }
    }

    fn upload(&mut self, from: usize, Outgoing { to, routes, mut bytes }: Outgoing) {
        if let Some((_, tamper)) = self.tampering.as_mut().filter(|(player, _)| *player == from) {
            let mut packet = wire::Packet::decode(&bytes).unwrap();
            tamper(&mut packet);
            bytes = packet.encode();
        }
        let player = &mut self.players[from];
        if routes.contains(&Route::Direct) && !self.udp_blocked {
            player.direct.count(bytes.len() + DIRECT_HEADER_BYTES);
        }
        if routes.contains(&Route::Relay) {
            let address_bytes = if to == player.relay_group { 0 } else { size_of_val(&to[..]) };
            player.relayed.count(bytes.len() + address_bytes + RELAY_HEADER_BYTES);
            if to.len() > 1 {
                player.relay_group.clone_from(&to);
            }
        }
        for receiver in to {
            for &route in routes {
                self.send(Datagram { from, to: (receiver.0 - FIRST_ID) as usize, route, bytes: bytes.clone() });
            }
        }
    }

    fn send(&mut self, datagram: Datagram) {
        if let Some(captured) = &mut self.captured {
            captured.push(datagram.clone());
        }
        let is_open = match datagram.route {
            Route::Direct => !self.udp_blocked,
            Route::Relay => self.is_online(datagram.from) && self.is_online(datagram.to),
        };
        if !is_open || self.cuts.contains(&(datagram.from, datagram.to)) {
            return;
        }
        let LinkQuality { round_trip, jitter, loss_percent, repeat_percent } = self.quality;
        let copies = match datagram.route {
            Route::Direct => {
                let arrives = self.rng.below(100) >= loss_percent;
                let is_repeated = self.rng.below(100) < repeat_percent;
                u32::from(arrives) + u32::from(is_repeated)
            }
            Route::Relay => 1,
        };
        for _ in 0..copies {
            let trip = (round_trip / 2 + u64::from(self.rng.below(2 * jitter as u32 + 1))).saturating_sub(jitter);
            self.sent += 1;
            self.in_flight.insert((self.now + trip, self.sent), datagram.clone());
        }
    }
}

impl Traffic {
    fn count(&mut self, bytes: usize) {
        self.messages += 1;
        self.bytes += bytes as u64;
    }
}

/// Rides a tick, and notes by how many metres it moved each nearby rider from where the last tick had shown them.
fn tick_and_measure(room: &mut Room, input: Input, corrections: &mut Vec<f64>) {
    let before = room.heat().and_then(Heat::shown).map(|[_, race]| *race);
    room.tick(input);
    let Some((before, heat)) = before.zip(room.heat()) else { return };
    let Some(([corrected, _], own_seat)) = heat.shown().zip(heat.seat()) else { return };
    if corrected.tick() != before.tick() || before.runs()[own_seat].ending().is_some() {
        return;
    }
    let own_position = before.riders()[own_seat].position;
    for (seat, (was, is)) in before.riders().iter().zip(corrected.riders()).enumerate() {
        if seat != own_seat && (was.position - own_position).length() < NEARBY {
            corrections.push(real((is.position - was.position).length()));
        }
    }
}

pub fn all_equal<T: PartialEq>(values: &[T]) -> bool {
    values.iter().all(|value| *value == values[0])
}

/// A person at a keyboard: changes keys about four times a second, and keeps roughly down the run.
fn ride_like_a_person(room: &Room, held: Input, rng: &mut Rng) -> Input {
    let Some(heat) = room.heat() else { return Input::NONE };
    let Some([_, race]) = heat.shown() else { return Input::NONE };
    if rng.below(15) != 0 {
        return held;
    }
    let Some(seat) = heat.seat() else { return Input::NONE };
    let rider = &race.riders()[seat];
    let astray = real(rider.course) * 360.0 + real(rider.position.x) + real(rng.around(fx!(25)));
    let steer = if astray.abs() > 15.0 { -7 * astray.signum() as i32 } else { 0 };
    Input::NONE.steering(steer).with(Button::Tuck, rng.below(4) != 0).with(Button::Jump, rng.below(12) == 0)
}
