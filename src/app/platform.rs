//! The platform crate, in the shape that the app calls it: storage as functions, and a link that owns its room.

pub use powderline_platform::{Speaker, random_u64, system};
pub use powderline_ports::OpenedFile;

pub fn random() -> [u8; 8] {
    random_u64().to_le_bytes()
}

pub mod files {
    use anyhow::Result;
    pub use powderline_platform::files::{take_opened as take_given, *};
    use powderline_ports::Storage;

    pub fn load(name: &str) -> Result<Option<Vec<u8>>> {
        FileStorage.load(name)
    }

    pub fn save(name: &str, bytes: &[u8]) -> Result<String> {
        FileStorage.save(name, bytes)
    }

    pub fn remove(name: &str) -> Result<()> {
        FileStorage.remove(name)
    }

    pub fn list() -> Result<Vec<String>> {
        FileStorage.list()
    }

    pub fn decode(bytes: &[u8]) -> String {
        FileStorage.decode(bytes)
    }
}

pub mod controls {
    use glam::Vec2;
    use powderline_ports::TouchAreas;
    pub use powderline_ports::{Bindings, Control, Device, Gestures, key_name};
    use powderline_sim::{Button, Input};

    pub struct Controls {
        pub device: Device,
        real: powderline_platform::controls::Controls,
        stick: Option<(Vec2, Vec2)>,
        reset: bool,
    }

    impl Controls {
        pub fn new() -> Self {
            let real = powderline_platform::controls::Controls::new();
            Self { device: Device::Keyboard, real, stick: None, reset: false }
        }

        pub fn poll(&mut self, riding: Option<[(Vec2, Vec2); 2]>) -> Gestures {
            let gestures = self.real.poll(riding.map(|[boost, pause]| TouchAreas { boost, buttons: vec![pause] }));
            self.device = gestures.device;
            self.stick = gestures.stick;
            gestures
        }

        pub fn stick(&self) -> Option<(Vec2, Vec2)> {
            self.stick
        }

        pub fn release(&mut self) {
            self.real.release();
        }

        pub fn forget_taps(&mut self) {
            self.real.forget_taps();
        }

        pub fn tap_reset(&mut self) {
            self.reset = true;
        }

        pub fn input(&mut self, bindings: &Bindings) -> Input {
            let input = self.real.input(bindings);
            input.with(Button::Reset, std::mem::take(&mut self.reset) || input.holds(Button::Reset))
        }
    }
}

pub mod link {
    use powderline_net::{Millis, PlayerId, Profile, Room, RoomSettings, Route};
    pub use powderline_platform::link::*;
    #[cfg(target_arch = "wasm32")]
    pub use powderline_ports::parameter;
    pub use powderline_ports::{Invite, LinkError, Privacy, Site};
    use powderline_ports::{LinkEvent, Network};

    pub struct Link {
        real: Box<dyn powderline_ports::Link>,
        entry: (Profile, RoomSettings),
        room: Option<Room>,
        seated: bool,
    }

    impl Link {
        pub fn open(invite: &Invite, privacy: Privacy, profile: Profile, plan: RoomSettings) -> Self {
            Self { real: RealNetwork.connect(invite, privacy), entry: (profile, plan), room: None, seated: false }
        }

        pub fn room(&self) -> Option<&Room> {
            self.room.as_ref()
        }

        pub fn room_mut(&mut self) -> Option<&mut Room> {
            self.room.as_mut()
        }

        pub fn set_profile(&mut self, profile: Profile) {
            if let Some(room) = &mut self.room {
                room.set_profile(profile.clone());
            }
            self.entry.0 = profile;
        }

        pub fn has_server(&self) -> bool {
            self.seated
        }

        pub fn paths(&self) -> impl Iterator<Item = (PlayerId, &'static str)> {
            self.room.iter().flat_map(Room::routes).map(|(id, route)| match route {
                Route::Relay => (id, "relay"),
                Route::Direct if self.real.uses_turn(id) => (id, "turn"),
                Route::Direct => (id, "direct"),
            })
        }

        pub fn receive(&mut self, now: Millis) -> Result<(), LinkError> {
            if let Some(room) = &mut self.room {
                room.set_time(now);
            }
            for event in self.real.receive(now)? {
                if let LinkEvent::Seated { id, since, .. } = event {
                    let (profile, plan) = self.entry.clone();
                    self.room.get_or_insert_with(|| Room::new(id, since, profile, plan));
                    self.seated = true;
                }
                self.seated &= event != LinkEvent::ServerLost;
                let Some(room) = &mut self.room else { continue };
                match event {
                    LinkEvent::Seated { others, .. } => room.server_connected(others),
                    LinkEvent::PeerJoined(id) => room.peer_seated(id, true),
                    LinkEvent::PeerLeft(id) => room.peer_seated(id, false),
                    LinkEvent::Packet { from, route, bytes } => room.receive(from, route, &bytes),
                    LinkEvent::KeepAliveSent => room.server_asked(),
                    LinkEvent::KeepAliveAnswered => room.server_answered(),
                    LinkEvent::ServerLost => room.server_lost(),
                    LinkEvent::Refused(_) => {}
                }
            }
            Ok(())
        }

        pub fn send(&mut self, now: Millis) {
            if let Some(room) = &mut self.room {
                let packets = room.flush();
                self.real.send(now, packets, &room.routes().collect());
            }
        }
    }
}
