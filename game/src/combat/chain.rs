//! Which of a weapon's attacks may come next, and what makes no sense in them.

use super::attack::Attack;

/// The first attack for a press, or else for holding fire, among the followers of one. With none before, among all.
pub(super) fn next(attacks: &[Attack], previous: Option<usize>, is_held: bool) -> Option<usize> {
    let fits = |index: &usize| attacks[*index].is_held() == is_held;
    match previous {
        Some(previous) => followers(attacks, attacks.get(previous)?).find(fits),
        None => (0..attacks.len()).find(fits),
    }
}

fn followers<'a>(attacks: &'a [Attack], attack: &'a Attack) -> impl Iterator<Item = usize> + 'a {
    let names = attack.followers.iter().filter(|name| !name.trim().is_empty());
    names.filter_map(|name| attacks.iter().position(|attack| attack.is_named(name)))
}

/// What is wrong with one attack: its field and the cure.
fn fault_of(attacks: &[Attack], index: usize) -> Option<(&'static str, String)> {
    let attack = &attacks[index];
    let is_unknown = |name: &&String| !name.trim().is_empty() && !attacks.iter().any(|it| it.is_named(name));
    let count = |is_held| followers(attacks, attack).filter(|it| attacks[*it].is_held() == is_held).count();
    let has_followers = followers(attacks, attack).next().is_some();
    if !attack.name.trim().is_empty() && attacks[..index].iter().any(|it| it.is_named(&attack.name)) {
        Some(("name", format!("an earlier attack is named {:?} too; give each a name of its own", attack.name)))
    } else if attack.strike_end < attack.strike_start {
        Some(("strike_end", format!("the strike ends before it starts; set it from {} to 1", attack.strike_start)))
    } else if let Some(name) = attack.followers.iter().find(is_unknown) {
        let names: Vec<_> = attacks.iter().map(|it| it.name.trim()).filter(|name| !name.is_empty()).collect();
        Some(("followers", format!("no attack is named {name:?}; enter one of: {}", names.join(", "))))
    } else if count(false).max(count(true)) > 1 {
        let cure = "two of them take the same input; list at most one for a press, and one with a hold time";
        Some(("followers", cure.to_owned()))
    } else if has_followers && attack.recovery > 0.0 && attack.follow_delay >= attack.recovery {
        let cure = format!("the attack is over before any can follow; set it below the recovery, {}", attack.recovery);
        Some(("follow_delay", cure))
    } else {
        None
    }
}

/// The first attack that no input leads to.
fn unreachable(attacks: &[Attack]) -> Option<usize> {
    let choices = |previous| [false, true].into_iter().filter_map(move |is_held| next(attacks, previous, is_held));
    let (mut is_reached, mut waiting) = (vec![false; attacks.len()], Vec::from_iter(choices(None)));
    while let Some(index) = waiting.pop() {
        if !std::mem::replace(&mut is_reached[index], true) {
            waiting.extend(choices(Some(index)));
        }
    }
    is_reached.iter().position(|it| !it)
}

/// Each field of a `MeleeWeapon` that makes no sense, with its cure.
pub(super) fn faults(attacks: &[Attack]) -> Vec<(String, String)> {
    if attacks.is_empty() {
        return vec![("attacks".to_owned(), "the weapon has none; add one".to_owned())];
    }
    let fault = |index| fault_of(attacks, index).map(|(field, cure)| (format!("attacks[{index}].{field}"), cure));
    let mut faults: Vec<_> = (0..attacks.len()).filter_map(fault).collect();
    // A misspelt follower leaves one out too, and that is a single mistake.
    if let Some(index) = unreachable(attacks).filter(|_| faults.is_empty()) {
        let cure = "nothing leads to this attack; add its name to the followers of another";
        faults.push((format!("attacks[{index}].name"), cure.to_owned()));
    }
    faults
}
