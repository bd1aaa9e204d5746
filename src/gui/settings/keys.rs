//! Which key does what. Every label that names a key asks here.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_egui::egui::{Context, Event, Id, Key};
use serde::{Deserialize, Serialize};

use crate::files::{Checker, Validate};

macro_rules! controls {
    ($( $control:ident, $key:ident, $words:literal; )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Control { $( $control, )* }

        impl Control {
            pub const ALL: &[Self] = &[$( Self::$control ),*];

            pub fn words(self) -> &'static str {
                match self { $( Self::$control => $words, )* }
            }

            fn usual_key(self) -> Key {
                match self { $( Self::$control => Key::$key, )* }
            }
        }
    };
}

controls! {
    PanUp, W, "Pan up";
    PanLeft, A, "Pan left";
    PanDown, S, "Pan down";
    PanRight, D, "Pan right";
    Home, H, "Jump home";
    Feeling, J, "Jump to a feeling";
    Director, Q, "Director";
    Follow, T, "Follow a unit";
    NextView, Y, "Next team's view";
    Pause, Space, "Pause";
    Slower, Minus, "Slower";
    Faster, Plus, "Faster";
    Champion, B, "Champion";
    Commander, K, "Commander panel";
    Statistics, F4, "Statistics";
    Studio, F6, "Studio";
    QuickSave, F5, "Quick save";
    QuickLoad, F9, "Quick load";
    Mute, M, "Sound on or off";
    TryOut, F7, "Editor: play, and go back";
    Swarm, Num1, "Swarm";
    Inn, Num2, "Inn";
    Hospital, Num3, "Hospital";
    Barracks, Num4, "Barracks";
    Tower, Num5, "Tower";
    School, Num6, "School";
    Racetrack, Num7, "Racetrack";
    Pool, Num8, "Pool";
    Wall, Num9, "Wall";
    Market, Num0, "Market";
    WarFlag, F, "War flag";
    ExploreFlag, G, "Exploration flag";
    ClearFlag, C, "Clearing flag";
    TakeDown, Delete, "Take a flag down";
    Forbid, Z, "Forbidden area";
    Guard, X, "Guard area";
    Weed, V, "Clearing area";
    Rally, R, "Rally";
    Horn, U, "War horn";
    Banquet, I, "Banquet";
    Drive, O, "Drive";
    Taunt, P, "Taunt";
    Cairn, L, "Cairn";
    Stance, N, "A war flag's stance";
}

/// Stored settings may have given these controls' usual keys to others. Each then has the key beside it here.
const YIELDING: [(Control, Key); 8] = [
    (Control::Horn, Key::F13),
    (Control::Banquet, Key::F14),
    (Control::Drive, Key::F15),
    (Control::Taunt, Key::F16),
    (Control::Cairn, Key::F17),
    (Control::Stance, Key::F18),
    (Control::Mute, Key::F19),
    (Control::TryOut, Key::F20),
];

/// These always do the same.
pub const FIXED: [(&[Key], &str); 7] = [
    (&[Key::Escape], "Cancel, or the menu"),
    (&[Key::Enter], "Chat"),
    (&[Key::Tab], "The next field"),
    (&[Key::ArrowUp, Key::ArrowLeft, Key::ArrowDown, Key::ArrowRight], "Pan"),
    (&[Key::F1, Key::F2, Key::F3], "Overlays"),
    (&[Key::E], "Erase an area"),
    (&[Key::OpenBracket, Key::CloseBracket], "The brush's size"),
];

/// The names of the keys that differ from the usual ones. No two controls share a key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Keys(BTreeMap<Control, String>);

impl Control {
    pub fn key(self, context: &Context) -> Key {
        Keys::of(context).key(self)
    }

    pub fn key_name(self, context: &Context) -> &'static str {
        name(self.key(context))
    }

    /// As in "Faster (+)".
    pub fn label(self, context: &Context, words: &str) -> String {
        format!("{words} ({})", self.key_name(context))
    }
}

/// A text in which each control's name in braces, such as `{Inn}`, has become its key.
pub fn with_keys(context: &Context, text: &str) -> String {
    let fill = |text: String, control: &Control| text.replace(&format!("{{{control:?}}}"), control.key_name(context));
    Control::ALL.iter().filter(|_| text.contains('{')).fold(text.to_owned(), fill)
}

pub fn name(key: Key) -> &'static str {
    match key {
        Key::Escape => "Esc",
        Key::ArrowUp | Key::ArrowLeft | Key::ArrowDown | Key::ArrowRight => key.name(),
        _ => key.symbol_or_name(),
    }
}

