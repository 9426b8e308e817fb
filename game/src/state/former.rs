use fyrox::core::{variable::InheritableVariable, visitor::prelude::*};

/// A setting that a script no longer has. It is read from a file that has it, for an
/// [upgrade](crate::registry::Registration::upgrade) to take. Until then it is written back, so nothing is lost.
#[derive(Clone, Debug, Default)]
pub struct Former<T>(Option<T>);

impl<T> From<T> for Former<T> {
    fn from(value: T) -> Self {
        Self(Some(value))
    }
}

impl<T> Former<T> {
    /// The stored value, once.
    pub fn take(&mut self) -> Option<T> {
        self.0.take()
    }
}

impl<T: Visit + Default> Visit for Former<T> {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let is_there = if visitor.is_reading() { visitor.has_region(name) } else { self.0.is_some() };
        if is_there {
            let mut setting = InheritableVariable::new_modified(self.0.take().unwrap_or_default());
            setting.visit(name, visitor)?;
            self.0 = Some(setting.take());
        }
        Ok(())
    }
}
