//! No two modules of a crate import each other, directly or in a ring.
//!
//! A module imports whatever its paths name, with re-exports followed to where the item is written. The source is
//! read as text, so an item that is reached only as a method does not count.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The names that lead to a module or an item from its crate's root.
type Name = Vec<String>;

#[derive(Default)]
struct Module {
    mentions: Vec<Name>,
    exports: Vec<Name>,
}

/// Every path in `code` of two parts or more, with `a::{b, c}` as `a::b` and `a::c`.
fn paths(code: &str) -> Vec<Name> {
    let (mut found, mut prefixes) = (Vec::new(), vec![String::new()]);
    for piece in code.split_inclusive(|c: char| !c.is_alphanumeric() && !"_:*".contains(c)) {
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric() && !"_:*".contains(c));
        let path = prefixes.last().cloned().unwrap_or_default() + word;
        if piece.ends_with('{') {
            prefixes.push(if word.ends_with("::") { path } else { String::new() });
            continue;
        } else if !word.is_empty() && path.contains("::") {
            found.push(path.split("::").map(String::from).collect());
        }
        if piece.ends_with('}') {
            prefixes.pop();
        }
    }
    found
}

fn read(folder: &Path, parent: &[String], modules: &mut BTreeMap<Name, Module>) {
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = file.file_stem().unwrap().to_string_lossy().into_owned();
        let mut name = parent.to_vec();
        name.extend(Some(stem).filter(|stem| !["mod", "lib", "main"].contains(&stem.as_str())));
        if file.is_dir() {
            read(&file, &name, modules);
        } else if file.extension().is_some_and(|it| it == "rs") {
            let text = fs::read_to_string(&file).unwrap();
            let lines = text.lines().take_while(|line| *line != "mod tests {");
            // A line with `\n` in it is code that we generate, in a string.
            let lines = lines.filter(|line| !line.contains("\\n"));
            let code: Vec<_> = lines.filter_map(|line| line.split("//").next()).collect();
            // A visibility names a module without importing it.
            let code = code.join("\n").replace("pub(in crate::", "pub(in ");
            let module = modules.entry(name.clone()).or_default();
            for statement in code.split(';') {
                let is_export = statement.contains("pub use ") || statement.contains(") use ");
                let list = if is_export { &mut module.exports } else { &mut module.mentions };
                list.extend(paths(statement).into_iter().map(|path| absolute(&name, path)));
            }
        }
    }
}

fn absolute(module: &[String], path: Name) -> Name {
    path.into_iter().fold(module.to_vec(), |mut name, part| {
        match part.as_str() {
            "crate" => name.clear(),
            "super" => _ = name.pop(),
            "self" => {}
            _ => name.push(part),
        }
        name
    })
}

/// The module in which an item is written.
fn owner<'a>(item: &[String], modules: &'a BTreeMap<Name, Module>) -> &'a Name {
    let mut parents = (0..=item.len()).rev().filter_map(|len| modules.get_key_value(&item[..len]));
    let (name, module) = parents.next().expect("the crate has a root");
    let source = item.get(name.len()).and_then(|first| {
        module.exports.iter().find(|export| export.last() == Some(first) && *export != item)
    });
    source.map_or(name, |source| owner(source, modules))
}

#[test]
fn no_two_modules_import_each_other() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates");
    let mut rings = Vec::new();
    for folder in fs::read_dir(crates).unwrap().map(|entry| entry.unwrap().path()) {
        let mut modules = BTreeMap::new();
        read(&folder.join("src"), &[], &mut modules);
        let imports = |name: &Name| -> BTreeSet<&Name> {
            let owners = modules[name].mentions.iter().map(|item| owner(item, &modules));
            owners.filter(|&owner| owner != name).collect()
        };
        // Peel off the modules that import none of the rest, or that none of the rest imports.
        let mut left: BTreeMap<_, _> = modules.keys().map(|name| (name, imports(name))).collect();
        while let Some((&free, _)) = left.iter().find(|(name, imports)| {
            imports.iter().all(|other| !left.contains_key(other))
                || left.values().all(|others| !others.contains(*name))
        }) {
            left.remove(free);
        }
        let names: Vec<_> = left.keys().map(|name| format!("crate::{}", name.join("::"))).collect();
        rings.extend((!names.is_empty()).then(|| format!("{}: {names:?}", folder.display())));
    }
    assert!(rings.is_empty(), "these import each other:\n{}", rings.join("\n"));
}
