#![no_main]

use tidelog::fuzzing::EDITS as TARGET;

libfuzzer_sys::fuzz_target!(
    init: TARGET.sow(concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/edits")),
    |input: &[u8]| {
        TARGET.run(input);
    }
);
