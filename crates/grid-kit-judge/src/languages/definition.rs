//! What the judge knows of a language, short of building it.

use grid_kit_cases::Signature;

use super::source::Source;

/// The stem of the generated file that calls a solution. An error there means a wrong signature.
pub(crate) const CALL_FILE: &str = "grid_kit_call";

pub(crate) struct Definition {
    pub(crate) name: &'static str,
    /// The solution is written to `solution.` and the first of these.
    pub(crate) extensions: &'static [&'static str],
    /// What starts a comment.
    pub(crate) comment: &'static str,
    /// A pattern for its comments and strings.
    pub(crate) literals: &'static str,
    /// The time for a small case.
    pub(crate) seconds: u64,
    /// The method's name.
    pub(crate) method: fn(&Signature) -> String,
    pub(crate) stub: fn(&Signature) -> String,
    /// Takes out what a repository has around a solution, and the site has not.
    pub(crate) prepare: fn(&mut Source),
    /// Patterns for the start of a crash's report, where the harness cannot write one. Their groups hold
    /// the cause.
    pub(crate) crashes: &'static [&'static str],
    /// Only the first that fits is told.
    pub(crate) slips: &'static [Slip],
    pub(crate) lacks: &'static [Lack],
}

/// A common mistake, recognised by patterns in the failure and in the code.
pub(crate) struct Slip {
    /// A pattern for the compiler's errors, the reason for a crash, or the wrong answer.
    pub(crate) symptom: &'static str,
    /// A pattern for the code. An empty one fits any.
    pub(crate) code: &'static str,
    /// Whether it fits only a crash that none of the user's lines led to.
    pub(crate) is_outside_own_lines: bool,
    pub(crate) hint: &'static str,
}

impl Slip {
    pub(super) const ANY: Self =
        Self { symptom: "", code: "", is_outside_own_lines: false, hint: "" };
}

/// Something that the site has and this machine may not. A solution that needs it gets no verdict.
pub(crate) struct Lack {
    /// A pattern for the message.
    pub(crate) symptom: &'static str,
    pub(crate) what: &'static str,
    pub(crate) remedy: &'static str,
}

/// macOS and Windows come with a `cc`, `javac` or `python` that only offers to install the real one. Its message
/// must not be taken for a compile error.
pub(crate) const PLACEHOLDER_TOOLS: &[Lack] = &[
    Lack {
        symptom: "^(xcode-select: note|xcrun: error: invalid active developer path)",
        what: "Apple's command line tools",
        remedy: "run `xcode-select --install`",
    },
    Lack {
        symptom: "^The operation .* Unable to locate a Java Runtime",
        what: "Java",
        remedy: "install a JDK",
    },
    Lack {
        symptom: "^Python was not found",
        what: "Python",
        remedy: "install Python 3.9 or later",
    },
];

impl Definition {
    /// What most languages share. In `literals`, single quotes may hold only one character, since `'` also
    /// separates digits in C++.
    pub(super) const USUAL: Self = Self {
        name: "",
        extensions: &[],
        comment: "//",
        literals: r#"//.*|/\*[\s\S]*?\*/|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]*|[^'\\\n])'|`[^`]*`"#,
        seconds: 2,
        method: |signature| signature.method.into(),
        stub: |_| String::new(),
        prepare: |_| (),
        crashes: &[],
        slips: &[],
        lacks: &[],
    };
}
