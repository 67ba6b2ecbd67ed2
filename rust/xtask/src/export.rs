//! Exports a project as a release game.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::engine::{Engine, Screen};
use crate::files;
use crate::project::Project;
use crate::target::{System, Target};

const PRESET: &str = "Game";
const DEDICATED_SERVER: &str = r#"dedicated_server=true
export_filter="customized"
customized_files={"res://": "strip"}"#;

/// Which of a project's resources go into its game.
#[derive(Clone, Copy)]
pub enum Resources {
    All,
    /// Every visual resource is stripped, as Godot does by default for a dedicated server.
    ForDedicatedServer,
    /// Only those that the filters name.
    Selected,
}

/// A preset as the editor makes it, but for these choices.
#[derive(Clone)]
pub struct Preset {
    pub target: Target,
    pub template: PathBuf,
    pub resources: Resources,
    /// Files to take along besides those.
    pub include_filter: &'static str,
    pub exclude_filter: &'static str,
    /// For the web, the page to use in place of Godot's.
    pub html_shell: &'static str,
}

impl Preset {
    pub fn new(target: Target, template: PathBuf) -> Self {
        let resources = Resources::All;
        Self { target, template, resources, include_filter: "", exclude_filter: "", html_shell: "" }
    }

    /// `folder` names its templates as Godot's own folder of export templates does.
    pub fn with_template_in(folder: &Path, target: Target) -> Result<Self> {
        let architecture = target.architecture_tag();
        let name = match target.system() {
            System::Linux => format!("linux_release.{architecture}"),
            System::Windows => format!("windows_release_{architecture}.exe"),
            System::Web if target == Target::WebThreads => "web_dlink_release.zip".into(),
            System::Web => "web_dlink_nothreads_release.zip".into(),
            _ => bail!("xtask can't export for {target}"),
        };
        let template = std::path::absolute(folder.join(&name))?;
        ensure!(
            template.is_file(),
            "{} has no {name}, the export template for {target}. The editor gets them in \
             Editor > Manage Export Templates",
            folder.display()
        );
        Ok(Self::new(target, template))
    }

    /// Returns the path of the game's program or page in `folder`.
    pub fn export(&self, engine: &Engine, project: &Project, folder: &Path) -> Result<PathBuf> {
        let game = folder.join(match self.target.system() {
            System::Windows => "game.exe",
            System::Web => "index.html",
            _ => "game",
        });
        files::write(&project.folder.join("export_presets.cfg"), self.text()?)?;
        let mut command = engine.command(&project.folder, Screen::Headless)?;
        let run = engine.run(command.args(["--quiet", "--export-release", PRESET]).arg(&game))?;
        run.require_clean().with_context(|| format!("exporting for {}", self.target))?;
        Ok(game)
    }

    fn text(&self) -> Result<String> {
        let Self { target, include_filter, exclude_filter, html_shell, .. } = self;
        let architecture = format!("binary_format/architecture=\"{}\"", target.architecture_tag());
        let (platform, options) = match target.system() {
            System::Linux => ("Linux", architecture),
            // Until Godot 4.5, changing the program's icon takes another tool.
            System::Windows => {
                ("Windows Desktop", format!("{architecture}\napplication/modify_resources=false"))
            }
            System::Web => {
                let threads = format!("variant/thread_support={}", *target == Target::WebThreads);
                let shell = format!("html/custom_html_shell=\"{html_shell}\"");
                ("Web", format!("{threads}\n{shell}"))
            }
            _ => bail!("xtask can't export for {target}"),
        };
        let resources = match self.resources {
            Resources::All => "export_filter=\"all_resources\"",
            Resources::ForDedicatedServer => DEDICATED_SERVER,
            Resources::Selected => "export_filter=\"scenes\"\nexport_files=PackedStringArray()",
        };
        let template = serde_json::to_string(&self.template)?;
        Ok(format!(
            r#"[preset.0]
name="{PRESET}"
platform="{platform}"
runnable=true
custom_features=""
{resources}
include_filter="{include_filter}"
exclude_filter="{exclude_filter}"

[preset.0.options]
custom_template/release={template}
{options}
"#
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_template_is_named() {
        let folder = tempfile::tempdir().unwrap();
        files::write(&folder.path().join("web_dlink_release.zip"), "").unwrap();
        assert!(Preset::with_template_in(folder.path(), Target::WebThreads).is_ok());
        let error = Preset::with_template_in(folder.path(), Target::Web).err().unwrap();
        assert!(error.to_string().contains("has no web_dlink_nothreads_release.zip"), "{error}");
    }
}
