use crate::{language::Phrase, prelude::*, tick};
use fyrox::{plugin::error::GameResult, script::ScriptTrait};

/// Something that a player has some of.
#[derive(Visit, Reflect, Debug, Default, Clone, PartialEq, TypeUuidProvider, Serialize, Deserialize)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4230")]
#[visit(optional)]
#[non_exhaustive]
pub struct Item {
    /// What the HUD calls it. Letter case does not count.
    pub name: String,
    /// How many there are.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 1.0)]
    pub count: u32,
}

impl Item {
    fn is_named(&self, name: &str) -> bool {
        self.name.trim().to_lowercase() == name.trim().to_lowercase()
    }
}

/// A player's items, which the HUD shows. A player gets this script with its first item.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4231")]
#[visit(optional)]
#[non_exhaustive]
pub struct Inventory {
    /// What it has.
    pub items: Setting<Vec<Item>>,
}

state!(Inventory { items: Vec<Item> });

impl Inventory {
    /// That of a node, which gets one if it has none.
    pub fn of(node: &mut Node) -> &mut Self {
        if !node.has_script::<Self>() {
            node.add_script(Self::default());
        }
        node.try_get_script_mut().expect("it was just added")
    }

    pub fn count(&self, name: &str) -> u32 {
        self.items.iter().find(|item| item.is_named(name)).map_or(0, |item| item.count)
    }

    pub fn add(&mut self, name: &str, count: u32) {
        match self.items.iter_mut().find(|item| item.is_named(name)) {
            Some(item) => item.count = item.count.saturating_add(count),
            None => self.items.push(Item { name: name.trim().to_owned(), count }),
        }
    }

    /// Takes none and returns false if there are too few.
    pub fn take(&mut self, name: &str, count: u32) -> bool {
        let has_enough = self.count(name) >= count;
        if let Some(item) = self.items.iter_mut().find(|item| has_enough && item.is_named(name)) {
            item.count -= count;
        }
        has_enough
    }
}

impl ScriptTrait for Inventory {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        tick::check_ranges(self, ctx);
        Ok(())
    }
}

/// What a door or a switch asks of whoever works it.
pub(super) struct Lock<'a> {
    pub item: &'a str,
    pub uses_up: bool,
    pub refusal: &'a SoundSetting,
}

impl Lock<'_> {
    pub fn admits(&self, graph: &Graph, who: Handle<Node>) -> bool {
        self.item.trim().is_empty() || graph.script(who).is_some_and(|it: &Inventory| it.count(self.item) > 0)
    }

    /// Takes the item if that is its way, or else tells the player what it lacks. Returns whether it gives way.
    pub fn try_to_open(&self, tick: &mut Tick, who: Handle<Node>) -> bool {
        let admits = self.admits(&tick.scene.graph, who);
        if !admits {
            tick.show_notice_to(who, Phrase::new("notice-needs").with_words("item", self.item.trim()));
            tick.play_sound(self.refusal, tick.scene.graph.world_position(tick.node), 1.0);
        } else if let Some(inventory) = tick.scene.graph.script_mut::<Inventory>(who).filter(|_| self.uses_up) {
            inventory.take(self.item, 1);
        }
        admits
    }
}
