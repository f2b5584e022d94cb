//! From PNG files and raw pixels to shades: brightness times opacity, with no gamma.

use super::Picture;
use crate::error::{Result, fail};
use crate::memory::headroom;
use std::io::Cursor;

/// Bounds the rows that the PNG decoder allocates for itself.
const MAX_SIDE: u32 = 1 << 16;

/// What the PNG decoder may allocate beside the pixels.
const DECODER_BYTES: usize = 16 << 20;

#[derive(Clone, Copy)]
pub struct Layout {
    /// Grey, grey and alpha, RGB or RGBA.
    pub channels: usize,
    /// Whether a channel has 16 bits, not 8.
    pub wide: bool,
    pub big_endian: bool,
}

impl Layout {
    pub fn bytes(self) -> usize {
        self.channels << usize::from(self.wide)
    }

    fn shade(self, pixel: &[u8]) -> u16 {
        let channel = |index: usize| match self.wide {
            false => u32::from(pixel[index]) * 257,
            true if self.big_endian => u16::from_be_bytes([pixel[2 * index], pixel[2 * index + 1]]).into(),
            true => u32::from(u16::from_le_bytes([pixel[2 * index], pixel[2 * index + 1]])),
        };
        // Rec. 709's weights, in parts of 65,536, so that grey keeps its value.
        let brightness = match self.channels {
            1 | 2 => channel(0),
            _ => (13933 * channel(0) + 46871 * channel(1) + 4732 * channel(2) + 32768) >> 16,
        };
        match self.channels {
            2 | 4 => ((brightness * channel(self.channels - 1) + 32767) / 65535) as u16,
            _ => brightness as u16,
        }
    }
}

/// `bytes` holds every row.
pub struct Pixels<'a> {
    pub bytes: &'a [u8],
    pub layout: Layout,
    pub width: u32,
    pub height: u32,
    pub stride: usize,
    pub top_first: bool,
}

fn check_size(width: u32, height: u32, room: usize) -> Result {
    if width.max(height) > MAX_SIDE {
        return fail!(Limit, "it has {width} by {height} pixels; a side may have {MAX_SIDE}");
    }
    if u64::from(width) * u64::from(height) > room as u64 {
        return fail!(Limit, "it has {width} by {height} pixels; options.max_pixels leaves room for {room}");
    }
    Ok(())
}

/// What a file is, if it is of a kind that gets mistaken for a level or its picture.
pub fn other_format(file: &[u8]) -> Option<&'static str> {
    Some(match file.strip_prefix(b"\xef\xbb\xbf").unwrap_or(file) {
        [0xff, 0xd8, 0xff, ..] => "a JPEG file",
        [b'G', b'I', b'F', b'8', ..] => "a GIF file",
        [b'B', b'M', _, _, _, _, 0, 0, ..] => "a BMP file",
        [b'8', b'B', b'P', b'S', ..] => "a Photoshop file",
        [b'I', b'I', 42, 0, ..] | [b'M', b'M', 0, 42, ..] => "a TIFF file",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "a WebP file",
        text if text.starts_with(b"version https://git-lfs") => {
            "a Git LFS pointer; fetch the file with `git lfs pull`"
        }
        _ => return None,
    })
}

impl Picture {
    /// `room` is the most pixels that it may have.
    pub fn from_pixels(pixels: &Pixels, room: usize) -> Result<Self> {
        check_size(pixels.width, pixels.height, room)?;
        let (width, height, layout) = (pixels.width as usize, pixels.height as usize, pixels.layout);
        let mut shades = Vec::new();
        shades.try_reserve_exact(width * height)?;
        for y in 0..height {
            let row = if pixels.top_first { height - 1 - y } else { y };
            let row = &pixels.bytes[row * pixels.stride..][..width * layout.bytes()];
            shades.extend(row.chunks_exact(layout.bytes()).map(|pixel| layout.shade(pixel)));
        }
        Self::new([width, height], shades)
    }

    pub fn from_png(file: &[u8], room: usize) -> Result<Self> {
        if let Some(format) = other_format(file) {
            return fail!(BadFile, "it is not a PNG file, but {format}");
        }
        // The decoder has tables and a window, and keeps chunks twice, in buffers that double as they grow.
        let for_chunks = (1 << 20) + 4 * file.len().min(DECODER_BYTES);
        headroom(for_chunks)?;
        let mut decoder =
            png::Decoder::new_with_limits(Cursor::new(file), png::Limits { bytes: DECODER_BYTES });
        decoder.set_transformations(png::Transformations::EXPAND);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info().or_else(unreadable)?.size();
        check_size(width, height, room)?;

        // It also keeps a few rows, of up to 8 bytes a pixel.
        let for_rows = 24 * 8 * width as usize;
        headroom(for_chunks + for_rows)?;
        let mut reader = decoder.read_info().or_else(unreadable)?;
        // The decoder would panic.
        if reader
            .info()
            .palette
            .as_ref()
            .is_some_and(|colors| colors.len() % 3 != 0 || colors.len() > 3 * 256)
        {
            return fail!(BadFile, "it is not a sound PNG file: its palette has a wrong length");
        }
        let mut bytes = Vec::new();
        let size = reader.output_buffer_size().unwrap_or(usize::MAX);
        bytes.try_reserve_exact(size)?;
        bytes.resize(size, 0);
        headroom(for_chunks + for_rows)?;
        let frame = reader.next_frame(&mut bytes).or_else(unreadable)?;
        let wide = frame.bit_depth == png::BitDepth::Sixteen;
        let layout = Layout { channels: frame.color_type.samples(), wide, big_endian: true };
        let (width, height, stride) = (frame.width, frame.height, frame.line_size);
        Self::from_pixels(&Pixels { bytes: &bytes, layout, width, height, stride, top_first: true }, room)
    }
}

fn unreadable<T>(error: png::DecodingError) -> Result<T> {
    match error {
        png::DecodingError::LimitsExceeded => fail!(Limit, "it has a chunk of over {DECODER_BYTES} bytes"),
        png::DecodingError::IoError(_) => fail!(BadFile, "it is not a whole PNG file: it ends early"),
        error => fail!(BadFile, "it is not a sound PNG file: {error}"),
    }
}
