//! A web server for tests, on this machine alone.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread;

use super::download::Site;

pub struct Page {
    pub name: String,
    pub body: Vec<u8>,
    /// Above the body's length, the transfer breaks off.
    pub announced_bytes: usize,
}

impl Page {
    pub fn new(name: &str, body: impl Into<Vec<u8>>) -> Self {
        let body = body.into();
        Self { name: name.into(), announced_bytes: body.len(), body }
    }
}

/// Serves `pages` until the tests end. Like the real release site, it answers with a redirect
/// first.
pub fn serve(pages: Vec<Page>) -> Site {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/release", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut client in listener.incoming().map(Result::unwrap) {
            let lines = BufReader::new(&client).lines().map(Result::unwrap);
            let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let path = request[0].split(' ').nth(1).unwrap();
            client.write_all(&answer(&pages, path)).unwrap();
        }
    });
    Site::new(url, None)
}

fn answer(pages: &[Page], path: &str) -> Vec<u8> {
    let head = |status: &str, bytes: usize| {
        format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {bytes}\r\n\r\n")
            .into_bytes()
    };
    if let Some(name) = path.strip_prefix("/release/") {
        return head(&format!("302 Found\r\nLocation: /{name}"), 0);
    }
    match pages.iter().find(|page| page.name == path[1..]) {
        Some(page) => [head("200 OK", page.announced_bytes), page.body.clone()].concat(),
        None => head("404 Not Found", 0),
    }
}
