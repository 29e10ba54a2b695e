//! Any bytes through the parsers of kernels and of PTX. Here warpsmith itself is under test, so
//! its own edges guide the search.

#![no_main]

use libfuzzer_sys::fuzz_target;
use warpsmith_emulate::ptx;
use warpsmith_reference::parse;

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    match parse(&text) {
        Ok(parsed) => {
            let printed = parsed.case.to_string();
            let again = parse(&printed).unwrap_or_else(|error| panic!("{error}\n{printed}"));
            assert_eq!(again.case, parsed.case);
        }
        Err(error) => assert!(error.position.line as usize <= text.split('\n').count()),
    }
    if let Err(trap) = ptx::Module::parse(&text) {
        assert!(!trap.message.is_empty());
    }
});
