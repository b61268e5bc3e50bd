//! TypeScript.

use super::definition::Definition;
use super::javascript::{JAVASCRIPT, spell};
use super::source::Source;
use grid_kit_cases::Signature;

pub(super) static TYPESCRIPT: Definition = Definition {
    name: "typescript",
    extensions: &["ts", "mts", "cts"],
    stub,
    prepare,
    ..JAVASCRIPT
};

fn stub(signature: &Signature) -> String {
    format!(
        "function {}({}): {} {{\n    throw new Error(\"not written yet\");\n}}\n",
        signature.method,
        signature.list(|name, of_type| format!("{name}: {}", spell(of_type))),
        signature.returns.map_or("void", spell)
    )
}

fn prepare(source: &mut Source) {
    for meta in source.find(r"\bimport\.meta\b") {
        source.replace(meta, "(module)   ");
    }
}
