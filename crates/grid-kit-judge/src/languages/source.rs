//! A solution's text, and taking out what surrounds it in a repository. What goes is overwritten
//! with spaces, so every line and column keeps its number.

use std::ops::Range;

use itertools::Itertools;
use regex_lite::Regex;

/// The comments between which editor plug-ins keep what they submit.
const START_MARKER: &str = "@lc code=(start|begin)|@leet start|leetcode submit region begin";
const END_MARKER: &str = "@lc code=end|@leet end|leetcode submit region end";
/// An import that is whole on its line. People keep these above the markers, for their editors.
const IMPORT: &str = r"^(import\s|from\s+\S+\s+import\s|use\s|#include\s*<)[^(]*[^\s(,{\\]\s*$";

#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) text: String,
    /// `text` with its comments and the insides of its strings blanked. Patterns are matched on this.
    pub(crate) code: String,
    /// What the site calls, as this language spells it.
    pub(crate) method: String,
    /// The code of the `main` and the tests that were taken out.
    scaffolding: String,
    /// Choices that the user should hear of.
    pub(crate) notes: Vec<String>,
}

pub(crate) fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

impl Source {
    /// `literals` matches the language's comments and strings.
    pub(crate) fn new(file: &str, literals: &str, method: String) -> Self {
        let text = submitted_part(file);
        let code = regex(literals).replace_all(&text, |found: &regex_lite::Captures<'_>| {
            let literal = &found[0];
            match literal.strip_prefix(['"', '\'']).zip(literal.strip_suffix(['"', '\''])) {
                Some((rest, _)) => format!("\"{}\"", spaces(&rest[..rest.len() - 1])),
                None => spaces(literal),
            }
        });
        Self {
            code: code.into_owned(),
            text,
            method,
            scaffolding: String::new(),
            notes: Vec::new(),
        }
    }

    pub(crate) fn has(&self, pattern: &str) -> bool {
        regex(pattern).is_match(&self.code)
    }

    /// In `pattern`, `^` and `$` are the ends of a line.
    pub(crate) fn find(&self, pattern: &str) -> Vec<Range<usize>> {
        regex(&format!("(?m){pattern}")).find_iter(&self.code).map(|found| found.range()).collect()
    }

    /// The matches that are inside no braces.
    pub(crate) fn find_outermost(&self, pattern: &str) -> Vec<Range<usize>> {
        let found = self.find(pattern).into_iter();
        found.filter(|range| self.braces_around(range.start).is_empty()).collect()
    }

    pub(crate) fn replace(&mut self, range: Range<usize>, with: &str) {
        self.text.replace_range(range.clone(), with);
        self.code.replace_range(range, with);
    }

    pub(crate) fn blank(&mut self, range: Range<usize>) {
        self.replace(range.clone(), &spaces(&self.code[range]));
    }

    /// Blanks each match whose text `goes`.
    pub(crate) fn blank_where(&mut self, pattern: &str, goes: impl Fn(&str) -> bool) {
        for range in self.find(pattern) {
            if goes(&self.text[range.clone()]) {
                self.blank(range);
            }
        }
    }

    /// Blanks each function or block whose heading matches, up to and with its opening brace.
    pub(crate) fn drop_scaffolding(&mut self, heading: &str) {
        for range in self.find(heading).into_iter().rev() {
            if let Some(end) = self.end_of_block(range.end - 1) {
                self.scaffolding.push_str(&self.code[range.start..end]);
                self.blank(range.start..end);
            }
        }
    }

    /// The source without the functions that only its scaffolding called, if there are any. They
    /// often need a library of their author's.
    pub(crate) fn without_test_helpers(&self) -> Option<Self> {
        let mut source = self.clone();
        let function = regex(r"(?m)^[^;{}()=\n]*?\b(\w+)\s*\([^;{}]*\)[^;{}=]*\{");
        loop {
            let unused = function.captures_iter(&source.code).find_map(|found| {
                let (name, heading) = (&found[1], found.get(0)?.range());
                let whole = heading.start..source.end_of_block(heading.end - 1)?;
                let mentions = |code: &str| words(code).any(|word| word == name);
                let is_unused = !mentions(&source.code[..whole.start])
                    && !mentions(&source.code[whole.end..])
                    && !["if", "for", "while", "switch", "catch", &self.method].contains(&name);
                (is_unused && mentions(&source.scaffolding)).then_some(whole)
            });
            let Some(whole) = unused else { return (source.code != self.code).then_some(source) };
            source.scaffolding.push_str(&source.code[whole.clone()]);
            source.blank(whole);
        }
    }

    /// Notes often hold one `class Solution` for each approach. As in Python, the last one counts.
    pub(crate) fn keep_last_of_each_class(&mut self) {
        let headings = self.find_outermost(r"\b(?:class|struct)\s+\w+\s*\{");
        let name_of = |heading: &Range<usize>| words(&self.code[heading.clone()]).nth(1);
        let named = headings.into_iter().filter_map(|it| Some((name_of(&it)?.to_owned(), it)));
        for (name, mut headings) in
            named.into_group_map().into_iter().sorted_by_key(|it| it.1[0].start)
        {
            if headings.len() > 1 {
                let count = headings.len();
                self.notes.push(format!(
                    "the file has {count} classes named {name}; the last was checked"
                ));
            }
            headings.pop();
            for heading in headings {
                let end = self.end_of_block(heading.end - 1).unwrap_or(heading.start);
                self.blank(heading.start..end);
            }
        }
    }

    /// The class that defines the method, after the classes and namespaces around it. A `Solution` is
    /// preferred, and then the outermost.
    pub(crate) fn owner(&self) -> Vec<String> {
        let scope = regex(r"\b(?:class|struct|namespace)\s+([\w$:]*\w)[^;{}()]*$");
        let path = |definition: Range<usize>| -> Option<Vec<String>> {
            let name = |open: usize| Some(scope.captures(&self.code[..open])?[1].to_owned());
            self.braces_around(definition.start).into_iter().map(name).collect()
        };
        let method = &self.method;
        let definitions = self.find(&format!(r"\b{method}\s*\([^;{{}}]*\)[^;{{}}]*\{{"));
        let paths = definitions.into_iter().filter_map(path).filter(|path| !path.is_empty());
        paths
            .min_by_key(|path| (path.last().is_some_and(|class| class != "Solution"), path.len()))
            .unwrap_or_else(|| vec!["Solution".into()])
    }

    /// Where each block that holds `place` opens, from the outermost.
    pub(crate) fn braces_around(&self, place: usize) -> Vec<usize> {
        let mut open = Vec::new();
        for (at, brace) in self.code[..place].match_indices(['{', '}']) {
            if brace == "{" {
                open.push(at);
            } else {
                open.pop();
            }
        }
        open
    }

    /// Just past the brace that closes the one at `open`.
    pub(crate) fn end_of_block(&self, open: usize) -> Option<usize> {
        let mut depth = 0;
        self.code[open..].match_indices(['{', '}']).find_map(|(at, brace)| {
            depth += if brace == "{" { 1 } else { -1 };
            (depth == 0).then_some(open + at + 1)
        })
    }
}

pub(crate) fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// What a plug-in's markers enclose and the imports, or all of a file that has none. This also undoes what copying
/// from a web page does.
fn submitted_part(file: &str) -> String {
    let [start, end, import] = [START_MARKER, END_MARKER, IMPORT].map(regex);
    let mut is_inside = !start.is_match(file);
    let has_markers = !is_inside;
    let mut text = String::new();
    for line in file.lines() {
        if has_markers && (start.is_match(line) || end.is_match(line)) {
            is_inside = start.is_match(line);
        } else if is_inside && !line.starts_with("```") || import.is_match(line) {
            text.push_str(&line.replace('\u{a0}', " "));
        }
        text.push('\n');
    }
    text
}

/// As many bytes as `text`, with its line ends.
fn spaces(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}
