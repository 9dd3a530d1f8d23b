//! The line protocol between the referee and a bot's process: one JSON object a line.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Script;
use crate::{Call, Cause, Code, Codebook, Failure, Rules};

pub(super) const VERSION: u32 = 1;
const MOST_FRAMES: usize = 10;

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "call", rename = "load")]
pub(super) struct Load {
    pub(super) protocol: u32,
    pub(super) seed: u64,
    pub(super) rules: Rules,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) script: Option<Script>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum Task {
    Call(Call),
    Load(Load),
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Request {
    #[serde(flatten)]
    pub(super) task: Task,
    /// The time limit for the answer, in milliseconds.
    pub(super) ms: u64,
}

impl Request {
    pub(super) fn load(load: Load, allowed: Duration) -> Self {
        Self {
            task: Task::Load(load),
            ms: allowed.as_millis() as u64,
        }
    }

    pub(super) fn call(call: Call, allowed: Duration) -> Self {
        Self {
            task: Task::Call(call),
            ms: allowed.as_millis() as u64,
        }
    }
}

/// What a callback returned.
#[derive(Debug, Default, Serialize)]
pub struct Reply {
    #[serde(rename = "return")]
    pub(super) value: Value,
    /// The value as the bot's language would print it, for values that JSON cannot represent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) shown: Option<String>,
    /// The line on which the callback is defined.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) line: Option<u32>,
}

/// Truncates `text` to `most` bytes, adding an ellipsis if it was cut.
fn abridged(text: &str, most: usize) -> String {
    let end = text.floor_char_boundary(most);
    format!(
        "{}{}",
        &text[..end],
        if end < text.len() { "…" } else { "" }
    )
}

fn whole(value: &Value) -> Option<u64> {
    let number = value.as_f64()?;
    (number.fract() == 0.0 && number >= 0.0).then_some(number as u64)
}

/// Converts a string, a whole number or an array of digits to the text of a code.
fn spelled(value: &Value, length: usize) -> Option<String> {
    let digit = |item: &Value| {
        let text = item
            .as_str()
            .map(str::to_owned)
            .or_else(|| Some(whole(item)?.to_string()));
        text.filter(|text| text.len() == 1)
    };
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Array(items) => items.iter().map(digit).collect(),
        number => Some(format!("{:0length$}", whole(number)?)),
    }
}

impl Reply {
    pub fn code(self, book: Codebook) -> Result<Code, Failure> {
        let why = match spelled(&self.value, book.length()).map(|text| book.parse(&text)) {
            Some(Ok(code)) => return Ok(code),
            Some(Err(error)) => error.to_string(),
            None => format!(
                "a code is a string such as \"{}\", a whole number, or an array of digits",
                &"0123"[..book.length()]
            ),
        };
        let shown = abridged(&self.shown.unwrap_or_else(|| self.value.to_string()), 80);
        let message = format!("returned {shown}, but {why}");
        Err(Failure::new(Cause::InvalidCode, message).at(self.line))
    }
}

/// One line from a bot's process.
pub(super) enum Line {
    Answer(Result<Reply, Failure>),
    Log(String),
    /// Anything that is not part of the protocol, such as a debugging print or a traceback.
    Stray,
}

impl Line {
    pub(super) fn parse(text: &str) -> Self {
        let Ok(mut fields) = serde_json::from_str::<Map<String, Value>>(text) else {
            return Self::Stray;
        };
        let line = fields
            .get("line")
            .and_then(Value::as_u64)
            .and_then(|n| n.try_into().ok());
        let mut text_of = |key| {
            fields.remove(key).map(|value| match value {
                Value::String(text) => text,
                other => other.to_string(),
            })
        };
        let log = text_of("log");
        let error = text_of("error");
        let shown = text_of("shown");
        if let Some(value) = fields.remove("return") {
            Self::Answer(Ok(Reply { value, shown, line }))
        } else if let Some(message) = error {
            let cause = fields
                .get("cause")
                .and_then(|cause| Cause::deserialize(cause).ok());
            let cause = cause.unwrap_or(Cause::Threw);
            let message = abridged(&message, 1000);
            let frames = fields
                .get("stack")
                .and_then(Value::as_array)
                .into_iter()
                .flatten();
            let frames = frames.filter_map(Value::as_str).take(MOST_FRAMES);
            Self::Answer(Err(Failure {
                cause,
                message,
                line,
                stack: frames.map(|frame| abridged(frame, 200)).collect(),
            }))
        } else {
            log.map_or(Self::Stray, Self::Log)
        }
    }
}

/// Serializes an answer as one protocol line.
pub(super) fn answer_line(answer: &Result<Reply, Failure>) -> String {
    match answer {
        Ok(reply) => serde_json::to_string(reply).unwrap_or_default(),
        Err(Failure {
            cause,
            message,
            line,
            stack,
        }) => serde_json::json!({ "error": message, "cause": cause, "line": line, "stack": stack })
            .to_string(),
    }
}
