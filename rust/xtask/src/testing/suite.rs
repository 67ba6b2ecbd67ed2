//! Finds the GDScript suites, and the tests in them that a filter picks.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::files;

/// The line above a render test that needs a window, but no particular renderer.
const ON_ONE_RENDERER: &str = "# On one renderer.";

#[derive(Debug, PartialEq)]
pub struct Suite {
    /// Its path under tests/, without the extension: `engine/test_clock`.
    pub id: String,
    /// The tests that the filter has picked. It is empty if it has picked them all.
    pub tests: Vec<String>,
    /// The picked tests that lack [`ON_ONE_RENDERER`].
    pub tests_for_each_renderer: Vec<String>,
}

/// The suites in `folder` with a test whose full name, `id::test`, contains `filter`.
pub fn find(tests_root: &Path, folder: &str, filter: Option<&str>) -> Result<Vec<Suite>> {
    let path = tests_root.join(folder);
    let mut suites = Vec::new();
    for file in files::list(&path)? {
        if !files::has_extension(&file, &["gd"]) {
            continue;
        }
        let source = files::read_text(&path.join(&file))?;
        let id = format!("{folder}/{}", file.with_extension("").display()).replace('\\', "/");
        if file.file_name().is_some_and(|name| name.to_string_lossy().starts_with("test_")) {
            suites.extend(select(id, &source, filter.unwrap_or_default()));
        } else {
            let has_tests = test_names(&source).next().is_some();
            ensure!(!has_tests, "{id}.gd holds tests that would never run: name it test_*.gd");
        }
    }
    ensure!(filter.is_some() || !suites.is_empty(), "tests/{folder} has no suite");
    Ok(suites)
}

fn select(id: String, source: &str, filter: &str) -> Option<Suite> {
    let picked: Vec<_> = test_names(source)
        .filter(|test| format!("{id}::{test}").contains(filter))
        .map(str::to_owned)
        .collect();
    let marked = source.split(ON_ONE_RENDERER).skip(1).filter_map(|rest| test_names(rest).next());
    let marked: Vec<_> = marked.collect();
    let mut tests_for_each_renderer = picked.clone();
    tests_for_each_renderer.retain(|test| !marked.contains(&test.as_str()));
    let is_whole = id.contains(filter);
    let tests = if is_whole { Vec::new() } else { picked };
    (is_whole || !tests.is_empty()).then_some(Suite { id, tests, tests_for_each_renderer })
}

fn test_names(source: &str) -> impl Iterator<Item = &str> {
    source
        .lines()
        .filter_map(|line| Some(line.strip_prefix("func ")?.split_once('(')?.0.trim()))
        .filter(|name| name.starts_with("test_"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = "func test_noon():\n\tpass\nfunc noon():\n\tpass\nfunc test_dusk():\n";

    #[test]
    fn a_filter_picks_a_whole_suite_or_tests_in_it() {
        let pick = |filter| select("engine/test_sun".into(), SOURCE, filter).map(|s| s.tests);
        assert_eq!(pick(""), Some(vec![]));
        assert_eq!(pick("sun"), Some(vec![]));
        assert_eq!(pick("noon"), Some(vec!["test_noon".into()]));
        assert_eq!(pick("sun::test_d"), Some(vec!["test_dusk".into()]));
        assert_eq!(pick("moon"), None);
    }

    #[test]
    fn a_marked_test_is_left_out_on_the_other_renderers_only() {
        let suite = select("render/a".into(), &format!("{ON_ONE_RENDERER}\n{SOURCE}"), "").unwrap();
        assert_eq!(
            (suite.tests, suite.tests_for_each_renderer),
            (vec![], vec!["test_dusk".into()])
        );
    }

    fn find_among(file: &str, source: &str, filter: Option<&str>) -> Result<Vec<Suite>> {
        let root = tempfile::tempdir()?;
        files::write(&root.path().join("engine").join(file), source)?;
        find(root.path(), "engine", filter)
    }

    #[test]
    fn tests_in_a_misnamed_file_are_refused() {
        let error = find_among("sun_test.gd", SOURCE, None).unwrap_err();
        assert!(error.to_string().contains("would never run"), "{error}");
    }

    #[test]
    fn only_a_filter_may_leave_a_kind_without_suites() {
        let among_helpers = |filter| find_among("helper.gd", "func noon():", filter);
        assert_eq!(among_helpers(Some("noon")).unwrap(), []);
        assert_eq!(among_helpers(None).unwrap_err().to_string(), "tests/engine has no suite");
    }
}
