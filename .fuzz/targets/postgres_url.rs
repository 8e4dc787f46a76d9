#![no_main]

use tidelog::fuzzing::POSTGRES_URL as TARGET;

libfuzzer_sys::fuzz_target!(
    init: TARGET.sow(concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/postgres_url")),
    |input: &[u8]| {
        TARGET.run(input);
    }
);
