//! Keeps a certificate in force: gets the first, renews it in time, and tries again after a failure.

use super::acme::{Authority, Challenge};
use super::certificates::{Certificate, Certificates};
use super::state_folder::StateFolder;
use crate::server::ServerState;
use crate::server::public_address::Domain;
use crate::server::settings::Settings;
use anyhow::{Context, Result, ensure};
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use tokio::task::spawn_blocking;
use tokio::time::{sleep, timeout};
use tracing::{error, info, warn};

/// The waits after one failure, two, and so on. Let's Encrypt allows five failed checks of a name in an hour, and one
/// more for each twelve minutes after that.
const RETRY_SECONDS: [u64; 6] = [5, 20, 80, 320, 1280, 3600];
/// A timer stands still while the machine is suspended, and the clock may be set. So the clock is read this often.
const MAX_SLEEP: Duration = Duration::from_secs(60);
const ORDER_TIMEOUT: Duration = Duration::from_secs(240);

pub struct Renewal {
    domain: Domain,
    authority: Authority,
    folder: Arc<StateFolder>,
    certificates: Arc<Certificates>,
}

impl Renewal {
    pub fn prepare(domain: &Domain, settings: &Settings, certificates: Arc<Certificates>) -> Result<Self> {
        let folder = StateFolder::open(settings.state.as_deref(), &settings.acme_directory)?;
        let authority = Authority { directory: settings.acme_directory.clone(), account_key: folder.account_key()? };
        match folder.certificate(domain) {
            Ok(Some(stored)) => {
                info!(expires = %stored.validity.not_after, "using the stored certificate for {domain}");
                *certificates.current.lock() = Some(stored);
            }
            Ok(None) => {}
            Err(error) => warn!("getting a new certificate, since the stored one cannot be used: {error:#}"),
        }
        Ok(Self { domain: domain.clone(), authority, folder: Arc::new(folder), certificates })
    }

    /// It never returns. `has_http_port` says whether the authority can check the name over plain HTTP too.
    pub async fn run(self, has_http_port: bool, state: Arc<ServerState>) {
        let mut failures = 0;
        loop {
            state.metrics.certificate_expiry.set(self.expiry());
            while let Some(wait) = self.time_until_due() {
                sleep(wait.min(MAX_SLEEP)).await;
            }
            // The two checks take turns, since a firewall or a proxy may stop either.
            let challenge = if has_http_port && failures % 2 == 1 { Challenge::Page } else { Challenge::Handshake };
            let Err(cause) = self.renew(challenge).await else {
                failures = 0;
                continue;
            };
            let seconds = RETRY_SECONDS[failures.min(RETRY_SECONDS.len() - 1)];
            failures += 1;
            state.metrics.certificate_failures.inc();
            error!("cannot get a certificate for {}, and will try again in {seconds} s: {cause:#}", self.domain);
            sleep(Duration::from_secs(seconds)).await;
        }
    }

    /// The Unix time at which the certificate ends, or 0 if there is none.
    fn expiry(&self) -> i64 {
        self.certificates.current.lock().as_ref().map_or(0, |current| current.validity.not_after.timestamp())
    }

    /// `None` if a certificate is wanted now.
    fn time_until_due(&self) -> Option<Duration> {
        let due = self.certificates.current.lock().as_ref()?.renewal_time();
        Duration::from_secs(due.try_into().ok()?).checked_sub(SystemTime::UNIX_EPOCH.elapsed().ok()?)
    }

    async fn renew(&self, challenge: Challenge) -> Result<()> {
        info!("asking {} for a certificate for {}", self.authority.directory, self.domain);
        let answer = timeout(ORDER_TIMEOUT, self.authority.order(&self.domain, challenge, &self.certificates)).await;
        *self.certificates.proof.lock() = None;
        let pem = answer.ok().context("the authority did not answer in time")??;
        let certificate = Certificate::parse(pem.as_bytes(), &self.domain).context("what came is of no use")?;
        let expires = certificate.validity.not_after;
        *self.certificates.current.lock() = Some(certificate);

        // It is served even if it cannot be stored: asking again would only use up the authority's allowance.
        let folder = self.folder.clone();
        let domain = self.domain.clone();
        if let Err(error) = spawn_blocking(move || folder.save_certificate(&domain, &pem)).await? {
            error!("cannot store the certificate, so a restart will ask for another: {error:#}");
        }
        info!(%expires, "got a certificate for {}", self.domain);
        ensure!(self.time_until_due().is_some(), "the new one is due already: is this machine's clock right?");
        Ok(())
    }
}
