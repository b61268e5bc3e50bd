//! The judge with no process: a function answers the cases, a turn later each time, as a browser's worker would.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::ops::ControlFlow;
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use grid_kit_judge::{
    Built, Code, Error, Event, Options, Problem, Remains, Report, Runner, Tick, Verdict,
};
use rstest::rstest;
use serde_json::{Value, json};

use crate::signatures::{CORNER, PICK, STARTS};

/// Takes a case's arguments, and the number of cases that this run has answered.
type Function = fn(&Value, usize) -> Event;

struct Worker {
    function: Function,
    cases: VecDeque<Value>,
    answered: usize,
}

impl Runner for Worker {
    fn code(&self) -> Option<&Code> {
        None
    }

    async fn build(&mut self, _: &mut Tick<'_>) -> Result<Built, Error> {
        Ok(Built::default())
    }

    async fn start(&mut self, cases: String) -> Result<(), Error> {
        self.cases = cases.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        self.answered = 0;
        Ok(())
    }

    async fn next(&mut self, _: Duration, tick: &mut Tick<'_>) -> Result<Event, Error> {
        let mut turns = [Poll::Pending, Poll::Ready(())].into_iter();
        poll_fn(|_| turns.next().unwrap()).await;
        tick()?;
        self.answered += 1;
        Ok((self.function)(&self.cases.pop_front().unwrap(), self.answered - 1))
    }

    async fn stop(&mut self) -> Remains {
        Remains::default()
    }

    /// It stands still, so shrinking goes on until no step is left.
    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

fn judge(problem: &Problem, function: Function) -> Report {
    let (mut worker, options) =
        (Worker { function, cases: VecDeque::new(), answered: 0 }, Options::default());
    let mut judging = pin!(problem.judge(&mut worker, &options, |_| ControlFlow::Continue(())));
    loop {
        if let Poll::Ready(report) = judging.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        {
            return report.unwrap();
        }
    }
}

fn answer(value: &Value) -> Event {
    Event::Answer(value.to_string())
}

fn pick(case: &Value) -> &Value {
    if case[1] == true { &case[0][0] } else { &case[2] }
}

#[rstest]
#[case::below_zero(&PICK, |case: &Value, _| {
    answer(&pick(case).as_array().unwrap().iter().map(|it| it.as_i64().unwrap().abs()).collect())
}, "grid = [[0]], first = false, nums = [-1], k = 0")]
#[case::past_a_byte(&PICK, |case: &Value, _| {
    let fits = case[0][0].as_array().unwrap().iter().all(|it| it.as_i64() < Some(256));
    answer(if fits { pick(case) } else { &Value::Null })
}, "grid = [[256]], first = false, nums = [0], k = 0")]
#[case::with_a_word(&STARTS, |_: &Value, _| answer(&json!(false)), r#"board = [["a"]], word = "a", col = 0"#)]
#[case::permutation(&CORNER, |_: &Value, _| answer(&json!(0)), "grid = [[")]
fn a_failure_shrinks_inside_its_domain(
    #[case] exercise: &'static grid_kit_cases::Exercise,
    #[case] function: Function,
    #[case] start: &str,
) {
    let problem = Problem::new(exercise);
    let input = judge(&problem, function).input.unwrap();
    assert!(input.starts_with(start), "{input}");
    assert!(problem.read_cases(&input).unwrap().0[0].size() <= 4, "{input}");
}

#[test]
fn memory_that_adds_up_over_the_cases_is_forgiven() {
    let leaky: Function =
        |case, answered| if answered == 7 { Event::OutOfMemory } else { answer(pick(case)) };
    let report = judge(&Problem::new(&PICK), leaky);
    assert_eq!((report.verdict, report.cases), (Verdict::Accepted, 40));
}

#[rstest]
#[case(|case: &Value, _| answer(&case[0]), "The board never changes")]
#[case(|case: &Value, answered| answer(if answered == 0 { &case[0] } else { &Value::Null }), "Run alone")]
#[case(|_: &Value, _| Event::TimedOut, "a loop that never ends")]
fn hints_need_no_process(#[case] function: Function, #[case] hint: &str) {
    let report = judge(Problem::find("130").unwrap(), function);
    assert!(report.hints[0].contains(hint), "{report:?}");
}
