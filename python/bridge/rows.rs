//! A sweep's rows, as columns that pandas and polars can use without parsing.

use arrow_buffer::Buffer;
use arrow_data::ArrayData;
use arrow_data::ffi::FFI_ArrowArray;
use arrow_schema::DataType;
use arrow_schema::ffi::FFI_ArrowSchema;
use numpy::IntoPyArray;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use wych::api::Answer;
use wych::api::sweep::{self, Values};
use wych::diagnostic::{Code, Diagnostic};
use wych::host::read_columns;
use wych::report::Document;

use crate::reply::{Reply, raise};
use crate::request::Threads;
use crate::task;

/// The most rows in one data frame. A row takes about 100 bytes.
const MOST_ROWS_AT_ONCE: u64 = 100_000_000;

/// A prepared sweep, whose rows are computed on demand.
#[pyclass(frozen, module = "wych._native")]
pub struct Rows {
    pub rows: sweep::Rows,
    pub threads: Threads,
}

#[pymethods]
impl Rows {
    #[getter]
    fn points(&self) -> u64 {
        self.rows.points()
    }

    #[getter]
    fn points_at_a_time(&self) -> u64 {
        self.rows.points_at_a_time()
    }

    /// The rows of the points from `start` up to `stop`, and any warning about them.
    fn read(&self, py: Python<'_>, start: u64, stop: u64) -> PyResult<(Vec<Column>, Reply)> {
        let rows = self.rows.clone();
        let most_rows = stop.min(rows.points()).saturating_sub(start) * rows.law_count() as u64;
        if most_rows > MOST_ROWS_AT_ONCE {
            let cause = format!("its {most_rows} rows exceed the limit of {MOST_ROWS_AT_ONCE} for one data frame");
            let help = "write them to a file with `output`, iterate over them with `for`, or sweep a part at a time";
            return Err(raise(py, Diagnostic::error(Code::PastLimit, cause, help).about("the sweep")));
        }
        let (answer, _) = task::run(py, &[], self.threads.0, move |task| {
            task.on_threads(|task| {
                let mut answer = Answer::new(read_columns(&rows, start..stop, &task.stop), Document::default());
                answer.warnings.extend(rows.check()?);
                Ok(answer)
            })
        })?;
        let (columns, reply) = Reply::beside(answer);
        Ok((columns.into_iter().map(Column::new).collect(), reply))
    }
}

/// One column. Its values are moved out when taken, so that their memory need not be copied.
#[pyclass(module = "wych._native")]
pub struct Column {
    #[pyo3(get)]
    name: String,
    /// The names that the column's values stand for, if the values are category codes.
    #[pyo3(get)]
    names: Option<Vec<String>>,
    /// Whether the column has numbers wider than 64 bits, which only a list can hold.
    #[pyo3(get)]
    is_long: bool,
    values: Option<Values>,
}

impl Column {
    fn new(column: sweep::Column) -> Self {
        let names = if let Values::Named { names, .. } = &column.values { Some(names.clone()) } else { None };
        let is_long = matches!(column.values, Values::Long(_));
        Self { name: column.name, names, is_long, values: Some(column.values) }
    }

    fn take(&mut self) -> PyResult<Values> {
        self.values.take().ok_or_else(|| PyTypeError::new_err("the column's values have already been taken"))
    }
}

fn too_long() -> PyErr {
    PyTypeError::new_err("only a list can hold numbers wider than 64 bits")
}

#[pymethods]
impl Column {
    fn take_list<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match self.take()? {
            Values::Whole(numbers) => numbers.into_bound_py_any(py),
            Values::Long(numbers) => numbers.into_bound_py_any(py),
            Values::Real(numbers) => numbers.into_bound_py_any(py),
            Values::Named { names, codes } => {
                Vec::from_iter(codes.into_iter().map(|code| &names[usize::from(code)])).into_bound_py_any(py)
            }
        }
    }

    /// Takes the values as a NumPy array.
    fn take_array<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match self.take()? {
            Values::Whole(numbers) => Ok(numbers.into_pyarray(py).into_any()),
            Values::Real(numbers) => Ok(numbers.into_pyarray(py).into_any()),
            Values::Named { codes, .. } => Ok(codes.into_pyarray(py).into_any()),
            Values::Long(_) => Err(too_long()),
        }
    }

    /// Arrow's PyCapsule interface, through which polars takes a column without NumPy. The interface allows
    /// `requested_schema` to be ignored.
    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_array__<'py>(
        &mut self,
        py: Python<'py>,
        requested_schema: Option<Bound<'py, PyAny>>,
    ) -> PyResult<(Bound<'py, PyCapsule>, Bound<'py, PyCapsule>)> {
        _ = requested_schema;
        let (kind, length, buffer) = match self.take()? {
            Values::Whole(numbers) => (DataType::Int64, numbers.len(), Buffer::from_vec(numbers)),
            Values::Real(numbers) => (DataType::Float64, numbers.len(), Buffer::from_vec(numbers)),
            Values::Named { codes, .. } => (DataType::UInt16, codes.len(), Buffer::from_vec(codes)),
            Values::Long(_) => return Err(too_long()),
        };
        let schema = FFI_ArrowSchema::try_from(&kind).expect("Arrow has each of these types");
        let array = ArrayData::builder(kind).len(length).add_buffer(buffer).build().expect("the buffer is that long");
        Ok((
            PyCapsule::new_with_value(py, schema, c"arrow_schema")?,
            PyCapsule::new_with_value(py, FFI_ArrowArray::new(&array), c"arrow_array")?,
        ))
    }
}
