#![no_main]

libfuzzer_sys::fuzz_target!(|edits: &[u8]| crowfoot::internals::play_by_edited_rules(edits));
