//! Replacing a file all at once: write a temporary file beside it, then rename that over it.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::signals::unfinished_file;

/// The extension of `path` in lower case, or nothing.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Replaces `path` with what `write` writes. If that fails or is interrupted, the old file stays
/// whole and nothing is left beside it.
pub(crate) fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    try_replace(path, write).with_context(|| format!("cannot write {}", path.display()))
}

fn try_replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let write_to = |file: &File| -> Result<()> {
        let mut buffered = BufWriter::with_capacity(1 << 16, file);
        write(&mut buffered)?;
        Ok(buffered.flush()?)
    };
    // A link keeps pointing at the file, and a device or a pipe is written, never replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return write_to(&File::create(path)?);
    }
    ensure!(!old.as_ref().is_some_and(|old| old.permissions().readonly()), "it is read-only");

    let temporary = {
        let mut unfinished = unfinished_file();
        // Opened as any new file is, so that it gets the usual permissions.
        let temporary = tempfile::Builder::new()
            .prefix(".grid-kit-")
            .make_in(path.parent().unwrap_or(&path), |name| File::create_new(name))?;
        *unfinished = Some(temporary.path().into());
        temporary
    };
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    write_to(temporary.as_file())?;
    temporary.as_file().sync_all()?;
    let mut unfinished = unfinished_file();
    temporary.persist(path).map_err(|failed| failed.error)?;
    *unfinished = None;
    Ok(())
}
