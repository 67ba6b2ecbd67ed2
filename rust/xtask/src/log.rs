//! Tells Godot's complaints from the rest of its log.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Complaint {
    Error,
    Warning,
    /// A script or shader error, a panic, a crash or a leak: no test may expect one.
    Defect,
}

const DEFECT_SIGNS: &[&str] = &[
    "SCRIPT ERROR:",
    "SHADER ERROR:",
    "[panic ",
    "panicked",
    "handle_crash:",
    " leaked",
    "Leaked instance",
    "still in use at exit",
];

/// Software OpenGL always draws this warning, which says nothing about the project.
const NO_VSYNC: &str = "Could not set V-Sync mode";

/// What the engine logs at exit after one world has drawn a reflection probe, with no addon too.
pub const PROBE_ATLAS_LEAK: &str = "WARNING: 7 RIDs of type \"Texture\" were leaked.";

pub fn classify(line: &str) -> Option<Complaint> {
    if DEFECT_SIGNS.iter().any(|sign| line.contains(sign)) {
        Some(Complaint::Defect)
    } else if line.contains("ERROR:") {
        Some(Complaint::Error)
    } else if line.contains("WARNING:") && !line.contains(NO_VSYNC) {
        Some(Complaint::Warning)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_line_is_told_apart() {
        for (line, expected) in [
            ("ERROR: month is 13", Some(Complaint::Error)),
            ("\x1b[1;31mERROR:\x1b[0;91m month is 13", Some(Complaint::Error)),
            ("WARNING: no light", Some(Complaint::Warning)),
            ("SCRIPT ERROR: Invalid call.", Some(Complaint::Defect)),
            ("ERROR: [panic src/node.rs:10]", Some(Complaint::Defect)),
            ("thread '<unnamed>' panicked at src/node.rs:10:5:", Some(Complaint::Defect)),
            ("WARNING: ObjectDB instances leaked at exit", Some(Complaint::Defect)),
            ("ERROR: 1 resources still in use at exit", Some(Complaint::Defect)),
            ("   at: push_error (core/variant/variant_utility.cpp:1024)", None),
            ("WARNING: Could not set V-Sync mode, as changing V-Sync mode is not supported", None),
            ("the largest error is 0.002 degrees", None),
        ] {
            assert_eq!(classify(line), expected, "{line}");
        }
    }
}
