//! JavaScript.

use itertools::Itertools;

use super::definition::{Definition, Lack};
use super::source::Source;
use grid_kit_cases::{Signature, Type};

pub(super) const JAVASCRIPT: Definition = Definition {
    name: "javascript",
    extensions: &["js", "mjs", "cjs"],
    literals: r#"//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`"#,
    seconds: 4,
    stub,
    prepare,
    lacks: &[
        Lack {
            symptom: "Cannot find module 'lodash",
            what: "lodash",
            remedy: "run `npm install lodash` in the solution's folder",
        },
        Lack {
            symptom: r"((Map|Object)\.groupBy|\.(keys|values|entries)\(\.\.\.\)\.(filter|map|reduce|toArray)) is not a function",
            what: "Node 22 or later",
            remedy: "install a newer Node",
        },
    ],
    ..Definition::USUAL
};

pub(super) fn spell(of_type: Type) -> &'static str {
    match of_type {
        Type::Bool => "boolean",
        Type::Int => "number",
        Type::Ints => "number[]",
        Type::String => "string",
        Type::Strings => "string[]",
        Type::IntGrid => "number[][]",
        Type::CharGrid => "string[][]",
    }
}

fn stub(signature: &Signature) -> String {
    format!(
        "/**\n{} * @return {{{}}}\n */\nvar {} = function({}) {{\n    throw new Error(\"not written yet\");\n}};\n",
        signature
            .typed()
            .map(|(name, of_type)| format!(" * @param {{{}}} {name}\n", spell(of_type)))
            .join(""),
        signature.returns.map_or("void", spell),
        signature.method,
        signature.list(|name, _| name.into())
    )
}

/// Makes a module a script. The site's libraries are globals, so they need no import.
fn prepare(source: &mut Source) {
    source.blank_where(r#"^[ \t]*import\b(?:[\w\s{},*$]*\bfrom)?\s*"[^"]*";?"#, |_| true);
    source.blank_where(r"^[ \t]*export\s*\{[^}]*\};?|^[ \t]*export\s+(?:default\s+)?", |_| true);
    for meta in source.find(r"\bimport\.meta\b") {
        source.replace(meta, "globalThis ");
    }
}
