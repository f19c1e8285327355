//! One blocking interface, [`Engine`], over UCI, UCCI and in-process xiangqi engines.
//!
//! [`launch`] starts the engine that an [`EngineSpec`] names and learns its habits by asking it. From then on every
//! [`Reply`] is legal and is a pure function of the queries since the last [`Engine::clear`].
//!
//! An external engine blocks on a tokio runtime of its own, so use and drop it on a plain thread.

mod builtin;
mod error;
mod external;
mod identity;
mod interface;
mod protocol;
mod spec;

pub use error::EngineError;
pub use identity::Identity;
pub use interface::{Capabilities, Engine, Query, Reply, Score};
pub use protocol::Protocol;
pub use spec::{EngineSpec, Program};

/// Starts an engine and checks that it can search xiangqi positions.
pub fn launch(spec: &EngineSpec) -> Result<Box<dyn Engine>, EngineError> {
    launch_identified(spec).map(|(engine, _)| engine)
}

/// Like [`launch`], and also says how the engine behaves.
pub fn launch_identified(spec: &EngineSpec) -> Result<(Box<dyn Engine>, Identity), EngineError> {
    match &spec.program {
        Program::Builtin => builtin::launch(spec),
        Program::External(path) => external::launch(path, spec),
    }
}
