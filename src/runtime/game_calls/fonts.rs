//! The fonts of a PNG: DejaVu Sans from the binary, and the system's for the letters that it lacks.

use std::{
    collections::HashMap,
    num::NonZeroUsize,
    sync::{Arc, LazyLock, Mutex},
};

use lru::LruCache;
use resvg::usvg::{
    Font, FontData, FontFamily, FontKey, FontResolver, FontdbResolver,
    fontdb::{Database, FaceInfo, Source, Style},
};

use crate::runtime::support::lock;

pub static FONTS: LazyLock<Fonts> = LazyLock::new(|| Fonts {
    all: FontdbResolver::new(all_faces),
    by_letter: LruCache::new(CACHED_LETTERS).into(),
    loaded: Mutex::default(),
});

/// Places in [`built_in_faces`].
const REGULAR: FontKey = FontKey(0);
const BOLD: FontKey = FontKey(1);
const MONOSPACE: FontKey = FontKey(2);
const CACHED_LETTERS: NonZeroUsize = NonZeroUsize::new(10_000).unwrap();

pub struct Fonts {
    /// It reads the system's fonts when the first letter is missing.
    all: FontdbResolver,
    /// A search opens every font file.
    by_letter: Mutex<LruCache<char, Option<FontKey>>>,
    /// A font for Chinese is 20 MB, too much to read for each picture.
    loaded: Mutex<HashMap<FontKey, Option<FontData>>>,
}

/// The condensed cut is about as wide as Helvetica, for which the boards are laid out.
fn built_in_faces() -> [&'static [u8]; 3] {
    use dejavu::{sans_condensed, sans_mono};
    [sans_condensed::regular(), sans_condensed::bold(), sans_mono::regular()]
}

/// A face's key is its place here, and the first that has a letter draws it.
fn all_faces() -> Database {
    let (mut all, mut system) = (Database::new(), Database::new());
    for face in built_in_faces() {
        all.load_font_source(Source::Binary(Arc::new(face)));
    }
    system.load_system_fonts();
    // Colour emoji are bitmaps, for which resvg is built without decoders.
    let faces = system.faces().filter(|face| !face.post_script_name.contains("ColorEmoji"));
    let mut faces = Vec::<FaceInfo>::from_iter(faces.cloned());
    faces.sort_by_cached_key(|face| {
        let name = face.post_script_name.clone();
        (face.style != Style::Normal, face.weight.0.abs_diff(400), !name.contains("Sans"), name)
    });
    for face in faces {
        all.push_face_info(face);
    }
    all
}

impl FontResolver for Fonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        if font.families().contains(&FontFamily::Monospace) {
            return Some(MONOSPACE);
        }
        Some(if font.weight() >= 600 { BOLD } else { REGULAR })
    }

    fn select_fallback(&self, letter: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        // The regular face has some letters that the other two lack.
        if !used.contains(&REGULAR) {
            return Some(REGULAR);
        }
        let search = || self.all.select_fallback(letter, font, &[REGULAR]);
        *lock(&self.by_letter).get_or_insert(letter, search)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        match built_in_faces().get(key.0 as usize) {
            Some(&face) => Some(FontData::new(face, 0)),
            None => lock(&self.loaded).entry(key).or_insert_with(|| self.all.load(key)).clone(),
        }
    }
}
