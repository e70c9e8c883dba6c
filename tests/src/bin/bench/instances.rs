//! Harder instances than the usual public ones, made from a seed.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use sat_core::encode::{self, Cardinality};
use sat_core::{ClauseSink, Cnf, Lit, Var};

#[derive(clap::Args)]
pub struct Arguments {
    /// Gets the subfolders `hard`, `structured`, `large` and `proofs`
    folder: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let rng = &mut Rng::seed_from_u64(self.seed);
        let instances = [
            ("hard/miter-commuted-7", miter(7, true)),
            ("hard/miter-same-24", miter(24, false)),
            ("hard/factor-prime-17", factoring(17, 8_589_934_609)),
            ("hard/factor-semiprime-19", factoring(19, 400_009 * 500_009)),
            ("hard/colour-3", colouring(3, 380, 890, rng)),
            ("hard/colour-5", colouring(5, 72, 485, rng)),
            ("hard/random-3sat", random(260, 1120, rng)),
            ("structured/pigeons-50", pigeonhole(50, Cardinality::Pairwise)),
            ("structured/pigeons-50-sequential", pigeonhole(50, Cardinality::Sequential)),
            ("structured/pigeons-50-totalizer", pigeonhole(50, Cardinality::Totalizer)),
            ("structured/tseitin-1000", tseitin(1000, true, rng)),
            ("structured/tseitin-1000-even", tseitin(1000, false, rng)),
            ("large/clauses-1m", random(500_000, 1_000_000, rng)),
            ("large/clauses-10m", random(5_000_000, 10_000_000, rng)),
            ("proofs/pigeons-30", pigeonhole(30, Cardinality::Pairwise)),
            ("proofs/tseitin-200", tseitin(200, true, rng)),
            ("proofs/mutilated-30", mutilated_board(30)),
        ];
        for (name, cnf) in instances {
            let path = self.folder.join(name).with_extension("cnf");
            std::fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
            let mut file = BufWriter::new(File::create(path)?);
            casefile_dimacs::write_cnf(&mut file, &cnf, "")?;
            file.flush()?;
        }
        Ok(())
    }
}

fn fresh(cnf: &mut Cnf, count: usize) -> Vec<Lit> {
    (0..count).map(|_| cnf.new_lit()).collect()
}

/// An array multiplier; the least significant bit comes first.
fn multiply(cnf: &mut Cnf, left: &[Lit], right: &[Lit]) -> Vec<Lit> {
    let zero = encode::or(cnf, &[]);
    let mut sum = vec![zero; left.len() + right.len()];
    for (shift, &factor) in right.iter().enumerate() {
        let mut carry = zero;
        for (place, &bit) in left.iter().enumerate() {
            let (old, term) = (sum[shift + place], encode::and(cnf, &[factor, bit]));
            let half = encode::xor(cnf, &[old, term]);
            sum[shift + place] = encode::xor(cnf, &[half, carry]);
            let carries = [encode::and(cnf, &[old, term]), encode::and(cnf, &[half, carry])];
            carry = encode::or(cnf, &carries);
        }
        sum[shift + left.len()] = carry;
    }
    sum
}

/// Says that a × b differs from b × a, or from a second copy of a × b.
fn miter(bits: usize, commuted: bool) -> Cnf {
    let mut cnf = Cnf::new();
    let (a, b) = (fresh(&mut cnf, bits), fresh(&mut cnf, bits));
    let (first, second) = (
        multiply(&mut cnf, &a, &b),
        if commuted { multiply(&mut cnf, &b, &a) } else { multiply(&mut cnf, &a, &b) },
    );
    let differences: Vec<Lit> =
        first.into_iter().zip(second).map(|(x, y)| encode::xor(&mut cnf, &[x, y])).collect();
    cnf.add_clause(&differences);
    cnf
}

fn factoring(bits: usize, number: u64) -> Cnf {
    let mut cnf = Cnf::new();
    let (a, b) = (fresh(&mut cnf, bits), fresh(&mut cnf, bits));
    for (place, bit) in multiply(&mut cnf, &a, &b).into_iter().enumerate() {
        cnf.add_clause(&[bit.negated_if(number >> place & 1 == 0)]);
    }
    cnf
}

fn colouring(colours: usize, nodes: usize, edges: usize, rng: &mut Rng) -> Cnf {
    let mut cnf = Cnf::new();
    let nodes: Vec<Vec<Lit>> = (0..nodes).map(|_| fresh(&mut cnf, colours)).collect();
    nodes.iter().for_each(|node| cnf.add_clause(node));
    for _ in 0..edges {
        let ends = rand::seq::index::sample(rng, nodes.len(), 2);
        (0..colours)
            .for_each(|colour| cnf.add_clause(&[0, 1].map(|end| !nodes[ends.index(end)][colour])));
    }
    cnf
}

fn random(vars: usize, clauses: usize, rng: &mut Rng) -> Cnf {
    (0..clauses)
        .map(|_| [(); 3].map(|()| Var::new(rng.random_range(0..vars)).lit(rng.random())))
        .collect()
}

fn pigeonhole(pigeons: usize, how: Cardinality) -> Cnf {
    let mut cnf = Cnf::new();
    let seats: Vec<Vec<Lit>> = (0..pigeons).map(|_| fresh(&mut cnf, pigeons - 1)).collect();
    seats.iter().for_each(|pigeon| cnf.add_clause(pigeon));
    for hole in 0..pigeons - 1 {
        encode::at_most(
            &mut cnf,
            &seats.iter().map(|pigeon| pigeon[hole]).collect::<Vec<_>>(),
            1,
            how,
        );
    }
    cnf
}

/// Dominoes cover a board that lacks two opposite corners, which cannot be if its side is even.
fn mutilated_board(side: usize) -> Cnf {
    let (mut cnf, mut dominoes) = (Cnf::new(), vec![Vec::new(); side * side]);
    let squares = 1..side * side - 1;
    for square in squares.clone() {
        let right = Some(square + 1).filter(|next| next % side != 0);
        for neighbour in right.into_iter().chain([square + side]).filter(|it| squares.contains(it))
        {
            let domino = cnf.new_lit();
            dominoes[square].push(domino);
            dominoes[neighbour].push(domino);
        }
    }
    for covering in &dominoes[squares] {
        cnf.add_clause(covering);
        encode::at_most(&mut cnf, covering, 1, Cardinality::Pairwise);
    }
    cnf
}

/// Each node of a 4-regular graph, made of two random cycles, has an even number of chosen edges,
/// except one node if `odd`, which cannot be.
fn tseitin(nodes: usize, odd: bool, rng: &mut Rng) -> Cnf {
    let (mut cnf, mut edges) = (Cnf::new(), vec![Vec::new(); nodes]);
    for _ in 0..2 {
        let mut cycle: Vec<usize> = (0..nodes).collect();
        cycle.shuffle(rng);
        for step in 0..nodes {
            let edge = cnf.new_lit().negated_if(rng.random());
            [step, (step + 1) % nodes].into_iter().for_each(|end| edges[cycle[end]].push(edge));
        }
    }
    for (node, edges) in edges.iter().enumerate() {
        for forbidden in
            (0..16u32).filter(|chosen| (chosen.count_ones() % 2 == 1) != (odd && node == 0))
        {
            cnf.add_clause(
                &[0, 1, 2, 3].map(|edge| edges[edge].negated_if(forbidden >> edge & 1 == 1)),
            );
        }
    }
    cnf
}
