//! A scratch folder in which to run the binary.

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

/// The folder of outside test material, for the tests that are ignored without it.
pub fn shared() -> PathBuf {
    std::env::var_os("XQRANK_SHARED").expect("set XQRANK_SHARED to the folder of test material").into()
}

pub struct Sandbox(tempfile::TempDir);

/// What a finished command printed.
#[derive(Debug)]
pub struct Printed {
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_xqrank"));
        command.args(args).current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    /// Runs a command that must succeed.
    #[track_caller]
    pub fn ok(&self, args: &[&str]) -> Printed {
        self.exits(0, args)
    }

    /// Runs a command that must end with this status.
    #[track_caller]
    pub fn exits(&self, code: i32, args: &[&str]) -> Printed {
        let Output { status, stdout, stderr } = self.command(args).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let printed = Printed { stdout: text(&stdout), stderr: text(&stderr) };
        assert_eq!(status.code(), Some(code), "xqrank {args:?}\n{}", printed.stderr);
        printed
    }
}
