//! The names that one version of Godot gives to scripts.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use anyhow::Result;
use serde_json::Value;

/// The owner of classes, singletons, global constants and global functions, and every class's root.
pub const GLOBAL: &str = "";

#[derive(Clone)]
pub struct Member {
    /// The type of its value or of its result.
    pub type_name: String,
    pub argument_counts: RangeInclusive<usize>,
}

#[derive(Default)]
pub struct Api {
    parents: HashMap<String, String>,
    /// The outer key is a member's name, and the inner one is the class that declares it.
    members: HashMap<String, HashMap<String, Member>>,
}

impl Api {
    /// Reads Godot's `extension_api.json`.
    pub fn parse(json: &str) -> Result<Self> {
        let (root, mut api): (Value, _) = (serde_json::from_str(json)?, Self::default());
        api.add_members(GLOBAL, &root, &["utility_functions", "global_enums", "singletons"]);
        for class in list(&root["classes"]).iter().chain(list(&root["builtin_classes"])) {
            let name = text(&class["name"]);
            api.add(GLOBAL, class, name);
            api.parents.insert(name.into(), text(&class["inherits"]).into());
            let kinds = ["methods", "properties", "members", "signals", "constants", "enums"];
            api.add_members(name, class, &kinds);
        }
        Ok(api)
    }

    fn add_members(&mut self, class: &str, description: &Value, kinds: &[&str]) {
        for entry in kinds.iter().flat_map(|kind| list(&description[kind])) {
            let types = [&entry["type"], &entry["return_type"], &entry["return_value"]["type"]];
            self.add(class, entry, types.into_iter().find_map(Value::as_str).unwrap_or_default());
            self.add_members(class, entry, &["values"]);
        }
    }

    fn add(&mut self, class: &str, entry: &Value, type_name: &str) {
        let arguments = list(&entry["arguments"]);
        let least = arguments.iter().filter(|it| it["default_value"].is_null()).count();
        let argument_counts = match entry["is_vararg"].as_bool() {
            Some(false) => least..=arguments.len(),
            _ => 0..=usize::MAX,
        };
        let member = Member { type_name: type_name.into(), argument_counts };
        self.members.entry(text(&entry["name"]).into()).or_default().insert(class.into(), member);
    }

    /// Finds a member in `class` or a class that it inherits from.
    pub fn find<'a>(&'a self, mut class: &'a str, name: &str) -> Option<&'a Member> {
        let owners = self.members.get(name)?;
        while !owners.contains_key(class) {
            class = self.parents.get(class)?;
        }
        owners.get(class)
    }

    /// Finds the members with this name in every class.
    pub fn find_all(&self, name: &str) -> Vec<&Member> {
        self.members.get(name).into_iter().flat_map(HashMap::values).collect()
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
