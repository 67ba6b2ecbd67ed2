//! Plays a web game in headless Chromium. Its page is tests/platforms/page.html.

use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::{Value, json};

use crate::files;
use crate::run::Run;
use crate::tools::chromium::Chromium;

const POLL_INTERVAL: Duration = Duration::from_millis(200);
/// Advice from the driver, which any test that reads pixels draws.
const SPEED_ADVICE: &str = "GPU stall due to ReadPixels";
/// Without threads, Godot never frees the tasks of a physics step, and says so when it quits.
const TASK_LEAK: &str =
    "ERROR: Pages in use exist at exit in PagedAllocator: N16WorkerThreadPool5GroupE";

pub fn play(address: &str, arguments: &[String], output: &Path, timeout: Duration) -> Result<Run> {
    let (browser, started) = (Chromium::start(timeout)?, Instant::now());
    browser.post("url", json!({ "url": address }))?;
    browser.evaluate("startGame(arguments)", json!(arguments))?;
    let mut log = String::new();
    let bad_ending = loop {
        let news = match browser.evaluate("return takeNews()", json!([])) {
            Ok(news) => news,
            Err(error) => break Some(format!("the page stopped answering: {error:#}")),
        };
        log += news["log"].as_str().unwrap_or_default();
        for (name, bytes) in news["files"].as_object().into_iter().flatten() {
            files::write(&output.join(name), serde_json::from_value::<Vec<u8>>(bytes.clone())?)?;
        }
        if let Some(seconds) = news["hideSeconds"].as_f64() {
            browser.hide_for(Duration::from_secs_f64(seconds))?;
        }
        match &news["ending"] {
            Value::Null if started.elapsed() < timeout => thread::sleep(POLL_INTERVAL),
            Value::Null => break Some(format!("timed out after {} s", timeout.as_secs())),
            ending => {
                log += &webgl_complaints(&browser.post("se/log", json!({ "type": "browser" }))?);
                break (*ending != 0).then(|| format!("the game ended with {ending}"));
            }
        }
    };
    Ok(Run { log: log.replace(TASK_LEAK, ""), bad_ending })
}

/// WebGL tells only the browser's console that it refused a call.
fn webgl_complaints(console: &Value) -> String {
    let entries = console.as_array().into_iter().flatten();
    entries
        .filter(|entry| entry["source"] == "rendering")
        .filter_map(|entry| entry["message"].as_str())
        .filter(|message| !message.contains(SPEED_ADVICE))
        .map(|message| format!("ERROR: {message}\n"))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_webgls_complaints_become_errors() {
        let console = json!([
            { "source": "rendering", "message": "GL_INVALID_OPERATION" },
            { "source": "rendering", "message": SPEED_ADVICE },
            { "source": "console-api", "message": "a print" },
        ]);
        assert_eq!(webgl_complaints(&console), "ERROR: GL_INVALID_OPERATION\n");
    }
}
