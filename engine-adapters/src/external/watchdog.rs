//! Ends an engine, and whatever it started, when its owner goes away for any reason.

use std::io;

use tokio::process::Command;

/// A shell that leads the engine's process group, and kills that group when our end of its input closes.
///
/// The kernel closes it even after `kill -9`. The separate group also keeps the terminal's Ctrl-C from the engine.
#[cfg(unix)]
pub struct Watchdog(std::process::Child);

#[cfg(unix)]
impl Watchdog {
    /// Arranges for the process that `command` will start to be watched.
    pub fn guard(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mut shell = std::process::Command::new("/bin/sh");
        shell.args(["-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0"]).process_group(0);
        let shell = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let shell = shell.map_err(|error| io::Error::other(format!("its watchdog needs /bin/sh: {error}")))?;
        command.process_group(shell.id().cast_signed());
        Ok(Self(shell))
    }
}

#[cfg(unix)]
impl Drop for Watchdog {
    fn drop(&mut self) {
        // Waiting closes the shell's input first.
        let _ = self.0.wait();
    }
}

/// Without Unix process groups an engine whose owner was killed sees only the end of its input.
#[cfg(not(unix))]
pub struct Watchdog;

#[cfg(not(unix))]
impl Watchdog {
    /// Keeps the console's Ctrl-C from the process that `command` will start.
    pub fn guard(command: &mut Command) -> io::Result<Self> {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        command.creation_flags(CREATE_NEW_PROCESS_GROUP);
        Ok(Self)
    }
}
