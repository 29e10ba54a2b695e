//! The bytes of a pack. A frame is its length as four bytes with the lowest first, the same with
//! every bit flipped, and then one gzip member that holds a value in postcard.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Result, anyhow, bail, ensure};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;
use warpsmith_triage::files;

const MAGIC: &str = "warpsmith pack ";
/// Of one frame, compressed or not.
pub const FRAME_BYTES: u64 = 64 << 20;
pub const LENGTH_BYTES: u64 = 8;

pub enum Next {
    Frame(Vec<u8>),
    End,
    /// The file ends inside a frame.
    Torn,
}

pub fn first_line() -> String {
    format!("{MAGIC}{}\n", files::FORMAT)
}

pub fn read_first_line(file: &mut impl BufRead) -> Result<()> {
    let mut line = Vec::new();
    file.take(32).read_until(b'\n', &mut line)?;
    let line = String::from_utf8_lossy(&line);
    let format = line
        .strip_prefix(MAGIC)
        .and_then(|rest| rest.trim().parse().ok());
    let Some(format) = format else {
        bail!("it is not a pack; `warpsmith hunt --pack` makes one");
    };
    files::check_format(format).map_err(|cause| anyhow!(cause))
}

/// The frame, with its length in front.
pub fn encode(value: &impl Serialize) -> Result<Vec<u8>> {
    let mut gzip = GzEncoder::new(vec![0; LENGTH_BYTES as usize], Compression::fast());
    let plain = postcard::to_stdvec(value)?;
    ensure!(plain.len() as u64 <= FRAME_BYTES, too_large());
    gzip.write_all(&plain)?;
    let mut frame = gzip.finish()?;
    let (length, body) = frame.split_at_mut(LENGTH_BYTES as usize);
    let count = body.len() as u32;
    length.copy_from_slice([count, !count].map(u32::to_le_bytes).as_flattened());
    Ok(frame)
}

pub fn next(file: &mut impl Read) -> Result<Next> {
    let mut take = |count: u64| {
        let mut bytes = Vec::new();
        file.take(count).read_to_end(&mut bytes)?;
        io::Result::Ok(bytes)
    };
    let length = match take(LENGTH_BYTES)?.as_chunks() {
        ([], []) => return Ok(Next::End),
        (&[length, flipped], _) => {
            let length = u32::from_le_bytes(length);
            let is_sound = length == !u32::from_le_bytes(flipped);
            ensure!(is_sound, "a length is damaged, so the rest cannot be read");
            u64::from(length)
        }
        _ => return Ok(Next::Torn),
    };
    ensure!(length <= FRAME_BYTES, too_large());
    let frame = take(length)?;
    Ok(match frame.len() as u64 == length {
        true => Next::Frame(frame),
        false => Next::Torn,
    })
}

pub fn decode<T: DeserializeOwned>(frame: &[u8]) -> Result<T> {
    let mut plain = Vec::new();
    let mut gzip = GzDecoder::new(frame).take(FRAME_BYTES + 1);
    gzip.read_to_end(&mut plain)?;
    ensure!(plain.len() as u64 <= FRAME_BYTES, too_large());
    Ok(postcard::from_bytes(&plain)?)
}

fn too_large() -> String {
    format!("a module is over the limit of {} MiB", FRAME_BYTES >> 20)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_that_swells_beyond_the_limit_is_refused() {
        let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
        io::copy(&mut io::repeat(0).take(FRAME_BYTES + 1), &mut gzip).unwrap();
        let error = decode::<u8>(&gzip.finish().unwrap()).unwrap_err();
        assert!(error.to_string().contains("over the limit"));
    }
}
