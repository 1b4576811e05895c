//! From a tree to the game's types. Fields and choices may be in any letter case, and in quotes.
//!
//! A generic function here is compiled again for every type that is read, so each only hands on
//! what a plain function has worked out.

use std::borrow::Cow;
use std::cell::Cell;

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Error as _, Visitor};

use super::error::{Fault, OUT_OF_RANGE, excerpt};
use super::tree::{Item, Value};

type Error = Box<Fault>;
type Names = &'static [&'static str];

/// What a value looks like, for a type that can be written in several ways.
enum Shape<'a> {
    Bool(bool),
    Unsigned(u64),
    Signed(i64),
    Text(Cow<'a, str>),
    None,
    Sequence,
    Map,
}

impl<'a> Value<'a> {
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Error> {
        T::deserialize(self).map_err(|fault| fault.within(self.source, None))
    }

    fn needs(&self, what: &str) -> Error {
        let (found, more) =
            (excerpt(self.source), if self.source.contains('\n') { "..." } else { "" });
        Fault::of_field(&format_args!("needs {what}, not `{found}{more}`"))
    }

    fn is_word(&self, word: &str) -> bool {
        self.source.eq_ignore_ascii_case(word)
    }

    fn boolean(&self) -> Result<bool, Error> {
        let is_boolean = self.is_word("true") || self.is_word("false");
        is_boolean.then(|| self.is_word("true")).ok_or_else(|| self.needs("true or false"))
    }

    fn integer<T: TryFrom<i128>>(&self) -> Result<T, Error> {
        // RON also has `0x1f`, `1_000` and `5u8`.
        let number =
            self.source.parse().or_else(|_| ron::from_str::<i64>(self.source).map(i128::from));
        match number.map(T::try_from) {
            Ok(Ok(number)) => Ok(number),
            Err(_) if !self.source.bytes().all(|byte| byte.is_ascii_digit()) => {
                Err(self.needs("a whole number"))
            }
            _ => Err(Fault::of_field(&OUT_OF_RANGE)),
        }
    }

    fn float(&self) -> Result<f64, Error> {
        self.source.parse().map_err(|_| self.needs("a number"))
    }

    fn string(&self) -> Result<Cow<'a, str>, Error> {
        if !self.is_quoted() {
            return Err(self.needs("text in double quotes"));
        }
        self.text().ok_or_else(|| Fault::of_field(&r"has a stray backslash; write \\ for one"))
    }

    /// `Some(..)` may be written out, or left away.
    fn optional(&self) -> Option<&Self> {
        match &*self.items {
            [Item { key: None, value }] if self.name().eq_ignore_ascii_case("Some") => Some(value),
            _ => Some(self).filter(|value| !value.is_word("None")),
        }
    }

    fn shape(&self) -> Result<Shape<'a>, Error> {
        Ok(match self.bracket() {
            Some(_) if self.items.first().is_some_and(|item| item.key.is_some()) => Shape::Map,
            Some('}') => Shape::Map,
            Some(_) => Shape::Sequence,
            None if self.is_quoted() => Shape::Text(self.string()?),
            None if self.is_word("None") => Shape::None,
            None => (self.integer().map(Shape::Unsigned))
                .or_else(|_| self.integer().map(Shape::Signed))
                .or_else(|_| self.boolean().map(Shape::Bool))
                .unwrap_or(Shape::Text(self.source.into())),
        })
    }

    fn contents(&self, fields: Option<Names>) -> Contents<'_> {
        Contents { of: self, fields, taken: Cell::new(0) }
    }

    fn contents_if(&self, fits: bool, what: &str) -> Result<Contents<'_>, Error> {
        if fits { Ok(self.contents(None)) } else { Err(self.needs(what)) }
    }

    fn tuple(&self, length: usize) -> Result<Contents<'_>, Error> {
        if self.bracket() == Some(')') && !self.has_fields() && self.items.len() == length {
            return Ok(self.contents(None));
        }
        let plural = if length == 1 { "" } else { "s" };
        Err(self.needs(&format!("{length} value{plural} in parentheses")))
    }

    fn fields(&self, names: Names) -> Result<Contents<'_>, Error> {
        if self.has_fields() {
            return Ok(self.contents(Some(names)));
        }
        let example = names.iter().find(|&&name| name != "version").unwrap_or(&"name");
        Err(self.needs(&format!("its values in parentheses and by name, as in `({example}: ..)`")))
    }

    fn choice(&self, names: Names) -> Result<Choice<'_>, Error> {
        if self.name().is_empty() {
            return Err(self.needs(&format!("one of `{}`", names.join("`, `"))));
        }
        let name = spelled(self.name(), names);
        Ok(Choice {
            name: name.ok_or_else(|| Error::unknown_variant(self.name(), names))?,
            of: self,
        })
    }
}

fn spelled(name: &str, names: Names) -> Option<&'static str> {
    names.iter().copied().find(|known| known.eq_ignore_ascii_case(name))
}

