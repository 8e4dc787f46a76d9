#![no_main]

use tidelog::fuzzing::CONNECT as TARGET;

libfuzzer_sys::fuzz_target!(
    init: TARGET.sow(concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/connect")),
    |input: &[u8]| {
        TARGET.run(input);
    }
);
