//! One game's JavaScript state, on QuickJS.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::{Duration, Instant},
};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rquickjs::{
    Coerced, Context, Ctx, FromJs, Function, Object, Persistent, Runtime, Value,
    context::EvalOptions, function::IntoArgs,
};

use super::wire::{Reply, Script};
use crate::bulls::{Call, Cause, Failure, LOG_LIMIT};

const MEMORY_LIMIT: usize = 256 << 20;
/// Enough for recursion about as deep as a browser allows.
const STACK_LIMIT: usize = 8 << 20;
const PRELUDE_FILE: &str = "<tiltyard>";

pub(crate) struct Engine {
    /// What the prelude returned. Declared first, since it must be dropped before its context.
    tools: Persistent<Object<'static>>,
    context: Context,
    deadline: Rc<Cell<Instant>>,
    file: String,
    /// With no room left even for an error object, the engine throws `null`.
    null_means_no_memory: bool,
}

fn script_options(file: &str) -> EvalOptions {
    let mut options = EvalOptions::default();
    options.strict = false;
    options.filename = Some(file.to_owned());
    options
}

impl Engine {
    /// The stack that a thread needs to run an engine.
    pub(crate) const THREAD_STACK: usize = 4 * STACK_LIMIT;

    pub(crate) fn load(
        script: &Script,
        seed: u64,
        allowed: Duration,
        log: impl Fn(&str) + 'static,
    ) -> Result<Self, Failure> {
        let engine = Self::new(script, seed, log)
            .map_err(|error| Failure::new(Cause::Crashed, format!("the engine failed: {error}")))?;
        engine.deadline.set(Instant::now() + allowed);
        engine.context.with(|ctx| {
            let run = || {
                ctx.eval_with_options::<(), _>(&*script.source, script_options(&script.file))?;
                settle_promises(&ctx)
            };
            run().map_err(|error| engine.failure(&ctx, &error, None))?;
            for required in [Call::RoundStart, Call::TurnStart] {
                engine.callback(&ctx, required)?;
            }
            Ok(())
        })?;
        Ok(engine)
    }

    fn new(script: &Script, seed: u64, log: impl Fn(&str) + 'static) -> rquickjs::Result<Self> {
        let runtime = Runtime::new()?;
        runtime.set_memory_limit(MEMORY_LIMIT);
        runtime.set_max_stack_size(STACK_LIMIT);
        let context = Context::full(&runtime)?;
        let dice = RefCell::new(Xoshiro256PlusPlus::seed_from_u64(seed));
        let tools = context.with(|ctx| {
            let prelude: Function =
                ctx.eval_with_options(include_str!("prelude.js"), script_options(PRELUDE_FILE))?;
            let write = Function::new(ctx.clone(), move |text: String| log(&text))?;
            let random = Function::new(ctx.clone(), move || dice.borrow_mut().random::<f64>())?;
            let tools: Object = prelude.call((write, random, LOG_LIMIT))?;
            rquickjs::Result::Ok(Persistent::save(&ctx, tools))
        })?;
        let deadline = Rc::new(Cell::new(Instant::now()));
        let watched = deadline.clone();
        runtime.set_interrupt_handler(Some(Box::new(move || Instant::now() > watched.get())));
        let null_means_no_memory = !script.source.contains("throw null");
        Ok(Self {
            tools,
            context,
            deadline,
            file: script.file.clone(),
            null_means_no_memory,
        })
    }

    pub(crate) fn call(&self, call: Call, allowed: Duration) -> Result<Reply, Failure> {
        self.deadline.set(Instant::now() + allowed);
        self.context.with(|ctx| {
            let Some(function) = self.callback(&ctx, call)? else {
                return Ok(Reply::default());
            };
            let line = function.get("lineNumber").ok();
            let run = || {
                let value: Value = match argument(&ctx, call)? {
                    Some(argument) => function.call((argument,))?,
                    None => function.call(())?,
                };
                settle_promises(&ctx)?;
                if call.wants_code() {
                    self.reply(&ctx, value, line)
                } else {
                    Ok(Reply::default())
                }
            };
            run().map_err(|error| self.failure(&ctx, &error, line))
        })
    }

    fn tool<'js, R: FromJs<'js>>(
        &self,
        ctx: &Ctx<'js>,
        name: &str,
        arguments: impl IntoArgs<'js>,
    ) -> rquickjs::Result<R> {
        self.tools
            .clone()
            .restore(ctx)?
            .get::<_, Function>(name)?
            .call(arguments)
    }

