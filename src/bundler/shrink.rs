//! Makes the module and the scripts smaller to download, without changing what they do.

use anyhow::Result;
use walrus::{FunctionKind, Module, ModuleConfig};

/// Parts of the names of functions that the linker must keep, but that nothing in a page can come to.
const NEVER_RUN: [&str; 3] = [
    // A backtrace is printed only once one has been captured, and wasm cannot capture one.
    "rustc_demangle",
    "backtrace_rs",
    // The page reads no font but its own, which have TrueType outlines.
    "_parse_char_string",
];

/// Drops the code that is never run, puts the functions in order of name, and then drops the names. Like code then lies
/// together, which Brotli packs a hundredth smaller.
pub fn module(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut config = ModuleConfig::new();
    config.generate_name_section(false).generate_producers_section(false);
    config.function_order(|module, functions| {
        functions.sort_by_cached_key(|function| module.funcs.get(function.id()).name.clone());
    });
    let mut module = config.parse(wasm)?;
    trap_what_never_runs(&mut module);
    walrus::passes::gc::run(&mut module);
    Ok(module.emit_wasm())
}

fn trap_what_never_runs(module: &mut Module) {
    for function in module.funcs.iter_mut() {
        let name = function.name.as_deref().unwrap_or_default();
        if NEVER_RUN.iter().any(|part| name.contains(part))
            && let FunctionKind::Local(local) = &mut function.kind
        {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
}

/// A script without its indentation, or the comments that have lines to themselves. Every line keeps its number, so an
/// error still names the line of the source. No string spans lines, in ours, miniquad's or wasm-bindgen's.
pub fn script(source: &str) -> String {
    let mut is_in_comment = false;
    let mut code = String::new();
    for line in source.lines().map(str::trim) {
        let opens_comment = line.starts_with("/*") && line.find("*/").is_none_or(|end| end + "*/".len() == line.len());
        if is_in_comment || opens_comment {
            is_in_comment = !line.ends_with("*/");
        } else if !line.starts_with("//") {
            code.push_str(line);
        }
        code.push('\n');
    }
    code
}
