//! Finds which node is which part of the body.

mod fingers;
mod limbs;
mod outline;
mod props;
mod shape;
mod survey;
mod trunk;

pub use fingers::{find as find_fingers, Fingers};
pub use props::leave_out_props;

use crate::{
    body::{middle, Body},
    error::{Problem, Result},
    overrides::Overrides,
    source::Source,
};
use survey::Survey;

/// Joints that the animator needs and the skeleton lacks are added to the source.
pub fn find(source: &mut Source, overrides: &Overrides) -> Result<Body> {
    // Rigid parts on a tree of nodes are a skeleton too: at least a trunk and four limbs.
    if !source.parts.iter().any(|part| part.skinned) && source.nodes.len() < 5 {
        return Err(Problem::Model("it has no skeleton; export a rigged humanoid".into()));
    }
    let survey = Survey::of(source, overrides)?;
    let found = limbs::find(&survey)?;
    let trunk = trunk::find(&survey, &found)?;
    let (rest, sides_are_known) = (source.rest(), found.sides_are_known);
    let (arms, legs) = found.complete(source);
    let chest = trunk.chest.unwrap_or_else(|| source.add_joint("Chest", trunk.hips, middle(&arms, &rest)));
    let mut body = Body {
        hips: trunk.hips,
        spine: trunk.spine.unwrap_or(chest),
        chest,
        neck: trunk.neck,
        head: trunk.head,
        arms,
        legs,
    };
    check_roles_differ(&body, source)?;
    if shape::is_mirrored(source, &body, sides_are_known) {
        body.swap_sides();
    }
    if source.is_bare {
        outline::add(source, &body);
    }
    Ok(body)
}

fn check_roles_differ(body: &Body, source: &Source) -> Result<()> {
    let roles: Vec<_> = body.roles().filter_map(|(role, node)| Some((role, node?))).collect();
    for (at, (role, node)) in roles.iter().enumerate() {
        let twin = roles[..at].iter().find(|(other, same)| {
            same == node && ![["spine", "chest"], ["neck", "head"]].contains(&[other.as_str(), role.as_str()])
        });
        if let Some((other, _)) = twin {
            let name = &source.nodes[*node].name;
            let cure = "name a bone for each under [bones] in an override file";
            return Err(Problem::Overrides(format!("{name} would be both {other} and {role}; {cure}")));
        }
    }
    Ok(())
}
