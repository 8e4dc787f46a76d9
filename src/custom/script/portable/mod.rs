//! Makes a script give the same results on every machine, and adds the globals that libraries
//! expect.
//!
//! The `**` operator is the exception: QuickJS calls the system's `pow` for it, and has no hook.

use std::cell::RefCell;

use encoding_rs::{Encoding, UTF_8};
use rquickjs::{
    Coerced, Ctx, Exception, FromJs, Function, Object, Result, Value,
    context::EvalOptions,
    convert::List,
    function::{Opt, Rest},
};

type Argument = Opt<Coerced<f64>>;

/// Call it on a fresh context, before `host.js`.
pub fn install(js: &Ctx) -> Result<()> {
    install_math(js)?;
    eval::<Function>(js, include_str!("dates.js"))?.call::<_, ()>(())?;
    eval::<Function>(js, LAZY_GLOBALS)?.call((Function::new(js.clone(), load_web)?,))
}

/// Few scripts use `web.js`, so it is compiled when one first reads a global of it.
const LAZY_GLOBALS: &str = r#"(load) => {
  let web;
  for (const name of ["structuredClone", "TextEncoder", "TextDecoder", "atob", "btoa"]) {
    const set = (value) => Object.defineProperty(globalThis, name, { value, writable: true });
    Object.defineProperty(globalThis, name, { get: () => (web ??= load())[name], set, configurable: true });
  }
}"#;

fn eval<'js, T: FromJs<'js>>(js: &Ctx<'js>, source: &str) -> Result<T> {
    let mut options = EvalOptions::default();
    options.filename = Some("host".into());
    js.eval_with_options(source, options)
}

/// The rest of `Math`, such as `sqrt` and `round`, is exact by IEEE 754.
fn install_math<'js>(js: &Ctx<'js>) -> Result<()> {
    type Unary = fn(f64) -> f64;
    type Binary = fn(f64, f64) -> f64;
    const UNARY: [(&str, Unary); 19] = [
        ("acos", libm::acos),
        ("acosh", |x| if x < 1.0 { f64::NAN } else { libm::acosh(x) }),
        ("asin", libm::asin),
        ("asinh", libm::asinh),
        ("atan", libm::atan),
        ("atanh", libm::atanh),
        ("cbrt", libm::cbrt),
        ("cos", libm::cos),
        ("cosh", libm::cosh),
        ("exp", libm::exp),
        ("expm1", libm::expm1),
        ("log", libm::log),
        ("log10", libm::log10),
        ("log1p", libm::log1p),
        ("log2", libm::log2),
        ("sin", libm::sin),
        ("sinh", libm::sinh),
        ("tan", libm::tan),
        ("tanh", libm::tanh),
    ];
    const BINARY: [(&str, Binary); 2] = [
        ("atan2", libm::atan2),
        // C gives 1 for these.
        ("pow", |x, y| if x.abs() == 1.0 && !y.is_finite() { f64::NAN } else { libm::pow(x, y) }),
    ];
    let math: Object = js.globals().get("Math")?;
    let set = |name, length, function: Function<'js>| {
        math.set(name, function.with_name(name)?.with_length(length)?)
    };
    let number = |argument: Argument| argument.0.map_or(f64::NAN, |it| it.0);
    // A plain `f64` would come back as an integer where it can, and lose the sign of -0.
    for (name, unary) in UNARY {
        let call = move |js: Ctx<'js>, x| Value::new_float(js, unary(number(x)));
        set(name, 1, Function::new(js.clone(), call)?)?;
    }
    for (name, binary) in BINARY {
        let call = move |js: Ctx<'js>, x, y| Value::new_float(js, binary(number(x), number(y)));
        set(name, 2, Function::new(js.clone(), call)?)?;
    }
    let hypot = |sides: Rest<Coerced<f64>>| sides.iter().map(|it| it.0).fold(0.0, libm::hypot);
    set("hypot", 2, Function::new(js.clone(), hypot)?)
}

fn load_web(js: Ctx) -> Result<Object> {
    let encoding_name = Function::new(js.clone(), |label: String| {
        Encoding::for_label_no_replacement(label.as_bytes()).map(|it| it.name().to_lowercase())
    })?;
    let new_decoder = Function::new(js.clone(), new_decoder)?;
    eval::<Function>(&js, include_str!("web.js"))?.call((encoding_name, new_decoder))
}

