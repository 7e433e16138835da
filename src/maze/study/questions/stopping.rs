//! Question 9: when to stop hardening.

use std::time::Duration;

use super::gallery::Gallery;
use crate::Budget;
use crate::maze::Solver;
use crate::maze::harden::{Hardened, Metric, Objective};
use crate::maze::study::page::{Page, Table, Value};
use crate::maze::study::trial::{Trial, ending, mean};
use crate::maze::study::words::{Lead, count, goal, list};
use crate::maze::study::{Lab, StudyError};

pub(super) const TABLE: &str = "stopping.csv";

/// No bound on it is within reach, so the rules have to do the stopping.
const OBJECTIVE: Objective = Objective::new(Solver::Bfs, Metric::Fringe);
const TIME: Duration = Duration::from_millis(30);

/// Each rule's name, its setting, and the runs made under it.
pub(super) struct Rules(Vec<(&'static str, String, Vec<Hardened>)>);

impl Rules {
    pub(super) fn measure(lab: &Lab) -> Result<Self, StudyError> {
        let (runs, evaluations) = (lab.plan.hardening_runs, lab.plan.race_evaluations);
        // Twice the fringe of the empty maze.
        let (stall, target) = (evaluations / 10, 2 * i64::from(lab.plan.race_dim));
        let counted = Budget::new().evaluations(evaluations);
        let rules = [
            ("evaluations", count(evaluations), counted.clone()),
            ("time", format!("{} ms", TIME.as_millis()), Budget::new().time(TIME)),
            ("stall", count(stall), Budget::new().stall(stall)),
            (
                "target",
                format!("{target}, or {} evaluations", count(evaluations)),
                counted.target(target),
            ),
        ];
        let budgets = rules.iter().flat_map(|(.., budget)| std::iter::repeat_n(budget, runs));
        let trials = budgets.map(|budget| Trial::new(lab, OBJECTIVE, budget.clone()));
        let mut outcomes =
            Trial::run_all(lab, lab.plan.race_dim, "Trying the stopping rules", trials.collect())?
                .into_iter();
        let mut take = || outcomes.by_ref().take(runs).flat_map(|outcome| outcome.mazes).collect();
        Ok(Self(rules.map(|(name, setting, _)| (name, setting, take())).into()))
    }

    pub(super) fn write(
        &self,
        lab: &Lab,
        gallery: &Gallery,
        page: &mut Page,
    ) -> Result<(), StudyError> {
        let (mut table, mut scores, mut costs) = (Table::default(), Vec::new(), Vec::new());
        for (name, setting, runs) in &self.0 {
            let score = mean(runs.iter().map(|run| run.score));
            let cost = mean(runs.iter().map(|run| run.evaluations as i64));
            table
                .row()
                .cell("Rule", Value::text(name))
                .cell("Setting", Value::text(setting))
                .cell("Runs ended by", Value::text(endings(runs)))
                .cell("Evaluations", Value::Estimate(Some(cost)))
                .cell("Score", Value::Estimate(Some(score)));
            scores.push((*name, score));
            costs.push((*name, cost));
        }
        let answer = format!(
            "The searches for the mazes of question 10 were ended by: {}.",
            endings(gallery.mazes())
        );
        page.section("When to stop hardening", answer.clone());
        page.text("A local search cannot tell that it has the hardest maze unless a proven bound says so. Something else must stop it.");
        page.list(
            [
                "<b>Evaluations</b>, the default, give the same maze for a seed on any machine, and tell \
                 annealing how slowly to cool. But the right number is a guess.",
                "<b>Time</b> is what a person budgets, but the result then depends on the machine and its load.",
                "<b>A stall</b>, so many evaluations without a harder maze, adapts to the problem. But a long \
                 plateau looks just like the top, and the run’s length cannot be foreseen.",
                "<b>A target score</b> suits a maze that need only be hard enough. It may be out of reach, so \
                 another limit stands behind it.",
                "<b>A proven bound</b> is the one rule that is certain, and is always in force. Tight ones are \
                 known only for short paths in small squares and for the cells that BFS expands.",
            ]
            .map(str::to_owned),
        );
        let phrase =
            |lead: Option<Lead<&str>>| lead.map(|lead| lead.phrase("")).unwrap_or_default();
        page.text(format!(
            "{answer} To compare the rules, annealing ran {} times under each, for {} at dim {}. The \
             highest mean score came with the rule of {}, and the fewest evaluations with that of {}.",
            lab.plan.hardening_runs,
            goal(OBJECTIVE),
            lab.plan.race_dim,
            phrase(Lead::highest(&scores)),
            phrase(Lead::lowest(&costs)),
        ));
        page.table(TABLE, "What each stopping rule spent and found.", &table)
    }
}

/// Such as `bound (4) and evaluations (32)`.
fn endings<'h>(runs: impl IntoIterator<Item = &'h Hardened>) -> String {
    let mut all: Vec<_> = runs.into_iter().map(ending).collect();
    all.sort();
    list(all.chunk_by(PartialEq::eq).map(|same| format!("{} ({})", same[0], same.len())))
}
