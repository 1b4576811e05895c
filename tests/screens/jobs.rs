//! Work that runs beside the event loop.

use std::sync::mpsc;

use wallkick::internal::ui::Job;

#[test]
fn jobs_take_turns_and_a_dropped_one_is_skipped() {
    let (open, gate) = mpsc::channel();
    let (log, done) = mpsc::channel();
    let _first = Job::spawn(move || gate.recv());
    let [dropped, _kept] = ["dropped", "kept"].map(|name| {
        let log = log.clone();
        Job::spawn(move || log.send(name))
    });
    drop(dropped);
    open.send(()).unwrap();
    assert_eq!(done.recv(), Ok("kept"));
}
