//! Rolls back a run's writes when Ctrl-C or another signal ends it.

use std::io;
use std::sync::Once;

use wych::host::Journal;

pub fn watch(journal: &Journal) {
    static WATCHING: Once = Once::new();
    // Without the watcher, a signal only leaves a hidden file behind, so failing to start it is not an error.
    WATCHING.call_once(|| _ = start_watcher(journal.clone()));
}

#[cfg(unix)]
fn start_watcher(journal: Journal) -> io::Result<()> {
    use std::io::IsTerminal;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGQUIT, SIGTERM, SIGXFSZ])?;
    // `nohup` redirects all three streams away from the terminal, and such a run must survive a hangup.
    if io::stdin().is_terminal() || io::stdout().is_terminal() || io::stderr().is_terminal() {
        signals.add_signal(SIGHUP)?;
    }
    std::thread::Builder::new().spawn(move || {
        // Once SIGXFSZ (file size limit) is caught, the write fails with an ordinary error.
        if let Some(signal) = signals.forever().find(|signal| *signal != SIGXFSZ) {
            journal.take_back(|| _ = signal_hook::low_level::emulate_default_handler(signal));
        }
    })?;
    Ok(())
}

#[cfg(windows)]
fn start_watcher(journal: Journal) -> io::Result<()> {
    /// The exit status of any Windows program that Ctrl-C ends.
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;

    ctrlc::set_handler(move || journal.take_back(|| std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed())))
        .map_err(io::Error::other)
}