    /// Looks the callback up afresh, since a script may swap one for another as it plays.
    fn callback<'js>(&self, ctx: &Ctx<'js>, call: Call) -> Result<Option<Function<'js>>, Failure> {
        let name = call.function();
        let found: Option<Function> = self
            .tool(ctx, name, ())
            .map_err(|error| self.failure(ctx, &error, None))?;
        if found.is_none() && call.wants_code() {
            let message = format!("it defines no function {name}");
            return Err(Failure {
                cause: Cause::Threw,
                message,
                line: Some(1),
            });
        }
        Ok(found)
    }

    fn reply<'js>(
        &self,
        ctx: &Ctx<'js>,
        value: Value<'js>,
        line: Option<u32>,
    ) -> rquickjs::Result<Reply> {
        let text = value.as_string().and_then(|text| text.to_string().ok());
        let text = text
            .filter(|text| text.len() < 100)
            .map(serde_json::Value::from);
        let plain = text.or_else(|| value.as_int().map(serde_json::Value::from));
        if let Some(value) = plain {
            return Ok(Reply {
                value,
                shown: None,
                line,
            });
        }
        let number = value.as_number().into();
        Ok(Reply {
            value: number,
            shown: Some(self.tool(ctx, "brief", (value,))?),
            line,
        })
    }

    /// Describes what was just thrown. `fallback` is the line to blame if it carries none.
    fn failure(&self, ctx: &Ctx, error: &rquickjs::Error, fallback: Option<u32>) -> Failure {
        if !error.is_exception() {
            return Failure {
                cause: Cause::Threw,
                message: error.to_string(),
                line: fallback,
            };
        }
        let thrown = ctx.catch();
        let property = |name: &str| {
            let text = thrown
                .as_exception()?
                .get::<_, Option<Coerced<String>>>(name);
            text.ok().flatten().map(|text| text.0)
        };
        let line = property("stack")
            .and_then(|stack| line_in(&stack, &self.file))
            .or(fallback);
        let name = property("name");
        let message = property("message").unwrap_or_default();
        let no_memory =
            name.as_deref() == Some("InternalError") && message.contains("out of memory");
        let (cause, message) = if Instant::now() > self.deadline.get() {
            (Cause::TooSlow, "was stopped".to_owned())
        } else if no_memory || (thrown.is_null() && self.null_means_no_memory) {
            (
                Cause::OutOfMemory,
                format!("ran out of memory at {} MiB", MEMORY_LIMIT >> 20),
            )
        } else if let Some(name) = name {
            (Cause::Threw, format!("{name}: {message}"))
        } else {
            let shown = self
                .tool(ctx, "brief", (thrown,))
                .unwrap_or_else(|_| "a value".to_owned());
            (Cause::Threw, format!("threw {shown}"))
        };
        Failure {
            cause,
            message,
            line,
        }
    }
}

/// Runs what promises have queued, as a browser does after each script.
fn settle_promises(ctx: &Ctx) -> rquickjs::Result<()> {
    ctx.drain_jobs()
        .or_else(|error| Err(ctx.throw(error.into_value(ctx)?)))
}

/// A new object for every call, so that a bot can spoil only its own copy.
fn argument<'js>(ctx: &Ctx<'js>, call: Call) -> rquickjs::Result<Option<Object<'js>>> {
    let report = Object::new(ctx.clone())?;
    match call {
        Call::GameStart | Call::RoundStart | Call::TurnStart => return Ok(None),
        Call::TurnEnd {
            result,
            opponentchoice,
        } => {
            report.set("result", vec![result.bulls(), result.cows()])?;
            report.set("opponentchoice", opponentchoice.to_string())?;
        }
        Call::RoundEnd {
            win,
            wincnt,
            losecnt,
            opponent_number,
        } => {
            report.set("win", win)?;
            report.set("wincnt", wincnt)?;
            report.set("losecnt", losecnt)?;
            report.set(
                "opponent_number",
                opponent_number.map_or_else(String::new, String::from),
            )?;
        }
        Call::GameEnd { win } => report.set("win", win)?,
    }
    Ok(Some(report))
}

/// The innermost line of `file` in a stack trace.
fn line_in(stack: &str, file: &str) -> Option<u32> {
    let (_, rest) = stack.split_once(&format!("{file}:"))?;
    rest.split(|c: char| !c.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}
