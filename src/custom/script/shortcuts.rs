//! The calls in which a search spends its time. They go straight to their functions in `host.js`,
//! and no move is made into a `serde_json::Value`.

use std::hash::Hasher;

use rquickjs::{Ctx, Function, Object, Persistent, Value};

use crate::custom::engine::{KeyHasher, MoveKey};

/// It must be dropped before its interpreter.
pub struct Shortcuts {
    list: Persistent<Function<'static>>,
    play: Persistent<Function<'static>>,
    save: Persistent<Function<'static>>,
}

/// The error is what `host.js` says of a refusal or a flaw.
pub type Answer<T> = rquickjs::Result<Result<T, String>>;

fn complaint<T>(answer: &Value) -> Answer<T> {
    answer.get().map(Err)
}

impl Shortcuts {
    pub fn find<'js>(js: &Ctx<'js>, host: Function<'js>) -> rquickjs::Result<Self> {
        let found: Object = host.call(("the shortcuts",))?;
        let keep =
            |name| Ok::<_, rquickjs::Error>(Persistent::save(js, found.get::<_, Function>(name)?));
        Ok(Self { list: keep("list")?, play: keep("play")?, save: keep("save")? })
    }

    pub fn list(&self, js: &Ctx, seat: usize, keys: &mut Vec<MoveKey>, most: usize) -> Answer<()> {
        let answer: Value = self.list.clone().restore(js)?.call((seat as i32, most as i32))?;
        let Some(moves) = answer.as_array() else { return complaint(&answer) };
        // `Array::len` panics where a proxy throws.
        let count: usize = moves.as_object().get(rquickjs::atom::PredefinedAtom::Length)?;
        for at in 0..count.min(most) {
            let (chosen, mut hasher): (Value, _) = (moves.get(at)?, KeyHasher::default());
            if let Some(number) = chosen.as_number() {
                hasher.write_u64(number.to_bits());
            } else if let Some(text) = match chosen.as_string() {
                Some(text) => Some(text.clone()),
                None => js.json_stringify(chosen)?,
            } {
                hasher.write(text.to_cstring()?.as_bytes());
            }
            keys.push(hasher.finish());
        }
        Ok(Ok(()))
    }

    pub fn play(&self, js: &Ctx, seat: usize, at: usize) -> Answer<Option<u16>> {
        let answer: Value = self.play.clone().restore(js)?.call((seat as i32, at as i32))?;
        answer.as_int().map_or_else(|| complaint(&answer), |bits| Ok(Ok(bits.try_into().ok())))
    }

    pub fn save(&self, js: &Ctx) -> Answer<String> {
        self.save.clone().restore(js)?.call(()).map(Ok)
    }
}
