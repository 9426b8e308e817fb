//! Which of the user's clips is which of the kit's, by name.

use crate::{
    error::Result,
    kit::{heading, GUNS, GUN_ACTS},
    overrides::{choose, Overrides},
    words::Words,
};
use heck::ToSnakeCase;
use std::collections::BTreeMap;

const WALK: &str = "walk walking";
const RUN: &str = "run running jog jogging sprint sprinting dash";
const CROUCH: &str = "crouch crouching crouched sneak sneaking duck stealth";
const AHEAD: &str = "forward forwards fwd front";
const BACK: &str = "backward backwards back bwd reverse";
const LEFT: &str = "left l";
const RIGHT: &str = "right r";
const RIFLE: &str = "rifle 2h shotgun machinegun smg";
const PISTOL: &str = "pistol 1h handgun revolver";
const GUN: &str = "ranged gun weapon";
const AIM: &str = "aim aiming pointing";
const FIRE: &str = "shoot fire shot firing shooting";
const ATTACK: &str = "attack slash swing slice chop strike smash";
const SWIM: &str = "swim swimming";
const LAND: &str = "land landing touchdown groundimpact groundhit hitground impactground fallimpact floorimpact";
const HARD: &str = "hard heavy";
/// Words that say nothing of what a clip is.
const NOISE: &str =
    "loop looping cycle anim animation armature character action inplace in place a neutral normal standard default";
/// A clip with one of these fits only a rule that needs that word.
const UNSUITED: &str = "sit sitting lie lying prone swim swimming tread treading hang hanging climb climbing ladder driving spell spellcast turn turning to stop enter exit pose tpose spin spinning dance";

/// A clip has a word from each of `needs`, earlier ones being better, and none from `shuns`.
#[derive(Default)]
struct Rule {
    needs: Vec<String>,
    likes: &'static str,
    shuns: String,
}

fn rule(needs: &[&str], likes: &'static str, shuns: &[&str]) -> Rule {
    Rule { needs: needs.iter().map(|words| words.to_string()).collect(), likes, shuns: shuns.join(" ") }
}

fn gait_rule(gait: &str, way: &str) -> Rule {
    let mut rule = match gait {
        "walk" => rule(&[WALK], AHEAD, &[CROUCH]),
        "run" => rule(&[RUN], AHEAD, &[CROUCH]),
        _ => rule(
            &[CROUCH, &format!("{WALK} {AHEAD} {BACK} {LEFT} {RIGHT} move moving sneak sneaking {RUN}")],
            "",
            &["idle"],
        ),
    };
    rule.shuns += &format!(" jump start {ATTACK} {FIRE}");
    for (letter, words) in [('b', BACK), ('l', LEFT), ('r', RIGHT)] {
        match way.contains(letter) {
            true => rule.needs.push(words.to_owned()),
            false => rule.shuns += &format!(" {words}"),
        }
    }
    match way {
        "f" => rule.shuns += " strafe strafing",
        "fl" | "fr" => rule.needs.push(AHEAD.to_owned()),
        _ => rule.shuns += &format!(" {AHEAD}"),
    }
    rule
}

fn gun_rule(act: &str, gun: &str) -> Rule {
    let (own, other) = if gun == "rifle" { (RIFLE, PISTOL) } else { (PISTOL, RIFLE) };
    let shuns = [other, WALK, RUN, CROUCH, "up down jump melee bow"];
    match act {
        "aim" => rule(&[AIM], own, &shuns),
        "fire" => rule(&[FIRE], own, &shuns),
        "reload" => rule(&["reload reloading"], own, &shuns),
        _ => rule(&["carry hold", &format!("{own} {GUN}")], own, &shuns),
    }
}

