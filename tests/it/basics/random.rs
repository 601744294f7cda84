//! Random edits of every kind that the window can make.

use fastrand::Rng;
use multiplane::editor::Editor;
use multiplane::editor::fields::{Field, NODE_FIELDS, Numbers, Patch, Role, SETTINGS_FIELDS, Subject, Unit, Value};
use multiplane::scene::{AssetPath, Color, Content, NodeKey, Place, Preset};

use crate::support::repository;

const START: &str = r##"canvas: (48, 48), nodes: [
    (id: "group", position: (24, 24, 0), rotation: (0, 0, 30), scale: (2, 1, 1)),
    (id: "spark", parent: "group", content: Sprite(image: "level/spark.png"), blend: Additive),
    (id: "rect", parent: "spark", content: Rect(size: (9, 9)), tint: "#ff8800c0"),
    // A comment, which must come back too.
    (id: "smoke", position: (10, 30, 0), content: Sprite(image: "level/smoke.png")),
    (id: "target", content: RenderTarget, opacity: 0.8),
    (id: "disc", parent: "target", position: (30, 10, 0), content: Circle(radius: 9, segments: 8)),
]"##;

pub fn editor() -> Editor {
    super::editor_on(START)
}

/// A value that the field could be given; none if the subject lacks the field.
pub fn value<T: Subject>(field: &Field<T>, subject: &T, random: &mut Rng) -> Option<Value> {
    let reading = Field::read_all(std::slice::from_ref(field), [subject.clone()].into_iter()).pop()??;
    let mut number = || {
        let number = match field.unit {
            Unit::Length => random.i8(-4..40) as f32,
            Unit::Angle => random.i8(-8..8) as f32 * 22.5,
            Unit::Ratio => random.i8(-10..30) as f32 / 10.0,
            Unit::Fraction => random.f32(),
            Unit::Whole => random.i8(-1..6) as f32,
        };
        number.clamp(*field.range.start(), *field.range.end())
    };
    Some(match reading.value {
        Value::Off => Value::Numbers(Numbers::new(&[(); 4].map(|()| number()))),
        Value::Numbers(old) => {
            Value::Numbers(Numbers::new(&old.as_slice().iter().map(|_| number()).collect::<Vec<_>>()))
        }
        Value::Flag(old) => Value::Flag(!old),
        Value::Color(_) => Value::Color(Color(random.u32(..).to_le_bytes())),
        Value::Choice(_) => Value::Choice(random.usize(..reading.options.len())),
        Value::Text(_) if field.role == Role::LongText => Value::Text("불꽃 \"a\": \\ // (b)\n],".into()),
        Value::Text(_) => Value::Text(random.u8(..2).to_string().into()),
        Value::File(_) => {
            let file = random.choice(["level/spark.png", "level/smoke.png", "missing.png"])?;
            Value::File(AssetPath::new(repository("assets").join(file)))
        }
    })
}

/// Does one thing to a few nodes. It may be refused, or come to nothing.
pub fn edit(editor: &mut Editor, random: &mut Rng) {
    let keys: Vec<NodeKey> = editor.scene().keys().collect();
    let count = random.usize(1..4);
    editor.select(random.choose_multiple(keys.iter().copied(), count));
    let (Some(primary), Some(&other)) = (editor.selection().primary(), random.choice(&keys)) else {
        return editor.add(Content::Rect(<_>::default()));
    };
    let is_crowded = keys.len() > 24;
    match random.u8(..20) {
        0 => editor.add(Content::Rect(<_>::default())),
        1 => _ = editor.perform("Delete", |editing| editing.delete()),
        2 if !is_crowded => _ = editor.perform("Duplicate", |editing| editing.duplicate()),
        3 if !is_crowded => {
            let text = editor.copy().unwrap();
            editor.select([other]);
            editor.paste(&text);
        }
        4 => _ = editor.perform("Group", |editing| editing.group()),
        5 => _ = editor.perform("Ungroup", |editing| editing.ungroup()),
        6 => _ = editor.perform("Reorder", |editing| editing.shift_order(random.bool())),
        7 | 8 => {
            let place = if random.bool() { Place::last_in(Some(other)) } else { editor.scene().place(other) };
            editor.perform("Reparent", |editing| editing.reparent(&editing.roots(), place, random.bool()));
        }
        9 => {
            let preset = random.choice([Preset::Normal, Preset::Additive]).unwrap();
            editor.perform("Blend", |editing| editing.update_blends(|blend| *blend = preset.blend()));
        }
        10 => _ = editor.perform("Hide", |editing| editing.update_selected(|node| node.visible ^= true)),
        11 => {
            for _ in 0..3 {
                let step = glam::DAffine3::from_translation(glam::dvec3(random.f64(), 3.0, random.i8(-1..2).into()));
                editor.preview("Move", |editing| editing.transform_in_world(&editing.roots(), step));
            }
            if random.bool() { editor.end_gesture() } else { editor.cancel_gesture() }
        }
        12 => {
            let done = random.usize(editor.history().done().saturating_sub(3)..=editor.history().labels().len());
            editor.travel(done);
        }
        13 => {
            let field = &SETTINGS_FIELDS[random.usize(1..SETTINGS_FIELDS.len())];
            if let Some(patch) = value(field, editor.scene().settings(), random).map(Patch::Whole) {
                editor.perform(field.label, |editing| {
                    editing.transaction.update_settings(|all| field.apply(all, &patch))
                });
            }
        }
        _ => loop {
            let field = random.choice(NODE_FIELDS).unwrap();
            if let Some(patch) = value(field, &editor.scene()[primary], random).map(Patch::Whole) {
                editor.perform(field.label, |editing| editing.update_selected(|node| field.apply(node, &patch)));
                break;
            }
        },
    }
}
