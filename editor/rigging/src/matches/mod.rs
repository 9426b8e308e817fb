//! Which of the user's clips is which of the kit's, by name.

mod rules;

use crate::{
    error::Result,
    kit::{heading, is_fencing, is_slash, is_strafe, is_upper_body, travels, COMBO},
    overrides::{choose, Overrides},
    words::Words,
};
use heck::ToSnakeCase;
use rules::rule_for;
use std::collections::{BTreeMap, BTreeSet};

/// Leaves out the names of the armature and the layer, which exporters add.
fn own_part(name: &str) -> &str {
    name.split('|').rfind(|part| !Words::of(part).has("layer baselayer")).unwrap_or(name)
}

/// Whether the last letter of a name such as `Hit_B` only tells it from `Hit_A`, where the kit's is a direction.
fn is_variant(clip: &str, own: &str, names: &[Name]) -> bool {
    let Some((stem, _)) = clip.rsplit_once('_').filter(|(_, way)| matches!(*way, "b" | "f")) else { return false };
    let has = |letter: &str| names.iter().any(|name| name.snake == format!("{stem}_{letter}"));
    // A gait's direction is checked by its motion.
    let is_direction =
        own == clip || heading(clip).is_some() || clip.ends_with('f') || ["f", "l", "r"].into_iter().any(has);
    has("a") || !is_direction
}

fn namesake(clip: &str, names: &[Name]) -> Option<usize> {
    // `Strafe_L` is anybody's name for a step to the side.
    let is_meant = |name: &Name| if is_strafe(clip) { name.own == clip } else { !is_variant(clip, name.own, names) };
    names.iter().position(|name| name.snake == clip && is_meant(name))
}

/// The names that fit a clip's rule, best first.
fn fits(clip: &str, names: &[Name]) -> Vec<usize> {
    let Some(rule) = rule_for(clip) else { return Vec::new() };
    // Some packs have a clip both on the spot and, as `_RM`, with its root motion.
    let has_better_twin =
        |name: &Name| travels(clip) && names.iter().any(|twin| twin.snake.strip_suffix("_rm") == Some(&name.snake));
    // `carry_sword` is no swing and `guard_hit` no wound, and `swing_sword` has no legs to slash with.
    let is_other = |name: &Name| is_fencing(name.own) || is_slash(clip) && is_upper_body(name.own);
    let open = names.iter().enumerate().filter(|(_, name)| !is_other(name));
    let mut fits: Vec<_> = open.filter_map(|(take, name)| Some((rule.fit(&name.words)?, take))).collect();
    fits.sort_unstable();
    fits.into_iter().map(|(_, take)| take).filter(|&take| !has_better_twin(&names[take])).collect()
}

fn best_fit(clip: &str, names: &[Name]) -> Option<usize> {
    namesake(clip, names).or_else(|| fits(clip, names).first().copied())
}

/// Each blow of the combo is another of the user's, for as long as there are any.
fn combo(names: &[Name]) -> [Option<usize>; 3] {
    let fits = fits(COMBO[0], names);
    // Packs number their slashes, and the one with no number is the first.
    let family = |take: usize| fits.iter().position(|&other| names[other].words == names[take].words);
    let mut ranked: Vec<_> = fits.iter().map(|&take| (family(take), &names[take].snake, take)).collect();
    ranked.sort();
    ranked.dedup_by_key(|(_, snake, _)| *snake);
    let mut others = ranked.into_iter().filter(|(_, snake, _)| !COMBO.contains(&snake.as_str())).map(|(.., take)| take);
    COMBO.map(|clip| namesake(clip, names).or_else(|| others.next()))
}

struct Name<'a> {
    own: &'a str,
    snake: String,
    words: Words,
}

fn spelled(name: &str) -> Name<'_> {
    let own = own_part(name);
    Name { own, snake: own.to_snake_case(), words: Words::of(own) }
}

/// Whether a clip of this name could be one of the kit's.
pub fn fits_any(name: &str, kit: &[String]) -> bool {
    let name = [spelled(name)];
    kit.iter().any(|clip| best_fit(clip, &name).is_some())
}

pub struct Matches {
    /// None where the override file asks for the mannequin's.
    takes: BTreeMap<String, Option<usize>>,
    /// The kit's clips that the user has named, in the override file or by calling a clip so.
    asked_for: BTreeSet<String>,
    /// The clips that the override file keeps under their own names.
    pub kept: Vec<usize>,
}

impl Matches {
    /// Of two `names` that fit one of the `kit` equally, the first is taken.
    pub fn find(names: &[String], kit: &[String], overrides: &Overrides) -> Result<Self> {
        let spellings: Vec<_> = names.iter().map(|name| spelled(name)).collect();
        let combo = combo(&spellings);
        let guess = |clip: &String| {
            let blow = COMBO.iter().position(|blow| blow == clip);
            blow.map_or_else(|| best_fit(clip, &spellings), |blow| combo[blow]).map(|take| (clip.clone(), Some(take)))
        };
        let mut takes: BTreeMap<_, _> = kit.iter().filter_map(guess).collect();
        let mut asked_for: BTreeSet<_> =
            kit.iter().filter(|clip| namesake(clip, &spellings).is_some()).cloned().collect();
        for (clip, given) in &overrides.clips {
            let clip = &kit[choose(clip, "clip in the kit", kit)?];
            let take = (!given.trim().is_empty()).then(|| choose(given, "clip", names)).transpose()?;
            // A clip that is given as one slash is not guessed to be another too.
            takes.retain(|other, guess| {
                !(is_slash(clip) && is_slash(other) && *guess == take) || asked_for.contains(other)
            });
            takes.insert(clip.clone(), take);
            asked_for.insert(clip.clone());
        }
        let kept = overrides.keep_clips.iter().map(|name| choose(name, "clip", names)).collect::<Result<_>>()?;
        Ok(Self { takes, asked_for, kept })
    }

    /// Only the matches that `new` gives a number.
    pub fn renumbered(&self, new: impl Fn(usize) -> Option<usize>) -> Self {
        let takes = self.takes.iter().filter_map(|(clip, take)| Some((clip.clone(), Some(new((*take)?)?))));
        let kept = self.kept.iter().filter_map(|&take| new(take)).collect();
        Self { takes: takes.collect(), asked_for: self.asked_for.clone(), kept }
    }

    pub fn take(&self, clip: &str) -> Option<usize> {
        self.takes.get(clip).copied().flatten()
    }

    pub fn is_guess(&self, clip: &str) -> bool {
        !self.asked_for.contains(clip)
    }

    pub fn is_refused(&self, clip: &str) -> bool {
        self.takes.get(clip) == Some(&None)
    }
}
