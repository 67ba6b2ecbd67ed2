//! The node's hidden children.
//!
//! A script on the node replaces its Rust callbacks, so these children do that work instead.

mod attachment;
mod editor_watch;
mod sync_link;
mod ticker;

pub use attachment::{ensure_child, runtime_of};
pub use editor_watch::EditorWatch;
pub use sync_link::SyncLink;
pub use ticker::Ticker;
