//! `grid-kit life`: read a pattern, run it, and report on it, save it or play it.

mod report;
mod save;
mod screen;
mod watch;

use std::num::{NonZeroU16, NonZeroUsize};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use grid_kit::threads;
use grid_kit_io::notation::excerpt;
use life_universe::{BigUint, Census, Error, Options, Universe, parse_generations};

use self::save::Target;
use crate::failure::{Usage, tell};
use crate::progress::Bar;
use crate::signals::system_grants;
use crate::source;
use crate::terminal::Stdout;

/// Run a Life pattern to any generation; convert, draw or watch it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grid-kit life patterns/acorn.rle -g 5206
  grid-kit life patterns/gosper-gun.rle -g 2^100 --json
  grid-kit life patterns/gosper-gun.rle -g 120 -o gun.gif
  grid-kit life patterns/r-pentomino.rle --census
  grid-kit life xq4_153 --watch")]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(crate) struct Args {
    /// RLE, plaintext, dblife, Life 1.05, Life 1.06, .mcl or macrocell, gzipped or not; - is stdin; or an apgcode
    file: PathBuf,
    /// Generations to add: 1000, 1,000, 1e6, 10^30 or 2^100 [default: 1; 0 with --watch; the lifespan with --census]
    #[arg(short, long, value_name = "N", allow_hyphen_values = true)]
    generations: Option<String>,
    /// The rule, in place of the file's: B36/S23, B2-a/S12, Life, or with a bounded grid B3/S23:T40,30
    #[arg(long, value_name = "R")]
    rule: Option<String>,
    /// What steps the infinite plane
    #[arg(long, value_enum, default_value_t = Engine::Auto, ignore_case = true)]
    engine: Engine,
    /// The most threads [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Memory for cells and remembered results, such as 500M or 8G
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = parse_size)]
    max_memory: usize,
    /// Say whether the result is a still life, an oscillator or a spaceship, and give its apgcode
    #[arg(long)]
    period: bool,
    /// The longest period to look for
    #[arg(long, value_name = "N", default_value_t = 10_000, requires = "period")]
    max_period: u64,
    /// Run until the pattern settles, and count the objects that are left
    #[arg(long)]
    census: bool,
    /// The longest lifespan to wait for, written as for -g
    #[arg(long, value_name = "N", default_value = "1e6", requires = "census", value_parser = parse_lifespan)]
    max_lifespan: u64,
    /// Play the pattern in the terminal
    #[arg(long, conflicts_with_all = ["json", "output", "period", "census"])]
    watch: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Write .rle, .cells, .lif or .mc (each also .gz), .png, or the run as a .gif; - is RLE on stdout
    #[arg(short, long, value_name = "OUT", allow_hyphen_values = true)]
    output: Option<PathBuf>,
    /// The most frames in a .gif after the first
    #[arg(long, value_name = "N", default_value = "200", requires = "output")]
    frames: NonZeroU16,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Engine {
    /// Whichever is doing better
    Auto,
    /// For chaotic and young patterns
    Tiles,
    /// For regular patterns and deep time
    Hashlife,
}

pub(crate) fn run(args: &Args, out: &mut Stdout) -> Result<()> {
    try_run(args, out).map_err(|error| match error.downcast_ref() {
        // The pattern has been dropped by now. If the system would not grant the limit, the limit was not the cause.
        Some(Error::OutOfMemory) if !system_grants(args.max_memory) => {
            anyhow::anyhow!("{error:#} by the system, which refused to give more")
        }
        Some(Error::OutOfMemory) => {
            anyhow::anyhow!("{error:#} (--max-memory is {} bytes)", args.max_memory)
        }
        _ => error,
    })
}

