//! Templates are compared as flat runs of words and effective style, as a client would show them.

mod gradients;
mod limits;
mod placeholders;
mod runs;
mod scanning;
mod tags;
