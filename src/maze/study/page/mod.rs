//! The report as a document: sections, paragraphs, numbered tables and figures, and their files.
//!
//! All text is HTML written by the study itself; none comes from a user.

mod mazes;
mod plot;
mod table;

pub(super) use plot::{Axis, Plot};
pub(super) use table::{Table, Value};

use super::StudyError;
use crate::maze::picture::Panel;

/// One file of a report.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReportFile {
    /// Its name, with no folder.
    pub name: String,
    /// Its text.
    pub contents: String,
}

/// A report in the making.
#[derive(Default)]
pub(super) struct Page {
    sections: Vec<Section>,
    body: String,
    tables: usize,
    figures: usize,
    files: Vec<ReportFile>,
}

struct Section {
    title: &'static str,
    answer: String,
}

impl Page {
    /// Begins the next numbered section. `answer` goes into the summary.
    pub(super) fn section(&mut self, title: &'static str, answer: String) {
        self.sections.push(Section { title, answer });
        let number = self.sections.len();
        self.body += &format!("<h2 id=\"q{number}\">{number}. {title}</h2>\n");
    }

    pub(super) fn heading(&mut self, text: &str) {
        self.body += &format!("<h3>{text}</h3>\n");
    }

    pub(super) fn text(&mut self, html: impl AsRef<str>) {
        self.body += &format!("<p>{}</p>\n", html.as_ref());
    }

    pub(super) fn list(&mut self, items: impl IntoIterator<Item = String>) {
        let items: String = items.into_iter().map(|item| format!("<li>{item}</li>\n")).collect();
        self.body += &format!("<ul>\n{items}</ul>\n");
    }

    /// Shows `table`, and saves it as the CSV `file`.
    pub(super) fn table(
        &mut self,
        file: &str,
        caption: &str,
        table: &Table,
    ) -> Result<(), StudyError> {
        self.tables += 1;
        self.body += &format!(
            "<figure class=\"table\"><figcaption><b>Table {}.</b> {caption} <code>{file}</code>\
             </figcaption>\n<div class=\"scroll\" tabindex=\"0\">{}</div></figure>\n",
            self.tables,
            table.to_html(),
        );
        self.attach(file, table.to_csv()?);
        Ok(())
    }

    /// Shows plots that share their series, under one legend.
    pub(super) fn plots(&mut self, caption: &str, plots: &[Plot]) -> Result<(), StudyError> {
        let panels = plots.iter().map(Plot::to_svg).collect::<Result<String, _>>()?;
        let legend = plots.first().map(Plot::legend).unwrap_or_default();
        self.figure(caption, &format!("<div class=\"plots\">{panels}</div>{legend}"));
        Ok(())
    }

    /// Shows mazes over their labels, `across` to a row.
    pub(super) fn mazes(
        &mut self,
        caption: &str,
        panels: &[(Panel<'_>, String)],
        across: usize,
    ) -> Result<(), StudyError> {
        self.figure(caption, &mazes::to_html(panels, across)?);
        Ok(())
    }

    fn figure(&mut self, caption: &str, html: &str) {
        self.figures += 1;
        self.body += &format!(
            "<figure>{html}\n<figcaption><b>Figure {}.</b> {caption}</figcaption></figure>\n",
            self.figures
        );
    }

    /// Saves a file beside the report.
    pub(super) fn attach(&mut self, name: &str, contents: String) {
        self.files.push(ReportFile { name: name.to_owned(), contents });
    }

    /// Every file's name and contents. The page is last, so that it is written last.
    pub(super) fn finish(mut self, name: &str, subtitle: &str, method: &str) -> Vec<ReportFile> {
        let entry = |(Section { title, answer }, number): (&Section, usize)| {
            format!("<li><a href=\"#q{number}\">{title}.</a> {answer}</li>\n")
        };
        let summary: String = self.sections.iter().zip(1..).map(entry).collect();
        let html = format!(
            include_str!("template.html"),
            style = include_str!("style.css"),
            subtitle = subtitle,
            summary = summary,
            method = method,
            body = self.body,
        );
        self.attach(name, html);
        self.files
    }
}
