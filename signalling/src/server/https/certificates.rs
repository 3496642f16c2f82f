//! What the server shows in a handshake: its certificate, or its proof to the authority that the name is its own.

use super::crypto;
use crate::server::public_address::Domain;
use anyhow::{Context, Result};
use parking_lot::Mutex;
use rustls::crypto::ring::sign::any_supported_type;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName};
use rustls::server::{ClientHello, ParsedCertificate, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use std::sync::Arc;
use x509_parser::certificate::Validity;

/// What an authority asks for in a handshake when it checks a name (RFC 8737).
pub const ACME_PROTOCOL: &[u8] = b"acme-tls/1";

#[derive(Debug, Default)]
pub struct Certificates {
    pub current: Mutex<Option<Certificate>>,
    /// Held only while an order is under way.
    pub proof: Mutex<Option<Proof>>,
}

/// A chain from the authority, with its private key.
#[derive(Debug)]
pub struct Certificate {
    key: Arc<CertifiedKey>,
    pub validity: Validity,
}

/// The answer to one of the authority's challenges.
#[derive(Debug)]
pub enum Proof {
    /// For `tls-alpn-01`, on the HTTPS port.
    Handshake(Arc<CertifiedKey>),
    /// For `http-01`, on the port that redirects.
    Page { token: String, text: String },
}

impl Certificate {
    /// Reads a key and a chain, and checks that they belong to each other and to `domain`.
    pub fn parse(pem: &[u8], domain: &Domain) -> Result<Self> {
        let chain = CertificateDer::pem_slice_iter(pem).collect::<Result<Vec<_>, _>>().context("it is not PEM")?;
        let leaf = chain.first().context("it holds no certificate")?;
        let name = ServerName::try_from(domain.to_string())?;
        rustls::client::verify_server_name(&ParsedCertificate::try_from(leaf)?, &name)?;
        let validity = x509_parser::parse_x509_certificate(leaf)?.1.validity().clone();
        let key = PrivateKeyDer::from_pem_slice(pem).context("it holds no private key")?;
        Ok(Self { key: Arc::new(CertifiedKey::from_der(chain, key, &crypto::provider())?), validity })
    }

    /// The Unix time at which a third of its life is left, which is when Let's Encrypt advises renewing.
    pub fn renewal_time(&self) -> i64 {
        let end = self.validity.not_after.timestamp();
        end - (end - self.validity.not_before.timestamp()) / 3
    }
}

impl Proof {
    /// A certificate that we sign ourselves, which holds the digest of the challenge's answer.
    pub fn handshake(domain: &Domain, digest: &[u8]) -> Result<Self> {
        let mut parameters = rcgen::CertificateParams::new([domain.to_string()])?;
        parameters.custom_extensions.push(rcgen::CustomExtension::new_acme_identifier(digest));
        let key = rcgen::KeyPair::generate()?;
        let chain = vec![parameters.self_signed(&key)?.der().clone()];
        let signer = any_supported_type(&PrivateKeyDer::Pkcs8(key.serialize_der().into()))?;
        Ok(Self::Handshake(Arc::new(CertifiedKey::new(chain, signer))))
    }
}

impl ResolvesServerCert for Certificates {
    fn resolve(&self, hello: ClientHello) -> Option<Arc<CertifiedKey>> {
        let is_check = hello.alpn().is_some_and(|protocols| protocols.eq([ACME_PROTOCOL]));
        if !is_check {
            return Some(self.current.lock().as_ref()?.key.clone());
        }
        match self.proof.lock().as_ref()? {
            Proof::Handshake(key) => Some(key.clone()),
            Proof::Page { .. } => None,
        }
    }
}
