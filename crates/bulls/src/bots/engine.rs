//! One game's JavaScript state, on QuickJS.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rquickjs::context::EvalOptions;
use rquickjs::convert::List;
use rquickjs::function::{IntoArgs, This};
use rquickjs::{
    Coerced, Context, Ctx, FromJs, Function, Module, Object, Persistent, Promise, Runtime, Value,
};

use super::memory::{LimitedAllocator, MEMORY_LIMIT};
use super::script::{CALLBACKS, Form, Lookalike, Script, scope_reader};
use super::wire::Reply;
use crate::{Call, Cause, Failure, LOG_LIMIT, Rules};
/// The JavaScript stack size in bytes. It allows recursion about as deep as a browser does.
const STACK_LIMIT: usize = 8 << 20;
const PRELUDE_FILE: &str = "<tiltyard>";
/// The name under which an ES module exports its [`scope_reader`] object.
const SCOPE_EXPORT: &str = "__tiltyardScope";

/// A function, and its `this`.
type Callback<'js> = (Function<'js>, Value<'js>);

pub struct Engine {
    /// The helper functions that `prelude.js` returns. Declared first, since it must be dropped before `context`.
    tools: Persistent<Object<'static>>,
    context: Context,
    deadline: Rc<Cell<Instant>>,
    script: Rc<Script>,
    rules: Rules,
    lookalikes: Vec<Lookalike>,
    /// Whether the script has hit the memory limit during the current call.
    ran_out_of_memory: Rc<Cell<bool>>,
}

fn script_options(file: &str) -> EvalOptions {
    let mut options = EvalOptions::default();
    options.strict = false;
    options.filename = Some(file.to_owned());
    options
}

impl Engine {
    /// The stack size, in bytes, that a thread needs to run an engine.
    pub const THREAD_STACK: usize = 4 * STACK_LIMIT;

    pub fn load(
        script: Script,
        rules: Rules,
        seed: u64,
        allowed: Duration,
        log: impl Fn(&str) + Clone + 'static,
    ) -> Result<Self, Failure> {
        let script = Rc::new(script);
        let deadline = Instant::now() + allowed;
        let mut form = script.likeliest_form();
        loop {
            let engine = Self::new(&script, rules, seed, log.clone()).map_err(|error| {
                Failure::new(Cause::Crashed, format!("the engine failed: {error}"))
            })?;
            engine.deadline.set(deadline);
            match engine.context.with(|ctx| engine.start(&ctx, form)) {
                Ok(()) => return Ok(engine),
                Err(failure) => form = script.next_form(form, &failure.message).ok_or(failure)?,
            }
        }
    }

    fn start(&self, ctx: &Ctx, form: Form) -> Result<(), Failure> {
        self.run(ctx, form)
            .map_err(|error| self.failure(ctx, &error, None))?;
        for required in [Call::RoundStart, Call::TurnStart] {
            self.callback(ctx, required)?;
        }
        Ok(())
    }

    fn run(&self, ctx: &Ctx, form: Form) -> rquickjs::Result<()> {
        let Script { file, source } = &*self.script;
        let lookalikes = self
            .lookalikes
            .iter()
            .map(|lookalike| lookalike.name.as_str());
        let reader = scope_reader(CALLBACKS.into_iter().chain(lookalikes));
        if form == Form::Module {
            let source = format!("{source}\n;export const {SCOPE_EXPORT} = {reader};");
            let (module, evaluation) =
                Module::declare(ctx.clone(), file.as_str(), source)?.eval()?;
            settle_promises(ctx)?;
            outcome(ctx, &evaluation)?;
            let scope: Value = module.get(SCOPE_EXPORT)?;
            return self.tool(ctx, "searchIn", (scope, module.namespace()?));
        }
        if form == Form::CommonJs {
            self.tool::<()>(ctx, "pretendToBeNode", ())?;
        }
        let scope: Value = ctx.eval_with_options(reader, script_options(PRELUDE_FILE))?;
        self.tool::<()>(ctx, "searchIn", (scope,))?;
        ctx.eval_with_options::<(), _>(source.as_str(), script_options(file))?;
        settle_promises(ctx)
    }

    fn new(
        script: &Rc<Script>,
        rules: Rules,
        seed: u64,
        log: impl Fn(&str) + 'static,
    ) -> rquickjs::Result<Self> {
        let ran_out_of_memory = Rc::default();
        let runtime =
            Runtime::new_with_alloc(LimitedAllocator::new(Rc::clone(&ran_out_of_memory)))?;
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
        Ok(Self {
            tools,
            context,
            deadline,
            script: Rc::clone(script),
            rules,
            lookalikes: script.lookalikes(),
            ran_out_of_memory,
        })
    }

    pub fn call(&self, call: Call, allowed: Duration) -> Result<Reply, Failure> {
        self.deadline.set(Instant::now() + allowed);
        self.ran_out_of_memory.set(false);
        self.context.with(|ctx| {
            let reply = match self.callback(&ctx, call)? {
                Some(callback) => self.invoke(&ctx, callback, call)?,
                None => Reply::default(),
            };
            // Report a probably misspelled callback now, since a fault in `onGameStart` has no penalty.
            if call == Call::GameStart
                && let Some(failure) = CALLBACKS.iter().find_map(|name| self.misnamed(&ctx, name))
            {
                return Err(failure);
            }
            Ok(reply)
        })
    }

