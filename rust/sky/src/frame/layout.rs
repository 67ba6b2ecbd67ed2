//! The index of each texel, as `frame.gdshaderinc` defines it.
//!
//! A texel that is added there and never filled shows up as an unused constant here.

include!(concat!(env!("OUT_DIR"), "/frame_layout.rs"));
