//! Reads a CVRPLIB file.

use std::error::Error;
use std::path::Path;

/// The header's keys that add no constraint which the example would ignore.
const KNOWN_KEYS: [&str; 6] =
    ["NAME", "COMMENT", "TYPE", "DIMENSION", "EDGE_WEIGHT_TYPE", "CAPACITY"];

/// The place and the demand of the depot and then of each customer, and what a vehicle holds.
pub struct Instance {
    pub points: Vec<[f64; 2]>,
    pub demands: Vec<u32>,
    pub capacity: u32,
}

pub fn read(path: &Path) -> Result<Instance, Box<dyn Error>> {
    let text = std::fs::read_to_string(path)?.to_ascii_uppercase();
    let (mut header, mut section) = (Vec::new(), "");
    let (mut points, mut demands, mut depots) = (Vec::new(), Vec::new(), Vec::new());
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        let fields: Result<Vec<f64>, _> = line.split_whitespace().map(str::parse).collect();
        let follows = |id: f64, count: usize| id == (count + 1) as f64;
        let key = line.split(':').next().unwrap_or_default().trim();
        match (section, fields.as_deref()) {
            (_, Ok([])) => {}
            (_, Err(_)) if line == "EOF" => break,
            (_, Err(_)) if key.ends_with("_SECTION") => section = key,
            ("", Err(_)) if KNOWN_KEYS.contains(&key) => header.extend(line.split_once(':')),
            ("NODE_COORD_SECTION", Ok(&[id, x, y]))
                if follows(id, points.len()) && x.hypot(y) < 1e8 =>
            {
                points.push([x, y]);
            }
            ("DEMAND_SECTION", Ok(&[id, demand]))
                if follows(id, demands.len()) && demand == f64::from(demand as u32) =>
            {
                demands.push(demand as u32);
            }
            ("DEPOT_SECTION", Ok(ids)) => {
                depots.extend(ids.iter().copied().filter(|&id| id != -1.0))
            }
            _ => return Err(format!("line {number} is not part of a plain CVRP: {line}").into()),
        }
    }
    let value = |key: &str| {
        let entry = header.iter().find(|entry| entry.0.trim() == key);
        entry.map(|entry| entry.1.trim()).ok_or(format!("there is no {key}"))
    };
    let capacity = value("CAPACITY")?.parse().map_err(|_| "the CAPACITY is not a whole number")?;
    if value("EDGE_WEIGHT_TYPE")? != "EUC_2D" {
        Err("the EDGE_WEIGHT_TYPE is not EUC_2D".into())
    } else if value("DIMENSION")?.parse() != Ok(points.len()) || demands.len() != points.len() {
        let (points, demands) = (points.len(), demands.len());
        Err(format!("there are {points} places and {demands} demands, unlike the DIMENSION").into())
    } else if depots != [1.0] || points.is_empty() {
        Err("the DEPOT_SECTION must name place 1, and no other".into())
    } else if let Some(place) = demands.iter().position(|&demand| demand > capacity) {
        Err(format!("the demand of place {} is more than the CAPACITY", place + 1).into())
    } else {
        Ok(Instance { points, demands, capacity })
    }
}
