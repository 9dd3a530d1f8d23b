//! A user's own PNG or SVG, made ready for the stage.

use std::collections::HashSet;
use std::path::Path;

use bevy::math::{Rect, Vec2, vec2};
use resvg::tiny_skia::{FilterQuality, IntRect, Pixmap, PixmapPaint, Transform};
use tiltyard_files::{Diagnostic, RawFile, Source};

use super::layers::Layer;

const MOST_BYTES: u64 = 16 << 20;
const MOST_PIXELS: u32 = 4096;
/// The box that a picture is fitted into, in stage units.
const ROOM: Vec2 = vec2(270.0, 220.0);
/// The rough length in pixels that the longer side is resized to. With many more, it would shimmer as it moves.
const KEPT_PIXELS: u32 = 640;
/// A picture counts as pixel art if neither its side length nor its number of colours exceeds this.
const MOST_IN_PIXEL_ART: usize = 256;
const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// A user's picture with its transparent margins trimmed, so that its lowest pixel stands on the ground.
#[derive(Debug)]
pub struct Picture {
    pixels: Pixmap,
    /// The area that it covers, in stage units relative to its feet.
    pub bounds: Rect,
}

impl Picture {
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let refuse = |cause: &str, help: &str| Diagnostic::new(path.display(), cause, help);
        let metadata = path
            .metadata()
            .map_err(|error| Diagnostic::io("read", path, &error))?;
        if !metadata.is_file() {
            return Err(refuse("it is not a file", "give the path of a PNG or SVG"));
        }
        if metadata.len() > MOST_BYTES {
            return Err(refuse(
                "the picture is larger than 16 MB",
                "save a smaller copy",
            ));
        }
        let bytes = RawFile::read(path)?.bytes;
        let whole = if bytes.starts_with(PNG_SIGNATURE) {
            decode_png(&bytes)
        } else {
            let text = Source::decode(path, &bytes).map(|source| source.text);
            decode_svg(&text.unwrap_or_default())
        };
        let whole = whole.map_err(|(cause, help)| refuse(&cause, help))?;
        let pixels = trimmed(&whole).and_then(resized).ok_or_else(|| {
            refuse(
                "the picture shows nothing",
                "in an SVG, turn text into paths, or else export it as a PNG",
            )
        })?;
        let shape = vec2(pixels.width() as f32, pixels.height() as f32);
        let size = shape * (ROOM / shape).min_element();
        let bounds = Rect::new(-size.x / 2.0, -size.y, size.x / 2.0, 0.0);
        Ok(Self { pixels, bounds })
    }

    pub(super) fn layer(&self) -> Layer<Pixmap> {
        Layer {
            pixels: self.pixels.clone(),
            bounds: self.bounds,
            is_dyed: false,
        }
    }
}

