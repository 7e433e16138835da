//! Reads the cities of a TSPLIB file.

use std::error::Error;
use std::path::Path;

pub fn read(path: &Path) -> Result<Vec<[f64; 2]>, Box<dyn Error>> {
    let text = std::fs::read_to_string(path)?.to_ascii_uppercase();
    let text = text.trim_start_matches('\u{feff}');
    let (header, rows) = text.split_once("NODE_COORD_SECTION").ok_or("no NODE_COORD_SECTION")?;
    // Another section, such as fixed edges, may set conditions that a plain tour would break.
    let mut words = text.split(|character: char| !character.is_alphabetic() && character != '_');
    if let Some(other) =
        words.find(|word| word.ends_with("_SECTION") && *word != "NODE_COORD_SECTION")
    {
        return Err(format!("{other} is not supported").into());
    }
    let value = |key: &str| {
        let mut entries = header.lines().filter_map(|line| line.split_once(':'));
        entries.find(|entry| entry.0.trim() == key).map(|entry| entry.1.trim())
    };
    if let Some(other) = value("TYPE").filter(|kind| !kind.starts_with("TSP")) {
        return Err(format!("the TYPE is {other}, not TSP").into());
    }
    if value("EDGE_WEIGHT_TYPE") != Some("EUC_2D") {
        return Err("the EDGE_WEIGHT_TYPE is not EUC_2D".into());
    }
    let point = |row: &str| {
        let numbers = row.split_whitespace().map(|field| field.parse::<f64>().ok());
        match numbers.collect::<Vec<_>>()[..] {
            [Some(_), Some(x), Some(y)] if x.hypot(y) < 1e12 => Ok([x, y]),
            _ => Err(format!("expected a city's number, x and y: {row}")),
        }
    };
    let rows = rows.lines().map(str::trim).filter(|row| !row.is_empty() && *row != "EOF");
    let points = rows.map(point).collect::<Result<Vec<_>, _>>()?;
    if value("DIMENSION").and_then(|count| count.parse().ok()) != Some(points.len()) {
        return Err(format!("the DIMENSION is not {}, the number of cities", points.len()).into());
    }
    Ok(points)
}
