//! A table that is written twice: rounded for the page, and in full as CSV.

use crate::maze::number::grouped;
use crate::maze::study::StudyError;
use crate::maze::study::estimate::{Estimate, rounded};

/// One entry of a table.
pub(in crate::maze::study) enum Value {
    Text(String),
    Count(u64),
    /// A setting such as p, shown as it is.
    Exact(f64),
    /// A measurement without an interval.
    Number(Option<f64>),
    /// Three columns of the CSV: the value and the ends of its interval.
    Estimate(Option<Estimate>),
}

impl Value {
    pub(in crate::maze::study) fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    fn to_html(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Count(count) => grouped(*count as f64, 0),
            Self::Exact(number) => number.to_string(),
            Self::Number(Some(number)) => rounded(*number),
            Self::Estimate(Some(estimate)) => {
                let (value, interval) = estimate.parts();
                format!("{value}<small>{interval}</small>")
            }
            Self::Number(None) | Self::Estimate(None) => "–".to_owned(),
        }
    }

    fn fields(&self) -> Vec<String> {
        let field = |number: Option<f64>| number.map(|n| n.to_string()).unwrap_or_default();
        match self {
            Self::Text(text) => vec![text.clone()],
            Self::Count(count) => vec![count.to_string()],
            Self::Exact(number) => vec![number.to_string()],
            Self::Number(number) => vec![field(*number)],
            Self::Estimate(estimate) => {
                let (low, high) = estimate.and_then(|estimate| estimate.interval).unzip();
                [estimate.map(|estimate| estimate.value), low, high].map(field).into()
            }
        }
    }

    fn class(&self) -> &'static str {
        if matches!(self, Self::Text(_)) { " class=\"text\"" } else { "" }
    }
}

/// Rows of entries, each with its column's heading, so that the two cannot fall out of step.
#[derive(Default)]
pub(in crate::maze::study) struct Table(Vec<Vec<(String, Value)>>);

impl Table {
    /// Begins a row.
    pub(in crate::maze::study) fn row(&mut self) -> &mut Self {
        self.0.push(Vec::new());
        self
    }

    /// Adds an entry to the latest row.
    pub(in crate::maze::study) fn cell(
        &mut self,
        heading: impl Into<String>,
        value: Value,
    ) -> &mut Self {
        self.0.last_mut().expect("a row is begun first").push((heading.into(), value));
        self
    }

    fn columns(&self) -> impl Iterator<Item = &(String, Value)> {
        self.0.first().into_iter().flatten()
    }

    pub(super) fn to_html(&self) -> String {
        let heading =
            |(heading, value): &(_, Value)| format!("<th{}>{heading}</th>", value.class());
        let cell =
            |(_, value): &(_, Value)| format!("<td{}>{}</td>", value.class(), value.to_html());
        let row = |row: &Vec<_>| format!("<tr>{}</tr>\n", row.iter().map(cell).collect::<String>());
        format!(
            "<table><thead><tr>{}</tr></thead>\n<tbody>{}</tbody></table>",
            self.columns().map(heading).collect::<String>(),
            self.0.iter().map(row).collect::<String>(),
        )
    }

    pub(in crate::maze::study) fn to_csv(&self) -> Result<String, StudyError> {
        let mut csv = csv::Writer::from_writer(Vec::new());
        let names = self.columns().flat_map(|(heading, value)| {
            let suffixes = ["", "_low", "_high"].into_iter().take(value.fields().len());
            suffixes.map(|suffix| column_name(heading) + suffix)
        });
        csv.write_record(names).map_err(StudyError::writing)?;
        for row in &self.0 {
            let fields = row.iter().flat_map(|(_, value)| value.fields());
            csv.write_record(fields).map_err(StudyError::writing)?;
        }
        let bytes = csv.into_inner().map_err(StudyError::writing)?;
        String::from_utf8(bytes).map_err(StudyError::writing)
    }
}

/// `A* Manhattan (µs)` becomes `astar_manhattan_us`.
fn column_name(heading: &str) -> String {
    let mut name = heading.to_lowercase();
    for (sign, word) in [("*", "star"), ("%", " percent"), ("µ", "u"), ("÷", "over")] {
        name = name.replace(sign, word);
    }
    let words = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '.');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}
