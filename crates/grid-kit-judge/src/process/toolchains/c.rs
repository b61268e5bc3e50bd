//! C: the call is generated, with the lengths that go with each array.

use grid_kit_cases::{Signature, Type};
use itertools::Itertools;

use super::sanitized;
use crate::languages::c::{lengths_of_answer, lengths_of_parameter, spell};
use crate::languages::source::Source;
use crate::process::build::{Build, Launch, Stop, tool};

/// The body of the function that answers one case.
fn call(signature: &Signature) -> String {
    let (mut lines, mut arguments) = (Vec::new(), Vec::new());
    let names = |lengths: &[(&str, String)], prefix: &str| {
        lengths.iter().map(|it| format!("{prefix}{}", it.1)).collect_vec()
    };
    let declared = |lengths: &[(&str, String)]| {
        lengths.iter().map(|(spelled, name)| format!("{spelled} {name} = 0;")).join(" ")
    };
    let mut changed = None;
    for (index, (_, of_type)) in signature.typed().enumerate() {
        let name = format!("argument{index}");
        let ([spelled, kind], lengths) = (spell(of_type), lengths_of_parameter(&name, of_type));
        lines.push(declared(&lengths));
        lines.push(format!(
            "{spelled} {name} = grid_kit_read_{kind}({});",
            names(&lengths, "&").join(", ")
        ));
        arguments.extend([name.clone()].into_iter().chain(names(&lengths, "")));
        changed.get_or_insert((of_type, name, lengths));
    }
    let asked = lengths_of_answer(signature);
    arguments.extend(names(&asked, "&"));
    let is_scalar = |of_type| matches!(of_type, Type::Bool | Type::Int);
    let assignment = signature.returns.map(|of_type| {
        format!("const {} answer = ", if is_scalar(of_type) { spell(of_type)[0] } else { "void*" })
    });
    lines.push(format!("{} grid_kit_start();", declared(&asked)));
    lines.push(format!(
        "{}{}({});",
        assignment.unwrap_or_default(),
        signature.method,
        arguments.join(", ")
    ));
    lines.push("grid_kit_stop();".into());
    if let Some((of_type, name, lengths)) =
        signature.returns.map(|it| (it, "answer".into(), asked)).or(changed)
    {
        let cast = if is_scalar(of_type) { "" } else { "(const void*)" };
        lines.push(format!(
            "grid_kit_write_{}({cast}{name}{});",
            spell(of_type)[1],
            names(&lengths, ", ").concat()
        ));
    }
    lines.join("\n")
}

pub(super) fn build(build: &mut Build<'_>, source: &Source) -> Result<Launch, Stop> {
    let compiler = tool("CC", &["cc", "gcc", "clang"])?;
    // Older compilers only warn of a call that cannot be right.
    let main = format!(
        "#include \"c/site.h\"\n#include \"solution.c\"\n\
         #pragma GCC diagnostic error \"-Wint-conversion\"\n\
         #pragma GCC diagnostic error \"-Wimplicit-function-declaration\"\n\
         static void grid_kit_answer(void) {{\n{}\n}}\n\
         int main(void) {{ return grid_kit_serve(grid_kit_answer); }}\n",
        call(build.signature)
    );
    let site = include_str!("../../../harness/c/site.h");
    build.write(&[("c/site.h", site), ("grid_kit_call.c", &main), ("solution.c", &source.text)])?;
    // The site optimises more, which hides that a plain `inline` function has no definition to call.
    sanitized::build(build, &compiler, &["gnu11"], "-fgnu89-inline grid_kit_call.c c/channel.c -lm")
}
