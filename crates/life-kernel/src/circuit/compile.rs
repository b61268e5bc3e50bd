//! Writing a rule's program, from its table of 512 *cases*.
//!
//! ```text
//! program(cases):
//!     if one value of some signal settles the answer, as "fours" does in Life:
//!         program(the other cases), then one gate with that signal
//!     if that is so once the answer is flipped wherever some signal is set:
//!         program(the cases, flipped), then XOR with that signal
//!     otherwise split the cases by a signal:
//!         program(one half), program(the other half), then three gates to choose between them
//! ```
//!
//! Each choice is greedy. They give Life 4 steps, a rule by counts about 10, and a random table about 300.
//!
//! A split leaves at least two cases in each half, and any other gate settles a case or comes with one that does,
//! so there are fewer than 1024 steps. The larger half comes first, so at most 8 results wait on the stack.

use std::array;

use arrayvec::ArrayVec;

use super::window::{self, ALL, FEW, Window};
use super::{Circuit, Gate, MOST_STEPS, Signal, Step};
use crate::lanes::Portable;
use crate::rule::Rule;

/// A set of the ways in which nine cells can be alive or dead, a bit for each.
type Set = [u64; 8];

/// Some cases: those in which the cell is dead next, and those in which it is alive.
#[derive(Clone, Copy)]
struct Cases([Set; 2]);

/// Whether a signal has a value.
#[derive(Clone, Copy)]
struct Test {
    signal: Signal,
    value: bool,
    passed_by: Set,
}

impl Test {
    fn opposite(&self) -> Self {
        Self { value: !self.value, passed_by: self.passed_by.map(|word| !word), ..*self }
    }
}

impl Cases {
    fn passing(self, test: &Test) -> Self {
        Self(self.0.map(|set| array::from_fn(|word| set[word] & test.passed_by[word])))
    }

    fn flipped(self, test: &Test) -> Self {
        let (kept, moved) = (self.passing(&test.opposite()).0, self.passing(test).0);
        Self(
            [0, 1]
                .map(|answer| array::from_fn(|word| kept[answer][word] | moved[1 - answer][word])),
        )
    }

    fn with_answer(self, answer: bool) -> u32 {
        self.0[usize::from(answer)].iter().map(|word| word.count_ones()).sum()
    }

    fn len(self) -> u32 {
        self.with_answer(false) + self.with_answer(true)
    }

    /// The answer that all the cases share, if there are some and they do.
    fn answer(self) -> Option<bool> {
        let [dies, lives] = self.0.map(|set| set.iter().any(|&word| word != 0));
        (dies != lives).then_some(lives)
    }
}

impl Circuit {
    pub(crate) fn new(rule: &Rule) -> Self {
        let circuit = Self::reading::<FEW>(rule).or_else(|| Self::reading::<ALL>(rule));
        circuit.expect("any two cases differ in some cell")
    }

    /// `None` if the first `WIDTH` signals of each row are not enough.
    fn reading<const WIDTH: usize>(rule: &Rule) -> Option<Self> {
        let (tests, mut program) = (tests::<WIDTH>(rule.neighbours), Program(ArrayVec::new()));
        let cases = Cases([rule.table.map(|word| !word), rule.table]);
        let is_inverted = if let Some(lives) = cases.answer() {
            // `a & !a`.
            program.0.extend([(Gate::Load, 0), (Gate::AndNot, 0)]);
            lives
        } else {
            program.write(&tests, cases)?
        };
        let [(Gate::Load, first), ref rest @ ..] = program.0[..] else {
            unreachable!("a program starts with a load")
        };
        let (mut steps, length) = ([(Gate::Load, 0); MOST_STEPS], rest.len());
        steps[..length].copy_from_slice(rest);
        Some(Self { neighbours: rule.neighbours, width: WIDTH, first, steps, length, is_inverted })
    }
}

/// Finds what each signal says by filling a window with all the cases, one in each bit. Of two tests that are as
/// good the later is chosen, so the count comes last.
fn tests<const WIDTH: usize>(neighbours: u16) -> Vec<Test> {
    let mut sets = vec![[0; 8]; 3 * WIDTH];
    for word in 0..8_usize {
        // The cases of this word whose number has a bit set. The first of nine cells is the highest bit.
        let with_bit = |bit: usize| match bit {
            ..6 => !(u64::MAX / ((1 << (1 << bit)) + 1)),
            _ => u64::from(word >> (bit - 6) & 1 == 1).wrapping_neg(),
        };
        let (mut window, row) =
            (Window::<_, WIDTH>::new(), |y| array::from_fn(|x| with_bit(8 - 3 * y - x)));
        window::fill(Portable, &mut window, neighbours, 1, row);
        for (set, &cases) in sets.iter_mut().zip(window.as_flattened()) {
            set[word] = cases;
        }
    }
    // The upper two rows have no count here.
    let signals = (0..).zip(sets).filter(|(_, set)| *set != [0; 8]);
    let mut tests: Vec<_> = signals
        .map(|(signal, passed_by)| Test { signal, value: true, passed_by })
        .flat_map(|test| [test.opposite(), test])
        .collect();
    tests.sort_by_key(|test| WIDTH - usize::from(test.signal) % WIDTH);
    tests
}

