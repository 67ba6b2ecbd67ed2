//! Serves a web game on this machine alone.

use std::fs::File;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::thread;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Request, Response, Server};

/// A browser gives threads only to a page with these.
const ISOLATION: [(&str, &str); 2] = [
    ("Cross-Origin-Opener-Policy", "same-origin"),
    ("Cross-Origin-Embedder-Policy", "require-corp"),
];

/// It stops when dropped.
pub struct WebServer(Arc<Server>);

impl WebServer {
    pub fn start(folder: &Path, allows_threads: bool) -> Result<Self> {
        let server = Server::http((Ipv4Addr::LOCALHOST, 0)).map_err(|error| anyhow!(error))?;
        let (server, folder) = (Arc::new(server), folder.to_owned());
        let serving = server.clone();
        thread::spawn(move || {
            for it in serving.incoming_requests() {
                answer(it, &folder, allows_threads);
            }
        });
        Ok(Self(server))
    }

    pub fn address(&self) -> String {
        format!("http://{}/index.html", self.0.server_addr())
    }
}

impl Drop for WebServer {
    fn drop(&mut self) {
        self.0.unblock();
    }
}

pub fn free_port() -> Result<u16> {
    Ok(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port())
}

/// An export has no inner folders. A failure to send shows in the browser.
fn answer(request: Request, folder: &Path, allows_threads: bool) {
    let name = request.url().rsplit('/').next().unwrap_or_default();
    let Ok(file) = File::open(folder.join(name)) else {
        _ = request.respond(Response::empty(404));
        return;
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    };
    let isolation = ISOLATION.into_iter().filter(|_| allows_threads);
    let headers = isolation.chain([("Content-Type", kind)]);
    let headers = headers.flat_map(|(name, value)| Header::from_bytes(name, value));
    _ = request.respond(headers.fold(Response::from_file(file), Response::with_header));
}
