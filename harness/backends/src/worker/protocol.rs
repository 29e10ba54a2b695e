//! The messages between a pool and a worker: postcard, each behind its length.
//!
//! They travel on a socket of their own, which nothing that a compiler prints can reach.

use std::io::{self, Read};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::Failure;

const HEADER: usize = size_of::<u32>();
const MAX_MESSAGE: usize = 1 << 30;

pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The first message to a worker. The answer has an empty reply.
#[derive(Serialize, Deserialize)]
pub(super) struct Hello {
    pub version: String,
    /// The worker's own folder, which it removes if the pool cannot.
    pub scratch: PathBuf,
    /// Any job of the host to load.
    pub job: String,
    pub key: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub job: String,
    #[serde(with = "serde_bytes")]
    pub payload: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Response {
    pub reply: Result<ByteBuf, Failure>,
    /// The worker must get no further request.
    pub retire: bool,
    /// Its use of CPU and memory is then more than its own.
    pub has_children: bool,
}

pub(super) fn frame(message: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut frame = postcard::to_extend(message, vec![0; HEADER]).map_err(io::Error::other)?;
    let length = bounded(frame.len() - HEADER)? as u32;
    frame[..HEADER].copy_from_slice(&length.to_le_bytes());
    Ok(frame)
}

/// The message in `received`, once all of it has arrived.
pub(super) fn body(received: &[u8]) -> io::Result<Option<&[u8]>> {
    match received.split_first_chunk() {
        Some((header, rest)) => Ok(rest.get(..length(*header)?)),
        None => Ok(None),
    }
}

pub(super) fn read_body(stream: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut header = [0; HEADER];
    stream.read_exact(&mut header)?;
    let mut body = vec![0; length(header)?];
    stream.read_exact(&mut body)?;
    Ok(body)
}

fn length(header: [u8; HEADER]) -> io::Result<usize> {
    bounded(u32::from_le_bytes(header) as usize)
}

fn bounded(length: usize) -> io::Result<usize> {
    if length > MAX_MESSAGE {
        return Err(io::Error::other(format!(
            "a message of {length} bytes exceeds the limit of {MAX_MESSAGE}"
        )));
    }
    Ok(length)
}
