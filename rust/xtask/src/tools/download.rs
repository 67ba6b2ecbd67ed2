//! Downloads a file that has a published SHA-512 sum.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use sha2::{Digest, Sha512};
use ureq::tls::TlsConfig;
use ureq::{Agent, Proxy};

const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);

/// A folder on a web server.
pub struct Site {
    url: String,
    agent: Agent,
}

impl Site {
    pub fn new(url: String, proxy: Option<Proxy>) -> Self {
        #[expect(deprecated, reason = "its successor, aws-lc, is a far longer C build")]
        let cryptography = Arc::new(rustls::crypto::ring::default_provider());
        let config = Agent::config_builder()
            .proxy(proxy)
            .tls_config(
                TlsConfig::builder().unversioned_rustls_crypto_provider(cryptography).build(),
            )
            .timeout_connect(Some(ANSWER_TIMEOUT))
            .timeout_per_read(Some(ANSWER_TIMEOUT));
        Self { url, agent: config.build().into() }
    }

    /// The file `name` as a temporary file, provided that it has the sum that `sums_name` lists.
    pub fn download_checked(&self, name: &str, sums_name: &str) -> Result<File> {
        let sums = io::read_to_string(self.download(sums_name)?)
            .with_context(|| format!("reading {sums_name}"))?;
        let published =
            find_sum(&sums, name).with_context(|| format!("{sums_name} lists no {name}"))?;
        let mut file = self.download(name)?;
        ensure!(
            sha512_hex(&mut file)?.eq_ignore_ascii_case(published),
            "the download of {name} is corrupt: its SHA-512 sum is not the one in {sums_name}"
        );
        file.rewind()?;
        Ok(file)
    }

    fn download(&self, name: &str) -> Result<File> {
        let url = format!("{}/{name}", self.url);
        let transfer = || -> Result<File> {
            let body = self.agent.get(&url).call()?.into_body();
            let style = ProgressStyle::with_template("{wide_bar} {bytes} of {total_bytes}")?;
            let bar = body.content_length().map_or_else(ProgressBar::no_length, ProgressBar::new);
            let mut file = tempfile::tempfile()?;
            io::copy(&mut bar.with_style(style).wrap_read(body.into_reader()), &mut file)
                .context("the transfer broke off")?;
            file.rewind()?;
            Ok(file)
        };
        transfer().with_context(|| format!("downloading {url}"))
    }
}

/// Reads the format of `sha512sum`, where a star marks a binary file.
fn find_sum<'a>(sums: &'a str, name: &str) -> Option<&'a str> {
    let mut entries = sums.lines().filter_map(|line| line.split_once(' '));
    entries.find(|(_, file)| file.trim().trim_start_matches('*') == name).map(|(sum, _)| sum)
}

pub fn sha512_hex(mut source: impl Read) -> io::Result<String> {
    let mut contents = Vec::new();
    source.read_to_end(&mut contents)?;
    Ok(Sha512::digest(contents).iter().map(|byte| format!("{byte:02x}")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_belongs_to_a_whole_file_name() {
        let sums = "aa  mono_godot.zip\r\nbb  godot.zip\r\ncc *other.zip\n";
        assert_eq!(find_sum(sums, "godot.zip"), Some("bb"));
        assert_eq!(find_sum(sums, "other.zip"), Some("cc"));
        assert_eq!(find_sum(sums, "godot"), None);
    }

    #[test]
    fn the_sum_is_written_as_sha512sum_writes_it() {
        let sum = sha512_hex(&b"abc"[..]).unwrap();
        assert!(
            sum.starts_with("ddaf35a193617abacc417349ae20413112e6fa4e89a97ea20a9eeee6"),
            "{sum}"
        );
        assert_eq!(sum.len(), 128);
    }
}
