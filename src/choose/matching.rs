//! Which blend brings a node closest to a mock-up, or to a paint program's mode.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec4};
use image::RgbaImage;

use super::cast::{Cast, Company, Subject, Unsuitable};
use super::search::{Match, Search};
use super::tape::{Tapes, cleared_to};
use super::trial::{Trial, as_seen, cost};
use super::{PaintMode, SizeMismatch, blend_title};
use crate::assets::{AssetError, Loading};
use crate::render::{Blender, Lattice, Recorder, RenderError, finish_pixel};
use crate::scene::{Blend, BlendSpace, Choice, Color, Settings, View};

/// A larger node is judged on about this many of its pixels.
const MOST_PIXELS: u32 = 128 * 128;
/// And the rest of the canvas on about this many.
const MOST_PIXELS_ELSEWHERE: u32 = 48 * 48;

/// What the node should look like.
#[derive(Clone, Debug)]
pub enum Goal {
    /// The whole canvas, at its own size.
    Picture(Arc<RgbaImage>),
    /// As a layer in this mode, which paint programs apply in Gamma space.
    Mode(PaintMode),
}

#[derive(Debug, thiserror::Error)]
pub enum SearchError {
    #[error("Nothing of this node shows, so its blend cannot be matched.")]
    Unseen,
    #[error("The search was stopped.")]
    Stopped(#[from] AssetError),
    #[error("The search failed: {0}")]
    Size(#[from] SizeMismatch),
    #[error("The search failed: {0}")]
    Render(#[from] RenderError),
}

/// Whether one state gives a paint mode for any colours on an opaque backdrop, not only for those in the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generally {
    Always(Blend),
    /// Only where the node is not see-through.
    WhereSolid(Blend),
    Never,
}

#[derive(Clone, Debug)]
pub struct Matches {
    /// The best first, and never empty.
    pub ranked: Vec<Match>,
    /// How many pixels they were judged on.
    pub pixels: usize,
    /// The name of the paint mode that was the goal, and whether it can be had.
    pub mode: Option<(&'static str, Generally)>,
}

/// All that a search needs. It is quick to take, and no longer needs the scene.
pub struct Query {
    current: Blend,
    view: View,
    /// The box round the node; and all else, if its blend reaches that too.
    lattices: Vec<Lattice>,
    /// The scene's own space first.
    casts: Vec<Cast>,
}

impl Query {
    /// The subject's world must be as the scene's own camera sees it.
    pub fn new(mut subject: Subject) -> Result<Self, Unsuitable> {
        let (view, space) = (subject.world.settings().view(), subject.world.settings().blend_space);
        let [least, most] = subject.box_in(&view)?;
        let [least, most] = [least - 1.0, most + 1.0].map(|corner| corner.round().as_uvec2().min(view.size));
        if least.cmpge(most).any() {
            return Err(Unsuitable::OutOfSight);
        }
        let mut lattices = vec![Lattice::over(least, most - least, MOST_PIXELS)];
        lattices.extend(subject.is_target().then(|| Lattice::over(UVec2::ZERO, view.size, MOST_PIXELS_ELSEWHERE)));
        let mut spaces = BlendSpace::ALL.to_vec();
        spaces.sort_by_key(|&other| other != space);
        let casts = subject.casts(Company::Everything, &view, &spaces)?;
        Ok(Self { current: subject.node().blend, view, lattices, casts })
    }

    pub fn search(&self, recorder: &mut Recorder, goal: &Goal, loading: &Loading) -> Result<Matches, SearchError> {
        let mut trials = Vec::new();
        for cast in &self.casts {
            loading.advance(0.0)?;
            let (settings, space) = (cast.settings.clone(), cast.settings.blend_space);
            // A formula is exact, so a device's rounding must not count against a state.
            let is_exact = matches!(goal, Goal::Mode(_));
            let blender = if is_exact { Arc::new(Blender::ideal(space)) } else { recorder.blender(space)? };
            let cleared = cleared_to(settings.background, space);
            let tapes = Tapes::record(recorder, &blender, cast, (&self.view, &self.lattices), |_| cleared)?;
            trials.push(Trial { settings, tapes, wanted: Vec::new(), elsewhere: 0 });
        }
        let places = || self.lattices.iter().flat_map(|lattice| lattice.pixels());
        let (wanted, mode): (Vec<Option<Color>>, _) = match goal {
            Goal::Picture(picture) => {
                if UVec2::from(picture.dimensions()) != self.view.size {
                    return Err(SizeMismatch { picture: self.view.size, reference: picture.dimensions().into() }.into());
                }
                for (trial, cast) in trials.iter_mut().zip(&self.casts) {
                    trial.elsewhere = self.cost_elsewhere(recorder, cast, picture)?;
                }
                (places().map(|place| wanted_at(picture, place, &trials[0].settings)).collect(), None)
            }
            &Goal::Mode(mode) => {
                let gamma = &trials[usize::from(trials[0].settings.blend_space != BlendSpace::Gamma)];
                let wanted = painted(mode, &gamma.tapes, &gamma.settings).into_iter().map(Some).collect();
                (wanted, Some((mode.name, mode.generally(loading)?)))
            }
        };
        let counts = |pixel: &usize| wanted[*pixel].is_some() && trials[0].tapes.usual().is_touched(*pixel);
        let pixels: Vec<usize> = (0..wanted.len()).filter(counts).collect();
        if pixels.is_empty() {
            return Err(SearchError::Unseen);
        }
        for trial in &mut trials {
            trial.wanted = wanted.iter().map(|color| color.unwrap_or(Color::CLEAR)).collect();
        }
        let favourite = mode.and_then(|(_, generally)| match generally {
            Generally::Always(blend) | Generally::WhereSolid(blend) => Some(blend),
            Generally::Never => None,
        });
        let count = pixels.len();
        let ranked = Search { trials: &trials, pixels, current: self.current, favourite }.run(loading)?;
        Ok(Matches { ranked, pixels: count, mode })
    }

    /// The blend space changes every node, so what lies outside this one's box settles ties between the two.
    fn cost_elsewhere(&self, recorder: &mut Recorder, cast: &Cast, picture: &RgbaImage) -> Result<u64, RenderError> {
        // A small picture of the canvas. With an odd stride, each of its pixels has the centre of a true one.
        let stride = Lattice::over(UVec2::ZERO, self.view.size, MOST_PIXELS_ELSEWHERE).stride | 1;
        let lattice = Lattice { corner: UVec2::ZERO, stride: 1, count: self.view.size / stride };
        if lattice.count.min_element() == 0 {
            return Ok(0);
        }
        let view = self.view.window(Vec2::ZERO, (lattice.count * stride).as_vec2(), lattice.count);
        let settings = &cast.settings;
        let (blender, cleared) =
            (recorder.blender(settings.blend_space)?, cleared_to(settings.background, settings.blend_space));
        let tapes = Tapes::record(recorder, &blender, cast, (&view, &[lattice]), |_| cleared)?;
        let player = tapes.player(self.current);
        let untouched = lattice.pixels().enumerate().filter(|&(pixel, _)| !tapes.usual().is_touched(pixel));
        let costs = untouched.filter_map(|(pixel, cell)| {
            let wanted = wanted_at(picture, cell * stride + stride / 2, settings)?;
            Some(cost(as_seen(finish_pixel(player.play(pixel), settings)), wanted))
        });
        Ok(costs.sum())
    }
}

/// None for a hole in the mock-up of an opaque canvas, which asks for nothing.
fn wanted_at(picture: &RgbaImage, place: UVec2, settings: &Settings) -> Option<Color> {
    let color = Color(picture[(place.x, place.y)].0);
    if settings.background.is_opaque() { (color.0[3] > 0).then(|| color.opaque()) } else { Some(as_seen(color)) }
}

fn painted(mode: PaintMode, tapes: &Tapes, settings: &Settings) -> Vec<Color> {
    let paint = |pixel| tapes.usual().play_formula(pixel, |layer, behind| mode.apply(layer, behind));
    (0..tapes.usual().len()).map(|pixel| as_seen(finish_pixel(paint(pixel), settings))).collect()
}

impl PaintMode {
    /// Searches on swatches of all colours.
    pub fn generally(self, loading: &Loading) -> Result<Generally, AssetError> {
        const SWATCHES: usize = 64;
        let exact_state = |is_solid: bool| {
            let mut random = fastrand::Rng::with_seed(0);
            let mut color = || Color(random.u32(..).to_le_bytes());
            let source = |color: Color| -> Vec4 { if is_solid { color.opaque() } else { color }.to_unit() };
            let tapes = Tapes::of_swatches((0..SWATCHES).map(|_| (source(color()), color().opaque())));
            let settings = Settings::default();
            let trials = [Trial { wanted: painted(self, &tapes, &settings), settings, tapes, elsewhere: 0 }];
            let search =
                Search { trials: &trials, pixels: (0..SWATCHES).collect(), current: Blend::default(), favourite: None };
            search.run(loading).map(|ranked| ranked[0].is_exact().then_some(ranked[0].blend))
        };
        Ok(match exact_state(false)? {
            Some(blend) => Generally::Always(blend),
            None => exact_state(true)?.map_or(Generally::Never, Generally::WhereSolid),
        })
    }
}

impl Matches {
    /// Whether the goal is within reach of a single state, and the same in a designer's words.
    pub fn verdict(&self) -> (bool, String) {
        let best = self.ranked[0];
        let title = blend_title(best.blend);
        let closest =
            format!("The closest is off by {:.1} on average, and by up to {}.", best.mean_error, best.largest_error);
        let rounding = if best.is_exact() { String::new() } else { format!(", to within {}", best.largest_error) };
        let text = match (self.mode, best.is_faithful()) {
            (None, true) => format!("{title} in {} space gives the reference{rounding}.", best.space.name()),
            (None, false) => format!(
                "No single blend state gives the reference. {closest} Check the node's place, tint and opacity too."
            ),
            (Some((mode, Generally::Always(_))), true) => format!("{title} gives {mode}{rounding}."),
            (Some((mode, Generally::Always(_))), false) => format!(
                "One state gives {mode} on an opaque backdrop, but no single blend state gives it here. {closest}"
            ),
            (Some((mode, Generally::WhereSolid(_))), true) => {
                format!(
                    "{title} gives {mode} here{rounding}. With other colours it may differ where the node is see-through."
                )
            }
            (Some((mode, Generally::WhereSolid(blend))), false) => format!(
                "No single blend state gives {mode} here: {} does only where the node is solid. {closest}",
                blend_title(blend)
            ),
            (Some((mode, Generally::Never)), true) => {
                format!(
                    "No single blend state gives {mode}: it needs a shader. For these very colours, {title} looks the same."
                )
            }
            (Some((mode, Generally::Never)), false) => {
                format!("No single blend state gives {mode}: it needs a shader. {closest}")
            }
        };
        (best.is_faithful() && !matches!(self.mode, Some((_, Generally::Never))), text)
    }
}
