//! Real rooms, real GGRS and the real simulation, joined by an in-memory network with seeded faults.

use crate::rig::*;
use powderline_net::*;
use powderline_sim::*;
use std::collections::BTreeMap;

/// One way of being a bad network.
#[derive(Clone, Copy, Debug)]
pub struct Weather {
    pub round_trip: Millis,
    /// Each trip is up to this much longer or shorter, which also reorders packets.
    pub jitter: Millis,
    pub loss_percent: u32,
    pub repeat_percent: u32,
}

pub const LAN: Weather = Weather { round_trip: 4, jitter: 0, loss_percent: 0, repeat_percent: 0 };
pub const HOTEL: Weather = Weather { round_trip: 150, jitter: 15, loss_percent: 5, repeat_percent: 2 };
pub const OVERSEAS: Weather = Weather { round_trip: 300, jitter: 30, loss_percent: 10, repeat_percent: 5 };

/// How long the server takes to give up on a connection that has gone quiet.
const SERVER_TIMEOUT: Millis = 5000;

/// From whom, by which route, and what.
type Delivery = (usize, Route, Vec<u8>);

pub struct Player {
    pub room: Option<Room>,
    pub notices: Vec<RoomNotice>,
    /// Runs no code; what is sent to it waits.
    pub frozen: bool,
    /// Frames a second.
    pub frame_rate: u64,
    /// When it lost its way to the server.
    offline_since: Option<Millis>,
    seated: bool,
    inbox: Vec<Delivery>,
    hands: Rng,
    pub input: Input,
    next_frame: Millis,
    last_frame: Millis,
    /// Unspent time, in millionths of a tick.
    owed: u64,
    pub ticks: u32,
    asked_at: Option<Millis>,
}

pub struct Internet {
    pub now: Millis,
    pub weather: Weather,
    pub players: Vec<Player>,
    /// Pairs, from and to, between which nothing passes by any route.
    pub cuts: Vec<(usize, usize)>,
    pub udp_blocked: bool,
    pub settings: RoomSettings,
    /// What each player holds next, given what they hold now.
    pub style: fn(&Room, Input, &mut Rng) -> Input,
    /// Every packet sent, if wanted: from, to and bytes.
    pub tap: Option<Vec<(usize, usize, Vec<u8>)>>,
    /// Messages relayed, and their bytes as the server sees them.
    pub relayed: (u64, u64),
    flying: BTreeMap<(Millis, u64), (usize, Delivery)>,
    sent: u64,
    dice: Rng,
}

pub fn id(player: usize) -> PlayerId {
    PlayerId(1000 + player as u64)
}

impl Internet {
    /// `count` players in one lobby.
    pub fn new(seed: u64, count: usize, weather: Weather, length: u32) -> Self {
        let settings = RoomSettings { seed: Seed(seed), length: metres(length), ..RoomSettings::default() };
        let (players, cuts, flying, dice) = (Vec::new(), Vec::new(), BTreeMap::new(), Rng::new(seed));
        let mut internet = Self {
            now: 0,
            weather,
            players,
            cuts,
            udp_blocked: false,
            settings,
            style: play,
            tap: None,
            relayed: (0, 0),
            flying,
            sent: 0,
            dice,
        };
        for _ in 0..count {
            internet.arrive();
        }
        internet.until(20_000, "everybody to meet", |net| net.rooms().all(|room| room.members().len() == count));
        internet
    }

    /// The same, and already in a race.
    pub fn racing(seed: u64, count: usize, weather: Weather, length: u32) -> Self {
        let mut internet = Self::new(seed, count, weather, length);
        internet.start();
        internet
    }

    pub fn arrive(&mut self) -> usize {
        self.players.push(Player {
            room: None,
            notices: Vec::new(),
            frozen: false,
            frame_rate: 60,
            offline_since: None,
            seated: false,
            inbox: Vec::new(),
            hands: Rng::new(self.dice.roll()),
            input: Input::NONE,
            next_frame: self.now + u64::from(self.dice.below(16)),
            last_frame: self.now,
            owed: 0,
            ticks: 0,
            asked_at: None,
        });
        self.open(self.players.len() - 1);
        self.players.len() - 1
    }

