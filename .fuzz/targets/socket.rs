#![no_main]

use tidelog::fuzzing::SOCKET as TARGET;

libfuzzer_sys::fuzz_target!(
    init: TARGET.sow(concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/socket")),
    |input: &[u8]| {
        TARGET.run(input);
    }
);
