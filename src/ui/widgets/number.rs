use std::cell::Cell;
use std::ops::RangeInclusive;

use egui::{Atom, Color32, DragValue, RichText, Ui, vec2};

use super::Edited;
use crate::ui::theme::ROW_HEIGHT;

/// A number that is dragged or typed, with arithmetic. Showing it or tabbing through it never changes it.
pub struct NumberField<'a> {
    name: &'a str,
    value: f32,
    mixed: bool,
    speed: f64,
    range: RangeInclusive<f32>,
    letter: Option<(&'a str, Color32)>,
    suffix: &'a str,
    /// What the stored number is multiplied by to be shown.
    scale: f64,
    width: Option<f32>,
}

impl<'a> NumberField<'a> {
    pub fn new(name: &'a str, value: f32) -> Self {
        Self {
            name,
            value,
            mixed: false,
            speed: 1.0,
            range: f32::MIN..=f32::MAX,
            letter: None,
            suffix: "",
            scale: 1.0,
            width: None,
        }
    }

    pub fn mixed(self, mixed: bool) -> Self {
        Self { mixed, ..self }
    }

    /// How much a point of dragging changes the shown number.
    pub fn speed(self, speed: f64) -> Self {
        Self { speed, ..self }
    }

    /// Limits what is dragged or typed.
    pub fn range(self, range: RangeInclusive<f32>) -> Self {
        Self { range, ..self }
    }

    pub fn letter(self, letter: &'a str, color: Color32) -> Self {
        Self { letter: Some((letter, color)), ..self }
    }

    pub fn suffix(self, suffix: &'a str) -> Self {
        Self { suffix, ..self }
    }

    /// For a number stored in degrees.
    pub fn angle(self, in_radians: bool) -> Self {
        if in_radians { Self { scale: 1f64.to_radians(), speed: 0.01, ..self } } else { Self { suffix: "°", ..self } }
    }

    /// It takes all the room that is left otherwise.
    pub fn width(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    pub fn show(self, ui: &mut Ui) -> Edited<f32> {
        let (id, width) = (ui.next_auto_id(), self.width.unwrap_or(ui.available_width()).max(0.0));
        // Tab hands over the focus while the field is being added, so this is asked again then.
        let context = ui.ctx().clone();
        let has_focus = || context.memory(|memory| memory.has_focus(id));
        let is_typing = has_focus();
        // On the way to "0.5" lies "0", which the scene may refuse. The field must not snap back then.
        let typed = ui.data_mut(|data| data.remove_temp::<f64>(id.with("typed"))).filter(|_| is_typing);
        let mut number = typed.unwrap_or(f64::from(self.value) * self.scale);
        let mixed = self.mixed && typed.is_none();
        let exact = if mixed { String::new() } else { (number as f32).to_string() };
        let digits = ((width - if self.letter.is_some() { 20.0 } else { 8.0 }) / 7.0) as usize;
        let (mut was_set, parsed) = (false, Cell::new(None));
        let parse = |text: &str| {
            let read = if text == exact { Ok(None) } else { evaluate(text).map(Some) };
            parsed.set(Some(read.clone()));
            read.ok().flatten()
        };

        let range = f64::from(*self.range.start()) * self.scale..=f64::from(*self.range.end()) * self.scale;
        let mut field = DragValue::from_get_set(|new| {
            if let Some(new) = new {
                (number, was_set) = (new, true);
            }
            number
        })
        .speed(self.speed)
        .range(range)
        .clamp_existing_to_range(false)
        .clip_text(true)
        .min_size(vec2(width, ROW_HEIGHT))
        .custom_parser(parse)
        .custom_formatter(|number, _| match (has_focus(), mixed) {
            (true, true) => String::new(),
            (true, false) => (number as f32).to_string(),
            (false, true) => "mixed".into(),
            (false, false) => abridge(number as f32, digits.saturating_sub(self.suffix.chars().count())) + self.suffix,
        });
        if let Some((letter, color)) = self.letter {
            field = field.prefix((RichText::new(letter).color(color).size(11.0), Atom::grow()));
        } else {
            field = field.prefix(Atom::grow());
        }
        let padding = std::mem::replace(&mut ui.spacing_mut().button_padding.x, 5.0);
        let response = ui.add(field).accessible_name(self.name).on_hover_ui(|ui| {
            // In full, as the field may have no room for every digit.
            ui.label(format!("{}: {}", self.name, if mixed { "mixed" } else { &exact }));
            ui.weak("Drag it, or click and type a number or a sum.");
        });
        ui.spacing_mut().button_padding.x = padding;
        if response.clicked() && !is_typing {
            // egui selects only as many characters as the abridged number had.
            super::focus_and_select_all(&response, &exact);
        }
        if is_typing && (was_set || typed.is_some()) {
            ui.data_mut(|data| data.insert_temp(id.with("typed"), number));
        }
        // Leaving the field sets what was typed once more.
        let value = Some((number / self.scale) as f32).filter(|&new| was_set && (self.mixed || new != self.value));
        let read = parsed.take().or(was_set.then_some(Ok(None)));
        Edited::typed(&response, read.map(|read| read.map(|_| value)))
    }
}

/// At most about `width` characters, with decimals giving way first.
fn abridge(number: f32, width: usize) -> String {
    let exact = number.to_string();
    let whole = exact.find('.').unwrap_or(exact.len());
    if exact.len() <= width {
        exact
    } else if whole > width.max(5) {
        format!("{number:.1e}")
    } else {
        let rounded = format!("{number:.*}", width.saturating_sub(whole + 1));
        // A scale of 0.002 must not read as one that flattens the node.
        if rounded.parse() == Ok(0.0f32) && number != 0.0 { "~0".into() } else { rounded }
    }
}

/// A number or a sum such as `1920/2`, as people type or paste them.
fn evaluate(typed: &str) -> Result<f64, String> {
    const LONGEST: usize = 200;
    let text = typed.trim().trim_end_matches('°').replace('−', "-").replace('×', "*").replace("pi", "PI");
    // A comma before three digits may be for thousands or for decimals, so that is left undecided.
    let is_unclear = text.split(',').skip(1).any(|after| after.chars().take_while(char::is_ascii_digit).count() == 3);
    if text.len() > LONGEST {
        return Err(format!("a sum can be {LONGEST} characters long at most"));
    } else if is_unclear {
        return Err(format!("the comma in {typed:?} could mean thousands or decimals; leave it out, or use a point"));
    }
    let text = text.replace(',', ".");
    let number = text.parse().ok().or_else(|| exmex::eval_str::<f64>(&text).ok());
    number.filter(|number| (*number as f32).is_finite()).ok_or_else(|| format!("{typed:?} is not a number or a sum"))
}
