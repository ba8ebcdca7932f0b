//! Converts Python values to the library's requests.

use std::borrow::Cow;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFloat, PyList, PyString};
use serde::de::DeserializeOwned;
use serde_content::{Deserializer, ErrorKind, Expected, Found, Number, Value};
use serde_path_to_error::Segment;
use wych::diagnostic::{About, Code, Diagnostic};
use wych::host::MOST_THREADS;
use wych::text::{number_in, printable};

use crate::reply::raise;

/// A request, built from a `dict` with the same keys as its JSON. A key whose value is `None` takes its default.
pub struct Request<T>(pub T);

impl<'py, T: DeserializeOwned> FromPyObject<'_, 'py> for Request<T> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let reader = Deserializer::new(value(&object)?).human_readable().coerce_numbers();
        serde_path_to_error::deserialize(reader).map(Self).map_err(|error| raise(object.py(), refusal(&error)))
    }
}

/// How many threads to use. `None` becomes 0, which means one per core.
#[derive(Clone, Copy, Default)]
pub struct Threads(pub usize);

impl<'py> FromPyObject<'_, 'py> for Threads {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if object.is_none() {
            return Ok(Self(0));
        }
        let count = number_in(&object.str()?.to_cow()?, 1..=MOST_THREADS.into(), "the value").about("`threads`");
        count.map(|count| Self(count as usize)).map_err(|error| raise(object.py(), error))
    }
}

/// Converts a Python object to a serde value. An unsupported type becomes a unit, which no field accepts.
fn value(object: &Bound<'_, PyAny>) -> PyResult<Value<'static>> {
    Ok(if let Ok(flag) = object.extract::<bool>() {
        Value::Bool(flag)
    } else if let Ok(text) = object.cast::<PyString>() {
        Value::String(Cow::Owned(text.to_string_lossy().into_owned()))
    } else if let Ok(bytes) = object.cast::<PyBytes>() {
        Value::Bytes(Cow::Owned(bytes.as_bytes().to_vec()))
    } else if let Ok(list) = object.cast::<PyList>() {
        Value::Seq(list.iter().map(item).collect::<PyResult<_>>()?)
    } else if let Ok(dict) = object.cast::<PyDict>() {
        let given = dict.iter().filter(|(_, member)| !member.is_none());
        Value::Map(given.map(|(key, member)| Ok((value(&key)?, value(&member)?))).collect::<PyResult<_>>()?)
    } else if !object.is_instance_of::<PyFloat>() && object.hasattr("__index__")? {
        // An integer too large for `i128` is too large for every field.
        Value::Number(Number::I128(object.extract().unwrap_or(i128::MAX)))
    } else {
        Value::Unit
    })
}

/// Converts a list item. Nested lists and dicts are rejected: no request has them, and a list that contains itself
/// would recurse forever.
fn item(object: Bound<'_, PyAny>) -> PyResult<Value<'static>> {
    if object.is_instance_of::<PyList>() || object.is_instance_of::<PyDict>() {
        Ok(Value::Unit)
    } else {
        value(&object)
    }
}

fn refusal(error: &serde_path_to_error::Error<serde_content::Error>) -> Diagnostic {
    let diagnostic = match error.inner().kind() {
        ErrorKind::Unexpected { found, expected } => match (found, whole_number(expected)) {
            (Found::Number(_), Some(help)) => Diagnostic::error(Code::OutOfRange, "the value is out of range", help),
            (_, help) => {
                Diagnostic::error(Code::Syntax, "the value is of the wrong type", help.unwrap_or(other_type(expected)))
            }
        },
        _ => Diagnostic::error(Code::UnknownName, printable(&error.inner().to_string()), "give one of those"),
    };
    let argument = error.path().iter().rev().find_map(|segment| match segment {
        Segment::Map { key } => Some(key.as_str()),
        _ => None,
    });
    diagnostic.about(format!("`{}`", argument.unwrap_or("request")))
}

/// The help for an integer field of this type. The job itself reports any narrower limit.
fn whole_number(expected: &Expected) -> Option<&'static str> {
    match expected {
        Expected::U8 => Some("give an int from 0 to 255"),
        Expected::U16 => Some("give an int that is not negative, and fits in 16 bits"),
        Expected::U32 => Some("give an int that is not negative, and fits in 32 bits"),
        Expected::U64 => Some("give an int that is not negative, and fits in 64 bits"),
        _ => None,
    }
}

fn other_type(expected: &Expected) -> &'static str {
    match expected {
        Expected::Bool => "give True or False",
        _ => "give a str",
    }
}
