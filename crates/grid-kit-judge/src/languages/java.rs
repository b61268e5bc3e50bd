//! Java.

use super::definition::{Definition, Lack};
use super::source::{Source, regex};
use grid_kit_cases::{Signature, Type};

pub(super) static JAVA: Definition = Definition {
    name: "java",
    extensions: &["java"],
    seconds: 4,
    stub,
    prepare,
    lacks: &[Lack {
        symptom: r"symbol:\s+method (reversed|(add|get|remove)(First|Last))\(.*\n\s+location: .*List<",
        what: "Java 21 or later",
        remedy: "install a newer JDK",
    }],
    ..Definition::USUAL
};

pub(crate) fn spell(of_type: Type) -> &'static str {
    match of_type {
        Type::Bool => "boolean",
        Type::Int => "int",
        Type::Ints => "int[]",
        Type::String => "String",
        Type::Strings => "String[]",
        Type::IntGrid => "int[][]",
        Type::CharGrid => "char[][]",
    }
}

fn stub(signature: &Signature) -> String {
    format!(
        "class Solution {{\n    public {} {}({}) {{\n        \
         throw new UnsupportedOperationException(\"not written yet\");\n    }}\n}}\n",
        signature.returns.map_or("void", spell),
        signature.method,
        signature.list(|name, of_type| format!("{} {name}", spell(of_type)))
    )
}

fn prepare(source: &mut Source) {
    let standard = regex(r"import\s+(static\s+)?java\.");
    source.blank_where(r"\b(?:package|import)\s+[^;(){}=]+;", |line| !standard.is_match(line));
    source
        .drop_scaffolding(r"(?:\b(?:public|static|final|private)\s+)*\bvoid\s+main\s*\([^;{}]*\{");
    let test = r"@(?:[\w.]*Test|Before\w*|After\w*)\b(?:\([^()]*\)|[^;{}()])*?\bvoid\b[^;{}]*\{";
    source.drop_scaffolding(test);
    // Annotations do not change what a solution does, and most come from libraries.
    source.blank_where(r"@[A-Z][\w.]*(?:\([^()]*\))?", |_| true);
    // A public class would dictate the file's name. The others are left from a class around the markers.
    for modifier in source.find_outermost(r"\b(?:public|private|protected|static)\b") {
        if !source.code[..modifier.start].trim_end().ends_with("import") {
            source.blank(modifier);
        }
    }
    source.keep_last_of_each_class();
}
