//! What the pattern targets assert of any file that is read.

use life_universe::{Engine, Error, Format, Options, Universe};

/// Small, so that a short file cannot ask for a long wait.
const MEMORY: usize = 1 << 19;
const FILE_BYTES: usize = 1 << 16;

/// Reads `data` after `opening`, which steers it to one format's reader.
pub fn check(opening: &str, data: &[u8]) {
    let file = [opening.as_bytes(), data].concat();
    let read = |engine| {
        Universe::read(
            file.as_slice(),
            &Options::default().with_max_memory(MEMORY).with_engine(engine),
        )
    };
    let mut universe = match read(Engine::HashLife) {
        Ok(universe) => universe,
        Err(error) => return assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    };
    for format in [Format::Rle, Format::Plaintext, Format::Life106, Format::Macrocell] {
        round_trip(&universe, format);
    }
    let mut tiles = read(Engine::Tiles).unwrap();
    if universe.advance(9u8).is_ok() && tiles.advance(9u8).is_ok() {
        assert_eq!(
            (tiles.population(), tiles.bounds()),
            (universe.population(), universe.bounds())
        );
    }
}

/// The file, unless the pattern is too large for the format or for this test.
fn write(universe: &Universe, format: Format) -> Option<Vec<u8>> {
    let mut file = std::io::Cursor::new(vec![0; FILE_BYTES].into_boxed_slice());
    match universe.write(&mut file, format) {
        Ok(()) => Some(file.get_ref()[..usize::try_from(file.position()).unwrap()].to_vec()),
        Err(Error::Io(_) | Error::TooLarge(_) | Error::OutOfMemory | Error::PhaseLost) => None,
        Err(other) => panic!("{other}"),
    }
}

fn round_trip(universe: &Universe, format: Format) {
    let Some(file) = write(universe, format) else { return };
    let back = Universe::read(file.as_slice(), &Options::default()).unwrap();
    assert_eq!(back.population(), universe.population());
    assert_eq!(write(&back, format), Some(file));
    assert_eq!(back.ruleset(), universe.ruleset());
    if format != Format::Plaintext {
        assert_eq!(back.bounds(), universe.bounds());
    }
    if format != Format::Life106 {
        assert_eq!(back.comments(), universe.comments());
    }
    if matches!(format, Format::Rle | Format::Macrocell) {
        assert_eq!(back.generation(), universe.generation());
    }
}
