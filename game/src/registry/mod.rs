//! Where a script says what the kit should do for it: keep its state, check it and draw it in the editor.

mod inspection;
mod pen;
mod reading;
mod scripts;
mod views;

pub use inspection::Inspection;
pub use pen::Pen;
pub use reading::Reading;
pub use scripts::{Registration, Registry};
pub use views::{Between, Replicated};

pub(crate) use reading::walk;
pub(crate) use scripts::{Entry, Scripts, Sharing};
pub(crate) use views::{AnyView, ViewCodec};
