//! Finds modules of a crate that import each other in a loop.
//!
//! A name counts for the file that defines it, whichever re-export it came through. A folder counts
//! as one module for all that is outside it. Unit tests are left out.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use petgraph::algo::tarjan_scc;
use petgraph::graphmap::DiGraphMap;
use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree};

use crate::checkout::Checkout;
use crate::files;

/// The parts of a path such as `drivers::feed`. The crate's root has none.
type Segments = Vec<String>;

/// What one file refers to.
#[derive(Default)]
struct Module {
    paths: Vec<Segments>,
    imports: BTreeMap<String, Segments>,
}

struct Crate(BTreeMap<Segments, Module>);

pub fn check(checkout: &Checkout) -> Result<()> {
    let folders = files::matching(&checkout.root, "rust/*/src");
    ensure!(!folders.is_empty(), "found no crate");
    let mut problems = Vec::new();
    for folder in folders {
        let name = folder.strip_prefix(&checkout.root)?.display();
        let loops = Crate::read(&folder)?.loops();
        problems.extend(loops.iter().map(|imports| format!("\n  a loop in {name}: {imports}")));
    }
    ensure!(problems.is_empty(), "modules import each other{}", problems.concat());
    Ok(())
}

impl Crate {
    fn read(folder: &Path) -> Result<Self> {
        let mut modules = BTreeMap::new();
        for file in files::list(folder)?.iter().filter(|file| files::has_extension(file, &["rs"])) {
            let source = syn::parse_file(&files::read_text(&folder.join(file))?)
                .with_context(|| format!("parsing {}", folder.join(file).display()))?;
            let mut name: Segments =
                file.with_extension("").iter().map(|part| part.to_string_lossy().into()).collect();
            name.pop_if(|last| ["lib", "main", "mod"].contains(&last.as_str()));
            modules.entry(name).or_insert_with(Module::default).visit_file(&source);
        }
        Ok(Self(modules))
    }

    /// Each loop, as a list of the imports that make it.
    fn loops(&self) -> Vec<String> {
        let mut graph = DiGraphMap::<_, _>::new();
        for (from, module) in &self.0 {
            for to in module.paths.iter().filter_map(|path| self.defining_module(from, path)) {
                let shared = from.iter().zip(to).take_while(|(one, other)| one == other).count();
                // The flag tells a folder's own file from the folder as a whole.
                let [user, used] = [from, to].map(|it| match it.get(..=shared) {
                    Some(child) => (child, false),
                    None => (it.as_slice(), true),
                });
                graph.add_edge(user, used, (from, to));
            }
        }
        let describe = |members: Vec<_>| {
            let within = graph.all_edges().filter(|(user, used, _)| {
                user != used && members.contains(user) && members.contains(used)
            });
            let imports: Vec<_> = within
                .map(|(_, _, (from, to))| format!("{} -> {}", show(from), show(to)))
                .collect();
            imports.join(", ")
        };
        tarjan_scc(&graph).into_iter().filter(|members| members.len() > 1).map(describe).collect()
    }

    /// For a name from another crate, that is the module which imports it.
    fn defining_module(&self, from: &[String], path: &[String]) -> Option<&Segments> {
        let (name, module) = self.0.get_key_value(from)?;
        let Some((first, rest)) = path.split_first() else { return Some(name) };
        let child = [from, std::slice::from_ref(first)].concat();
        match first.as_str() {
            "crate" => self.defining_module(&[], rest),
            "self" => self.defining_module(from, rest),
            "super" => self.defining_module(from.split_last()?.1, rest),
            _ if self.0.contains_key(&child) => self.defining_module(&child, rest),
            // The filter stops at `use glob::glob`.
            _ => match module.imports.get(first).filter(|import| import[0] != *first) {
                Some(import) => self.defining_module(from, &[import, rest].concat()),
                None => Some(name),
            },
        }
    }
}

fn show(module: &[String]) -> String {
    if module.is_empty() { "crate".into() } else { module.join("::") }
}

impl Module {
    fn add_use(&mut self, mut path: Segments, tree: &UseTree) {
        let (item, name) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(path, &step.tree);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_use(path.clone(), tree);
                }
                return;
            }
            UseTree::Glob(_) => return self.paths.push(path),
            UseTree::Name(used) => (&used.ident, None),
            UseTree::Rename(used) => (&used.ident, Some(used.rename.to_string())),
        };
        if item != "self" {
            path.push(item.to_string());
        }
        self.imports.extend(name.or(path.last().cloned()).map(|name| (name, path.clone())));
        self.paths.push(path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_use(Segments::new(), &item.tree);
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        if item.ident != "tests" {
            visit::visit_item_mod(self, item);
        }
    }

    /// `pub(super)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        // A single word may be a variable that is named as a module is.
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|part| part.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn loops_among(sources: &[(&str, &str)]) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        for (file, source) in [("lib.rs", "pub use b::B;")].iter().chain(sources) {
            files::write(&folder.path().join(file), source).unwrap();
        }
        Crate::read(folder.path()).unwrap().loops()
    }

    #[test]
    fn a_loop_is_found_through_a_re_export_or_a_path_in_code() {
        let sources = [("a.rs", "use crate::{B as C};"), ("b.rs", "fn f() { super::a::g() }")];
        assert_eq!(loops_among(&sources), ["a -> b, b -> a"]);
    }

    #[test]
    fn a_folder_loops_as_a_whole_and_its_own_file_with_its_children() {
        let [folder, x, y] = [("a/mod.rs", ""), ("a/x.rs", "use crate::B;"), ("a/y.rs", "")];
        let b = ("b.rs", "use crate::a::y::*;");
        assert_eq!(loops_among(&[folder, x, y, b]), ["a::x -> b, b -> a::y"]);
        let parent_and_child = [("a/mod.rs", "use x::X;"), ("a/x.rs", "use super::A;")];
        assert_eq!(loops_among(&parent_and_child), ["a -> a::x, a::x -> a"]);
    }

    #[test]
    fn one_way_imports_other_crates_and_unit_tests_make_no_loop() {
        let b = ("b.rs", "use glob::glob; pub(crate) struct B; mod tests { use crate::a::A; }");
        assert_eq!(loops_among(&[("a.rs", "use crate::B;"), b]), [""; 0]);
    }
}