/// + and = share a key on many keyboards, and count as one.
fn unshifted(key: Key) -> Key {
    if key == Key::Equals { Key::Plus } else { key }
}

/// The keys that went down in this frame, with neither Ctrl nor Alt held.
pub fn pressed(context: &Context) -> Vec<Key> {
    let pressed = |event: &Event| match *event {
        Event::Key { key, physical_key, pressed: true, repeat, modifiers } if !modifiers.command && !modifiers.alt => {
            // The row of digits gives other signs on many layouts, such as - for 6 in France.
            let key = physical_key.filter(|it| it.name().parse::<u8>().is_ok()).unwrap_or(key);
            // If Shift is let go first, + is released as =, and every later press counts as a repeat.
            Some(unshifted(key)).filter(|_| !is_modifier(key) && (!repeat || key == Key::Plus))
        }
        _ => None,
    };
    context.input(|input| input.events.iter().filter_map(pressed).collect())
}

fn is_modifier(key: Key) -> bool {
    ["Shift", "Control", "Alt", "Super"].iter().any(|modifier| key.name().starts_with(modifier))
}

/// Why no control can have this key.
fn refusal(key: Key) -> Option<String> {
    let fixed = FIXED.iter().find(|(keys, _)| keys.contains(&key)).map(|(_, words)| words.to_lowercase());
    let kept_for = fixed.or_else(|| is_modifier(key).then(|| "holding with other keys".to_owned()))?;
    Some(format!("{} is kept for: {kept_for}", name(key)))
}

impl Keys {
    pub fn apply(&self, context: &Context) {
        context.data_mut(|data| data.insert_temp(Id::NULL, Arc::new(self.clone())));
    }

    pub fn of(context: &Context) -> Arc<Self> {
        context.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    pub fn key(&self, control: Control) -> Key {
        let is_taken = || self.0.values().any(|name| Key::from_name(name) == Some(control.usual_key()));
        let spare = || YIELDING.into_iter().find(|&(it, _)| it == control && is_taken()).map(|(_, key)| key);
        self.0.get(&control).and_then(|name| Key::from_name(name)).or_else(spare).map_or(control.usual_key(), unshifted)
    }

    pub fn control(&self, key: Key) -> Option<Control> {
        Control::ALL.iter().copied().find(|&control| self.key(control) == key)
    }

    /// What a press does. A Mac's delete key is Backspace, so that stands in for Delete unless it has a use of its own.
    pub fn meaning(&self, key: Key) -> Option<Control> {
        self.control(key).or_else(|| self.control(Key::Delete).filter(|_| key == Key::Backspace))
    }

    /// A control that had the key takes this one's old key, and is given back.
    pub fn bind(&mut self, control: Control, key: Key) -> Result<Option<Control>, String> {
        refusal(key).map_or(Ok(()), Err)?;
        let (old, displaced) = (self.key(control), self.control(key).filter(|&other| other != control));
        for (control, key) in displaced.map(|other| (other, old)).into_iter().chain([(control, key)]) {
            if key == control.usual_key() {
                self.0.remove(&control);
            } else {
                self.0.insert(control, key.name().to_owned());
            }
        }
        Ok(displaced)
    }
}

impl Validate for Keys {
    fn validate(&self, checker: &mut Checker) {
        for (&control, written) in &self.0 {
            let key = self.key(control);
            let rival = Control::ALL.iter().find(|&&other| other != control && self.key(other) == key);
            let fault = match Key::from_name(written) {
                None => Some(format!("no key is named `{written}`; write one such as \"Q\", \"F7\" or \"Space\"")),
                Some(_) => refusal(key).or(rival.map(|other| format!("{other:?} has the key {written} too"))),
            };
            if let Some(fault) = fault {
                checker.refuse(format_args!("{control:?}"), fault);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn are_distinct(keys: &Keys) -> bool {
        Control::ALL.iter().all(|&it| keys.control(keys.key(it)) == Some(it) && refusal(keys.key(it)).is_none())
    }

    #[test]
    fn a_taken_key_is_swapped_and_a_fixed_one_refused() {
        let mut keys = Keys::default();
        assert!(are_distinct(&keys));
        assert_eq!(keys.bind(Control::Inn, Key::W), Ok(Some(Control::PanUp)));
        assert_eq!((keys.key(Control::Inn), keys.key(Control::PanUp)), (Key::W, Key::Num2));
        assert!(keys.bind(Control::Inn, Key::Enter).is_err_and(|why| why.contains("chat")));
        assert!(are_distinct(&keys));
        assert_eq!(keys.bind(Control::Inn, Key::Num2), Ok(Some(Control::PanUp)));
        assert_eq!(keys, Keys::default());
    }
}