macro_rules! scalars {
    ($($method:ident: $visit:ident($read:ident),)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.$visit(self.$read()?)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for &Value<'_> {
    type Error = Error;

    scalars! {
        deserialize_bool: visit_bool(boolean),
        deserialize_u8: visit_u8(integer),
        deserialize_u16: visit_u16(integer),
        deserialize_u32: visit_u32(integer),
        deserialize_u64: visit_u64(integer),
        deserialize_i8: visit_i8(integer),
        deserialize_i16: visit_i16(integer),
        deserialize_i32: visit_i32(integer),
        deserialize_i64: visit_i64(integer),
        deserialize_f32: visit_f64(float),
        deserialize_f64: visit_f64(float),
    }

    serde::forward_to_deserialize_any!(char bytes byte_buf unit unit_struct identifier ignored_any);

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let value = self.optional().unwrap_or(self);
        let contents = value.contents(None);
        match value.shape()? {
            Shape::Bool(value) => visitor.visit_bool(value),
            Shape::Unsigned(number) => visitor.visit_u64(number),
            Shape::Signed(number) => visitor.visit_i64(number),
            Shape::Text(text) => visitor.visit_str(&text),
            Shape::None => visitor.visit_none(),
            Shape::Sequence => visitor.visit_seq(&contents),
            Shape::Map => visitor.visit_map(&contents),
        }
        .map_err(|fault| contents.locate(fault))
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_str(&self.string()?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.optional() {
            Some(value) => visitor.visit_some(value),
            None => visitor.visit_none(),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self.tuple(1).map_or(self, |_| &self.items[0].value))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.contents_if(self.is_list(), "a list in square brackets")?.visit_seq(visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.tuple(length)?.visit_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.contents_if(self.bracket() == Some('}'), "its values in braces")?.visit_map(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.fields(fields)?.visit_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        choices: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_enum(self.choice(choices)?)
    }
}

/// The items between a value's brackets, handed out in turn.
struct Contents<'a> {
    of: &'a Value<'a>,
    /// The fields that it may have, if its type has named them.
    fields: Option<Names>,
    taken: Cell<usize>,
}

impl<'a> Contents<'a> {
    fn next(&self) -> Option<&'a Item<'a>> {
        self.of.items.get(self.taken.replace(self.taken.get() + 1))
    }

    fn current(&self) -> Option<&'a Item<'a>> {
        self.of.items.get(self.taken.get().checked_sub(1)?)
    }

    /// Every field of ours is spelled in lower case.
    fn field_name(&self, key: &Value) -> Result<Cow<'static, str>, Error> {
        let Some(fields) = self.fields else { return Ok(key.name().to_lowercase().into()) };
        let name = spelled(key.name(), fields).map(Cow::from);
        name.ok_or_else(|| Error::unknown_field(key.name(), fields))
    }

    /// Blames the item that was being read.
    fn locate(&self, fault: Error) -> Error {
        let Some(Item { key, value }) = self.current() else { return fault };
        fault.within(key.as_ref().unwrap_or(value).source, key.as_ref().map(Value::name))
    }

    fn visit_seq<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(&self).map_err(|fault| self.locate(fault))
    }

    fn visit_map<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(&self).map_err(|fault| self.locate(fault))
    }
}

impl<'de> de::SeqAccess<'de> for &Contents<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        let Some(item) = self.next() else { return Ok(None) };
        Ok(Some(seed.deserialize(&item.value)?))
    }
}

impl<'de> de::MapAccess<'de> for &Contents<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        let Some(Item { key: Some(key), .. }) = self.next() else { return Ok(None) };
        Ok(Some(if self.of.has_fields() {
            seed.deserialize(StrDeserializer::<Error>::new(&self.field_name(key)?))?
        } else {
            seed.deserialize(key)?
        }))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(&self.current().expect("a key was read").value)
    }
}

/// A variant of an enum.
struct Choice<'a> {
    name: &'static str,
    of: &'a Value<'a>,
}

impl<'a> Choice<'a> {
    /// Fields may stand directly in a choice's parentheses.
    fn inner(&self) -> Result<&'a Value<'a>, Error> {
        match &*self.of.items {
            [Item { key: None, value }] => Ok(value),
            [Item { key: Some(_), .. }, ..] => Ok(self.of),
            _ => Err(self.of.needs(&format!("one value in `{}(..)`", self.name))),
        }
    }
}

impl<'de> de::EnumAccess<'de> for Choice<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        Ok((seed.deserialize(StrDeserializer::<Error>::new(self.name))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Choice<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        match self.of.bracket() {
            None => Ok(()),
            Some(_) => Err(self.of.needs(&format!("`{}` alone", self.name))),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self.inner()?)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.of.tuple(length)?.visit_seq(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Result<V::Value, Error> {
        self.of.fields(fields)?.visit_map(visitor)
    }
}
