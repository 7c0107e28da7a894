//! The values that calls take and return, in a form that belongs to no language.
//!
//! A call is a Rust function whose parameters are [`Argument`]s and whose result is an [`Answer`].
//! A language learns from each [`Parameter`] what to make of the script's own values, and hands
//! them over as [`Value`]s.

use std::path::PathBuf;

use petri::BigInt;

use super::fault::{Fault, Result};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    /// Lua's `nil` and Python's `None`, and also an argument that was left out.
    #[default]
    Nothing,
    Flag(bool),
    Whole(i64),
    /// A whole number beyond 64 bits. Lua gets its digits as a string.
    Big(BigInt),
    Real(f64),
    Text(String),
    Path(PathBuf),
    Numbers(Vec<i64>),
    List(Vec<Value>),
    /// Named fields, which are a table in Lua and a dictionary in Python.
    Record(Vec<(String, Value)>),
    /// The results of a call that has more than one.
    Several(Vec<Value>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Flag,
    Whole,
    Real,
    Text,
    Numbers,
    /// Any value is accepted, and none is passed on.
    Ignored,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parameter {
    pub kind: Kind,
    pub is_optional: bool,
}

impl Parameter {
    pub const fn required(kind: Kind) -> Self {
        Self {
            kind,
            is_optional: false,
        }
    }

    /// Returns the fault of a value that is not of this parameter's kind.
    pub fn mismatch(self) -> Fault {
        Fault::Expected {
            what: "the argument",
            form: format!("of the kind {:?}", self.kind),
        }
    }
}

/// A type that a call can take from a script. An `Option` of one may be left out.
pub trait Argument: Sized {
    const PARAMETER: Parameter;

    fn from_value(value: Value) -> Result<Self>;
}

/// A string, or in Lua also a number.
#[derive(Default)]
pub struct Text(pub String);

impl std::ops::Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// An array of whole numbers.
pub struct Numbers(pub Vec<i64>);

/// An argument that Golly takes and Petri has no use for. Python refuses surplus arguments, so
/// calls must list these too.
pub struct Ignored;

macro_rules! arguments {
    ($($type:ty: $kind:ident => $make:expr;)*) => {$(
        impl Argument for $type {
            const PARAMETER: Parameter = Parameter::required(Kind::$kind);

            #[inline]
            fn from_value(value: Value) -> Result<Self> {
                match value {
                    Value::$kind(inner) => Ok($make(inner)),
                    _ => Err(Self::PARAMETER.mismatch()),
                }
            }
        }
    )*};
}

arguments! {
    bool: Flag => bool::from;
    i64: Whole => i64::from;
    f64: Real => f64::from;
    Text: Text => Text;
    Numbers: Numbers => Numbers;
}

impl Argument for Ignored {
    const PARAMETER: Parameter = Parameter {
        kind: Kind::Ignored,
        is_optional: true,
    };

    fn from_value(_: Value) -> Result<Self> {
        Ok(Self)
    }
}

impl<T: Argument> Argument for Option<T> {
    const PARAMETER: Parameter = Parameter {
        is_optional: true,
        ..T::PARAMETER
    };

    fn from_value(value: Value) -> Result<Self> {
        match value {
            Value::Nothing => Ok(None),
            value => T::from_value(value).map(Some),
        }
    }
}

/// All that a call takes: one [`Argument`], or a tuple of any other number.
pub trait Arguments: Sized {
    const PARAMETERS: &[Parameter];

    /// Takes the values out of the slice. Any that are missing count as left out.
    fn take(values: &mut [Value]) -> Result<Self>;
}

#[inline]
fn take_at<T: Argument>(values: &mut [Value], at: usize) -> Result<T> {
    T::from_value(values.get_mut(at).map(std::mem::take).unwrap_or_default())
}

impl Arguments for () {
    const PARAMETERS: &[Parameter] = &[];

    fn take(_: &mut [Value]) -> Result<Self> {
        Ok(())
    }
}

impl<T: Argument> Arguments for T {
    const PARAMETERS: &[Parameter] = &[T::PARAMETER];

    fn take(values: &mut [Value]) -> Result<Self> {
        take_at(values, 0)
    }
}

macro_rules! tuples_of_arguments {
    ($(($($type:ident $at:tt),*))*) => {$(
        impl<$($type: Argument),*> Arguments for ($($type,)*) {
            const PARAMETERS: &[Parameter] = &[$($type::PARAMETER),*];

            #[inline]
            fn take(values: &mut [Value]) -> Result<Self> {
                Ok(($(take_at::<$type>(values, $at)?,)*))
            }
        }
    )*};
}

tuples_of_arguments! {
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7)
}

/// How many results a call has. Lua tells no result from a result of `nil`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Results {
    None,
    One,
    Several,
}

/// A type that a call can return to a script.
pub trait Answer {
    const RESULTS: Results = Results::One;

    fn into_value(self) -> Value;
}

macro_rules! answers {
    ($($($type:ty),+ => $make:expr;)*) => {$($(
        impl Answer for $type {
            #[inline]
            fn into_value(self) -> Value {
                $make(self)
            }
        }
    )+)*};
}

answers! {
    Value => Value::from;
    bool => Value::Flag;
    u8, u16, u32, i32, i64 => |number| Value::Whole(i64::from(number));
    u64, usize => |number| BigInt::from(number).into_value();
    BigInt => |number| i64::try_from(&number).map_or(Value::Big(number), Value::Whole);
    f64 => Value::Real;
    String, &str => |text| Value::Text(String::from(text));
    PathBuf => Value::Path;
    Numbers => |Numbers(numbers)| Value::Numbers(numbers);
}

impl Answer for () {
    const RESULTS: Results = Results::None;

    #[inline]
    fn into_value(self) -> Value {
        Value::Nothing
    }
}

impl<T: Answer> Answer for Option<T> {
    fn into_value(self) -> Value {
        self.map_or(Value::Nothing, T::into_value)
    }
}

impl<T: Answer> Answer for Vec<T> {
    fn into_value(self) -> Value {
        Value::List(self.into_iter().map(T::into_value).collect())
    }
}

impl<A: Answer, B: Answer> Answer for (A, B) {
    const RESULTS: Results = Results::Several;

    fn into_value(self) -> Value {
        Value::Several(vec![self.0.into_value(), self.1.into_value()])
    }
}

impl<A: Answer, B: Answer, C: Answer> Answer for (A, B, C) {
    const RESULTS: Results = Results::Several;

    fn into_value(self) -> Value {
        let (first, second, third) = self;
        Value::Several(vec![
            first.into_value(),
            second.into_value(),
            third.into_value(),
        ])
    }
}

/// A call can return the JSON that a subcommand would print. That JSON holds its numbers as
/// strings, and a script gets them as numbers.
impl Answer for serde_json::Value {
    fn into_value(self) -> Value {
        match self {
            Self::Null => Value::Nothing,
            Self::Bool(truth) => Value::Flag(truth),
            Self::Number(number) => match number.as_i64() {
                Some(whole) => Value::Whole(whole),
                None => number.as_f64().into_value(),
            },
            Self::String(text) => match (text.parse::<BigInt>(), text.parse::<f64>()) {
                (Ok(whole), Ok(_)) => whole.into_value(),
                (_, Ok(fraction)) if text.contains('.') => Value::Real(fraction),
                _ => Value::Text(text),
            },
            Self::Array(items) => items.into_value(),
            Self::Object(fields) => {
                let field = |(name, value): (String, Self)| (name, value.into_value());
                Value::Record(fields.into_iter().map(field).collect())
            }
        }
    }
}