    /// Opens the page, or reloads it.
    pub fn open(&mut self, player: usize) {
        self.run(1);
        let profile =
            Profile { name: format!("Rider {player}").parse().unwrap(), look: Look::default(), autopilot: false };
        let settings = RoomSettings { seed: Seed(self.settings.seed.0 + player as u64), ..self.settings.clone() };
        self.players[player].room = Some(Room::new(id(player), self.now, profile, settings));
        self.players[player].inbox.clear();
        self.seat(player, true);
    }

    /// Closes the tab.
    pub fn close(&mut self, player: usize) {
        self.players[player].room = None;
        self.seat(player, false);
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
            (player.offline_since, player.seated) = (Some(self.now), false);
            player.room.iter_mut().for_each(Room::server_lost);
        }
    }

    pub fn heal(&mut self) {
        self.cuts.clear();
        for player in 0..self.players.len() {
            if self.players[player].offline_since.take().is_some() && self.players[player].room.is_some() {
                self.seat(player, true);
            }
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

    pub fn rooms(&self) -> impl Iterator<Item = &Room> {
        self.players.iter().filter_map(|player| player.room.as_ref())
    }

    /// Everybody readies up, and the race begins.
    pub fn start(&mut self) {
        self.players.iter_mut().filter_map(|player| player.room.as_mut()).for_each(|room| room.set_ready(true));
        self.until(20_000, "the start", |net| net.rooms().all(|room| !room.is_ready()));
    }

    /// Runs until everybody has one confirmed result and a tape that leads to it, and returns it.
    pub fn finish(&mut self) -> Race {
        self.until(400_000, "a confirmed result", |net| {
            net.rooms().all(|room| room.outcome().is_some_and(|outcome| outcome.confirmed))
        });
        let races: Vec<Race> = self.rooms().map(|room| room.outcome().unwrap().race).collect();
        assert!(races.iter().all(|race| *race == races[0]), "seed {:?}: the results differ", self.settings.seed);
        self.until(20_000, "the whole tape", |net| net.rooms().all(|room| room.input_log().is_some()));
        let tapes: Vec<_> = self.rooms().filter_map(Room::input_log).collect();
        assert!(tapes.iter().all(|tape| *tape == tapes[0]), "seed {:?}: the tapes differ", self.settings.seed);
        let setup = self.rooms().find_map(Room::heat).unwrap().setup().clone();
        let replayed = replay::Replay::record(setup, tapes[0].iter()).unwrap().1;
        assert!(replayed == races[0], "seed {:?}: the replay ends otherwise", self.settings.seed);
        races[0]
    }

    /// Runs until `done`, and returns how long that took.
    #[track_caller]
    pub fn until(&mut self, limit: Millis, what: &str, done: impl Fn(&Self) -> bool) -> Millis {
        let began = self.now;
        while !done(self) {
            assert!(self.now - began < limit, "{:?}: waited {limit} ms for {what}", self.settings.seed);
            self.run(16);
        }
        self.now - began
    }

    pub fn run(&mut self, time: Millis) {
        for _ in 0..time {
            self.now += 1;
            while let Some(entry) = self.flying.first_entry().filter(|entry| entry.key().0 <= self.now) {
                let (to, delivery) = entry.remove();
                self.players[to].inbox.push(delivery);
            }
            for index in 0..self.players.len() {
                let player = &mut self.players[index];
                if player.seated && player.offline_since.is_some_and(|since| self.now - since > SERVER_TIMEOUT) {
                    player.room.iter_mut().for_each(Room::server_lost);
                    self.seat(index, false);
                }
                self.frame(index);
            }
        }
    }

    /// Delivers bytes at once, whatever they are.
    pub fn inject(&mut self, from: usize, to: usize, bytes: Vec<u8>) {
        self.players[to].inbox.push((from, Route::Direct, bytes));
    }

    fn online(&self, player: usize) -> bool {
        self.players[player].seated && self.players[player].offline_since.is_none()
    }

    fn seat(&mut self, player: usize, seated: bool) {
        self.players[player].seated = seated;
        let others: Vec<usize> =
            (0..self.players.len()).filter(|&other| other != player && self.players[other].seated).collect();
        for &other in others.iter().filter(|&&other| self.online(other)).collect::<Vec<_>>() {
            self.room_mut(other).peer_seated(id(player), seated);
        }
        if seated {
            self.players[player].asked_at = None;
            self.room_mut(player).server_connected(others.into_iter().map(id));
        }
    }

    fn frame(&mut self, index: usize) {
        let (now, online, round_trip) = (self.now, self.online(index), self.weather.round_trip);
        let player = &mut self.players[index];
        let Some(room) = player.room.as_mut().filter(|_| !player.frozen && now >= player.next_frame) else { return };
        player.next_frame = (now * player.frame_rate / 1000 + 1) * 1000 / player.frame_rate + 1 + index as u64 % 3;
        room.set_time(now);
        match player.asked_at {
            Some(time) if online && now - time > round_trip => {
                room.server_answered();
                player.asked_at = None;
            }
            None => {
                room.server_asked();
                player.asked_at = Some(now);
            }
            Some(_) => {}
        }
        player.inbox.drain(..).for_each(|(from, route, bytes)| room.receive(id(from), route, &bytes));

        let elapsed = (now - std::mem::replace(&mut player.last_frame, now)).min(250);
        player.owed += elapsed * 60 * u64::from(room.heat().map_or(1000, Heat::pace));
        while player.owed >= 1_000_000 {
            player.owed -= 1_000_000;
            player.ticks += u32::from(room.heat().is_some() && room.outcome().is_none());
            player.input = (self.style)(room, player.input, &mut player.hands);
            room.tick(player.input);
        }
        player.notices.extend(room.take_notices());
        for Outgoing { to, routes, bytes } in room.flush() {
            routes.iter().for_each(|&route| self.send(index, (to.0 - id(0).0) as usize, route, &bytes));
        }
    }

    fn send(&mut self, from: usize, to: usize, route: Route, bytes: &[u8]) {
        self.tap.iter_mut().for_each(|tap| tap.push((from, to, bytes.to_vec())));
        let open = match route {
            Route::Direct => !self.udp_blocked,
            Route::Relay => self.online(from) && self.online(to),
        };
        if !open || self.cuts.contains(&(from, to)) {
            return;
        }
        let Weather { round_trip, jitter, loss_percent, repeat_percent } = self.weather;
        let copies = match route {
            Route::Direct => {
                u32::from(self.dice.below(100) >= loss_percent) + u32::from(self.dice.below(100) < repeat_percent)
            }
            Route::Relay => {
                // Base64, inside the JSON of a signal.
                self.relayed = (self.relayed.0 + 1, self.relayed.1 + bytes.len().div_ceil(3) as u64 * 4 + 80);
                1
            }
        };
        for _ in 0..copies {
            let trip = (round_trip / 2 + u64::from(self.dice.below(2 * jitter as u32 + 1))).saturating_sub(jitter);
            self.sent += 1;
            self.flying.insert((self.now + trip, self.sent), (to, (from, route, bytes.to_vec())));
        }
    }
}

/// A person at a keyboard: changes keys about four times a second, and keeps roughly down the run.
fn play(room: &Room, held: Input, hands: &mut Rng) -> Input {
    let Some((heat, [_, race])) = room.heat().and_then(|heat| Some((heat, heat.shown()?))) else { return Input::NONE };
    if hands.below(15) != 0 {
        return held;
    }
    let rider = &race.riders()[heat.seat()];
    let astray = real(rider.course) * 360.0 + real(rider.position.x) + real(hands.around(fx!(25)));
    let steer = if astray.abs() > 15.0 { -7 * astray.signum() as i32 } else { 0 };
    Input::NONE.steering(steer).with(Button::Tuck, hands.below(4) != 0).with(Button::Jump, hands.below(12) == 0)
}
