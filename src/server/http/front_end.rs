//! What is served at the paths that the API leaves free.

use std::sync::{Arc, LazyLock};

use http::{HeaderValue, Response, StatusCode, header::CONTENT_SECURITY_POLICY, request::Parts};
use tonic::body::Body;

use super::{responses::whole, static_files::StaticFiles};

/// The built files of `web/`, each with its path.
const PAGE: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/web_page.rs"));

static POLICY: LazyLock<HeaderValue> = LazyLock::new(|| {
    let lines = include_str!("../../../web/content-security-policy.txt").split_whitespace();
    HeaderValue::try_from(Vec::from_iter(lines).join(" ")).expect("the policy is ASCII")
});

#[derive(Clone)]
pub enum FrontEnd {
    /// `--web`: the page that is built in.
    Page,
    /// `--static`: the operator's own.
    Folder(Arc<StaticFiles>),
}

impl FrontEnd {
    /// `None` if there is no such file.
    pub async fn get(&self, head: &Parts) -> Option<Response<Body>> {
        match self {
            Self::Page => file_of_page(head.uri.path()),
            Self::Folder(files) => files.get(head).await,
        }
    }
}

fn file_of_page(path: &str) -> Option<Response<Body>> {
    let wanted = format!("dist{}", if path == "/" { "/index.html" } else { path });
    let (_, text) = PAGE.iter().find(|(path, _)| *path == wanted)?;
    let content_type = match wanted.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    let mut response = whole(StatusCode::OK, content_type, *text);
    response.headers_mut().insert(CONTENT_SECURITY_POLICY, POLICY.clone());
    Some(response)
}
