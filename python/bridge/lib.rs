//! `wych._native`: the jobs of `wych::api`, for the Python package beside this folder.
//!
//! A request comes as a `dict` with the keys of its JSON. The names, defaults and docstrings that users see are in Python.

mod copy;
mod patching;
mod reply;
mod request;
mod rows;
mod task;
mod value;
mod wording;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::copy::{Opened, catalogue, open, read, tracks};
    #[pymodule_export]
    use super::reply::Reply;
    #[pymodule_export]
    use super::rows::{Column, Rows};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
