use super::Entry;

pub(super) fn menu() -> Vec<Entry> {
    crate::ui::drive::commands()
}
