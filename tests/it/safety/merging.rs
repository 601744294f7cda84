//! Two designers on two branches of a real git repository.

use multiplane::scene::{Content, Node, Place};

use super::*;
use crate::support::multiplane;

struct Repository(Folder, PathBuf);

impl Repository {
    fn new() -> Self {
        let folder = Folder::new();
        let (file, scene) = (folder.path("scene.ron"), many_nodes(3, |_| "layer: 1".into()));
        format::save(&format::from_text(&scene, Path::new("")).unwrap(), &file).unwrap();
        let repository = Self(folder, file);
        for command in ["init -b ours", "add scene.ron", "commit -m start", "branch theirs"] {
            assert!(repository.git(command));
        }
        repository
    }

    fn git(&self, arguments: &str) -> bool {
        let mut git = Command::new("git");
        git.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("GIT_CONFIG_NOSYSTEM", "1");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.invalid"]).args(arguments.split(' '));
        git.current_dir(self.0.path("")).output().unwrap().status.success()
    }

    fn commit(&self, branch: &str, edit: impl FnOnce(&mut Editor)) {
        assert!(self.git(&format!("checkout {branch}")));
        let mut editor = opened(&self.1);
        edit(&mut editor);
        editor.save_as(&self.1).unwrap();
        assert!(self.git("commit -am edit"));
    }
}

fn add_child(editor: &mut Editor, parent: &str, name: &str) {
    let place = Place::last_in(Some(key(editor.scene(), parent)));
    editor.perform("Add", |editing| editing.transaction.insert(Node::new(name, Content::Group), place).map(drop));
}

#[test]
fn edits_to_different_nodes_merge() {
    let repository = Repository::new();
    for (branch, edited, layer, parent) in [("theirs", "n0", 5, "n2"), ("ours", "n1", 0, "n1")] {
        repository.commit(branch, |editor| {
            set_layer(editor, edited, layer);
            add_child(editor, parent, branch);
        });
    }
    assert!(repository.git("merge theirs --no-edit"));
    let scene = format::load(&repository.1).unwrap();
    let nodes: Vec<_> = scene.keys().map(|key| (scene[key].label(), scene[key].layer)).collect();
    assert_eq!(nodes, [("n0", 5), ("n1", 0), ("ours", 0), ("n2", 1), ("theirs", 0)]);
    assert!(multiplane().args(["fmt", "--check"]).arg(&repository.1).status().unwrap().success());
}

#[test]
fn edits_to_one_value_conflict_and_the_message_says_so() {
    let repository = Repository::new();
    repository.commit("theirs", |editor| set_layer(editor, "n1", 2));
    repository.commit("ours", |editor| set_layer(editor, "n1", 3));
    assert!(!repository.git("merge theirs --no-edit"));
    let line = read(&repository.1).lines().position(|line| line.starts_with("<<<<<<<")).unwrap() + 1;
    let output = multiplane().arg("check").arg(&repository.1).output().unwrap();
    assert!(complaint(&output).contains(&format!("scene.ron:{line}:1: merge conflict markers")), "{output:?}");
}