/// An error's cause and its help text.
type Fault = (String, &'static str);

const EXPORT_AGAIN: &str = "export it again, as a PNG or a plain SVG";

fn decode_png(bytes: &[u8]) -> Result<Pixmap, Fault> {
    // Check the size in the header before allocating any pixels.
    let side = |at: usize| Some(u32::from_be_bytes(bytes.get(at..at + 4)?.try_into().ok()?));
    if let (Some(width), Some(height)) = (side(16), side(20))
        && width.max(height) > MOST_PIXELS
    {
        let cause = format!(
            "the picture is {width} by {height} pixels, past the limit of {MOST_PIXELS} a side"
        );
        return Err((cause, "save a smaller copy"));
    }
    Pixmap::decode_png(bytes)
        .map_err(|error| (format!("the PNG is damaged ({error})"), EXPORT_AGAIN))
}

fn decode_svg(text: &str) -> Result<Pixmap, Fault> {
    if !text.contains("<svg") {
        return Err(("it is neither a PNG nor an SVG".to_owned(), EXPORT_AGAIN));
    }
    let png = super::svg::to_png(text).map_err(|cause| (cause, EXPORT_AGAIN))?;
    decode_png(&png)
}

/// Crops the transparent margins. `None` if every pixel is transparent.
fn trimmed(whole: &Pixmap) -> Option<Pixmap> {
    let mut left = i32::MAX;
    let mut right = 0;
    let mut rows = None;
    for (y, row) in (0..).zip(whole.pixels().chunks(whole.width() as usize)) {
        let first = row.iter().position(|pixel| pixel.alpha() > 0);
        let last = row.iter().rposition(|pixel| pixel.alpha() > 0);
        if let Some((first, last)) = first.zip(last) {
            left = left.min(first as i32);
            right = right.max(last as i32 + 1);
            rows.get_or_insert(y..y).end = y + 1;
        }
    }
    let rows = rows?;
    whole.clone_rect(IntRect::from_ltrb(left, rows.start, right, rows.end)?)
}

/// Resizes to about `KEPT_PIXELS`. Pixel art is enlarged by a whole factor, which keeps it crisp.
fn resized(mut pixels: Pixmap) -> Option<Pixmap> {
    let longest = |pixels: &Pixmap| pixels.width().max(pixels.height());
    let colors = || pixels.data().chunks(4).collect::<HashSet<_>>().len();
    if longest(&pixels) as usize <= MOST_IN_PIXEL_ART && colors() <= MOST_IN_PIXEL_ART {
        return scaled(
            &pixels,
            (KEPT_PIXELS / longest(&pixels)) as f32,
            FilterQuality::Nearest,
        );
    }
    // Halve repeatedly, since one large bilinear step would skip pixels.
    while longest(&pixels) > KEPT_PIXELS {
        pixels = scaled(&pixels, 0.5, FilterQuality::Bilinear)?;
    }
    Some(pixels)
}

pub(super) fn scaled(pixels: &Pixmap, factor: f32, quality: FilterQuality) -> Option<Pixmap> {
    let side = |length: u32| (length as f32 * factor).ceil() as u32;
    let mut scaled = Pixmap::new(side(pixels.width()), side(pixels.height()))?;
    let paint = PixmapPaint {
        quality,
        ..PixmapPaint::default()
    };
    scaled.draw_pixmap(
        0,
        0,
        pixels.as_ref(),
        &paint,
        Transform::from_scale(factor, factor),
        None,
    );
    Some(scaled)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Picture, Diagnostic> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(name), bytes).unwrap();
        Picture::read(&folder.path().join(name))
    }

    /// Red and blue squares of one pixel, in a clear margin.
    fn chequers(side: u32) -> Vec<u8> {
        let mut pixmap = Pixmap::new(side + 4, side + 4).unwrap();
        for (place, pixel) in (0..).zip(pixmap.data_mut().chunks_mut(4)) {
            let [x, y] = [place % (side + 4), place / (side + 4)];
            if (2..side + 2).contains(&x) && (2..side + 2).contains(&y) {
                pixel.copy_from_slice(&[[255, 0, 0, 255], [0, 0, 255, 255]][(x + y) as usize % 2]);
            }
        }
        pixmap.encode_png().unwrap()
    }

    #[test]
    fn pixel_art_stays_crisp_and_a_large_picture_is_smoothed() {
        let colors = |picture: &Picture| {
            picture
                .pixels
                .data()
                .chunks(4)
                .map(<[u8]>::to_vec)
                .collect::<HashSet<_>>()
        };
        let small = read("a.png", chequers(16)).unwrap();
        assert_eq!((small.pixels.width(), colors(&small).len()), (640, 2));
        assert_eq!(small.bounds, Rect::new(-110.0, -220.0, 110.0, 0.0));
        let large = read("a.png", chequers(1000)).unwrap();
        assert_eq!((large.pixels.width(), large.bounds), (500, small.bounds));
        assert!(
            colors(&large)
                .iter()
                .all(|color| color[0].abs_diff(128) < 3)
        );
    }

    #[test]
    fn thousands_of_chained_clip_paths_end_no_process_but_their_own() {
        let clip = |index: u32| {
            format!(
                "<clipPath id='c{index}' clip-path='url(#c{})'><rect width='9' height='9'/></clipPath>",
                index + 1
            )
        };
        let clips: String = (0..3_000).map(clip).collect();
        let svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>{clips}<rect width='9' height='9' clip-path='url(#c0)'/></svg>"
        );
        let problem = read("a.svg", svg).unwrap_err();
        assert!(problem.cause.contains("nested too deep"), "{problem}");
    }

    #[test]
    fn an_svg_is_fitted_by_what_it_shows() {
        let svg = "\u{feff}<?xml version=\"1.0\"?>\r\n<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"80mm\" height=\"80mm\" \
            viewBox=\"0 0 80 80\"><rect x=\"10\" y=\"10\" width=\"40\" height=\"10\"/></svg>";
        let size = read("a.svg", svg).unwrap().bounds.size();
        assert!(size.abs_diff_eq(vec2(270.0, 67.5), 1.5), "{size}");
    }

    #[test]
    fn each_unsound_picture_gets_its_cause() {
        let svg = |inside: &str| {
            format!("<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 9 9\">{inside}</svg>")
                .into_bytes()
        };
        let mut huge = chequers(4);
        huge[16..20].copy_from_slice(&60_000_u32.to_be_bytes());
        for (bytes, cause) in [
            (chequers(16)[..60].to_vec(), "damaged"),
            (huge, "60000 by 8 pixels"),
            (vec![0; 17 << 20], "16 MB"),
            (b"\xff\xd8\xff\xe0 a JPEG".to_vec(), "neither"),
            (Vec::new(), "neither"),
            (svg("<g>"), "cannot be read"),
            (
                svg(
                    "<pattern id='p' patternUnits='userSpaceOnUse' width='900' height='900'><rect width='5' height='5'/></pattern>\
     <rect width='9' height='9' fill='url(#p)'/>",
                ),
                "too much memory",
            ),
            (svg("<text>Orc</text>"), "shows nothing"),
            (
                svg(&("<g>".repeat(50_000) + &"</g>".repeat(50_000))),
                "nested",
            ),
        ] {
            let problem = read("a.png", bytes).unwrap_err();
            assert!(problem.cause.contains(cause), "{problem}");
        }
    }
}
