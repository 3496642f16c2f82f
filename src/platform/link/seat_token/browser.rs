//! The secret by which a player takes their seat in a room again. The other side is `assets/web/seats.js`.

use wasm_bindgen::prelude::*;

/// A token that is in use. Dropping it leaves it for the next visit to the same room, from any tab.
pub struct SeatToken(SeatLease);

#[wasm_bindgen(js_namespace = powderlinePage)]
extern "C" {
    type SeatLease;
    #[wasm_bindgen(js_name = claimSeat)]
    fn claim_seat(room: &str, fresh_token: &str) -> SeatLease;
    #[wasm_bindgen(method, getter)]
    fn token(lease: &SeatLease) -> String;
    #[wasm_bindgen(method)]
    fn renew(lease: &SeatLease) -> bool;
    #[wasm_bindgen(method)]
    fn release(lease: &SeatLease);
}

impl SeatToken {
    /// A seat in `room` that this browser has had and no tab now holds, or else a new one.
    pub fn claim(room: &str, fresh_token: &str) -> Self {
        Self(claim_seat(room, fresh_token))
    }

    pub fn token(&self) -> String {
        self.0.token()
    }

    /// Tells other tabs that the seat is in use, and says whether it is still ours. Call it often.
    pub fn renew(&self) -> bool {
        self.0.renew()
    }
}

impl Drop for SeatToken {
    fn drop(&mut self) {
        self.0.release();
    }
}
