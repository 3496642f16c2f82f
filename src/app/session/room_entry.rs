//! What a player brings to a room, and the opening of the room with it once the server has seated them.

use powderline_net::{CupEvent, PlayerId, Profile, Room, RoomMemory, RoomSettings};
use powderline_sim::course::CourseDesign;
use std::sync::Arc;

pub struct RoomEntry {
    pub profile: Profile,
    /// Whether they come only to watch.
    pub spectating: bool,
    /// These count if nobody was there before.
    pub settings: RoomSettings,
    /// So does this, unless it is empty.
    pub cup: Vec<CupEvent>,
    /// Those that they can serve, should the room's settings name one.
    pub courses: Vec<Arc<CourseDesign>>,
    /// What each of their seats knew of this room before a reload.
    pub memories: Vec<(PlayerId, RoomMemory)>,
}

impl RoomEntry {
    pub(super) fn open_room(&mut self, id: PlayerId, since: u64) -> Room {
        let mut room = Room::new(id, since, self.profile.clone(), self.settings.clone());
        room.set_spectating(self.spectating);
        for design in &self.courses {
            room.add_course(design);
        }
        if let Some((_, memory)) = self.memories.drain(..).find(|(player, _)| *player == id) {
            room.recall(memory);
        }
        room
    }

    /// Begins the cup in a room that we have just opened. One that is remembered from before a reload stands.
    pub(super) fn begin_cup(&mut self, room: &mut Room) {
        let events = std::mem::take(&mut self.cup);
        if !events.is_empty() && room.cup().is_none() {
            room.start_cup(events);
        }
    }
}