fn try_run(args: &Args, out: &mut Stdout) -> Result<()> {
    // Whatever can be refused without a long run is refused first.
    let output = args.output.as_deref();
    if output.is_some_and(|path| path == "-") && (args.json || args.period || args.census) {
        bail!(Usage("-o - prints the pattern alone, without --json, --period or --census".into()));
    }
    let target = output.map(|path| Target::new(path, args.frames)).transpose()?;
    let parse = |text| parse_generations(text).with_context(|| format!("-g {}", excerpt(text)));
    let generations = args.generations.as_deref().map(parse).transpose()?;
    let options = args.options()?;
    if let Some(most) = args.threads {
        threads::limit(most);
    }
    let name = || source::name(&args.file).into_owned();
    let mut universe = read(&args.file, &options)?;

    if let Some(target) = &target {
        target.protect(&args.file, &universe)?;
    }
    for note in universe.notes() {
        tell("note", &format!("{}: {note}", name()));
    }
    let census = args.census.then(|| {
        let bar = Bar::new("waiting for it to settle");
        universe
            .census_with(args.max_lifespan, |run| bar.say(|| format!("generation {}", run.done())))
    });
    let census = census.transpose().with_context(name)?;
    let generations = generations.unwrap_or_else(|| match &census {
        Some(Census::Settled { generation, .. }) => generation - universe.generation(),
        _ => u8::from(!args.watch && !args.census).into(),
    });
    if !matches!(target, Some(Target::Gif { .. })) {
        advance(&mut universe, &generations).with_context(name)?;
    }
    if let Some(target) = &target {
        target.save(&mut universe, &generations, out).with_context(name)?;
    }
    if args.watch {
        watch::play(&mut universe, out).with_context(name)?;
    }
    let period = args.period.then(|| {
        let bar = Bar::new("looking for a period");
        let found = universe.period_with(args.max_period, |search| bar.show(search.fraction()))?;
        let apgcode = found.map(|period| universe.apgcode(period)).transpose()?.flatten();
        Ok::<_, Error>(report::Search { found, apgcode, limit: args.max_period })
    });
    let search = period.transpose().with_context(name)?;
    match target {
        Some(Target::Stdout) => {}
        _ if args.json => report::json(&universe, search, census, out)?,
        _ => report::summary(&universe, search, census, target.is_none() && !args.watch, out)?,
    }
    Ok(())
}

/// The file, or if there is none of that name, the object whose apgcode it is.
fn read(file: &Path, options: &Options) -> Result<Universe> {
    match file.to_str() {
        Some(code) if Universe::looks_like_apgcode(code) && file.symlink_metadata().is_err() => {
            Universe::from_apgcode(code, options).with_context(|| {
                format!("{} is no file, nor an apgcode that can be read", excerpt(code))
            })
        }
        _ => Universe::read(source::open(file)?, options)
            .with_context(|| source::name(file).into_owned()),
    }
}

fn advance(universe: &mut Universe, generations: &BigUint) -> Result<()> {
    let bar = Bar::new("running");
    // HashLife's steps double, so the share of a very long run stays at 0 almost to its end.
    let (start, has_share) = (universe.generation().clone(), generations.bits() <= 20);
    let outcome = universe.advance_with(generations.clone(), |run| {
        if has_share {
            return bar.show(run.fraction());
        }
        bar.say(|| format!("{} MiB at generation {}", run.memory() >> 20, &start + run.done()))
    });
    outcome.with_context(|| format!("at generation {}", universe.generation()))
}

impl Args {
    fn options(&self) -> Result<Options> {
        let options = Options::default()
            .with_max_memory(self.max_memory)
            .with_threads(self.threads.unwrap_or(NonZeroUsize::MAX))
            .with_engine(match self.engine {
                Engine::Auto => life_universe::Engine::Auto,
                Engine::Tiles => life_universe::Engine::Tiles,
                Engine::Hashlife => life_universe::Engine::HashLife,
            });
        Ok(match &self.rule {
            Some(rule) => options.with_ruleset(rule.parse()?),
            None => options,
        })
    }
}

fn parse_lifespan(text: &str) -> Result<u64, Error> {
    // The census refuses what is too long, and names its limit.
    Ok(parse_generations(text)?.try_into().unwrap_or(u64::MAX))
}

/// Bytes, or with `K`, `M`, `G` or `T` powers of 1024 of them. `B` or `iB` may follow.
fn parse_size(text: &str) -> Result<usize, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text.trim()).ok();
    let bytes = bytes.and_then(|bytes| usize::try_from(bytes).ok());
    bytes.filter(|&bytes| bytes > 0).ok_or("expected a size such as 500M, 1.5G or 8GiB")
}
