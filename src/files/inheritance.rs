//! `extends`: a file that starts from another, and gives only what differs.

use super::{FileError, FileKind, Library, Source, store};

pub const EXTENDS: &str = "extends";
/// The most files in a line of parents, the child included.
const LONGEST_LINE: usize = 16;

impl FileKind {
    /// Whether a file of this kind, known by this name or path, may have a parent.
    fn can_extend(self, wanted: &str) -> bool {
        match self {
            Self::Personalities | Self::Commanders | Self::Champions => true,
            Self::Rules => wanted.eq_ignore_ascii_case("rules") || self.is_path(wanted),
            _ => false,
        }
    }
}

impl Source {
    /// Itself, and then each parent.
    pub fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |source| source.parent.as_deref())
    }

    fn is_same_file(&self, other: &Self) -> bool {
        match (&self.path, &other.path) {
            (Some(own), Some(others)) => store::is_same_file(own, others),
            (None, None) => self.name == other.name,
            _ => false,
        }
    }

    fn reads_like(&self, other: &Self) -> bool {
        self.lineage().map(|it| &it.text).eq(other.lineage().map(|it| &it.text))
    }
}

impl Library {
    /// The file that a name or path stands for, with its parents.
    pub fn source(&self, file_kind: FileKind, wanted: &str) -> Result<Source, FileError> {
        let source = self.own_source(file_kind, wanted)?;
        if file_kind.can_extend(wanted) { self.inherit(file_kind, source) } else { Ok(source) }
    }

    /// Gives a file its parents. One that names itself starts from the built-in file of that name.
    pub fn inherit(&self, file_kind: FileKind, source: Source) -> Result<Source, FileError> {
        let (mut children, mut eldest) = (Vec::<Source>::new(), source);
        while let Some(wanted) = eldest.extends()? {
            let fault = |message: String| eldest.error_at(&[EXTENDS.to_owned()], message);
            let unusable = |error: FileError| fault(format!("`{wanted}`: {}", error.message));
            let mut parent = self.own_source(file_kind, &eldest.resolve(file_kind, &wanted)).map_err(unusable)?;
            if parent.is_same_file(&eldest) && !file_kind.is_path(&wanted) {
                parent = Self::BUILT_IN.own_source(file_kind, &wanted).unwrap_or(parent);
            }
            let line = || children.iter().chain([&eldest]);
            if let Some(first) = line().position(|child| child.is_same_file(&parent)) {
                let names: Vec<&str> = line().skip(first).chain([&parent]).map(|it| it.name.as_str()).collect();
                return Err(fault(format!("this makes a cycle: {}", names.join(" extends "))));
            } else if line().count() == LONGEST_LINE {
                return Err(fault(format!("a line of parents has up to {LONGEST_LINE} files")));
            }
            children.push(std::mem::replace(&mut eldest, parent));
        }
        Ok(children.into_iter().rfold(eldest, |parent, child| Source { parent: Some(Box::new(parent)), ..child }))
    }

    /// Whether a name stands for the built-in file of that name, and so do its parents.
    pub fn is_as_built_in(&self, file_kind: FileKind, name: &str) -> bool {
        let both = || Some((Self::BUILT_IN.source(file_kind, name).ok()?, self.source(file_kind, name).ok()?));
        !file_kind.is_path(name) && both().is_some_and(|(built_in, own)| own.reads_like(&built_in))
    }

    /// Whether a built-in name now stands for something else.
    pub fn is_edited(&self, file_kind: FileKind, name: &str) -> bool {
        Self::BUILT_IN.names(file_kind).contains(&name.to_lowercase()) && !self.is_as_built_in(file_kind, name)
    }
}
