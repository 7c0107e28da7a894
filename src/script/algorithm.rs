//! Golly's algorithms, which scripts choose by name. Each runs only some rules, so the choice can
//! change a layer's rule and step. It has no effect on which engine Petri uses.

use petri::Rule;
use petri::internal::RuleKind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Algorithm {
    QuickLife,
    HashLife,
    Generations,
    LargerThanLife,
    VonNeumann,
    Super,
    RuleLoader,
}

impl Algorithm {
    /// Every algorithm, in the order in which Golly numbers them.
    pub const ALL: [Self; 7] = [
        Self::QuickLife,
        Self::HashLife,
        Self::Generations,
        Self::LargerThanLife,
        Self::VonNeumann,
        Self::Super,
        Self::RuleLoader,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::QuickLife => "QuickLife",
            Self::HashLife => "HashLife",
            Self::Generations => "Generations",
            Self::LargerThanLife => "Larger than Life",
            Self::VonNeumann => "JvN",
            Self::Super => "Super",
            Self::RuleLoader => "RuleLoader",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        match name {
            // Golly replaced these two algorithms with RuleLoader, and still accepts their names.
            "RuleTable" | "RuleTree" => Some(Self::RuleLoader),
            _ => Self::ALL.into_iter().find(|known| known.name() == name),
        }
    }

    /// Returns the first algorithm, in Golly's order, that runs the rule.
    pub fn for_rule(rule: &Rule) -> Self {
        match rule.kind() {
            RuleKind::Block if rule.states() == 2 => Self::QuickLife,
            RuleKind::Block => Self::Generations,
            RuleKind::Ranged => Self::LargerThanLife,
            RuleKind::Marked => Self::Super,
            // Von Neumann's rules are the only lookup rules that do not come from a file.
            RuleKind::Lookup if rule.source().is_none() => Self::VonNeumann,
            RuleKind::Lookup | RuleKind::Missing => Self::RuleLoader,
        }
    }

    pub fn runs(self, rule: &Rule) -> bool {
        match (self, Self::for_rule(rule)) {
            // Golly's HashLife cannot follow a background that flashes.
            (Self::HashLife, Self::QuickLife) => !is_flashing(rule),
            (Self::RuleLoader, Self::QuickLife) => rule.on(None).is_life(),
            // Golly has LifeHistory as a rule file too.
            (Self::RuleLoader, Self::Super) => true,
            (_, first) => self == first,
        }
    }

    /// Returns the rule that Golly changes to when this algorithm cannot run the present rule.
    pub fn usual_rule(self) -> Rule {
        let name = match self {
            Self::QuickLife | Self::HashLife | Self::RuleLoader => "B3/S23",
            Self::Generations => "12/34/3",
            Self::LargerThanLife => "R1,C0,M0,S2..3,B3..3,NM",
            Self::VonNeumann => "JvN29",
            Self::Super => "LifeSuper",
        };
        name.parse().expect("these rules are built in")
    }

    /// Returns the base of the step that Golly starts with under this algorithm.
    pub fn usual_base(self) -> u32 {
        match self {
            Self::QuickLife | Self::LargerThanLife => 10,
            _ => 8,
        }
    }
}

/// Returns whether empty space comes alive in one generation and dies in the next.
fn is_flashing(rule: &Rule) -> bool {
    // Such a rule shows the next generation inverted, so a crowded cell that dies is shown alive.
    rule.has_b0() && rule.next_state(1, false, |_, _| true) == 1
}
