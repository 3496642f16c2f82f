//! Checks the walls between the parts that the compiler does not hold. docs/architecture.md gives their reasons.

use crate::imports;
use crate::setup::WASM;
use crate::shell::{Package, Run, cargo, packages, root};
use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use std::path::Path;

const PREFIX: &str = "powderline-";
/// Each library, and those of ours that it may depend on. The game itself joins them all.
const ALLOWED_DEPENDENCIES: [(&str, &[&str]); 9] = [
    ("assets", &[]),
    ("bundler", &[]),
    ("signalling", &["bundler"]),
    ("sim", &[]),
    ("net", &["sim"]),
    ("ports", &["net", "signalling", "sim"]),
    ("platform", &["net", "ports", "signalling", "sim"]),
    ("view", &["assets", "ports", "sim"]),
    ("app", &["assets", "net", "ports", "sim", "view"]),
];
/// These folders are the same on every system, so none of the words that tell systems apart is in them.
const PORTABLE_FOLDERS: [&str; 2] = ["src/app", "src/view"];
const SYSTEM_WORDS: [&str; 6] =
    ["target_arch", "target_family", "target_os", "cfg(unix)", "cfg(windows)", "IS_BROWSER"];
const TEST_FEATURE: &str = "test-support";

/// Fails with every breach that there is.
pub fn check() -> Result<()> {
    let packages = packages();
    let mut breaches = forbidden_dependencies(&packages);
    if let Some(circle) = imports::find_circle(&sources("src/app")?)? {
        breaches.push(format!("files of src/app import each other in a circle: {}", circle.join(" -> ")));
    }
    for folder in PORTABLE_FOLDERS {
        breaches.extend(system_conditions(folder, &sources(folder)?));
    }
    for build in
        ["--package powderline --package powderline-signalling", &format!("--package powderline --target {WASM}")]
    {
        let tree =
            cargo(&format!("tree --edges normal,build --prefix none --format {{p}};{{f}} {build}")).output_text()?;
        breaches.extend(shipped_test_code(&tree, &packages));
    }
    breaches.sort();
    breaches.dedup();
    ensure!(breaches.is_empty(), "a wall is breached:\n{}", breaches.join("\n"));
    Ok(())
}

fn forbidden_dependencies(packages: &[Package]) -> Vec<String> {
    let mut breaches = Vec::new();
    for package in packages.iter().filter(|package| package.is_shipped) {
        let Some(name) = package.name.strip_prefix(PREFIX) else { continue };
        let Some((_, allowed)) = ALLOWED_DEPENDENCIES.iter().find(|(library, _)| *library == name) else {
            breaches.push(format!("{name} has no row in ALLOWED_DEPENDENCIES"));
            continue;
        };
        for dependency in package.dependencies.iter().filter_map(|dependency| dependency.strip_prefix(PREFIX)) {
            if !allowed.contains(&dependency) {
                breaches.push(format!("{name} must not depend on {dependency}"));
            }
        }
    }
    breaches
}

fn system_conditions(folder: &str, sources: &BTreeMap<String, String>) -> Vec<String> {
    let mut breaches = Vec::new();
    for (file, text) in sources {
        for word in SYSTEM_WORDS.into_iter().filter(|word| text.contains(word)) {
            breaches.push(format!("{folder}/{file} asks which system it is on, with {word}"));
        }
    }
    breaches
}

/// Each line of `tree` is a crate's name, its version, a semicolon and its features.
fn shipped_test_code(tree: &str, packages: &[Package]) -> Vec<String> {
    let mut breaches = Vec::new();
    for line in tree.lines() {
        let name = line.split(' ').next().unwrap_or_default();
        let features = line.rsplit(';').next().unwrap_or_default();
        if packages.iter().any(|package| package.name == name && !package.is_shipped) {
            breaches.push(format!("a shipped program depends on {name}"));
        }
        if features.split([',', ' ']).any(|feature| feature == TEST_FEATURE) {
            breaches.push(format!("a shipped program turns on {name}'s {TEST_FEATURE}"));
        }
    }
    breaches
}

/// The text of each Rust file under a folder of the checkout, by its path from there.
fn sources(folder: &str) -> Result<BTreeMap<String, String>> {
    let mut sources = BTreeMap::new();
    read_sources(&root().join(folder), "", &mut sources)?;
    Ok(sources)
}

fn read_sources(folder: &Path, prefix: &str, sources: &mut BTreeMap<String, String>) -> Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() {
            read_sources(&entry.path(), &format!("{name}/"), sources)?;
        } else if name.ends_with(".rs") {
            sources.insert(name, std::fs::read_to_string(entry.path())?);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn package(name: &str, dependency: &str) -> Package {
        let dependencies = vec!["anyhow".into(), format!("{PREFIX}{dependency}")];
        Package { name: format!("{PREFIX}{name}"), is_shipped: name != "fixtures", dependencies }
    }

    #[test]
    fn a_dependency_through_a_wall_is_a_breach_and_so_is_a_library_with_no_row() {
        assert!(forbidden_dependencies(&[package("app", "view"), package("fixtures", "sim")]).is_empty());
        let walls =
            [("app", "platform"), ("view", "app"), ("view", "platform"), ("platform", "app"), ("platform", "view")];
        for (name, dependency) in walls {
            let breach = format!("{name} must not depend on {dependency}");
            assert_eq!(forbidden_dependencies(&[package(name, dependency)]), [breach]);
        }
        assert_eq!(forbidden_dependencies(&[package("editor", "sim")]).len(), 1);
    }

    #[test]
    fn asking_which_system_it_is_is_a_breach() {
        let breaches = |text: &str| system_conditions("src/app", &[("a.rs".into(), text.into())].into()).len();
        assert_eq!(breaches("#[cfg(test)] mod tests {}"), 0);
        assert_eq!(breaches(r#"#[cfg(not(target_arch = "wasm32"))] fn quit() {}"#), 1);
        assert_eq!(breaches("const CAN_QUIT: bool = !system::IS_BROWSER;"), 1);
    }

    #[test]
    fn a_test_crate_or_a_test_feature_in_a_shipped_program_is_a_breach() {
        let packages = [package("sim", "none"), package("fixtures", "sim")];
        let breaches = |tree: &str| shipped_test_code(tree, &packages).len();
        assert_eq!(breaches("powderline-sim v0.1.0 (/a b);\nserde v1.0.0;alloc,derive"), 0);
        assert_eq!(breaches("powderline-sim v0.1.0 (/a b);default,test-support (*)"), 1);
        assert_eq!(breaches("powderline-fixtures v0.1.0 (/a b);"), 1);
    }
}
