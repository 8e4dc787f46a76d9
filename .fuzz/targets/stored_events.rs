#![no_main]

use tidelog::fuzzing::STORED_EVENTS as TARGET;

libfuzzer_sys::fuzz_target!(
    init: TARGET.sow(concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/stored_events")),
    |input: &[u8]| {
        TARGET.run(input);
    }
);
