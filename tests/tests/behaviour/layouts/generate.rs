//! Random struct types, each with a random value.

use std::fmt::Write;

use psi_tests::Random;

/// Each has its width in bits, and whether it is signed.
const INTEGERS: [(&str, u32, bool); 8] = [
    ("int8_t", 8, true),
    ("uint8_t", 8, false),
    ("int16_t", 16, true),
    ("uint16_t", 16, false),
    ("int32_t", 32, true),
    ("uint32_t", 32, false),
    ("int64_t", 64, true),
    ("uint64_t", 64, false),
];

#[derive(Clone)]
pub enum Value {
    /// A literal that means the same in C and in PHP.
    Scalar(String),
    Array(Vec<Value>),
    Struct(Vec<Value>),
}

pub struct Layout {
    pub name: String,
    pub definition: String,
    pub value: Value,
}

pub fn layouts(random: &mut Random, count: usize) -> Vec<Layout> {
    let mut layouts = Vec::new();
    for index in 0..count {
        // Most are small, since the rules for passing a struct in registers are the intricate ones.
        let field_count = *random.pick(&[1, 2, 2, 2, 3, 3, 4, 7]);
        let (fields, values): (String, _) = (0..field_count).map(|index| field(random, index, &layouts)).unzip();
        let attribute = random.pick(&["", "", "", "", "", "__attribute__((packed)) ", "__attribute__((aligned(16))) "]);
        let name = format!("layout_{index}");
        let mut definition = format!("typedef struct {attribute}{{ {fields}}} {name};\n");
        if random.below(10) == 0 {
            definition = format!("#pragma pack(push, 2)\n{definition}#pragma pack(pop)\n");
        }
        layouts.push(Layout { name, definition, value: Value::Struct(values) });
    }
    layouts
}

fn field(random: &mut Random, index: usize, earlier: &[Layout]) -> (String, Value) {
    let &(integer, bits, is_signed) = random.pick(&INTEGERS);
    if random.below(5) == 0 {
        let width = 1 + random.below(bits as usize) as u32;
        let padding = if random.below(4) == 0 { format!("{integer} : {}; ", random.below(8)) } else { String::new() };
        return (format!("{padding}{integer} f{index} : {width}; "), integer_value(random, width, is_signed));
    }

    let small: Vec<&Layout> = earlier.iter().filter(|layout| layout.value.scalars("").len() <= 4).collect();
    let nested = (!small.is_empty() && random.below(5) == 0).then(|| *random.pick(&small));
    let scalar = *random.pick(&[
        integer,
        integer,
        integer,
        integer,
        "float",
        "float",
        "float",
        "double",
        "double",
        "bool",
        "long double",
    ]);
    let ty = nested.map_or(scalar, |layout| &layout.name);
    // An array of bytes is a string.
    let length = (random.below(5) == 0 && !ty.ends_with("int8_t")).then(|| 1 + random.below(3));
    let mut value = || match (nested, scalar) {
        (Some(layout), _) => layout.value.clone(),
        (_, "bool") => Value::Scalar((random.below(2) == 1).to_string()),
        (_, "float" | "double" | "long double") => {
            Value::Scalar(format!("{:?}", (random.below(8000) as f64 - 4000.0) / 8.0))
        }
        _ => integer_value(random, bits, is_signed),
    };
    match length {
        Some(length) => (format!("{ty} f{index}[{length}]; "), Value::Array((0..length).map(|_| value()).collect())),
        None => (format!("{ty} f{index}; "), value()),
    }
}

fn integer_value(random: &mut Random, width: u32, is_signed: bool) -> Value {
    // Neither language has a literal for the smallest int64_t, and PHP has no int beyond the largest.
    let value = match is_signed {
        true => (random.bits().cast_signed() >> (64 - width)).max(-i64::MAX),
        false => (random.bits() >> (64 - width.min(63))).cast_signed(),
    };
    Value::Scalar(value.to_string())
}

impl Value {
    /// Each number in it, with the C expression that reaches it from `path`.
    pub fn scalars(&self, path: &str) -> Vec<(String, &str)> {
        match self {
            Value::Scalar(literal) => vec![(path.into(), literal)],
            Value::Array(values) => {
                values.iter().zip(0..).flat_map(|(value, i)| value.scalars(&format!("{path}[{i}]"))).collect()
            }
            Value::Struct(values) => {
                values.iter().zip(0..).flat_map(|(value, i)| value.scalars(&format!("{path}.f{i}"))).collect()
            }
        }
    }

    pub fn in_php(&self) -> String {
        let (values, prefix) = match self {
            Value::Scalar(literal) => return literal.clone(),
            Value::Array(values) => (values, ""),
            Value::Struct(values) => (values, "f"),
        };
        let mut array = String::from("[");
        for (index, value) in values.iter().enumerate() {
            _ = write!(array, "'{prefix}{index}' => {}, ", value.in_php());
        }
        array + "]"
    }
}
