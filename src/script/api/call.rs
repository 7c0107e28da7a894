//! A table of calls, which each language binds in its own way.

use crate::script::fault::{Fault, Result};
use crate::script::session::Session;
use crate::script::value::{Answer, Arguments, Parameter, Results, Value};

type Body = dyn Fn(&mut Session, &mut [Value]) -> Result<Value>;

/// A function that scripts can call, with what a language must know to offer it.
pub struct Call {
    pub name: &'static str,
    pub parameters: &'static [Parameter],
    pub results: Results,
    body: Box<Body>,
}

impl Call {
    /// Runs the call. Each value must be of its parameter's kind, or `Nothing` if that is optional.
    #[inline]
    pub fn run(&self, session: &mut Session, values: &mut [Value]) -> Result<Value> {
        (self.body)(session, values)
    }
}

/// The calls of one module.
#[derive(Default)]
pub struct Api {
    pub calls: Vec<Call>,
}

impl Api {
    /// Adds a call that fails with the abort error while the script is being ended.
    pub fn add<A: Arguments, R: Answer>(
        &mut self,
        name: &'static str,
        call: impl Fn(&mut Session, A) -> Result<R> + 'static,
    ) {
        self.add_unguarded(name, move |session, arguments| {
            if session.abort.refuses_calls() {
                return Err(Fault::Abort);
            }
            let results = match call(session, arguments) {
                // A call that was cancelled may report any error, but the real cause is the stop.
                Err(_) if session.abort.refuses_calls() => return Err(Fault::Abort),
                outcome => outcome?,
            };
            if session.auto_updates && session.layers.has_unshown_changes() {
                session.update()?;
            }
            Ok(results)
        });
    }

    /// Adds a call that works even while the script is being ended.
    pub fn add_unguarded<A: Arguments, R: Answer>(
        &mut self,
        name: &'static str,
        call: impl Fn(&mut Session, A) -> Result<R> + 'static,
    ) {
        self.calls.push(Call {
            name,
            parameters: A::PARAMETERS,
            results: R::RESULTS,
            body: Box::new(move |session, values| {
                call(session, A::take(values)?).map(R::into_value)
            }),
        });
    }
}
