use fyrox::core::reflect::Reflect;

/// Whether a value is a script or a group of its fields. The engine's own types lead on into resources.
pub fn is_group(value: &dyn Reflect) -> bool {
    let name = value.type_name();
    name.contains("::") && !["fyrox", "core::", "alloc::", "std::", "nalgebra::"].iter().any(|it| name.starts_with(it))
}
