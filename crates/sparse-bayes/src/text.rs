//! From a file's bytes to text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How much of a file's start shows what kind it is.
const SAMPLE: usize = 4096;
/// Text may carry a stray control character, but not one in this many.
const BINARY_RATIO: usize = 16;

/// The text of any file and the name of its encoding, or else what the file is.
pub fn text_of(bytes: &[u8]) -> Result<(Cow<'_, str>, &'static str), &'static str> {
    let zeros_at = |parity: usize| {
        let half = bytes.iter().take(SAMPLE).skip(parity).step_by(2);
        half.filter(|&&byte| byte == 0).count() > bytes.len().min(SAMPLE) / 4
    };
    let utf16 = |encoding, bytes| {
        decode_as(encoding, bytes).map(|text| (text, "UTF-16")).ok_or("damaged UTF-16")
    };
    let (text, name) = match bytes {
        [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => {
            return Err("a workbook or an archive");
        }
        [0x1F, 0x8B, ..] => return Err("compressed"),
        [0xFF, 0xFE, rest @ ..] => utf16(UTF_16LE, rest)?,
        [0xFE, 0xFF, rest @ ..] => utf16(UTF_16BE, rest)?,
        _ if zeros_at(1) => utf16(UTF_16LE, bytes)?,
        _ if zeros_at(0) => utf16(UTF_16BE, bytes)?,
        _ => {
            let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
            match decode_as(UTF_8, bytes) {
                Some(text) => (text, "UTF-8"),
                // Every byte has a meaning there, so this cannot fail.
                None => (decode_as(WINDOWS_1252, bytes).unwrap_or_default(), "Windows-1252"),
            }
        }
    };
    let controls = text.chars().take(SAMPLE).filter(|c| c.is_ascii_control() && !c.is_whitespace());
    if controls.count() * BINARY_RATIO > text.len().min(SAMPLE) {
        return Err("not text in UTF-8, UTF-16 or Windows-1252");
    }
    Ok((text, name))
}

/// `None` if the bytes are not valid in that encoding.
fn decode_as<'a>(encoding: &'static Encoding, bytes: &'a [u8]) -> Option<Cow<'a, str>> {
    encoding.decode_without_bom_handling_and_without_replacement(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_encoding_is_recognised_with_or_without_its_mark() {
        let text = "dose,€ 𝛾\n";
        for mark in ["", "\u{feff}"] {
            let marked = [mark, text].concat();
            assert_eq!(text_of(marked.as_bytes()), Ok((text.into(), "UTF-8")));
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes = Vec::from_iter(marked.encode_utf16().flat_map(order));
                assert_eq!(text_of(&bytes), Ok((text.into(), "UTF-16")));
            }
        }
    }

    #[test]
    fn what_is_not_unicode_is_windows_1252_even_after_a_mark() {
        for bytes in [&b"\x80 \x81 \xE9"[..], b"\xEF\xBB\xBF\x80 \x81 \xE9"] {
            assert_eq!(text_of(bytes), Ok(("€ \u{81} é".into(), "Windows-1252")));
        }
    }

    #[test]
    fn half_a_unit_or_half_a_pair_is_damaged_utf_16() {
        for bytes in [&b"\xFF\xFEa\0b"[..], b"\xFF\xFEa\0\0\xD8", b"\xFE\xFF\xDC\0\0a"] {
            assert_eq!(text_of(bytes), Err("damaged UTF-16"));
        }
    }
}
