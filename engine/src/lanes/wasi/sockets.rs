//! `wasi:sockets`: making a socket or looking up a name fails, in a way that the guest can handle.

use wasmtime::Result;
use wasmtime::component::{ComponentType, Lift, Lower};

use super::{Handle, Import, charge};

pub(super) fn define(import: Import) -> Result<()> {
    match import.name {
        "instance-network" => import.serve(|_, ()| Ok((Handle::new_own(0),))),
        "create-tcp-socket" | "create-udp-socket" => import.serve(|_, _: (Family,)| denied()),
        "resolve-addresses" => import.serve(|guest, (_, name): (Handle, String)| {
            charge(guest, name.len())?;
            denied()
        }),
        _ => import.refuse(),
    }
}

fn denied() -> Result<(Result<Handle, ErrorCode>,)> {
    Ok((Err(ErrorCode::AccessDenied),))
}

#[derive(Clone, Copy, ComponentType, Lift)]
#[component(enum)]
#[repr(u8)]
#[allow(dead_code)] // The type must be WASI's.
enum Family {
    #[component(name = "ipv4")]
    V4,
    #[component(name = "ipv6")]
    V6,
}

#[derive(Clone, Copy, ComponentType, Lower)]
#[component(enum)]
#[repr(u8)]
#[allow(dead_code)] // The type must be WASI's.
enum ErrorCode {
    #[component(name = "unknown")]
    Unknown,
    #[component(name = "access-denied")]
    AccessDenied,
    #[component(name = "not-supported")]
    NotSupported,
    #[component(name = "invalid-argument")]
    InvalidArgument,
    #[component(name = "out-of-memory")]
    OutOfMemory,
    #[component(name = "timeout")]
    Timeout,
    #[component(name = "concurrency-conflict")]
    ConcurrencyConflict,
    #[component(name = "not-in-progress")]
    NotInProgress,
    #[component(name = "would-block")]
    WouldBlock,
    #[component(name = "invalid-state")]
    InvalidState,
    #[component(name = "new-socket-limit")]
    NewSocketLimit,
    #[component(name = "address-not-bindable")]
    AddressNotBindable,
    #[component(name = "address-in-use")]
    AddressInUse,
    #[component(name = "remote-unreachable")]
    RemoteUnreachable,
    #[component(name = "connection-refused")]
    ConnectionRefused,
    #[component(name = "connection-reset")]
    ConnectionReset,
    #[component(name = "connection-aborted")]
    ConnectionAborted,
    #[component(name = "datagram-too-large")]
    DatagramTooLarge,
    #[component(name = "name-unresolvable")]
    NameUnresolvable,
    #[component(name = "temporary-resolver-failure")]
    TemporaryResolverFailure,
    #[component(name = "permanent-resolver-failure")]
    PermanentResolverFailure,
}
