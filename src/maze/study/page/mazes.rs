//! Pictures of solved mazes, set out in a grid.

use crate::maze::picture::{Mark, Panel, Picture};
use crate::maze::study::StudyError;

const LEGEND: [(Mark, &str); 7] = [
    (Mark::Start, "start"),
    (Mark::Goal, "goal"),
    (Mark::Path, "path"),
    (Mark::Expanded, "expanded"),
    (Mark::Fringe, "still waiting"),
    (Mark::Open, "never seen"),
    (Mark::Wall, "wall"),
];

/// Each panel over its label, `across` to a row, and then the legend.
pub(super) fn to_html(panels: &[(Panel<'_>, String)], across: usize) -> Result<String, StudyError> {
    let mut html = format!("<div class=\"mazes\" style=\"--across:{across}\">\n");
    for (panel, label) in panels {
        let picture = Picture::new(std::slice::from_ref(panel)).panel_size(480).unlabeled();
        let svg = picture.to_svg().map_err(StudyError::writing)?;
        html += &format!("<div>{svg}{label}</div>\n");
    }
    let swatch = |(mark, name): (Mark, &str)| {
        let [r, g, b] = mark.rgb();
        format!("<span><i class=\"swatch\" style=\"background:rgb({r},{g},{b})\"></i>{name}</span>")
    };
    Ok(format!("{html}</div><div class=\"legend\">{}</div>", LEGEND.map(swatch).concat()))
}
