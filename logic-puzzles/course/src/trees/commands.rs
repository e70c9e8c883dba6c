//! `tree` and `check-tree`.

use casefile_io::{Advice, CommandError, Conventions, Engine, Source};
use sat_core::formula::{Kind, Notation};
use sat_core::{Formula, Unknown};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::check::{Review, review};
use super::grow::{Branch, grow};
use super::outline::outline;
use super::{MAX_DEPTH, MAX_LINES, Root};
use crate::input::reader::{Input, Reader, outcome};
use crate::input::requests::ArgumentRequest;
use crate::output::reply::Reply;
use crate::semantics::assignment::Assignment;

/// The most atoms and connectives in the root.
const MAX_SIZE: u64 = 1_000;

/// A finished truth tree, which has been checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tree {
    pub(crate) root: Root,
    /// The lines up to the first split, with all below them.
    pub trunk: Branch,
    model: Option<Assignment>,
}

impl Tree {
    /// Values from an open branch, which make the root true; `None` if every branch is closed.
    pub fn model(&self) -> Option<&Assignment> {
        self.model.as_ref()
    }

    /// It in the form that [`check_tree`] reads.
    pub fn text(&self) -> String {
        outline(&self.root, &self.trunk, Notation::Ascii)
    }

    pub(crate) fn grow(root: Root, engine: &Engine) -> Result<Tree, CommandError> {
        require_rules_for(&root)?;
        let (trunk, true_atoms) = grow(&root, engine.interrupt()).map_err(|why| match why {
            Unknown::SearchLimit => CommandError::limit(format!(
                "the tree would pass {MAX_LINES} lines, or split {MAX_DEPTH} times on one branch"
            ))
            .advise(Advice::command("logic entails", "answers without one, as does `sat`")),
            _ => why.into(),
        })?;
        let whole = Formula::all(root.formulas());
        let model = true_atoms
            .map(|atoms| Assignment::of(&whole, |name| atoms.contains(&Formula::atom(name))));
        let tree = Tree { root, trunk, model: model.transpose()? };
        let expected = if tree.model.is_some() { Review::Open } else { Review::Closed };
        match review(&tree.root, &tree.text(), Conventions::PLAIN) {
            verdict if verdict == expected => Ok(tree),
            fault => Err(CommandError::limit(format!(
                "internal error: the tree fails its check: {fault:?}"
            ))),
        }
    }
}

fn require_rules_for(root: &Root) -> Result<(), CommandError> {
    let whole = Formula::all(root.formulas());
    if whole.size() > MAX_SIZE {
        Err(CommandError::limit(format!(
            "a tree may start from up to {MAX_SIZE} atoms and connectives"
        )))
    } else if whole.subformulas().iter().any(|part| matches!(part.kind(), Kind::Count(..))) {
        Err(CommandError::request("a tree has no rule for counting")
            .advise(Advice::command("logic nnf", "writes it out")))
    } else {
        Ok(())
    }
}

impl Serialize for Tree {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Tree", 4)?;
        fields.serialize_field("closed", &self.model.is_none())?;
        fields.serialize_field("model", &self.model)?;
        fields.serialize_field("text", &self.text())?;
        fields.serialize_field("tree", &self.trunk)?;
        fields.end()
    }
}

fn read_root(request: &ArgumentRequest, reader: &mut Reader) -> Result<Root, CommandError> {
    let (premises, conclusion) = reader.list_or_argument(request)?;
    Ok(Root { premises, conclusion })
}

/// Grows a truth tree from the premises and the negated conclusion. A text with no turnstile is a
/// list of formulas, and the tree says whether they can all be true.
pub fn tree(request: &ArgumentRequest, engine: &Engine) -> Result<Reply<Tree>, CommandError> {
    let (root, warnings) = Input::new(engine, request.sources())
        .read(|reader| read_root(request, reader))?
        .agreed(|root| {
            outcome(
                &Formula::all(root.formulas()),
                ["a branch is open", "every branch is closed"],
                engine,
            )
        })?;
    Ok(Reply::new(Tree::grow(root, engine)?, warnings))
}

/// Whether a written truth tree is right, or its first fault.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TreeCheck {
    pub(crate) root: Root,
    pub(crate) review: Review,
}

impl Serialize for TreeCheck {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (line, reason) = match &self.review {
            Review::Closed | Review::Open => (None, None),
            Review::Wrong { line, reason } => (*line, Some(reason)),
            Review::Unreadable { line, reason } => (Some(*line), Some(reason)),
        };
        let mut fields = serializer.serialize_struct("TreeCheck", 4)?;
        fields.serialize_field("correct", &reason.is_none())?;
        fields.serialize_field(
            "closed",
            &reason.is_none().then_some(self.review == Review::Closed),
        )?;
        fields.serialize_field("line", &line)?;
        fields.serialize_field("reason", &reason)?;
        fields.end()
    }
}

/// Checks a written tree. It is finished when every branch is closed, or one is open.
pub fn check_tree(
    request: &ArgumentRequest,
    tree: &Source,
    engine: &Engine,
) -> Result<Reply<TreeCheck>, CommandError> {
    let candidates = Input::new(engine, request.sources()).with_working(tree).read(|reader| {
        let root = read_root(request, reader)?;
        require_rules_for(&root)?;
        let review = review(&root, &tree.text, reader.engine.conventions());
        Ok(TreeCheck { root, review })
    })?;
    let (check, warnings) = candidates.agreed(|check| match check.review {
        Review::Closed => Ok("correct, and closed".to_owned()),
        Review::Open => Ok("correct, and open".to_owned()),
        Review::Wrong { line: None, .. } => Ok("unfinished".to_owned()),
        Review::Wrong { line: Some(line), .. } | Review::Unreadable { line, .. } => {
            Ok(format!("wrong at line {line}"))
        }
    })?;
    Ok(Reply::new(check, warnings))
}
