/// The time that spin, orbit and flipbooks are shown at. It is never saved, and never touches the stored values.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clock {
    pub seconds: f64,
    pub playing: bool,
}

impl Clock {
    pub fn advance(&mut self, elapsed_seconds: f64) {
        if self.playing {
            self.seconds += elapsed_seconds;
        }
    }
}
