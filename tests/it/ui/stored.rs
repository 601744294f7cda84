//! What the editor keeps from one run to the next.

use std::collections::HashMap;

#[derive(Clone, Default)]
pub struct Stored(HashMap<String, String>);

impl Stored {
    pub fn layout(text: &str) -> Self {
        Self([("layout".to_owned(), text.to_owned())].into())
    }
}

impl eframe::Storage for Stored {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.into(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}
