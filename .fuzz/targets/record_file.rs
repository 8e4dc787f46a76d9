#![no_main]

use tidelog::fuzzing::RECORD_FILE as TARGET;

libfuzzer_sys::fuzz_target!(
    init: TARGET.sow(concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/record_file")),
    |input: &[u8]| {
        TARGET.run(input);
    }
);
