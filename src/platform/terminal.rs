//! The terminal that the program was started from, if there is one.
//!
//! On Windows the game is linked as a windowed program, so that no console opens behind it. Such a program has to ask
//! for its parent's console, and may have none to tell of an error in.

/// Has standard output and standard error reach the terminal. Those that go to a pipe or a file stay as they are.
pub fn attach() {
    #[cfg(windows)]
    windows::attach();
}

/// Tells why the program is about to end, in a dialog if there is nowhere to print it.
pub fn print_error(text: &str) {
    eprintln!("{text}");
    #[cfg(windows)]
    windows::show_if_unprinted(text);
}

#[cfg(windows)]
mod windows {
    use std::ptr::null_mut;
    use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_UNKNOWN, GetFileType};
    use windows_sys::Win32::System::Console::{
        ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_HANDLE, STD_OUTPUT_HANDLE,
        SetStdHandle,
    };
    use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};
    use windows_sys::core::w;

    pub fn attach() {
        let streams = [STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].into_iter().filter(|&stream| leads_somewhere(stream));
        // SAFETY: these calls take no pointer, and each handle that is put back is one that the program was given.
        unsafe {
            // Attaching may replace them with the console's.
            let redirected: Vec<_> = streams.map(|stream| (stream, GetStdHandle(stream))).collect();
            AttachConsole(ATTACH_PARENT_PROCESS);
            for (stream, handle) in redirected {
                SetStdHandle(stream, handle);
            }
        }
        // This is how miniquad says that there is no OpenGL.
        let print = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            print(panic);
            if std::thread::current().name() == Some("main") {
                show_if_unprinted(&panic.to_string());
            }
        }));
    }

    pub fn show_if_unprinted(text: &str) {
        if !leads_somewhere(STD_ERROR_HANDLE) {
            let units: Vec<u16> = text.encode_utf16().chain([0]).collect();
            // SAFETY: both strings end in a zero, and outlive the call.
            unsafe { MessageBoxW(null_mut(), units.as_ptr(), w!("Powderline"), MB_ICONERROR) };
        }
    }

    fn leads_somewhere(stream: STD_HANDLE) -> bool {
        // SAFETY: a handle that is null or not open has an unknown type.
        unsafe { GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN }
    }
}
