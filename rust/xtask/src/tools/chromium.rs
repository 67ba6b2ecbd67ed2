//! A headless Chromium that draws in software, driven through WebDriver on this machine.

use std::io::{self, BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use ureq::Agent;

use super::system;

const ARGUMENTS: &[&str] = &[
    "--headless",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--window-size=1280,900",
];

/// It closes when dropped.
pub struct Chromium {
    driver: Child,
    agent: Agent,
    address: String,
}

impl Chromium {
    /// `timeout` limits each command.
    pub fn start(timeout: Duration) -> Result<Self> {
        let mut driver = Command::new(system::require(&system::CHROMEDRIVER)?);
        let driver = driver.arg("--port=0").stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let config = Agent::config_builder().proxy(None).http_status_as_error(false);
        let agent = config.timeout_global(Some(timeout)).build().into();
        let mut browser = Self { driver, agent, address: String::new() };
        browser.address = format!("http://127.0.0.1:{}", browser.read_port()?);

        // Chromium has no sandbox for root.
        let sandbox = system::is_root().then_some(&"--no-sandbox");
        let capabilities = json!({
            "goog:chromeOptions": { "args": Vec::from_iter(ARGUMENTS.iter().chain(sandbox)) },
            "goog:loggingPrefs": { "browser": "WARNING" },
            "timeouts": { "script": timeout.as_millis() },
        });
        let session =
            browser.post("session", json!({ "capabilities": { "alwaysMatch": capabilities } }))?;
        let id = session["sessionId"].as_str().context("chromedriver opened no browser")?;
        browser.address += &format!("/session/{id}");
        Ok(browser)
    }

    pub fn evaluate(&self, script: &str, arguments: Value) -> Result<Value> {
        self.post("execute/sync", json!({ "script": script, "args": arguments }))
    }

    /// The page gets no frames meanwhile, as in a tab that is behind another.
    pub fn hide_for(&self, duration: Duration) -> Result<()> {
        let place = self.post("window/rect", json!({}))?;
        self.post("window/minimize", json!({}))?;
        thread::sleep(duration);
        self.post("window/rect", place).map(drop)
    }

    pub fn post(&self, command: &str, body: Value) -> Result<Value> {
        let request = self.agent.post(format!("{}/{command}", self.address));
        let response = request.content_type("application/json").send(body.to_string())?;
        let is_done = response.status().is_success();
        let mut answer: Value = serde_json::from_reader(response.into_body().into_reader())?;
        ensure!(is_done, "chromedriver refused {command}: {}", answer["value"]["message"]);
        Ok(answer["value"].take())
    }

    fn read_port(&mut self) -> Result<String> {
        let mut output = BufReader::new(self.driver.stdout.take().context("no output")?);
        let mut last_line = String::new();
        let port = output.by_ref().lines().map_while(Result::ok).find_map(|line| {
            last_line = line;
            Some(last_line.split_once("successfully on port ")?.1.trim_end_matches('.').to_owned())
        });
        thread::spawn(move || io::copy(&mut output, &mut io::sink()));
        port.with_context(|| format!("chromedriver ended at once: {last_line}"))
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // These fail only if the browser or the driver has gone already.
        let _ = self.agent.delete(&self.address).call();
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}
