use std::io::{self, Write};

use glam::UVec2;
use serde_json::{Map, Value, json};

use super::stage::{SceneAt, Stage};
use super::{Outcome, print};
use crate::explain::{PixelHistory, Prober, Quantity, Term, Touch, blend_name};
use crate::scene::{Choice, Color};

/// Explain one pixel: every draw that touches it, in order, and what each does
#[derive(clap::Args)]
pub(super) struct Probe {
    #[command(flatten)]
    scene: SceneAt,
    /// Pixels from the canvas's left
    x: u32,
    /// Pixels from the canvas's top
    y: u32,
    /// Print JSON, with `result` and `steps`
    #[arg(long)]
    json: bool,
}

impl Probe {
    pub(super) fn run(self) -> Outcome {
        let (stage, mut renderer, _) = self.scene.load_for_drawing()?;
        let history = Prober::default()
            .probe(&mut renderer, &stage.world, UVec2::new(self.x, self.y))
            .map_err(|error| format!("{}: {error}", stage.path.display()))?;
        print(|out| if self.json { write_json(out, &stage, &history) } else { write_text(out, &stage, &history) })
    }
}

fn write_text(out: &mut dyn Write, stage: &Stage, history: &PixelHistory) -> io::Result<()> {
    let bytes = |color: Color| color.0.map(|byte| format!("{byte:4}")).concat();
    let PixelHistory { pixel, space, .. } = *history;
    writeln!(out, "Pixel {}, {}, blended in {} space\n", pixel.x, pixel.y, space.name())?;
    writeln!(out, "{:33}{}", "Background", bytes(history.background))?;
    for (number, touch) in (1..).zip(&history.touches) {
        let node = &stage.scene[touch.draw.node];
        let group = stage.world.inherited(touch.draw.node).target;
        let place = group.map(|group| format!(", into {:?}", stage.scene[group].label())).unwrap_or_default();
        writeln!(out, "\n{number}. {:?} (id {:?}), {}{place}", node.label(), node.id.0, blend_name(touch.draw.blend))?;
        for Term { label, value, bytes: color, .. } in touch.terms(space) {
            let units = value.to_array().map(|unit| format!("{unit:7.3}")).concat();
            writeln!(out, "   {label:30}{}  {units}", bytes(color))?;
        }
        writeln!(out, "   {}", touch.verdict(&stage.scene))?;
    }
    writeln!(out)?;
    if history.exported != history.result {
        writeln!(out, "{:33}{}", "Raw, in the target", bytes(history.result))?;
    }
    writeln!(out, "{:33}{}", "Result", bytes(history.exported))
}

fn write_json(out: &mut dyn Write, stage: &Stage, history: &PixelHistory) -> io::Result<()> {
    let summary = json!({
        "x": history.pixel.x,
        "y": history.pixel.y,
        "blend_space": history.space.name(),
        "background": history.background.0,
        "raw": history.result.0,
        "result": history.exported.0,
    });
    writeln!(out, "{{")?;
    for (key, value) in summary.as_object().into_iter().flatten() {
        writeln!(out, "  {key:?}: {value},")?;
    }
    let steps: Vec<_> = history.touches.iter().map(|touch| format!("\n    {}", step(stage, history, touch))).collect();
    writeln!(out, "  \"steps\": [{}\n  ]\n}}", steps.join(","))
}

fn step(stage: &Stage, history: &PixelHistory, touch: &Touch) -> Value {
    let (node, verdict) = (&stage.scene[touch.draw.node], touch.verdict(&stage.scene));
    let rounded = |number: f32| (f64::from(number) * 1e7).round() / 1e7;
    let mut step = json!({
        "id": node.id,
        "name": node.name,
        "group": stage.world.inherited(touch.draw.node).target.map(|group| &stage.scene[group].id),
        "blend": blend_name(touch.draw.blend),
        "rejected": touch.rejection.map(|rejection| rejection.name()),
        "explanation": verdict,
        "triangle": touch.fragment.and_then(|fragment| fragment.triangle),
        "depth": touch.fragment.filter(|fragment| !fragment.is_clipped).map(|fragment| rounded(fragment.sample.depth)),
        "texel_position": touch.place().map(|place| place.to_array().map(rounded)),
    });
    let mut units = Map::new();
    for term in touch.terms(history.space) {
        step[key(term.quantity)] = json!(term.bytes.0);
        units.insert(key(term.quantity).into(), json!(term.value.to_array().map(rounded)));
    }
    step["unit"] = units.into();
    step
}

fn key(quantity: Quantity) -> &'static str {
    match quantity {
        Quantity::Texel => "texel",
        Quantity::VertexColor => "vertex_color",
        Quantity::Tint => "tint",
        Quantity::Light => "light",
        Quantity::Source => "source",
        Quantity::SourceFactor => "source_factor",
        Quantity::Destination => "destination",
        Quantity::DestinationFactor => "destination_factor",
        Quantity::Result => "result",
    }
}
