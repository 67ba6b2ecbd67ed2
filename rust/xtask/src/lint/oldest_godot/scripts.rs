//! Finds the names and the calls in a script that only a later Godot has.
//!
//! It follows types from a script's declarations and from the API, as in
//! `viewport.get_texture().x`. Where it loses the type, or a name is in a string, the name must be
//! in some class of Godot 4.4.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use gdextension_api::{version_4_4, version_4_7};
use regex::Regex;

use super::api::{Api, GLOBAL, Member};
use super::finding::{Finding, line_at};

/// A comment, a string, a word, or a sign.
const TOKEN: &str = r#"#.*|"""(?s:.*?)"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|@?\w+|\.\.\.|:=|\S"#;
const LATER_SYNTAX: [&str; 2] = ["@abstract", "..."];

pub struct Checker {
    oldest: Api,
    newest: Api,
    token: Regex,
    /// What the project's own scripts and classes declare.
    own_names: HashSet<String>,
}

impl Checker {
    pub fn new(declarations: &[String]) -> Result<Self> {
        let declaration =
            Regex::new(r"\b(?:var|const|func|signal|enum|class|property|method) (\w+)")?;
        let declared = declarations.iter().flat_map(|text| declaration.captures_iter(text));
        Ok(Self {
            oldest: Api::parse(&version_4_4::load_extension_api_json())?,
            newest: Api::parse(&version_4_7::load_extension_api_json())?,
            token: Regex::new(TOKEN)?,
            own_names: declared.map(|found| found[1].into()).collect(),
        })
    }

    pub fn check(&self, script: &str) -> Vec<Finding> {
        let tokens = self.token.find_iter(script).filter(|it| !it.as_str().starts_with('#'));
        let (offsets, words): (Vec<_>, Vec<_>) = tokens.map(|it| (it.start(), it.as_str())).unzip();
        let base = words.windows(2).find(|it| it[0] == "extends").map_or("RefCounted", |it| it[1]);
        let mut variables = HashMap::from([("self", Some(base))]);
        // The type of the expression that has just ended, and the word and the type before each
        // open bracket.
        let (mut latest, mut open, mut findings) = (None, Vec::new(), Vec::new());
        for (index, &word) in words.iter().enumerate() {
            let (before, after) = (words[index.saturating_sub(1)], &words[index + 1..]);
            let name = word.trim_matches('"');
            let declared = declared_type(before, after, !open.is_empty());
            let class = match word {
                "(" | "[" | "{" => {
                    open.push((before, latest.take().filter(|_| word == "(")));
                    continue;
                }
                ")" | "]" | "}" => {
                    latest = open.pop().and_then(|it| it.1);
                    continue;
                }
                "." | "new" => continue,
                _ if before == "." => latest,
                _ if declared.is_some() || variables.contains_key(word) => {
                    variables.extend(declared.map(|class| (word, class)));
                    latest = variables[word].filter(|_| declared.is_none());
                    continue;
                }
                _ if name == word => {
                    [base, GLOBAL].into_iter().find(|it| self.newest.find(it, word).is_some())
                }
                _ if open.last().is_some_and(|it| takes_a_name(it.0)) => None,
                _ => continue,
            };
            let count = if before == "func" { None } else { argument_count(after) };
            if let Some(problem) = self.judge(class, name, count) {
                findings.push((line_at(script, offsets[index]), problem));
            }
            let member = class.and_then(|class| self.newest.find(class, name));
            latest = member.map(|it| it.type_name.as_str());
        }
        findings
    }

    fn judge(&self, class: Option<&str>, name: &str, count: Option<usize>) -> Option<String> {
        let known_class = class.filter(|class| self.newest.find(class, name).is_some());
        let [oldest, newest] = [&self.oldest, &self.newest].map(|api| match known_class {
            Some(class) => Vec::from_iter(api.find(class, name)),
            None if self.own_names.contains(name) => Vec::new(),
            None => api.find_all(name),
        });
        if LATER_SYNTAX.contains(&name) || oldest.is_empty() && !newest.is_empty() {
            return Some(format!("it has no `{name}` here"));
        }
        let count = count?;
        let fits =
            |members: &[&Member]| members.iter().any(|it| it.argument_counts.contains(&count));
        (fits(&newest) && !fits(&oldest))
            .then(|| format!("its `{name}` doesn't take {count} arguments"))
    }
}

/// Whether a string that is passed to this function may name a member or a class.
fn takes_a_name(function: &str) -> bool {
    let starts =
        ["call", "Callable", "connect", "emit_signal", "add_do_", "add_undo_", "instantiate"];
    ["get", "set", "set_deferred"].contains(&function)
        || starts.iter().any(|start| function.starts_with(start))
}

/// If the word between these declares a variable or a key: its type, if that is written there.
fn declared_type<'a>(
    before: &str,
    after: &[&'a str],
    is_in_brackets: bool,
) -> Option<Option<&'a str>> {
    let is_declared = ["var", "const", "for"].contains(&before);
    let is_parameter = is_in_brackets && ["(", "{", ","].contains(&before);
    match after {
        [":", class, ..] | [":=", class, ".", "new", ..] if is_declared || is_parameter => {
            Some(Some(class))
        }
        [":=" | "=", ..] if is_parameter => Some(None),
        _ => is_declared.then_some(None),
    }
}

/// `None` unless the words start with a call's brackets.
fn argument_count(words: &[&str]) -> Option<usize> {
    let (mut depth, mut count) = (0, 0);
    for pair in words.windows(2).take_while(|_| words[0] == "(") {
        depth += i32::from(["(", "[", "{"].contains(&pair[0]));
        depth -= i32::from([")", "]", "}"].contains(&pair[0]));
        match (depth, pair) {
            (1, [_, ")"]) => return Some(count),
            (1, ["(" | ",", _]) => count += 1,
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_later_name_is_found_on_its_line() {
        let checker =
            Checker::new(&["func resume():\nSkyStyle property saturation".into()]).unwrap();
        for (code, problem) in [
            ("EditorInterface.set_object_edited(self, true)", "no `set_object_edited`"),
            (r#"undo.add_do_method(editor, &"set_object_edited", it)"#, "no `set_object_edited`"),
            ("anything.duplicate_deep()", "no `duplicate_deep`"),
            ("var it := FoldableContainer.new()", "no `FoldableContainer`"),
            ("accessibility_name = text", "no `accessibility_name`"),
            ("get_tree().scene_changed.connect(hide)", "no `scene_changed`"),
            ("focus_mode = Control.FOCUS_ACCESSIBILITY", "no `FOCUS_ACCESSIBILITY`"),
            ("func _make_tip(it: FileAccess): it.get_size(path)", "no `get_size`"),
            ("grab_focus(is_hidden(1, [2, 3]))", "`grab_focus` doesn't take 1"),
            ("@abstract class Shape:", "no `@abstract`"),
            ("func sum(...numbers):", "no `...`"),
        ] {
            let findings = checker.check(&format!("extends Control\n{code}\n"));
            assert!(
                matches!(&findings[..], [(2, it)] if it.contains(problem)),
                "{code}: {findings:?}"
            );
        }
        for code in [
            "grab_focus() # set_object_edited",
            "var image: Image\nimage.get_size()",
            "var accessibility_name := 1\nprint(accessibility_name, {duplicate_deep = 2})",
            "style.saturation = 1.0\nprint(\"duplicate_deep\", mine.resume())",
        ] {
            assert_eq!(checker.check(&format!("extends Control\n{code}\n")), [], "{code}");
        }
    }
}
