//! Tests of the library's private parts. They are compiled into the library itself.

mod analysis;
mod records;
mod vectors;
