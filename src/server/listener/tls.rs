//! TLS for a server's own listener. tonic's would offer only HTTP/2, and so turn away the gRPC-Web
//! clients that speak HTTP/1.1.

use std::{fs, io, path::PathBuf, sync::Arc, time::Instant};

use rustls::{
    ServerConfig,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
};
use tokio::{
    sync::{Mutex, watch},
    task::spawn_blocking,
};
use tokio_rustls::TlsAcceptor;

use crate::{limits::MIN_CERTIFICATE_AGE, server::ServerError};

/// A certificate and its private key, for [`Config::tls`](crate::Config::tls).
#[derive(Clone)]
pub struct Tls {
    acceptor: watch::Sender<TlsAcceptor>,
    /// Locked while they are read, so that a slow disk holds up only one handshake.
    files: Option<Arc<Mutex<Files>>>,
}

/// The parser's complaints are not repeated: they may quote the key.
#[derive(Debug, thiserror::Error)]
enum TlsError {
    #[error("cannot read {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    #[error("the TLS certificate is not a PEM certificate")]
    NoCertificate,
    #[error("the TLS key is not an unencrypted PEM private key")]
    NoKey,
    #[error("the TLS key does not belong to the first certificate")]
    NoPair,
    #[error("the TLS certificate or key cannot be used: {0}")]
    Unusable(rustls::Error),
}

impl Tls {
    /// `chain` holds the server's certificate, and then any intermediate ones.
    pub fn from_pem(chain: &[u8], key: &[u8]) -> Result<Self, ServerError> {
        let acceptor = acceptor(chain, key).map_err(ServerError::new)?;
        Ok(Self { acceptor: watch::Sender::new(acceptor), files: None })
    }

    /// The same from two files. When they are renewed, new connections get the new certificate.
    pub fn from_pem_files(
        chain: impl Into<PathBuf>,
        key: impl Into<PathBuf>,
    ) -> Result<Self, ServerError> {
        let paths = [chain.into(), key.into()];
        let pem = read(&paths).map_err(ServerError::new)?;
        let fixed = Self::from_pem(&pem[0], &pem[1])?;
        let files = Files { paths, pem, read_at: Instant::now(), problem: None };
        Ok(Self { files: Some(Arc::new(Mutex::new(files))), ..fixed })
    }

    /// With the latest certificate.
    pub(super) async fn acceptor(&self) -> TlsAcceptor {
        let files = self.files.clone().and_then(|files| files.try_lock_owned().ok());
        if let Some(mut files) = files.filter(|it| it.read_at.elapsed() >= MIN_CERTIFICATE_AGE) {
            let acceptor = self.acceptor.clone();
            let _ = spawn_blocking(move || files.renew(&acceptor)).await;
        }
        self.acceptor.borrow().clone()
    }
}

struct Files {
    /// The chain's, and the key's.
    paths: [PathBuf; 2],
    /// The pair in use. Contents are compared, since a swapped link may keep a file's time.
    pem: [Vec<u8>; 2],
    read_at: Instant,
    /// Why the last reading failed, so that it is logged only once.
    problem: Option<String>,
}

impl Files {
    /// A renewal writes one file after the other, so the old pair stays until the new one is whole.
    fn renew(&mut self, current: &watch::Sender<TlsAcceptor>) {
        let renewal = read(&self.paths).and_then(|pem| {
            if pem != self.pem {
                current.send_replace(acceptor(&pem[0], &pem[1])?);
                self.pem = pem;
                tracing::info!("serving the renewed TLS certificate");
            }
            Ok(())
        });
        let problem = renewal.err().map(|error| error.to_string());
        if let Some(problem) = problem.as_ref().filter(|_| problem != self.problem) {
            tracing::warn!(problem, "keeping the last good TLS certificate");
        }
        (self.problem, self.read_at) = (problem, Instant::now());
    }
}

fn read([chain, key]: &[PathBuf; 2]) -> Result<[Vec<u8>; 2], TlsError> {
    let read =
        |path: &PathBuf| fs::read(path).map_err(|why| TlsError::Unreadable(path.clone(), why));
    Ok([read(chain)?, read(key)?])
}

fn acceptor(chain: &[u8], key: &[u8]) -> Result<TlsAcceptor, TlsError> {
    let chain = CertificateDer::pem_slice_iter(chain).collect::<Result<Vec<_>, _>>().ok();
    let chain = chain.filter(|chain| !chain.is_empty()).ok_or(TlsError::NoCertificate)?;
    let key = PrivateKeyDer::from_pem_slice(key).map_err(|_| TlsError::NoKey)?;
    #[expect(deprecated, reason = "tonic and sqlx use ring too, and aws-lc takes minutes to build")]
    let ring = rustls::crypto::ring::default_provider();
    let config = ServerConfig::builder_with_provider(ring.into())
        .with_safe_default_protocol_versions()
        .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, key));
    let mut config = config.map_err(|error| match error {
        rustls::Error::InconsistentKeys(_) => TlsError::NoPair,
        other => TlsError::Unusable(other),
    })?;
    config.alpn_protocols = vec![b"h2".into(), b"http/1.1".into()];
    Ok(Arc::new(config).into())
}
