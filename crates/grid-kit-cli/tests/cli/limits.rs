//! The promises of every verb: prompt refusals, whole output files, and a safe terminal.

use itertools::Itertools;
use rstest::rstest;

use crate::run;

#[rstest]
#[case::map(&["regions", "-"], "type octile\nheight 99999999\nwidth 99999999\nmap\n.")]
#[case::pbm(&["fill", "-"], "P4\n1000000 1000000\n")]
#[case::thin(&["cuts", "-"], "P4\n1 1000000000\n")]
#[case::deep_colour(&["cuts", "-"], "P6\n30000 30000\n65535\n")]
#[case::spiral(&["solve", "885"], "1000000000, 1000000000, 0, 0")]
fn a_huge_claim_is_refused(#[case] args: &[&str], #[case] input: &str) {
    run(args, input).fails(1, "limit");
}

#[rstest]
fn deep_nesting_is_refused(#[values("289", "959", "2053")] problem: &str) {
    run(&["solve", problem], "[".repeat(1_000_000)).fails(1, "line 1, column");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let titled = run(&["regions", "-"], "title\u{1b}[2J\u{9b}\u{202e}\n0,1\n");
    let refused = run(&["words"], "\u{1b}[2J");
    let missing = run(&["keypad", "\u{1b}[2J"], "");
    let pattern = run(&["life", "-", "-o", "-"], "#C \u{1b}[2J\nx = 1, y = 1\no!");
    for text in [pattern.stdout, titled.stdout, refused.stderr, missing.stderr] {
        assert!(
            text.contains(r"\u{1b}") && text.is_ascii() && !text.contains('\u{1b}'),
            "{text:?}"
        );
    }
}

#[test]
fn every_verb_has_an_example_and_a_completion() {
    let (help, script) = (run(&["--help"], "").ok(), run(&["completions", "fish"], "").ok());
    let commands = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let verbs = commands.map_while(|line| line.split_whitespace().next());
    let verbs = verbs.filter(|&verb| verb != "help").collect_vec();
    assert!(verbs.len() >= 9, "{help}");
    for verb in verbs {
        assert!(
            run(&[verb, "--help"], "").ok().contains(&format!("\n  grid-kit {verb}")),
            "{verb}"
        );
        assert!(script.contains(&format!("-a \"{verb}\"")), "{verb}");
    }
}

#[cfg(unix)]
mod unix {
    use std::fs;
    use std::io::Read;
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::os::unix::process::CommandExt;
    use std::path::Path;
    use std::process::{Command, ExitStatus, Stdio};

    use rstest::rstest;

    use crate::{BINARY, Outcome, finish, run_in};

    fn run_limited(folder: &Path, limit: &str, args: &str, stdin: &[u8]) -> Outcome {
        let script = format!("ulimit {limit}; exec \"$0\" {args}");
        finish(Command::new("sh").current_dir(folder).args(["-c", &script, BINARY]), stdin)
    }

    fn white_pbm(side: usize) -> Vec<u8> {
        [format!("P4\n{side} {side}\n").into_bytes(), vec![0; side * side / 8]].concat()
    }

    fn assert_untouched(folder: &Path, name: &str) {
        assert_eq!(fs::read_to_string(folder.join(name)).unwrap(), "old");
        assert_eq!(fs::read_dir(folder).unwrap().count(), 1, "something was left behind");
    }

