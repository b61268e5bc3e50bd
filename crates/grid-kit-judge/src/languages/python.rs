//! Python. It has no `prepare`: its loader takes out the tests, since Python can parse itself.

use super::definition::{Definition, Lack, Slip};
use grid_kit_cases::{Signature, Type};

pub(super) static PYTHON: Definition = Definition {
    name: "python",
    extensions: &["py", "py3", "python3"],
    comment: "#",
    literals: r#"#.*|"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
    seconds: 5,
    stub,
    // Recursion through C can fill the stack before it reaches the limit.
    crashes: &[
        "Fatal Python error: (Segmentation fault|Bus error)",
        "Windows fatal exception: (stack overflow)",
    ],
    slips: &[
        Slip {
            symptom: r"call to 'print'|name '(xrange|unicode|unichr|long|raw_input|basestring|cmp)' is not|attribute '(iter(items|keys|values)|has_key|maxint|izip|letters|lowercase)'|'(dict_\w+|map|filter|zip|range)' (object (has no attr|is not subs|does not support)|has no len)",
            hint: "This looks like Python 2, and it is run as Python 3. There xrange is range, print is a function, \
                and // divides whole numbers.",
            ..Slip::ANY
        },
        Slip {
            symptom: r"not float|'float' object|KeyError: \d+\.\d|^[\[\]\d,]*\d\.\d",
            code: "[^/]/[^/]",
            hint: "In Python 3, / gives a float. Use // to round down, as / did in Python 2.",
            ..Slip::ANY
        },
        Slip {
            symptom: "^RecursionError",
            code: r"setrecursionlimit\(\s*(\d{1,5}|10\s*\*\*\s*[1-4])\s*\)",
            hint: "Your own recursion limit is too low. The site sets one of 550,000, so remove the call.",
            ..Slip::ANY
        },
        Slip {
            symptom: "^(Segmentation fault|Bus error|stack overflow)",
            hint: "The recursion overflowed the stack. Check its base case, and that nothing is visited twice.",
            ..Slip::ANY
        },
        Slip {
            symptom: "^EOFError",
            hint: "There is nothing to read. The input comes in the method's arguments.",
            ..Slip::ANY
        },
    ],
    lacks: &[Lack {
        symptom: "No module named 'sortedcontainers'|name 'Sorted(List|Set|Dict)' is not defined",
        what: "sortedcontainers",
        remedy: "run `pip install sortedcontainers`",
    }],
    ..Definition::USUAL
};

fn spell(of_type: Type) -> &'static str {
    match of_type {
        Type::Bool => "bool",
        Type::Int => "int",
        Type::Ints => "List[int]",
        Type::String => "str",
        Type::Strings => "List[str]",
        Type::IntGrid => "List[List[int]]",
        Type::CharGrid => "List[List[str]]",
    }
}

fn stub(signature: &Signature) -> String {
    format!(
        "class Solution:\n    def {}(self, {}) -> {}:\n        raise NotImplementedError\n",
        signature.method,
        signature.list(|name, of_type| format!("{name}: {}", spell(of_type))),
        signature.returns.map_or("None", spell)
    )
}
