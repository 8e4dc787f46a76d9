//! A text file: UTF-8, or UTF-16 with its byte order mark.

pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    // UTF-16 without its mark can pass for UTF-8, but no text holds a NUL.
    let faults: &[char] = if is_malformed { &['\0', char::REPLACEMENT_CHARACTER] } else { &['\0'] };
    match text.find(faults) {
        Some(at) => Err(format!(
            "line {} is not {}; save the file as UTF-8, or unpack it first if it is compressed",
            text[..at].split('\n').count(),
            encoding.name()
        )),
        None if text.trim().is_empty() => Err("it is empty".into()),
        None => Ok(text.into()),
    }
}
