//! C++: the call is generated.

use itertools::Itertools;

use super::sanitized;
use crate::languages::cpp::spell;
use crate::languages::source::Source;
use crate::process::build::{Build, Launch, Stop, tool};

pub(super) fn build(build: &mut Build<'_>, source: &Source) -> Result<Launch, Stop> {
    let compiler = tool("CXX", &["c++", "g++", "clang++"])?;
    let signature = build.signature;
    let reads = signature.typed().enumerate().map(|(index, (_, of_type))| {
        format!("auto argument{index} = grid_kit::{};", spell(of_type)[1])
    });
    let arguments =
        (0..signature.parameters.len()).map(|index| format!("argument{index}")).join(", ");
    let call = format!("solution->{}({arguments})", signature.method);
    let answer = match signature.returns {
        Some(of_type) => format!("const {} answer = {call};", spell(of_type)[0]),
        None => format!("{call}; const auto& answer = argument0;"),
    };
    // As a template, the call can come before the solution, out of the reach of its macros.
    let main = format!(
        "#include \"cpp/site.hpp\"\ntemplate <class S> void grid_kit_answer() {{\n{}\n\
         const auto solution = make_unique<S>();\ngrid_kit_start();\n{answer}\n\
         grid_kit_stop();\ngrid_kit::write(answer);\n}}\n#include \"solution.cpp\"\n\
         signed main() {{ return grid_kit::serve(grid_kit_answer<{}>); }}\n",
        reads.format("\n"),
        build.owner(source, "::")
    );
    let site = include_str!("../../../harness/cpp/site.hpp");
    build.write(&[
        ("cpp/site.hpp", site),
        ("grid_kit_call.cpp", &main),
        ("solution.cpp", &source.text),
    ])?;
    sanitized::build(build, &compiler, &["c++2b", "c++2a"], "-x c++ grid_kit_call.cpp c/channel.c")
}
