//! Mends what miniquad gets wrong on Windows, by taking some of the window's messages before it does.
//!
//! It never reports a dropped file, and panics on a dropped folder. It forces the input method open. It takes only the
//! first monitor for full screen, and leaves the window at that size afterwards.

use macroquad::miniquad;
use std::cell::Cell;
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromWindow, SC_SCREENSAVE, WindowFromDC,
};
use windows_sys::Win32::Graphics::OpenGL::wglGetCurrentDC;
use windows_sys::Win32::UI::Shell::{DragFinish, DragQueryFileW, HDROP};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CallWindowProcW, DefWindowProcW, GWL_STYLE, GWLP_WNDPROC, GetWindowLongW, GetWindowPlacement, HWND_TOP,
    PostMessageW, SC_MONITORPOWER, SWP_FRAMECHANGED, SWP_NOMOVE, SWP_NOSIZE, SWP_NOZORDER, SetWindowLongPtrW,
    SetWindowLongW, SetWindowPlacement, SetWindowPos, WINDOWPLACEMENT, WM_APP, WM_DROPFILES, WM_IME_NOTIFY,
    WM_SYSCOMMAND, WNDPROC, WS_OVERLAPPEDWINDOW,
};

/// Our own message. Its first parameter is 1 to take the whole screen, and 0 to give it back.
const WM_SET_FULLSCREEN: u32 = WM_APP;
/// Windows keeps the other bits of a system command for itself.
const SYSTEM_COMMAND_MASK: u32 = 0xfff0;

thread_local! {
    static WINDOW: Cell<HWND> = const { Cell::new(null_mut()) };
    static MINIQUADS_PROCEDURE: Cell<WNDPROC> = const { Cell::new(None) };
    /// While the game has the whole screen, the style and the place that the window had before.
    static WINDOWED: Cell<Option<(i32, WINDOWPLACEMENT)>> = const { Cell::new(None) };
    static HAS_INPUT_METHOD: Cell<bool> = const { Cell::new(true) };
}

/// Call it once, when the window has its GL context.
pub fn adopt() {
    // SAFETY: the window is this thread's. What is swapped out is a window procedure, or zero on failure, and
    // `WNDPROC` is an optional pointer to one.
    unsafe {
        let window = WindowFromDC(wglGetCurrentDC());
        let replaced = SetWindowLongPtrW(window, GWLP_WNDPROC, procedure as *const () as isize);
        MINIQUADS_PROCEDURE.set(std::mem::transmute::<isize, WNDPROC>(replaced));
        WINDOW.set(window);
    }
}

/// An input method takes the letter keys and the space bar, so it is there only while text is being typed.
pub fn allow_input_method(allowed: bool) {
    if HAS_INPUT_METHOD.replace(allowed) != allowed {
        miniquad::window::set_ime_enabled(allowed);
    }
}

/// It happens between frames: resizing sends messages at once, and miniquad must not get them while it draws.
pub fn set_fullscreen(fullscreen: bool) {
    // SAFETY: the message holds no pointer.
    unsafe { PostMessageW(WINDOW.get(), WM_SET_FULLSCREEN, fullscreen.into(), 0) };
}

unsafe extern "system" fn procedure(window: HWND, message: u32, first: WPARAM, second: LPARAM) -> LRESULT {
    let blanks_screen = matches!(first as u32 & SYSTEM_COMMAND_MASK, SC_SCREENSAVE | SC_MONITORPOWER);
    // SAFETY: Windows gives a live window, and the parameters that each message is documented to have.
    unsafe {
        match message {
            WM_DROPFILES => crate::files::keep_dropped(take_first_path(first as HDROP)),
            WM_SET_FULLSCREEN if first == 0 => leave_fullscreen(window),
            WM_SET_FULLSCREEN => enter_fullscreen(window),
            // A pad's player touches nothing that counts as input.
            WM_SYSCOMMAND if blanks_screen && WINDOWED.get().is_some() => {}
            // miniquad would open the input method again whenever the player closed it to type Latin letters.
            WM_IME_NOTIFY => return DefWindowProcW(window, message, first, second),
            _ => return CallWindowProcW(MINIQUADS_PROCEDURE.get(), window, message, first, second),
        }
    }
    0
}

/// Frees `drop`, which must be that of a `WM_DROPFILES` message.
unsafe fn take_first_path(drop: HDROP) -> Option<PathBuf> {
    // SAFETY: the buffer has room for the length that Windows has given, and for a final zero.
    let units = unsafe {
        let length = DragQueryFileW(drop, 0, null_mut(), 0);
        let mut units = vec![0; length as usize + 1];
        let written = DragQueryFileW(drop, 0, units.as_mut_ptr(), length + 1);
        DragFinish(drop);
        units.truncate(written as usize);
        units
    };
    (!units.is_empty()).then(|| OsString::from_wide(&units).into())
}

fn enter_fullscreen(window: HWND) {
    let mut placement = WINDOWPLACEMENT { length: size_of::<WINDOWPLACEMENT>() as u32, ..Default::default() };
    let mut monitor = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
    // SAFETY: each structure states its size and outlives the call that fills it. A dead window only makes calls fail.
    unsafe {
        if WINDOWED.get().is_some()
            || GetWindowPlacement(window, &raw mut placement) == 0
            || GetMonitorInfoW(MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST), &raw mut monitor) == 0
        {
            return;
        }
        let style = GetWindowLongW(window, GWL_STYLE);
        WINDOWED.set(Some((style, placement)));
        SetWindowLongW(window, GWL_STYLE, style & !WS_OVERLAPPEDWINDOW.cast_signed());
        let RECT { left, top, right, bottom } = monitor.rcMonitor;
        SetWindowPos(window, HWND_TOP, left, top, right - left, bottom - top, SWP_FRAMECHANGED);
    }
}

fn leave_fullscreen(window: HWND) {
    let Some((style, placement)) = WINDOWED.take() else { return };
    // SAFETY: the placement is one that Windows filled in. A dead window only makes calls fail.
    unsafe {
        SetWindowLongW(window, GWL_STYLE, style);
        SetWindowPlacement(window, &raw const placement);
        SetWindowPos(window, null_mut(), 0, 0, 0, 0, SWP_NOMOVE | SWP_NOSIZE | SWP_NOZORDER | SWP_FRAMECHANGED);
    }
}
