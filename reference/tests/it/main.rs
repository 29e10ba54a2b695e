mod effects;
mod limits;
mod manual;
mod meaning;
mod mutation;
mod operations;
mod text;
mod undefined;

use warpsmith_reference::{Output, Parsed, Profile, interpret, parse};

#[track_caller]
fn parsed(text: &str) -> Parsed {
    match parse(text) {
        Ok(parsed) => parsed,
        Err(error) => panic!("{error}\n{text}"),
    }
}

/// The number in each lane of a buffer.
fn numbers(output: &Output) -> Vec<i128> {
    let lanes = output.elements().flat_map(|element| element.lanes);
    lanes
        .map(|lane| output.element.scalar.value(lane))
        .collect()
}

/// What the kernel leaves in its first buffer.
#[track_caller]
fn run(text: &str) -> Vec<i128> {
    match interpret(&parsed(text).case, &Profile::FULL) {
        Ok(outputs) => numbers(&outputs[0]),
        Err(undefined) => panic!("{undefined}\n{text}"),
    }
}
