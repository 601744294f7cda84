//! Whatever is kept up to date edit by edit equals what is made afresh, and costs only what changed.

use fastrand::Rng;
use glam::Vec3;
use multiplane::assets::Assets;
use multiplane::edit::Document;
use multiplane::editor::fields::{Field, NODE_FIELDS, Patch, read_nodes};
use multiplane::editor::{Editor, Poses};
use multiplane::render::{Renderer, Target, Work};
use multiplane::scene::{Content, Node, Place, Scene, Transform};
use multiplane::world::{Step, World};

use super::{random, text_of};
use crate::support::{gpu, key, scene};

#[test]
fn undoing_and_redoing_random_edits_gives_identical_bytes() {
    for seed in 0..12 {
        let (mut editor, mut random) = (random::editor(), Rng::with_seed(seed));
        let mut texts = vec![text_of(editor.scene())];
        for _ in 0..60 {
            random::edit(&mut editor, &mut random);
            let (done, steps) = (editor.history().done(), editor.history().labels().len());
            texts.resize(steps + 1, String::new());
            texts[done] = text_of(editor.scene());
        }
        assert!(texts.len() > 20, "seed {seed} made only {} steps", texts.len());
        for done in (0..texts.len()).rev().chain(0..texts.len()) {
            editor.travel(done);
            assert_eq!(text_of(editor.scene()), texts[done], "seed {seed}, step {done}");
            assert_eq!(editor.is_modified(), done > 0);
        }
    }
}

/// All that is derived, in a form that does not depend on where it is stored.
fn derived(scene: &Scene, world: &World) -> Vec<String> {
    let nodes = scene.keys().map(|key| {
        let draws = world.draws_of(key).map(|draw| {
            let texture = draw.texture.as_ref().map(|texture| (texture.rect, texture.filter, texture.address));
            (draw.geometry.local_bounds(), texture, draw.tint, draw.opacity, draw.blend, draw.depth_write, draw.lit)
        });
        let own = (world.world_from_content(key), world.inherited(key), world.ball(key), world.problems_of(key));
        format!("{:?}: {own:?} {:?}", scene[key].id, draws.collect::<Vec<_>>())
    });
    let steps = world.steps().iter().map(|step| (matches!(step, Step::Open(_)), &scene[world[step.id()].node].id));
    let whole = (steps.collect::<Vec<_>>(), world.troubled_nodes(), world.draws().count(), world.is_animated());
    nodes.chain([format!("{whole:?}")]).collect()
}

/// Calls `compare` after each edit with the editor's own world and a new one.
fn against_rebuilds(seeds: std::ops::Range<u64>, mut compare: impl FnMut(&Editor, &World, &str)) {
    let mut assets = Assets::default();
    for seed in seeds {
        let (mut editor, mut random) = (random::editor(), Rng::with_seed(seed));
        for edit in 0..60 {
            editor.clock.seconds = f64::from(edit / 10) * 0.3;
            random::edit(&mut editor, &mut random);
            editor.wait_for_assets();
            let rebuilt = World::settled(editor.scene(), &mut assets, editor.clock.seconds);
            compare(&editor, &rebuilt, &format!("seed {seed}, edit {edit}"));
        }
    }
}

#[test]
fn the_world_equals_a_rebuild_after_every_random_edit() {
    against_rebuilds(100..130, |editor, rebuilt, when| {
        for (kept, fresh) in derived(editor.scene(), editor.world()).into_iter().zip(derived(editor.scene(), rebuilt)) {
            assert_eq!(kept, fresh, "{when}");
        }
        let (scene, world) = (editor.scene(), editor.world());
        assert!(scene.keys().map(|key| world.rank(key)).is_sorted_by(|earlier, later| earlier < later), "{when}");
    });
}

#[test]
fn the_picture_equals_a_rebuilds_after_every_random_edit() {
    let [mut kept, mut fresh] = [(); 2].map(|()| Renderer::new(gpu()));
    let mut pictures = std::collections::HashSet::new();
    against_rebuilds(200..204, |editor, rebuilt, when| {
        let size = editor.scene().settings().canvas;
        let picture = kept.raw_picture(editor.world(), size).unwrap();
        assert!(picture == fresh.raw_picture(rebuilt, size).unwrap(), "{when}");
        pictures.insert(picture.into_raw());
    });
    assert!(pictures.len() > 40, "only {} edits showed", pictures.len());
}

