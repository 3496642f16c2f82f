//! Finds a circle of imports between the files of one crate.
//!
//! A file imports another if it names one of its items, directly or through re-exports. A `mod` line or a `pub use`
//! alone is no import, so a folder's `mod.rs` may list children that use each other. Unit tests are passed over.

use anyhow::{Context, Result};
use std::collections::{BTreeMap, BTreeSet};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, ItemMod, ItemUse, Macro, Token, UseTree, Visibility};

/// A path, as its segments. That of a module begins below `crate`.
type Segments = Vec<String>;

/// The files of one circle, with the first again at the end. `sources` holds each file's text, by its path.
pub fn find_circle(sources: &BTreeMap<String, String>) -> Result<Option<Vec<String>>> {
    let mut modules = Modules::default();
    for (file, text) in sources {
        let mut module = Module { file: file.clone(), ..Module::default() };
        module.visit_file(&syn::parse_file(text).with_context(|| format!("could not parse {file}"))?);
        modules.0.insert(module_path(file), module);
    }
    let imports = modules.imports();
    let mut cleared = BTreeSet::new();
    Ok(imports.keys().find_map(|file| circle_from(file, &imports, &mut Vec::new(), &mut cleared)))
}

#[derive(Default)]
struct Modules(BTreeMap<Segments, Module>);

/// The names in one file.
#[derive(Default)]
struct Module {
    file: String,
    /// Each name that a `use` brings in, and the path that it stands for.
    aliases: BTreeMap<String, Segments>,
    /// Every path that it makes use of.
    mentions: Vec<Segments>,
    /// While it is being read: how many inline modules deep that has gone.
    inline_depth: usize,
}

impl Modules {
    /// For each file, the others whose items it names.
    fn imports(&self) -> BTreeMap<&str, BTreeSet<&str>> {
        let mut imports = BTreeMap::new();
        for (path, module) in &self.0 {
            let files = module.mentions.iter().filter_map(|mention| self.defining_file(path, mention));
            imports.insert(module.file.as_str(), files.filter(|file| *file != module.file).collect());
        }
        imports
    }

    /// The file that defines what `path` names in the module `from`, unless that is in another crate or is local.
    fn defining_file(&self, from: &[String], path: &[String]) -> Option<&str> {
        let mut here = from.to_vec();
        for (index, segment) in path.iter().enumerate() {
            let child = [&here[..], std::slice::from_ref(segment)].concat();
            let alias = self.0.get(&here)?.aliases.get(segment);
            match segment.as_str() {
                "crate" => here.clear(),
                "super" => _ = here.pop(),
                "self" => {}
                // A lone name may be a variable's that is spelt as a child module is.
                _ if path.len() > 1 && self.0.contains_key(&child) => here = child,
                // `use anyhow::anyhow` would otherwise be followed for ever.
                _ if index == 0 && path.len() > 1 && alias.is_some_and(|alias| alias[0] == *segment) => return None,
                _ => match alias {
                    Some(alias) => return self.defining_file(&here, &[alias, &path[index + 1..]].concat()),
                    None if index == 0 => return None,
                    None => break,
                },
            }
        }
        Some(&self.0.get(&here)?.file)
    }
}

impl Module {
    fn mention(&mut self, path: Segments) {
        let ways_out = path.iter().take(self.inline_depth).take_while(|segment| *segment == "super").count();
        self.mentions.push(path[ways_out..].to_vec());
    }

