#![no_main]

use tidelog::fuzzing::SVG as TARGET;

libfuzzer_sys::fuzz_target!(
    init: TARGET.sow(concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/svg")),
    |input: &[u8]| {
        TARGET.run(input);
    }
);
