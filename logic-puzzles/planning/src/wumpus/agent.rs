//! The agent: it tells a knowledge base what it senses, and asks it where to go.

use std::collections::VecDeque;

use sat_core::{
    ClauseSink, Cnf, Formula, Interrupt, KnowledgeBase, Lit, Solver, Unknown, count_models,
};

use super::cave::flight;
use super::{Action, Belief, ENTRANCE, Percept};
use crate::{Size, Square};

/// The agent goes home sooner than take a greater risk.
const GREATEST_RISK: f64 = 1.0 / 3.0;
/// Counts of models are too large for a float, so a chance is first worked out in millionths.
const MILLION: u32 = 1_000_000;

pub struct Agent {
    size: Size,
    knowledge: KnowledgeBase<Box<dyn Solver>>,
    /// Each premise in words.
    facts: Vec<String>,
    pub beliefs: Vec<Belief>,
    breezy: Vec<Square>,
    /// Where an arrow was just shot from and at, until the next percept tells whether it hit.
    shot: Option<(Square, Square)>,
    has_arrow: bool,
}

fn pit(square: Square) -> Formula {
    Formula::atom(format!("pit_{}_{}", square.row, square.column))
}

fn wumpus(square: Square) -> Formula {
    Formula::atom(format!("wumpus_{}_{}", square.row, square.column))
}

fn dead() -> Formula {
    Formula::atom("dead")
}

fn live_wumpus(square: Square) -> Formula {
    Formula::all([wumpus(square), !dead()])
}

fn safe(square: Square) -> Formula {
    Formula::all([!pit(square), !live_wumpus(square)])
}

impl Agent {
    pub fn new(size: Size, solver: Box<dyn Solver>) -> Agent {
        let mut agent = Agent {
            size,
            knowledge: KnowledgeBase::with_solver(solver),
            facts: Vec::new(),
            beliefs: vec![Belief::Open; size.area()],
            breezy: Vec::new(),
            shot: None,
            has_arrow: true,
        };
        agent.tell(
            Formula::exactly(1, size.squares().map(wumpus)),
            "there is one wumpus".to_owned(),
        );
        agent
    }

    fn tell(&mut self, premise: Formula, words: String) {
        self.knowledge.tell(&premise);
        self.facts.push(words);
    }

    fn tell_sensed(&mut self, sensed: bool, cause: Formula, what: String) {
        let (premise, article) = if sensed { (cause, "a") } else { (!cause, "no") };
        self.tell(premise, format!("{article} {what}"));
    }

    fn belief(&self, square: Square) -> Belief {
        self.beliefs[self.size.index(square)]
    }

    pub fn perceive(&mut self, at: Square, percept: Percept) -> Result<(), Unknown> {
        let size = self.size;
        if let Some((from, target)) = self.shot.take() {
            let hit = Formula::any(flight(size, from, target).map(wumpus));
            let (premise, words) = match percept.scream {
                true => (Formula::all([hit, dead()]), "the wumpus is dead".to_owned()),
                false => (!hit, format!("the shot at {target} missed")),
            };
            self.tell(premise, words);
        }
        if self.belief(at) != Belief::Visited {
            self.beliefs[size.index(at)] = Belief::Visited;
            // Until the scream, to survive a square is to know that the wumpus is not there.
            let survived = match self.knowledge.entails(&dead())? {
                true => !pit(at),
                false => Formula::all([!pit(at), !wumpus(at)]),
            };
            self.tell(survived, format!("{at} was harmless"));
            let pits = size.beside(at).map(pit);
            let lairs = size.beside(at).chain([at]).map(wumpus);
            self.tell_sensed(percept.breeze, Formula::any(pits), format!("breeze at {at}"));
            self.tell_sensed(percept.stench, Formula::any(lairs), format!("stench at {at}"));
            if percept.breeze {
                self.breezy.push(at);
            }
        }
        for square in self.frontier() {
            if matches!(self.belief(square), Belief::Open | Belief::Wumpus) {
                self.beliefs[size.index(square)] = if self.knowledge.entails(&safe(square))? {
                    Belief::Safe
                } else if self.knowledge.entails(&pit(square))? {
                    Belief::Pit
                } else if self.knowledge.entails(&wumpus(square))?
                    && !self.knowledge.entails(&dead())?
                {
                    Belief::Wumpus
                } else {
                    Belief::Open
                };
            }
        }
        Ok(())
    }

