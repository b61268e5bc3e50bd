//! How each language is built. Its harness is under `harness/`.

mod c;
mod cpp;
mod go;
mod java;
mod javascript;
pub(super) mod python;
mod rust;
mod sanitized;
mod typescript;

use super::build::{Build, Launch, Stop};
use crate::languages::Language;
use crate::languages::source::Source;

pub(super) fn of(language: Language) -> fn(&mut Build<'_>, &Source) -> Result<Launch, Stop> {
    match language {
        Language::C => c::build,
        Language::Cpp => cpp::build,
        Language::Go => go::build,
        Language::Java => java::build,
        Language::JavaScript => javascript::build,
        Language::Python => python::build,
        Language::Rust => rust::build,
        Language::TypeScript => typescript::build,
    }
}
