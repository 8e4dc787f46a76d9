#![no_main]

use tidelog::fuzzing::RECORD as TARGET;

libfuzzer_sys::fuzz_target!(
    init: TARGET.sow(concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/record")),
    |input: &[u8]| {
        TARGET.run(input);
    }
);
