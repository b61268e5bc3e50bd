//! Go.

use super::definition::{Definition, Lack};
use super::source::Source;
use grid_kit_cases::{Signature, Type};

pub(super) static GO: Definition = Definition {
    name: "go",
    extensions: &["go"],
    stub,
    prepare,
    crashes: &[r"(panic: .*)", r"(?:runtime: goroutine stack exceeds[\s\S]*?)?fatal error: (.*)"],
    lacks: &[
        Lack {
            symptom: r"(?m)undefined: (min|max|clear)$|package (slices|maps|cmp) is not in",
            what: "Go 1.21 or later",
            remedy: "install a newer Go",
        },
        Lack {
            symptom: r"emirpasic/gods|undefined: (redblacktree|binaryheap|priorityqueue|(array|linkedlist)(queue|stack))\b",
            what: "gods",
            remedy: "only the standard library can be checked here",
        },
    ],
    ..Definition::USUAL
};

fn spell(of_type: Type) -> &'static str {
    match of_type {
        Type::Bool => "bool",
        Type::Int => "int",
        Type::Ints => "[]int",
        Type::String => "string",
        Type::Strings => "[]string",
        Type::IntGrid => "[][]int",
        Type::CharGrid => "[][]byte",
    }
}

/// What follows the function's name.
pub(crate) fn heading(signature: &Signature) -> String {
    let parameters = signature.list(|name, of_type| format!("{name} {}", spell(of_type)));
    format!("({parameters}) {}", signature.returns.map_or("", spell)).trim_end().into()
}

fn stub(signature: &Signature) -> String {
    format!(
        "func {}{} {{\n\tpanic(\"not written yet\")\n}}\n",
        signature.method,
        heading(signature)
    )
}

fn prepare(source: &mut Source) {
    source.blank_where(r"^[ \t]*package[ \t]+\w+;?", |_| true);
    source.drop_scaffolding(r"^func\s+(?:main\s*\(\s*\)|\w+\s*\(\w+ \*testing\.\w+\))\s*\{");
    // A package exports the function by giving it a capital letter.
    let method = source.method.clone();
    let exported = method[..1].to_uppercase() + &method[1..];
    if !source.has(&format!(r"\b{method}\b")) && source.has(&format!(r"func\s+{exported}\s*\(")) {
        for name in source.find(&format!(r"\b{exported}\b")) {
            source.replace(name, &method);
        }
        source.notes.push(format!("{exported} was checked; on the site it must be named {method}"));
    }
}
