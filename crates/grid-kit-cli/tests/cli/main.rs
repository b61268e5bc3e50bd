//! The binary, end to end. Each module tries one verb or one promise.

mod forms;
mod inputs;
mod learning;
mod life;
mod limits;
mod masks;
mod measure;
mod pictures;
mod readings;
mod shapes;
mod solve;
mod stacks;
mod stored_patterns;
mod study;
mod version_1;
mod version_2_grids;
mod version_3_objects;
mod words;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// What a run of the binary gave.
#[derive(Debug)]
struct Outcome {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Outcome {
    /// The stdout of a run that must have succeeded.
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{self:?}");
        self.stdout
    }

    #[track_caller]
    fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    #[track_caller]
    fn fails(self, code: i32, message: &str) {
        assert_eq!(self.code, Some(code), "{self:?}");
        assert!(self.stderr.contains(message), "expected {message:?} in {:?}", self.stderr);
    }
}

const BINARY: &str = env!("CARGO_BIN_EXE_grid-kit");

fn run(args: &[&str], stdin: impl AsRef<[u8]>) -> Outcome {
    run_in(Path::new("."), args, stdin)
}

fn run_in(folder: &Path, args: &[&str], stdin: impl AsRef<[u8]>) -> Outcome {
    finish(Command::new(BINARY).current_dir(folder).args(args), stdin.as_ref())
}

fn finish(command: &mut Command, stdin: &[u8]) -> Outcome {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A refusal may come before the input has been read, so the write may fail.
        scope.spawn(move || pipe.write_all(stdin));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// `text` as Notepad saves "Unicode".
fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
