//! The temporary folder in which a solution is built and run.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use tempfile::TempDir;

/// Dropping it removes all that is in it, and on Linux kills whatever still runs there.
pub(super) struct Folder {
    /// With no links in it, as compilers and `/proc` spell it.
    path: PathBuf,
    _remover: TempDir,
}

impl Folder {
    pub(super) fn new() -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let remover = builder.prefix("grid-kit-check-").tempdir()?;
        // Windows would give a path that starts with `\\?\`, in which few tools can work.
        let path = if cfg!(unix) { remover.path().canonicalize()? } else { remover.path().into() };
        fs::create_dir(path.join("tmp"))?;
        Ok(Self { path, _remover: remover })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn write(&self, name: &str, text: &str) -> io::Result<()> {
        let file = self.path.join(name);
        file.parent().map(fs::create_dir_all).transpose()?;
        fs::write(file, text)
    }

    /// A command whose files, temporary ones too, go with the folder.
    pub(super) fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        // Unix reads the first, and Windows the others.
        let temporary = ["TMPDIR", "TMP", "TEMP"].map(|name| (name, self.path.join("tmp")));
        command.current_dir(&self.path).envs(temporary);
        command
    }
}

/// Killing a process group misses a process that has left it. We find those by their working folder.
#[cfg(target_os = "linux")]
impl Drop for Folder {
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process};
        for entry in fs::read_dir("/proc").into_iter().flatten().flatten() {
            if let Some(pid) =
                entry.file_name().to_str().and_then(|name| Pid::from_raw(name.parse().ok()?))
                && fs::read_link(entry.path().join("cwd"))
                    .is_ok_and(|cwd| cwd.starts_with(&self.path))
            {
                // It fails only if the process has just ended.
                let _ = kill_process(pid, Signal::KILL);
            }
        }
    }
}
