//! The command line. Results go to standard output and messages to standard error; no command needs a display.

mod check;
mod code;
mod collect;
mod export;
mod fmt;
mod inspect;
mod probe;
mod render;
mod stage;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  multiplane                                  open the editor on a sample
  multiplane hero.png glow.png                start a scene from two pictures
  multiplane render level.ron -o level.png    draw a scene without a window
  multiplane check scenes/*.ron               find broken scenes and missing files

Exit status: 0 on success, 1 on a failed check or bad input, 2 on bad usage.";

/// Place sprites and meshes, tune their transforms and blend state by eye, and save the scene as RON.
#[derive(Parser)]
#[command(name = "multiplane", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Arguments {
    /// A scene to open in the editor, or pictures and models to start a new one with
    files: Vec<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Render(render::Render),
    Check(check::Check),
    Fmt(fmt::Fmt),
    Inspect(inspect::Inspect),
    Probe(probe::Probe),
    Code(code::Code),
    Export(export::Export),
    Collect(collect::Collect),
    /// Print a completion script for a shell
    Completions {
        shell: clap_complete::Shell,
    },
}

/// A command's failure is whatever it has to say about it, which may be several lines.
type Outcome = Result<(), Box<dyn std::error::Error>>;

/// Runs the command in this process's arguments. `open_editor` is called when there is none.
pub fn run(open_editor: impl FnOnce(Vec<PathBuf>) -> Outcome) -> ExitCode {
    let Arguments { files, command } = Arguments::parse();
    let is_stray_word = |word: &&PathBuf| word.extension().is_none() && word.iter().count() == 1 && !word.exists();
    if let Some(word) = files.first().filter(is_stray_word) {
        let message = format!("{}: there is no such file or command", word.display());
        Arguments::command().error(clap::error::ErrorKind::InvalidSubcommand, message).exit();
    }
    let outcome = match command {
        None => open_editor(files),
        Some(Command::Render(render)) => render.run(),
        Some(Command::Check(check)) => check.run(),
        Some(Command::Fmt(fmt)) => fmt.run(),
        Some(Command::Inspect(inspect)) => inspect.run(),
        Some(Command::Probe(probe)) => probe.run(),
        Some(Command::Code(code)) => code.run(),
        Some(Command::Export(export)) => export.run(),
        Some(Command::Collect(collect)) => collect.run(),
        Some(Command::Completions { shell }) => print(|out| {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "multiplane", &mut script);
            out.write_all(&script)
        }),
    };
    outcome.map_or_else(
        |failure| {
            eprintln!("{failure}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// Writes a result to standard output. A reader that has seen enough, such as `head`, is no failure.
fn print(write: impl FnOnce(&mut dyn std::io::Write) -> std::io::Result<()>) -> Outcome {
    use std::io::Write;
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Tries every scene, and fails with all that went wrong.
fn for_each_scene(scenes: &[PathBuf], mut run: impl FnMut(&std::path::Path) -> Outcome) -> Outcome {
    let failures: Vec<String> = scenes.iter().filter_map(|scene| Some(run(scene).err()?.to_string())).collect();
    if failures.is_empty() { Ok(()) } else { Err(failures.join("\n").into()) }
}
