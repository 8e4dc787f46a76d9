#![no_main]

use tidelog::fuzzing::SHORT_TEXT as TARGET;

libfuzzer_sys::fuzz_target!(
    init: TARGET.sow(concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/short_text")),
    |input: &[u8]| {
        TARGET.run(input);
    }
);
