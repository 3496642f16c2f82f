//! The pinned samples and the benchmark loops. The same code runs natively and, as a wasm module,
//! under Node, which is how the two are compared.

pub mod pins;
pub mod workload;

/// The pins' values as they come out of this build: pin `index`'s hash.
#[unsafe(no_mangle)]
pub extern "C" fn pin_hash(index: u32) -> u64 {
    pins::measure(index as usize).hash
}

/// Whether pin `index` comes out of this build exactly as it is written down.
#[unsafe(no_mangle)]
pub extern "C" fn pin_holds(index: u32) -> bool {
    pins::measure(index as usize) == pins::PINS[index as usize].1
}

/// How many pins there are.
#[unsafe(no_mangle)]
pub extern "C" fn pin_count() -> u32 {
    pins::PINS.len() as u32
}

thread_local! {
    static WORKLOAD: std::cell::RefCell<Option<workload::Workload>> = const { std::cell::RefCell::new(None) };
}

/// Sets up [`workload::Workload`] for [`roll_back`].
#[unsafe(no_mangle)]
pub extern "C" fn begin_workload(seed: u32, in_deep_woods: bool) {
    WORKLOAD.set(Some(workload::Workload::new(seed.into(), in_deep_woods)));
}

/// Calls [`workload::Workload::roll_back`].
#[unsafe(no_mangle)]
pub extern "C" fn roll_back(ticks: u32) -> u64 {
    WORKLOAD.with_borrow_mut(|workload| workload.as_mut().expect("begin_workload comes first").roll_back(ticks))
}
