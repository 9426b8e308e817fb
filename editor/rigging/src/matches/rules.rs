//! The words that a clip's name must and must not have to be one of the kit's.

use crate::{
    kit::{heading, is_strafe, COMBO, GUNS, GUN_ACTS},
    words::Words,
};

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
const BLOCK: &str = "blocking block";
/// Words that tell a sword's clips from others, and that packs put in the names of them all.
const SWORD: &str = "sword greatsword longsword katana blade 1h";
const SWORD_PACK: &str = "melee great long and shield standing";
/// Words that say nothing of what a clip is.
const NOISE: &str =
    "loop looping cycle anim animation armature character action inplace in place a neutral normal standard default";
/// A clip with one of these fits only a rule that needs that word.
const UNSUITED: &str = "sit sitting lie lying prone swim swimming tread treading hang hanging climb climbing ladder driving spell spellcast turn turning to stop enter exit pose tpose spin spinning dance";

/// A clip has a word from each of `needs`, earlier ones being better, and none from `shuns`.
#[derive(Default)]
pub struct Rule {
    needs: Vec<String>,
    likes: &'static str,
    shuns: String,
    /// If there are any, the only other words that it may have.
    allows: Option<String>,
}

fn rule(needs: &[&str], likes: &'static str, shuns: &[&str]) -> Rule {
    Rule { needs: needs.iter().map(|words| words.to_string()).collect(), likes, shuns: shuns.join(" "), allows: None }
}

/// Names say little of how a fight looks, and the kit's clip is better than a wrong one, so every word must be known.
fn sword_rule(needs: &[&str], likes: &'static str, allows: &str) -> Rule {
    Rule { allows: Some(format!("{SWORD} {SWORD_PACK} {allows}")), ..rule(needs, likes, &[]) }
}

fn slash_rule(is_heavy: bool) -> Rule {
    let (blow, blade) = ("slash slice attack swing chop", &format!("slash slice {SWORD}"));
    let ways = "horizontal vertical overhead downward inward outward rm b c";
    match is_heavy {
        true => sword_rule(&[blow, blade, "heavy power strong charged"], "2h", &format!("diagonal {ways}")),
        false => sword_rule(&[blow, blade], "diagonal light", ways),
    }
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
pub fn rule_for(clip: &str) -> Option<Rule> {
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
        // What others call a strafe is a walk or a run to one side.
        _ if is_strafe(clip) => return None,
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
        ("slash", "heavy") => slash_rule(true),
        _ if COMBO.contains(&clip) => slash_rule(false),
        ("guard", "") => sword_rule(&[BLOCK], "idle hold", ""),
        ("guard", "hit") => sword_rule(&[&format!("{BLOCK} guard"), "hit impact react reaction"], "", "large small"),
        ("parry", "") => sword_rule(&["parry parrying deflect"], "", ""),
        ("stagger", "") => sword_rule(&["stagger staggered"], "back backward backwards", "hit react reaction rm"),
        (act, gun) if GUN_ACTS.contains(&act) && GUNS.contains(&gun) => gun_rule(act, gun),
        _ => return None,
    })
}

impl Rule {
    /// Lower is better: the fewest words that it cannot explain, and then the best words.
    pub fn fit(&self, words: &Words) -> Option<(usize, usize, usize)> {
        let ranks = self.needs.iter().map(|needed| words.rank(needed)).collect::<Option<Vec<_>>>()?;
        let known: Vec<&str> =
            self.needs.iter().chain(&self.allows).map(String::as_str).chain([self.likes, NOISE]).collect();
        let liking = words.rank(self.likes).unwrap_or(usize::MAX);
        let fit = match self.allows {
            Some(_) if words.unexplained(&known) > 0 => return None,
            Some(_) => (0, liking, ranks[0]),
            None => (words.unexplained(&[&known[..], &["strafe strafing"]].concat()), ranks[0], liking),
        };
        let is_needed = |word: &str| self.needs.iter().any(|needed| needed.split(' ').any(|it| it == word));
        let is_unsuited = UNSUITED.split(' ').any(|word| words.has(word) && !is_needed(word));
        (!words.has(&self.shuns) && !is_unsuited).then_some(fit)
    }
}
