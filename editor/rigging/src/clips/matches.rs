//! Which of the file's clips is which of the kit's, by name.

use super::kit_names;
use crate::{
    error::Result,
    overrides::{choose, Overrides},
    source::Source,
    words::Words,
};
use heck::ToSnakeCase;
use std::{collections::BTreeMap, path::Path};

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
/// Words that say nothing of what a clip is.
const NOISE: &str =
    "loop looping cycle anim animation armature character action inplace in place a neutral normal standard default";
/// No clip of the kit is one of these.
const UNSUITED: &str = "sit sitting lie lying prone swim swimming climb climbing ladder driving spell spellcast turn turning to stop enter exit pose tpose spin spinning dance";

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

fn rule_for(clip: &str) -> Rule {
    let air = "jump jumping fall falling air airborne";
    let not_a_blow = [GUN, RIFLE.trim_start_matches("rifle 2h"), "rifle pistol idle block kick jump", WALK, RUN];
    match clip.split_once('_').unwrap_or((clip, "")) {
        ("idle", _) => rule(
            &["idle idling stand standing breathe breathing survey"],
            "",
            &[CROUCH, air, AIM, ATTACK, FIRE, WALK, RUN, "up death hit"],
        ),
        ("crouch", "idle") => {
            rule(&[CROUCH], "idle", &[WALK, RUN, AHEAD, BACK, LEFT, RIGHT, "move moving sneak sneaking", ATTACK, FIRE])
        }
        (gait @ ("walk" | "run" | "crouch"), way) => gait_rule(gait, way),
        ("jump", _) => {
            rule(&["jump jumping leap"], "start up begin", &["land landing idle fall air end down loop", ATTACK])
        }
        ("fall", _) => rule(
            &["fall falling airborne air jump", "fall falling airborne air idle loop"],
            "idle",
            &["land landing death dead back over", ATTACK],
        ),
        ("land", _) => rule(&["land landing"], "jump", &[]),
        ("fly", _) => rule(&["fly flying hover hovering jetpack float floating glide"], "idle", &[]),
        ("slide", _) => rule(&["slide sliding"], "", &["wall start end"]),
        ("roll", _) => rule(&["roll rolling somersault"], AHEAD, &[BACK, LEFT, RIGHT]),
        ("death", _) => rule(&["death die dying dead defeat"], "", &[]),
        ("hit", _) => rule(
            &["hit hurt damage flinch hitreact impact recievehit"],
            "react reaction receive recieve get chest",
            &["block", ATTACK],
        ),
        ("swing", "sword") => {
            rule(&["slash slice attack swing chop strike melee sword punch"], "sword 1h melee diagonal", &not_a_blow)
        }
        ("swing", "axe") => {
            rule(&["chop axe attack slash swing slice strike melee sword punch"], "axe 1h melee", &not_a_blow)
        }
        ("swing", _) => rule(
            &["hammer smash chop attack slash swing slice strike melee sword punch"],
            "hammer heavy 2h melee",
            &not_a_blow,
        ),
        (act, gun) => gun_rule(act, gun),
    }
}

impl Rule {
    /// Lower is better: the fewest words that it cannot explain, and then the best word.
    fn fit(&self, words: &Words) -> Option<(usize, usize, usize)> {
        let ranks = self.needs.iter().map(|needed| words.rank(needed)).collect::<Option<Vec<_>>>()?;
        let known: Vec<&str> =
            self.needs.iter().map(String::as_str).chain([self.likes, NOISE, "strafe strafing"]).collect();
        let fit = (words.unexplained(&known), ranks[0], words.rank(self.likes).unwrap_or(usize::MAX));
        (!words.has(&self.shuns) && !words.has(UNSUITED)).then_some(fit)
    }
}

pub struct Matches {
    takes: BTreeMap<String, usize>,
    /// The clips that the override file keeps under their own names.
    pub kept: Vec<usize>,
}

impl Matches {
    pub fn find(source: &Source, overrides: &Overrides, model: &Path) -> Result<Self> {
        let names: Vec<&str> = source.takes.iter().map(|take| take.name.as_str()).collect();
        // A file with one clip is often named after it, and the clip after the exporter.
        let file = model.file_stem().filter(|_| names.len() == 1).unwrap_or_default().to_string_lossy();
        let own_part = |name: &str| {
            name.split('|').rfind(|part| !Words::of(part).has("layer baselayer")).unwrap_or(name).to_owned()
        };
        let own: Vec<String> = names.iter().map(|name| own_part(name)).collect();
        let words: Vec<Words> = own.iter().map(|name| Words::of(name)).collect();
        let mut takes = BTreeMap::new();
        for clip in kit_names() {
            let rule = rule_for(&clip);
            let fits = words.iter().enumerate().filter_map(|(take, words)| Some((rule.fit(words)?, take)));
            let take = match overrides.clips.get(&clip) {
                Some(given) if given.trim().is_empty() => None,
                Some(given) => Some(choose(given, "clip", &names)?),
                None => own.iter().position(|name| name.to_snake_case() == clip).or(fits.min().map(|(_, take)| take)),
            };
            takes.extend(take.map(|take| (clip, take)));
        }
        if takes.is_empty() {
            let by_file = kit_names().into_iter().filter(|clip| rule_for(clip).fit(&Words::of(&file)).is_some());
            takes.extend(by_file.map(|clip| (clip, 0)));
        }
        let kept = overrides.keep_clips.iter().map(|name| choose(name, "clip", &names)).collect::<Result<_>>()?;
        Ok(Self { takes, kept })
    }

    pub fn take(&self, clip: &str) -> Option<usize> {
        self.takes.get(clip).copied()
    }
}
