//! Declaring settings, so that each one's meaning, default and range is written once.

/// The shape of a file, or of a part of one.
#[derive(Clone, Debug, PartialEq)]
pub enum Schema {
    Number {
        min: f64,
        max: f64,
        whole: bool,
    },
    Switch,
    Text,
    /// One of these names, each with its meaning.
    Choice(Vec<(&'static str, &'static str)>),
    Block(Vec<Field>),
    List(Box<Self>),
    /// Values under keys that the user chooses.
    Table(Box<Self>),
    Other,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: &'static str,
    pub meaning: &'static str,
    pub schema: Schema,
}

impl Schema {
    pub fn at(&self, path: &[String]) -> Option<&Self> {
        path.iter().try_fold(self, |schema, step| match schema {
            Self::Block(fields) => fields.iter().find(|field| field.name == step).map(|field| &field.schema),
            Self::List(item) | Self::Table(item) => Some(&**item),
            _ => None,
        })
    }
}

/// Declares a block of settings.
///
/// `name: Type = default, in min..=max;` is a number, and a field with no range validates itself.
/// In a block with no defaults, the file must give every field. `and check` after the block names
/// a method that checks the fields against each other, and `over base` a function that gives [`Validate::base`].
///
/// [`Validate::base`]: super::Validate::base
macro_rules! settings {
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $( $(#[doc = $doc:literal])* $field:ident: $type:ty = $default:expr $(, in $min:literal..=$max:literal)?; )*
        } $(and $check:ident)?
    ) => {
        $crate::files::settings! {
            $(#[$meta])*
            #[serde(default)]
            pub struct $name { $( $(#[doc = $doc])* $field: $type $(, in $min..=$max)?; )* } $(and $check)?
        }

        impl $crate::files::Amend for $name {
            const FIELDS: &[&str] = &[$( stringify!($field) ),*];

            fn amend<'de, A: serde::de::MapAccess<'de>>(&mut self, field: &str, fields: &mut A) -> Result<(), A::Error> {
                match field {
                    $( stringify!($field) => self.$field = fields.next_value()?, )*
                    _ => return Err(serde::de::Error::unknown_field(field, Self::FIELDS)),
                }
                Ok(())
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $( $field: $default ),* }
            }
        }
    };
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $( $(#[doc = $doc:literal])* $field:ident: $type:ty $(, in $min:literal..=$max:literal)?; )*
        } $(and $check:ident)? $(over $base:ident)?
    ) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        $(#[$meta])*
        pub struct $name {
            $( $(#[doc = $doc])* pub $field: $type, )*
        }

        impl $crate::files::Validate for $name {
            fn validate(&self, checker: &mut $crate::files::Checker) {
                $( $crate::files::settings!(@check checker, $field, &self.$field $(, $min, $max)?); )*
                $( if checker.is_clean() { self.$check(checker); } )?
            }

            fn schema() -> $crate::files::Schema {
                $crate::files::Schema::Block(vec![$( $crate::files::Field {
                    name: stringify!($field),
                    meaning: concat!($($doc),*).trim_ascii(),
                    schema: $crate::files::settings!(@schema $type $(, $min, $max)?),
                } ),*])
            }

            fn tree(&self) -> serde_json::Value {
                serde_json::json!(self)
            }

            $( fn base() -> &'static serde_json::Value { $base() } )?
        }
    };
    (@check $checker:ident, $field:ident, $value:expr) => {
        $checker.within(stringify!($field), |checker| $crate::files::Validate::validate($value, checker))
    };
    (@check $checker:ident, $field:ident, $value:expr, $min:literal, $max:literal) => {
        $checker.range(stringify!($field), $value, f64::from($min), f64::from($max))
    };
    (@schema $type:ty) => {
        <$type as $crate::files::Validate>::schema()
    };
    (@schema $type:ty, $min:literal, $max:literal) => {
        <$type as $crate::files::Number>::schema(f64::from($min), f64::from($max))
    };
}
pub(crate) use settings;

/// Declares the names that a setting can take, each with its meaning.
macro_rules! choices {
    ($(#[$meta:meta])* pub enum $name:ident { $( $(#[doc = $doc:literal])* $variant:ident, )* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        $(#[$meta])*
        pub enum $name {
            $( $(#[doc = $doc])* $variant, )*
        }

        impl $name {
            pub const ALL: [Self; [$( Self::$variant ),*].len()] = [$( Self::$variant ),*];
        }

        impl $crate::files::Validate for $name {
            fn validate(&self, _: &mut $crate::files::Checker) {}

            fn schema() -> $crate::files::Schema {
                $crate::files::Schema::Choice(vec![$( (stringify!($variant), concat!($($doc),*).trim_ascii()) ),*])
            }
        }
    };
}
pub(crate) use choices;
