//! Does one last thing as the program ends: by returning, by a panic, by Ctrl-C, or by its terminal closing.

use std::sync::OnceLock;

static LAST_TASK: OnceLock<fn()> = OnceLock::new();

/// Only the first call counts. Until then, signals do what they always do.
pub fn before_exit(task: fn()) {
    if LAST_TASK.set(task).is_ok() {
        // SAFETY: the function lasts as long as the program. A window's loop need not return, as on macOS's Quit.
        unsafe { libc::atexit(run_last_task) };
        catch_interruptions();
    }
}

extern "C" fn run_last_task() {
    if let Some(task) = LAST_TASK.get() {
        task();
    }
}

/// The program then dies of the signal, as its shell expects.
#[cfg(unix)]
fn catch_interruptions() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let fatal = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal));
    let Ok(mut signals) = signal_hook::iterator::Signals::new(fatal) else { return };
    std::thread::spawn(move || {
        for signal in &mut signals {
            run_last_task();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

/// As SIGHUP is under `nohup`.
#[cfg(unix)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only reads the present one into it.
    unsafe {
        let mut present: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut present) == 0 && present.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(windows)]
fn catch_interruptions() {
    use windows_sys::Win32::Foundation::{FALSE, TRUE};
    use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
    use windows_sys::core::BOOL;

    /// Windows calls this on a thread of its own, and then the default handler, which ends the program.
    extern "system" fn on_console_event(_: u32) -> BOOL {
        run_last_task();
        FALSE
    }
    // SAFETY: the function lasts as long as the program.
    unsafe { SetConsoleCtrlHandler(Some(on_console_event), TRUE) };
}
