//! Opening the window.

use std::error::Error;
use std::io::IsTerminal;
use std::panic::AssertUnwindSafe;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use eframe::egui_wgpu::{WgpuSetup, WgpuSetupCreateNew};

use super::App;
use super::safety::{self, DeviceLoss};
use crate::render::{Gpu, RenderError};

/// What the editor starts with.
#[derive(Clone, Debug)]
pub struct Launch {
    /// A scene, or pictures and models for a new one; none for a sample.
    pub files: Vec<PathBuf>,
    /// Where it keeps what is its own, such as the samples' art.
    pub data_folder: PathBuf,
    /// Ask for files in a dialog of its own, never the desktop's.
    pub own_file_dialog: bool,
}

/// The device that the command line would open, so that both draw the same.
pub fn wgpu_setup() -> WgpuSetup {
    WgpuSetup::CreateNew(WgpuSetupCreateNew {
        instance_descriptor: Gpu::instance_descriptor(),
        device_descriptor: Arc::new(Gpu::device_descriptor),
        ..WgpuSetupCreateNew::without_display_handle()
    })
}

/// Runs the editor until its window closes.
pub fn run(files: Vec<PathBuf>) -> Result<(), Box<dyn Error>> {
    if let Some(missing) = files.iter().find(|file| !file.exists()) {
        return Err(format!("{}: there is no such file", missing.display()).into());
    }
    let data_folder =
        std::env::var_os("MULTIPLANE_DATA").map(PathBuf::from).or_else(|| eframe::storage_dir("multiplane"));
    let data_folder =
        data_folder.ok_or("there is no home folder; set MULTIPLANE_DATA to a folder for the editor's settings")?;
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("multiplane")
        .with_icon(eframe::icon_data::from_png_bytes(super::samples::ICON)?)
        .with_inner_size([1440.0, 860.0])
        .with_min_inner_size([640.0, 400.0])
        .with_drag_and_drop(true);
    let mut options = eframe::NativeOptions {
        viewport,
        persistence_path: Some(data_folder.join("preferences.ron")),
        // Noise in flat colours would make the viewport lie about bytes.
        dithering: false,
        ..Default::default()
    };
    options.wgpu_options.wgpu_setup = wgpu_setup();
    let launch = Launch { files, data_folder: data_folder.clone(), own_file_dialog: false };
    let (start, mut device_loss) = (SystemTime::now(), DeviceLoss::default());
    let create: eframe::AppCreator = Box::new(|context| {
        let app = App::new(context, launch)?;
        device_loss = app.workspace.safety.device_loss.clone();
        Ok(Box::new(app))
    });
    let outcome = std::panic::catch_unwind(AssertUnwindSafe(|| eframe::run_native("Multiplane", options, create)));
    let (Ok(outcome), None) = (outcome, device_loss.cause()) else {
        let words = safety::last_words(&device_loss, &data_folder, start);
        // Started from a desktop's menu, it has no other way to be heard.
        if !std::io::stderr().is_terminal() {
            rfd::MessageDialog::new().set_title("Multiplane").set_description(&words).show();
        }
        return Err(words.into());
    };
    outcome.map_err(|error| match error {
        eframe::Error::Wgpu(cause) => RenderError::NoAdapter(cause.to_string()).into(),
        eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => {
            let cause = error.to_string();
            // The toolkit starts its message with a place in its own source.
            let cause = cause.rsplit_once(": ").map_or(&*cause, |(_, last)| last);
            format!(
                "no window can be opened ({cause}).\nStart the editor from a desktop. `multiplane render` and the other \
                 commands need no display; see `multiplane --help`."
            )
            .into()
        }
        other => other.to_string().into(),
    })
}
