//! Offers back the work that an earlier editor left unsaved.

use std::sync::Arc;
use std::time::Duration;

use lucide_icons::Icon;

use crate::recovery::Abandoned;
use crate::ui::commands::Command;
use crate::ui::question::{Question, either};
use crate::ui::{Workspace, widgets};

const TITLE: &str = "Recover unsaved work?";

pub fn command() -> Command {
    let offer_all = |workspace: &mut Workspace| {
        let found = Abandoned::find(&workspace.data_folder);
        if found.is_empty() {
            workspace.announce("There is no unsaved work to recover");
        }
        let count = found.len();
        for (index, work) in (1..).zip(found) {
            offer(workspace, work, &if count > 1 { format!("This is {index} of {count}. ") } else { String::new() });
        }
    };
    Command::new("Recover unsaved work…", Icon::LifeBuoy, offer_all)
        .help("Work that a crash or a power cut left unsaved.")
}

impl Workspace {
    /// Offers only the latest, so that a start never begins with a row of questions.
    pub(in crate::ui) fn offer_abandoned_work(&mut self) {
        let mut found = Abandoned::find(&self.data_folder).into_iter();
        if let Some(latest) = found.next() {
            offer(self, latest, if found.len() > 0 { "There is older work too. " } else { "" });
        }
    }
}

fn offer(workspace: &mut Workspace, work: Abandoned, others: &str) {
    let place = work.origin.path.as_ref().map_or("It was never saved.".into(), |path| path.display().to_string());
    let text = format!(
        "Multiplane closed with unsaved changes to {}, made {}.\n{place}\n\n\
         {others}What you leave for later stays under File, Recover unsaved work.",
        work.origin.name,
        ago(work.kept_at.elapsed().unwrap_or_default())
    );
    let [recover, discard] = either([true, false], |workspace, is_wanted| match is_wanted {
        true => recover(workspace, work),
        false => work.discard(),
    });
    workspace.ask(Question::new(TITLE, text).answer("Recover", recover).answer("Discard", discard).dismissal("Later"));
}

fn recover(workspace: &mut Workspace, work: Abandoned) {
    workspace.withdraw(TITLE);
    workspace.unless_work_is_lost(|workspace| {
        let (label, file) = (format!("Recovering {}", work.origin.name), work.file());
        let work = Arc::new(work);
        let source = work.clone();
        workspace.read_scene(
            label,
            &file,
            move |progress| source.read(progress),
            |workspace, outcome| match outcome {
                Ok(incoming) => workspace.take_in(incoming, |workspace| {
                    Arc::into_inner(work).into_iter().for_each(|work| workspace.safety.keeper.adopt(work));
                    workspace.safety.watch.look_again();
                    workspace.announce(format!("Recovered {}", workspace.editor.name()));
                }),
                Err(error) => workspace.alert("The work cannot be recovered", error),
            },
        );
    });
}

fn ago(age: Duration) -> String {
    let units = [(24 * 60 * 60, "day"), (60 * 60, "hour"), (60, "minute")];
    match units.into_iter().find(|(seconds, _)| age.as_secs() >= *seconds) {
        Some((seconds, unit)) => format!("{} ago", widgets::count((age.as_secs() / seconds) as usize, unit)),
        None => "a moment ago".into(),
    }
}
