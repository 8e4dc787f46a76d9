//! `--static`: the operator's own front-end, from the same origin as the API.

use std::path::{Path, PathBuf};

use http::{
    Request, Response, StatusCode,
    header::{CACHE_CONTROL, X_CONTENT_TYPE_OPTIONS},
    request::Parts,
};
use percent_encoding::percent_decode_str;
use tonic::body::Body;
use tower::ServiceExt;
use tower_http::services::ServeDir;

use super::responses::with_headers;

pub struct StaticFiles {
    /// With its links resolved.
    folder: PathBuf,
}

impl StaticFiles {
    pub fn new(folder: &Path) -> Result<Self, String> {
        let unusable = |why| format!("cannot serve {}: {why}", folder.display());
        let folder = folder.canonicalize().map_err(|why| unusable(why.to_string()))?;
        if folder.is_dir() { Ok(Self { folder }) } else { Err(unusable("it is no folder".into())) }
    }

    /// For a file that must stay private. It need not exist yet.
    pub fn check_lacks(&self, what: &str, file: &Path) -> Result<(), String> {
        let absolute = std::path::absolute(file).unwrap_or_default();
        // Both count: where a link lies, and where it leads.
        let places = [Some(&*absolute), absolute.parent()].map(|it| it?.canonicalize().ok());
        if !places.iter().flatten().any(|place| place.starts_with(&self.folder)) {
            return Ok(());
        }
        Err(format!(
            "cannot serve {}: it holds {what}, {}; give the front-end a folder of its own",
            self.folder.display(),
            file.display()
        ))
    }

    /// `None` if there is no such file that may be served.
    pub async fn get(&self, head: &Parts) -> Option<Response<Body>> {
        let path = percent_decode_str(head.uri.path()).decode_utf8().ok()?;
        // A redirect from `//host` would lead to another site.
        if path.starts_with("//") || path.contains("/.") || path.contains('\\') {
            return None;
        }
        let index = if path.ends_with('/') { "index.html" } else { "" };
        let file = self.folder.join(format!("{}{index}", path.strip_prefix('/')?));
        // A link may lead out of the folder, or to a dotfile.
        let target = tokio::fs::canonicalize(file).await.ok()?;
        if target
            .strip_prefix(&self.folder)
            .ok()?
            .iter()
            .any(|it| it.as_encoded_bytes().starts_with(b"."))
        {
            return None;
        }
        let request = Request::from_parts(head.clone(), Body::empty());
        let response = ServeDir::new(&self.folder).oneshot(request).await.ok()?;
        // An edited file must not be taken from a cache.
        let headers = [(CACHE_CONTROL, "no-cache"), (X_CONTENT_TYPE_OPTIONS, "nosniff")];
        (response.status() != StatusCode::NOT_FOUND)
            .then(|| with_headers(response.map(Body::new), headers))
    }
}
