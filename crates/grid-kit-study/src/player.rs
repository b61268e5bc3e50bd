//! A trace in HTML: the player's markup, and the page that holds just one.

use askama::Template;
use askama::filters::{HtmlSafe, Safe};
use grid_kit_judge::{Language, Verdict};

use crate::figure::Figure;
use crate::listing::Listing;
use crate::{Error, Trace};

#[derive(Template)]
#[template(path = "player.html")]
pub(crate) struct Player {
    name: String,
    listing: Listing,
    json: Safe<String>,
    cut_after: Option<usize>,
}

impl HtmlSafe for Player {}

impl Player {
    pub(crate) fn new(trace: &Trace) -> Result<Self, Error> {
        Ok(Self {
            name: trace.name.clone(),
            listing: Listing::new(&trace.recording.code, Language::Python),
            // Only a `<` can end a script or change how it is read, and in JSON one is always in a string.
            json: Safe(trace.json()?.replace('<', r"\u003c")),
            cut_after: trace.is_cut().then_some(trace.steps()),
        })
    }
}

#[derive(Template)]
#[template(path = "trace.html")]
struct Page<'a> {
    trace: &'a Trace,
    figures: Vec<Figure>,
    player: Player,
}

impl Page<'_> {
    fn verdict(&self) -> String {
        match self.trace.verdict() {
            Verdict::Accepted => "✓ right answer".into(),
            other => format!("✗ {}", other.to_string().replace('-', " ")),
        }
    }

    fn input(&self) -> String {
        self.trace.problem.exercise().signature.notation(&self.trace.case)
    }
}

impl Trace {
    /// A page that plays the run, and needs no other file.
    ///
    /// # Errors
    /// [`Error::Page`].
    pub fn page(&self) -> Result<String, Error> {
        let mut figures = Vec::new();
        if let Some(expected) = &self.report.expected
            && self.verdict() != Verdict::Accepted
        {
            let board;
            (figures, board) = Figure::of_input(self.problem, &self.case);
            let mut expected = Figure::of_json("Expected", expected, board);
            if let Some(got) = &self.report.got {
                let mut got = Figure::of_json("Your answer", got, board);
                got.mark_differences(&expected);
                expected.mark_differences(&got);
                figures.push(got);
            }
            figures.push(expected);
        }
        Ok(Page { trace: self, figures, player: Player::new(self)? }.render()?)
    }
}