    fn invoke<'js>(
        &self,
        ctx: &Ctx<'js>,
        (function, owner): Callback<'js>,
        call: Call,
    ) -> Result<Reply, Failure> {
        let line = function.get("lineNumber").ok();
        let run = || {
            let mut value: Value = match argument(ctx, call, self.rules)? {
                Some(argument) => function.call((This(owner), argument))?,
                None => function.call((This(owner),))?,
            };
            settle_promises(ctx)?;
            if call.wants_code() {
                if let Some(promise) = value.as_promise() {
                    value = outcome(ctx, promise)?;
                }
                return self.reply(ctx, value, line);
            }
            if let Some(result) = value.as_promise().and_then(Promise::result::<Value>) {
                result?;
            }
            Ok(Reply::default())
        };
        run().map_err(|error| self.failure(ctx, &error, line))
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

    /// Looks up a function by name. It is not cached, since a script may replace its functions during play.
    fn find<'js>(&self, ctx: &Ctx<'js>, name: &str) -> Result<Option<Callback<'js>>, Failure> {
        let List((function, owner)): List<(Option<Function>, Value)> = self
            .tool(ctx, "find", (name,))
            .map_err(|error| self.failure(ctx, &error, None))?;
        Ok(function.map(|function| (function, owner)))
    }

    fn callback<'js>(&self, ctx: &Ctx<'js>, call: Call) -> Result<Option<Callback<'js>>, Failure> {
        let name = call.function();
        let found = self.find(ctx, name)?;
        if found.is_none() && call.wants_code() {
            let absent =
                || Failure::new(Cause::Threw, format!("it defines no function {name}")).at(Some(1));
            return Err(self.misnamed(ctx, name).unwrap_or_else(absent));
        }
        Ok(found)
    }

    /// Returns a failure if the script lacks `callback` but defines a function with a similar name.
    fn misnamed(&self, ctx: &Ctx, callback: &str) -> Option<Failure> {
        let mut lookalikes = self
            .lookalikes
            .iter()
            .filter(|lookalike| lookalike.meant == callback);
        let (name, (function, _)) = lookalikes
            .find_map(|Lookalike { name, .. }| Some((name, self.find(ctx, name).ok()??)))?;
        let message = format!("{name} is not a callback: did you mean {callback}?");
        let failure = Failure::new(Cause::Misnamed, message).at(function.get("lineNumber").ok());
        self.find(ctx, callback).ok()?.is_none().then_some(failure)
    }

    fn reply<'js>(
        &self,
        ctx: &Ctx<'js>,
        value: Value<'js>,
        line: Option<u32>,
    ) -> rquickjs::Result<Reply> {
        if value.is_int() || value.is_string() {
            let plain = as_json(&value);
            if !plain.is_null() {
                return Ok(Reply {
                    value: plain,
                    shown: None,
                    line,
                });
            }
        }
        let items: Option<Vec<Value>> = self.tool(ctx, "fewItems", (value.clone(),))?;
        Ok(Reply {
            value: items.map_or_else(
                || as_json(&value),
                |items| items.iter().map(as_json).collect(),
            ),
            shown: Some(self.tool(ctx, "brief", (value,))?),
            line,
        })
    }

    /// Converts the error just thrown to a [`Failure`]. `fallback` is the line to report if the error has none.
    fn failure(&self, ctx: &Ctx, error: &rquickjs::Error, fallback: Option<u32>) -> Failure {
        if !error.is_exception() {
            return Failure::new(Cause::Threw, error.to_string()).at(fallback);
        }
        let thrown = ctx.catch();
        let property = |name: &str| {
            let text = thrown
                .as_exception()?
                .get::<_, Option<Coerced<String>>>(name);
            text.ok().flatten().map(|text| text.0)
        };
        let frames = self.script.frames(&property("stack").unwrap_or_default());
        let line = frames.first().map(|(_, line)| *line).or(fallback);
        let name = property("name");
        let message = property("message").unwrap_or_default();
        let (cause, message) = if Instant::now() > self.deadline.get() {
            (Cause::TooSlow, "was stopped".to_owned())
        } else if self.ran_out_of_memory.get() {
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
            stack: frames.into_iter().map(|(frame, _)| frame).collect(),
        }
    }
}

/// Converts a number or a short string to JSON. Any other value becomes null.
fn as_json(value: &Value) -> serde_json::Value {
    let text = value.as_string().and_then(|text| text.to_string().ok());
    match text {
        Some(text) if text.len() < 100 => text.into(),
        _ => value
            .as_int()
            .map_or_else(|| value.as_number().into(), Into::into),
    }
}

/// Returns a promise's result. A pending promise is an error, since no jobs are left that could resolve it.
fn outcome<'js>(ctx: &Ctx<'js>, promise: &Promise<'js>) -> rquickjs::Result<Value<'js>> {
    promise.result().unwrap_or_else(|| {
        Err(rquickjs::Exception::throw_message(
            ctx,
            "its promise never settled; a bot has no timers or input to wait for",
        ))
    })
}

/// Runs the queued promise jobs, as a browser does after each script.
fn settle_promises(ctx: &Ctx) -> rquickjs::Result<()> {
    ctx.drain_jobs()
        .or_else(|error| Err(ctx.throw(error.into_value(ctx)?)))
}

/// Builds the argument for a callback. It is a new object each time, so a bot can only modify its own copy.
fn argument<'js>(
    ctx: &Ctx<'js>,
    call: Call,
    rules: Rules,
) -> rquickjs::Result<Option<Object<'js>>> {
    let report = Object::new(ctx.clone())?;
    match call {
        Call::RoundStart | Call::TurnStart => return Ok(None),
        Call::GameStart => {
            let json = serde_json::to_string(&rules).unwrap_or_default();
            return Ok(ctx.json_parse(json)?.into_object());
        }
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