#[test]
fn moving_one_leaf_among_100_000_derives_and_uploads_one_instance() {
    let mut document = Document::default();
    let (mut transaction, mut parent) = (document.transaction(), None);
    for index in 0..100_000 {
        // Out of sight, as only the counts matter.
        let node =
            Node { transform: Transform::at(Vec3::splat(-500.0)), ..Node::new("", Content::Rect(<_>::default())) };
        let key = transaction.insert(node, Place::last_in(parent.filter(|_| index % 100 != 0))).unwrap();
        parent = if index % 100 == 0 { Some(key) } else { parent };
    }
    let mut editor = Editor::default();
    editor.start(document.scene().clone(), "Swarm");
    let (mut renderer, mut target) = (Renderer::new(gpu()), Target::new(gpu(), glam::UVec2::splat(8)).unwrap());
    let view = multiplane::scene::View { size: target.size(), ..editor.scene().settings().view() };
    assert_eq!(renderer.draw(editor.world(), &view, &mut target).unwrap().matrices_uploaded, 100_000);

    let (leaf, before) = (editor.scene().keys().nth(54_321).unwrap(), editor.world().stamp());
    editor.select([leaf]);
    editor.perform("Move", |editing| editing.update_selected(|node| node.transform.position.x += 5.0));
    let damage: Vec<_> = editor.world().damage_since(before).unwrap().collect();
    assert_eq!(damage.iter().flat_map(|damage| damage.matrices.clone()).flatten().collect::<Vec<_>>(), [leaf.index()]);
    assert!(damage.iter().all(|damage| damage.draws.is_empty() && !damage.order));
    let work = renderer.draw(editor.world(), &view, &mut target).unwrap();
    assert_eq!(work, Work { matrices_uploaded: 1, looks_uploaded: 0, order_uploaded: false, draw_calls: 1, ..work });
}

#[test]
fn nodes_stay_in_order_when_hundreds_are_put_into_the_same_gap() {
    let mut editor = random::editor();
    for _ in 0..200 {
        editor.select([key(editor.scene(), "rect")]);
        editor.perform("Duplicate", |editing| editing.duplicate());
        let (scene, world) = (editor.scene(), editor.world());
        assert!(scene.keys().map(|key| world.rank(key)).is_sorted_by(|earlier, later| earlier < later));
    }
}

#[test]
fn remembered_poses_equal_fresh_ones_after_every_random_edit() {
    for seed in 500..520 {
        let (mut editor, mut random, kept) = (random::editor(), Rng::with_seed(seed), Poses::default());
        for edit in 0..60 {
            random::edit(&mut editor, &mut random);
            let (scene, seconds) = (editor.scene(), f64::from(edit / 20));
            for key in scene.keys().map(Some) {
                let fresh = Poses::default().world_from(scene, key, seconds);
                assert_eq!(kept.world_from(scene, key, seconds), fresh, "seed {seed}, edit {edit}");
            }
        }
    }
}

#[test]
fn the_inspector_sees_the_one_node_among_many_that_differs_in_any_field() {
    let mut random = Rng::with_seed(600);
    for content in ["Sprite(image: \"level/spark.png\", grid: (), play: ())", "Cube()", "Circle()"] {
        for field in NODE_FIELDS {
            let nodes = (0..4).map(|x| format!("(id: \"{x}\", position: ({x}, 0, 0), content: {content}),"));
            let mut document = Document::new(scene(&format!("nodes: [{}]", nodes.collect::<String>())));
            let odd_one = key(document.scene(), "2");
            let Some(value) = random::value(field, &document.scene()[odd_one], &mut random) else { continue };
            // A value that is refused leaves them alike, which must be seen too.
            _ = document.transaction().update(odd_one, |node| field.apply(node, &Patch::Whole(value)));
            let (scene, keys) = (document.scene(), Vec::from_iter(document.scene().keys()));
            let one_by_one = Field::read_all(NODE_FIELDS, keys.iter().map(|&key| scene[key].clone()));
            assert_eq!(read_nodes(scene, &keys), one_by_one, "{} of {content}", field.label);
        }
    }
}
