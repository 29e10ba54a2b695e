//! Whole kernels, through the public interface.

mod control;
mod memory;
mod text;
mod threads;
mod warps;

use warpsmith_emulate::ptx::Module;
use warpsmith_emulate::{Argument, Buffer, Launch, Schedule, Trap, TrapKind};

/// A kernel with one buffer of words, at first zero.
///
/// Its body finds the buffer's address in `out`, its thread in `tid`, and in `own` the address of
/// the word with its index in the grid. `%p`, `%h`, `%r` and `%d` number spare registers.
struct Kernel {
    text: String,
    blocks: u32,
    threads: u32,
    schedule: Schedule,
}

fn kernel(declarations: &str, body: &str) -> Kernel {
    let text = format!(
        ".version 8.0
        .target sm_90
        .address_size 64
        {declarations}
        .visible .entry k(.param .u64 buffer) {{
            .reg .pred %p<9>; .reg .b16 %h<9>; .reg .b32 %r<9>; .reg .b64 %d<9>;
            .reg .b32 tid, block, size, index; .reg .b64 out, own;
            ld.param.u64 out, [buffer];
            mov.u32 tid, %tid.x; mov.u32 block, %ctaid.x; mov.u32 size, %ntid.x;
            mad.lo.u32 index, block, size, tid;
            mad.wide.u32 own, index, 4, out;
            {body}
        }}"
    );
    Kernel {
        text,
        blocks: 1,
        threads: 1,
        schedule: Schedule::Ascending,
    }
}

/// `None` stands for a word with an undefined bit.
fn words(buffer: &Buffer) -> Vec<Option<u32>> {
    let pairs = buffer.bytes.chunks(4).zip(buffer.undefined.chunks(4));
    let word = |(bytes, undefined): (&[u8], &[u8])| {
        (undefined == [0; 4]).then(|| u32::from_le_bytes(bytes.try_into().unwrap()))
    };
    pairs.map(word).collect()
}

impl Kernel {
    fn grid(mut self, blocks: u32, threads: u32) -> Self {
        (self.blocks, self.threads) = (blocks, threads);
        self
    }

    fn descending(mut self) -> Self {
        self.schedule = Schedule::Descending;
        self
    }

    fn launch(&self, length: usize) -> Launch {
        Launch {
            entry: "k".into(),
            blocks: self.blocks,
            threads: self.threads,
            arguments: vec![Argument::Buffer(vec![0; 4 * length])],
        }
    }

    fn run(&self, length: usize) -> Result<Vec<Option<u32>>, Trap> {
        let buffers = Module::parse(&self.text)?.run(&self.launch(length), self.schedule)?;
        Ok(words(&buffers[0]))
    }

    #[track_caller]
    fn gives(&self, expected: &[u32]) {
        let expected: Vec<_> = expected.iter().copied().map(Some).collect();
        self.gives_partly(&expected);
    }

    #[track_caller]
    fn gives_partly(&self, expected: &[Option<u32>]) {
        assert_eq!(self.run(expected.len()).as_deref(), Ok(expected));
    }

    #[track_caller]
    fn traps(&self, kind: TrapKind, cause: &str) {
        let trap = self.run(4).expect_err(&self.text);
        let first_line = trap.message.lines().next();
        assert_eq!((trap.kind, first_line), (kind, Some(cause)), "{trap}");
    }
}
