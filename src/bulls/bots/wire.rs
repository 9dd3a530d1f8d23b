//! The line protocol between the referee and a bot's process: one JSON object a line.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::bulls::{Call, Cause, Code, Failure, Rules};

pub(super) const VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Script {
    pub(crate) file: String,
    pub(crate) source: String,
}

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
    /// How long the answer may take.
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
pub(crate) struct Reply {
    #[serde(rename = "return")]
    pub(super) value: Value,
    /// The value as its own language would print it, when JSON cannot say.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) shown: Option<String>,
    /// Where the callback is defined.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) line: Option<u32>,
}

/// Cuts a value that a bot made down to what a message can hold.
fn abridged(text: &str, most: usize) -> String {
    let end = text.floor_char_boundary(most);
    format!(
        "{}{}",
        &text[..end],
        if end < text.len() { "…" } else { "" }
    )
}

impl Reply {
    pub(crate) fn code(self) -> Result<Code, Failure> {
        let whole = self
            .value
            .as_f64()
            .filter(|n| n.fract() == 0.0 && *n >= 0.0);
        let digits = whole.map(|n| format!("{:03}", n as u64));
        let why = match self.value.as_str().or(digits.as_deref()).map(str::parse) {
            Some(Ok(code)) => return Ok(code),
            Some(Err(error)) => error.to_string(),
            None => "a code is a string such as \"012\", or a whole number".to_owned(),
        };
        let shown = abridged(&self.shown.unwrap_or_else(|| self.value.to_string()), 80);
        let message = format!("returned {shown}, but {why}");
        Err(Failure {
            cause: Cause::InvalidCode,
            message,
            line: self.line,
        })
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
            Self::Answer(Err(Failure {
                cause,
                message,
                line,
            }))
        } else {
            log.map_or(Self::Stray, Self::Log)
        }
    }
}

/// The line that carries an answer.
pub(super) fn answer_line(answer: &Result<Reply, Failure>) -> String {
    match answer {
        Ok(reply) => serde_json::to_string(reply).unwrap_or_default(),
        Err(Failure {
            cause,
            message,
            line,
        }) => serde_json::json!({ "error": message, "cause": cause, "line": line }).to_string(),
    }
}
