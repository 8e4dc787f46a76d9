//! Items, and how they are dealt onto the stone circles.

use rand::seq::SliceRandom;

use super::map::STONE_CIRCLES;
use crate::{games::shared::commitment::Salt, rules::Chance};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Coconut,
    Bamboo,
    Water,
    PreciousStone,
    Statuette,
}

impl Item {
    pub const ALL: [Self; 5] =
        [Self::Coconut, Self::Bamboo, Self::Water, Self::PreciousStone, Self::Statuette];

    pub fn is_resource(self) -> bool {
        self != Self::Statuette
    }

    /// How many of this item a deal has.
    pub fn per_deal(self) -> usize {
        if self.is_resource() { 6 } else { 8 }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Coconut => "coconut",
            Self::Bamboo => "bamboo",
            Self::Water => "water",
            Self::PreciousStone => "precious stone",
            Self::Statuette => "statuette",
        }
    }
}

/// How many of each item a seat has claimed, in the order of [`Item::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ClaimedItems(pub [u8; Item::ALL.len()]);

impl ClaimedItems {
    pub fn with(mut self, item: Item) -> Self {
        self.0[item as usize] = self.count(item).saturating_add(1);
        self
    }

    pub fn count(self, item: Item) -> u8 {
        self.0[item as usize]
    }

    pub fn items(self) -> impl Iterator<Item = Item> {
        Item::ALL.into_iter().flat_map(move |item| (0..self.count(item)).map(move |_| item))
    }
}

/// One item for each stone circle, in the map's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deal(pub [Item; STONE_CIRCLES]);

impl Deal {
    pub fn shuffle(chance: &mut Chance) -> Self {
        let mut items = [Item::Statuette; STONE_CIRCLES];
        let box_contents = ClaimedItems(Item::ALL.map(|item| item.per_deal() as u8));
        items.iter_mut().zip(box_contents.items()).for_each(|(place, item)| *place = item);
        items.shuffle(chance);
        Self(items)
    }
}

/// The settlement deal, with the salt of the commitment to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SealedDeal {
    pub deal: Deal,
    pub salt: Salt,
}

impl SealedDeal {
    pub fn seal(deal: Deal, chance: &mut Chance) -> Self {
        Self { deal, salt: Salt::draw(chance) }
    }
}
