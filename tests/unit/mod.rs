//! Tests of the library's private parts. They are compiled into the library itself.

mod analysis;
mod classic;
mod records;
mod vectors;
