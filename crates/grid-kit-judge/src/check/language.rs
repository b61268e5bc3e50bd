//! How each language spells a problem's signature: in a starting file, and in the call that wraps a solution.

use itertools::Itertools;

use crate::Problem;
use crate::signature::{Domain, Signature, Type};

/// A language in which a solution can be checked as it is typed into the site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// `class Solution`, with no includes. It is built by `$CXX`, or else `c++`, `g++` or `clang++`.
    Cpp,
    /// `class Solution`, with no imports. It is run by `$PYTHON`, or else `python3` or `python`.
    Python,
    /// `impl Solution`. It is built by `$RUSTC`, or else `rustc`.
    Rust,
}

impl Language {
    /// The language of `cpp`, `cc`, `cxx`, `c++`, `h`, `hpp`, `py` or `rs`, in any letter case.
    #[must_use]
    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "cpp" | "cc" | "cxx" | "c++" | "h" | "hpp" => Some(Self::Cpp),
            "py" => Some(Self::Python),
            "rs" => Some(Self::Rust),
            _ => None,
        }
    }

    fn spell(self, of_type: Type) -> &'static str {
        let [cpp, python, rust] = match of_type {
            Type::Int => ["int", "int", "i32"],
            Type::String => ["string", "str", "String"],
            Type::Strings => ["vector<string>", "List[str]", "Vec<String>"],
            Type::IntGrid => ["vector<vector<int>>", "List[List[int]]", "Vec<Vec<i32>>"],
            Type::CharGrid => ["vector<vector<char>>", "List[List[str]]", "Vec<Vec<char>>"],
        };
        match self {
            Self::Cpp => cpp,
            Self::Python => python,
            Self::Rust => rust,
        }
    }
}

impl Problem {
    /// A file to start from, with the method that the site asks for. It builds, and fails the first case.
    #[must_use]
    pub fn stub(&self, language: Language) -> String {
        let Signature { method, parameters, returns } = self.signature;
        let parameter = |(index, &(name, domain)): (usize, &(&str, Domain))| {
            let spelled = language.spell(domain.of_type());
            match language {
                Language::Cpp if spelled.starts_with("vector") => format!("{spelled}& {name}"),
                Language::Cpp => format!("{spelled} {name}"),
                Language::Python => format!("{name}: {spelled}"),
                Language::Rust if index == 0 && returns.is_none() => {
                    format!("{}: &mut {spelled}", snake_case(name))
                }
                Language::Rust => format!("{}: {spelled}", snake_case(name)),
            }
        };
        let parameters = parameters.iter().enumerate().map(parameter).join(", ");
        let returns = returns.map(|of_type| language.spell(of_type));
        let heading = format!("{}. {}", self.number, self.title);
        match language {
            Language::Cpp => format!(
                "// {heading}\nclass Solution {{\npublic:\n    {} {method}({parameters}) {{\n        \
                 throw logic_error(\"not written yet\");\n    }}\n}};\n",
                returns.unwrap_or("void")
            ),
            Language::Python => format!(
                "# {heading}\nclass Solution:\n    def {method}(self, {parameters}) -> {}:\n        \
                 raise NotImplementedError\n",
                returns.unwrap_or("None")
            ),
            Language::Rust => format!(
                "// {heading}\nimpl Solution {{\n    pub fn {}({parameters}){} {{\n        todo!()\n    }}\n}}\n",
                snake_case(method),
                returns.map(|spelled| format!(" -> {spelled}")).unwrap_or_default()
            ),
        }
    }
}

impl Signature {
    /// The file that includes a C++ solution and calls it. The call is written as a template before the
    /// solution, out of the reach of its macros. A `main` of the solution's own is renamed.
    pub(super) fn cpp_main(&self) -> String {
        let names = (0..self.parameters.len()).map(|index| format!("argument{index}"));
        let reads = names.clone().zip(self.parameters).map(|(name, (_, domain))| {
            format!(
                "{} {name}; grid_kit_wrapper::read(at, {name});",
                Language::Cpp.spell(domain.of_type())
            )
        });
        let call = format!("make_unique<S>()->{}({})", self.method, names.format(", "));
        let answer = match self.returns {
            Some(of_type) => format!("const {} answer = {call};", Language::Cpp.spell(of_type)),
            None => format!("{call}; const auto& answer = argument0;"),
        };
        format!(
            "#include \"wrapper.hpp\"\nusing namespace std;\n\
             template <class S> string grid_kit_answer(const char* at) {{\n{}\n{answer}\n\
             return grid_kit_wrapper::json(answer);\n}}\n\
             #define main main_of_the_solution\n#include \"solution.cpp\"\n#undef main\n\
             signed main(signed count, char**) {{ return count > 1 ? 0 : grid_kit_wrapper::serve(grid_kit_answer<Solution>); }}\n",
            reads.format("\n")
        )
    }

    /// What is appended to a Rust solution. Names from a glob give way to the solution's own.
    pub(super) fn rust_call(&self) -> String {
        let read = "crate::wrapper::Json::read(text).0";
        let method = snake_case(self.method);
        let spell = |of_type| Language::Rust.spell(of_type);
        let others = self.parameters[1..].iter().map(|_| format!(", {read}")).join("");
        let first = spell(self.parameters[0].1.of_type());
        let answer = match self.returns {
            Some(of_type) => {
                format!("let answer: {} = Solution::{method}(first{others});", spell(of_type))
            }
            None => format!("let mut answer = first; Solution::{method}(&mut answer{others});"),
        };
        format!(
            "\n\nuse crate::prelude::*;\npub fn grid_kit_answer(text: &mut std::str::Chars) -> String {{\n\
             let first: {first} = {read};\n{answer}\ncrate::wrapper::Json::json(&answer)\n}}\n"
        )
    }
}

/// `spiralMatrixIII` is `spiral_matrix_iii`.
fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for (before, c) in std::iter::once('A').chain(name.chars()).tuple_windows() {
        snake.extend((before.is_lowercase() && c.is_uppercase()).then_some('_'));
        snake.push(c.to_ascii_lowercase());
    }
    snake
}
