use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use clap::error::ErrorKind;

use super::Outcome;
use super::stage::seconds;
use crate::assets::{Loading, has_extension};
use crate::export::{self, ExportError, Format};
use crate::format;
use crate::render::Gpu;

/// Draw a stretch of time as numbered PNG files, a GIF, an APNG or a sprite sheet
#[derive(clap::Args)]
pub(super) struct Export {
    /// The scene file
    scene: PathBuf,
    /// What to write: NAME.png for NAME_0000.png and so on, NAME.gif, NAME.apng, or NAME.json for a sheet
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The format, where the name does not say
    #[arg(long)]
    format: Option<Kind>,
    /// The time of the first frame
    #[arg(long, value_name = "S", default_value_t = 0.0, value_parser = seconds, allow_negative_numbers = true)]
    from: f64,
    /// The time to stop before [default: once through the longest animation]
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    to: Option<f64>,
    /// Frames a second [default: the fastest flipbook's, or 30 if anything spins]
    #[arg(long, value_parser = positive)]
    fps: Option<f64>,
    /// Only this node and its children, cropped to fit, with no background: an id or a unique name. May be repeated
    #[arg(long, value_name = "NODE")]
    node: Vec<String>,
    /// Leave the scene's background out
    #[arg(long)]
    transparent: bool,
    /// Keep the scene's background behind the chosen nodes
    #[arg(long, requires = "node", conflicts_with = "transparent")]
    background: bool,
    /// Pixels for each pixel of the canvas
    #[arg(long, default_value_t = 1.0, value_parser = positive)]
    scale: f64,
    /// Also replace a sequence's older frames, or a sheet's other file. The scene's own files are never replaced
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Sequence,
    Gif,
    Apng,
    Sheet,
}

fn positive(text: &str) -> Result<f64, &'static str> {
    seconds(text).ok().filter(|&number| number > 0.0).ok_or("give a number above 0")
}

impl Export {
    pub(super) fn run(self) -> Outcome {
        let (format, scene) = (self.format(), format::load(&self.scene)?);
        let failed = |why: &dyn std::fmt::Display| format!("{}: not exported: {why}", self.scene.display());
        let only = self.node.iter().map(|name| super::stage::find_node(&scene, name).map_err(|why| failed(&why)));
        let export = export::Export {
            format,
            start: self.from,
            end: self.to,
            fps: self.fps,
            only: only.collect::<Result<_, _>>()?,
            transparent: self.transparent || !(self.node.is_empty() || self.background),
            scale: self.scale as f32,
            replace: self.force,
        };
        let gpu = Gpu::headless()?;
        match with_progress(|loading| export.run(&scene, Some(&self.scene), &self.output, &gpu, loading)) {
            Ok(exported) => eprintln!("{exported}"),
            Err(error @ ExportError::InTheWay(_)) => Err(failed(&format!("{error}; --force replaces what is there")))?,
            Err(error) => Err(failed(&error))?,
        }
        Ok(())
    }

    /// Ends the process as bad usage if the name suits no format, or not the one asked for.
    fn format(&self) -> Format {
        let usage = |message: String| -> ! { clap::Error::raw(ErrorKind::InvalidValue, message + "\n").exit() };
        let by_name = [("png", Kind::Sequence), ("gif", Kind::Gif), ("apng", Kind::Apng), ("json", Kind::Sheet)];
        let by_name = by_name.into_iter().find(|(extension, _)| has_extension(&self.output, &[extension]));
        let format = match self.format.or(by_name.map(|(_, kind)| kind)) {
            Some(Kind::Sequence) => Format::Sequence,
            Some(Kind::Gif) => Format::Gif,
            Some(Kind::Apng) => Format::Apng,
            Some(Kind::Sheet) => Format::Sheet,
            None => usage("the output's name must end in .png, .gif, .apng or .json".into()),
        };
        if !has_extension(&self.output, format.extensions()) {
            usage(format!("for this format, the output's name must end in .{}", format.extensions().join(" or .")));
        }
        format
    }
}

/// Shows how far along `work` is, if a person is watching.
fn with_progress<T>(work: impl FnOnce(&Loading) -> T) -> T {
    let (loading, (_working, finished)) = (&Loading::default(), channel::<()>());
    std::thread::scope(move |scope| {
        let _working = _working;
        if std::io::stderr().is_terminal() {
            scope.spawn(move || {
                while finished.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout) {
                    eprint!("{:3.0}%\r", loading.progress() * 100.0);
                }
            });
        }
        work(loading)
    })
}
