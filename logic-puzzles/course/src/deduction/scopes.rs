//! Finding the subproofs from the indentation, and what each line may cite.

/// The whole proof, or a subproof.
pub type ScopeId = usize;
pub const MAIN: ScopeId = 0;

const NOT_INDENTED: &str = "An assumption opens a subproof, so indent it. For a premise, write PR.";
const NO_ASSUMPTION: &str = "It is indented further than the line before, so it opens a subproof, \
                             and only an assumption (AS) can do that.";
const OUT_OF_LINE: &str =
    "Its indentation matches no open subproof. Line it up with the one it is in.";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Assumption,
    Step,
    Separator,
}

pub struct Margin {
    pub indent: usize,
    pub role: Role,
}

#[derive(Clone, Debug)]
pub struct Scope {
    pub parent: ScopeId,
    pub depth: usize,
    /// The indices of its first step and its last, which may be in a subproof of its own.
    pub first: usize,
    pub last: usize,
}

#[derive(Clone, Debug)]
pub struct Outline {
    pub scopes: Vec<Scope>,
    /// For each line, the innermost scope that it is in.
    pub scope_of: Vec<ScopeId>,
    /// For each line, what is wrong with its indentation.
    pub faults: Vec<Option<&'static str>>,
}

/// A subproof that later lines may still belong to.
struct Open {
    scope: ScopeId,
    indent: usize,
}

impl Outline {
    pub fn new(margins: &[Margin]) -> Outline {
        let main = Scope { parent: MAIN, depth: 0, first: 0, last: 0 };
        let mut outline = Outline { scopes: vec![main], scope_of: Vec::new(), faults: Vec::new() };
        let mut open = Vec::<Open>::new();
        let mut main_indent = None;
        for (index, &Margin { indent, role }) in margins.iter().enumerate() {
            let depth_before = open.len();
            // An assumption in line with a subproof starts the next one.
            open.retain(|each| {
                each.indent < indent || each.indent == indent && role != Role::Assumption
            });
            let expected = open.last().map(|each| each.indent).or(main_indent);
            let is_deeper =
                expected.map_or(role == Role::Assumption && indent > 0, |at| indent > at);
            let fault = match role {
                Role::Assumption if !is_deeper => Some(NOT_INDENTED),
                Role::Step if is_deeper && open.len() == depth_before => Some(NO_ASSUMPTION),
                Role::Step if is_deeper => Some(OUT_OF_LINE),
                _ => None,
            };
            if is_deeper && role != Role::Separator && fault != Some(OUT_OF_LINE) {
                let parent = open.last().map_or(MAIN, |each| each.scope);
                open.push(Open { scope: outline.scopes.len(), indent });
                outline.scopes.push(Scope { parent, depth: open.len(), first: index, last: index });
            } else if open.is_empty() && role != Role::Separator && !is_deeper {
                main_indent = Some(indent);
            }
            if role != Role::Separator {
                open.iter().for_each(|each| outline.scopes[each.scope].last = index);
                outline.scopes[MAIN].last = index;
            }
            outline.scope_of.push(open.last().map_or(MAIN, |each| each.scope));
            outline.faults.push(fault);
        }
        outline
    }

    pub fn fault_count(&self) -> usize {
        self.faults.iter().flatten().count()
    }

    pub fn depth_of(&self, index: usize) -> usize {
        self.scopes[self.scope_of[index]].depth
    }

    /// `scope` and those around it, from the innermost to the whole proof.
    pub fn around(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&inner| {
            (inner != MAIN).then(|| self.scopes[inner].parent)
        })
    }

    /// Whether what stands directly in `outer` can be cited from `inner`.
    pub fn is_open_at(&self, outer: ScopeId, inner: ScopeId) -> bool {
        self.around(inner).any(|scope| scope == outer)
    }
}