/// A function that decodes one stream, chunk by chunk. It returns the text, and whether any bytes
/// were malformed.
fn new_decoder<'js>(js: Ctx<'js>, label: String, keeps_bom: bool) -> Result<Function<'js>> {
    let encoding = Encoding::for_label(label.as_bytes()).unwrap_or(UTF_8);
    let decoder = RefCell::new(Some(if keeps_bom {
        encoding.new_decoder_without_bom_handling()
    } else {
        encoding.new_decoder_with_bom_removal()
    }));
    Function::new(js, move |js: Ctx<'js>, bytes: Vec<u8>, is_last: bool| {
        // A decoder panics if it is used after its last chunk.
        let Some(mut open) = decoder.take() else {
            return Err(Exception::throw_type(&js, "the stream has ended"));
        };
        let mut text = String::with_capacity(open.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
        let (_, _, had_errors) = open.decode_to_string(&bytes, &mut text, is_last);
        decoder.replace((!is_last).then_some(open));
        Ok(List((text, had_errors)))
    })
}

#[cfg(test)]
mod tests {
    use rquickjs::{CatchResultExt, Context, Runtime, context::intrinsic::All};

    use super::*;

    fn assert_gives(cases: &[(&str, &str)]) {
        let context = Context::custom::<All>(&Runtime::new().unwrap()).unwrap();
        context.with(|js| {
            install(&js).unwrap();
            for (code, expected) in cases {
                let caught = format!("try {{ {code} }} catch (error) {{ error.name }}");
                let result = js.eval::<Coerced<String>, _>(caught).catch(&js).unwrap();
                assert_eq!(result.0, *expected, "{code}");
            }
        });
    }

    #[test]
    fn dates_are_in_utc() {
        assert_gives(&[
            ("+new Date(1970, 0, 2)", "86400000"),
            ("+new Date('1970-01-01T01:00')", "3600000"),
            ("Date.parse('Jan 1 1970 01:00')", "3600000"),
            ("Date.parse('Jan 1 1970 01:00 GMT+0100')", "0"),
            ("new Date(0).setHours(1)", "3600000"),
            ("new Date(0)", "Thu Jan 01 1970 00:00:00 GMT+0000"),
            ("new Date(0).toLocaleString()", "01/01/1970, 12:00:00 AM"),
            ("new Date(NaN)", "Invalid Date"),
        ]);
    }

    #[test]
    fn dates_are_in_utc_in_another_time_zone() {
        let this = std::thread::current().name().unwrap().replace("_in_another_time_zone", "");
        let mut test = std::process::Command::new(std::env::current_exe().unwrap());
        let output = test.args(["--exact", &this]).env("TZ", "XYZ-5:45").output().unwrap();
        let output = String::from_utf8_lossy(&output.stdout);
        assert!(output.contains("ok. 1 passed"), "{output}");
    }

    #[test]
    fn math_is_that_of_libm_with_the_special_cases_of_javascript() {
        assert_gives(&[
            // glibc gives 2.718281828459045.
            ("Math.exp(1)", "2.7182818284590455"),
            ("Math.pow('10', 15)", "1000000000000000"),
            (
                "[Math.pow(1, Infinity), Math.pow(1), Math.sin(), Math.acosh(-1e4)]",
                "NaN,NaN,NaN,NaN",
            ),
            ("1 / Math.sin(-0)", "-Infinity"),
            ("[Math.hypot(), Math.hypot(-3, 4), Math.hypot(NaN, Infinity)]", "0,5,Infinity"),
        ]);
    }

    #[test]
    fn the_globals_of_the_web_work_and_can_be_replaced() {
        assert_gives(&[
            (
                "const a = [new Set([1])]; a.push(a); const b = structuredClone(a); [b[1] === b, b[0] === a[0], ...b[0]]",
                "true,false,1",
            ),
            ("structuredClone({ f() {} })", "DataCloneError"),
            ("new TextEncoder().encode('é\\ud800')", "195,169,239,191,189"),
            (
                "const d = new TextDecoder(); d.decode(Uint8Array.of(195), { stream: true }) + d.decode(Uint8Array.of(169, 255))",
                "é\u{fffd}",
            ),
            ("new TextDecoder('utf8', { fatal: true }).decode(Uint8Array.of(255))", "TypeError"),
            ("[btoa('é!'), atob(' 6SE ')]", "6SE=,é!"),
            ("btoa('€')", "InvalidCharacterError"),
            ("atob('a')", "InvalidCharacterError"),
            ("globalThis.atob = 1; atob", "1"),
        ]);
    }
}