    #[test]
    fn a_failed_read_or_write_leaves_the_old_file() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.txt"), "old").unwrap();
        run_in(folder.path(), &["fill", "-", "-o", "a.txt"], "01\n1").fails(1, "line 2");
        run_limited(folder.path(), "-f 1", "fill - -o a.txt", &white_pbm(512))
            .fails(1, "cannot write a.txt");
        assert_untouched(folder.path(), "a.txt");
    }

    /// Sends `signal` to a `fill` while it writes, after the shell has run `first`.
    fn interrupt(first: &str, signal: &str, folder: &Path) -> ExitStatus {
        let input = tempfile::NamedTempFile::new().unwrap();
        fs::write(&input, white_pbm(4096)).unwrap();
        fs::write(folder.join("a.csv"), "old").unwrap();
        // The shell itself waits for the temporary file, so that the signal follows it at once.
        let watch = format!(
            "while kill -0 $$; do set -- .grid-kit-*; [ -s \"$1\" ] && kill -{signal} $$ && break; done"
        );
        let script = format!(
            "ulimit -c 0; {first}; ({watch}) 2>/dev/null & exec \"$0\" fill \"$1\" -o a.csv"
        );
        let mut shell = Command::new("sh");
        #[expect(unsafe_code, reason = "under `nohup`, a shell cannot stop ignoring a hang-up")]
        // SAFETY: `signal` is async-signal-safe.
        unsafe {
            shell.pre_exec(|| {
                libc::signal(libc::SIGHUP, libc::SIG_DFL);
                Ok(())
            });
        }
        shell.current_dir(folder).args(["-c", &script, BINARY]).arg(input.path());
        shell.stdout(Stdio::null()).status().unwrap()
    }

    #[rstest]
    fn a_signal_leaves_the_old_file_and_is_no_exit_code(
        #[values("TERM", "HUP", "ABRT")] signal: &str,
    ) {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(interrupt("true", signal, folder.path()).code(), None);
        assert_untouched(folder.path(), "a.csv");
    }

    #[test]
    fn an_ignored_signal_stays_ignored() {
        let folder = tempfile::tempdir().unwrap();
        assert!(interrupt("trap '' INT", "INT", folder.path()).success());
        assert_eq!(folder.path().join("a.csv").metadata().unwrap().len(), 2 * 4096 * 4096);
    }

    #[rstest]
    fn an_output_is_refused_before_the_input_is_read(
        #[values("regions", "fill", "life")] verb: &str,
    ) {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("folder.png")).unwrap();
        fs::write(folder.path().join("locked.png"), "old").unwrap();
        fs::set_permissions(folder.path().join("locked.png"), PermissionsExt::from_mode(0o444))
            .unwrap();
        symlink("loop.png", folder.path().join("loop.png")).unwrap();
        for output in ["missing/a.png", "folder.png", "locked.png", "loop.png"] {
            run_in(folder.path(), &[verb, "missing.txt", "-o", output], "")
                .fails(1, &format!("cannot write {output}"));
        }
    }

    #[test]
    fn a_dangling_link_is_followed() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("links")).unwrap();
        symlink("../a.txt", folder.path().join("links/b.txt")).unwrap();
        run_in(folder.path(), &["fill", "-", "-o", "links/b.txt"], "01").ok();
        assert_eq!(fs::read_to_string(folder.path().join("a.txt")).unwrap(), "01");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn running_out_of_memory_is_an_error_and_no_crash() {
        let args = "solve 885 '30000 30000 0 0' --compare";
        run_limited(Path::new("."), "-v 1000000", args, b"").fails(1, "memory");
        let cuts = run_limited(Path::new("."), "-v 250000", "cuts -", &white_pbm(8192));
        cuts.fails(1, "stdin: a search of 8192 x 8192 needs 256 MiB");
    }

    #[test]
    fn a_replaced_file_keeps_its_link_and_its_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.txt");
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
        symlink("a.txt", folder.path().join("link.txt")).unwrap();
        run_in(folder.path(), &["fill", "-", "-o", "link.txt"], "01").ok();
        assert_eq!(fs::read_to_string(&file).unwrap(), "01");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[rstest]
    #[case(&["solve", "885", "3000 3000 0 0"])]
    #[case(&["completions", "zsh"])]
    fn a_closed_pipe_ends_the_run_quietly(#[case] args: &[&str]) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child =
            Command::new(BINARY).args(args).stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
        let mut complaint = String::new();
        child.stderr.take().unwrap().read_to_string(&mut complaint).unwrap();
        assert_eq!((child.wait().unwrap().code(), complaint.as_str()), (Some(0), ""));
    }
}
