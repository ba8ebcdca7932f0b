//! Converts the library's results to Python values. They have the shape of their JSON, but exact numbers stay exact.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyType};
use serde::Serialize;
use serde_content::{Data, Number, Serializer, Value};
use wych::analysis::BigUint;

static RECORD: PyOnceLock<Py<PyType>> = PyOnceLock::new();
static FRACTION: PyOnceLock<Py<PyType>> = PyOnceLock::new();

/// Serialises a result to a value tree, without needing the GIL. Unlike JSON values, the tree keeps type names.
pub fn of(result: &impl Serialize) -> Value<'static> {
    Serializer::new().human_readable().serialize(result).expect("a result can be serialised")
}

pub fn to_python<'py>(py: Python<'py>, value: &Value<'_>) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Unit | Value::Option(None) => Ok(py.None().into_bound(py)),
        Value::Option(Some(value)) => to_python(py, value),
        Value::Bool(flag) => flag.into_bound_py_any(py),
        Value::Number(number) => of_number(py, *number),
        Value::Char(mark) => mark.into_bound_py_any(py),
        Value::String(text) => text.into_bound_py_any(py),
        Value::Bytes(bytes) => bytes.as_ref().into_bound_py_any(py),
        Value::Seq(items) | Value::Tuple(items) => list(py, items),
        Value::Map(members) => record(py, members.iter().map(|(key, member)| (to_python(py, key), member))),
        Value::Struct(named) => match (&*named.name, &named.data) {
            ("Fraction", Data::NewType { value: Value::String(text) }) => {
                let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
                FRACTION.import(py, "fractions", "Fraction")?.call1((whole(numerator)?, whole(denominator)?))
            }
            ("Weight", Data::Struct { fields }) if let [(_, Value::String(digits))] = &fields[..] => {
                whole(digits)?.into_bound_py_any(py)
            }
            (_, data) => of_data(py, data),
        },
        Value::Enum(chosen) if chosen.data == Data::Unit => chosen.variant.as_ref().into_bound_py_any(py),
        Value::Enum(chosen) => {
            let record = record(py, [])?;
            record.set_item(&chosen.variant, of_data(py, &chosen.data)?)?;
            Ok(record)
        }
    }
}

/// Parses a big integer in Rust, since Python refuses to parse more than 4,300 digits and a weight may have more.
fn whole(digits: &str) -> PyResult<BigUint> {
    digits.parse().map_err(|_| PyValueError::new_err(format!("{digits} is not a whole number")))
}

fn of_number(py: Python<'_>, number: Number) -> PyResult<Bound<'_, PyAny>> {
    match number {
        Number::I8(number) => number.into_bound_py_any(py),
        Number::U8(number) => number.into_bound_py_any(py),
        Number::I16(number) => number.into_bound_py_any(py),
        Number::U16(number) => number.into_bound_py_any(py),
        Number::I32(number) => number.into_bound_py_any(py),
        Number::U32(number) => number.into_bound_py_any(py),
        Number::I64(number) => number.into_bound_py_any(py),
        Number::U64(number) => number.into_bound_py_any(py),
        Number::F64(number) => number.into_bound_py_any(py),
        other => Err(PyValueError::new_err(format!("no result has a number such as {other:?}"))),
    }
}

fn of_data<'py>(py: Python<'py>, data: &Data<'_>) -> PyResult<Bound<'py, PyAny>> {
    match data {
        Data::Unit => to_python(py, &Value::Unit),
        Data::NewType { value } => to_python(py, value),
        Data::Tuple { values } => list(py, values),
        Data::Struct { fields } => record(py, fields.iter().map(|(name, field)| (name.into_bound_py_any(py), field))),
    }
}

fn list<'py>(py: Python<'py>, items: &[Value<'_>]) -> PyResult<Bound<'py, PyAny>> {
    let items = items.iter().map(|item| to_python(py, item)).collect::<PyResult<Vec<_>>>()?;
    Ok(PyList::new(py, items)?.into_any())
}

fn record<'py, 'a, 'v: 'a>(
    py: Python<'py>,
    members: impl IntoIterator<Item = (PyResult<Bound<'py, PyAny>>, &'a Value<'v>)>,
) -> PyResult<Bound<'py, PyAny>> {
    let record = RECORD.import(py, "wych._record", "Record")?.call0()?;
    for (key, member) in members {
        record.set_item(key?, to_python(py, member)?)?;
    }
    Ok(record)
}
