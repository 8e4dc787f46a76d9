#![no_main]

use tidelog::fuzzing::NOTATION as TARGET;

libfuzzer_sys::fuzz_target!(
    init: TARGET.sow(concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/notation")),
    |input: &[u8]| {
        TARGET.run(input);
    }
);
