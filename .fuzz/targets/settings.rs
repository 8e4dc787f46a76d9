#![no_main]

use tidelog::fuzzing::SETTINGS as TARGET;

libfuzzer_sys::fuzz_target!(
    init: TARGET.sow(concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/settings")),
    |input: &[u8]| {
        TARGET.run(input);
    }
);