    fn read_use(&mut self, tree: &UseTree, mut path: Segments, is_re_export: bool) {
        let name = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.read_use(&step.tree, path, is_re_export);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.read_use(tree, path.clone(), is_re_export);
                }
                return;
            }
            // Which names come this way is not known, so it counts as an import even when it is public.
            UseTree::Glob(_) => {
                path.push("*".into());
                return self.mention(path);
            }
            UseTree::Name(leaf) if leaf.ident == "self" => path.last().cloned().unwrap_or_default(),
            UseTree::Name(leaf) => {
                path.push(leaf.ident.to_string());
                leaf.ident.to_string()
            }
            UseTree::Rename(leaf) => {
                path.push(leaf.ident.to_string());
                leaf.rename.to_string()
            }
        };
        if self.inline_depth == 0 {
            self.aliases.insert(name, path.clone());
        }
        if !is_re_export {
            self.mention(path);
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.read_use(&item.tree, Vec::new(), !matches!(item.vis, Visibility::Inherited));
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        if item.ident != "tests" {
            self.inline_depth += 1;
            visit::visit_item_mod(self, item);
            self.inline_depth -= 1;
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mention(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    /// `pub(super)` and `pub(crate)` hold paths, and use nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}

    /// Most macros, such as `vec!` and `format!`, take a list of expressions.
    fn visit_macro(&mut self, call: &Macro) {
        for argument in call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated).unwrap_or_default() {
            self.visit_expr(&argument);
        }
    }
}

fn module_path(file: &str) -> Segments {
    let mut path: Segments = file.trim_end_matches(".rs").split('/').map(String::from).collect();
    path.pop_if(|last| last == "mod" || last == "lib");
    path
}

/// A depth-first search. `trail` leads to `file`, and no circle can be reached from any file in `cleared`.
fn circle_from<'a>(
    file: &'a str,
    imports: &BTreeMap<&'a str, BTreeSet<&'a str>>,
    trail: &mut Vec<&'a str>,
    cleared: &mut BTreeSet<&'a str>,
) -> Option<Vec<String>> {
    if let Some(start) = trail.iter().position(|earlier| *earlier == file) {
        return Some(trail[start..].iter().chain([&file]).map(|file| file.to_string()).collect());
    }
    if cleared.contains(file) {
        return None;
    }
    trail.push(file);
    let circle = imports[file].iter().find_map(|next| circle_from(next, imports, trail, cleared));
    trail.pop();
    cleared.insert(file);
    circle
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The circle in a crate of `a.rs`, `shop/mod.rs` and `shop/till.rs`, which have these texts.
    fn circle(a: &str, shop: &str, till: &str) -> Option<String> {
        let files = [("lib.rs", "mod a; mod shop;"), ("a.rs", a), ("shop/mod.rs", shop), ("shop/till.rs", till)];
        let sources = files.map(|(file, text)| (file.into(), text.into())).into();
        find_circle(&sources).unwrap().map(|files| files.join(" "))
    }

    const RE_EXPORT: &str = "mod till; pub use till::Till;";

    #[test]
    fn a_circle_is_found_however_its_paths_are_written() {
        for till in [
            "use crate::a::A;",
            "use super::super::{a::{self}};",
            "use crate::a::A as B;",
            "use crate::a::*;",
            "fn f() { crate::a::g() }",
            "fn f() { vec![crate::a::g()]; }",
            "mod inner { use super::super::super::a::A; }",
        ] {
            assert_eq!(circle("use crate::shop::Till;", RE_EXPORT, till).unwrap(), "a.rs shop/till.rs a.rs", "{till}");
        }
    }

    #[test]
    fn a_parent_and_a_child_that_use_each_other_are_a_circle() {
        for shop in ["mod till; use till::Till;", "mod till; pub use till::Till; pub struct Shop(Till);"] {
            assert_eq!(circle("", shop, "use super::Shop;").unwrap(), "shop/mod.rs shop/till.rs shop/mod.rs");
        }
    }

    #[test]
    fn mod_lines_re_exports_other_crates_and_unit_tests_make_no_circle() {
        let shop = "mod till; pub use till::Till; pub fn open(till: u8) -> u8 { till }";
        assert_eq!(circle("use crate::shop::Till;", shop, "use super::open;"), None);
        let till = "use anyhow::anyhow; pub(super) struct Till; mod tests { use crate::a::A; }";
        assert_eq!(circle("use crate::shop::Till;", "mod till; pub use till::Till; fn f(_: Till) {}", till), None);
    }
}