struct Program(ArrayVec<Step, MOST_STEPS>);

impl Program {
    /// Writes the steps for cases of both answers, and says whether their result is inverted.
    fn write(&mut self, tests: &[Test], cases: Cases) -> Option<bool> {
        if let Some((_, test, answer)) = best_shortcut(tests, cases) {
            let rest = cases.passing(&test.opposite());
            if rest.answer().is_some() {
                self.0.push((Gate::Load, test.signal));
                return Some(test.value != answer);
            }
            let is_inverted = self.write(tests, rest)?;
            return Some(self.settle(test, answer, is_inverted));
        }
        if let Some(test) = best_flip(tests, cases) {
            let is_inverted = self.write(tests, cases.flipped(test))?;
            self.0.push((Gate::Xor, test.signal));
            return Some(is_inverted);
        }
        let mut half = |test: &Test| {
            let is_inverted = self.write(tests, cases.passing(test))?;
            Some(self.settle(&test.opposite(), false, is_inverted))
        };
        let larger = best_split(tests, cases)?;
        let (first, second) = (half(larger)?, half(&larger.opposite())?);
        // Either half's result, or its inverse, may be at hand. The first is `b`, and the second `a`.
        let (gate, is_inverted) = match (first, second) {
            (false, false) => (Gate::PopOr, false),
            (false, true) => (Gate::PopAndNot, true),
            (true, true) => (Gate::PopAnd, true),
            (true, false) => (Gate::PopNotAnd, true),
        };
        self.0.push((gate, 0));
        Some(is_inverted)
    }

    /// Writes the gate that gives `answer` wherever `test` passes, and says whether the result is now inverted.
    fn settle(&mut self, test: &Test, answer: bool, is_inverted: bool) -> bool {
        let gate = match (test.value, answer != is_inverted) {
            (true, true) => Gate::Or,
            (true, false) => Gate::AndNot,
            (false, false) => Gate::And,
            // `a | !b` would take two instructions, and its inverse takes one.
            (false, true) => Gate::NotAnd,
        };
        self.0.push((gate, test.signal));
        is_inverted != (gate == Gate::NotAnd)
    }
}

/// The test that settles the largest share of one answer's cases, with that share and the answer.
fn best_shortcut(tests: &[Test], cases: Cases) -> Option<(u32, &Test, bool)> {
    let totals = [false, true].map(|answer| cases.with_answer(answer));
    let shortcut = |test| {
        let passing = cases.passing(test);
        let answer = passing.answer()?;
        Some(((passing.with_answer(answer) << 16) / totals[usize::from(answer)], test, answer))
    };
    tests.iter().filter_map(shortcut).max_by_key(|&(share, ..)| share)
}

/// The signal whose flip leaves the best shortcut, if any leaves one.
fn best_flip(tests: &[Test], cases: Cases) -> Option<&Test> {
    let flip = |test| Some((best_shortcut(tests, cases.flipped(test))?.0, test));
    let flips = tests.iter().filter(|test| test.value).filter_map(flip);
    flips.max_by_key(|&(share, _)| share).map(|(_, test)| test)
}

/// Of the tests that most cases pass but not all, the one whose two halves have the best shortcuts.
fn best_split(tests: &[Test], cases: Cases) -> Option<&Test> {
    let most = cases.len().div_ceil(2)..cases.len();
    let share = |test: &Test| best_shortcut(tests, cases.passing(test)).map_or(0, |best| best.0);
    let splits = tests.iter().filter(|test| most.contains(&cases.passing(test).len()));
    splits.max_by_key(|test| share(test) + share(&test.opposite()))
}

#[cfg(test)]
#[rstest::rstest]
#[case("B3/S23", FEW, 4)]
#[case("B36/S23", FEW, 4)]
#[case("B3678/S34678", FEW, 7)]
#[case("B2/S34H", FEW, 9)]
#[case("B2n3/S23-q", ALL, 15)]
#[case("B2-a/S12", ALL, 18)]
fn common_rules_have_short_programs(#[case] rule: Rule, #[case] width: usize, #[case] most: usize) {
    let circuit = Circuit::new(&rule);
    assert_eq!(circuit.width, width);
    assert!(circuit.length < most, "{} steps", circuit.length + 1);
}
