//! Tests of the far landscape.
