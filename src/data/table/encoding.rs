//! From a file's bytes to text.

use std::borrow::Cow;

use crate::error::Error;

/// Bytes 0x80 to 0x9F of Windows-1252. The rest are Unicode's first code points.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
/// How much of a file's start shows what kind it is.
const SAMPLE: usize = 4096;
/// Text may carry a stray control character, but not one in this many.
const BINARY_RATIO: usize = 16;

/// The text, without a byte-order mark, and the name of its encoding.
pub fn decode(bytes: &[u8]) -> Result<(Cow<'_, str>, &'static str), Error> {
    let zeros_at = |parity: usize| {
        let half = bytes.iter().take(SAMPLE).skip(parity).step_by(2);
        half.filter(|&&byte| byte == 0).count() > bytes.len().min(SAMPLE) / 4
    };
    let (text, name) = match bytes {
        [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => {
            return Err(not_text("a workbook or an archive"));
        }
        [0x1F, 0x8B, ..] => return Err(not_text("compressed")),
        [0xFF, 0xFE, rest @ ..] => (utf16(rest, u16::from_le_bytes)?, "UTF-16"),
        [0xFE, 0xFF, rest @ ..] => (utf16(rest, u16::from_be_bytes)?, "UTF-16"),
        _ if zeros_at(1) => (utf16(bytes, u16::from_le_bytes)?, "UTF-16"),
        _ if zeros_at(0) => (utf16(bytes, u16::from_be_bytes)?, "UTF-16"),
        _ => {
            let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
            match str::from_utf8(bytes) {
                Ok(text) => (text.into(), "UTF-8"),
                Err(_) => (bytes.iter().map(|&byte| windows_1252(byte)).collect(), "Windows-1252"),
            }
        }
    };
    let controls = text.chars().take(SAMPLE).filter(|c| c.is_ascii_control() && !c.is_whitespace());
    if controls.count() * BINARY_RATIO > text.len().min(SAMPLE) {
        return Err(not_text("not text in UTF-8, UTF-16 or Windows-1252"));
    }
    Ok((text, name))
}

fn not_text(what: &str) -> Error {
    Error::Table(format!("the file is {what}; save the table as CSV"))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'static, str>, Error> {
    let (pairs, rest) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    text.ok().filter(|_| rest.is_empty()).map(Cow::Owned).ok_or_else(|| not_text("damaged UTF-16"))
}

fn windows_1252(byte: u8) -> char {
    let special =
        (0x80..0xA0).contains(&byte).then(|| WINDOWS_1252.chars().nth(usize::from(byte - 0x80)));
    special.flatten().unwrap_or(char::from(byte))
}