    /// The first of these that applies: leave with the gold, explore the nearest safe square, shoot
    /// at a square that only the wumpus bars, take the least risk, or go home.
    pub fn decide(
        &mut self,
        at: Square,
        percept: Percept,
        interrupt: &Interrupt,
    ) -> Result<Action, Unknown> {
        if percept.glitter {
            return Ok(Action::Leave);
        }
        let size = self.size;
        let distances = self.distances(at);
        let mut frontier = self.frontier();
        frontier.sort_by_key(|&square| distances[size.index(square)]);
        if let Some(&to) = frontier.iter().find(|&&square| self.belief(square) == Belief::Safe) {
            let premises = self.knowledge.why(&safe(to))?.unwrap_or_default();
            let because = premises.into_iter().map(|number| self.facts[number].clone()).collect();
            return Ok(Action::Explore { to, because });
        }

        let lairs = self.possible_lairs()?;
        let wumpus_chance = 1.0 / lairs.len().max(1) as f64;
        let mut pit_risks = self.pit_chances(&frontier, interrupt)?;
        pit_risks.retain(|&(_, risk)| risk <= GREATEST_RISK);
        pit_risks.sort_by(|(_, one), (_, other)| one.total_cmp(other));
        if self.has_arrow
            && let Some(&(target, _)) = pit_risks.iter().find(|(square, _)| lairs.contains(square))
            && let Some(from) = (size.beside(target))
                .filter(|&near| self.belief(near) == Belief::Visited)
                .min_by_key(|&near| distances[size.index(near)])
        {
            self.has_arrow = false;
            self.shot = Some((from, target));
            return Ok(Action::Shoot { from, at: target, chance: wumpus_chance });
        }
        let with_wumpus = |(square, pit): (Square, f64)| {
            (square, if lairs.contains(&square) { pit + (1.0 - pit) * wumpus_chance } else { pit })
        };
        let risks = pit_risks.into_iter().map(with_wumpus);
        Ok(match risks.min_by(|(_, one), (_, other)| one.total_cmp(other)) {
            Some((to, risk)) if risk <= GREATEST_RISK => Action::Gamble { to, risk },
            _ => Action::Leave,
        })
    }

    /// The unvisited squares beside visited ones.
    fn frontier(&self) -> Vec<Square> {
        let visited = |square| self.belief(square) == Belief::Visited;
        self.size
            .squares()
            .filter(|&square| !visited(square) && self.size.beside(square).any(visited))
            .collect()
    }

    /// The steps to each square, by way of visited squares only.
    pub fn distances(&self, from: Square) -> Vec<Option<i64>> {
        let mut distances = vec![None; self.size.area()];
        let mut queue = VecDeque::from([(from, 0)]);
        while let Some((square, steps)) = queue.pop_front() {
            let distance = &mut distances[self.size.index(square)];
            if distance.is_none() {
                *distance = Some(steps);
                if self.belief(square) == Belief::Visited {
                    queue.extend(self.size.beside(square).map(|near| (near, steps + 1)));
                }
            }
        }
        distances
    }

    /// Where a live wumpus may be; each place is as likely as the others.
    fn possible_lairs(&mut self) -> Result<Vec<Square>, Unknown> {
        let mut lairs = Vec::new();
        for square in self.size.squares().filter(|&square| square != ENTRANCE) {
            if self.knowledge.model_with(&live_wumpus(square))?.is_some() {
                lairs.push(square);
            }
        }
        Ok(lairs)
    }

    /// The exact chance of a pit on each square of the frontier, by counting models.
    fn pit_chances(
        &mut self,
        frontier: &[Square],
        interrupt: &Interrupt,
    ) -> Result<Vec<(Square, f64)>, Unknown> {
        let mut cnf = Cnf::new();
        let pits: Vec<Lit> = frontier.iter().map(|_| cnf.new_lit()).collect();
        for (&square, &has_pit) in frontier.iter().zip(&pits) {
            // A pit forces two extra bits, and without one they are free. So a square has four
            // models with no pit to one with a pit, which are the odds that caves are dug with.
            for weight_bit in [cnf.new_lit(), cnf.new_lit()] {
                cnf.add_clause(&[!has_pit, weight_bit]);
            }
            if self.knowledge.entails(&!pit(square))? {
                cnf.add_clause(&[!has_pit]);
            }
        }
        for &square in &self.breezy {
            let causes = self
                .size
                .beside(square)
                .filter_map(|near| frontier.iter().position(|&other| other == near));
            cnf.add_clause(&causes.map(|index| pits[index]).collect::<Vec<Lit>>());
        }
        let all = count_models(&cnf, None, interrupt)?.max(1u8.into());
        let chance = |(&square, &has_pit): (&Square, &Lit)| {
            let mut with_pit = cnf.clone();
            with_pit.add_clause(&[has_pit]);
            let share = count_models(&with_pit, None, interrupt)? * MILLION / &all;
            Ok((square, f64::from(u32::try_from(share).unwrap_or(MILLION)) / f64::from(MILLION)))
        };
        frontier.iter().zip(&pits).map(chance).collect()
    }
}
