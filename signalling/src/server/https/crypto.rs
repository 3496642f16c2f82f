//! The cryptography under TLS.

use rustls::crypto::CryptoProvider;
use std::sync::Arc;

/// ring, which the game's WebRTC links already.
#[allow(deprecated, reason = "it has no post-quantum key exchange, but the backend that has is a second library in C")]
pub fn provider() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}
