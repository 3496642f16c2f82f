//! Builds shaders into the program without their comments and indentation, which the page would have to download.

/// The text of these files of `shaders/`, one after another. Lines keep their numbers, for the compiler's errors.
macro_rules! include_glsl {
    ($($name:literal),+ $(,)?) => {{
        use $crate::gpu::glsl::Stripped;
        const SOURCE: &str = concat!($(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $name))),+);
        const STRIPPED: Stripped<{ SOURCE.len() }> = Stripped::of(SOURCE);
        const BYTES: [u8; STRIPPED.length] = *STRIPPED.bytes.first_chunk().unwrap();
        const TEXT: &str = match str::from_utf8(&BYTES) {
            Ok(text) => text,
            Err(_) => panic!("stripping a shader split a character"),
        };
        TEXT
    }};
}
pub(crate) use include_glsl;

/// A shader's code, at the start of a buffer that is as long as its source.
pub(crate) struct Stripped<const CAPACITY: usize> {
    pub bytes: [u8; CAPACITY],
    pub length: usize,
}

impl<const CAPACITY: usize> Stripped<CAPACITY> {
    pub const fn of(source: &str) -> Self {
        let mut stripped = Self { bytes: [0; CAPACITY], length: 0 };
        let mut unread = source.as_bytes();
        let mut in_indentation = true;
        let mut in_comment = false;
        while let [byte, rest @ ..] = unread {
            in_indentation = *byte == b'\n' || (in_indentation && *byte == b' ');
            in_comment = *byte != b'\n' && (in_comment || matches!(unread, [b'/', b'/', ..]));
            if *byte == b'\n' || !(in_indentation || in_comment) {
                stripped.bytes[stripped.length] = *byte;
                stripped.length += 1;
            }
            unread = rest;
        }
        stripped
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_indentation_go_and_every_line_stays() {
        let stripped = Stripped::<64>::of("// Half.\n#if A\n    x = y / 2.0; // Why.\n\n#endif\n");
        assert_eq!(&stripped.bytes[..stripped.length], b"\n#if A\nx = y / 2.0; \n\n#endif\n");
    }
}
