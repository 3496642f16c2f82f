//! One order for a certificate, from the account to the chain (RFC 8555).

use super::acme_client::AcmeClient;
use super::certificates::{Certificates, Proof};
use crate::server::public_address::Domain;
use anyhow::{Context, Result, anyhow};
use instant_acme::{
    Account, AuthorizationStatus, ChallengeType, Identifier, Key, NewOrder, Order, OrderStatus, RetryPolicy,
};
use rustls::pki_types::PrivatePkcs8KeyDer;
use std::time::Duration;
use tokio::task::spawn_blocking;

/// How long the authority may take to check the name, and then again to sign.
const POLLING: RetryPolicy = RetryPolicy::new().backoff(1.5).timeout(Duration::from_secs(90));

/// A certificate authority, and our account with it.
pub struct Authority {
    pub directory: String,
    pub account_key: PrivatePkcs8KeyDer<'static>,
}

/// How to prove that the name is ours.
#[derive(Clone, Copy)]
pub enum Challenge {
    Handshake,
    Page,
}

impl Authority {
    /// Gives a new private key and its chain, as PEM. The proof is left in `certificates` for the caller to remove.
    pub async fn order(&self, domain: &Domain, challenge: Challenge, certificates: &Certificates) -> Result<String> {
        let account = self.account().await.with_context(|| format!("cannot sign in at {}", self.directory))?;
        let names = [Identifier::Dns(domain.to_string())];
        let mut order = account.new_order(&NewOrder::new(&names)).await.context("the order was refused")?;
        prove_name(&mut order, domain, challenge, certificates).await.context(match challenge {
            Challenge::Handshake => "the name could not be checked on TCP port 443",
            Challenge::Page => "the name could not be checked on TCP port 80",
        })?;
        let key = order.finalize().await.context("the request to sign was refused")?;
        let chain = order.poll_certificate(&POLLING).await.context("the certificate did not come")?;
        Ok(key + &chain)
    }

    /// An authority answers a key that it knows with its account, and makes an account for any other.
    async fn account(&self) -> Result<Account> {
        let client = spawn_blocking(AcmeClient::new).await??;
        let key = (Key::from_pkcs8_der(self.account_key.clone_key())?, self.account_key.clone_key().into());
        Ok(Account::builder_with_http(Box::new(client)).create_from_key(key, self.directory.clone()).await?.0)
    }
}

async fn prove_name(order: &mut Order, domain: &Domain, way: Challenge, certificates: &Certificates) -> Result<()> {
    let mut authorizations = order.authorizations();
    let mut authorization = authorizations.next().await.context("the order names nothing")??;
    // An authority remembers a check for a while.
    if authorization.status != AuthorizationStatus::Valid {
        let kind = match way {
            Challenge::Handshake => ChallengeType::TlsAlpn01,
            Challenge::Page => ChallengeType::Http01,
        };
        let mut challenge = authorization.challenge(kind).context("the authority does not offer that check")?;
        let answer = challenge.key_authorization();
        *certificates.proof.lock() = Some(match way {
            Challenge::Handshake => Proof::handshake(domain, answer.digest().as_ref())?,
            Challenge::Page => Proof::Page { token: challenge.token.clone(), text: answer.as_str().into() },
        });
        challenge.set_ready().await?;
    }
    match order.poll_ready(&POLLING).await? {
        OrderStatus::Ready => Ok(()),
        _ => Err(cause_of_refusal(order).await?),
    }
}

/// An order that has failed need not say why: the challenge does.
async fn cause_of_refusal(order: &mut Order) -> Result<anyhow::Error> {
    let mut authorizations = order.authorizations();
    let mut authorization = authorizations.next().await.context("the order names nothing")??;
    let problem = authorization.refresh().await?.challenges.iter().find_map(|challenge| challenge.error.clone());
    Ok(problem.map_or_else(|| anyhow!("the authority gave no reason"), anyhow::Error::from))
}
