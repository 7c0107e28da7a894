//! Any text is a rule or is refused, and a rule prints as something that parses back to it.

#![no_main]

use petri::Rule;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Rule>() {
        Ok(rule) => assert_eq!(rule.to_string().parse(), Ok(rule)),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
