//! The kinds of test.

use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Kind {
    /// The crates' own tests
    Rust,
    /// Faulty suites, which the harness must fail
    Harness,
    /// Headless, at a fixed 60 frames a second
    Engine,
    /// Headless, in real time
    Network,
    /// In a window, on each renderer
    Render,
    /// Inside the editor
    Editor,
    /// In a window, in the demo project
    Demo,
    /// From the zip, in a new project and in a game exported from that
    Package,
    /// From the zip, in games for Windows, the web and arm64. They run only when picked
    Platforms,
}

impl Kind {
    /// The kinds that take a minute or two together.
    pub const QUICK: &[Self] = &[Self::Rust, Self::Engine];

    /// The kinds that need no export templates for other systems.
    pub fn usual() -> Vec<Self> {
        Self::value_variants().iter().copied().filter(|kind| *kind != Self::Platforms).collect()
    }

    /// The folder of its suites under tests/.
    pub fn folder(self) -> Option<&'static str> {
        match self {
            Self::Rust | Self::Harness => None,
            Self::Engine => Some("engine"),
            Self::Network => Some("network"),
            Self::Render => Some("render"),
            Self::Editor => Some("editor"),
            Self::Demo => Some("demo"),
            Self::Package => Some("package"),
            Self::Platforms => Some("platforms"),
        }
    }
}
