//! The Java binding's way in.

use std::ptr;
use std::sync::Once;

use jni_sys::{JNIEnv, jbyteArray, jclass, jint, jlong, jobject};

/// cbindgen:ignore
///
/// # Safety
/// The JVM calls this, as `Wire.address(ByteBuffer)`.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_tussle_Wire_address(
    env: *mut JNIEnv,
    class: jclass,
    buffer: jobject,
) -> jlong {
    // The JVM unloads a library with its class, and the engine's threads may still be running our code.
    static KEEP_CLASS: Once = Once::new();
    // SAFETY: the JVM gives a good environment and class, and any object may be asked its address.
    unsafe {
        KEEP_CLASS.call_once(|| _ = ((**env).v1_1.NewGlobalRef)(env, class));
        ((**env).v1_4.GetDirectBufferAddress)(env, buffer).expose_provenance() as jlong
    }
}

/// cbindgen:ignore
///
/// # Safety
/// The JVM calls this, as `Wire.call(long, int)`. The address is that of a direct buffer of at least
/// `length` and 64 bytes, which no other thread uses meanwhile.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_tussle_Wire_call(
    env: *mut JNIEnv,
    _: jclass,
    address: jlong,
    length: jint,
) -> jbyteArray {
    let buffer = ptr::with_exposed_provenance_mut::<u8>(address as usize);
    // SAFETY: the caller vouches for the buffer. A new array has the length that is written, or is
    // null with an `OutOfMemoryError` pending.
    unsafe {
        let Some(bytes) = super::call(buffer, length as usize) else { return ptr::null_mut() };
        let length = jint::try_from(bytes.len()).unwrap_or(jint::MAX);
        let array = ((**env).v1_1.NewByteArray)(env, length);
        if !array.is_null() {
            ((**env).v1_1.SetByteArrayRegion)(env, array, 0, length, bytes.as_ptr().cast());
        }
        array
    }
}
