//! Actions on the hierarchy.

use foldhash::HashMap;
use glam::{DAffine3, DVec3};
use smol_str::{SmolStr, format_smolstr};

use super::Editing;
use crate::edit::Refusal;
use crate::scene::{Content, Node, NodeId, NodeKey, Place, Scene, Transform, shortest_near};

impl Editing<'_> {
    pub fn delete(&mut self) -> Result<(), Refusal> {
        self.roots().into_iter().for_each(|root| self.transaction.remove(root));
        self.selection.set([]);
        Ok(())
    }

    /// Each copy comes straight after its original, and so is drawn on top of it.
    pub fn duplicate(&mut self) -> Result<(), Refusal> {
        let (mut copies, mut numbering) = (Vec::new(), Numbering::default());
        for root in self.roots() {
            let name = numbering.next_name(self.scene(), root);
            let copy = Node { id: NodeId::default(), name, ..self.scene()[root].clone() };
            copies.push(self.transaction.graft(None, root, copy, self.scene().place(root))?);
        }
        self.selection.set(copies);
        Ok(())
    }

    /// Puts the selection under a new group at its middle, so that turning the group turns it in place.
    pub fn group(&mut self) -> Result<(), Refusal> {
        let (roots, scene, poses) = (self.roots(), self.scene(), self.poses);
        let Some(&last) = roots.last() else { return Ok(()) };
        let place = scene.place(last);
        let sum: DVec3 = roots.iter().map(|&key| poses.world_from(scene, Some(key), 0.0).translation).sum();
        let parent_from_world =
            poses.invertible(scene, place.parent, 0.0).map_or(DAffine3::ZERO, |(_, inverse)| inverse);
        // Whole numbers keep the children's positions as tidy as they were.
        let middle = parent_from_world.transform_point3(sum / roots.len() as f64).round();
        let transform = Transform::at(middle.to_array().map(|number| shortest_near(number, 0.0)).into());
        let group = self.transaction.insert(Node { transform, ..Node::new("Group", Content::Group) }, place)?;
        self.reparent(&roots, Place::last_in(Some(group)), true)?;
        self.selection.set([group]);
        Ok(())
    }

    /// Lifts the children of each selected node out of it, with all that they inherited, and removes a plain group.
    pub fn ungroup(&mut self) -> Result<(), Refusal> {
        let mut selected = Vec::new();
        for root in self.roots() {
            let (scene, parent) = (self.scene(), self.scene()[root].clone());
            let (children, place): (Vec<_>, _) = (scene.children(Some(root)).collect(), scene.place(root));
            self.reparent(&children, place, true)?;
            for &child in &children {
                self.transaction.update(child, |node| {
                    node.opacity = match parent.opacity {
                        1.0 => node.opacity,
                        faded => shortest_near(f64::from(node.opacity) * f64::from(faded), 1e-7),
                    };
                    node.layer = node.layer.saturating_add(parent.layer);
                    node.visible &= parent.visible;
                    node.locked |= parent.locked;
                })?;
            }
            if parent.content == Content::Group && !children.is_empty() {
                self.transaction.remove(root);
            } else {
                selected.push(root);
            }
            selected.extend(children);
        }
        self.selection.set(selected);
        Ok(())
    }

    /// Moves nodes to a place in the hierarchy. With `stay_put` they keep their world transforms exactly, shear
    /// included; without, they keep their own numbers.
    pub fn reparent(&mut self, keys: &[NodeKey], place: Place, stay_put: bool) -> Result<(), Refusal> {
        let scene = self.scene();
        let is_displaced = |&(_, old_parent): &(NodeKey, _)| stay_put && old_parent != place.parent;
        let displaced: HashMap<_, _> = keys.iter().map(|&key| (key, scene.parent(key))).filter(is_displaced).collect();
        let new_from_world = self.poses.invertible(scene, place.parent, 0.0).map(|(_, inverse)| inverse);
        let mut world_from_old = HashMap::default();
        for &parent in displaced.values() {
            world_from_old.entry(parent).or_insert_with(|| Some(self.poses.invertible(scene, parent, 0.0)?.0));
        }
        self.transaction.relocate(keys, place)?;
        if displaced.is_empty() {
            return Ok(());
        }
        let flattened = || Refusal::FlatParent(place.parent.map_or("", |parent| self.scene()[parent].label()).into());
        let new_from_world = new_from_world.ok_or_else(flattened)?;
        self.transaction.update_each(keys, |_, key, node| {
            // The look that a flattened parent gave it cannot be kept, and no one wants it to be.
            if let Some(world_from_old) = displaced.get(&key).and_then(|parent| world_from_old[parent]) {
                node.transform = node.transform.followed_by(new_from_world * world_from_old);
            }
        })
    }

    /// Moves each selected node one place later among its siblings, and so on top, or one place earlier.
    pub fn shift_order(&mut self, later: bool) -> Result<(), Refusal> {
        let mut roots = self.roots();
        if later {
            roots.reverse();
        }
        for key in roots {
            let scene = self.scene();
            let neighbour = if later { scene.place(key).before } else { scene.previous_sibling(key) };
            if let Some(neighbour) = neighbour.filter(|&neighbour| !self.selection.contains(neighbour)) {
                let place = scene.place(neighbour);
                self.transaction
                    .relocate(&[key], if later { place } else { Place { before: Some(neighbour), ..place } })?;
            }
        }
        Ok(())
    }
}

/// For each parent, the highest number that its children have after each name.
#[derive(Default)]
struct Numbering(HashMap<Option<NodeKey>, HashMap<SmolStr, u64>>);

impl Numbering {
    /// "Tree" gives "Tree 2", or "Tree 4" if a sibling is "Tree 3".
    fn next_name(&mut self, scene: &Scene, key: NodeKey) -> SmolStr {
        let (stem, _) = split_number(&scene[key].name);
        if stem.is_empty() {
            return scene[key].name.clone();
        }
        let highest = self.0.entry(scene.parent(key)).or_insert_with(|| {
            let mut highest = HashMap::<&str, u64>::default();
            for (stem, number) in scene.children(scene.parent(key)).map(|sibling| split_number(&scene[sibling].name)) {
                highest.entry(stem).and_modify(|most| *most = number.max(*most)).or_insert(number);
            }
            highest.into_iter().map(|(stem, number)| (stem.into(), number)).collect()
        });
        let number = highest.entry(stem.into()).or_default();
        *number += 1;
        format_smolstr!("{stem} {number}")
    }
}

/// A name with no number is the first.
fn split_number(name: &str) -> (&str, u64) {
    let numbered = name.rsplit_once(' ').and_then(|(stem, number)| Some((stem, number.parse::<u32>().ok()?.into())));
    numbered.unwrap_or((name, 1))
}
