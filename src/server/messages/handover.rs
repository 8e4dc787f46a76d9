//! Carries a body or a stream past tonic, among the extensions of a request or a response.

use std::sync::{Arc, Mutex};

use http::Extensions;

use crate::runtime::lock;

/// Extensions must be `Clone` and `Sync`, which a stream is not.
pub struct Handover<T>(Arc<Mutex<Option<T>>>);

impl<T> Clone for Handover<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Send + 'static> Handover<T> {
    pub fn put(extensions: &mut Extensions, value: T) {
        extensions.insert(Self(Arc::new(Mutex::new(Some(value)))));
    }

    pub fn take(extensions: &mut Extensions) -> Option<T> {
        lock(&extensions.remove::<Self>()?.0).take()
    }
}