/// None for a clip that is only matched by its very name.
fn rule_for(clip: &str) -> Option<Rule> {
    let air = "jump jumping fall falling air airborne";
    let not_a_blow = [GUN, RIFLE.trim_start_matches("rifle 2h"), "rifle pistol idle block kick jump", WALK, RUN];
    Some(match clip.split_once('_').unwrap_or((clip, "")) {
        ("idle", "") => rule(
            &["idle idling stand standing breathe breathing survey"],
            "",
            &[CROUCH, air, AIM, ATTACK, FIRE, WALK, RUN, "up death hit"],
        ),
        ("crouch", "idle") => {
            rule(&[CROUCH], "idle", &[WALK, RUN, AHEAD, BACK, LEFT, RIGHT, "move moving sneak sneaking", ATTACK, FIRE])
        }
        (gait, way) if heading(clip).is_some() => gait_rule(gait, way),
        ("jump", "") => rule(&["jump jumping leap"], "start up begin", &[LAND, "idle fall air end down loop", ATTACK]),
        ("fall", "") => rule(
            &["fall falling airborne air jump", "fall falling airborne air idle loop"],
            "idle",
            &[LAND, "death dead back over", ATTACK],
        ),
        ("land", "") => rule(&[LAND], "jump ground impact hit soft", &[]),
        ("land", "hard") => rule(&[LAND, HARD], "jump", &[]),
        ("swim", "") => rule(&[SWIM], AHEAD, &["idle up down death", BACK, LEFT, RIGHT]),
        ("tread", "") => rule(&[&format!("tread treading {SWIM}"), "tread treading idle"], "water", &[]),
        ("hang", "") => rule(&["hang hanging"], "idle ledge braced", &["drop hop jump shimmy up", LEFT, RIGHT]),
        ("wave", "") => rule(&["wave waving"], "hello", &[]),
        ("fly", "") => rule(&["fly flying hover hovering jetpack float floating glide"], "idle", &[]),
        ("slide", "") => rule(&["slide sliding"], "", &["wall start end"]),
        ("roll", "") => rule(&["roll rolling somersault"], AHEAD, &[BACK, LEFT, RIGHT]),
        ("death", "") => rule(&["death die dying dead defeat"], "", &[]),
        ("hit", "") => rule(
            &["hit hurt damage flinch hitreact impact recievehit"],
            "react reaction receive recieve get chest",
            &["block ground floor", LAND, ATTACK],
        ),
        ("swing", "sword") => {
            rule(&["slash slice attack swing chop strike melee sword"], "sword 1h melee diagonal", &not_a_blow)
        }
        ("swing", "axe") => {
            rule(&["chop axe attack slash swing slice strike melee sword"], "axe 1h melee", &not_a_blow)
        }
        ("swing", "hammer") => rule(
            &["hammer smash chop attack slash swing slice strike melee sword"],
            "hammer heavy 2h melee",
            &not_a_blow,
        ),
        (act, gun) if GUN_ACTS.contains(&act) && GUNS.contains(&gun) => gun_rule(act, gun),
        _ => return None,
    })
}

impl Rule {
    /// Lower is better: the fewest words that it cannot explain, and then the best word.
    fn fit(&self, words: &Words) -> Option<(usize, usize, usize)> {
        let ranks = self.needs.iter().map(|needed| words.rank(needed)).collect::<Option<Vec<_>>>()?;
        let known: Vec<&str> =
            self.needs.iter().map(String::as_str).chain([self.likes, NOISE, "strafe strafing"]).collect();
        let fit = (words.unexplained(&known), ranks[0], words.rank(self.likes).unwrap_or(usize::MAX));
        let is_needed = |word: &str| self.needs.iter().any(|needed| needed.split(' ').any(|it| it == word));
        let is_unsuited = UNSUITED.split(' ').any(|word| words.has(word) && !is_needed(word));
        (!words.has(&self.shuns) && !is_unsuited).then_some(fit)
    }
}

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

fn best_fit(clip: &str, names: &[Name]) -> Option<usize> {
    names.iter().position(|name| name.snake == clip && !is_variant(clip, name.own, names)).or_else(|| {
        let rule = rule_for(clip)?;
        names.iter().enumerate().filter_map(|(take, name)| Some((rule.fit(&name.words)?, take))).min().map(|it| it.1)
    })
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
    /// The clips that the override file keeps under their own names.
    pub kept: Vec<usize>,
}

impl Matches {
    /// Of two `names` that fit one of the `kit` equally, the first is taken.
    pub fn find(names: &[String], kit: &[String], overrides: &Overrides) -> Result<Self> {
        let spellings: Vec<_> = names.iter().map(|name| spelled(name)).collect();
        let guess = |clip: &String| best_fit(clip, &spellings).map(|take| (clip.clone(), Some(take)));
        let mut takes: BTreeMap<_, _> = kit.iter().filter_map(guess).collect();
        for (clip, given) in &overrides.clips {
            let clip = &kit[choose(clip, "clip in the kit", kit)?];
            takes.insert(clip.clone(), (!given.trim().is_empty()).then(|| choose(given, "clip", names)).transpose()?);
        }
        let kept = overrides.keep_clips.iter().map(|name| choose(name, "clip", names)).collect::<Result<_>>()?;
        Ok(Self { takes, kept })
    }

    /// Only the matches that `new` gives a number.
    pub fn renumbered(&self, new: impl Fn(usize) -> Option<usize>) -> Self {
        let takes = self.takes.iter().filter_map(|(clip, take)| Some((clip.clone(), Some(new((*take)?)?))));
        Self { takes: takes.collect(), kept: self.kept.iter().filter_map(|&take| new(take)).collect() }
    }

    pub fn take(&self, clip: &str) -> Option<usize> {
        self.takes.get(clip).copied().flatten()
    }

    pub fn is_refused(&self, clip: &str) -> bool {
        self.takes.get(clip) == Some(&None)
    }
}
