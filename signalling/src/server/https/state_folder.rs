//! `--state`: the account's key and the certificates, which outlast a restart. Only the server's user can read them.

use super::certificates::Certificate;
use crate::server::public_address::Domain;
use anyhow::{Context, Result};
use axum::http::Uri;
use instant_acme::Key;
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::pki_types::pem::PemObject;
use std::fs::{self, DirBuilder};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;
use tracing::info;
use xxhash_rust::xxh64::xxh64;

/// The folder's name under the user's folder for state.
const DEFAULT_NAME: &str = "powderline-signalling";
/// No domain has an underscore, so no certificate's file is called this.
const ACCOUNT_FILE: &str = "account_key.pem";
#[cfg(unix)]
const OWNER_ONLY: u32 = 0o700;

/// One authority's part of the folder, so that a certificate from a trial is never taken for a real one.
pub struct StateFolder(PathBuf);

impl StateFolder {
    /// Makes the folder, and checks that it can be written: better to learn that now than at a renewal.
    pub fn open(named: Option<&Path>, directory: &str) -> Result<Self> {
        let usual = || Some(dirs::state_dir().or_else(dirs::data_local_dir)?.join(DEFAULT_NAME));
        let root = named.map(Path::to_owned).or_else(usual).context("--state is needed: this user has no home")?;
        let host = directory.parse::<Uri>()?.host().unwrap_or_default().replace(['[', ']', ':'], "-");
        let path = root.join(format!("{host}-{:016x}", xxh64(directory.as_bytes(), 0)));
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, OWNER_ONLY);
        let is_writable = builder.recursive(true).create(&path).and_then(|()| NamedTempFile::new_in(&path));
        is_writable.with_context(|| format!("--state {}: cannot write there", root.display()))?;
        info!("keeping certificates in {}", path.display());
        Ok(Self(path))
    }

    /// The stored key, or else a new one, which is stored.
    pub fn account_key(&self) -> Result<PrivatePkcs8KeyDer<'static>> {
        let path = self.0.join(ACCOUNT_FILE);
        if !path.exists() {
            self.write(&path, &rcgen::KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256)?.serialize_pem())?;
        }
        let unusable = || format!("--state: cannot use the key in {}; delete it for a new account", path.display());
        let key = PrivatePkcs8KeyDer::from_pem_file(&path).with_context(unusable)?;
        Key::from_pkcs8_der(key.clone_key()).with_context(unusable)?;
        Ok(key)
    }

    pub fn certificate(&self, domain: &Domain) -> Result<Option<Certificate>> {
        let path = self.certificate_path(domain);
        let certificate = match fs::read(&path) {
            Ok(pem) => Certificate::parse(&pem, domain),
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(error) => Err(error.into()),
        };
        certificate.map(Some).with_context(|| path.display().to_string())
    }

    /// The key and the chain share a file, so that no crash can leave a new one of them beside an old one.
    pub fn save_certificate(&self, domain: &Domain, pem: &str) -> Result<()> {
        self.write(&self.certificate_path(domain), pem)
    }

    fn certificate_path(&self, domain: &Domain) -> PathBuf {
        self.0.join(format!("{domain}.pem"))
    }

    /// Replaces a file in one step. A temporary file is its owner's alone, and stays so under its new name.
    fn write(&self, path: &Path, text: &str) -> Result<()> {
        let written = NamedTempFile::new_in(&self.0).and_then(|mut file| {
            file.write_all(text.as_bytes())?;
            file.as_file().sync_all()?;
            file.persist(path).map(drop).map_err(|failure| failure.error)
        });
        written.with_context(|| format!("--state: cannot write {}", path.display()))
    }
}
